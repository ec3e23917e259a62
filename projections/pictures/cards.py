"""Playing cards. Suits are drawn, since the font has no signs for them."""

from bottlepost.domain.rules.cards import RED_SUITS, Card
from bottlepost.projections.pictures import svg
from bottlepost.projections.pictures.palette import INK, PAPER

RED_INK = "#c0152b"
# A card's height over its width.
CARD_RATIO = 1.4

# Each suit's sign is about this tall, and centred on the origin.
_DRAWN_SIZE = 40
_STEM = "M0 2Q-1 15-7 20H7Q1 15 0 2Z"
_SIGNS = {
    "C": (
        "M-9-10a9 9 0 0 0 18 0a9 9 0 0 0-18 0ZM-19 5a9 9 0 0 0 18 0a9 9 0 0 0-18 0Z"
        f"M1 5a9 9 0 0 0 18 0a9 9 0 0 0-18 0ZM-5-4V6H5V-4Z{_STEM}"
    ),
    "D": "M0-20 16 0 0 20-16 0Z",
    "H": "M0 19C-8 9-19 2-19-8C-19-20-3-22 0-9C3-22 19-20 19-8C19 2 8 9 0 19Z",
    "S": f"M0-20C-7-10-18-4-18 4C-18 14-4 16 0 6C4 16 18 14 18 4C18-4 7-10 0-20Z{_STEM}",
}


def ink_of(suit: str) -> str:
    return RED_INK if suit in RED_SUITS else INK


def suit_sign(suit: str, x: float, y: float, size: float) -> str:
    sign = svg.path(_SIGNS[suit], fill=ink_of(suit))
    return svg.scaled(x, y, size / _DRAWN_SIZE, sign)


def card_face(card: Card, x: float, y: float, width: float, fill: str = PAPER) -> str:
    """An upright card with its top left corner at `x` and `y`."""
    rank, suit = card[0].replace("T", "10"), card[1]
    middle, height, ink = x + width / 2, width * CARD_RATIO, ink_of(suit)
    return svg.group(
        svg.rect(x, y, width, height, rx=width / 9, fill=fill, stroke=INK, stroke_width=2),
        svg.text(rank, middle, y + width * 0.4, width * 0.6, anchor="middle", fill=ink, bold=True),
        suit_sign(suit, middle, y + width, width * 0.52),
    )
