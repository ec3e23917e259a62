"""A datastore whose transactions nest, so that events, marks and the outbox commit as one."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from eventsourcing.sqlite import SQLiteCursor, SQLiteDatastore

WAIT_SECONDS = 30
MOST_CONNECTIONS = 64


@dataclass
class _Writing:
    cursor: SQLiteCursor
    after_commit: list[Callable[[], object]] = field(default_factory=list)
    has_events: bool = False


class _Ambient(threading.local):
    writing: _Writing | None = None


class Database(SQLiteDatastore):
    """The library's recorders ask for a transaction, and are given the thread's open one."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            path.absolute().as_uri(),
            lock_timeout=WAIT_SECONDS,
            pool_size=MOST_CONNECTIONS // 4,
            max_overflow=MOST_CONNECTIONS - MOST_CONNECTIONS // 4,
            pool_timeout=WAIT_SECONDS,
            originator_id_type="text",
        )
        self._ambient = _Ambient()

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        if self._ambient.writing:
            yield self._ambient.writing.cursor
        else:
            with self._outermost() if commit else super().transaction(commit=False) as cursor:
                yield cursor

    def writing(self) -> AbstractContextManager[object]:
        writing = self._ambient.writing
        return self._nested(writing) if writing else self._outermost()

    def after_commit(self, action: Callable[[], object]) -> None:
        if self._ambient.writing:
            self._ambient.writing.after_commit.append(action)
        else:
            action()

    @property
    def has_uncommitted_events(self) -> bool:
        return bool(self._ambient.writing and self._ambient.writing.has_events)

    def note_events(self) -> None:
        assert self._ambient.writing is not None
        self._ambient.writing.has_events = True

    def check(self) -> None:
        self.rows("SELECT version FROM schema_version")

    def empty_journal(self) -> None:
        """The write-ahead log keeps old copies of pages, erased rows and all."""
        with self.get_connection(commit=True) as connection:
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def rows(self, statement: str, *values: object) -> list[sqlite3.Row]:
        with self.transaction(commit=False) as cursor:
            cursor.execute(statement, values)
            rows: list[sqlite3.Row] = cursor.fetchall()
            return rows

    def texts(self, statement: str, *values: object) -> list[str]:
        return [row[0] for row in self.rows(statement, *values)]

    def text(self, statement: str, *values: object) -> str | None:
        return next(iter(self.texts(statement, *values)), None)

    def number(self, statement: str, *values: object) -> int:
        return next((row[0] or 0 for row in self.rows(statement, *values)), 0)

    def run(self, statement: str, *values: object) -> None:
        with self.transaction(commit=True) as cursor:
            cursor.execute(statement, values)

    @contextmanager
    def _outermost(self) -> Iterator[SQLiteCursor]:
        with self.get_connection(commit=True) as connection:
            writing = _Writing(connection.cursor())
            writing.cursor.execute("PRAGMA secure_delete = ON")
            # The lock is taken before anything is read, so a decision never rests on a state
            # that another process has since changed.
            writing.cursor.execute("BEGIN IMMEDIATE")
            self._ambient.writing = writing
            try:
                yield writing.cursor
                connection.commit()
            except BaseException:
                connection.rollback()
                raise
            finally:
                self._ambient.writing = None
        for action in writing.after_commit:
            action()

    @contextmanager
    def _nested(self, writing: _Writing) -> Iterator[None]:
        promised = len(writing.after_commit)
        writing.cursor.execute("SAVEPOINT nested")
        try:
            yield
        except BaseException:
            del writing.after_commit[promised:]
            writing.cursor.execute("ROLLBACK TO nested")
            writing.cursor.execute("RELEASE nested")
            raise
        writing.cursor.execute("RELEASE nested")
