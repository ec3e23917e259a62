"""What is kept about games beside their logs."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from bottlepost.domain.table.plans import Plans
from bottlepost.projections.lobby import Listing
from bottlepost.projections.ratings import Rating

EVERYONE = "*"


class Lobby(Protocol):
    def put(self, listing: Listing) -> None: ...
    def update(self, listing: Listing) -> None:
        """For a game that is listed, and has the same members."""

    def drop(self, game_id: str) -> None: ...
    def games(self, *, unfinished: bool = False) -> list[str]: ...
    def games_of(
        self,
        player: str,
        *,
        also: Collection[str] = (),
        unfinished: bool = False,
        after: str | None = None,
        limit: int | None = None,
    ) -> list[str]:
        """Newest first, beginning after the game `after`."""

    def count_unfinished(self, opened_by: str) -> int: ...
    def has_postal_member(self, game_id: str) -> bool: ...
    def needing_bots(self) -> list[str]: ...
    def alarmed(self, now: datetime) -> list[str]:
        """Games in which the clock may have something to do."""

    def first_alarm(self) -> datetime | None: ...
    def offered(self, after: str | None, limit: int) -> list[str]:
        """Public games with a free seat, newest first, beginning after the game `after`."""

    def public(self, player: str | None, limit: int) -> list[str]:
        """Public games that have started, the most lately changed first: all, or a player's."""

    def rematch_of(self, game_id: str) -> str | None:
        """One that was abandoned does not count."""

    def count_by_status(self) -> dict[str, int]: ...


class PlanStore(Protocol):
    def get(self, game_id: str, player: str) -> Plans: ...
    def at_table(self, game_id: str) -> dict[str, Plans]:
        """By player."""

    def put(self, game_id: str, player: str, plans: Plans) -> None: ...
    def keep_copy(self, game_id: str, player: str, plans: Plans) -> str:
        """Gives its digest. Equal copies are stored once."""

    def copy(self, game_id: str, player: str, digest: str | None) -> Plans:
        """Empty if it has been erased."""

    def clear(self, game_id: str) -> None:
        """The copies too."""


@dataclass(frozen=True)
class Hint:
    prompt: int
    move: str


class HintStore(Protocol):
    """One for each player of a game, at most."""

    def get(self, game_id: str, player: str) -> Hint | None: ...
    def put(self, game_id: str, player: str, hint: Hint | None) -> None:
        """None is a hint that is wanted."""

    def is_wanted(self, game_id: str, player: str) -> bool: ...
    def wanted(self) -> list[tuple[str, str]]:
        """The game and player of the oldest few."""

    def drop(self, game_id: str, player: str | None = None) -> None: ...


class RatingStore(Protocol):
    def of(self, player: str) -> dict[str, Rating]:
        """By kind of game."""

    def put(self, kind: str, player: str, rating: Rating) -> None: ...
    def leaders(self, kind: str, after: str | None, limit: int) -> list[tuple[str, Rating]]:
        """The best first, beginning after the player `after`, and without the forgotten."""

    def clear(self) -> None: ...


@dataclass(frozen=True)
class Remark:
    # At random, since gaps in a count would show that others had whispered.
    id: str
    at: datetime
    speaker: str
    name: str
    # None unless it is a whisper.
    hearer: str | None
    hearer_name: str | None
    text: str


class Remarks(Protocol):
    def add(self, game_id: str, remark: Remark) -> None: ...
    def has(self, game_id: str, remark_id: str) -> bool: ...
    def heard_by(
        self, game_id: str, player: str, after: str | None, limit: int | None = None
    ) -> list[Remark]:
        """Oldest first: their own, and those to them or to all from anyone not muted."""

    def muted_by(self, game_id: str, player: str) -> set[str]:
        """Players, or EVERYONE."""

    def set_muted(self, game_id: str, player: str, muted: Collection[str]) -> None: ...


@dataclass(frozen=True)
class Upload:
    suffix: str
    content: bytes


class Uploads(Protocol):
    """Only the latest are kept."""

    def keep(self, upload: Upload) -> str: ...
    def get(self, key: str) -> Upload | None: ...
