"""The library's PostgreSQL recorders, working inside our transactions."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from eventsourcing.persistence import ProgrammingError
from eventsourcing.postgres import (
    PostgresAggregateRecorder,
    PostgresDatastore,
    PostgresProcessRecorder,
)
from psycopg.types.composite import register_composite

from bottlepost.adapters.storage.engine.database import SNAPSHOTS
from bottlepost.adapters.storage.engine.pool import WAIT_SECONDS
from bottlepost.adapters.storage.engine.postgres import PostgresDatabase
from bottlepost.adapters.storage.engine.postgres_connection import Connection
from bottlepost.adapters.storage.events.event_log import Recorders


def postgres_recorders(database: PostgresDatabase) -> Recorders:
    # The library makes its tables in transactions of its own, which two nodes cannot do at once.
    with database.keeping_writers_out():
        datastore = _Datastore(database)
        log = PostgresProcessRecorder(datastore)
        snapshots = PostgresAggregateRecorder(datastore, events_table_name=SNAPSHOTS)
        if database.text("SELECT to_regclass(?)", SNAPSHOTS) is None:
            log.create_table()
            snapshots.create_table()
    # `log` would lock the table for each append, and hold off autovacuum. Our writer's lock has
    # put the appends in order already, so they go through a plain recorder.
    return Recorders(PostgresAggregateRecorder(datastore), log, snapshots)


class _Datastore(PostgresDatastore):
    """It has no pool of its own. A recorder that asks for a connection is given the thread's."""

    originator_id_type, single_row_tracking, lock_timeout = "text", True, WAIT_SECONDS

    def __init__(self, database: PostgresDatabase) -> None:
        self._database, self.schema = database, database.text("SELECT current_schema()") or "public"
        self.db_type_names, self.psycopg_type_adapters, self.psycopg_python_types = set(), {}, {}

    @contextmanager
    def get_connection(self) -> Iterator[Connection]:
        try:
            with self._database.connection() as connection:
                for info in self.psycopg_type_adapters.values():
                    if not connection.adapters.types.get(info.oid):
                        register_composite(info, connection)
                yield connection
        except psycopg.ProgrammingError as error:
            # This is how the library learns that a table is yet to be made.
            raise ProgrammingError(error) from error
