"""Table talk, which is for those who have seats."""

from datetime import datetime
from typing import Annotated, Self

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from bottlepost.adapters.http.bodies import Muting, Saying
from bottlepost.adapters.http.context import GameId, Service, SignedIn
from bottlepost.adapters.http.problems import problems
from bottlepost.adapters.http.schemas import Page, paged
from bottlepost.services.store import ports

router = APIRouter(tags=["talk"], responses=problems(401, 403, 404, 422))


class Remark(BaseModel):
    id: str
    at: datetime
    by: str
    to: str | None = Field(description="Null unless it is a whisper.")
    text: str

    @classmethod
    def of(cls, said: ports.Remark) -> Self:
        return cls(id=said.id, at=said.at, by=said.name, to=said.hearer_name, text=said.text)


class Muted(BaseModel):
    muted: list[str]


@router.get("/v1/games/{id}/talk")
def talk(
    game_id: GameId,
    player: SignedIn,
    service: Service,
    after: Annotated[str | None, Query(description="The id of the last remark you have.")] = None,
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
) -> Page[Remark]:
    """Oldest first. Others' whispers are never shown, even after the end."""
    return paged(list(map(Remark.of, service.talk.heard(player, game_id, after, limit + 1))), limit)


@router.post("/v1/games/{id}/talk", status_code=201, responses=problems(409, 429))
def say(game_id: GameId, body: Saying, player: SignedIn, service: Service) -> Remark:
    return Remark.of(service.talk.say(player, game_id, body.text, body.to))


@router.get("/v1/games/{id}/mutes")
def mutes(game_id: GameId, player: SignedIn, service: Service) -> Muted:
    return Muted(muted=service.talk.muted(player, game_id))


@router.post("/v1/games/{id}/mute")
def mute(game_id: GameId, player: SignedIn, service: Service, body: Muting | None = None) -> Muted:
    """You get no more of their talk or nudges at this table. They are not told."""
    return Muted(muted=service.talk.mute(player, game_id, body.name if body else None, mutes=True))


@router.post("/v1/games/{id}/unmute")
def unmute(
    game_id: GameId, player: SignedIn, service: Service, body: Muting | None = None
) -> Muted:
    return Muted(muted=service.talk.mute(player, game_id, body.name if body else None, mutes=False))
