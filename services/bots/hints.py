"""Telling a player what the bot would do. A request waits in the store until it is thought out."""

from dataclasses import dataclass

import structlog

from bottlepost.domain.language.refusals import Conflict, NotAsked
from bottlepost.domain.player.player import Player
from bottlepost.domain.table.game import Game, require_playing
from bottlepost.services.bots.thinking import Thinking
from bottlepost.services.play.queries import Queries
from bottlepost.services.store.ports import HINT_WORK, Hint, Store, Unavailable
from bottlepost.services.store.repository import GameRepository

log = structlog.get_logger()


@dataclass(frozen=True)
class Hints:
    store: Store
    ledger: GameRepository
    queries: Queries
    thinking: Thinking

    def ask(self, player: Player, game_id: str) -> Hint | None:
        """None until it is ready. A question has one hint, however often it is asked for."""
        with self.store.transactions.writing():
            game, _ = self.queries.seated(game_id, player)
            require_playing(game)
            if not game.opened.hints:
                raise Conflict("This table does not allow hints. A game with hints=on does.")
            if game.viewer(player.id).seat not in game.waiting:
                raise NotAsked("You are not asked for a move now, so there is nothing to hint at.")
            hint = hint_for(self.store, game, player.id)
            if hint is None and not self.store.hints.is_wanted(game.id, player.id):
                self.store.hints.put(game.id, player.id, None)
                self.store.transactions.announce(HINT_WORK)
            return hint

    def ready(self, player: Player, game_id: str) -> Hint | None:
        return hint_for(self.store, self.ledger.load(game_id), player.id)

    def give_one(self) -> bool:
        """Think out the hint that has been wanted longest, if there is one."""
        for game_id, player in self.store.hints.wanted():
            if self.store.leases.take(f"hint:{game_id}"):
                try:
                    if self.store.hints.is_wanted(game_id, player):
                        self._give(game_id, player)
                finally:
                    self.store.leases.drop(f"hint:{game_id}")
                return True
        return False

    def _give(self, game_id: str, player: str) -> None:
        hint = None
        try:
            game = self.ledger.load(game_id)
            if (seat := game.viewer(player).seat) is not None and seat in game.waiting:
                move = self.thinking.best_move(game, seat, self.thinking.seconds_for(game))
                hint = Hint(game.prompt_of(seat), move)
        except Unavailable:
            raise
        except Exception:
            log.exception("hint_failed", game=game_id)
        with self.store.transactions.writing():
            # The game may have ended meanwhile, or its player been forgotten.
            if hint and self.store.hints.is_wanted(game_id, player):
                self.store.hints.put(game_id, player, hint)
            else:
                self.store.hints.drop(game_id, player)
            self.store.transactions.announce(game_id)


def hint_for(store: Store, game: Game, player: str) -> Hint | None:
    """To the question that is open."""
    seat, hint = game.viewer(player).seat, store.hints.get(game.id, player)
    is_open = (
        seat is not None and seat in game.waiting and hint and hint.prompt == game.prompt_of(seat)
    )
    return hint if is_open else None
