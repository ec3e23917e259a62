"""Moves, plans and standing orders."""

from fastapi import APIRouter, Response

from bottlepost.adapters.http.bodies import Moves, Orders
from bottlepost.adapters.http.context import GameId, IdempotencyKey, Service, SignedIn
from bottlepost.adapters.http.problems import OF_A_COMMAND, refused
from bottlepost.adapters.http.schemas import Game

router = APIRouter(tags=["moves"], responses=OF_A_COMMAND)


@router.post("/v1/games/{id}/moves", response_model=Game)
def play(
    game_id: GameId,
    body: Moves,
    player: SignedIn,
    service: Service,
    idempotency_key: IdempotencyKey = None,
) -> Response:
    """If one move is refused none is played, except those up to one that uncovered something."""
    played = service.moves.play(
        player, game_id, body.moves, body.prompt, queue=bool(body.queue), key=idempotency_key
    )
    if played.refusal:
        return refused(played.refusal, played)
    return Response(Game.of(played.sight).model_dump_json(), media_type="application/json")


@router.delete("/v1/games/{id}/plan")
def clear_plan(game_id: GameId, player: SignedIn, service: Service) -> Game:
    return Game.of(service.moves.clear_plan(player, game_id))


@router.post("/v1/games/{id}/orders")
def set_orders(game_id: GameId, body: Orders, player: SignedIn, service: Service) -> Game:
    """They take the place of all that you had, and answer at once any question that they cover."""
    return Game.of(service.moves.set_orders(player, game_id, body.orders))
