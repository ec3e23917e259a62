"""Telling an open page that its game has changed, so that it fetches itself again."""

import hashlib

from fastapi import APIRouter, Request, Response

from bottlepost.adapters.http.context import InContext, token_holder
from bottlepost.adapters.http.streaming import Chunk, stream_of
from bottlepost.adapters.web.visitors import Visiting
from bottlepost.domain.player.player import Player
from bottlepost.services.application import Bottlepost
from bottlepost.services.play.queries import Caller

router = APIRouter()


def pulse_of(service: Bottlepost, game_id: str, caller: Caller) -> str:
    """A hash that changes with what this caller may see, and with nothing else."""
    game = service.queries.visible(game_id, caller)
    seen: list[object] = [game.version]
    if (
        caller.player
        and (seat := game.seat_of(caller.id)) is not None
        and game.occupants[seat].is_taken
    ):
        seen += [each.id for each in service.talk.heard(caller.player, game.id, None, None)[-1:]]
        seen.append(service.hints.ready(caller.player, game.id))
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


@router.get("/games/{game_id}/pulse")
def pulse(game_id: str, visitor: Visiting, context: InContext, request: Request) -> Response:
    service, last = context.service, ""
    game = service.queries.visible(game_id, visitor.caller)

    def authenticate() -> Player | None:
        return token_holder(request) or service.sign_ins.player_of(visitor.secret)

    def look() -> Chunk:
        nonlocal last
        before, last = last, f"data: {pulse_of(service, game.id, visitor.caller)}\n\n"
        # The heartbeat repeats it, so that a page which failed to fetch itself tries again.
        return Chunk("" if last == before else last, heartbeat=last)

    return stream_of(context, game.id, visitor.caller, authenticate, look)
