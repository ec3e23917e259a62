"""The one place where games are loaded and changes to them stored."""

import re
from collections.abc import Callable
from functools import partial

import structlog

from bottlepost.domain.change import Change
from bottlepost.domain.errors import NotFound
from bottlepost.domain.game import Game
from bottlepost.projections.lobby import listing_of
from bottlepost.services.ids import ID_PATTERN
from bottlepost.services.ports import Store

log = structlog.get_logger()

# Hears the id of a game that has changed, or None when there is only mail to send.
Listener = Callable[[str | None], None]


def no_such_game() -> NotFound:
    return NotFound("There is no such game, or it is private and you are not in it.")


class Ledger:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.listeners: list[Listener] = []

    def find(self, game_id: str, version: int | None = None) -> Game | None:
        return self._store.log.game(game_id, version) if re.fullmatch(ID_PATTERN, game_id) else None

    def load(self, game_id: str, version: int | None = None) -> Game:
        game = self.find(game_id, version)
        if game is None:
            raise no_such_game()
        return game

    def save(self, change: Change) -> Game:
        if change.entries:
            with self._store.transactions.writing():
                self._store.log.append(change.entries, change.game)
                self._store.lobby.put(listing_of(change.game))
                self.announce(change.game.id)
        return change.game

    def rebuild_lobby(self) -> None:
        """List every game that is not listed. Emptying the lobby is how it is made afresh."""
        for game_id in self._store.lobby.unlisted():
            try:
                with self._store.transactions.writing():
                    self._store.lobby.put(listing_of(self.load(game_id)))
            except Exception:
                log.exception("game_not_listed", game=game_id)

    def announce(self, game_id: str | None) -> None:
        for listener in list(self.listeners):
            self._store.transactions.after_commit(partial(listener, game_id))
