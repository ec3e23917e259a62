"""Where things lie on the map. `scripts/make_world_outlines.py` makes the outlines."""

import json
from dataclasses import dataclass
from functools import cache
from importlib import resources

from bottlepost.domain.games.bottle.world import Land

Point = tuple[int, int]
Ring = tuple[Point, ...]

WIDTH = 1200
MARGIN = 24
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
    "alberta": Place("Alberta", 98, 310),
    "ontario": Place("Ontario", 214, 322),
    "quebec": Place("Quebec", 328, 348),
    "western-united-states": Place("West US", 96, 452),
    "eastern-united-states": Place("East US", 230, 482),
    "central-america": Place("C America", 124, 612),
    "venezuela": Place("Venezuela", 226, 766),
    "peru": Place("Peru", 146, 908),
    "brazil": Place("Brazil", 302, 914),
    "argentina": Place("Argentina", 222, 1100),
    "iceland": Place("Iceland", 462, 202),
    "scandinavia": Place("Scandinavia", 606, 150),
    "great-britain": Place("Britain", 448, 352),
    "northern-europe": Place("N Europe", 592, 404),
    "western-europe": Place("W Europe", 458, 536),
    "southern-europe": Place("S Europe", 622, 530),
    "ukraine": Place("Ukraine", 706, 296),
    "north-africa": Place("North Africa", 486, 802),
    "egypt": Place("Egypt", 618, 748),
    "east-africa": Place("E Africa", 690, 912),
    "congo": Place("Congo", 580, 976),
    "south-africa": Place("S Africa", 622, 1134),
    "madagascar": Place("Madagascar", 812, 1106),
    "ural": Place("Ural", 824, 274),
    "siberia": Place("Siberia", 904, 140),
    "yakutsk": Place("Yakutsk", 1020, 118),
    "kamchatka": Place("Kamchatka", 1136, 160),
    "irkutsk": Place("Irkutsk", 1014, 274),
    "mongolia": Place("Mongolia", 1028, 422),
    "japan": Place("Japan", 1140, 524),
    "afghanistan": Place("Afghanistan", 820, 452),
    "china": Place("China", 966, 556),
    "middle-east": Place("Mideast", 754, 652),
    "india": Place("India", 878, 696),
    "siam": Place("Siam", 1008, 734),
    "indonesia": Place("Indonesia", 962, 938),
    "new-guinea": Place("New Guinea", 1134, 890),
    "western-australia": Place("W Australia", 984, 1140),
    "eastern-australia": Place("E Australia", 1124, 1170),
}

# Each lane runs from a port in the first land, by way of any bends, to a port in the second.
LANES: dict[tuple[Land, Land], tuple[Point, ...]] = {
    ("alaska", "kamchatka"): ((52, 94), (52, -4), (200, -4), (1000, -4), (1130, -4), (1130, 88)),
    ("brazil", "north-africa"): ((368, 874), (420, 864)),
    ("east-africa", "madagascar"): ((716, 1010), (818, 1044)),
    ("east-africa", "middle-east"): ((700, 836), (752, 786)),
    ("eastern-australia", "new-guinea"): ((1118, 1070), (1172, 926)),
    ("egypt", "southern-europe"): ((672, 688), (650, 622)),
    ("great-britain", "iceland"): ((458, 300), (456, 226)),
    ("great-britain", "northern-europe"): ((486, 380), (530, 372)),
    ("great-britain", "scandinavia"): ((470, 306), (544, 258)),
    ("great-britain", "western-europe"): ((468, 398), (472, 460)),
    ("greenland", "iceland"): ((384, 134), (428, 182)),
    ("greenland", "northwest-territory"): ((342, 134), (292, 176)),
    ("greenland", "ontario"): ((352, 156), (340, 246), (262, 206), (240, 260)),
    ("greenland", "quebec"): ((364, 172), (378, 240), (340, 278)),
    ("iceland", "scandinavia"): ((496, 208), (544, 222)),
    ("indonesia", "new-guinea"): ((1034, 950), (1104, 878)),
    ("indonesia", "siam"): ((996, 896), (1000, 836)),
    ("indonesia", "western-australia"): ((984, 984), (1004, 1070)),
    ("japan", "kamchatka"): ((1172, 408), (1192, 310), (1160, 222)),
    ("japan", "mongolia"): ((1160, 450), (1076, 452)),
    ("madagascar", "south-africa"): ((788, 1158), (676, 1180)),
    ("new-guinea", "western-australia"): ((1140, 916), (1046, 1056)),
    ("north-africa", "southern-europe"): ((530, 672), (578, 634)),
    ("north-africa", "western-europe"): ((452, 672), (440, 598)),
    ("northern-europe", "scandinavia"): ((612, 342), (600, 268)),
}

# The sea round Europe and Africa. The other two air regions lie on either side of it.
MIDDLE_AIR_REGION: Ring = (
    *((474, TOP), (474, 110), (394, 170), (394, 1000), (394, BOTTOM), (876, BOTTOM)),
    *((876, 1000), (800, 830), (724, 830), (694, 720), (690, 600), (790, 560), (790, TOP)),
)


@cache
def outlines() -> dict[Land, tuple[Ring, ...]]:
    source = resources.files("bottlepost.projections.games.bottle") / "outlines.json"
    return {
        land: tuple(tuple(zip(ring[::2], ring[1::2], strict=True)) for ring in rings)
        for land, rings in json.loads(source.read_bytes())["lands"].items()
    }
