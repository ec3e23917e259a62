"""Standing orders for drawing, and for the choices that a token calls for when it comes up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bottlepost.domain.games.arrow import moves
from bottlepost.domain.games.arrow.english import is_area
from bottlepost.domain.games.arrow.moves import Move
from bottlepost.domain.games.arrow.ring import Area
from bottlepost.domain.games.arrow.spelling import GRAMMAR
from bottlepost.domain.games.arrow.tokens import TOKENS, Token
from bottlepost.domain.games.arrow.view import ArrowBoard
from bottlepost.domain.language.refusals import Conflict, InvalidInput
from bottlepost.domain.language.words import words_of
from bottlepost.domain.rules.instructions import Instruction, read_line
from bottlepost.domain.rules.planning import OrderForm, Orders, Planning
from bottlepost.domain.rules.standing_orders import Occasion, StandingOrder

# The moves for which each token may ask its owner.
CHOICES: dict[Token, tuple[type[Move], ...]] = {
    "recruit": (moves.Recruit,),
    "bonus": (moves.TakeSquare,),
    "back": (moves.Back,),
    "spread": (moves.Spread,),
    "bonus2": (moves.TakeSquare, moves.Spare),
    "negate": (moves.Negate, moves.NegateBelow),
    "swap": (moves.Swap,),
    "surge": (moves.Add, moves.Done),
    "shift": (moves.Shift,),
    "sway": (moves.Sway, moves.Done),
    "flip": (moves.Flip,),
}
_DRAWING = re.compile(r"(?:always draw|draw (?:in )?(?:the )?order)\b(.*)")
_WHEN = re.compile(r"when (?:my )?(\S+)(?: comes up)?(?:[,:]| then) (?:then )?(.+)", re.IGNORECASE)
_BETWEEN_AREAS = ("from", "then", "or", "and", "of", "in", "the", "order", "please", "thanks")


def kind_of(move: Move) -> str:
    is_special = isinstance(move, moves.Raise | moves.Extra | moves.Regain)
    return "special" if is_special else str(move).partition(" ")[0]


@dataclass(frozen=True)
class DrawingOrder(StandingOrder[Move, ArrowBoard]):
    areas: tuple[Area, ...]

    def __str__(self) -> str:
        return f"always draw {' '.join(self.areas)}"

    @property
    def subject(self) -> str:
        return "draw"

    def covers(self, occasion: Occasion[Move, ArrowBoard]) -> bool:
        return "draw" in occasion.kinds

    def answer(self, occasion: Occasion[Move, ArrowBoard]) -> Move | None:
        return next((m for m in map(moves.Draw, self.areas) if m in occasion.legal), None)

    def term(self, view: ArrowBoard | None) -> str:
        for area in self.areas:
            if view and area not in view.areas:
                raise InvalidInput(f"There is no area {area}. The last is {max(view.areas)}.")
        return ""


@dataclass(frozen=True)
class WhenDrawn(StandingOrder[Move, ArrowBoard]):
    """The choices for one token, in turn, should it come up in this round."""

    token: Token
    choices: tuple[Instruction[Move], ...]

    def __str__(self) -> str:
        return " then ".join([f"when {self.token}", *map(str, self.choices)])

    @property
    def subject(self) -> str:
        return f"when {self.token}"

    @property
    def is_narrow(self) -> bool:
        return True

    def covers(self, occasion: Occasion[Move, ArrowBoard]) -> bool:
        task = occasion.view.task
        is_asked = any(kind_of(each.move) in occasion.kinds for each in self.choices[0].options)
        return task is not None and task.token == self.token and is_asked

    def answer(self, occasion: Occasion[Move, ArrowBoard]) -> Move:
        return self.choices[0].among(occasion.legal)

    def after(self, move: Move) -> "WhenDrawn | None":
        token = move.token if isinstance(move, moves.Swap) else self.token
        return WhenDrawn(token, self.choices[1:]) if self.choices[1:] else None

    def term(self, view: ArrowBoard | None) -> str:
        if view is None:
            raise Conflict("Choices for a token hold for one round, and the game has not started.")
        return f"round {view.round}"


class ArrowPlanning(Planning[Move, ArrowBoard]):
    grammar = GRAMMAR
    routine = frozenset({"track", "back", "recruit", "spare", "spread", "flip", "special"})
    forms = (
        OrderForm("always draw A B C", "Draws from the first of those stacks that is not empty."),
        OrderForm(
            "order back A then back blue",
            "Places a token, with what to choose if it comes up in this round. Any token that "
            "asks for choices can be given them so.",
        ),
        OrderForm("when back then back blue", "The same, for a token that you have placed."),
        OrderForm(
            "always track points or track special",
            "Makes that choice every time. So can back, recruit, spare, spread, flip and the "
            "specials.",
        ),
    )

    def kind_of(self, move: Move) -> str:
        return kind_of(move)

    def is_rider(self, instruction: Instruction[Move], later: Instruction[Move]) -> bool:
        if all(isinstance(each.move, moves.Add | moves.Sway) for each in instruction.options):
            # The order may end by itself, and this "done" must not then give up a special.
            return [each.move for each in later.options] == [moves.Done()]
        token = _token_of(instruction, moves.Order)
        return token is not None and _are_choices(token, [*instruction.riders, later])

    def rider_order(self, move: Move, riders: Sequence[Instruction[Move]]) -> WhenDrawn:
        if isinstance(move, moves.Order):
            return WhenDrawn(move.token, tuple(riders))
        return WhenDrawn("surge" if isinstance(move, moves.Add) else "sway", tuple(riders))

    def own_order(self, line: str, players: Sequence[str]) -> Orders[Move, ArrowBoard] | None:
        if found := _DRAWING.fullmatch(" ".join(words_of(line))):
            words = [word for word in found[1].split() if word not in (*_BETWEEN_AREAS, "draw")]
            if not words or not all(map(is_area, words)):
                raise self.unreadable(line)
            return [DrawingOrder(tuple(dict.fromkeys(word.upper() for word in words)))]
        if (found := _WHEN.fullmatch(line)) and (token := found[1].casefold()) in TOKENS:
            choices = read_line(GRAMMAR, found[2], players)
            if not _are_choices(token, choices):
                given = " then ".join(map(str, choices))
                raise InvalidInput(f'The {token} token does not ask for "{given}".')
            return [WhenDrawn(token, tuple(choices))]
        return None


def _token_of(instruction: Instruction[Move], kind: type[moves.Order | moves.Swap]) -> Token | None:
    """The one token that it places or swaps in, whichever of its options is played."""
    options = (option.move for option in instruction.options)
    token, *others = {move.token if isinstance(move, kind) else None for move in options}
    return None if others else token


def _are_choices(token: Token, choices: Sequence[Instruction[Move]]) -> bool:
    for choice in choices:
        if not all(isinstance(each.move, CHOICES.get(token, ())) for each in choice.options):
            return False
        token = _token_of(choice, moves.Swap) or token
    return True
