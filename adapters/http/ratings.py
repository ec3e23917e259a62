"""Leaderboards, and what anyone may know of a player."""

from typing import Annotated, Self

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from bottlepost.adapters.http.context import Service
from bottlepost.adapters.http.problems import problems
from bottlepost.adapters.http.schemas import Page
from bottlepost.projections import ratings

router = APIRouter(tags=["ratings"], responses=problems(404, 422))


class Rating(BaseModel):
    name: str
    kind: str
    rating: int = Field(description="1000 before a first game.")
    games: int
    wins: int = Field(description="Shared ones too.")

    @classmethod
    def of(cls, name: str, kind: str, own: ratings.Rating) -> Self:
        return cls(name=name, kind=kind, rating=own.points, games=own.games, wins=own.wins)


class Profile(BaseModel):
    name: str
    ratings: list[Rating] = Field(description="For each kind in which they have a rated game.")


@router.get("/v1/ratings/{kind}")
def leaderboard(
    kind: str,
    service: Service,
    after: str | None = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 50,
) -> Page[Rating]:
    """The best first."""
    leaders = service.ratings.leaders(kind, limit + 1, after)
    items = [Rating.of(player.name, kind, rating) for player, rating in leaders]
    return Page(items=items[:limit], next=items[limit - 1].name if len(items) > limit else None)


@router.get("/v1/players/{name}")
def profile(name: str, service: Service) -> Profile:
    player, by_kind = service.ratings.of(name)
    return Profile(name=player.name, ratings=[Rating.of(player.name, *e) for e in by_kind.items()])
