"""The library's SQLite recorders, working inside our transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from eventsourcing.persistence import OperationalError
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore, SQLiteProcessRecorder

from bottlepost.adapters.storage.engine.database import SNAPSHOTS
from bottlepost.adapters.storage.engine.sqlite import SqliteDatabase
from bottlepost.adapters.storage.events.event_log import Recorders


def sqlite_recorders(database: SqliteDatabase) -> Recorders:
    datastore = _Datastore(database)
    log, snapshots = SQLiteProcessRecorder(datastore), SQLiteAggregateRecorder(datastore, SNAPSHOTS)
    with database.writing():
        log.create_table()
        snapshots.create_table()
    return Recorders(log, log, snapshots)


class _Datastore(SQLiteDatastore):
    """It has no pool of its own. A recorder that asks for a transaction is given the thread's."""

    originator_id_type, single_row_tracking = "text", True

    def __init__(self, database: SqliteDatabase) -> None:
        self._database = database

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        try:
            with self._database.connection() as connection, closing(connection.cursor()) as cursor:
                yield cursor
        except sqlite3.OperationalError as error:
            # This is how the library learns that a table is yet to be made.
            raise OperationalError(error) from error

    def close(self) -> None:
        """The database closes its own connections."""
