"""The map: the lands, the sea lanes, and everyone's friends."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from bottlepost.domain.games.bottle.eras import MAILMAN
from bottlepost.domain.games.bottle.view import BottleBoard, BottleLand
from bottlepost.domain.games.bottle.world import LANDS, Land
from bottlepost.projections.games.bottle import atlas, marks
from bottlepost.projections.games.bottle.atlas import Point
from bottlepost.projections.pictures import svg
from bottlepost.projections.pictures.palette import INK, SEAT_STYLES
from bottlepost.projections.pictures.seat_marks import counter
from bottlepost.projections.scene import Scene

HEIGHT = atlas.BOTTOM - atlas.TOP
LABEL_SIZE = 24
LABEL_HEIGHT = 28
COUNTERS_IN_ROW = 3


def draw(scene: Scene[BottleBoard]) -> str:
    return svg.moved(
        0,
        -atlas.TOP,
        svg.rect(0, atlas.TOP, atlas.WIDTH, HEIGHT, fill=marks.SEA),
        *_lands(scene),
        *(
            marks.lane(
                _curve(route), (route[0], route[-1]), is_open=scene.view.era != MAILMAN.number
            )
            for route in atlas.LANES.values()
        ),
        *(_friends(scene, land) for land in LANDS),
    )


def _lands(scene: Scene[BottleBoard]) -> list[str]:
    board = scene.view
    reach = board.reach if marks.shows_reach(scene) else LANDS

    def painted(lands: Iterable[Land]) -> str:
        shapes = (
            svg.path(_outline(land), fill=_fill(board.lands[land], land in reach)) for land in lands
        )
        return svg.group(*shapes, stroke=marks.BORDER, stroke_width=2)

    layers = [painted(land for land in LANDS if land not in reach)]
    if marks.shows_reach(scene):
        # The lands then cover the inner half of this line, which leaves it round their edge.
        layers.append(
            svg.path("".join(map(_outline, reach)), fill="none", stroke=INK, stroke_width=11)
        )
    return [*layers, painted(reach)]


def _fill(land: BottleLand, in_reach: bool) -> str:
    if land.leader is not None:
        return SEAT_STYLES[land.leader].tint
    return marks.OPEN_LAND if in_reach else marks.FAR_LAND


def _friends(scene: Scene[BottleBoard], land: Land) -> str:
    place, now = atlas.PLACES[land], scene.view.lands[land]
    before = scene.before.lands[land].friends if scene.before else now.friends
    seats = sorted((s for s, n in enumerate(now.friends) if n), key=lambda s: -now.friends[s])
    in_row = 2 if len(seats) == 4 else COUNTERS_IN_ROW
    rows = [seats[n : n + in_row] for n in range(0, len(seats), in_row)]
    top = place.y - (LABEL_HEIGHT + 42 * len(rows)) / 2
    parts = [
        svg.text(
            place.label, place.x, top + LABEL_HEIGHT / 2, LABEL_SIZE, anchor="middle", bold=True
        )
    ]
    news = []
    for number, row in enumerate(rows):
        sizes = [46 if seat == now.leader else 35 for seat in row]
        x, y = place.x - sum(sizes) / 2, top + LABEL_HEIGHT + 42 * number + 22
        for seat, size in zip(row, sizes, strict=True):
            parts.append(counter(seat, x + size / 2, y, size, str(now.friends[seat])))
            if added := now.friends[seat] - before[seat]:
                news.append(marks.added(added, x + size * 0.7, y + 22))
            x += size
    return svg.group(*parts, *news, data_land=land)


@cache
def _outline(land: Land) -> str:
    return "".join(f"M{' '.join(f'{x} {y}' for x, y in ring)}Z" for ring in atlas.outlines()[land])


def _curve(route: Sequence[Point]) -> str:
    (x, y), *bends, last = route
    if not bends:
        return f"M{x} {y} {last[0]} {last[1]}"
    stops = [*(((ax + bx) // 2, (ay + by) // 2) for (ax, ay), (bx, by) in pairwise(bends)), last]
    return f"M{x} {y}" + "".join(
        f"Q{bx} {by} {sx} {sy}" for (bx, by), (sx, sy) in zip(bends, stops, strict=True)
    )
