"""Routes for whoever runs the service."""

import structlog
from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from bottlepost.adapters.http.context import InContext, Service
from bottlepost.adapters.http.problems import problems
from bottlepost.adapters.http.schemas import Health

log = structlog.get_logger()

router = APIRouter(tags=["operations"])


@router.get("/healthz")
async def is_alive() -> Health:
    return Health()


@router.get("/readyz", responses=problems(503))
def is_ready(service: Service) -> Health:
    """Whether the database answers."""
    try:
        service.check()
    except Exception:
        log.exception("not_ready")
        raise HTTPException(503, "The database does not answer") from None
    return Health()


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(context: InContext) -> Response:
    return Response(context.metrics.report(context.service), media_type=CONTENT_TYPE_LATEST)
