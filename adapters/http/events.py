"""The events that a caller may see, by the page and live."""

import dataclasses
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field, create_model

from bottlepost.adapters.http.context import Anyone, GameId, InContext, Service, token_holder
from bottlepost.adapters.http.problems import problems
from bottlepost.adapters.http.schemas import Page, one_of
from bottlepost.adapters.http.streaming import EVENT_STREAM, Chunk, stream_of
from bottlepost.domain.rules.events import EVENT_TYPES
from bottlepost.services.play.queries import Told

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
    page = service.queries.events(game_id, caller, after, limit)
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
    request: Request,
    after: After = 0,
    last_event_id: Annotated[int | None, Header(ge=0)] = None,
) -> Response:
    """Server-sent events. Each has `n` as its id, and an item of `/events` as its data."""
    after = after if last_event_id is None else last_event_id
    read = partial(context.service.queries.events, game_id, caller)
    if (first := read(after, limit=1)).has_ended and not first.events:
        # This is the one answer after which a browser does not connect again.
        return Response(status_code=204)

    def look() -> Chunk:
        nonlocal after
        page = read(after, LARGEST_PAGE)
        shown = [_shown(told) for told in page.events]
        after = shown[-1].n if shown else after
        news = "".join(f"id: {each.n}\ndata: {each.model_dump_json()}\n\n" for each in shown)
        return Chunk(news, has_more=page.has_more, is_last=page.has_ended and not page.has_more)

    return stream_of(context, game_id.lower(), caller, partial(token_holder, request), look)


def _shown(told: Told) -> EventBase:
    entry, name = told.entry, told.entry.event.type_name
    common = {"n": entry.originator_version, "at": entry.at, "receipt": entry.link}
    return _MODELS[name].model_validate(
        {**common, "type": name, "data": entry.event, "text": told.text}
    )
