"""What SQLite and PostgreSQL have in common: one writer at a time, in transactions that nest, so
that events, marks and the outbox commit as one. Statements take `?` or `?1` on both."""

import secrets
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, Generic

import structlog

from bottlepost.adapters.storage.engine.pool import WAIT_SECONDS, C, Loan, Pool
from bottlepost.services.store.ports import Leases, Subscriber, Unavailable, WouldWait

log = structlog.get_logger()

SNAPSHOTS = "stored_snapshots"
# The probe writes more than a move does, so that a nearly full disk fails it.
PROBE_BYTES = 128 * 1024
PURGE_SECONDS = 0.2

Row = Sequence[Any]
_JOINED = nullcontext()


@dataclass(slots=True)
class _Transaction:
    """A `with` of it gives its connection, and notes a failure of the database."""

    connection: Any
    outage: Callable[[BaseException], str | None]
    after_commit: list[Callable[[], object]] = field(default_factory=list)
    has_events: bool = False
    # Once the database has failed, catching the error does not let the rest commit.
    failure: str | None = None

    def __enter__(self) -> Any:
        if self.failure:
            raise Unavailable(self.failure)
        return self.connection

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if error and (failure := self.outage(error)):
            self.failure = failure
            raise Unavailable(failure) from None


class _Ambient(threading.local):
    transaction: _Transaction | None = None


class Database(ABC, Generic[C]):
    # A read takes microseconds, and never waits for a network or a lock.
    reads_at_once: ClassVar[bool]
    # How this database spells the column types and functions that the migrations use.
    dialect: ClassVar[dict[str, str]]
    # The column that orders the whole log, and the table of its followers' places.
    log_position: ClassVar[str]
    tracking: ClassVar[str]
    leases: Leases

    def __init__(self) -> None:
        self._ambient = _Ambient()
        self._pool = Pool(self._connect, self._outage)
        self._owes_purge = False
        self._listeners: list[Subscriber] = []

    @abstractmethod
    def stream(self, statement: str) -> Iterator[Row]:
        """Rows of any number, within a transaction."""

    @abstractmethod
    def load(self, table: str, rows: Iterable[Row], columns: str = "") -> None:
        """Insert any number of rows, within a transaction."""

    @abstractmethod
    def take_time(self) -> None:
        """This transaction may fall silent for long, and is not to be taken for a dead node's."""

    @abstractmethod
    def _purged(self, seconds: float) -> bool:
        """False if a reader is in the way, as one is throughout a backup."""

    @abstractmethod
    def _connect(self, *, writes: bool) -> C: ...

    @abstractmethod
    def _begin(self, connection: C, *, writes: bool, seconds: float) -> None:
        """A writer takes the lock before anything is read, so a decision never rests on a state
        that another process has since changed."""

    @abstractmethod
    def _commit(self, connection: C) -> None: ...

    @abstractmethod
    def _execute(self, connection: C, statement: str, values: Sequence[object] = ()) -> list[Row]:
        pass

    @abstractmethod
    def _outage(self, error: BaseException) -> str | None:
        """What is wrong, if the error is the database's and not the statement's."""

    def rows(self, statement: str, *values: object) -> list[Row]:
        with self.connection() as connection:
            return self._execute(connection, statement, values)

    def texts(self, statement: str, *values: object) -> list[str]:
        return [row[0] for row in self.rows(statement, *values)]

    def text(self, statement: str, *values: object) -> str | None:
        rows = self.rows(statement, *values)
        return rows[0][0] if rows else None

    def number(self, statement: str, *values: object) -> int:
        return next((row[0] or 0 for row in self.rows(statement, *values)), 0)

    def run(self, statement: str, *values: object) -> None:
        with self.joining():
            self.rows(statement, *values)

    def writing(self) -> AbstractContextManager[object]:
        transaction = self._ambient.transaction
        return self._nested(transaction) if transaction else self._outermost()

    def writing_at_once(self) -> AbstractContextManager[object]:
        if not (self.reads_at_once and self._pool.has_writer):
            raise WouldWait
        return self._outermost(seconds=0)

    def joining(self) -> AbstractContextManager[object]:
        """As `writing`, except that inside another it fails together with that one."""
        return _JOINED if self._ambient.transaction else self._outermost()

    def reading(self) -> AbstractContextManager[object]:
        """Everything that is read in it is of one moment. It holds up no writer."""
        return self._transaction(writes=False)

    def after_commit(self, action: Callable[[], object]) -> None:
        if transaction := self._ambient.transaction:
            transaction.after_commit.append(action)
        else:
            action()

    def listen(self, listener: Subscriber) -> None:
        self._listeners.append(listener)

    def announce(self, topic: str | None) -> None:
        for listener in self._listeners:
            self.after_commit(partial(listener, topic))

    @property
    def has_uncommitted_events(self) -> bool:
        transaction = self._ambient.transaction
        return transaction is not None and transaction.has_events

    def note_events(self) -> None:
        assert self._ambient.transaction is not None
        self._ambient.transaction.has_events = True

    def connection(self) -> AbstractContextManager[C]:
        """The connection of the thread's open transaction, or else a reader from the pool."""
        return self._ambient.transaction or self._borrowed(writes=False)

    def purge(self) -> None:
        """Remove the copies of erased rows that the database keeps, now or at a later `tidy`."""
        self._owes_purge = True
        self.tidy(PURGE_SECONDS)

    def tidy(self, seconds: float = 0) -> None:
        if self._owes_purge:
            self._owes_purge = not self._purged(seconds)

    def check(self) -> None:
        if self._pool.has_failed:
            with self.writing():
                self.run(
                    "INSERT INTO memos VALUES ('probe', ?)", secrets.token_hex(PROBE_BYTES // 2)
                )
                self.run("DELETE FROM memos WHERE key = 'probe'")
            self._pool.has_failed = False

    def close(self) -> None:
        self.leases.close()
        self._pool.disconnect()

    def _borrowed(self, *, writes: bool, seconds: float = WAIT_SECONDS) -> Loan[C]:
        return Loan(self._pool, writes, seconds)

    @contextmanager
    def _transaction(
        self, *, writes: bool, seconds: float = WAIT_SECONDS
    ) -> Iterator[_Transaction]:
        with self._borrowed(writes=writes, seconds=seconds) as connection:
            transaction = self._ambient.transaction = _Transaction(connection, self._outage)
            try:
                self._begin(connection, writes=writes, seconds=seconds)
                yield transaction
                with transaction:
                    self._commit(connection)
            except BaseException:
                with suppress(Exception):
                    self._execute(connection, "ROLLBACK")
                if transaction.failure:
                    raise Unavailable(transaction.failure) from None
                raise
            finally:
                self._ambient.transaction = None

    @contextmanager
    def _outermost(self, seconds: float = WAIT_SECONDS) -> Iterator[None]:
        with self._transaction(writes=True, seconds=seconds) as transaction:
            yield
        for action in transaction.after_commit:
            try:
                action()
            except Exception:
                # What has been committed must not be reported as having failed.
                log.exception("after_commit_failed")

    @contextmanager
    def _nested(self, transaction: _Transaction) -> Iterator[None]:
        promised = len(transaction.after_commit)
        self.rows("SAVEPOINT nested")
        try:
            yield
        except BaseException:
            del transaction.after_commit[promised:]
            self.rows("ROLLBACK TO nested")
            self.rows("RELEASE nested")
            raise
        self.rows("RELEASE nested")


AnyDatabase = Database[Any]


class SqlTable:
    def __init__(self, database: AnyDatabase) -> None:
        self._db = database


def placeholders(values: Collection[object]) -> str:
    """For `IN (...)`, which PostgreSQL does not allow to be empty."""
    return ", ".join("?" * len(values)) or "NULL"
