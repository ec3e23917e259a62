"""Every error, as an RFC 9457 problem."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from bottlepost.adapters.http.schemas import Game, Problem
from bottlepost.adapters.web.rendering import error_page, wants_page
from bottlepost.domain.language import refusals
from bottlepost.domain.language.prose import printable
from bottlepost.domain.log.entries import NewerFormat
from bottlepost.services.play.moves import Played

MEDIA_TYPE = "application/problem+json"
MOST_FAULTS_NAMED = 5
STATUSES: dict[type[refusals.Refusal], int] = {
    refusals.Unauthenticated: 401,
    refusals.NotSeated: 403,
    refusals.Forbidden: 403,
    refusals.NotFound: 404,
    refusals.NotAsked: 409,
    refusals.StalePrompt: 409,
    refusals.Conflict: 409,
    refusals.InvalidInput: 422,
    refusals.UnreadableMove: 422,
    refusals.AmbiguousMove: 422,
    refusals.IllegalMove: 422,
    refusals.TooMany: 429,
}
# Python's own names for statuses change between its releases.
CODES = {413: "too-large", 429: refusals.TooMany.code, 503: "unavailable"}


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """For a route's OpenAPI description."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {each: {"description": HTTPStatus(each).phrase, "content": content} for each in statuses}


OF_A_COMMAND = problems(401, 403, 404, 409, 422)


def failure(
    request: Request, status: int, detail: str, headers: Mapping[str, str] | None = None
) -> Response:
    """A page for a browser, and a problem for a program."""
    if wants_page(request):
        page = error_page(status, detail)
        page.headers.update(headers or {})
        return page
    code = CODES.get(status) or HTTPStatus(status).name.lower().replace("_", "-")
    return _response(_problem(status, code, detail), headers)


def refused(refusal: refusals.Refusal, played: Played | None = None) -> Response:
    status = STATUSES[type(refusal)]
    problem = _problem(status, refusal.code, refusal.message)
    problem.suggestions = list(refusal.suggestions)
    if played:
        problem.played, problem.game = list(played.moves), Game.of(played.view)
    return _response(problem, {"WWW-Authenticate": "Bearer"} if status == 401 else None)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(refusals.Refusal)
    async def on_refusal(request: Request, refusal: refusals.Refusal) -> Response:
        if wants_page(request):
            return error_page(STATUSES[type(refusal)], refusal.message)
        return refused(refusal)

    @app.exception_handler(NewerFormat)
    async def on_newer_format(request: Request, error: NewerFormat) -> Response:
        return await on_http_error(request, HTTPException(500, str(error).removesuffix(".")))

    @app.exception_handler(RequestValidationError)
    async def on_invalid(request: Request, error: RequestValidationError) -> Response:
        faults = " ".join(map(_described, error.errors()[:MOST_FAULTS_NAMED]))
        return await on_refusal(request, refusals.InvalidInput(faults))

    @app.exception_handler(HTTPException)
    async def on_http_error(request: Request, error: HTTPException) -> Response:
        return failure(request, error.status_code, f"{error.detail}.", error.headers)


def _described(fault: dict[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return "The body is not valid JSON."
    if tuple(fault["loc"]) == ("body",):
        return "The body must be a JSON object, sent with Content-Type: application/json."
    place = printable(".".join(str(part) for part in fault["loc"][1:]))[:80]
    message = "There is no such field" if fault["type"] == "extra_forbidden" else fault["msg"]
    return f"{place}: {message}."


def _problem(status: int, code: str, detail: str) -> Problem:
    title = code.replace("-", " ").capitalize()
    kind = f"urn:bottlepost:problem:{code}"
    return Problem(type=kind, title=title, status=status, detail=detail, code=code)


def _response(problem: Problem, headers: Mapping[str, str] | None) -> Response:
    return Response(problem.model_dump_json(), problem.status, headers, MEDIA_TYPE)
