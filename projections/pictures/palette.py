"""The seats' colours. They differ in lightness as well as hue, and each has a shape of its own."""

from dataclasses import dataclass
from typing import Literal

Shape = Literal["circle", "square", "diamond", "house", "shield", "spool"]

INK = "#15202b"
FAINT_INK = "#4d5966"
PAPER = "#ffffff"


@dataclass(frozen=True, slots=True)
class SeatStyle:
    fill: str
    # The colour of writing on the fill.
    ink: str
    # A pale version of the fill, for wide areas that carry writing in INK.
    tint: str
    shape: Shape


# In the order of `domain.rules.seats.COLOURS`.
SEAT_STYLES = (
    SeatStyle("#b8121b", PAPER, "#f59c9c", "circle"),
    SeatStyle("#62b4ff", INK, "#9fcdfb", "square"),
    SeatStyle("#00806a", PAPER, "#8fd6b4", "diamond"),
    SeatStyle("#fff056", INK, "#fbf19a", "house"),
    SeatStyle("#5b21a8", PAPER, "#c6a9ee", "shield"),
    SeatStyle("#ee7a10", INK, "#fcc384", "spool"),
)


def mixed(colour: str, other: str) -> str:
    """The colour half-way between two that are written #rrggbb."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes((a + b) // 2 for a, b in pairs).hex()
