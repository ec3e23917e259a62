"""The event log, and its followers' places in it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from bottlepost.domain.log.entries import Entry
from bottlepost.domain.player.player import Player
from bottlepost.domain.rules.events import Event
from bottlepost.domain.table.game import Game


@dataclass(frozen=True)
class Unread:
    """Where to find events that a follower has not seen, and how far the search went."""

    events: Sequence[tuple[str, int]]
    after: int
    until: int
    has_more: bool


class EventLog(Protocol):
    def game(self, game_id: str, version: int | None = None) -> Game | None: ...
    def game_after(self, game_id: str, step: int) -> Game | None:
        """The game as it was after so many moves, just before the next."""

    def player(self, player_id: str, version: int | None = None) -> Player | None:
        """Load a player. A caller who knows their latest `version` saves a query by giving it."""

    def entries(self, log_id: str, after: int = 0, until: int | None = None) -> list[Entry]: ...
    def lines(self, log_id: str) -> list[str]:
        """The log's entries as they are stored, even if they are damaged."""

    def events_of_kinds(
        self, log_id: str, kinds: Collection[type[Event]], until: int
    ) -> list[Event]: ...
    def games_with(self, kind: type[Event], after: int = 0) -> Iterator[tuple[int, str]]:
        """For each event of this type, its position in the whole log and its game's id."""

    def append(self, entries: Sequence[Entry], game: Game | None = None) -> None:
        """`game` is what the entries lead to, for the cache and snapshots."""

    def refold(self, game_id: str) -> None:
        """Make its snapshots again, from its events alone."""

    def unread(self, follower: str, kinds: Collection[type[Event]]) -> Unread | None: ...
    def place_of(self, follower: str) -> int: ...
    def mark_read(self, follower: str, position: int) -> None: ...
    def count_unread(self, follower: str) -> int: ...


@dataclass(frozen=True)
class FailedEvent:
    id: str
    game: str
    version: int
    since: datetime
    attempts: int = 0
    reason: str = ""


class FollowerFailures(Protocol):
    def add(self, follower: str, event: FailedEvent, retry_at: datetime) -> None: ...
    def of(self, follower: str, due_by: datetime | None = None) -> list[FailedEvent]:
        """Oldest first."""

    def take(self, failure_id: str) -> bool:
        """Remove it. False if another node already has."""
