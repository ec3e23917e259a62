"""The lobby projection's tables."""

import json
from collections.abc import Collection
from datetime import datetime

from bottlepost.adapters.storage.database import Database
from bottlepost.domain.entries import spell_time
from bottlepost.domain.table_events import Opened
from bottlepost.projections.lobby import Listing


class StoredLobby:
    def __init__(self, database: Database) -> None:
        self._db = database

    def put(self, listing: Listing) -> None:
        self._db.run(
            "INSERT INTO lobby VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game) "
            "DO UPDATE SET status = excluded.status, changed_at = excluded.changed_at, "
            "alarm_at = excluded.alarm_at, needs_bot = excluded.needs_bot, "
            "is_offered = excluded.is_offered",
            listing.game,
            listing.kind,
            listing.status,
            listing.public,
            spell_time(listing.opened_at),
            spell_time(listing.changed_at),
            spell_time(listing.alarm_at) if listing.alarm_at else None,
            listing.needs_bot,
            listing.is_offered,
            listing.follows,
        )
        stored = set(self._db.texts("SELECT player FROM members WHERE game = ?", listing.game))
        for player in stored - listing.members:
            self._db.run("DELETE FROM members WHERE game = ? AND player = ?", listing.game, player)
        for player in listing.members - stored:
            self._db.run("INSERT INTO members VALUES (?, ?)", listing.game, player)

    def games_of(
        self,
        player: str,
        *,
        also: Collection[str] = (),
        unfinished: bool = False,
        after: str | None = None,
        limit: int | None = None,
    ) -> list[str]:
        return self._db.texts(
            """
            SELECT game FROM lobby
            WHERE game IN (
                SELECT game FROM members WHERE player = ? UNION SELECT value FROM json_each(?))
            AND (NOT ? OR status IN ('open', 'playing'))
            AND (? OR (opened_at, game) < (SELECT opened_at, game FROM lobby WHERE game = ?))
            ORDER BY opened_at DESC, game DESC LIMIT ?
            """,
            player,
            json.dumps(list(also)),
            unfinished,
            after is None,
            after,
            -1 if limit is None else limit,
        )

    def unlisted(self) -> list[str]:
        return self._db.texts(
            "SELECT originator_id FROM stored_events WHERE originator_version = 1 AND topic = ? "
            "AND originator_id NOT IN (SELECT game FROM lobby)",
            Opened.type_name,
        )

    def needing_bots(self) -> list[str]:
        return self._db.texts("SELECT game FROM lobby WHERE needs_bot = 1 ORDER BY changed_at")

    def alarmed(self, now: datetime) -> list[str]:
        query = "SELECT game FROM lobby WHERE alarm_at <= ? ORDER BY alarm_at"
        return self._db.texts(query, spell_time(now))

    def offered(self, after: str | None, limit: int) -> list[str]:
        return self._db.texts(
            """
            SELECT game FROM lobby WHERE is_offered = 1
            AND (? OR (opened_at, game) < (SELECT opened_at, game FROM lobby WHERE game = ?))
            ORDER BY opened_at DESC, game DESC LIMIT ?
            """,
            after is None,
            after,
            limit,
        )

    def public(self, player: str | None, limit: int) -> list[str]:
        own = (
            "AND game IN (SELECT game FROM members WHERE player = ?2)"
            if player
            else "AND ?2 IS NULL"
        )
        return self._db.texts(
            "SELECT game FROM lobby WHERE public = 1 AND status IN ('playing', 'finished') "
            f"{own} ORDER BY changed_at DESC LIMIT ?1",
            limit,
            player,
        )

    def rematch_of(self, game_id: str) -> str | None:
        query = "SELECT game FROM lobby WHERE follows = ? AND status <> 'abandoned'"
        return self._db.text(query, game_id)

    def count_by_status(self) -> dict[str, int]:
        rows = self._db.rows("SELECT status, COUNT(*) FROM lobby GROUP BY status")
        return {row[0]: row[1] for row in rows}
