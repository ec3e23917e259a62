"""For the search: an action is played out, and each land is judged by who is likely to hold it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import exp, sqrt

from bottlepost.domain.games.bottle.eras import ERAS, ROUNDS_IN_ERA
from bottlepost.domain.games.bottle.moves import Find, Friends, Move, OpenBottle, Respond, Write
from bottlepost.domain.games.bottle.policy import FRIEND_WORTH, margin, still_to_come
from bottlepost.domain.games.bottle.scoring import Counts
from bottlepost.domain.games.bottle.state import State
from bottlepost.domain.games.bottle.view import BottleBoard
from bottlepost.domain.games.bottle.world import LANDS
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.rules.strategy import Chance, Strategy, chance_of_winning, dealt_round
from bottlepost.domain.rules.tuples import add, put

LAST_ROUND = len(ERAS) * ROUNDS_IN_ERA
SHORTLIST = 14
# How far a land's counts may drift, in friends, in a round of an era whose limit is 1.
DRIFT = 0.2
# Of a scoring, against the one before it.
PATIENCE = 0.7
# In points.
POOL_WORTH = 0.6
CARD_WORTH = 1.5
SPREAD = 12
# How often a rival in a playout answers otherwise than is best at once.
WHIM = 0.1


class BottleStrategy(Strategy[State, Move, BottleBoard]):
    playouts_a_second = 4000
    trust = 0.0

    def shortlist(
        self, view: BottleBoard, history: Sequence[Event], legal: Sequence[Move]
    ) -> Sequence[Move]:
        if view.responding_to:
            return legal
        assert view.seat is not None
        world, seat = _known(view), view.seat
        plain = [move for move in legal if isinstance(move, Write | OpenBottle)]
        placings = [move for move in legal if isinstance(move, Friends | Find)]
        placings.sort(key=lambda move: -_likely_gain(world, seat, move))
        return [*placings[:SHORTLIST], *plain]

    def worlds(
        self, view: BottleBoard, history: Sequence[Event], chance: Chance
    ) -> Iterator[State]:
        assert view.seat is not None
        known, own = _known(view), view.seats[view.seat].hand or ()
        unseen = [land for land in LANDS if land not in own + view.discards]
        sizes = put(tuple(each.cards for each in view.seats), view.seat, 0)
        while True:
            hands, deck = dealt_round(unseen, sizes, chance)
            yield known._replace(hands=put(tuple(hands), view.seat, own), deck=deck)

    def quick_move(self, world: State, seat: Seat, chance: Chance) -> Move:
        pool = world.pools[seat]
        most, cost = min(pool, world.era.limit), FRIEND_WORTH * still_to_come(world.round)
        if world.responding_to:
            if chance.random() < WHIM:
                return Respond(chance.choice(range(most + 1)))
            return Respond(_best_count(world.friends[world.responding_to], seat, most, cost)[1])
        options: list[tuple[float, Move]] = []
        if most:
            gain, count, land = max(
                (*_best_count(world.friends[land], seat, most, cost), land)
                for land in world.reach(seat)
            )
            options.append((gain, Friends(land, max(count, 1))))
        if world.must_make_friends:
            return options[0][1]
        for land in world.hands[seat] if pool else ():
            gain, count = _best_count(world.friends[land], seat, pool, cost)
            options.append((gain, Find(land, max(count, 1))))
        options.append((world.era.letter * cost, Write()))
        return max(options, key=lambda option: option[0])[1]

    def is_far_enough(self, start: State, world: State) -> bool:
        is_last_turn = start.round == LAST_ROUND and not start.turns_to_come
        has_acted = world.actions_left < start.actions_left or start.responders
        return not (is_last_turn or world.responders) and bool(has_acted)

    def outlook(self, world: State, seat: Seat) -> float:
        standings = list(map(float, world.scores))
        if world.phase == "playing":
            drifts = _drifts(world)
            lands = [_prospects(counts, drifts) for counts in world.friends.values()]
            for each, points in enumerate(map(sum, zip(*lands, strict=True))):
                standings[each] += points + _in_hand(world, each)
        return chance_of_winning(standings, seat, SPREAD)


def _known(view: BottleBoard) -> State:
    """With no cards."""
    state = State.empty(len(view.seats), balanced=view.balanced)._replace(
        friends={name: land.friends for name, land in view.lands.items()},
        pools=tuple(each.pool for each in view.seats),
        scores=tuple(each.score for each in view.seats),
        discards=view.discards,
        phase="playing",
        era_number=view.era,
        round=view.round,
        turns_to_come=view.turns_to_come,
        turn=view.turn,
        actions_left=view.actions_left,
        must_make_friends=view.must_make_friends,
        responding_to=view.responding_to,
    )
    if view.responding_to is None or view.turn is None:
        return state
    return state._replace(responders=state.able_to_respond(view.turn, view.responding_to))


def _likely_gain(world: State, seat: Seat, move: Friends | Find) -> float:
    before = world.friends[move.land]
    after = add(before, seat, move.count)
    spent = put((0,) * world.seats, seat, move.count)
    if isinstance(move, Friends):
        cost = FRIEND_WORTH * still_to_come(world.round)
        for rival in world.able_to_respond(seat, move.land):
            most = min(world.pools[rival], world.era.limit)
            spent = put(spent, rival, _best_count(after, rival, most, cost)[1])
    after = tuple(map(sum, zip(before, spent, strict=True)))
    drifts, worth = _drifts(world), POOL_WORTH * still_to_come(world.round)
    gains = zip(_prospects(after, drifts), _prospects(before, drifts), spent, strict=True)
    net = [then - now - count * worth for then, now, count in gains]
    return net[seat] - (sum(net) - net[seat]) / (world.seats - 1)


@lru_cache(maxsize=2**15)
def _best_count(friends: Counts, seat: Seat, most: int, cost: float) -> tuple[float, int]:
    """The greedy gain in a land, and the friends that it takes."""
    to_tie = max(put(friends, seat, 0)) - friends[seat]
    counts = [count for count in (0, to_tie, to_tie + 1) if 0 <= count <= most]
    before = margin(friends, seat)
    gains = ((margin(add(friends, seat, n), seat) - before - n * cost, n) for n in counts)
    return max(gains, key=lambda each: each[0])


def _drifts(world: State) -> tuple[float, ...]:
    """For each scoring that is left, how much may change before it."""
    turns = len(world.turns_to_come) + world.actions_left / 3
    rounds = turns / world.seats + world.era_number * ROUNDS_IN_ERA - world.round
    variance, drifts = 0.0, []
    for number in range(world.era_number, len(ERAS) + 1):
        variance += rounds * (DRIFT * ERAS[number].limit) ** 2
        drifts.append(round(sqrt(variance), 1) + 0.05)
        rounds = ROUNDS_IN_ERA
    return tuple(drifts)


@lru_cache(maxsize=2**15)
def _prospects(friends: Counts, drifts: tuple[float, ...]) -> tuple[float, ...]:
    """The points that each seat may expect from a land."""
    prospects, most, total = [0.0] * len(friends), max(friends), sum(friends)
    runner_up = sorted(friends)[-2]
    for number, drift in enumerate(drifts):
        weights = [exp((count - most - 0.5) / drift) for count in friends]
        # A tie pays nobody.
        whole = sum(weights) + exp((runner_up - most) / drift)
        for seat, weight in enumerate(weights):
            prospects[seat] += PATIENCE**number * weight / whole * (1 + total - friends[seat])
    return tuple(prospects)


def _in_hand(world: State, seat: Seat) -> float:
    turns = LAST_ROUND - world.round + (seat in world.turns_to_come)
    turns_left = turns + (world.actions_left / 3 if seat == world.turn else 0)
    # Near the end, only what can still be spent in a turn or in responses.
    usable = min(world.pools[seat], 8 * turns_left + 2 * len(world.turns_to_come))
    cards = min(len(world.hands[seat]), 2 * turns_left)
    return POOL_WORTH * usable + CARD_WORTH * cards
