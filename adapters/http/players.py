"""Players, and what is the caller's own."""

from typing import Annotated

from fastapi import APIRouter, Query

from bottlepost.adapters.http.bodies import NewAddress, NewPlayer
from bottlepost.adapters.http.context import Service, SignedIn
from bottlepost.adapters.http.problems import problems
from bottlepost.adapters.http.schemas import AddressAsked, Credentials, Game, Me, Page

router = APIRouter(tags=["players"], responses=problems(422))


@router.post("/v1/players", status_code=201, responses=problems(409))
def register(body: NewPlayer, service: Service) -> Credentials:
    player, token = service.players.register(body.name)
    return Credentials(name=player.name, token=token)


@router.get("/v1/me", responses=problems(401))
def me(player: SignedIn, service: Service) -> Me:
    return Me(name=player.name, addresses=service.players.addresses_of(player))


@router.post("/v1/me/addresses", status_code=202, responses=problems(401, 429))
def add_address(body: NewAddress, player: SignedIn, service: Service) -> AddressAsked:
    """A letter goes to the address, which counts once that is answered with `yes`."""
    return AddressAsked(address=service.mailboxes.offer(player, body.address, is_first=body.first))


@router.delete("/v1/me/addresses/{address:path}", status_code=204, responses=problems(401, 404))
def remove_address(address: str, player: SignedIn, service: Service) -> None:
    service.mailboxes.remove(player, address)


@router.delete("/v1/me", status_code=204, responses=problems(401))
def forget_me(player: SignedIn, service: Service) -> None:
    """Resign every game, and erase your addresses and tokens. Your name stays in the records."""
    service.forgetter.forget(player)


@router.get("/v1/me/games", responses=problems(401))
def my_games(
    player: SignedIn,
    service: Service,
    after: str | None = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 50,
) -> Page[Game]:
    """Games that you play, opened or are invited to, newest first."""
    sights = service.sights.games_of(player, limit + 1, after)
    following = sights[limit - 1].id if len(sights) > limit else None
    return Page(items=[Game.of(sight) for sight in sights[:limit]], next=following)
