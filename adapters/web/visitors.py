"""Who is at the browser, and whether a form is one that we gave them."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from bottlepost.adapters.config.site import Site
from bottlepost.adapters.http.context import Anyone, InContext
from bottlepost.adapters.http.problems import STATUSES
from bottlepost.adapters.web.rendering import POLICY, page
from bottlepost.domain.language.refusals import Refusal, Unauthenticated
from bottlepost.domain.player.player import Player
from bottlepost.services.membership.sign_ins import SESSION_LASTS
from bottlepost.services.play.queries import Caller

FORGED = "That form did not come from this site, or is too old. Go back, reload it and try again"


@dataclass(frozen=True)
class Visitor:
    caller: Caller
    # The cookie: a session's secret, or before signing in, one that only ties forms to a browser.
    secret: str
    site: Site
    path: str

    @property
    def player(self) -> Player | None:
        return self.caller.player

    @property
    def member(self) -> Player:
        if self.player is None:
            raise Unauthenticated("You need to sign in for that.")
        return self.player

    @property
    def csrf(self) -> str:
        return hmac.digest(self.secret.encode(), b"form", "sha256").hex()

    def link(self, path: str, **query: object) -> str:
        """A link that carries on the key by which this visitor watches a private game."""
        given = {k: v for k, v in {"key": self.caller.key, **query}.items() if v is not None}
        return f"{path}?{urlencode(given)}" if given else path

    def show(self, template: str, refusal: Refusal | None = None, **values: object) -> HTMLResponse:
        status, error = (STATUSES[type(refusal)], refusal.message) if refusal else (200, None)
        response = page(f"web/{template}.html", status, POLICY, visitor=self, error=error, **values)
        self.remember(response, self.secret)
        return response

    def remember(self, response: Response, secret: str) -> Response:
        response.set_cookie(
            _cookie_name(self.site),
            secret,
            max_age=int(SESSION_LASTS.total_seconds()),
            secure=self.site.is_https,
            httponly=True,
            samesite="lax",
        )
        return response

    def to_sign_in(self) -> Response:
        return see(f"/sign-in?{urlencode({'next': self.path})}")


def see(path: str) -> Response:
    return RedirectResponse(path, 303)


def local_path(typed: str) -> str:
    """The path if it is on this site, or else `/`, so that signing in never leads elsewhere."""
    return typed if re.fullmatch(r"/(?!/)[\w/?=&%.-]*", typed, re.ASCII) else "/"


def _cookie_name(site: Site) -> str:
    # With this prefix, no neighbouring domain can plant one.
    return "__Host-bottlepost" if site.is_https else "bottlepost"


def _visitor(request: Request, context: InContext, caller: Anyone) -> Visitor:
    secret = request.cookies.get(_cookie_name(context.site), "")
    if not re.fullmatch(r"[\w-]{43}", secret, re.ASCII):
        secret = secrets.token_urlsafe(32)
    player = caller.player or context.service.sign_ins.player_of(secret)
    path = request.url.path + (f"?{request.url.query}" if request.url.query else "")
    return Visitor(
        Caller(player, caller.key), secret, context.site, path if request.method == "GET" else "/"
    )


Visiting = Annotated[Visitor, Depends(_visitor)]


class Fields(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return ""

    @property
    def once(self) -> str | None:
        """A key under which the same form, sent twice, is carried out once."""
        return hashlib.sha256(repr(self).encode()).hexdigest() if self["once"] else None


async def _fields(request: Request, visitor: Visiting) -> Fields:
    given: Mapping[str, object] = await request.form(max_files=1, max_fields=100)
    fields = Fields({name: value for name, value in given.items() if isinstance(value, str)})
    is_ours = hmac.compare_digest(fields["csrf"].encode(errors="replace"), visitor.csrf.encode())
    if not is_ours or request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        raise HTTPException(403, FORGED)
    return fields


Posted = Annotated[Fields, Depends(_fields)]
