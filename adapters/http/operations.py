"""Routes for whoever runs the service. Every node has them, whatever its roles."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from bottlepost.adapters.http.context import InContext
from bottlepost.adapters.http.problems import problems
from bottlepost.adapters.http.schemas import Health

router = APIRouter(tags=["operations"])


@router.get("/healthz")
async def is_alive() -> Health:
    return Health()


@router.get("/readyz", responses=problems(503))
def is_ready(context: InContext) -> Health:
    """Whether the database can be read and written, and all of the node's workers are running."""
    if context.wakeups.is_closing or any(worker.done() for worker in context.workers):
        raise HTTPException(503, "This node is stopping, or one of its workers has")
    context.service.health.check()
    return Health()


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(context: InContext) -> Response:
    context.metrics.streams.set(context.throttle.streams)
    return Response(context.metrics.report(), media_type=CONTENT_TYPE_LATEST)
