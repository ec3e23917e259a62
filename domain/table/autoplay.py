"""Making the moves that need no letter: those planned, ordered or plainly forced."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from bottlepost.domain.language.prose import listed
from bottlepost.domain.language.refusals import Refusal
from bottlepost.domain.rules.instructions import Instruction
from bottlepost.domain.rules.phrase import Reading
from bottlepost.domain.rules.play_events import Mover
from bottlepost.domain.rules.seats import Seat, Viewer
from bottlepost.domain.rules.standing_orders import AnyOrder
from bottlepost.domain.table.change import Change
from bottlepost.domain.table.plans import Plans, Setback, ordered, planned
from bottlepost.domain.table.playing import play_one


def carry_on(change: Change, plans: dict[Seat, Plans]) -> None:
    """Play until every seat that is asked must answer for itself. `plans` is kept up to date."""
    left_to_answer: set[tuple[Seat, int]] = set()
    while asked := [
        seat
        for seat in change.game.waiting
        if (seat, change.game.prompt_of(seat)) not in left_to_answer
    ]:
        seat = asked[0]
        left_to_answer.add((seat, change.game.prompt_of(seat)))
        if seat in plans and change.game.occupants[seat].has_person:
            autoplayer = _Autoplayer(change, seat, plans[seat])
            has_moved = autoplayer.move()
            plans[seat] = autoplayer.plans
            if has_moved:
                continue
        assert change.game.position is not None
        if (move := change.game.position.plainly_forced(seat)) is not None:
            play_one(change, seat, Instruction((Reading(move),)), "forced")


class _Autoplayer:
    """Answers one prompt from a seat's plans. It has the seat's view, and nothing more."""

    def __init__(self, change: Change, seat: Seat, plans: Plans) -> None:
        position = change.game.position
        assert position is not None
        self._change, self._seat, self._rules = change, seat, position.rules
        self._prompt = change.game.prompt_of(seat)
        self._view = position.rules.view(position.state, Viewer(seat))
        self._legal = position.legal(seat)
        self.plans = plans.in_force(position.rules, self._view)

    def move(self) -> bool:
        if self.plans.setback and self.plans.setback.prompt == self._prompt:
            return False
        try:
            plan = [planned(self._rules, spelling) for spelling in self.plans.plan]
            orders = [ordered(self._rules, each.spelling) for each in self.plans.orders]
        except (Refusal, ValueError):
            # This may be another player's request, which must neither fail nor learn why.
            self.plans = Plans()
            return self._give_up("We could not read your plan and orders, and have dropped them.")
        for index, instruction in enumerate(plan):
            if self._rules.planning.is_due(instruction, self._view, self._legal):
                return self._follow_plan(index)
        return self._obey_orders(orders)

    def _follow_plan(self, index: int) -> bool:
        plan = self.plans.plan
        instruction, rest = planned(self._rules, plan[index]), plan[:index] + plan[index + 1 :]
        try:
            move = self._play(instruction, "plan")
        except Refusal as refusal:
            dropped = f" The rest of it is dropped: {listed(map(_quoted, rest))}." if rest else ""
            self.plans = replace(self.plans, plan=())
            return self._give_up(f'Your plan could not play "{instruction}". {refusal}{dropped}')
        self.plans = replace(self.plans, plan=rest)
        if instruction.riders:
            order = self._rules.planning.rider_order(move, instruction.riders)
            with suppress(Refusal):
                self.plans = self.plans.with_order(order, self._view)
        return True

    def _obey_orders(self, orders: list[AnyOrder]) -> bool:
        occasion = self._rules.planning.occasion(self._view, self._legal)
        orders.sort(key=lambda order: not order.is_narrow)
        order = next((each for each in orders if each.covers(occasion)), None)
        if order is None:
            return False
        try:
            if (move := order.answer(occasion)) is None:
                return False
            self._play(Instruction((Reading(move),)), "order")
        except Refusal as refusal:
            self.plans = self.plans.without(order.subject)
            return self._give_up(f'Your order "{order}" does not fit, and is dropped. {refusal}')
        if (rest := order.after(move)) is not order:
            self.plans = self.plans.without(order.subject)
            self.plans = self.plans.with_order(rest, self._view) if rest else self.plans
        return True

    def _play(self, instruction: Instruction[Any], by: Mover) -> Any:
        return play_one(self._change, self._seat, instruction, by)

    def _give_up(self, reason: str) -> bool:
        self.plans = replace(self.plans, setback=Setback(self._prompt, reason))
        return False


def _quoted(spelling: str) -> str:
    return f'"{spelling}"'
