from random import Random

import pytest

from bottlepost.domain.games.career.events import BidsLost
from bottlepost.domain.games.career.rules import Career, CareerOptions
from bottlepost.domain.rules.phrase import Reading
from bottlepost.domain.rules.position import Position, Progress
from bottlepost.domain.rules.seats import Viewer
from tests.support.career import ANN, BOB, reports


def played(seats, bots, seed):
    """The seats in `bots` follow the suggestions, and the others play at random."""
    rules, chance = Career(), Random(seed)
    progress = Progress(Position.opening(rules, seats, CareerOptions()))
    while not (position := progress.position).result:
        if progress.wants:
            progress.shuffle(tuple(chance.sample(progress.wants.items, len(progress.wants.items))))
            continue
        seat = position.waiting[0]
        legal, view = position.legal(seat), rules.view(position.state, Viewer(seat))
        move = rules.suggest(view, legal) if seat in bots else chance.choice(legal)
        assert move in legal
        progress.play(seat, Reading(move))
    return progress


@pytest.mark.parametrize("seats", Career.seats)
def test_table_of_bots_finishes_without_losing_money_on_equal_bids(seats):
    progress = played(seats, bots=range(seats), seed=seats)
    assert progress.position.step < 200 * seats
    assert not any(isinstance(event, BidsLost) for event in progress.events)


def test_bot_wins_most_games_against_random_play():
    wins = sum(
        seed % 3 in played(3, [seed % 3], seed).position.result.winners for seed in range(12)
    )
    assert wins >= 9


def test_bot_reports_only_when_nobody_can_beat_it():
    table = reports()
    assert table.scene(ANN).suggestion() == "report legal-chart sales-memo"
    assert table.scene(BOB).suggestion() == "report none"


def test_bot_places_where_one_meeple_takes_a_lead():
    table = reports().all_say("report all")
    table.suppose_meeples(
        finance=(2, 0, 0), legal=(0, 1, 0), marketing=(0, 0, 4), research=(3, 3, 0), sales=(0, 2, 0)
    )
    assert table.scene(ANN).suggestion() == "place research"
