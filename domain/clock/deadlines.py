"""How long a seat has for each decision, written like `48h`."""

import re

from bottlepost.domain.language.prose import quoted
from bottlepost.domain.language.refusals import InvalidInput
from bottlepost.domain.language.words import tidy

UNITS = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60, "s": 1}
DEFAULT_SECONDS = 72 * UNITS["h"]
LONGEST_SECONDS = 365 * UNITS["d"]

_SPAN = re.compile(r"([0-9]{1,9}) ?(w|weeks?|d|days?|h|hours?|m|min|minutes?|s|seconds?)")


def seconds_in(text: str) -> int | None:
    span = _SPAN.fullmatch(tidy(text).casefold())
    return int(span[1]) * UNITS[span[2][0]] if span else None


def read_deadline(text: str | None) -> int | None:
    """Seconds, or None for a game without deadlines."""
    if text is None:
        return DEFAULT_SECONDS
    spelling = tidy(text).casefold()
    if spelling in ("none", "off"):
        return None
    seconds = seconds_in(spelling) or 0
    if not 0 < seconds <= LONGEST_SECONDS:
        raise InvalidInput(
            f"The deadline cannot be {quoted(text)}. Give a time from 1s to 365d, such as 30m, "
            "48h or 7d, or none."
        )
    return seconds


def spell_deadline(seconds: int | None) -> str:
    if seconds is None:
        return "none"
    if seconds % UNITS["d"] == 0 and seconds > DEFAULT_SECONDS:
        return f"{seconds // UNITS['d']}d"
    unit = next(unit for unit in "hms" if seconds % UNITS[unit] == 0)
    return f"{seconds // UNITS[unit]}{unit}"
