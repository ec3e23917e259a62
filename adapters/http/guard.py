"""What stands round every request: a size limit, safe headers, a log line, and a last resort."""

import time

import structlog
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bottlepost.adapters.http.problems import plain_problem
from bottlepost.adapters.metrics import Metrics

log = structlog.get_logger()

LARGEST_BODY = 64 * 1024
LARGEST_UPLOAD = 2 * 2**20
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
SAFE_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    # A page's address may hold a key.
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if scope["method"] == "HEAD" and not scope["path"].endswith(("/stream", "/pulse")):
            # The server, which keeps the true method, leaves the body out.
            scope = {**scope, "method": "GET"}
        began, size, has_answered = time.perf_counter(), 0, False
        largest = LARGEST_UPLOAD if scope["path"] == "/replay" else LARGEST_BODY

        async def receive_within_limit() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > largest:
                raise HTTPException(413, f"A body may have {largest} bytes")
            return message

        async def send_and_note(message: Message) -> None:
            nonlocal has_answered
            if message["type"] == "http.response.start":
                has_answered = True
                for name, value in SAFE_HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
                self._note(scope, message["status"], time.perf_counter() - began)
            await send(message)

        try:
            return await self._app(scope, receive_within_limit, send_and_note)
        except Exception:
            log.exception("request_failed", route=_route(scope))
            if not has_answered:
                detail = "Something went wrong on our side. Please try again."
                await plain_problem(500, detail)(scope, receive, send_and_note)
            return None

    def _note(self, scope: Scope, status: int, seconds: float) -> None:
        method, route = scope["method"] if scope["method"] in METHODS else "other", _route(scope)
        self._metrics.requests.labels(method, route, status).observe(seconds)
        log.info("request", method=method, route=route, status=status, ms=round(seconds * 1000, 1))


def _route(scope: Scope) -> str:
    """The template alone: a path or a query may hold a token."""
    return getattr(scope.get("route"), "path", "other")
