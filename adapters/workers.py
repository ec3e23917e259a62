"""Background work: woken at once by a commit in this process, and by polling otherwise."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

import structlog

log = structlog.get_logger()

POLL_SECONDS = 1.0
TICK_SECONDS = 0.25


class Bell:
    """Carries word of a commit from the thread that made it to tasks on the event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._listening: defaultdict[str | None, set[asyncio.Event]] = defaultdict(set)
        self.is_closing = False

    def ring(self, game_id: str | None) -> None:
        # A commit may finish just after the loop has closed.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._wake, [game_id, None])

    def close(self) -> None:
        self.is_closing = True
        self._wake(list(self._listening))

    @contextmanager
    def listening(self, game_id: str | None = None) -> Iterator[asyncio.Event]:
        """For one game's changes, or with None for everything."""
        rung = asyncio.Event()
        self._listening[game_id].add(rung)
        try:
            yield rung
        finally:
            self._listening[game_id].discard(rung)
            if not self._listening[game_id]:
                del self._listening[game_id]

    def _wake(self, keys: list[str | None]) -> None:
        for key in keys:
            for rung in self._listening.get(key, ()):
                rung.set()


async def wait_for(rung: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await rung.wait()


async def keep_working(name: str, step: Callable[[], Awaitable[object]], bell: Bell) -> None:
    """Repeat `step` for as long as it finds work, then wait. Ends when the bell closes."""
    with bell.listening() as rung:
        while not bell.is_closing:
            rung.clear()
            try:
                if not await step():
                    await wait_for(rung, POLL_SECONDS)
            except Exception:
                log.exception("worker_failed", worker=name)
                await asyncio.sleep(POLL_SECONDS)


async def keep_time(tick: Callable[[], object], bell: Bell) -> None:
    """Commits do not wake it: it has work only when time has passed."""
    while not bell.is_closing:
        try:
            await asyncio.to_thread(tick)
        except Exception:
            log.exception("worker_failed", worker="clock")
            await asyncio.sleep(POLL_SECONDS)
        await asyncio.sleep(TICK_SECONDS)
