"""What a player has asked to have played for them in one game. It is never in the game's log."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from bottlepost.domain.language.refusals import InvalidInput, Refusal
from bottlepost.domain.rules.instructions import Instruction, read_line
from bottlepost.domain.rules.protocol import AnyRules
from bottlepost.domain.rules.standing_orders import AnyOrder

MOST_ORDERS = 60
# In characters. It leaves room for a standing order's words round an instruction.
LONGEST_INSTRUCTION = 900
TOO_LONG = "That has too many alternatives or choices. Send fewer."


@dataclass(frozen=True, slots=True)
class KeptOrder:
    spelling: str
    subject: str
    term: str = ""
    # The version of the game when it was given, or last changed.
    version: int = 0


@dataclass(frozen=True, slots=True)
class Setback:
    """Why a plan or an order did not answer a prompt, which is then left to the player."""

    # None where it is about no question: a take-back has cost the player a plan.
    prompt: int | None
    reason: str


@dataclass(frozen=True, slots=True)
class Plans:
    """A player's plan and standing orders, in canonical spelling. It is stored as JSON."""

    plan: tuple[str, ...] = ()
    plan_term: str = ""
    orders: tuple[KeptOrder, ...] = ()
    setback: Setback | None = None
    # The version of the game when the plan was left, or last made a move.
    plan_version: int = 0

    def after_skipping(self, prompts: int) -> "Plans":
        """A restore renumbers prompts, and a setback must go on holding back the same one."""
        if self.setback is None or self.setback.prompt is None:
            return self
        return replace(self, setback=Setback(self.setback.prompt + prompts, self.setback.reason))

    def without_doubtful(self, versions: range) -> tuple["Plans", tuple[str, ...]]:
        """Drop what was made for a game that has been taken back, and give its spellings. An order
        for the whole game does not depend on a move."""
        plan = self.plan if self.plan_version in versions else ()
        orders = [each for each in self.orders if each.term and each.version in versions]
        rest = replace(
            self.without(*(each.subject for each in orders)), plan=self.plan[len(plan) :]
        )
        return rest, (*plan, *(each.spelling for each in orders))

    def in_force(self, rules: AnyRules, view: Any) -> "Plans":
        """These plans without whatever has lapsed."""
        if not (self.plan or self.orders):
            return self
        plan = self.plan if self.plan and rules.planning.term(view) == self.plan_term else ()
        orders = tuple(each for each in self.orders if _holds(each, rules, view))
        return replace(self, plan=plan, orders=orders)

    def with_plan(self, plan: Iterable[object], term: str, version: int) -> "Plans":
        return replace(self, plan=tuple(map(str, plan)), plan_term=term, plan_version=version)

    def with_order(self, order: AnyOrder, view: Any, version: int) -> "Plans":
        kept = KeptOrder(str(order), order.subject, order.term(view), version)
        orders = (*self.without(order.subject).orders, kept)
        if len(orders) > MOST_ORDERS:
            raise InvalidInput(f"A player may have {MOST_ORDERS} standing orders in a game.")
        return replace(self, orders=orders)

    def without(self, *subjects: str) -> "Plans":
        return replace(self, orders=tuple(o for o in self.orders if o.subject not in subjects))


def read_instructions(
    rules: AnyRules, lines: Iterable[str], players: Sequence[str] = ()
) -> list[Instruction[Any]]:
    """Each move that was spread over several lines is made whole, and given its riders."""
    instructions: list[Instruction[Any]] = []
    for later in (each for line in lines for each in read_line(rules.grammar, line, players)):
        if instructions and (whole := _joined(rules, instructions[-1], later)):
            instructions[-1] = whole
        else:
            instructions.append(later)
    return instructions


def storable(rules: AnyRules, instruction: Instruction[Any]) -> Instruction[Any]:
    """Refuse an instruction whose canonical spelling could not be read back."""
    if len(instruction.options) > 1 or instruction.riders:
        _require_readable(str(instruction), partial(planned, rules))
    return instruction


def storable_order(rules: AnyRules, order: AnyOrder) -> AnyOrder:
    _require_readable(str(order), partial(ordered, rules))
    return order


def _require_readable(spelling: str, read: Callable[[str], object]) -> None:
    with suppress(Refusal, ValueError):
        if len(spelling) <= LONGEST_INSTRUCTION and str(read(spelling)) == spelling:
            return
    raise InvalidInput(TOO_LONG)


@lru_cache(maxsize=4096)
def planned(rules: AnyRules, spelling: str) -> Instruction[Any]:
    [instruction] = read_instructions(rules, [spelling])
    return instruction


@lru_cache(maxsize=4096)
def ordered(rules: AnyRules, spelling: str) -> AnyOrder:
    [order] = rules.planning.read_orders(spelling) or []
    return order


def _joined(
    rules: AnyRules, first: Instruction[Any], later: Instruction[Any]
) -> Instruction[Any] | None:
    if rules.planning.is_rider(first, later):
        return replace(first, riders=(*first.riders, later))
    if len(first.options) == len(later.options) == 1:
        whole = rules.grammar.join(*first.options, *later.options)
        return Instruction((whole,)) if whole else None
    return None


def _holds(order: KeptOrder, rules: AnyRules, view: Any) -> bool:
    try:
        return not order.term or ordered(rules, order.spelling).term(view) == order.term
    except (Refusal, ValueError):
        return False


def is_of_kind(rules: AnyRules, spellings: Sequence[str], made: Sequence[str]) -> bool:
    """Whether the first of these answers the same kind of question as one of the moves made."""
    moves = [rules.grammar.read_canonical(each) for each in made]
    return any(rules.planning.is_of_kind(planned(rules, each), moves) for each in spellings[:1])
