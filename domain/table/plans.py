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


@dataclass(frozen=True, slots=True)
class Setback:
    """Why a plan or an order did not answer a prompt, which is then left to the player."""

    prompt: int
    reason: str


@dataclass(frozen=True, slots=True)
class Plans:
    """A player's plan and standing orders, in canonical spelling. It is stored as JSON."""

    plan: tuple[str, ...] = ()
    plan_term: str = ""
    orders: tuple[KeptOrder, ...] = ()
    setback: Setback | None = None

    def after_skipping(self, prompts: int) -> "Plans":
        """A restore renumbers prompts, and a setback must go on holding back the same one."""
        setback = self.setback and Setback(self.setback.prompt + prompts, self.setback.reason)
        return replace(self, setback=setback)

    def in_force(self, rules: AnyRules, view: Any) -> "Plans":
        """These plans without whatever has lapsed."""
        if not (self.plan or self.orders):
            return self
        plan = self.plan if self.plan and rules.planning.term(view) == self.plan_term else ()
        orders = tuple(each for each in self.orders if _holds(each, rules, view))
        return replace(self, plan=plan, orders=orders)

    def with_plan(self, rules: AnyRules, view: Any, plan: Iterable[object]) -> "Plans":
        return replace(self, plan=tuple(map(str, plan)), plan_term=rules.planning.term(view))

    def with_order(self, order: AnyOrder, view: Any) -> "Plans":
        kept = KeptOrder(str(order), order.subject, order.term(view))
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
