"""The one place where games are loaded and changes to them stored."""

import re

from bottlepost.domain.language.refusals import NotFound
from bottlepost.domain.table.change import Change
from bottlepost.domain.table.game import Game
from bottlepost.domain.table.table_events import TableEvent
from bottlepost.projections.lobby import listing_of
from bottlepost.services.store.ports import BOT_WORK, Store
from bottlepost.services.values.ids import ID_PATTERN

_ID = re.compile(ID_PATTERN)


def no_such_game() -> NotFound:
    return NotFound("There is no such game, or it is private and you are not in it.")


class GameRepository:
    def __init__(self, store: Store) -> None:
        self._store = store

    def find(self, game_id: str, version: int | None = None) -> Game | None:
        return self._store.log.game(game_id, version) if _ID.fullmatch(game_id) else None

    def load(self, game_id: str, version: int | None = None) -> Game:
        game = self.find(game_id, version)
        if game is None:
            raise no_such_game()
        return game

    def load_after(self, game_id: str, step: int) -> Game:
        game = self._store.log.game_after(game_id, step)
        assert game is not None
        return game

    def save(self, change: Change) -> Game:
        if change.entries:
            listing, lobby = listing_of(change.game), self._store.lobby
            seats_changed = any(isinstance(each.event, TableEvent) for each in change.entries)
            with self._store.transactions.joining():
                self._store.log.append(change.entries, change.game)
                (lobby.put if seats_changed else lobby.update)(listing)
                self._store.transactions.announce(change.game.id)
                if listing.needs_bot:
                    self._store.transactions.announce(BOT_WORK)
        return change.game
