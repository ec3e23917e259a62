import json

import pytest

from bottlepost.adapters.files.record import write_record
from bottlepost.domain.games.council import events
from bottlepost.domain.games.council.rules import Council
from tests.support.cli import bottlepost
from tests.support.paths import FIXTURES
from tests.support.problems import problem
from tests.support.sampling import sampled
from tests.support.scripts import GAME_ID, play_out
from tests.support.server import eventually
from tests.support.sheets import replayed

SHEETS = sorted((FIXTURES / "conformance").glob("council-*.sheet"))
OF_FOUR = [sheet for sheet in SHEETS if len(replayed(sheet.read_text()).names) == 4]
CALLS = {events.Passed: "P", events.Doubled: "X", events.Redoubled: "XX"}


def deals_of(happened):
    """Each deal's hands from North, its calls, and its cards in the order played."""
    deals = []
    for event in happened:
        match event:
            case events.YearBegan(places=places):
                hands = {}
            case events.HandDealt(seat, cards):
                hands[seat] = set(cards)
            case events.AuctionOpened():
                deals.append(([hands[seat] for seat in places], [], []))
            case events.BidMade(_, votes, kingdom):
                deals[-1][1].append(f"{votes - 6}{kingdom[0].upper()}")
            case events.CardPlayed(_, card):
                deals[-1][2].append(card)
            case _ if type(event) in CALLS:
                deals[-1][1].append(CALLS[type(event)])
    return deals


def test_there_are_games_of_four_to_export():
    assert len(OF_FOUR) >= 10


@pytest.mark.parametrize("sheet", sampled(OF_FOUR, OF_FOUR[::6].__contains__, lambda s: s.stem))
def test_endplay_reads_an_export_back_to_the_same_deals_auctions_and_plays(sheet):
    pbn = pytest.importorskip("endplay.parsers.pbn", reason="endplay has no wheel for this Python")

    def card(theirs):
        return theirs.rank.abbr + theirs.suit.name[0].upper()

    def call(theirs):
        if hasattr(theirs, "level"):
            return f"{theirs.level}{theirs.denom.name[0].upper()}"
        return theirs.penalty.abbr.upper() or "P"

    read = [
        (
            [set(map(card, hand)) for _, hand in board.deal],
            list(map(call, board.auction)),
            list(map(card, board.play)),
        )
        for board in pbn.loads(bottlepost("replay", sheet, "--export", "pbn").stdout)
    ]
    assert read == deals_of(replayed(sheet.read_text()).events)


def test_export_of_a_contract_game_replays_to_the_same_scores(tmp_path):
    settings = {"contract": "on", "vulnerable": "ew", "years": 4, "target": 90000}
    playout = play_out(Council(), 4, 1, settings)
    (tmp_path / "record").write_text(write_record(GAME_ID, playout.entries))
    (tmp_path / "pbn").write_text(
        bottlepost("replay", tmp_path / "record", "--export", "PBN").stdout
    )
    lines = bottlepost("replay", tmp_path / "pbn", "--json").stdout.splitlines()
    boards, years = list(map(json.loads, lines)), playout.game.position.state.past
    assert [board["warnings"] for board in boards] == [[]] * 4
    assert [sorted(board["scores"]) for board in boards] == [sorted(y.points) for y in years]


def test_only_a_game_of_four_exports():
    result = bottlepost("replay", SHEETS[0], "--export", "pbn")
    assert result.exit_code == 1
    assert "Council Bridge for 2 players cannot be written as pbn" in result.stderr


def test_finished_game_is_served_as_pbn(server):
    ann, body = server.player("ann"), {"kind": "council", "players": ["bot"] * 4}
    path = ann.post("/v1/games", json=body | {"options": {"years": 1}}).headers["Location"]
    eventually(lambda: ann.get(path).json()["winners"])
    assert '[North "bot-red"]' in ann.get(f"{path}/sheet?format=pbn").text
    assert "We have: pbn" in problem(ann.get(f"{path}/sheet?format=lin"), 422)


def test_last_letter_of_a_game_of_four_has_it_as_pbn(office):
    turn = office.open_table("new council bot bot bot")["ann@example.org"]
    result = office.answer(office.answer(turn, "resign"), "yes")
    assert b'[North "ann"]' in result.attachment(".pbn")


@pytest.mark.parametrize("sheet", sampled(OF_FOUR, OF_FOUR[::6].__contains__, lambda s: s.stem))
def test_export_replays_to_the_same_declarers_and_votes_with_or_without_contract(sheet, tmp_path):
    (tmp_path / "pbn").write_text(bottlepost("replay", sheet, "--export", "pbn").stdout)
    result = bottlepost("replay", tmp_path / "pbn", "--json")
    assert result.exit_code == 0
    boards, game = map(json.loads, result.stdout.splitlines()), replayed(sheet.read_text())
    played = [board for board in boards if board["tricks"] is not None]
    years = [event for event in game.events if isinstance(event, events.YearScored)]
    assert [(b["tricks"], b["warnings"]) for b in played] == [(year.won, []) for year in years]
    if not game.options.events:
        assert [abs(board["score"]) for board in played] == [max(year.points) for year in years]
