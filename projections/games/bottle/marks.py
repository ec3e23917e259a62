"""The markings that the map and its key have in common."""

from collections.abc import Iterable

from bottlepost.domain.games.bottle.eras import INTERNET
from bottlepost.domain.games.bottle.view import BottleBoard
from bottlepost.projections.games.bottle.atlas import Point
from bottlepost.projections.pictures import svg
from bottlepost.projections.pictures.palette import INK, PAPER
from bottlepost.projections.pictures.typeface import width_of
from bottlepost.projections.scene import Scene

SEA = "#e3eff5"
LANE = "#14588f"
BORDER = "#66707a"
OPEN_LAND = "#fffdf6"
FAR_LAND = "#cfd0cd"


def shows_reach(scene: Scene[BottleBoard]) -> bool:
    return scene.seat is not None and not scene.is_over and scene.view.era != INTERNET.number


def lane(steps: str, ports: Iterable[Point], *, is_open: bool) -> str:
    line = svg.path(
        steps,
        fill="none",
        stroke=LANE,
        stroke_width=4.5,
        stroke_dasharray=None if is_open else "1 9",
    )
    return line + "".join(svg.element("circle", cx=x, cy=y, r=5.5, fill=LANE) for x, y in ports)


def added(count: int, x: float, y: float) -> str:
    words = f"+{count}"
    width = width_of(words, 21) + 6
    return svg.rect(x - width / 2, y - 10, width, 20, rx=7, fill=INK) + svg.text(
        words, x, y, 21, anchor="middle", fill=PAPER, bold=True
    )
