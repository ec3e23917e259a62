"""Telling an open page that its game has changed, so that it fetches itself again."""

import asyncio
import hashlib
import time
from collections.abc import AsyncIterator

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from bottlepost.adapters.http.context import Context, InContext
from bottlepost.adapters.http.events import EVENT_STREAM, HEARTBEAT_SECONDS
from bottlepost.adapters.web.visitors import Visiting
from bottlepost.adapters.workers import POLL_SECONDS, wait_for
from bottlepost.domain.errors import Refusal
from bottlepost.services.application import Bottlepost
from bottlepost.services.ports import Unavailable
from bottlepost.services.sights import Caller

router = APIRouter()


def pulse_of(service: Bottlepost, game_id: str, caller: Caller) -> str:
    """It changes with what this caller may see, and with nothing else."""
    game = service.sights.visible(game_id, caller)
    seen: list[object] = [game.version]
    if (
        caller.player
        and (seat := game.seat_of(caller.id)) is not None
        and game.chairs[seat].is_taken
    ):
        seen += [each.id for each in service.talk.heard(caller.player, game.id, None, None)[-1:]]
        seen.append(service.hints.ready(caller.player, game.id))
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


@router.get("/games/{game_id}/pulse")
def pulse(game_id: str, visitor: Visiting, context: InContext) -> Response:
    game = context.service.sights.visible(game_id, visitor.caller)
    beats = _beats(context, game.id, visitor.caller)
    return StreamingResponse(beats, media_type=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})


async def _beats(context: Context, game_id: str, caller: Caller) -> AsyncIterator[str]:
    last, due = None, 0.0
    with context.bell.listening(game_id) as rung:
        while not context.bell.is_closing:
            rung.clear()
            try:
                now = await asyncio.to_thread(pulse_of, context.service, game_id, caller)
            except Refusal:
                return
            except Unavailable:
                await asyncio.sleep(POLL_SECONDS)
                continue
            # Others' whispers ring the bell too, and must not show in the timing.
            if now != last or time.monotonic() >= due:
                yield f"data: {now}\n\n"
                last, due = now, time.monotonic() + HEARTBEAT_SECONDS
            await wait_for(rung, due - time.monotonic())
