"""What the contract suite must be told about Message in a Bottle."""

from bottlepost.domain.games.bottle import events
from bottlepost.domain.games.bottle.world import LANDS
from bottlepost.domain.play_events import Shuffled

SETTINGS = [{}, {"balanced": "on"}]

MOVES = [
    *("write", "bottle"),
    *(f"respond {n}" for n in range(-1, 7)),
    *(f"{verb} {land} {n}" for verb in ("friends", "find") for land in LANDS for n in range(-1, 7)),
    *(f"find {land} 500" for land in LANDS),
]


def assert_conserved(state, happened):
    held = [card for hand in state.hands for card in hand]
    assert sorted([*state.deck, *state.discards, *held]) == sorted(LANDS)
    given = [2 + 10] * state.seats
    for event in happened:
        if isinstance(event, events.TurnBegan | events.LetterWritten):
            given[event.seat] += event.added
    placed = [sum(counts[seat] for counts in state.friends.values()) for seat in range(state.seats)]
    assert [a + b for a, b in zip(placed, state.pools, strict=True)] == given
    assert min(state.pools) >= 0


def other_shuffles(happened, seat, seats, chance):
    """The same shuffles with every card that the seat has never seen replaced by another."""
    seen = {event.land for event in happened if isinstance(event, events.FriendsFound)}
    seen |= {e.land for e in happened if isinstance(e, events.CardDrawn) and e.seat == seat}
    unseen = [land for land in LANDS if land not in seen]
    swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    first, *later = [event.order for event in happened if isinstance(event, Shuffled)]
    dealt, undealt = first[: 2 * seats], first[2 * seats :]
    return [
        (*dealt, *reversed(undealt)),
        *(tuple(swap.get(card, card) for card in order) for order in later),
    ]
