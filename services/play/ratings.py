"""Keeping the ratings. They follow from the finished games alone, in the order of the log."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import structlog

from bottlepost.domain.games import current_rules
from bottlepost.domain.language.refusals import InvalidInput, NotFound
from bottlepost.domain.player.player import Player
from bottlepost.domain.rules.play_events import Finished
from bottlepost.domain.table.game import Game
from bottlepost.projections import ratings
from bottlepost.projections.ratings import Rating
from bottlepost.services.accounts.players import Players
from bottlepost.services.store.ports import Store, Unavailable
from bottlepost.services.store.repository import GameRepository

log = structlog.get_logger()

# By kind of game, and then by player.
RatingTables = defaultdict[str, dict[str, Rating]]


@dataclass(frozen=True)
class Ratings:
    store: Store
    ledger: GameRepository
    players: Players

    def count(self, game: Game) -> None:
        """Once for each game, in the transaction that finishes it."""
        kind, kept = game.opened.kind, self.store.ratings
        for player, rating in _after(game, lambda player: kept.of(player).get(kind)).items():
            kept.put(kind, player, rating)

    def rebuild(self) -> None:
        """Writers wait only while the games that finished meanwhile are added."""
        tables: RatingTables = defaultdict(dict)
        position = self._reckon(tables, after=0)
        with self.store.transactions.writing():
            self._reckon(tables, after=position)
            self.store.ratings.clear()
            for kind, table in tables.items():
                for player, rating in table.items():
                    self.store.ratings.put(kind, player, rating)

    def of(self, name: str) -> tuple[Player, dict[str, Rating]]:
        """By kind of game."""
        player = self.players.named(name)
        if player is None or not self.players.can_be_reached(player):
            raise NotFound("Nobody of that name plays here.")
        return player, self.store.ratings.of(player.id)

    def leaders(
        self, kind: str, limit: int, after: str | None = None
    ) -> list[tuple[Player, Rating]]:
        """The best first, beginning after the player with that name."""
        if kind not in current_rules():
            raise NotFound("We have no such game.")
        last = self.players.named(after) if after else None
        if after and not (last and kind in self.store.ratings.of(last.id)):
            raise InvalidInput('"after" is the "next" of an earlier page.')
        rows = self.store.ratings.leaders(kind, last.id if last else None, limit)
        return [(self.players.get(player), rating) for player, rating in rows]

    def _reckon(self, tables: RatingTables, after: int) -> int:
        """Gives the position in the log that it has reached."""
        for position, game_id in self.store.log.games_with(Finished, after):
            after = position
            try:
                game = self.ledger.load(game_id)
                tables[game.opened.kind] |= _after(game, tables[game.opened.kind].get)
            except Unavailable:
                raise
            except Exception:
                log.exception("game_not_rated", game=game_id)
        return after


def _after(game: Game, rating_of: Callable[[str], Rating | None]) -> dict[str, Rating]:
    if game.status != "finished" or not ratings.is_rated(game.opened):
        return {}
    places = ratings.places_in(game)
    return ratings.rated({player: rating_of(player) or Rating() for player in places}, places)
