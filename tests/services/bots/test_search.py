from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from bottlepost.services.bots.briefing import Briefing
from bottlepost.services.bots.search import search
from tests.support import career, council, kstreet, sheets

ANN, BOB, CY, DEE = range(4)


def choice(position, seat):
    return str(search(Briefing.of(position, seat, ()), 0.2, seed=1))


def test_bots_do_not_ruin_each_other_over_a_place_in_the_queue():
    table = career.Table()
    while table.state.phase == "jumping":
        seat = table.position.waiting[0]
        told = Briefing.of(table.position, seat, table.events)
        table.play(f"{table.names[seat]}: {search(told, 0.05, seed=1)}")
    assert min(table.state.cash) >= 800


def test_friends_go_where_nobody_can_answer_them_at_the_last():
    position = sheets.position_after()
    friends = position.state.friends | {"peru": (2, 2, 0), "ural": (0, 3, 0)}
    state = position.state._replace(
        friends=friends,
        hands=(("ural",), (), ()),
        pools=(4, 9, 0),
        era_number=4,
        round=12,
        turns_to_come=(),
        actions_left=1,
        must_make_friends=False,
    )
    assert choice(replace(position, state=state), ANN) == "find ural 4"


def test_rival_on_a_king_is_stopped():
    position = kstreet.table(lobbyists=["5S1", "KH1"], laid="6S1", hands=["", "2C"])
    assert choice(position, ANN) == "call AH1"


def test_seeded_search_repeats_and_takes_no_account_of_the_clock(monkeypatch):
    told = Briefing.of(council.position_after(*council.ann_wins_with("1S")), BOB, ())
    monkeypatch.setattr("time.monotonic", lambda: pytest.fail("the clock was read"))
    assert len({search(told, 0.02, seed=7) for _ in range(3)}) == 1


def sampled_deals(position, seat):
    told = Briefing.of(position, seat, ())
    worlds = position.rules.strategy.worlds(told.view, (), Random(1))
    return [world.deal for world in islice(worlds, 100)]


def test_hand_that_did_not_follow_is_dealt_none_of_that_kingdom():
    auction = [*council.ALL_PASS[:3], "dee: 1D", *council.ALL_PASS[:3]]
    position = council.position_after(*auction, "ann: play 4C", "dee: play 8C", "cy: play 2H")
    deals = sampled_deals(position, DEE)
    assert not any(card[1] == "C" for deal in deals for card in deal.hands[CY])
    assert len({deal.hands[CY] for deal in deals}) > 50


def test_bidder_is_usually_dealt_the_kingdom_that_it_named():
    deals = sampled_deals(council.position_after(*council.ann_wins_with("1H")), BOB)
    assert sum(sum(card[1] == "H" for card in deal.hands[ANN]) >= 4 for deal in deals) > 80
