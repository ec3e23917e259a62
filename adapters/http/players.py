"""Players, and what is the caller's own."""

from typing import Annotated

from fastapi import APIRouter, Query

from bottlepost.adapters.http.bodies import NewAddress, NewPlayer, NewVacation, Preferences
from bottlepost.adapters.http.context import Service, SignedIn
from bottlepost.adapters.http.problems import problems
from bottlepost.adapters.http.schemas import AddressAsked, Credentials, Game, Me, Page, paged

router = APIRouter(tags=["players"], responses=problems(422))


@router.post("/v1/players", status_code=201, responses=problems(409))
def register(body: NewPlayer, service: Service) -> Credentials:
    player, token = service.players.register(body.name)
    return Credentials(name=player.name, token=token)


@router.get("/v1/me", responses=problems(401))
def me(player: SignedIn, service: Service) -> Me:
    return Me(
        name=player.name,
        addresses=service.players.addresses_of(player),
        time_zone=service.players.zone_of(player),
        mail=service.players.mail_level_of(player),
        away_until=service.vacations.away_until(player),
        vacation_days_left=service.vacations.days_left(player),
    )


@router.patch("/v1/me", responses=problems(401))
def set_preferences(body: Preferences, player: SignedIn, service: Service) -> Me:
    if body.time_zone is not None:
        service.players.set_zone(player, body.time_zone)
    if body.mail is not None:
        service.players.set_mail_level(player, body.mail)
    return me(player, service)


@router.post("/v1/me/vacation", responses=problems(401, 409))
def begin_vacation(player: SignedIn, service: Service, body: NewVacation | None = None) -> Me:
    """Stop your clock in all your games, from now. It takes the place of any vacation under way."""
    return me(service.vacations.begin(player, body.length or "" if body else ""), service)


@router.delete("/v1/me/vacation", responses=problems(401, 409))
def end_vacation(player: SignedIn, service: Service) -> Me:
    return me(service.vacations.end(player), service)


@router.post("/v1/me/addresses", status_code=202, responses=problems(401, 429))
def add_address(body: NewAddress, player: SignedIn, service: Service) -> AddressAsked:
    """A letter goes to the address, which counts once that is answered with `yes`."""
    return AddressAsked(address=service.addresses.offer(player, body.address, is_first=body.first))


@router.delete("/v1/me/addresses/{address:path}", status_code=204, responses=problems(401, 404))
def remove_address(address: str, player: SignedIn, service: Service) -> None:
    service.addresses.remove(player, address)


@router.delete("/v1/me", status_code=204, responses=problems(401))
def forget_me(player: SignedIn, service: Service) -> None:
    """Resign every game, and erase your addresses and tokens. Your name stays in the records."""
    service.forgetting.forget(player)


@router.get("/v1/me/games", responses=problems(401))
def my_games(
    player: SignedIn,
    service: Service,
    after: str | None = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 50,
) -> Page[Game]:
    """Games that you play, opened or are invited to, newest first."""
    views = service.queries.games_of(player, limit + 1, after)
    return paged([Game.of(view) for view in views], limit)
