"""What routes depend on: the service, and who is calling."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Header, Path, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from bottlepost.adapters.metrics import Metrics
from bottlepost.adapters.site import Site
from bottlepost.adapters.workers import Bell
from bottlepost.domain.errors import Unauthenticated
from bottlepost.domain.player import Player
from bottlepost.services.application import Bottlepost
from bottlepost.services.sights import Caller

HOW_TO_AUTHENTICATE = 'Send "Authorization: Bearer TOKEN". POST /v1/players gives a token.'


@dataclass(frozen=True)
class Context:
    service: Bottlepost
    site: Site
    bell: Bell
    metrics: Metrics


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


async def _service(request: Request) -> Bottlepost:
    return (await _context(request)).service


InContext = Annotated[Context, Depends(_context)]
Service = Annotated[Bottlepost, Depends(_service)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _anyone(request: Request, service: Service, bearer: _Bearer) -> Player | None:
    if bearer:
        return service.players.authenticate(bearer.credentials)
    if "authorization" in request.headers:
        raise Unauthenticated(HOW_TO_AUTHENTICATE)
    return None


async def _player(player: Annotated[Player | None, Depends(_anyone)]) -> Player:
    if player is None:
        raise Unauthenticated(HOW_TO_AUTHENTICATE)
    return player


async def _caller(
    player: Annotated[Player | None, Depends(_anyone)],
    key: Annotated[
        str | None, Query(description="From a letter's link. It shows a private game to anyone.")
    ] = None,
) -> Caller:
    return Caller(player, key)


SignedIn = Annotated[Player, Depends(_player)]
Anyone = Annotated[Caller, Depends(_caller)]
GameId = Annotated[str, Path(alias="id")]
Step = Annotated[int | None, Query(ge=0, description="Show the game after this many moves.")]
IdempotencyKey = Annotated[
    str | None,
    Header(
        min_length=1,
        max_length=255,
        description="A request repeated under one key is done once, and gets the same answer.",
    ),
]
