"""The clock, and the database as a whole."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from typing import ClassVar, Protocol

Clock = Callable[[], datetime]
# Hears how much of a long piece of work is done, and of how much.
ProgressReport = Callable[[int, int], object]
# Hears the id of a game that has changed, or of a player who has lost a token or session;
# BOT_WORK or HINT_WORK when there is such work to do; or None when there is only mail to send.
Subscriber = Callable[[str | None], None]
BOT_WORK, HINT_WORK = "bots", "hints"


class Unavailable(Exception):
    """The store cannot be used just now. A transaction that it ends is undone, unless the answer
    to its commit was what got lost."""


class WouldWait(Exception):
    """The call would have had to wait for a lock or a network, and so did nothing."""


class Transactions(Protocol):
    # A read takes microseconds, and never waits for a network or a lock.
    reads_at_once: ClassVar[bool]

    def writing(self) -> AbstractContextManager[object]:
        """A write transaction, one at a time. Nested in another, it is a savepoint."""

    def writing_at_once(self) -> AbstractContextManager[object]:
        """An outermost write transaction. Raises WouldWait if the lock is taken."""

    def joining(self) -> AbstractContextManager[object]:
        """As `writing`, but with no savepoint: nested in another, it fails that one too."""

    def announce(self, topic: str | None) -> None:
        """Tell this process's listeners, once the transaction has committed."""

    def listen(self, listener: Subscriber) -> None:
        """Call `listener` after each commit, on the thread that committed."""

    def tidy(self) -> None:
        """Finish any erasing that had to wait."""

    def check(self) -> None:
        """Raise if the store has failed, and still cannot be written."""

    def close(self) -> None: ...


class Formats(Protocol):
    @property
    def found(self) -> int:
        """The format that the store had when it was opened, or 0 if it was new."""

    def current(self) -> int:
        """Raises if a later release has since upgraded the store."""


class Leases(Protocol):
    """Work that one node at a time is to do. A node's leases end when it dies.

    They only save work from being done twice. What is stored is kept right by transactions.
    """

    def take(self, key: str) -> bool:
        """False if anyone has it, this node included. A key is `KIND` or `KIND:GAME`."""

    def holds(self, key: str) -> bool: ...
    def drop(self, key: str) -> None: ...
    def is_taken(self, key: str) -> bool: ...
    def close(self) -> None: ...


@contextmanager
def holding(leases: Leases, key: str) -> Iterator[bool]:
    """Hold a lease for the length of the block. Yields whether it could be taken."""
    is_taken = leases.take(key)
    try:
        yield is_taken
    finally:
        if is_taken:
            leases.drop(key)


class ChangeFeed(Protocol):
    def changed(self) -> set[str]:
        """The games with new events or talk since the last call, from any node."""
