"""A game's audit in plain words, and its files."""

from fastapi import APIRouter, HTTPException, Response

from bottlepost.adapters.files.games import files_of
from bottlepost.adapters.http.context import Service
from bottlepost.adapters.web.visitors import Visiting
from bottlepost.domain.records.faults import Fault

router = APIRouter()


@router.get("/games/{game_id}/verify")
def verify(game_id: str, visitor: Visiting, service: Service, receipt: str = "") -> Response:
    view, sound, fault, suffixes = service.queries.look(game_id, visitor.caller), None, None, []
    if view.has_ended:
        suffixes = list(files_of(service.queries.archive(game_id, visitor.caller)))
        try:
            sound = service.reviews.audit(game_id, visitor.caller)
        except Fault as found:
            fault = found.message
    return visitor.show(
        "verify",
        view=view,
        path=f"/games/{view.id}",
        sound=sound,
        fault=fault,
        receipt=receipt.strip(),
        suffixes=suffixes,
    )


@router.get("/games/{game_id}/files/{suffix}")
def download(game_id: str, suffix: str, visitor: Visiting, service: Service) -> Response:
    archive = service.queries.archive(game_id, visitor.caller)
    if (text := files_of(archive).get(suffix)) is None:
        raise HTTPException(404)
    name = f"{archive.game.opened.kind}-{archive.game.id}.{suffix}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, media_type="application/octet-stream", headers=headers)
