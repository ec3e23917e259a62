"""Which games have changed, whichever node changed them."""

from bottlepost.adapters.storage.engine.database import AnyDatabase


class StoredChangeFeed:
    """There is one writer at a time, so rows are numbered in the order of their commits, and
    nothing is missed across a lost connection."""

    def __init__(self, database: AnyDatabase) -> None:
        self._db = database
        self._sources = {
            "stored_events": (database.log_position, "originator_id"),
            "remarks": ("number", "game"),
        }
        self._places: dict[str, int] = {}

    def changed(self) -> set[str]:
        places, found = dict(self._places), set[str]()
        for table, (number, game) in self._sources.items():
            if table not in places:
                places[table] = self._db.number(f"SELECT MAX({number}) FROM {table}")
            new = f"SELECT {number} AS n, {game} AS game FROM {table} WHERE {number} > ?"
            query = f"SELECT MAX(n), game FROM ({new} ORDER BY n LIMIT 10000) AS new GROUP BY game"
            rows = self._db.rows(query, places[table])
            places[table] = max((row[0] for row in rows), default=places[table])
            found.update(row[1] for row in rows)
        self._places = places
        return found
