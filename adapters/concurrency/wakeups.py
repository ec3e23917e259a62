"""Background work: woken at once by a commit in this process, and by polling otherwise."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

import structlog

from bottlepost.services.store.ports import Unavailable

log = structlog.get_logger()

POLL_SECONDS = 1.0
TICK_SECONDS = 0.2
# A worker that is woken and finds nothing to do rests for longer each time.
FIRST_REST_SECONDS, LONGEST_REST_SECONDS = 0.01, 0.5


class Wakeups:
    """Carries word of a commit from the thread that made it to tasks on the event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._listening: defaultdict[str | None, set[asyncio.Event]] = defaultdict(set)
        self.is_closing = False

    def wake(self, *topics: str | None) -> None:
        heard = [
            topic
            for topic in (*topics, None)
            if not all(woken.is_set() for woken in tuple(self._listening.get(topic, ())))
        ]
        # A commit may finish just after the loop has closed.
        with suppress(RuntimeError):
            if heard:
                self._loop.call_soon_threadsafe(self._set, heard)

    def close(self) -> None:
        self.is_closing = True
        self._set(list(self._listening))

    @contextmanager
    def listening(self, *topics: str | None) -> Iterator[asyncio.Event]:
        """Clear the event before looking, and nothing is missed. None hears every topic."""
        woken = asyncio.Event()
        for topic in topics:
            self._listening[topic].add(woken)
        try:
            yield woken
        finally:
            for topic in topics:
                self._listening[topic].discard(woken)
                if not self._listening[topic]:
                    del self._listening[topic]

    def _set(self, keys: list[str | None]) -> None:
        for key in keys:
            for woken in self._listening.get(key, ()):
                woken.set()


async def wait_for(woken: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await woken.wait()


async def keep_working(
    name: str, step: Callable[[], Awaitable[object]], wakeups: Wakeups, topic: str | None = None
) -> None:
    """Repeat `step` for as long as it finds work, then wait. Ends when `wakeups` closes."""
    rest = FIRST_REST_SECONDS
    with wakeups.listening(topic) as woken:
        while not wakeups.is_closing:
            woken.clear()
            try:
                if await step():
                    rest = FIRST_REST_SECONDS
                    continue
                if topic is None:
                    await asyncio.sleep(rest)
                    rest = (
                        min(rest * 2, LONGEST_REST_SECONDS)
                        if woken.is_set()
                        else FIRST_REST_SECONDS
                    )
                await wait_for(woken, POLL_SECONDS)
            except Exception as error:
                await _recover(name, error)


async def keep_ticking(name: str, tick: Callable[[], object], wakeups: Wakeups) -> None:
    """Commits do not wake it: it has work only when time has passed."""
    while not wakeups.is_closing:
        try:
            await asyncio.to_thread(tick)
        except Exception as error:
            await _recover(name, error)
        await asyncio.sleep(TICK_SECONDS)


async def _recover(name: str, error: Exception) -> None:
    if isinstance(error, Unavailable):
        log.warning("database_unavailable", worker=name, reason=str(error))
    else:
        log.error("worker_failed", worker=name, exc_info=error)
    await asyncio.sleep(POLL_SECONDS)
