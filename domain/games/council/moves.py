"""The moves, each with its canonical spelling."""

from dataclasses import dataclass

from bottlepost.domain.games.council.kingdoms import (
    ASCENDANTS,
    KINGDOMS,
    VOTES_IN_YEAR,
    Ascendant,
    leaders,
)
from bottlepost.domain.rules.cards import Card

# The votes that a bridge player's level leaves uncounted: level 4 is a promise of 10.
BOOK = 6


@dataclass(frozen=True, slots=True)
class Bid:
    votes: int
    kingdom: Ascendant

    def __str__(self) -> str:
        # Too few votes to be legal. Without the word, they would be read back as a level.
        unit = " votes" if self.votes <= BOOK else ""
        return f"bid {self.votes}{unit} {self.kingdom}"

    @property
    def height(self) -> tuple[int, int]:
        return self.votes, ASCENDANTS.index(self.kingdom)


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Double:
    def __str__(self) -> str:
        return "double"


@dataclass(frozen=True, slots=True)
class Redouble:
    def __str__(self) -> str:
        return "redouble"


@dataclass(frozen=True, slots=True)
class Play:
    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


@dataclass(frozen=True, slots=True)
class Claim:
    votes: int

    def __str__(self) -> str:
        return f"claim {self.votes}"


@dataclass(frozen=True, slots=True)
class Accept:
    def __str__(self) -> str:
        return "accept"


@dataclass(frozen=True, slots=True)
class Reject:
    def __str__(self) -> str:
        return "reject"


Call = Bid | Pass | Double | Redouble
Move = Call | Play | Claim | Accept | Reject

# Made once, since listing the legal moves is much of the work of a bot's search.
PLAYS = {card: Play(card) for card in leaders(KINGDOMS)}
CLAIMS = [Claim(votes) for votes in range(VOTES_IN_YEAR + 1)]
