"""Keeping the ratings. They follow from the finished games alone, in the order of the log."""

from collections import defaultdict
from dataclasses import dataclass

from bottlepost.domain.games import current_rules
from bottlepost.domain.language.refusals import InvalidInput, NotFound
from bottlepost.domain.player.player import Player
from bottlepost.domain.rules.play_events import Finished
from bottlepost.projections.ratings import Rating, ratings_after
from bottlepost.services.accounts.players import Players
from bottlepost.services.store import ports
from bottlepost.services.store.failures import Contained
from bottlepost.services.store.repository import GameRepository

# Ratings by kind of game, and then by player.
RatingTables = defaultdict[str, dict[str, Rating]]


@dataclass(frozen=True, kw_only=True)
class Ratings:
    transactions: ports.Transactions
    log: ports.EventLog
    ratings: ports.RatingStore
    games: GameRepository
    players: Players

    def rebuild(self) -> None:
        """Writers wait only while the games that finished meanwhile are added."""
        tables: RatingTables = defaultdict(dict)
        position = self._reckon(tables, after=0)
        with self.transactions.writing():
            self._reckon(tables, after=position)
            self.ratings.clear()
            for kind, table in tables.items():
                for player, rating in table.items():
                    self.ratings.put(kind, player, rating)

    def of(self, name: str) -> tuple[Player, dict[str, Rating]]:
        """A player's ratings, by kind of game."""
        player = self.players.named(name)
        if player is None or not self.players.can_be_reached(player):
            raise NotFound("Nobody of that name plays here.")
        return player, self.ratings.of(player.id)

    def leaders(
        self, kind: str, limit: int, after: str | None = None
    ) -> list[tuple[Player, Rating]]:
        """The best first, beginning after the player with that name."""
        if kind not in current_rules():
            raise NotFound("We have no such game.")
        last = self.players.named(after) if after else None
        if after and not (last and kind in self.ratings.of(last.id)):
            raise InvalidInput('"after" is the "next" of an earlier page.')
        rows = self.ratings.leaders(kind, last.id if last else None, limit)
        return [(self.players.get(player), rating) for player, rating in rows]

    def _reckon(self, tables: RatingTables, after: int) -> int:
        """Rate the games that finished after a position in the log. Gives the last position."""
        for position, game_id in self.log.games_with(Finished, after):
            after = position
            with Contained("game_not_rated", game=game_id):
                game = self.games.load(game_id)
                tables[game.opened.kind] |= ratings_after(game, tables[game.opened.kind].get)
        return after
