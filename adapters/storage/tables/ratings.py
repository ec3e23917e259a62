"""The table of ratings."""

from bottlepost.adapters.storage.engine.database import SqlTable
from bottlepost.projections.ratings import Rating


class StoredRatings(SqlTable):
    def of(self, player: str) -> dict[str, Rating]:
        query = "SELECT kind, mu, sigma, games, wins FROM ratings WHERE player = ? ORDER BY kind"
        return {kind: Rating(*row) for kind, *row in self._db.rows(query, player)}

    def put(self, kind: str, player: str, rating: Rating) -> None:
        self._db.run("DELETE FROM ratings WHERE player = ? AND kind = ?", player, kind)
        self._db.run(
            "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(player, kind, rating.points, rating.mu, rating.sigma, rating.games, rating.wins),
        )

    def leaders(self, kind: str, after: str | None, limit: int) -> list[tuple[str, Rating]]:
        rows = self._db.rows(
            """
            SELECT player, mu, sigma, games, wins FROM ratings AS own WHERE kind = ?1
            AND (?2 = '' OR (points, player) <
                (SELECT points, player FROM ratings WHERE player = ?2 AND kind = ?1))
            AND (EXISTS (SELECT 1 FROM tokens WHERE player = own.player)
                OR EXISTS (SELECT 1 FROM addresses WHERE player = own.player))
            AND NOT EXISTS (SELECT 1 FROM blocks WHERE who = own.player)
            ORDER BY points DESC, player DESC LIMIT ?3
            """,
            *(kind, after or "", limit),
        )
        return [(player, Rating(*row)) for player, *row in rows]

    def clear(self) -> None:
        self._db.run("DELETE FROM ratings")
