"""One game of each kind, some cut short. The benchmark's medians are what the docs report."""

import pytest

from tests.support.correspondents import assisted, naive, play_by_post

SHORT = {"arrow": {"rounds": 2}, "career": {"days": 1}, "council": {"years": 1}}


@pytest.mark.parametrize("kind", ["bottle", "kstreet"])
def test_a_turn_takes_one_post(office, kind):
    tally = play_by_post(office, kind, assisted, seed=1)
    assert 0 < tally.posts <= tally.turns


@pytest.mark.parametrize("kind", ["career", "arrow", "council"])
def test_plans_and_orders_save_half_the_posts(office, kind):
    plain, helped = (
        play_by_post(office, kind, answer, 1, options=SHORT) for answer in (naive, assisted)
    )
    assert helped.posts * 2 <= plain.posts
