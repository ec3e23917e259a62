"""The two bonus tracks."""

from typing import Literal

Track = Literal["points", "special"]
Special = Literal["raise", "extra", "regain"]

TRACKS: tuple[Track, ...] = ("points", "special")
SQUARES = 3
SQUARE_POINTS = (1, 2, 3)
