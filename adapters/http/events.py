"""The events that a caller may see, by the page and live."""

import asyncio
import dataclasses
import time
from collections.abc import AsyncIterator
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

from fastapi import APIRouter, Header, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field, create_model

from bottlepost.adapters.http.context import Anyone, Context, GameId, InContext, Service
from bottlepost.adapters.http.problems import problems
from bottlepost.adapters.http.schemas import Page, one_of
from bottlepost.adapters.workers import POLL_SECONDS, wait_for
from bottlepost.domain.errors import NotFound
from bottlepost.domain.events import EVENT_TYPES
from bottlepost.services.ports import Unavailable
from bottlepost.services.sights import Caller, Told

EVENT_STREAM = "text/event-stream"
HEARTBEAT_SECONDS = 15
LARGEST_PAGE = 1000

router = APIRouter(tags=["events"], responses=problems(401, 404, 422))


class EventBase(BaseModel):
    n: int = Field(description="Its place in the game's log. Events hidden from you leave gaps.")
    at: datetime
    text: str = Field(description="The event in a sentence.")
    receipt: str = Field(description="Its link in the hash chain.")


def _model(name: str) -> type[EventBase]:
    title = name.title().replace(".", "").replace("_", "").replace("-", "")
    kind = EVENT_TYPES[name]
    # Named for the stored name, since games' own classes may be named alike.
    own: dict[str, Any] = {
        field.name: field.type for field in dataclasses.fields(cast("Any", kind))
    }
    data = create_model(
        f"{title}Data", __config__=ConfigDict(from_attributes=True), __doc__=kind.__doc__, **own
    )
    fields: dict[str, Any] = {"type": Literal[name], "data": data}
    return create_model(f"{title}Event", __base__=EventBase, **fields)


_MODELS = {name: _model(name) for name in EVENT_TYPES if not name.startswith("player.")}

if TYPE_CHECKING:
    AnyEvent = EventBase
else:
    AnyEvent = one_of(list(_MODELS.values()), "type")


class EventPage(Page[AnyEvent]):
    pass


After = Annotated[int, Query(ge=0, description="Begin after the event with this `n`.")]


@router.get("/v1/games/{id}/events")
def events(
    game_id: GameId,
    caller: Anyone,
    service: Service,
    after: After = 0,
    limit: Annotated[int, Query(ge=1, le=LARGEST_PAGE)] = 500,
) -> EventPage:
    """Once a game has ended, nothing in it is hidden."""
    page = service.sights.events(game_id, caller, after, limit)
    items = [_shown(told) for told in page.events]
    return EventPage(items=items, next=str(items[-1].n) if page.has_more else None)


@router.get(
    "/v1/games/{id}/stream",
    response_class=StreamingResponse,
    responses={
        200: {"content": {EVENT_STREAM: {"schema": {"type": "string"}}}},
        204: {"description": "The game has ended, and there is nothing more to send."},
    },
)
def stream(
    game_id: GameId,
    caller: Anyone,
    context: InContext,
    after: After = 0,
    last_event_id: Annotated[int | None, Header(ge=0)] = None,
) -> Response:
    """Server-sent events. Each has `n` as its id, and an item of `/events` as its data."""
    after = after if last_event_id is None else last_event_id
    page = context.service.sights.events(game_id, caller, after, limit=1)
    if page.has_ended and not page.events:
        # This is the one answer after which a browser does not connect again.
        return Response(status_code=204)
    live = _live(context, game_id.lower(), caller, after)
    return StreamingResponse(live, media_type=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})


async def _live(context: Context, game_id: str, caller: Caller, after: int) -> AsyncIterator[str]:
    read, due = context.service.sights.events, 0.0
    with context.bell.listening(game_id) as rung:
        while not context.bell.is_closing:
            rung.clear()
            try:
                page = await asyncio.to_thread(read, game_id, caller, after, LARGEST_PAGE)
            except NotFound:
                return
            except Unavailable:
                await asyncio.sleep(POLL_SECONDS)
                continue
            shown = [_shown(told) for told in page.events]
            # Whispers and hints ring the bell too, and must not show in the timing.
            if shown or time.monotonic() >= due:
                yield (
                    "".join(f"id: {e.n}\ndata: {e.model_dump_json()}\n\n" for e in shown) or ":\n\n"
                )
                due = time.monotonic() + HEARTBEAT_SECONDS
            after = shown[-1].n if shown else after
            if page.has_more:
                continue
            if page.has_ended:
                return
            await wait_for(rung, due - time.monotonic())


def _shown(told: Told) -> EventBase:
    entry, name = told.entry, told.entry.event.type_name
    common = {"n": entry.originator_version, "at": entry.at, "receipt": entry.link}
    return _MODELS[name].model_validate(
        {**common, "type": name, "data": entry.event, "text": told.text}
    )
