"""For the search: the round is played out, and the rings and pools are judged."""

from collections.abc import Iterator, Sequence

from bottlepost.domain.games.arrow import decisions, moves, worlds
from bottlepost.domain.games.arrow.moves import Move
from bottlepost.domain.games.arrow.policy import TOKEN_WORTH, ranked
from bottlepost.domain.games.arrow.ring import ARROW, PAYS, Area, landing, segment_of
from bottlepost.domain.games.arrow.state import State
from bottlepost.domain.games.arrow.tokens import FLIP_STEPS, ONE_SHOTS, STEPS
from bottlepost.domain.games.arrow.view import ArrowBoard
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.rules.strategy import Chance, Strategy, chance_of_winning

SHORTLIST = 8
# The share of a lead that lasts from one round to the next.
LASTING = 0.6
# In points, for each round that is left, up to ROUNDS_AHEAD.
SEGMENT_WORTH = 0.25
POOL_SHARE = 0.12
ROUNDS_AHEAD = 3
EXTRA_WORTH = 2.0
SPREAD = 10
# A round uses only a few tokens, so only the best of a pool count.
TOKENS_USED = 6


class ArrowStrategy(Strategy[State, Move, ArrowBoard]):
    recalls = worlds.RECALLED
    playouts_a_second = 700
    trust = 0.03

    def shortlist(
        self, view: ArrowBoard, history: Sequence[Event], legal: Sequence[Move]
    ) -> Sequence[Move]:
        return ranked(view, legal)[:SHORTLIST]

    def worlds(self, view: ArrowBoard, history: Sequence[Event], chance: Chance) -> Iterator[State]:
        return worlds.worlds(view, history, chance)

    def quick_move(self, world: State, seat: Seat, chance: Chance) -> Move:
        if world.placers:
            return _order(world, seat, chance)
        if world.phase == "drawing" and not world.task:
            areas = world.stacked_areas
            rivals_first = [area for area in areas if world.stacks[area][0].seat != seat]
            return moves.Draw(chance.choice(rivals_first or areas))
        asked = decisions.pending(world)
        assert asked is not None
        legal = decisions.legal(world, seat, asked[1])
        return max(legal, key=lambda move: _worth(world, seat, move))

    def is_far_enough(self, start: State, world: State) -> bool:
        return world.phase == "between-rounds"

    def outlook(self, world: State, seat: Seat) -> float:
        rounds = world.rounds - world.round
        scorings = sum(LASTING**n for n in range(1, rounds + 1)) / world.score_every
        ahead, standings = min(rounds, ROUNDS_AHEAD), list(map(float, world.scores))
        for area, ring in world.rings.items():
            pays = PAYS[world.levels[area]] + (0,) * world.seats
            for marker, points in zip(ring, pays, strict=False):
                standings[marker.seat] += points * scorings + marker.segment * SEGMENT_WORTH * ahead
        for each, supply in enumerate(world.supplies if rounds else ()):
            worths = (TOKEN_WORTH[t] * (1 if t in ONE_SHOTS else ahead) for t in supply.pool)
            standings[each] += POOL_SHARE * sum(sorted(worths)[-TOKENS_USED:])
            standings[each] += EXTRA_WORTH * (each in world.extras)
        return chance_of_winning(standings, seat, SPREAD)


def _order(world: State, seat: Seat, chance: Chance) -> Move:
    """One of the better tokens, in the better of two areas."""
    supply, is_early = world.supplies[seat], world.rounds - world.round >= 2
    recruiting = TOKEN_WORTH["plus3"] if is_early and len(supply.reserve) > 4 else 0
    token = max(
        supply.pool,
        key=lambda t: (recruiting if t == "recruit" else TOKEN_WORTH[t]) + 2 * chance.random(),
    )
    steps = FLIP_STEPS if token == "flip" else STEPS.get(token, 0)
    areas = chance.choice(world.areas), chance.choice(world.areas)
    return moves.Order(token, max(areas, key=lambda area: _gain(world, area, seat, steps)))


def _worth(world: State, seat: Seat, move: Move) -> float:
    here = world.task.area if world.task else ""
    match move:
        case moves.Add(area=area, steps=steps):
            return _gain(world, area, seat, steps) / steps
        case moves.Sway(area, owner, steps):
            return _gain(world, area, owner, steps) * (1 if owner == seat else -0.6)
        case moves.Recruit(token) | moves.Swap(token):
            return TOKEN_WORTH[token]
        case moves.Spread(area):
            return _gain(world, area, seat, 1)
        case moves.Flip(steps):
            return _gain(world, here, seat, steps)
        case moves.Back(owner):
            return _gain(world, here, owner, -1) * (1 if owner == seat else -1)
        case moves.TakeSquare(track):
            return (
                len(world.tracks[track]) + 1
                if track == "points"
                else 2.5 * (world.round < world.rounds)
            )
        case moves.Spare(token):
            return -TOKEN_WORTH[token]
        case moves.Negate(area):
            return world.stacks[area][0].seat != seat
        case moves.Regain(token):
            return TOKEN_WORTH[token] / 2
        case moves.Raise(area):
            return 3 * any(marker.seat == seat for marker in world.rings[area][:1])
        case moves.Extra():
            return EXTRA_WORTH
    return 0


def _gain(world: State, area: Area, owner: Seat, steps: int) -> float:
    """To the marker's owner."""
    ring, pays = world.rings[area], PAYS[world.levels[area]]
    if not steps:
        return 0
    start = segment_of(ring, owner)
    end = landing(start, steps)
    was = next((rank for rank, marker in enumerate(ring) if marker.seat == owner), ARROW)
    will = sum([m.segment > end and m.seat != owner for m in ring]) if end else ARROW
    paid, to_pay = (pays[rank] if rank < len(pays) else 0 for rank in (was, will))
    return to_pay - paid + (end - start) * SEGMENT_WORTH
