"""The fifteen orders, of which each seat has one token each."""

from collections.abc import Iterable

Token = str

BASIC = ("plus1", "plus2", "recruit", "bonus", "back")
REUSABLE = ("plus3", "spread", "bonus2", "negate", "score")
ONE_SHOTS = ("swap", "surge", "shift", "sway", "flip")
TOKENS = (*BASIC, *REUSABLE, *ONE_SHOTS)

# How far a token moves its owner's marker, with nothing to be decided.
STEPS = {"plus1": 1, "plus2": 2, "plus3": 3, "spread": 1}

RECRUITS = 2
NEGATED_BELOW = 2
SURGE_TOTAL = 5
SURGE_AREAS = 3
SWAY_TOTAL = 5
SWAY_AREAS = 2
FLIP_STEPS = 3


def in_order(tokens: Iterable[Token]) -> tuple[Token, ...]:
    return tuple(sorted(tokens, key=TOKENS.index))
