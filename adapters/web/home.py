"""The pages that need no game: the front page, the rules, leaderboards and players."""

from fastapi import APIRouter, Response

from bottlepost.adapters.http.context import InContext, Service
from bottlepost.adapters.rule_pages import PICTURE, rules_html
from bottlepost.adapters.web.visitors import Visiting
from bottlepost.domain.errors import NotFound
from bottlepost.domain.games import current_rules
from bottlepost.domain.rules import AnyRules
from bottlepost.projections.presenter import rule_picture
from bottlepost.projections.sight import Sight

GAMES_LISTED = 8
PAGE = 50

router = APIRouter()


@router.get("/")
def home(visitor: Visiting, context: InContext) -> Response:
    sights = context.service.sights
    own = sights.games_of(visitor.player, 100, unfinished=True) if visitor.player else []
    return visitor.show(
        "home",
        address=context.site.address,
        own=sorted(own, key=_urgency)[:GAMES_LISTED],
        tables=sights.open_tables(GAMES_LISTED),
        public=sights.public_games(GAMES_LISTED),
    )


@router.get("/games")
def my_games(visitor: Visiting, service: Service, after: str | None = None) -> Response:
    if (player := visitor.player) is None:
        return visitor.to_sign_in()
    running = [] if after else service.sights.games_of(player, 500, unfinished=True)
    listed = service.sights.games_of(player, PAGE, after)
    return visitor.show(
        "my_games",
        running=sorted(running, key=_urgency),
        ended=[sight for sight in listed if sight.has_ended],
        after=listed[-1].id if len(listed) == PAGE else None,
    )


@router.get("/rules/{kind}")
def rules_page(kind: str, visitor: Visiting) -> Response:
    rules = rules_called(kind)
    text = rules_html(kind, f"/rules/{kind}/{PICTURE}", is_for_mail=False)
    return visitor.show("rules", rules=rules, text=text)


@router.get(f"/rules/{{kind}}/{PICTURE}")
async def rules_picture(kind: str) -> Response:
    headers = {"Cache-Control": "public, max-age=3600"}
    return Response(rule_picture(rules_called(kind).kind), media_type="image/png", headers=headers)


@router.get("/ratings")
def leaderboards(visitor: Visiting, service: Service) -> Response:
    boards = {kind: service.ratings.leaders(kind, 10) for kind in current_rules()}
    return visitor.show("ratings", boards=boards, most=10, first=1)


@router.get("/ratings/{kind}")
def leaderboard(
    kind: str, visitor: Visiting, service: Service, after: str | None = None, first: int = 1
) -> Response:
    boards = {kind: service.ratings.leaders(kind, PAGE, after)}
    return visitor.show("ratings", boards=boards, most=PAGE, first=first)


@router.get("/players/{name}")
def player_page(name: str, visitor: Visiting, service: Service) -> Response:
    player, ratings = service.ratings.of(name)
    public = service.sights.public_games(PAGE, player)
    return visitor.show("player", name=player.name, ratings=ratings, public=public)


def rules_called(kind: str) -> AnyRules:
    if kind not in current_rules():
        raise NotFound("We have no such game.")
    return current_rules()[kind]


def _urgency(sight: Sight) -> tuple[bool, float]:
    """Those that wait for the player first, and of those the soonest due."""
    seat = sight.viewer.seat
    is_invited = sight.status == "open" and (seat is None or not sight.seats[seat].is_taken)
    return not (sight.is_asked or is_invited), sight.due_at.timestamp() if sight.due_at else 1e18
