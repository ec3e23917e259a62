"""Telling what each phrase of a text is: a game's, an everyday one, a name, or unknown."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import combining, normalize

from bottlepost.domain.language.english import BREAKS, DIRECTIONS, Role, english
from bottlepost.domain.language.lexicon import Lexicon, pieces_of, words_in
from bottlepost.domain.language.words import is_one_typo_from

# The term of a game's word that picks out no move, such as "dollars".
TOPIC = "topic"

# These may be cards or areas, but are English unless they are in capitals or end their clause.
_ENGLISH_TOO = frozenset({"a", "as", "ah", "ad", "ha"})
_BEFORE_A_GREETED_NAME = frozenset({"sorry", "thanks", "cheers", "hi", "you"})
# A shorter word that is one typo from one of ours is often a word of its own: "late", "past".
SHORTEST_SURE_TYPO = 6
# In a text of so few words, none of them the game's, even a rough likeness is worth an offer.
FEW_WORDS = 3


@dataclass(frozen=True)
class Context:
    """The words of one position."""

    lexicon: Lexicon
    # The terms of the moves at hand. Where a phrase is English too, they decide which it is.
    live: Collection[str]
    # The players' names, each with the terms that it stands for here, if any.
    names: Mapping[str, frozenset[str]]

    def knows(self, word: str) -> bool:
        return word in self.names or self.lexicon.knows(word) or english().knows(word)


class Phrase(NamedTuple):
    words: str
    role: str | None = None
    terms: frozenset[str] = frozenset()
    is_guess: bool = False
    # It is the game's here, but is everyday English too: "up", "back", "all".
    is_common: bool = False


class _Word(NamedTuple):
    typed: str
    known: str
    is_guess: bool = False


def phrases_of(text: str, context: Context) -> Iterator[Phrase]:
    """The longest phrase wins, and of two that are as long, the game's if it is at hand."""
    spelled = list(_spelled(words_in(text), context))
    words, start = [word.known for word in spelled], 0
    # So that "they can have it" is also "Bob can have it".
    unnamed = ["they" if w in context.names and not context.lexicon.knows(w) else w for w in words]
    while start < len(words):
        word = words[start]
        # Where each reading ends, its rank, and its role or terms.
        found: list[tuple[int, int, str | None, Collection[str]]]
        found = [(end, 1, min(roles), ()) for end, roles in english().phrases_at(words, start)]
        for end, terms in context.lexicon.phrases_at(unnamed, start):
            if end > start + 1 or not _is_english(spelled, start):
                is_live = TOPIC in terms or not terms.isdisjoint(context.live)
                found.append((end, 2 * is_live, None, terms))
        if word in context.names:
            is_greeted = start and words[start - 1] in _BEFORE_A_GREETED_NAME
            named = () if is_greeted else context.names[word]
            found.append((start + 1, 1, Role.COURTESY if is_greeted else Role.SOMEONE_ELSE, named))
        elif word[0].isdigit():
            found.append((start + 1, -1, None, {word}))
        elif word.endswith("ed") and len(word) > 4:
            found.append((start + 1, -1, Role.COMMENT, ()))
        end, _, role, meant = max(found, key=lambda f: f[:2], default=(start + 1, 0, None, ()))
        is_common = bool(meant) and any(each[0] == end and each[2] == Role.FILLER for each in found)
        is_guess = end == start + 1 and spelled[start].is_guess
        meant = set(meant) - {TOPIC} if is_guess else meant
        yield Phrase(" ".join(words[start:end]), role, frozenset(meant), is_guess, is_common)
        start = end


def _spelled(typed: Sequence[str], context: Context) -> Iterator[_Word]:
    is_alone = len(typed) <= FEW_WORDS and not any(
        context.lexicon.knows(w.casefold()) for w in typed
    )
    for each in typed:
        lower = each.casefold().removesuffix("'s")
        if lower not in context.names:
            lower = "".join(char for char in normalize("NFD", lower) if not combining(char))
        for word in [lower] if context.knows(lower) else pieces_of(lower):
            is_known = context.knows(word) or not word.isalpha()
            yield _Word(each, word) if is_known else _mended(word, context, is_alone=is_alone)


def _mended(word: str, context: Context, *, is_alone: bool) -> _Word:
    if is_alone:
        typos = (len(word) > 2) + (len(word) > 3)
    else:
        typos = (len(word) > 3 and not _is_past(word, context)) + (len(word) > 7)
    near = context.lexicon.nearest(word, typos) or word
    # A wrong letter often makes another word, as "battle" is. One lost or out of place seldom does.
    is_slip = is_one_typo_from(word, near) and (len(word) != len(near) or set(word) == set(near))
    return _Word(word, near, is_guess=not is_slip or max(len(word), len(near)) < SHORTEST_SURE_TYPO)


def _is_past(word: str, context: Context) -> bool:
    return word.endswith("ed") and any(context.knows(word[:end]) for end in (-1, -2, -3))


def _is_english(words: Sequence[_Word], index: int) -> bool:
    typed, following = words[index].typed, [each.known for each in words[index + 1 : index + 3]]
    is_mid_sentence = index > 0 and words[index - 1].known.isalnum()
    if typed.casefold() not in _ENGLISH_TOO or (typed.isupper() and (typed[1:] or is_mid_sentence)):
        return False
    if typed[1:] and not is_mid_sentence:
        return True
    if not following or not (following[0].isalnum() or following[0] in "+$"):
        return False
    roles = {role for _, roles in english().phrases_at(following, 0) for role in roles}
    ends = {*BREAKS, *DIRECTIONS, Role.INTENT, Role.COURTESY}
    return following[0] in ("+", "plus") or not roles & ends
