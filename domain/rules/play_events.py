"""The events of play that all games share."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bottlepost.domain.rules.events import NOBODY, Event, Value, event
from bottlepost.domain.rules.seats import Seat

# `order` is a standing order, and `clock` the caretaker that moves after a missed deadline.
# `past` is a move that a what-if has from the game that it takes up.
Mover = Literal["player", "plan", "order", "forced", "clock", "bot", "past"]


@event("game.shuffled")
class Shuffled(Event):
    order: tuple[str, ...]

    def audience(self) -> tuple[Seat, ...]:
        return NOBODY


@event("game.asked")
class Asked(Event):
    seats: tuple[Seat, ...]
    sealed: bool


@event("game.move_made")
class MoveMade(Event):
    """A move's spelling may name a secret, so others learn of it from the events that follow."""

    seat: Seat
    move: str
    by: Mover

    def audience(self) -> tuple[Seat, ...]:
        return (self.seat,)


@event("game.answer_sealed")
class AnswerSealed(Event):
    seat: Seat


@dataclass(frozen=True, slots=True)
class Answer(Value):
    seat: Seat
    move: str


@event("game.answers_opened")
class AnswersOpened(Event):
    answers: tuple[Answer, ...]

    uncovers: ClassVar[bool] = True


@event("game.finished")
class Finished(Event):
    scores: tuple[int, ...]
    winners: tuple[Seat, ...]
