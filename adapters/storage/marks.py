"""What has been handled, and how often."""

from datetime import datetime

from bottlepost.adapters.storage.database import Database
from bottlepost.domain.entries import spell_time
from bottlepost.services.ports import Mark


class StoredMarks:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get(self, key: str) -> Mark | None:
        rows = self._db.rows("SELECT fingerprint, outcome FROM marks WHERE key = ?", key)
        return Mark(*rows[0]) if rows else None

    def put(self, key: str, mark: Mark, at: datetime) -> None:
        row = (key, mark.fingerprint, mark.outcome, spell_time(at))
        self._db.run("INSERT INTO marks VALUES (?, ?, ?, ?)", *row)


class StoredTallies:
    def __init__(self, database: Database) -> None:
        self._db = database

    def count(self, key: str, now: datetime) -> int:
        query = "SELECT COUNT(*) FROM tallies WHERE key = ? AND expires_at > ?"
        return self._db.number(query, key, spell_time(now))

    def add(self, key: str, now: datetime, expires_at: datetime) -> None:
        self._db.run("DELETE FROM tallies WHERE expires_at <= ?", spell_time(now))
        self._db.run("INSERT INTO tallies VALUES (?, ?)", key, spell_time(expires_at))
