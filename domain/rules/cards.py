"""Ordinary playing cards. A card is its rank and then its suit: `AS`, `TH`, `7C`."""

import re
from collections.abc import Sequence

Card = str

SUIT_NAMES = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
RED_SUITS = "DH"
# Games differ on where the ace stands, so this is no order.
RANK_NAMES = {
    "A": "ace",
    **{str(number): str(number) for number in range(2, 10)},
    "T": "10",
    "J": "jack",
    "Q": "queen",
    "K": "king",
}

_SUITS = {
    spelling: suit
    for (suit, name), signs in zip(SUIT_NAMES.items(), ("♣♧", "♦♢", "♥♡", "♠♤"), strict=True)
    for spelling in (suit.lower(), name.lower(), name.lower().removesuffix("s"), *signs)
}
_RANKS = {
    **{rank.lower(): rank for rank in RANK_NAMES},
    **{name: rank for rank, name in RANK_NAMES.items()},
    **dict(zip(("two", "three", "four", "five", "six"), "23456", strict=True)),
    **dict(zip(("seven", "eight", "nine", "ten"), "789T", strict=True)),
}
_RANK, _SUIT = "|".join(_RANKS), "|".join(_SUITS)
_CARD = re.compile(rf"({_RANK}) ?(?:of )?({_SUIT})|({_SUIT}) ?({_RANK})")


def suit_in(word: str) -> str | None:
    """`h`, `hearts` or `♥`, as `words_of` gives it."""
    return _SUITS.get(word)


def rank_in(word: str) -> str | None:
    return _RANKS.get(word)


def card_in(words: Sequence[str]) -> Card | None:
    """The card that these words are, all of them: `10h`, `♠a`, `sa`, `ace of spades`."""
    match = _CARD.fullmatch(" ".join(words))
    return _RANKS[match[1] or match[4]] + _SUITS[match[2] or match[3]] if match else None


def title_of_card(card: Card) -> str:
    return f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"
