"""Who is a club's guest, and who is blocked. Each is a player's id or an address."""

from collections.abc import Collection
from datetime import datetime

from bottlepost.adapters.storage.engine.database import SqlTable, placeholders
from bottlepost.domain.log.entries import spell_time


class StoredAccessLists(SqlTable):
    def add_guest(self, who: str) -> None:
        self._db.run("INSERT INTO guests VALUES (?) ON CONFLICT DO NOTHING", who)

    def has_guest(self, any_of: Collection[str]) -> bool:
        return self._has("guests", any_of)

    def block(self, who: str, at: datetime) -> None:
        self._db.run("INSERT INTO blocks VALUES (?, ?) ON CONFLICT DO NOTHING", who, spell_time(at))

    def unblock(self, who: str) -> None:
        self._db.run("DELETE FROM blocks WHERE who = ?", who)

    def has_block(self, any_of: Collection[str]) -> bool:
        return self._has("blocks", any_of)

    def blocks(self) -> dict[str, datetime]:
        rows = self._db.rows("SELECT who, at FROM blocks ORDER BY at, who")
        return {who: datetime.fromisoformat(at) for who, at in rows}

    def _has(self, table: str, any_of: Collection[str]) -> bool:
        query = f"SELECT 1 FROM {table} WHERE who IN ({placeholders(any_of)})"
        return bool(self._db.rows(query, *any_of))
