"""Who scores a land, and how much."""

from collections.abc import Mapping

from bottlepost.domain.games.bottle.events import LandScored
from bottlepost.domain.games.bottle.world import Land
from bottlepost.domain.seats import sole_leader

Counts = tuple[int, ...]


def score_land(land: Land, friends: Counts) -> LandScored | None:
    """Strictly the most friends earns a point, and another for each friend of anyone else."""
    leader = sole_leader(friends)
    if leader is None:
        return None
    rivals = sum(friends) - friends[leader]
    return LandScored(land, leader, points=1 + rivals)


def score_world(friends: Mapping[Land, Counts]) -> list[LandScored]:
    return [scored for land, counts in friends.items() if (scored := score_land(land, counts))]
