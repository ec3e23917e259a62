"""A game's audit in plain words, and its files."""

from fastapi import APIRouter, HTTPException, Response

from bottlepost.adapters.files.games import files_of
from bottlepost.adapters.http.context import Service
from bottlepost.adapters.web.visitors import Visiting
from bottlepost.domain.records.faults import Fault

router = APIRouter()


@router.get("/games/{game_id}/verify")
def verify(game_id: str, visitor: Visiting, service: Service, receipt: str = "") -> Response:
    sight, sound, fault, suffixes = service.sights.look(game_id, visitor.caller), None, None, []
    if sight.has_ended:
        suffixes = list(files_of(service.sights.archive(game_id, visitor.caller)))
        try:
            sound = service.reviews.audit(game_id, visitor.caller)
        except Fault as found:
            fault = found.message
    return visitor.show(
        "verify",
        sight=sight,
        path=f"/games/{sight.id}",
        sound=sound,
        fault=fault,
        receipt=receipt.strip(),
        suffixes=suffixes,
    )


@router.get("/games/{game_id}/files/{suffix}")
def download(game_id: str, suffix: str, visitor: Visiting, service: Service) -> Response:
    archive = service.sights.archive(game_id, visitor.caller)
    if (text := files_of(archive).get(suffix)) is None:
        raise HTTPException(404)
    name = f"{archive.game.opened.kind}-{archive.game.id}.{suffix}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, media_type="application/octet-stream", headers=headers)
