"""Keeping the ratings. They follow from the finished games alone, in the order of the log."""

from dataclasses import dataclass

import structlog

from bottlepost.domain.errors import InvalidInput, NotFound
from bottlepost.domain.game import Game
from bottlepost.domain.games import current_rules
from bottlepost.domain.play_events import Finished
from bottlepost.domain.player import Player
from bottlepost.projections import ratings
from bottlepost.projections.ratings import Rating
from bottlepost.services.ledger import Ledger
from bottlepost.services.players import Players
from bottlepost.services.ports import Store

log = structlog.get_logger()

RECKONED_BY = "ratings:version"


@dataclass(frozen=True)
class Ratings:
    store: Store
    ledger: Ledger
    players: Players

    def count(self, game: Game) -> None:
        """Once for each game, in the transaction that finishes it."""
        if game.status == "finished" and ratings.is_rated(game.opened):
            kind, places = game.opened.kind, ratings.places_in(game)
            before = {p: self.store.ratings.of(p).get(kind, Rating()) for p in places}
            for player, rating in ratings.rated(before, places).items():
                self.store.ratings.put(kind, player, rating)

    def rebuild(self) -> None:
        with self.store.transactions.writing():
            self.store.ratings.clear()
            for game_id in self.store.log.games_with(Finished):
                try:
                    self.count(self.ledger.load(game_id))
                except Exception:
                    log.exception("game_not_rated", game=game_id)
            self.store.memos.put({RECKONED_BY: ratings.VERSION})

    def rebuild_if_outdated(self) -> None:
        if self.store.memos.get(RECKONED_BY) != ratings.VERSION:
            self.rebuild()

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
