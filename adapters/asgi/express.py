"""A short way to the two routes that make up most requests: fetching a game and moving in it.

FastAPI's routing and dependencies cost more than either does. This calls the very same endpoints,
and leaves whatever is out of the ordinary to FastAPI, so that errors are worded in one place.
"""

import re
from typing import Any

from fastapi import FastAPI
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from bottlepost.adapters.http import games, moves
from bottlepost.adapters.http.bodies import Moves
from bottlepost.adapters.http.context import LONGEST_KEY, player_behind
from bottlepost.domain.language.refusals import Refusal
from bottlepost.domain.log.entries import NewerFormat
from bottlepost.services.values.ids import ID_PATTERN

_PATH = re.compile(f"(?:GET /v1/games/({ID_PATTERN}))|(?:POST /v1/games/({ID_PATTERN})/moves)")
_ROUTES: dict[Any, APIRoute] = {
    route.endpoint: route
    for route in (*games.router.routes, *moves.router.routes)
    if isinstance(route, APIRoute)
}


class Express:
    def __init__(self, app: FastAPI) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = _PATH.fullmatch(f"{scope.get('method')} {scope.get('path')}")
        if found is None or scope["query_string"]:
            return await self._app(scope, receive, send)
        scope["app"] = self._app
        request, body = Request(scope, receive), b""
        try:
            if found[1]:
                response: Response | None = await _fetch(request, found[1])
            else:
                response = await _move(request, found[2], body := await request.body())
        except ClientDisconnect:
            return None
        except (Refusal, NewerFormat):
            # Nothing has been changed, so it can be asked again.
            response = None
        if response:
            return await response(scope, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive if found[1] else receive_again, send)


async def _fetch(request: Request, game_id: str) -> Response:
    request.scope["route"] = _ROUTES[games.get_game]
    return await games.get_game(game_id, await player_behind(request), request)


async def _move(request: Request, game_id: str, body: bytes) -> Response | None:
    request.scope["route"] = _ROUTES[moves.play]
    key = request.headers.get("idempotency-key")
    is_json = request.headers.get("content-type") == "application/json"
    if not is_json or (key is not None and not 0 < len(key) <= LONGEST_KEY):
        return None
    try:
        given = Moves.model_validate_json(body)
    except ValidationError:
        return None
    player = await player_behind(request)
    return await moves.play(game_id, given, player, request, key) if player else None
