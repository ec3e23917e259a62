"""The markings that the map and its key have in common."""

from bottlepost.domain.games.bottle.eras import AIRPLANE, BOAT, INTERNET
from bottlepost.domain.games.bottle.view import BottleBoard
from bottlepost.domain.games.bottle.world import Land
from bottlepost.projections.games.bottle.atlas import Point
from bottlepost.projections.pictures import svg
from bottlepost.projections.pictures.palette import INK, PAPER
from bottlepost.projections.pictures.typeface import width_of
from bottlepost.projections.scene import Scene

SEA = "#e6f1f7"
MIDDLE_SEA = "#cde2ee"
LANE = "#14588f"
BORDER = "#5d6873"
OPEN_LAND = "#fffaeb"
FAR_LAND = "#c9cac8"

LABEL_SIZE = 25
LABEL_HEIGHT = 30
TAG_HEIGHT = 21


def shows_reach(scene: Scene[BottleBoard]) -> bool:
    return scene.seat is not None and not scene.is_over and scene.view.era != INTERNET.number


def shows_air_regions(scene: Scene[BottleBoard]) -> bool:
    """From an era ahead, since that is when a seat must get a foot into one."""
    return not scene.is_over and scene.view.era in (BOAT.number, AIRPLANE.number)


def land_in_question(scene: Scene[BottleBoard]) -> Land | None:
    return None if scene.is_over else scene.view.responding_to


def own_cards(scene: Scene[BottleBoard]) -> tuple[Land, ...]:
    return () if scene.seat is None or scene.is_over else scene.view.seats[scene.seat].hand or ()


def lane(steps: str, start: Point, end: Point, *, is_open: bool) -> str:
    dashes = None if is_open else "3 8"
    line = svg.path(steps, fill="none", stroke=LANE, stroke_width=4.5, stroke_dasharray=dashes)
    ports = (svg.element("circle", cx=x, cy=y, r=5.5, fill=LANE) for x, y in (start, end))
    return svg.group(line, *ports)


def air_border(steps: str) -> str:
    return svg.path(steps, fill="none", stroke=INK, stroke_width=5.5)


def label_width(words: str) -> float:
    return width_of(words, LABEL_SIZE) + 10


def label(words: str, x: float, y: float, ground: str, *, framed: bool = False) -> str:
    """A name on a plate, which keeps coasts and lanes from running through its letters."""
    width = label_width(words)
    plate = svg.rect(
        x - width / 2,
        y - LABEL_HEIGHT / 2,
        width,
        LABEL_HEIGHT,
        rx=7,
        fill=ground,
        stroke=INK if framed else None,
        stroke_width=2 if framed else None,
    )
    ink = PAPER if ground == INK else INK
    return plate + svg.text(words, x, y, LABEL_SIZE, anchor="middle", fill=ink, bold=True)


def added(count: int, x: float, y: float) -> str:
    words = f"+{count}"
    size = min(24, 37 / width_of(words, 1))
    width = width_of(words, size) + 5
    tag = svg.rect(x - width / 2, y - TAG_HEIGHT / 2, width, TAG_HEIGHT, rx=5, fill=INK)
    return tag + svg.text(words, x, y, size, anchor="middle", fill=PAPER, bold=True)


def bottle(x: float, y: float) -> str:
    outline = "M-4-19H4V-10L9-4V16H-9V-4L-4-10Z"
    glass = svg.path(outline, fill="#7a4a1d", stroke=PAPER, stroke_width=2)
    return svg.moved(x, y, glass, svg.rect(-5, 0, 10, 10, fill=PAPER))
