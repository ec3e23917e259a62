"""What players ask of each other: to pause, to give up, to hurry, to play again."""

from fastapi import APIRouter, Response

from bottlepost.adapters.http.context import GameId, Service, SignedIn
from bottlepost.adapters.http.problems import OF_A_COMMAND, problems
from bottlepost.adapters.http.schemas import Game

router = APIRouter(tags=["the table"], responses=OF_A_COMMAND)


@router.post("/v1/games/{id}/pause", responses=problems(429))
def pause(game_id: GameId, player: SignedIn, service: Service) -> Game:
    """Propose it, or agree. Once all the active players have, no deadline runs."""
    return Game.of(service.votes.vote(player, game_id, "pause"))


@router.post("/v1/games/{id}/abandon", responses=problems(429))
def abandon(game_id: GameId, player: SignedIn, service: Service) -> Game:
    """Propose it, or agree. Once all the active players have, the game ends with no winner."""
    return Game.of(service.votes.vote(player, game_id, "abandon"))


@router.post("/v1/games/{id}/continue")
def go_on(game_id: GameId, player: SignedIn, service: Service) -> Game:
    """Turn a proposal down, or end a pause."""
    return Game.of(service.votes.go_on(player, game_id))


@router.post("/v1/games/{id}/nudge", responses=problems(429))
def nudge(game_id: GameId, player: SignedIn, service: Service) -> Game:
    """Remind those for whom the game is waiting. Once a day."""
    return Game.of(service.votes.nudge(player, game_id))


@router.post("/v1/games/{id}/rematch", responses=problems(429))
def rematch(game_id: GameId, player: SignedIn, service: Service, response: Response) -> Game:
    """Gives the next game. The first to ask opens it, and the others join it by asking too."""
    view = service.rematches.ask(player, game_id)
    response.headers["Location"] = f"/v1/games/{view.id}"
    return Game.of(view)
