"""Reading words as people and phones type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, takewhile

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bottlepost.domain.language.prose import did_you_mean, listed, quoted
from bottlepost.domain.language.refusals import AmbiguousMove, UnreadableMove

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u2039\u203a", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f", None)
    | dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", None)
    | {"\u3002": "."}
)
# A hyphen or a full stop beside a digit stays, so that -1 and 1.5 are not read as 1.
_BREAK = re.compile(r"[\s,:_*`\"()\[\]!]+|(?<=[a-z])[-.](?=[a-z])|\.+(?=\s|$)|\s-+(?=\s)")
_NUMBER = re.compile(r"[+-]?[0-9]{1,6}")
_NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen"),
)


def tidy(text: str) -> str:
    """One line with plain quotes, dashes and spaces. Its letter case is kept."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).split())


def unwrapped(text: str) -> str:
    """A line without the quotes, emphasis or closing stop that was put round it."""
    return tidy(text).lstrip("\"'`* ").rstrip("\"'`*.!, ")


def words_of(text: str) -> list[str]:
    return [word for word in _BREAK.split(unwrapped(text).casefold()) if word]


def number_in(word: str) -> int | None:
    if _NUMBER.fullmatch(word):
        return int(word)
    return _NUMBER_WORDS.index(word) if word in _NUMBER_WORDS else None


def is_one_typo_from(word: str, other: str) -> bool:
    return OSA.distance(word, other, score_cutoff=1) == 1


def is_slip_for(word: str, verb: str, *, alone: bool) -> bool:
    """Whether `word` looks like `verb` mistyped.

    A word alone on its line is often a signature, so it must also begin as the verb does: James
    is no slip for `games`. Short words are one typo from too much to tell anything.
    """
    if min(len(word), len(verb)) < 3 or max(len(word), len(verb)) < 4:
        return False
    if alone and word[0] != verb[0] and sorted(word) != sorted(verb) and word != verb[1:]:
        return False
    allowed = 2 if len(verb) >= 6 and word[0] == verb[0] and not alone else 1
    return 0 < OSA.distance(word, verb, score_cutoff=allowed) <= allowed


def closest(word: str, candidates: Iterable[str], most: int = 2) -> list[str]:
    scorer = OSA.normalized_similarity
    found = process.extract(word, list(candidates), scorer=scorer, score_cutoff=0.6, limit=most)
    return [name for name, score, _ in found if score >= found[0][1] - 0.05]


class Names:
    """A closed list of names, each known by its spelling, a nickname or a unique prefix."""

    def __init__(
        self, noun: str, names: Iterable[str], nicknames: Mapping[str, str] | None = None
    ) -> None:
        self.noun = noun
        self._parts = {name: name.split("-") for name in names}
        spellings = {name: name for name in self._parts} | dict(nicknames or {})
        self._exact = {"".join(words_of(key)): name for key, name in spellings.items()}
        self.words = frozenset(word for key in spellings for word in words_of(key))
        self._by_prefix: dict[str, list[str]] = {}
        for name, parts in self._parts.items():
            for prefix in accumulate("".join(parts), initial=""):
                self._by_prefix.setdefault(prefix, []).append(name)
        self._most_letters = max(map(len, [*self._exact, *self._by_prefix]), default=0)

    def length_at_start(self, words: Sequence[str]) -> int:
        """How many of the first words make the longest name. 1 if they make none."""
        letters = accumulate(map(len, words))
        most = len(list(takewhile(lambda count: count <= self._most_letters, letters)))
        return next((n for n in range(most, 1, -1) if len(self._fitting(words[:n])) == 1), 1)

    def read(self, words: Sequence[str]) -> str:
        if len(found := self._fitting(words)) == 1:
            return found[0]
        joined, typed = "".join(words), quoted(" ".join(words))
        found = found or [name for name, parts in self._parts.items() if joined in parts]
        if len(found) > 1:
            raise AmbiguousMove(f"{typed} could be {listed(found, 'or', most=6)}. Which is it?")
        near = found or dict.fromkeys(self._exact[key] for key in closest(joined, self._exact))
        raise UnreadableMove(f"There is no {self.noun} called {typed}.{did_you_mean(near)}")

    def _fitting(self, words: Sequence[str]) -> list[str]:
        if name := self._exact.get("".join(words)):
            return [name]
        begun = self._by_prefix.get("".join(words[:1]), [])
        return [name for name in begun if _begins(self._parts[name], words)]


def _begins(parts: Sequence[str], words: Sequence[str]) -> bool:
    if "".join(parts).startswith("".join(words)):
        return True
    return len(words) <= len(parts) and all(map(str.startswith, parts, words))
