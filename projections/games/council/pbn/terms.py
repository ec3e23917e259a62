"""Bridge's words for places, hands, calls and cards, read and written."""

import re
from collections.abc import Sequence

from bottlepost.domain.games.council.kingdoms import (
    KINGDOM_OF_SUIT,
    KINGDOMS,
    RANKS,
    VOTES_IN_YEAR,
    arranged,
    leaders,
)
from bottlepost.domain.games.council.moves import BOOK, Bid, Call, Double, Pass, Redouble
from bottlepost.domain.games.council.places import PLACE_NAMES
from bottlepost.domain.games.council.records import CouncilPromise
from bottlepost.domain.language.prose import listed, quoted
from bottlepost.domain.records.faults import Fault
from bottlepost.domain.rules.cards import Card, card_in
from bottlepost.projections.games.council.pbn.syntax import Tag, Word
from bottlepost.projections.games.council.wording import in_bridge

PLACES = "NESW"
SUITS = "SHDC"
VULNERABLE = {"none": "None", "ns": "NS", "ew": "EW", "all": "All"}
# Our own tag, for a deal from a game without `contract`, where the last bidder is the declarer.
OWN_RULES_TAG, OWN_RULES = "BottlepostOptions", "contract=off"

_VULNERABLE = {**{key: key for key in VULNERABLE}, "love": "none", "-": "none", "both": "all"}
_CALLS: dict[str, Call] = {
    **dict.fromkeys(("PASS", "P"), Pass()),
    **dict.fromkeys(("X", "DBL"), Double()),
    **dict.fromkeys(("XX", "RDBL"), Redouble()),
}
_BID = re.compile(r"([1-7])(?:([CDHS])|NT?)")
# A reference to a note, a numbered remark, and ! or ? for a good or bad choice.
_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]+")


def plain_words(tag: Tag) -> list[Word]:
    """A section without its annotations, in capitals."""
    return [
        Word(word.line, text)
        for word in tag.words
        for text in _ANNOTATION.sub(" ", word.text.upper()).replace("*", " * ").split()
    ]


def place_in(tag: Tag) -> int:
    # A caret marks a declarer who changed places with the dummy.
    value = tag.value.removeprefix("^").upper()
    for place, name in enumerate(PLACE_NAMES):
        if value in (name[0], name.upper()):
            return place
    raise Fault(tag.line, f"{tag.name.title()} is N, E, S or W, not {quoted(tag.value)}.")


def vulnerable_in(tag: Tag) -> str:
    value = tag.value.lower()
    if known := _VULNERABLE.get(value) or _VULNERABLE.get(re.sub(r"[-/ ]", "", value)):
        return known
    raise Fault(tag.line, f"Vulnerable is None, NS, EW or All, not {quoted(tag.value)}.")


def contract_in(tag: Tag) -> str:
    """The tag's contract, as `spell_contract` would write it."""
    spelling = re.sub(r"N(?!T)", "NT", re.sub(r"[\s^]", "", tag.value.upper()))
    return "Pass" if spelling in ("PASS", "AP", "P") else spelling


def hands_in(deal: Tag) -> list[tuple[Card, ...]]:
    """The four hands, from North. One hand may be left out, since it is what remains."""
    first, colon, rest = deal.value.upper().replace("10", "T").partition(":")
    written = rest.split()
    if not colon or first.strip() not in list(PLACES) or len(written) != len(PLACES):
        raise Fault(
            deal.line, 'A deal is a place, a colon and four hands: "N:AK4.Q92.J83.T765 ...".'
        )
    if written.count("-") > 1:
        raise Fault(deal.line, "The deal gives only some of the hands, so it cannot be played.")
    turn = -PLACES.index(first.strip())
    hands = [_hand(each, deal.line) for each in written[turn:] + written[:turn]]
    held = [card for hand in hands for card in hand]
    if twice := sorted({spell_card(card) for card in held if held.count(card) > 1}):
        raise Fault(deal.line, f"The deal has {listed(twice, most=4)} more than once.")
    remaining = tuple(card for card in leaders(KINGDOMS) if card not in held)
    hands = [hand or remaining for hand in hands]
    for name, hand in zip(PLACE_NAMES, hands, strict=True):
        if len(hand) != VOTES_IN_YEAR:
            raise Fault(deal.line, f"{name} is dealt {len(hand)} cards, not {VOTES_IN_YEAR}.")
    return hands


def call_in(word: Word) -> Call:
    if bid := _BID.fullmatch(word.text):
        return Bid(int(bid[1]) + BOOK, KINGDOM_OF_SUIT[bid[2]] if bid[2] else "none")
    if word.text in _CALLS:
        return _CALLS[word.text]
    raise Fault(word.line, f"{quoted(word.text)} is not a call.")


def card_of(word: Word) -> Card | None:
    """None for a card that was not recorded, or only by its suit or rank."""
    if word.text in ("-", "+") or re.fullmatch(rf"-[{RANKS}-]|[{SUITS}][-X]?", word.text):
        return None
    if card := card_in([word.text.lower()]):
        return card
    raise Fault(word.line, f"{quoted(word.text)} is not a card.")


def spell_card(card: Card) -> str:
    return card[::-1]


def spell_hand(hand: Sequence[Card]) -> str:
    return ".".join("".join(c[0] for c in arranged(hand) if c[1] == suit) for suit in SUITS)


def spell_contract(promise: CouncilPromise | None) -> str:
    return "Pass" if promise is None else in_bridge(promise)


def _hand(written: str, line: int) -> tuple[Card, ...]:
    if written == "-":
        return ()
    suits = written.replace("-", "").split(".")
    if len(suits) != len(SUITS) or not set("".join(suits)) <= set(RANKS):
        raise Fault(line, f'{quoted(written)} is not a hand like "AK4.Q92.J83.T765".')
    return tuple(rank + suit for suit, ranks in zip(SUITS, suits, strict=True) for rank in ranks)
