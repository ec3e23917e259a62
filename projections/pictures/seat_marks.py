"""How a picture points to a seat: by a counter of its colour and shape, or by name."""

import unicodedata

from bottlepost.domain.rules.seats import COLOURS, Seat
from bottlepost.projections.pictures import svg
from bottlepost.projections.pictures.palette import INK, SEAT_STYLES, Shape
from bottlepost.projections.pictures.typeface import can_write, shortened, width_of

# Each outline is about this wide, and centred on the origin.
_DRAWN_SIZE = 40
_OUTLINES: dict[Shape, str] = {
    "circle": "M-20 0a20 20 0 0 0 40 0a20 20 0 0 0-40 0Z",
    "square": "M-18-18H18V18H-18Z",
    "diamond": "M0-25 23 0 0 25-23 0Z",
    "house": "M0-24 20-7 15 18H-15L-20-7Z",
    "shield": "M-19-17H19V5L0 24-19 5Z",
    "spool": "M-20-18H20L14 0 20 18H-20L-14 0Z",
}
_FIGURE_SIZE = 31
_FIGURE_ROOM = 28


def counter(seat: Seat, x: float, y: float, size: float, figure: str = "") -> str:
    style = SEAT_STYLES[seat]
    parts = [svg.path(_OUTLINES[style.shape], fill=style.fill, stroke=INK, stroke_width=1.6)]
    if figure:
        fitted = min(_FIGURE_SIZE, _FIGURE_ROOM / width_of(figure, 1))
        parts.append(svg.text(figure, 0, 0, fitted, anchor="middle", fill=style.ink, bold=True))
    return svg.scaled(x, y, size / _DRAWN_SIZE, *parts)


def written_name(name: str, seat: Seat, size: float, room: float) -> str:
    """The name cut to fit, or the seat's colour if the font lacks one of its letters."""
    composed = unicodedata.normalize("NFC", name)
    return shortened(composed if can_write(composed) else COLOURS[seat].title(), size, room)
