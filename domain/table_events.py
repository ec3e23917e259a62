"""The events of a table: who sits where, and whether the game is on. They need no rules."""

from dataclasses import dataclass
from typing import Literal

from bottlepost.domain.events import NOBODY, Event, Value, event
from bottlepost.domain.seats import Seat

Strength = Literal["random", "strong"]
Reason = Literal["declined", "cancelled", "resigned"]


@dataclass(frozen=True, slots=True)
class Place(Value):
    """For whom a seat is kept. An invitee is known by address, which stays out of the log."""

    held_for: Literal["player", "invitee", "anyone", "bot"]
    name: str
    player: str | None = None
    bot: Strength | None = None


@event("game.opened")
class Opened(Event):
    kind: str
    rules: int
    options: dict[str, str]
    places: tuple[Place, ...]
    opened_by: str
    public: bool
    deadline_seconds: int | None
    commitment: str


@event("game.seed_drawn")
class SeedDrawn(Event):
    seed: str

    def audience(self) -> tuple[Seat, ...]:
        return NOBODY


@event("game.player_joined")
class PlayerJoined(Event):
    seat: Seat
    player: str
    name: str


@event("game.entropy_added")
class EntropyAdded(Event):
    seat: Seat
    digest: str


@event("game.player_left")
class PlayerLeft(Event):
    """A seat that was open to anyone is open again."""

    seat: Seat


@event("game.player_renamed")
class PlayerRenamed(Event):
    seat: Seat
    name: str


@event("game.started")
class Started(Event):
    pass


@event("game.player_resigned")
class PlayerResigned(Event):
    """A bot plays the seat from here on."""

    seat: Seat


@event("game.abandoned")
class Abandoned(Event):
    reason: Reason
    seat: Seat | None
