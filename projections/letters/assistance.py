"""What a letter says of its reader's plan and standing orders, and of those on offer."""

from collections.abc import Sequence
from itertools import takewhile

from bottlepost.domain.language.prose import listed
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.play_events import MoveMade
from bottlepost.domain.rules.protocol import AnyRules
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.table.plans import Plans
from bottlepost.domain.table.table_events import SeatTakenOver
from bottlepost.projections.story import MEANS

MOST_MOVES_NAMED = 8


def played_for(seat: Seat | None, events: Sequence[Event]) -> list[str]:
    """The moves that the reader did not make in person."""

    def was_theirs(event: Event) -> bool:
        return not (isinstance(event, SeatTakenOver) and event.seat == seat)

    theirs = list(takewhile(was_theirs, reversed(events)))[::-1]
    made = [each for each in theirs if isinstance(each, MoveMade) and each.seat == seat]
    parts = [
        f"{listed(moves, most=MOST_MOVES_NAMED)} {means}"
        for by, means in MEANS.items()
        if (moves := [f'"{each.move}"' for each in made if each.by == by])
    ]
    return [f"We played for you: {'; '.join(parts)}."] if parts else []


def plan_lines(plans: Plans) -> list[str]:
    lines = []
    if plans.plan:
        plan, undoing = "; ".join(plans.plan), 'To drop it, send "plan clear".'
        lines.append(f'Your plan, which only you see: "{plan}". {undoing}')
    if plans.orders:
        orders = listed(f'"{order.spelling}"' for order in plans.orders)
        lines.append(f"Your standing orders, which only you see: {orders}.")
    return lines


def introduction(rules: AnyRules) -> list[str]:
    return [
        "You can send moves before you are asked for them. We keep them as your private plan, "
        'and "or" gives a second choice. You can also give standing orders, at any time:',
        *(f'With "{form.usage}": {form.meaning}' for form in rules.planning.forms),
    ]
