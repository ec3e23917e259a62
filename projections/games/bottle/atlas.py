"""Where things lie on the map. `scripts/make_world_outlines.py` makes the outlines."""

import json
from dataclasses import dataclass
from functools import cache
from importlib import resources

from bottlepost.domain.games.bottle.world import Land

Point = tuple[int, int]
Ring = tuple[Point, ...]

WIDTH = 1200
TOP, BOTTOM = -22, 1078


@dataclass(frozen=True, slots=True)
class Place:
    """The middle of a land's label and counters. A player can type the label as it stands."""

    label: str
    x: int
    y: int


PLACES = {
    "alaska": Place("Alaska", 66, 136),
    "northwest-territory": Place("NW Territory", 205, 132),
    "greenland": Place("Greenland", 376, 66),
    "alberta": Place("Alberta", 106, 260),
    "ontario": Place("Ontario", 214, 262),
    "quebec": Place("Quebec", 324, 282),
    "western-united-states": Place("West US", 96, 376),
    "eastern-united-states": Place("East US", 230, 402),
    "central-america": Place("C America", 124, 510),
    "venezuela": Place("Venezuela", 226, 638),
    "peru": Place("Peru", 146, 756),
    "brazil": Place("Brazil", 302, 762),
    "argentina": Place("Argentina", 222, 916),
    "iceland": Place("Iceland", 470, 158),
    "scandinavia": Place("Scandinavia", 604, 128),
    "great-britain": Place("Britain", 450, 284),
    "northern-europe": Place("N Europe", 586, 334),
    "western-europe": Place("W Europe", 458, 446),
    "southern-europe": Place("S Europe", 622, 442),
    "ukraine": Place("Ukraine", 706, 246),
    "north-africa": Place("North Africa", 486, 668),
    "egypt": Place("Egypt", 622, 614),
    "east-africa": Place("E Africa", 684, 752),
    "congo": Place("Congo", 586, 812),
    "south-africa": Place("S Africa", 626, 946),
    "madagascar": Place("Madagascar", 802, 924),
    "ural": Place("Ural", 822, 216),
    "siberia": Place("Siberia", 906, 120),
    "yakutsk": Place("Yakutsk", 1018, 108),
    "kamchatka": Place("Kamchatka", 1136, 132),
    "irkutsk": Place("Irkutsk", 1014, 228),
    "mongolia": Place("Mongolia", 1028, 352),
    "japan": Place("Japan", 1142, 420),
    "afghanistan": Place("Afghanistan", 820, 376),
    "china": Place("China", 966, 464),
    "middle-east": Place("Mideast", 754, 544),
    "india": Place("India", 878, 580),
    "siam": Place("Siam", 1008, 612),
    "indonesia": Place("Indonesia", 984, 786),
    "new-guinea": Place("New Guinea", 1128, 756),
    "western-australia": Place("W Australia", 986, 938),
    "eastern-australia": Place("E Australia", 1122, 962),
}

# Each lane runs from a port in the first land, by way of any bends, to a port in the second.
LANES: dict[tuple[Land, Land], tuple[Point, ...]] = {
    ("alaska", "kamchatka"): ((52, 80), (52, -6), (200, -6), (1000, -6), (1140, -6), (1140, 72)),
    ("brazil", "north-africa"): ((366, 728), (418, 716)),
    ("east-africa", "madagascar"): ((716, 840), (786, 884)),
    ("east-africa", "middle-east"): ((704, 700), (752, 656)),
    ("eastern-australia", "new-guinea"): ((1110, 878), (1160, 786)),
    ("egypt", "southern-europe"): ((660, 572), (650, 518)),
    ("great-britain", "iceland"): ((436, 232), (440, 182)),
    ("great-britain", "northern-europe"): ((488, 296), (534, 302)),
    ("great-britain", "scandinavia"): ((464, 236), (542, 208)),
    ("great-britain", "western-europe"): ((458, 326), (470, 384)),
    ("greenland", "iceland"): ((392, 114), (436, 140)),
    ("greenland", "northwest-territory"): ((340, 96), (284, 122)),
    ("greenland", "ontario"): ((356, 138), (340, 200), (262, 180), (240, 216)),
    ("greenland", "quebec"): ((368, 154), (376, 200), (340, 232)),
    ("iceland", "scandinavia"): ((506, 172), (546, 178)),
    ("indonesia", "new-guinea"): ((1046, 756), (1090, 726)),
    ("indonesia", "siam"): ((1012, 744), (1004, 696)),
    ("indonesia", "western-australia"): ((1012, 822), (1008, 884)),
    ("japan", "kamchatka"): ((1170, 322), (1188, 250), (1160, 182)),
    ("japan", "mongolia"): ((1140, 388), (1078, 392)),
    ("madagascar", "south-africa"): ((778, 970), (682, 964)),
    ("new-guinea", "western-australia"): ((1126, 782), (1046, 870)),
    ("north-africa", "southern-europe"): ((532, 560), (574, 528)),
    ("north-africa", "western-europe"): ((452, 560), (440, 498)),
    ("northern-europe", "scandinavia"): ((608, 286), (600, 222)),
}


@cache
def outlines() -> dict[Land, tuple[Ring, ...]]:
    source = resources.files("bottlepost.projections.games.bottle") / "outlines.json"
    return {
        land: tuple(tuple(zip(ring[::2], ring[1::2], strict=True)) for ring in rings)
        for land, rings in json.loads(source.read_bytes())["lands"].items()
    }
