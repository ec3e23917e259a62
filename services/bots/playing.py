"""Playing bots' seats, and as the caretaker, missed moves."""

import random
import time

import structlog

from bottlepost.domain.rules.play_events import Mover
from bottlepost.domain.rules.seats import SPECTATOR, Seat
from bottlepost.domain.table import playing
from bottlepost.domain.table.game import Game
from bottlepost.services.bots.thinking import Thinking
from bottlepost.services.store.ports import Clock, Store, Unavailable
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.store.unit_of_work import UnitOfWork

log = structlog.get_logger()

# Seconds for one move in each game that waits. With many games, each move gets less.
LONGEST_ROUND = 10.0


class Bots:
    """Several threads and nodes may call it at once."""

    def __init__(
        self,
        store: Store,
        ledger: GameRepository,
        unit_of_work: UnitOfWork,
        thinking: Thinking,
        clock: Clock,
    ) -> None:
        self._store = store
        self._ledger = ledger
        self._steward = unit_of_work
        self._thinking = thinking
        self._clock = clock
        self._chance = random.SystemRandom()

    def move(self) -> bool:
        """Make a move in the game that has waited longest for a bot, if there is one."""
        waiting, leases = self._store.lobby.needing_bots(), self._store.leases
        for game_id in waiting:
            if not leases.take(f"bot:{game_id}"):
                continue
            try:
                if self._move_in(game_id, LONGEST_ROUND / len(waiting)):
                    return True
            except Unavailable:
                raise
            except Exception:
                # One broken game must not hold up the others.
                log.exception("bot_failed", game=game_id)
            finally:
                leases.drop(f"bot:{game_id}")
        return False

    def _move_in(self, game_id: str, most_seconds: float) -> bool:
        game = self._ledger.load(game_id)
        if not game.bots_waiting:
            return False
        seat = game.bots_waiting[0]
        move, prompt = self._choose(game, seat, most_seconds), game.prompt_of(seat)
        with self._store.transactions.writing():
            game = self._ledger.load(game_id)
            if seat not in game.bots_waiting or game.prompt_of(seat) != prompt:
                return False
            by: Mover = "bot" if game.occupants[seat].bot else "clock"
            self._steward.commit(playing.play(game, seat, [move], self._clock(), by=by).change)
        return True

    def _choose(self, game: Game, seat: Seat, most_seconds: float) -> str:
        assert game.position is not None
        if game.occupants[seat].bot == "random":
            return str(self._chance.choice(game.position.legal(seat)))
        seconds = min(self._thinking.seconds_for(game), most_seconds)
        due = time.monotonic() + seconds
        move = self._thinking.best_move(game, seat, seconds)
        if _speed_would_tell(game):
            time.sleep(max(0, due - time.monotonic()))
        return move


def _speed_would_tell(game: Game) -> bool:
    """A card that came at once would show the people at the table that it was the only one."""
    assert game.position is not None
    public = game.rules.view(game.position.state, SPECTATOR)
    return any(
        occupant.has_person for occupant in game.occupants
    ) and game.rules.planning.hides_choices(public)
