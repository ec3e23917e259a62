"""The events that a follower of the log has yet to handle, because it failed on them."""

from datetime import datetime

from bottlepost.adapters.storage.engine.database import SqlTable
from bottlepost.domain.log.entries import spell_time
from bottlepost.services.store.ports import FailedEvent


class StoredFollowerFailures(SqlTable):
    def add(self, follower: str, event: FailedEvent, retry_at: datetime) -> None:
        self._db.run(
            "INSERT INTO follower_failures VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(event.id, event.game, event.version, spell_time(event.since), event.attempts),
            *(event.reason, follower, spell_time(retry_at)),
        )

    def of(self, follower: str, due_by: datetime | None = None) -> list[FailedEvent]:
        rows = self._db.rows(
            "SELECT id, game, version, since, attempts, reason FROM follower_failures "
            "WHERE follower = ? AND retry_at <= COALESCE(?, retry_at) ORDER BY since, version",
            *(follower, due_by and spell_time(due_by)),
        )
        return [
            FailedEvent(key, game, version, datetime.fromisoformat(since), *rest)
            for key, game, version, since, *rest in rows
        ]

    def take(self, failure_id: str) -> bool:
        statement = "DELETE FROM follower_failures WHERE id = ? RETURNING id"
        return bool(self._db.rows(statement, failure_id))
