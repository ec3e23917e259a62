"""The clock at work: reminding, calling time, and noting when the service itself was down."""

from datetime import datetime, timedelta

import structlog

from bottlepost.domain.clock.stopped_time import StoppedTime
from bottlepost.domain.log.entries import as_logged, spell_time
from bottlepost.domain.table import timekeeping
from bottlepost.domain.table.change import Change
from bottlepost.projections.lobby import listing_of
from bottlepost.services.store.ports import Clock, Store, Unavailable
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.store.unit_of_work import UnitOfWork

log = structlog.get_logger()

LAST_BEAT = "clock:last-beat"
BEAT_EVERY = timedelta(seconds=10)
# A process that was silent for this long was suspended, or could not write.
LONGEST_SILENCE = timedelta(seconds=60)


class GameClock:
    def __init__(
        self, store: Store, ledger: GameRepository, unit_of_work: UnitOfWork, clock: Clock
    ) -> None:
        self._store = store
        self._ledger = ledger
        self._steward = unit_of_work
        self._clock = clock
        self._is_running = False

    def beat(self) -> None:
        """Note that players can be heard. Any time in which they could not is given back."""
        now, memo = as_logged(self._clock()), self._store.memos.get(LAST_BEAT)
        last = datetime.fromisoformat(memo) if memo else now
        if self._is_running and now < last + BEAT_EVERY:
            return
        with self._store.transactions.writing():
            if last < now and (not self._is_running or now > last + LONGEST_SILENCE):
                self._store.outages.add(StoppedTime(last, now))
            self._store.memos.put({LAST_BEAT: spell_time(now)})
        self._is_running = True

    def hold(self) -> None:
        """Players cannot be heard or told, from now until the next beat."""
        if self._is_running:
            self.beat()
            self._is_running = False
            log.warning("deadlines_held", reason="mail cannot be sent or collected")

    def stand_by(self) -> None:
        """Another node keeps the time, or the store is out of reach."""
        self._is_running = False

    def sweep(self) -> int:
        """Do all that is due, and say in how many games anything was."""
        changed = 0
        for game_id in self._store.lobby.alarmed(self._clock()):
            try:
                changed += self._attend_to(game_id)
            except Unavailable:
                raise
            except Exception:
                # One broken game must not hold up the others.
                log.exception("clock_failed", game=game_id)
        return changed

    def _attend_to(self, game_id: str) -> bool:
        with self._store.transactions.writing():
            change = Change(self._ledger.load(game_id), self._clock())
            outages = self._store.outages.since(change.game.opened_at)
            timekeeping.ring_due(change, outages)
            # A game is listed without regard to outages, so its alarm may have been early.
            self._store.lobby.update(listing_of(self._steward.commit(change), outages))
        return bool(change.entries)
