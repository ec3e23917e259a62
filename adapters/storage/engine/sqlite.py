"""SQLite: one file, which the processes of one machine may share."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import ClassVar

from bottlepost.adapters.storage.engine.database import Database, Row
from bottlepost.adapters.storage.engine.pool import WAIT_SECONDS
from bottlepost.adapters.storage.engine.sqlite_leases import FileLeases
from bottlepost.services.store.ports import WouldWait

OUTAGES = ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "READONLY", "NOMEM", "PROTOCOL")
# A reader's cache is emptied by every commit, so only the writer's is worth having.
WRITER_CACHE_KB, READER_CACHE_KB = 8000, 500
LOOK_AT_LOCK_SECONDS = 0.002


class SqliteDatabase(Database[sqlite3.Connection]):
    reads_at_once = True
    dialect: ClassVar = {"SERIAL": "INTEGER"}
    log_position = "rowid"
    tracking = "tracking"

    def __init__(self, path: Path) -> None:
        super().__init__()
        # Only its owner may read it: it holds every seed and address. Side files get the same mode.
        if not path.exists():
            path.touch(mode=0o600)
        self._path = path = path.resolve()
        self.leases = FileLeases(path.with_name(f"{path.name}.claims"))

    def stream(self, statement: str) -> Iterator[Row]:
        with self.connection() as connection, closing(connection.execute(statement)) as cursor:
            yield from map(tuple, cursor)

    def load(self, table: str, rows: Iterable[Row], columns: str = "") -> None:
        rows = iter(rows)
        if first := next(rows, None):
            statement = f"INSERT INTO {table} {columns} VALUES ({', '.join('?' * len(first))})"
            with self.connection() as connection:
                connection.executemany(statement, chain([first], rows))

    def _purged(self, seconds: float) -> bool:
        # The write-ahead log keeps old copies of pages, erased rows and all.
        give_up = time.monotonic() + seconds
        with self._borrowed(writes=True) as connection:
            while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]:
                if time.monotonic() >= give_up:
                    return False
                time.sleep(LOOK_AT_LOCK_SECONDS)
        return True

    def take_time(self) -> None:
        """SQLite ends no transaction by itself."""

    def _connect(self, *, writes: bool) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self._path.as_uri()}?mode=rw",
            uri=True,
            isolation_level=None,
            check_same_thread=False,
            timeout=0 if writes else WAIT_SECONDS,
        )
        try:
            connection.row_factory = sqlite3.Row
            _patiently(connection, "PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA temp_store = MEMORY")
            kilobytes = WRITER_CACHE_KB if writes else READER_CACHE_KB
            connection.execute(f"PRAGMA cache_size = -{kilobytes}")
        except BaseException:
            connection.close()
            raise
        return connection

    def _begin(self, connection: sqlite3.Connection, *, writes: bool, seconds: float) -> None:
        _patiently(connection, "BEGIN IMMEDIATE" if writes else "BEGIN", seconds)

    def _commit(self, connection: sqlite3.Connection) -> None:
        connection.execute("COMMIT")

    def _execute(
        self, connection: sqlite3.Connection, statement: str, values: Sequence[object] = ()
    ) -> list[Row]:
        return connection.execute(statement, values).fetchall()

    def _outage(self, error: BaseException) -> str | None:
        return str(error) if _code_of(error) in OUTAGES else None


def _patiently(
    connection: sqlite3.Connection, statement: str, seconds: float = WAIT_SECONDS
) -> None:
    """SQLite's own waiting backs off so far that it starves beside a busy process."""
    give_up = time.monotonic() + seconds
    while True:
        try:
            connection.execute(statement).fetchall()
            return
        except sqlite3.OperationalError as error:
            if _code_of(error) == "BUSY" and not seconds:
                raise WouldWait from None
            if _code_of(error) != "BUSY" or time.monotonic() >= give_up:
                raise
        time.sleep(LOOK_AT_LOCK_SECONDS)


def _code_of(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", "_").split("_")[1]
