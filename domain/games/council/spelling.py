"""The ways in which a move may be written: the senate's language, and a bridge player's."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bottlepost.domain.cards import Card, card_in, rank_in, suit_in
from bottlepost.domain.errors import AmbiguousMove
from bottlepost.domain.games.council.kingdoms import (
    ASCENDANTS,
    KINGDOM_OF_SUIT,
    RANK_TITLES,
    VOTES_IN_YEAR,
    Ascendant,
)
from bottlepost.domain.games.council.moves import (
    BOOK,
    Accept,
    Bid,
    Claim,
    Double,
    Move,
    Pass,
    Play,
    Redouble,
    Reject,
)
from bottlepost.domain.grammar import Form, Grammar
from bottlepost.domain.phrase import Phrase, Reading
from bottlepost.domain.words import Names, number_in, unwrapped

# Seven is both the fewest votes and the highest level.
TOP_LEVEL = VOTES_IN_YEAR - BOOK

_NO_KINGDOM = ("n", "nt", "no trump", "no trumps", "no kingdom")
KINGDOM_NAMES = Names("kingdom", ASCENDANTS, dict.fromkeys(_NO_KINGDOM, "none"))
RANK_NAMES = Names("rank", ("emperor", "ace", "king", "queen", "prince", "jack"))

_BRIDGE_RANKS = {"emperor": "ace", "prince": "jack", "knave": "jack"}
_VOTE_WORDS = frozenset({"vote", "votes", "trick", "tricks"})
_NUMBER_THEN_NAME = re.compile(r"(?<=[0-9])(?=[^0-9.])")
# Alone on a line these are English. In capitals they are cards.
_PROSE = frozenset({"As", "Ah", "Ha", "ha"})
# Only in capitals, since people sign their letters with kisses.
_CROSSES: dict[str, Move] = {"X": Double(), "XX": Redouble()}


@dataclass(frozen=True)
class _BidOrCard(Reading[Move]):
    """A bare `4H`. Its `move` is the card, and `number` is a level or votes in the auction."""

    number: int = 0
    kingdom: Ascendant = "none"

    def among(self, legal: Iterable[Move]) -> Move:
        return _bid_of(self.number, self.kingdom) if Pass() in legal else self.move


@dataclass(frozen=True)
class _TheRest(Reading[Move]):
    def among(self, legal: Iterable[Move]) -> Move:
        claims = [move for move in legal if isinstance(move, Claim)]
        return max(claims, key=lambda claim: claim.votes) if claims else self.move


def _bid_of(number: int, kingdom: Ascendant) -> Bid:
    """Below seven a number can only be a level, and above it only votes."""
    if number == TOP_LEVEL:
        fewest, most = Bid(number, kingdom), Bid(VOTES_IN_YEAR, kingdom)
        raise AmbiguousMove(
            f'That could be 7 votes, "{fewest}", or a bridge player\'s level 7, which is all '
            f'13 votes, "{most}". Which is it?',
            [str(fewest), str(most)],
        )
    return Bid(number + BOOK if 0 < number < TOP_LEVEL else number, kingdom)


def _parted(words: Sequence[str]) -> list[str]:
    return [part for word in words for part in _NUMBER_THEN_NAME.split(word)]


def _kingdom_in(words: Sequence[str]) -> Ascendant | None:
    """Only an exact spelling."""
    joined = "".join(words)
    if suit := suit_in(joined):
        return KINGDOM_OF_SUIT[suit]
    is_none = joined in ("none", *(name.replace(" ", "") for name in _NO_KINGDOM))
    return "none" if is_none else None


def _card_in(words: Sequence[str]) -> Card | None:
    return card_in([_BRIDGE_RANKS.get(word, word) for word in words])


def _bidding(phrase: Phrase) -> Reading[Move]:
    words = _parted(phrase.unread)
    in_votes, in_levels = not _VOTE_WORDS.isdisjoint(words), "level" in words
    phrase.unread = [word for word in words if word not in {*_VOTE_WORDS, "level", "of"}]
    number = phrase.number()
    if number is None:
        raise phrase.unreadable("gives no number of votes")
    typed = phrase.unread
    kingdom = _kingdom_in(typed)
    if kingdom is None:
        name = phrase.name(KINGDOM_NAMES)
        kingdom = next(each for each in ASCENDANTS if each == name)
    phrase.unread = []
    if in_levels and not in_votes:
        return Reading(Bid(number + BOOK, kingdom))
    # "bid 7 hearts" is how we print seven votes, so it cannot be in doubt.
    if in_votes or (number == TOP_LEVEL and typed == [kingdom]):
        return Reading(Bid(number, kingdom))
    return Reading(_bid_of(number, kingdom))


def _playing(phrase: Phrase) -> Reading[Move]:
    words, phrase.unread = phrase.unread, []
    if card := _card_in(words):
        return Reading(Play(card))
    word = words[0] if len(words) == 1 else ""
    if rank := rank_in(_BRIDGE_RANKS.get(word, word)):
        return _any_card_with(rank, RANK_TITLES[rank])
    if suit := suit_in(word):
        return _any_card_with(suit, KINGDOM_OF_SUIT[suit])
    phrase.unread = words
    raise phrase.unreadable('names no card, such as "AS", "10H" or "queen of clubs"')


def _any_card_with(sign: str, name: str) -> Reading[Move]:
    """Half a card: a rank or a suit. If no card fits, the refusal is given that half."""
    return Reading(
        Play(sign), f"play {name}", lambda move: isinstance(move, Play) and sign in move.card
    )


def _claiming(phrase: Phrase) -> Reading[Move]:
    phrase.unread = [word for word in phrase.unread if word not in _VOTE_WORDS]
    if phrase.unread == ["rest"]:
        phrase.unread = []
        return _TheRest(Claim(VOTES_IN_YEAR), "claim the rest")
    votes = phrase.number()
    if votes is None:
        raise phrase.unreadable("does not say how many votes your side will have in all")
    return Reading(Claim(votes))


def _just(move: Move, *ignoring: str) -> Callable[[Phrase], Reading[Move]]:
    def read(phrase: Phrase) -> Reading[Move]:
        phrase.unread = [word for word in phrase.unread if word not in ignoring]
        return Reading(move)

    return read


def _bare(phrase: Phrase) -> Reading[Move] | None:
    words, phrase.unread = phrase.unread, []
    typed = unwrapped(phrase.line)
    if typed in _CROSSES:
        return Reading(_CROSSES[typed])
    if words == ["no", "bid"]:
        return Reading(Pass())
    # As a verb, "lead" would make a move of "Lead Engineer".
    if words[0] == "lead" and (led := _card_in(words[1:])):
        return Reading(Play(led))
    card = None if typed in _PROSE else _card_in(words)
    first, *rest = _parted(words)
    number = number_in(first)
    in_votes = bool(rest) and rest[0] in _VOTE_WORDS
    kingdom = _kingdom_in(rest[1:] if in_votes else rest)
    if number is None or kingdom is None or not 0 < number <= VOTES_IN_YEAR:
        return Reading(Play(card)) if card else None
    if card:
        return _BidOrCard(Play(card), f"{number}{card[1]}", number=number, kingdom=kingdom)
    return Reading(Bid(number, kingdom) if in_votes else _bid_of(number, kingdom))


GRAMMAR: Grammar[Move] = Grammar(
    forms=[
        Form(
            "bid VOTES KINGDOM",
            "Promises 7 to 13 votes, with that kingdom ascendant (trumps), or with none.",
            _bidding,
        ),
        Form("pass", "Makes no bid this time. You may still bid later.", _just(Pass())),
        Form(
            "double",
            "With contract=on, raises the stakes on the other side's bid.",
            _just(Double()),
            aliases=("dbl",),
        ),
        Form(
            "redouble",
            "With contract=on, raises the stakes again on your own side's doubled bid.",
            _just(Redouble()),
            aliases=("rdbl", "redbl"),
        ),
        Form("play CARD", "Plays a card to the vote.", _playing),
        Form(
            "claim N",
            "Shows your hand and offers to end the year with N votes in all for your side.",
            _claiming,
        ),
        Form("accept", "Agrees to a claim.", _just(Accept(), "claim")),
        Form("reject", "Refuses a claim, so that play goes on.", _just(Reject(), "claim")),
    ],
    fillers=["the", "in", "with", "my"],
    names=[KINGDOM_NAMES, RANK_NAMES],
    bare=_bare,
)
