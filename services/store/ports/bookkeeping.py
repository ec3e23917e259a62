"""What has been handled and how often, outages, and small things to remember."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from bottlepost.domain.clock.stopped_time import StoppedTime


@dataclass(frozen=True)
class Mark:
    fingerprint: str
    outcome: str


class Marks(Protocol):
    """Requests and letters that have been handled."""

    def get(self, key: str) -> Mark | None: ...
    def put(self, key: str, mark: Mark, at: datetime) -> None: ...


class Tallies(Protocol):
    def count(self, key: str, now: datetime) -> int: ...
    def add(self, key: str, now: datetime, expires_at: datetime) -> None: ...
    def clear(self, key: str) -> None: ...


class Outages(Protocol):
    """When the service could not hear its players."""

    def add(self, outage: StoppedTime) -> None: ...
    def since(self, at: datetime) -> list[StoppedTime]: ...


class Memos(Protocol):
    """What an adapter must remember across restarts, such as its place in a mailbox."""

    def get(self, key: str) -> str | None: ...
    def put(self, memos: Mapping[str, str]) -> None: ...
