"""The map: the sea, the lands and the lanes, with everyone's friends on top."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, pairwise

from bottlepost.domain.games.bottle.eras import MAILMAN
from bottlepost.domain.games.bottle.view import BottleBoard
from bottlepost.domain.games.bottle.world import AIR_REGIONS, LANDS, Land
from bottlepost.domain.seats import Seat
from bottlepost.projections.games.bottle import atlas, marks
from bottlepost.projections.games.bottle.atlas import Point, Ring
from bottlepost.projections.pictures import svg
from bottlepost.projections.pictures.palette import INK, PAPER, SEAT_STYLES, mixed
from bottlepost.projections.pictures.seat_marks import counter
from bottlepost.projections.scene import Scene

_HEIGHT = atlas.BOTTOM - atlas.TOP
_LEADER_SIZE = 47
_COUNTER_SIZE = 37
_ROW_HEIGHT = 44
# The rest of a tag's height lies over the foot of its counter.
_TAG_ROOM = 13
_BOTTLE_ROOM = 20

Edge = tuple[Point, Point]


def world_map(scene: Scene[BottleBoard]) -> svg.Band:
    friends = (_friends(scene, land) for land in LANDS)
    return svg.Band(_HEIGHT, svg.moved(0, -atlas.TOP, _ground(scene), *_lanes(scene), *friends))


def _ground(scene: Scene[BottleBoard]) -> str:
    sea = [svg.rect(0, atlas.TOP, atlas.WIDTH, _HEIGHT, fill=marks.SEA)]
    lands = [svg.path(_outline(land), fill=_fill(scene, land)) for land in LANDS]
    lines = [svg.path(_borders(), fill="none", stroke=marks.BORDER, stroke_width=2.4)]
    if marks.shows_air_regions(scene):
        sea.append(svg.path(_closed(atlas.MIDDLE_AIR_REGION), fill=marks.MIDDLE_SEA))
        lines.append(marks.air_border(_air_borders()))
    if asked := marks.land_in_question(scene):
        lines.append(svg.path(_outline(asked), fill="none", stroke=INK, stroke_width=8))
    return svg.group(*sea, *lands, *lines, shape_rendering="crispEdges")


def _lanes(scene: Scene[BottleBoard]) -> list[str]:
    is_open = scene.view.era != MAILMAN.number
    return [
        marks.lane(_curve(route), route[0], route[-1], is_open=is_open)
        for route in atlas.LANES.values()
    ]


def _fill(scene: Scene[BottleBoard], land: Land) -> str:
    leader = scene.view.lands[land].leader
    is_far = marks.shows_reach(scene) and land not in scene.view.reach
    if leader is None:
        return marks.FAR_LAND if is_far else marks.OPEN_LAND
    tint = SEAT_STYLES[leader].tint
    return mixed(tint, marks.FAR_LAND) if is_far else tint


def _friends(scene: Scene[BottleBoard], land: Land) -> str:
    """A land's label over its counters, the largest count first."""
    place, now = atlas.PLACES[land], scene.view.lands[land]
    before = scene.before.lands[land].friends if scene.before else now.friends
    added = [count - earlier for count, earlier in zip(now.friends, before, strict=True)]
    rows = _rows(now.friends)
    heights = [_ROW_HEIGHT + _TAG_ROOM * any(added[seat] > 0 for seat in row) for row in rows]
    top = place.y + (marks.LABEL_HEIGHT - sum(heights)) / 2
    label = _label(scene, land, top - marks.LABEL_HEIGHT / 2)
    counters, tags = [], []
    for row, height in zip(rows, heights, strict=True):
        sizes = [_LEADER_SIZE if seat == now.leader else _COUNTER_SIZE for seat in row]
        left, y = place.x - sum(sizes) / 2, top + _ROW_HEIGHT / 2 + 2
        for seat, size in zip(row, sizes, strict=True):
            counters.append(counter(seat, left + size / 2, y, size, str(now.friends[seat])))
            if added[seat] > 0:
                tags.append(marks.added(added[seat], left + size / 2, y + size * 0.3 + _TAG_ROOM))
            left += size
        top += height
    return svg.group(*counters, label, *tags, data_land=land)


def _rows(friends: Sequence[int]) -> list[list[Seat]]:
    seats = sorted((seat for seat, count in enumerate(friends) if count), key=lambda s: -friends[s])
    across = 2 if len(seats) == 4 else 3
    return [seats[first : first + across] for first in range(0, len(seats), across)]


def _label(scene: Scene[BottleBoard], land: Land, y: float) -> str:
    place = atlas.PLACES[land]
    half = marks.label_width(place.label) / 2
    x = min(place.x, atlas.WIDTH - half - 2)
    if land == marks.land_in_question(scene):
        label = marks.label(place.label, x, y, INK, framed=True)
    elif marks.shows_reach(scene) and land in scene.view.reach:
        label = marks.label(place.label, x, y, PAPER, framed=True)
    else:
        label = marks.label(place.label, x, y, _fill(scene, land))
    if land in marks.own_cards(scene):
        label += marks.bottle(x - half - _BOTTLE_ROOM / 2, y)
    return label


@cache
def _outline(land: Land) -> str:
    return "".join(map(_closed, atlas.outlines()[land]))


@cache
def _borders() -> str:
    """Every coast and border, once."""
    return _joined(_edges(LANDS))


@cache
def _air_borders() -> str:
    pairs = combinations((_edges(sorted(region)) for region in AIR_REGIONS), 2)
    return _joined(
        edge for ours, theirs in pairs for edge in ours if edge[::-1] in theirs or edge in theirs
    )


def _edges(lands: Iterable[Land]) -> dict[Edge, None]:
    edges: dict[Edge, None] = {}
    for land in lands:
        for ring in atlas.outlines()[land]:
            edges |= {edge: None for edge in pairwise((*ring, ring[0])) if edge[::-1] not in edges}
    return edges


def _joined(edges: Iterable[Edge]) -> str:
    steps, pen = [], None
    for start, end in edges:
        steps.append(f"{'' if start == pen else 'M' + _spelled([start])} {_spelled([end])}")
        pen = end
    return "".join(steps)


def _closed(ring: Ring) -> str:
    return f"M{_spelled(ring)}Z"


def _curve(route: Sequence[Point]) -> str:
    first, *bends, last = route
    if not bends:
        return f"M{_spelled(route)}"
    stops = [*(((ax + bx) // 2, (ay + by) // 2) for (ax, ay), (bx, by) in pairwise(bends)), last]
    return f"M{_spelled([first])}" + "".join(
        f"Q{_spelled(arc)}" for arc in zip(bends, stops, strict=True)
    )


def _spelled(points: Iterable[Point]) -> str:
    return " ".join(f"{x} {y}" for x, y in points)
