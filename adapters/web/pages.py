"""The pages that letters link to."""

from urllib.parse import urlencode

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from bottlepost.adapters.http.context import Anyone, InContext, Service, Step
from bottlepost.adapters.rule_pages import PICTURE, rules_html
from bottlepost.adapters.web.rendering import page
from bottlepost.domain.errors import NotFound
from bottlepost.domain.games import current_rules
from bottlepost.domain.prose import listed
from bottlepost.domain.rules import AnyRules
from bottlepost.projections.boards import board_svg, board_text, seating
from bottlepost.projections.presenter import rule_picture
from bottlepost.projections.sight import Sight
from bottlepost.services.post.new_game import example_of

PARAGRAPHS_OF_NEWS = 4

router = APIRouter(include_in_schema=False)


@router.get("/")
async def home(context: InContext) -> HTMLResponse:
    games = [(rules, example_of(kind)) for kind, rules in current_rules().items()]
    return page("web/home.html", address=context.site.address, games=games)


@router.get("/games/{game_id}")
def game_page(game_id: str, caller: Anyone, service: Service, at: Step = None) -> HTMLResponse:
    now = service.sights.look(game_id, caller)
    sight = service.sights.look(game_id, caller, at, changes=True)
    scene, key = sight.scene, {"key": caller.key} if caller.key else {}
    step, last = (each.scene.step if each.scene else 0 for each in (sight, now))
    stops = {"First": 0, "Back": max(step - 1, 0), "Next": min(step + 1, last), "Last": last}
    return page(
        "web/game.html",
        sight=sight,
        state=_state(sight),
        news=service.sights.news(sight, PARAGRAPHS_OF_NEWS),
        seating=seating(sight),
        # Every name in the picture has been escaped by the code that drew it.
        picture=Markup(board_svg(scene)) if scene else None,
        board=board_text(scene) if scene else None,
        step=step,
        last=last,
        stops={
            label: None if to == step else f"?{urlencode({**key, 'at': to})}"
            for label, to in stops.items()
        },
        has_files=now.has_ended,
        query=f"?{urlencode(key)}" if key else "",
    )


@router.get("/rules/{kind}")
async def rules_page(kind: str) -> HTMLResponse:
    title = _rules(kind).title
    return page("web/rules.html", title=title, rules=rules_html(kind, f"/rules/{kind}/{PICTURE}"))


@router.get(f"/rules/{{kind}}/{PICTURE}")
async def rules_picture(kind: str) -> Response:
    headers = {"Cache-Control": "public, max-age=3600"}
    return Response(rule_picture(_rules(kind).kind), media_type="image/png", headers=headers)


@router.get("/unsubscribe/{token}")
def offer_to_unsubscribe(token: str, service: Service) -> HTMLResponse:
    """Mail scanners follow links, so only a POST changes anything."""
    return page("web/unsubscribe.html", address=service.mailboxes.address_behind(token))


@router.post("/unsubscribe/{token}")
def unsubscribe(token: str, service: Service) -> HTMLResponse:
    service.mailboxes.stop(service.mailboxes.address_behind(token))
    message = 'We will not write unless you write first. To undo this, send us "resume".'
    return page("web/message.html", title="No more letters", message=message)


def _rules(kind: str) -> AnyRules:
    if kind not in current_rules():
        raise NotFound("We have no such game.")
    return current_rules()[kind]


def _state(sight: Sight) -> str:
    if sight.scene and sight.scene.winners:
        return f"Won by {listed(sight.names[seat] for seat in sight.scene.winners)}."
    if sight.waiting:
        return f"Waiting for {listed(sight.names[seat] for seat in sight.waiting)}."
    return "Abandoned." if sight.has_ended else "The game starts when every seat is taken."
