"""Filling in a page's template."""

from http import HTTPStatus

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, PrefixLoader, StrictUndefined

# Pages run no script, and load nothing from elsewhere.
POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)

_TEMPLATES = Environment(
    loader=PrefixLoader(
        {name: PackageLoader(f"bottlepost.adapters.{name}") for name in ("web", "demo")}
    ),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def page(template: str, status: int = 200, **values: object) -> HTMLResponse:
    html = _TEMPLATES.get_template(template).render(values)
    return HTMLResponse(html, status, headers={"Content-Security-Policy": POLICY})


def error_page(status: int, message: str) -> HTMLResponse:
    return page("web/message.html", status, title=HTTPStatus(status).phrase, message=message)


def wants_page(request: Request) -> bool:
    is_api = request.url.path.startswith("/v1/")
    return not is_api and "text/html" in request.headers.get("accept", "")
