"""Going through a game move by move: one of ours, or one from a file."""

import secrets
from functools import lru_cache
from itertools import islice
from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from markupsafe import Markup
from starlette.datastructures import UploadFile

from bottlepost.adapters.files.games import games_in_content
from bottlepost.adapters.http.context import Service, Step
from bottlepost.adapters.web.visitors import Fields, Posted, Visiting, Visitor, see
from bottlepost.domain.language.refusals import InvalidInput, NotFound, Refusal
from bottlepost.domain.records.faults import Fault
from bottlepost.projections.boards import board_svg, board_text
from bottlepost.projections.pictures.score_chart import score_chart
from bottlepost.projections.presenter import presenter_for
from bottlepost.services.application import Bottlepost
from bottlepost.services.play.replay import Replay
from bottlepost.services.play.reviews import Review, review_of
from bottlepost.services.store.ports import Upload

UPLOADS_HELD_READ = 4
MOST_GAMES_IN_UPLOAD = 64

Eyes = Annotated[str | None, Query(alias="as")]

router = APIRouter()


@lru_cache(UPLOADS_HELD_READ)
def _games_in(upload: Upload) -> list[Replay | Fault]:
    return list(islice(games_in_content(upload.content, upload.suffix), MOST_GAMES_IN_UPLOAD))


def replay_page(
    visitor: Visitor,
    service: Bottlepost,
    game_id: str,
    at: int,
    eyes: str | None,
    refusal: Refusal | None = None,
    typed: Fields | None = None,
) -> Response:
    view = service.queries.look(game_id, visitor.caller)
    review = service.reviews.review(game_id, visitor.caller, at, eyes)
    own = service.queries.seat_of(game_id, visitor.caller) or 0
    name = visitor.player and visitor.player.name
    seats = [
        typed[f"seat{n}"] if typed else name if n == own else "bot" for n in range(len(view.seats))
    ]
    return _page(
        visitor, review, f"/games/{view.id}", refusal, view=view, seats=seats, games=[], number=None
    )


@router.get("/replay")
def offer_upload(visitor: Visiting) -> Response:
    return visitor.show("upload")


@router.post("/replay")
async def upload(request: Request, _: Posted, visitor: Visiting, service: Service) -> Response:
    file = (await request.form()).get("file")
    if not isinstance(file, UploadFile) or not (content := await file.read()):
        return visitor.show("upload", InvalidInput("Choose a file that is not empty."))
    given = Upload(PurePath(file.filename or "").suffix[:16], content)
    games = await run_in_threadpool(_games_in, given)
    number = next((n for n, game in enumerate(games, 1) if _can_be_shown(game)), None)
    if number is None:
        return visitor.show(
            "upload", InvalidInput(_fault_in(games[0]) if games else "It has no game.")
        )
    key = await run_in_threadpool(service.uploads.keep, given)
    return see(f"/replay/{key}?game={number}&at=0")


@router.get("/replay/{upload}")
def uploaded(
    upload: str,
    service: Service,
    visitor: Visiting,
    game: int = 1,
    at: Step = None,
    eyes: Eyes = None,
) -> Response:
    if (kept := service.uploads.get(upload)) is None:
        raise NotFound("We keep a file only for a while. Upload it again.")
    games = _games_in(kept)
    if not 0 < game <= len(games):
        raise NotFound("The file has no such game.")
    if isinstance(chosen := games[game - 1], Fault):
        raise InvalidInput(_fault_in(chosen))
    titles = [
        (
            _fault_in(each)
            if isinstance(each, Fault)
            else each.annotations.title or each.rules.title,
            _can_be_shown(each),
        )
        for each in games
    ]
    review = review_of(chosen, at, eyes)
    return _page(
        visitor, review, f"/replay/{upload}", None, view=None, seats=[], games=titles, number=game
    )


def _can_be_shown(game: Replay | Fault) -> bool:
    return isinstance(game, Replay) and game.frames[-1].position is not None


def _fault_in(game: Replay | Fault) -> str:
    if isinstance(game, Replay):
        return "That game was never started."
    return f"Line {game.line}: {game.message}" if game.line else game.message


def _page(
    visitor: Visitor, review: Review, path: str, refusal: Refusal | None, **values: object
) -> Response:
    scene = review.scene
    return visitor.show(
        "replay",
        refusal,
        review=review,
        scene=scene,
        path=path,
        picture=Markup(board_svg(scene)),
        words=board_text(scene),
        chart=Markup(score_chart(review.scores, scene.step)),
        presenter=presenter_for(scene.rules.kind),
        once=secrets.token_hex(8),
        **values,
    )
