"""The map: 42 lands, 58 land borders, 25 sea lanes and 3 air regions."""

from collections.abc import Mapping

Land = str

_CONTINENTS = {
    "north-america": (
        "alaska alberta central-america eastern-united-states greenland northwest-territory "
        "ontario quebec western-united-states"
    ),
    "south-america": ("argentina brazil peru venezuela"),
    "europe": (
        "great-britain iceland northern-europe scandinavia southern-europe ukraine western-europe"
    ),
    "africa": ("congo east-africa egypt madagascar north-africa south-africa"),
    "asia": (
        "afghanistan china india irkutsk japan kamchatka middle-east mongolia siam siberia "
        "ural yakutsk"
    ),
    "australia": ("eastern-australia indonesia new-guinea western-australia"),
}
_AIR_REGIONS = (("north-america", "south-america"), ("europe", "africa"), ("asia", "australia"))

# Each border and lane is listed once, under the land that comes first in the alphabet.
_LAND_BORDERS = {
    "afghanistan": "china india middle-east ukraine ural",
    "alaska": "alberta northwest-territory",
    "alberta": "northwest-territory ontario western-united-states",
    "argentina": "brazil peru",
    "brazil": "peru venezuela",
    "central-america": "eastern-united-states venezuela western-united-states",
    "china": "india mongolia siam siberia ural",
    "congo": "east-africa north-africa south-africa",
    "east-africa": "egypt north-africa south-africa",
    "eastern-australia": "western-australia",
    "eastern-united-states": "ontario quebec western-united-states",
    "egypt": "middle-east north-africa",
    "india": "middle-east siam",
    "irkutsk": "kamchatka mongolia siberia yakutsk",
    "kamchatka": "mongolia yakutsk",
    "middle-east": "southern-europe ukraine",
    "mongolia": "siberia",
    "northern-europe": "southern-europe ukraine western-europe",
    "northwest-territory": "ontario",
    "ontario": "quebec western-united-states",
    "peru": "venezuela",
    "scandinavia": "ukraine",
    "siberia": "ural yakutsk",
    "southern-europe": "ukraine western-europe",
    "ukraine": "ural",
}
_SEA_LANES = {
    "alaska": "kamchatka",
    "brazil": "north-africa",
    "east-africa": "madagascar middle-east",
    "eastern-australia": "new-guinea",
    "egypt": "southern-europe",
    "great-britain": "iceland northern-europe scandinavia western-europe",
    "greenland": "iceland northwest-territory ontario quebec",
    "iceland": "scandinavia",
    "indonesia": "new-guinea siam western-australia",
    "japan": "kamchatka mongolia",
    "madagascar": "south-africa",
    "new-guinea": "western-australia",
    "north-africa": "southern-europe western-europe",
    "northern-europe": "scandinavia",
}


def _pairs(table: Mapping[Land, str]) -> tuple[tuple[Land, Land], ...]:
    return tuple((land, other) for land, others in table.items() for other in others.split())


def _joined(pairs: tuple[tuple[Land, Land], ...]) -> dict[Land, frozenset[Land]]:
    both_ways = [*pairs, *((b, a) for a, b in pairs)]
    return {land: frozenset(b for a, b in both_ways if a == land) for land in LANDS}


CONTINENTS = {continent: tuple(lands.split()) for continent, lands in _CONTINENTS.items()}
LANDS = tuple(sorted(land for lands in CONTINENTS.values() for land in lands))
LAND_BORDERS = _pairs(_LAND_BORDERS)
SEA_LANES = _pairs(_SEA_LANES)
AIR_REGIONS = tuple(frozenset(CONTINENTS[a] + CONTINENTS[b]) for a, b in _AIR_REGIONS)

BY_FOOT = _joined(LAND_BORDERS)
BY_SEA = _joined(SEA_LANES)

NICKNAMES = {
    "britain": "great-britain",
    "uk": "great-britain",
    "mideast": "middle-east",
    "nw territory": "northwest-territory",
    "northwest territories": "northwest-territory",
    **{
        f"{side} {us}": "eastern-united-states"
        for side in ("eastern", "east", "e")
        for us in ("us", "usa")
    },
    **{
        f"{side} {us}": "western-united-states"
        for side in ("western", "west", "w")
        for us in ("us", "usa")
    },
}


def title_of(name: str) -> str:
    """`east-africa` as it is written in a sentence."""
    return name.replace("-", " ").title()
