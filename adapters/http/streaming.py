"""Server-sent events: the loop behind the API's stream and the page's pulse."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from typing import NamedTuple

from fastapi.responses import StreamingResponse

from bottlepost.adapters.concurrency.wakeups import POLL_SECONDS, Wakeups, wait_for
from bottlepost.adapters.http.context import Context
from bottlepost.domain.language.refusals import Refusal, Unauthenticated
from bottlepost.domain.player.player import Player
from bottlepost.services.play.queries import Caller
from bottlepost.services.store.ports import Unavailable

EVENT_STREAM = "text/event-stream"
HEARTBEAT_SECONDS = 15


class Chunk(NamedTuple):
    # Empty if the caller has been sent all that there is.
    news: str
    heartbeat: str = ":\n\n"
    has_more: bool = False
    is_last: bool = False


def stream_of(
    context: Context,
    game_id: str,
    caller: Caller,
    authenticate: Callable[[], Player | None],
    look: Callable[[], Chunk],
) -> StreamingResponse:
    """Calls `look` whenever the game changes, for as long as `authenticate` gives the caller."""

    def next_chunk() -> Chunk:
        if caller.player and authenticate() is None:
            raise Unauthenticated("The session has ended.")
        return look()

    chunks = _chunks(context.wakeups, [game_id, *filter(None, [caller.id])], next_chunk)
    return StreamingResponse(chunks, media_type=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})


async def _chunks(
    wakeups: Wakeups, topics: list[str], look: Callable[[], Chunk]
) -> AsyncIterator[str]:
    due = 0.0
    with wakeups.listening(*topics) as woken:
        while not wakeups.is_closing:
            woken.clear()
            try:
                chunk = await asyncio.to_thread(look)
            except Refusal:
                return
            except Unavailable:
                await asyncio.sleep(POLL_SECONDS)
                continue
            # Others' whispers and hints wake this loop too, and must not show in its timing.
            if chunk.news or time.monotonic() >= due:
                yield chunk.news or chunk.heartbeat
                due = time.monotonic() + HEARTBEAT_SECONDS
            if chunk.is_last:
                return
            if not chunk.has_more:
                await wait_for(woken, due - time.monotonic())
