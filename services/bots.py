"""Playing bots' seats, and as the caretaker, missed moves. A bot is shown a scene, no more."""

import random
from typing import Any

import structlog

from bottlepost.domain import playing
from bottlepost.domain.play_events import Mover
from bottlepost.domain.seats import Seat, Viewer
from bottlepost.domain.table_events import Strength
from bottlepost.projections.scene import Scene, scene_of
from bottlepost.services.ledger import Ledger
from bottlepost.services.ports import Clock, Store
from bottlepost.services.steward import Steward

log = structlog.get_logger()

CARETAKER: Strength = "strong"


def choose(strength: Strength, scene: Scene[Any], chance: random.Random) -> str:
    if strength == "random":
        return str(chance.choice(scene.legal))
    return str(scene.rules.suggest(scene.view, scene.legal))


class Bots:
    def __init__(self, store: Store, ledger: Ledger, steward: Steward, clock: Clock) -> None:
        self._store = store
        self._ledger = ledger
        self._steward = steward
        self._clock = clock
        self._chance = random.SystemRandom()

    def move(self) -> int:
        """Make one move in each game that waits for a bot, and say how many were made."""
        made = 0
        for game_id in self._store.lobby.needing_bots():
            try:
                made += self._move_in(game_id)
            except Exception:
                # One broken game must not hold up the others.
                log.exception("bot_failed", game=game_id)
        return made

    def _move_in(self, game_id: str) -> bool:
        game = self._ledger.load(game_id)
        if not game.bots_waiting:
            return False
        seat = game.bots_waiting[0]
        strength = game.chairs[seat].bot or CARETAKER
        assert game.position is not None
        # Thinking happens outside the transaction, where it holds nobody up.
        move = choose(strength, scene_of(game.position, game.names, Viewer(seat)), self._chance)
        return self._play(game_id, seat, game.prompt_of(seat), move)

    def _play(self, game_id: str, seat: Seat, prompt: int, move: str) -> bool:
        with self._store.transactions.writing():
            game = self._ledger.load(game_id)
            if seat not in game.bots_waiting or game.prompt_of(seat) != prompt:
                return False
            by: Mover = "bot" if game.chairs[seat].bot else "clock"
            self._steward.commit(playing.play(game, seat, [move], self._clock(), by=by).change)
        return True
