"""Trying moves out, and taking them back."""

from fastapi import APIRouter, Response

from bottlepost.adapters.http.bodies import Reply
from bottlepost.adapters.http.context import GameId, IdempotencyKey, Service, SignedIn
from bottlepost.adapters.http.problems import OF_A_COMMAND, refused
from bottlepost.adapters.http.schemas import Game, Preview
from bottlepost.services.play.moves import Submission

router = APIRouter(tags=["second thoughts"], responses=OF_A_COMMAND)


@router.post("/v1/games/{id}/preview")
def preview(game_id: GameId, body: Reply, player: SignedIn, service: Service) -> Preview:
    """The game as you would see it after your moves, as far as nothing hidden is uncovered and
    nobody else acts. Nothing is stored."""
    tried = service.previews.preview(player, game_id, Submission(body.moves, body.prompt))
    return Preview(**dict(Game.of(tried.view)), shown=list(tried.shown), stop=tried.stop)


@router.post("/v1/games/{id}/undo")
def undo(
    game_id: GameId, player: SignedIn, service: Service, idempotency_key: IdempotencyKey = None
) -> Game:
    """Take your last decision back where that is free, or else propose it. While another player's
    take-back is proposed, this agrees to it."""
    return Game.of(service.take_backs.undo(player, game_id, key=idempotency_key, may_agree=True))


@router.post("/v1/games/{id}/instead", response_model=Game)
def instead(
    game_id: GameId,
    body: Reply,
    player: SignedIn,
    service: Service,
    idempotency_key: IdempotencyKey = None,
) -> Game | Response:
    """Take your last decision back and play these moves, or else change nothing."""
    sent = Submission(body.moves, body.prompt, idempotency_key=idempotency_key)
    played = service.take_backs.instead(player, game_id, sent).played
    return refused(played.refusal, played) if played.refusal else Game.of(played.view)
