"""The events of second thoughts. What they undo stays in the log, and no longer counts."""

from pydantic import AwareDatetime

from bottlepost.domain.rules.events import Event, event
from bottlepost.domain.rules.seats import Seat


@event("game.taken_back")
class TakenBack(Event):
    """All play from event number `first` on is undone, and the game is back after move `step`."""

    seat: Seat
    first: int
    step: int
    # The seat's clock runs as if it had been asked then.
    asked_at: AwareDatetime
    was_agreed: bool
    after_reveal: bool


@event("game.answer_withdrawn")
class AnswerWithdrawn(Event):
    """The sealed answer of event number `first`, and the event after it, are undone."""

    seat: Seat
    first: int


TakeBack = TakenBack | AnswerWithdrawn
