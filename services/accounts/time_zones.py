"""The zone in which a player is shown times. It is kept by name: `Europe/Paris`, `UTC+05:30`."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from bottlepost.domain.language.prose import did_you_mean, quoted
from bottlepost.domain.language.refusals import InvalidInput
from bottlepost.domain.language.words import closest, unwrapped
from bottlepost.services.store import ports

MOST_MINUTES = 14 * 60
# Whoever says EST means summer time too. CST, IST and BST each name several zones.
_SPOKEN = {
    "America/Los_Angeles": "pst pdt",
    "America/Denver": "mst mdt",
    "America/New_York": "est edt",
    "Europe/Paris": "cet cest",
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?", re.IGNORECASE)


def zone_of(directory: ports.Directory, player: str) -> tzinfo:
    name = directory.zone_of(player) or "UTC"
    if (minutes := _minutes_in(name)) is not None:
        return timezone(timedelta(minutes=minutes))
    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError:
        return UTC


def read_zone(typed: str) -> str:
    """A zone's full name, its city, or an offset from UTC."""
    text = unwrapped(typed)
    if (minutes := _minutes_in(text)) is not None:
        return name_of_offset(minutes)
    key = text.casefold().replace(" ", "_")
    if key in _zones():
        return _zones()[key]
    # Abbreviations that are a letter apart are hours apart.
    near = dict.fromkeys(_zones()[each] for each in closest(key, _zones()) if len(key) > 4)
    advice = did_you_mean(near) or " Give one like Europe/Paris, New York or UTC+2."
    raise InvalidInput(f"We know no time zone {quoted(typed)}.{advice}")


def name_of_offset(minutes: int) -> str:
    return str(timezone(timedelta(minutes=minutes)))


def _minutes_in(text: str) -> int | None:
    found = _OFFSET.fullmatch(text)
    minutes = int(found[2]) * 60 + int(found[3] or 0) if found else 0
    if found is None or minutes > MOST_MINUTES:
        return None
    return -minutes if found[1] == "-" else minutes


@cache
def _zones() -> dict[str, str]:
    # The zones under Etc have their signs the wrong way round.
    names = sorted(n for n in available_timezones() if n[0].isupper() and "Etc/" not in n)
    by_city = {name.rpartition("/")[2].casefold(): name for name in reversed(names)}
    spoken = {short: name for name, shorts in _SPOKEN.items() for short in shorts.split()}
    return by_city | {name.casefold(): name for name in names} | spoken
