"""For the search: play runs to the day's card, or from it to nightfall."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from bottlepost.domain.games.career import moves, office, prospects
from bottlepost.domain.games.career.events import BidsWon, CarJumped, QueueSettled
from bottlepost.domain.games.career.moves import Move
from bottlepost.domain.games.career.office import BID_STEP, REQUESTS
from bottlepost.domain.games.career.policy import ENOUGH_MARKERS, suggest
from bottlepost.domain.games.career.state import Phase, State
from bottlepost.domain.games.career.view import CareerBoard, Stage
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.rules.strategy import Chance, Strategy, chance_of_winning, dealt_round

SHORTLIST = 6
# In meeples.
LEAD_WORTH = 3.0
MARKER_WORTH = 0.2
HUNDRED_WORTH = 0.12
APPROACH_WORTH = 0.3
SPARE_MEEPLE_WORTH = 0.3
SPREAD = 2.5
# How often a seat in a playout does otherwise than is usual.
WHIM = 0.15

_PHASES: dict[Stage, Phase] = {
    "jumping": "jumping",
    "evening": "evening",
    "request": "request",
    "reports": "reports",
    "placing": "rewards",
}


class CareerStrategy(Strategy[State, Move, CareerBoard]):
    recalls = (BidsWon, CarJumped, QueueSettled)
    playouts_a_second = 1100
    trust = 0.02

    def shortlist(
        self, view: CareerBoard, history: Sequence[Event], legal: Sequence[Move]
    ) -> Sequence[Move]:
        assert view.seat is not None
        if view.stage == "jumping" and _has_jumped(view.seat, history):
            # Two who each answered the other's jump would go on until both were penniless.
            return [moves.Stay()]
        others = legal[:SHORTLIST]
        if view.stage == "taking":
            held = tuple(own.markers for own in view.seats)
            markers = prospects.ranked_markers(view.supply, held, view.seat, view.turned_up)
            others = [moves.Take(marker) for marker in markers[:SHORTLIST]]
        elif view.stage == "reports":
            others = _one_report_of_each_total(view, legal)
        return list(dict.fromkeys([suggest(view, legal), *others]))

    def worlds(
        self, view: CareerBoard, history: Sequence[Event], chance: Chance
    ) -> Iterator[State]:
        known = _known(view, history)
        unseen = [card for card in REQUESTS if card not in view.turned_up]
        while True:
            yield known._replace(deck=dealt_round(unseen, (), chance)[1])

    def quick_move(self, world: State, seat: Seat, chance: Chance) -> Move:
        if world.takers:
            ranked = prospects.ranked_markers(world.supply, world.markers, seat, world.turned_up)
            return moves.Take(ranked[0])
        match world.phase:
            case "jumping":
                return moves.Stay()
            case "evening":
                return moves.Pub() if _is_keen(world, seat) else moves.Gate()
            case "pub":
                return _bid(world, seat, chance)
            case "request":
                return moves.Keep() if _can_win_today(world, seat) else moves.Change()
            case "reports":
                assert world.request is not None
                fitting = office.fitting(world.markers[seat], world.request)
                hands_in = _can_win_today(world, seat) or chance.random() < WHIM
                return moves.Report(fitting if hands_in else ())
        return moves.Place(prospects.best_department(world.meeples, seat))

    def is_far_enough(self, start: State, world: State) -> bool:
        if start.phase in ("request", "reports", "rewards") or start.day == 0:
            return world.day > start.day
        return world.phase == "turning-up"

    def outlook(self, world: State, seat: Seat) -> float:
        cards = prospects.cards_to_come(world.turned_up)
        standings = [_standing(world, each, cards) for each in range(world.seats)]
        return chance_of_winning(standings, seat, SPREAD)


def _known(view: CareerBoard, history: Sequence[Event]) -> State:
    seats = view.seats
    state = State.empty(len(seats), days=view.days, earliest=view.earliest)._replace(
        cash=tuple(own.cash for own in seats),
        tabs=tuple(own.tab for own in seats),
        approaches=tuple(own.approaches for own in seats),
        markers=tuple(own.markers for own in seats),
        meeples={name: each.meeples for name, each in view.departments.items()},
        reports=tuple(own.report for own in seats),
        phase=_PHASES.get(view.stage, "pub" if view.day else "first-markers"),
        day=view.day,
        queue=view.queue,
        pub=view.pub,
        gate=view.gate,
        takers=tuple(s for s in view.queue or view.pub for _ in range(seats[s].to_take)),
        placers=tuple(s for s in view.queue for _ in range(seats[s].to_place)),
        turned_up=view.turned_up,
        request=view.request,
    )
    if not (state.takers and state.phase == "pub"):
        return state
    won = history[-1]
    assert isinstance(won, BidsWon)
    waiting = won.buyers[won.buyers.index(state.takers[0]) + 1 :]
    only_bidder = won.bids[0].seat if len(won.bids) == 1 else None
    return state._replace(buyers=waiting, price=won.price, only_bidder=only_bidder)


def _has_jumped(seat: Seat, history: Sequence[Event]) -> bool:
    in_this_queue = takewhile(lambda event: isinstance(event, CarJumped), reversed(history))
    return any(isinstance(event, CarJumped) and event.seat == seat for event in in_this_queue)


def _one_report_of_each_total(view: CareerBoard, legal: Sequence[Move]) -> list[Move]:
    """With as few markers as will make it. The highest come first, after the empty one."""
    assert view.request is not None
    by_total: dict[int, Move] = {}
    for move in legal:
        if isinstance(move, moves.Report):
            by_total.setdefault(office.total(move.markers, view.request), move)
    return [by_total[0], *(by_total[total] for total in sorted(by_total, reverse=True)[:SHORTLIST])]


def _is_keen(world: State, seat: Seat) -> bool:
    return bool(world.cash[seat]) and len(world.markers[seat]) < ENOUGH_MARKERS


def _bid(world: State, seat: Seat, chance: Chance) -> Move:
    """As the policy does, with a whim now and then."""
    cash = world.cash[seat]
    if not _is_keen(world, seat):
        return moves.Leave()
    keen = [each for each in world.pub if _is_keen(world, each)]
    raises = len(keen) > 1 and seat == max(keen, key=world.cash.__getitem__)
    steps = 1 + raises + (chance.random() < WHIM)
    return moves.Bid(min(cash, steps * BID_STEP))


def _can_win_today(world: State, seat: Seat) -> bool:
    assert world.request is not None
    card = REQUESTS.index(world.request)
    most = [prospects.totals(markers)[card] for markers in world.markers]
    return most[seat] == max(most) > 0


def _standing(world: State, seat: Seat, cards: Sequence[int]) -> float:
    margins = sorted(prospects.margin(counts, seat) for counts in world.meeples.values())
    nearest = margins[-office.DEPARTMENTS_TO_WIN :]
    meeples = sum(each if each <= 1 else 1 + SPARE_MEEPLE_WORTH * (each - 1) for each in nearest)
    leads = prospects.leads(world.markers, seat)
    return (
        meeples
        + LEAD_WORTH * sum([prospects.prospect(leads[card]) for card in cards]) / len(cards)
        + MARKER_WORTH * len(world.markers[seat])
        + HUNDRED_WORTH * world.cash[seat] / 100
        + APPROACH_WORTH * world.approaches[seat]
    )
