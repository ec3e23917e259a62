"""Leases among the nodes of one PostgreSQL."""

import threading
from contextlib import suppress

import psycopg

from bottlepost.adapters.storage.engine.postgres_connection import (
    SILENT_SECONDS,
    Connection,
    connect,
    outage_in,
)
from bottlepost.services.store.ports import Unavailable

# Advisory locks belong to a database, in which each schema may be a store of its own.
LOCK = "hashtextextended(current_schema() || ':bottlepost:' || {}, 0)"
LEASE = LOCK.format("%s")


class AdvisoryLeases:
    """Locks of a connection, which the server lets go when that ends or falls silent."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._lock = threading.Lock()
        self._connection: Connection | None = None
        self._held: set[str] = set()

    def take(self, key: str) -> bool:
        with self._lock:
            if key in self._held or not self._ask(f"pg_try_advisory_lock({LEASE})", key):
                return False
            self._held.add(key)
            return True

    def holds(self, key: str) -> bool:
        with self._lock:
            return key in self._held and self._ask("true")

    def drop(self, key: str) -> None:
        with self._lock:
            if key in self._held:
                self._held.remove(key)
                with suppress(Unavailable):
                    self._ask(f"pg_advisory_unlock({LEASE})", key)

    def is_taken(self, key: str) -> bool:
        with self._lock:
            return not self._ask(f"pg_try_advisory_xact_lock({LEASE})", key) or key in self._held

    def close(self) -> None:
        with self._lock:
            self._hang_up()

    def _ask(self, question: str, *values: str) -> bool:
        try:
            if self._connection is None:
                self._connection = connect(self._url)
                self._connection.execute(f"SET idle_session_timeout = '{SILENT_SECONDS}s'")
            row = self._connection.execute(
                f"SELECT {question} AS answer".encode(), list(map(str, values))
            ).fetchone()
        except psycopg.Error as error:
            self._hang_up()
            raise Unavailable(outage_in(error) or type(error).__name__) from None
        return bool(row and row["answer"])

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self._held.clear()
