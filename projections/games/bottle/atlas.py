"""Where things lie on the map. `scripts/make_world_outlines.py` makes the outlines."""

import json
from dataclasses import dataclass
from functools import cache
from importlib import resources
from itertools import pairwise

from bottlepost.domain.games.bottle.world import Land

Point = tuple[int, int]
Ring = tuple[Point, ...]

TOP, BOTTOM = -20, 1290


@dataclass(frozen=True, slots=True)
class Place:
    """The middle of a land's label and counters. A player can type the label as it stands."""

    label: str
    x: int
    y: int


PLACES = {
    "alaska": Place("Alaska", 64, 166),
    "northwest-territory": Place("NW Territory", 205, 158),
    "greenland": Place("Greenland", 372, 72),
    "alberta": Place("Alberta", 92, 306),
    "ontario": Place("Ontario", 212, 324),
    "quebec": Place("Quebec", 330, 340),
    "western-united-states": Place("West US", 96, 452),
    "eastern-united-states": Place("East US", 230, 482),
    "central-america": Place("C America", 124, 612),
    "venezuela": Place("Venezuela", 244, 772),
    "peru": Place("Peru", 140, 908),
    "brazil": Place("Brazil", 302, 914),
    "argentina": Place("Argentina", 222, 1100),
    "iceland": Place("Iceland", 462, 202),
    "scandinavia": Place("Scandinavia", 606, 150),
    "great-britain": Place("Britain", 452, 356),
    "northern-europe": Place("N Europe", 590, 400),
    "western-europe": Place("W Europe", 458, 536),
    "southern-europe": Place("S Europe", 622, 536),
    "ukraine": Place("Ukraine", 706, 284),
    "north-africa": Place("N Africa", 486, 802),
    "egypt": Place("Egypt", 618, 748),
    "east-africa": Place("E Africa", 692, 906),
    "congo": Place("Congo", 576, 980),
    "south-africa": Place("S Africa", 622, 1134),
    "madagascar": Place("Madagascar", 812, 1106),
    "ural": Place("Ural", 828, 282),
    "siberia": Place("Siberia", 898, 150),
    "yakutsk": Place("Yakutsk", 1014, 118),
    "kamchatka": Place("Kamchatka", 1136, 160),
    "irkutsk": Place("Irkutsk", 1018, 274),
    "mongolia": Place("Mongolia", 1028, 422),
    "japan": Place("Japan", 1140, 524),
    "afghanistan": Place("Afghanistan", 820, 452),
    "china": Place("China", 966, 556),
    "middle-east": Place("Mideast", 754, 652),
    "india": Place("India", 878, 696),
    "siam": Place("Siam", 1008, 734),
    "indonesia": Place("Indonesia", 962, 938),
    "new-guinea": Place("New Guinea", 1132, 896),
    "western-australia": Place("W Australia", 984, 1140),
    "eastern-australia": Place("E Australia", 1124, 1170),
}

# Each lane runs from a port in the first land, by way of any bends, to a port in the second.
LANES: dict[tuple[Land, Land], tuple[Point, ...]] = {
    ("alaska", "kamchatka"): ((52, 94), (52, -4), (200, -4), (1000, -4), (1130, -4), (1130, 88)),
    ("brazil", "north-africa"): ((368, 874), (428, 862)),
    ("east-africa", "madagascar"): ((716, 1010), (821, 1046)),
    ("east-africa", "middle-east"): ((694, 838), (752, 786)),
    ("eastern-australia", "new-guinea"): ((1118, 1070), (1172, 926)),
    ("egypt", "southern-europe"): ((672, 688), (650, 622)),
    ("great-britain", "iceland"): ((446, 302), (450, 226)),
    ("great-britain", "northern-europe"): ((486, 380), (530, 372)),
    ("great-britain", "scandinavia"): ((463, 314), (544, 258)),
    ("great-britain", "western-europe"): ((468, 398), (472, 460)),
    ("greenland", "iceland"): ((384, 134), (428, 182)),
    ("greenland", "northwest-territory"): ((347, 134), (292, 176)),
    ("greenland", "ontario"): ((354, 156), (336, 250), (274, 216), (232, 259)),
    ("greenland", "quebec"): ((364, 172), (378, 240), (340, 278)),
    ("iceland", "scandinavia"): ((496, 208), (544, 222)),
    ("indonesia", "new-guinea"): ((1034, 950), (1104, 878)),
    ("indonesia", "siam"): ((1000, 899), (1000, 836)),
    ("indonesia", "western-australia"): ((984, 984), (1004, 1070)),
    ("japan", "kamchatka"): ((1172, 408), (1192, 310), (1155, 217)),
    ("japan", "mongolia"): ((1160, 450), (1076, 452)),
    ("madagascar", "south-africa"): ((788, 1158), (666, 1181)),
    ("new-guinea", "western-australia"): ((1140, 916), (1046, 1056)),
    ("north-africa", "southern-europe"): ((530, 672), (578, 634)),
    ("north-africa", "western-europe"): ((452, 672), (440, 598)),
    ("northern-europe", "scandinavia"): ((612, 342), (600, 268)),
}

# The sea round Europe and Africa. The other two air regions lie on either side of it.
MIDDLE_AIR_REGION: Ring = (
    *((474, TOP), (474, 110), (394, 170), (394, BOTTOM), (876, BOTTOM)),
    *((876, 1000), (800, 830), (724, 830), (694, 720), (690, 600), (790, 560), (790, TOP)),
)


def course(route: tuple[Point, ...]) -> tuple[tuple[float, float], ...]:
    """A lane's route with its bends rounded, by cutting every corner a few times over."""
    points: list[tuple[float, float]] = list(route)
    for _ in range(4 if len(route) > 2 else 0):
        cuts = [
            (ax + (bx - ax) * share, ay + (by - ay) * share)
            for (ax, ay), (bx, by) in pairwise(points)
            for share in (0.25, 0.75)
        ]
        points = [route[0], *cuts[1:-1], route[-1]]
    return tuple(points)


@cache
def outlines() -> dict[Land, tuple[Ring, ...]]:
    source = resources.files("bottlepost.projections.games.bottle") / "outlines.json"
    return {
        land: tuple(tuple(zip(ring[::2], ring[1::2], strict=True)) for ring in rings)
        for land, rings in json.loads(source.read_bytes())["lands"].items()
    }
