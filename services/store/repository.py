"""Loading games, to look at them. `unit_of_work.py` is the way to change one."""

import re
from dataclasses import dataclass

from bottlepost.domain.language.refusals import NotFound
from bottlepost.domain.table.game import Game
from bottlepost.services.store import ports
from bottlepost.services.values.ids import ID_PATTERN

_ID = re.compile(ID_PATTERN)


def no_such_game() -> NotFound:
    return NotFound("There is no such game, or it is private and you are not in it.")


@dataclass(frozen=True, kw_only=True)
class GameRepository:
    log: ports.EventLog

    def find(self, game_id: str, version: int | None = None) -> Game | None:
        game_id = game_id.lower()
        return self.log.game(game_id, version) if _ID.fullmatch(game_id) else None

    def load(self, game_id: str, version: int | None = None) -> Game:
        if (game := self.find(game_id, version)) is None:
            raise no_such_game()
        return game
