from itertools import combinations

import pytest
from shapely import LineString, Point, Polygon, unary_union

from bottlepost.domain.games.bottle.moves import LAND_NAMES
from bottlepost.domain.games.bottle.world import AIR_REGIONS, BY_FOOT, LANDS, SEA_LANES
from bottlepost.domain.language.words import words_of
from bottlepost.projections.games.bottle import atlas

SHAPES = {
    land: unary_union([Polygon(ring) for ring in rings]) for land, rings in atlas.outlines().items()
}
# In the map's units, of which a phone shows three to a point.
SHORTEST_BORDER = 20
NARROWEST_STRAIT = 9


def course(lane):
    return LineString(atlas.course(atlas.LANES[lane]))


def test_the_map_has_the_games_lands_and_lanes():
    assert sorted(SHAPES) == sorted(atlas.PLACES) == list(LANDS)
    assert sorted(atlas.LANES) == sorted(SEA_LANES)


@pytest.mark.parametrize("land", LANDS)
def test_a_land_shares_a_visible_border_with_each_neighbour_on_foot(land):
    shared = {other: (SHAPES[land].boundary & SHAPES[other]).length for other in BY_FOOT[land]}
    assert {other for other, length in shared.items() if length < SHORTEST_BORDER} == set()


@pytest.mark.parametrize("land", LANDS)
def test_a_land_comes_near_no_other(land):
    near = {other for other in LANDS if SHAPES[land].distance(SHAPES[other]) < NARROWEST_STRAIT}
    assert near == {land, *BY_FOOT[land]}


@pytest.mark.parametrize("land", LANDS)
def test_a_label_lies_on_its_land_and_can_be_typed(land):
    place = atlas.PLACES[land]
    spot = Point(place.x, place.y)
    assert min(LANDS, key=lambda other: SHAPES[other].distance(spot)) == land
    assert LAND_NAMES.read(words_of(place.label)) == land


@pytest.mark.parametrize("lane", SEA_LANES, ids="/".join)
def test_a_lane_joins_its_two_lands_and_touches_no_other(lane):
    first, *_, last = course(lane).coords
    assert SHAPES[lane[0]].contains(Point(first))
    assert SHAPES[lane[1]].contains(Point(last))
    assert {land for land in LANDS if SHAPES[land].distance(course(lane)) < 3} == set(lane)


def test_lanes_keep_clear_of_each_other():
    pairs = combinations(SEA_LANES, 2)
    assert [(a, b) for a, b in pairs if course(a).distance(course(b)) < 12] == []


def test_the_darker_sea_holds_europe_and_africa():
    sea = Polygon(atlas.MIDDLE_AIR_REGION)
    held = {land for land in LANDS if (SHAPES[land] & sea).area > 0.9 * SHAPES[land].area}
    assert held == next(region for region in AIR_REGIONS if "egypt" in region)
