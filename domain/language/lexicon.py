"""Cutting a sentence into words, and finding in them the phrases that we know."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bottlepost.domain.language.words import number_in, tidy

_WORD = re.compile(
    r"[0-9]+(?:,[0-9]{3}\b)+|[0-9]+\.[0-9]+\b|(?:(?<![\w+])[+-](?=[0-9]))?[^\W_]+(?:'[a-z]+)?"
    r"|[-=]+>|\.{2,}|(?<!\w)-+|-+(?!\w)|[$%+&*/=>.,;:!?()\[\]\u00d7\u2192\u2191\u2660-\u2667]",
    re.IGNORECASE,
)
_PIECE = re.compile(r"[0-9.]+|[^0-9.+-]+|[+-]")
_SMILEY = re.compile(r"(?<!\w)[:;]-?[()DP](?!\w)")
_IS = re.compile(r"(?<!\blet)'s (?=[a-z]{2,}(?<!k)ing\b|(?:got|put|been|just)\b)", re.IGNORECASE)
_ENDINGS = {"ll": "will", "d": "would", "m": "am", "re": "are", "ve": "have"}
_SHORTENED = {
    "ill": "i will",
    "id": "i would",
    "im": "i am",
    "ive": "i have",
    "let's": "lets",
    "can't": "cannot",
    "cant": "cannot",
    "won't": "will not",
    "wont": "will not",
    **{f"{verb}nt": f"{verb} not" for verb in ("do", "did", "does", "is", "was", "have")},
    **{
        f"{word}{s}": f"{word} is"
        for word in ("it", "that", "there", "what", "he", "she", "here")
        for s in ("'s", "s")
    },
    "1st": "first",
    "2nd": "second",
    "3rd": "third",
    "4th": "fourth",
    "5th": "fifth",
    "the": "",
}
_INFLECTION = re.compile(r"([a-z]{3,}?)(?:'s|e?s)|([a-z]{3,}|go|do)ing")


def words_in(text: str) -> list[str]:
    """Words and punctuation as typed, with contractions written out and "the" left out."""
    found = _WORD.findall(_SMILEY.sub(",", _IS.sub(" is ", tidy(text))))
    return [part for word in found for part in _written_out(word).split()]


def _written_out(word: str) -> str:
    lower = word.casefold()
    stem, _, ending = lower.partition("'")
    if lower.isalpha() and (number := number_in(lower)) is not None:
        return str(number)
    if lower in _SHORTENED:
        return _SHORTENED[lower]
    if lower.endswith("n't"):
        return f"{lower[:-3]} not"
    if ending in _ENDINGS:
        return f"{stem} {_ENDINGS[ending]}"
    return word.replace(",", "").removesuffix(".00") if word[0].isdigit() else word


def phrases_in(patterns: str) -> Iterator[tuple[str, ...]]:
    """Patterns have commas between them. In one, `a|b` is either word, and `a?` may be left out."""
    for pattern in filter(str.strip, patterns.split(",")):
        places = [
            [*place.rstrip("?").split("|"), *[""] * place.endswith("?")]
            for place in pattern.casefold().split()
        ]
        yield from (tuple(filter(None, words)) for words in product(*places))


class Lexicon:
    """Phrases and what each can mean. It is made from each meaning and its patterns."""

    def __init__(self, *tables: Mapping[str, str]) -> None:
        self._meanings: dict[tuple[str, ...], set[str]] = {}
        for meaning, patterns in (entry for table in tables for entry in table.items()):
            for phrase in phrases_in(patterns):
                self._meanings.setdefault(phrase, set()).add(meaning)
        self._beginnings = {each[:end] for each in self._meanings for end in range(len(each) + 1)}
        self.meanings = frozenset(meaning for table in tables for meaning in table)
        self._words = frozenset(word for phrase in self._meanings for word in phrase)
        self._by_initial: dict[str, list[str]] = {}
        for word in sorted(self._words):
            if len(word) > 2 and word.isalpha():
                self._by_initial.setdefault(word[0], []).append(word)
        self.nearest = lru_cache(maxsize=4096)(self._nearest)

    def phrases_at(self, words: Sequence[str], start: int) -> Iterator[tuple[int, set[str]]]:
        """Where each phrase that begins there ends, with its meanings."""
        begun: list[tuple[str, ...]] = [()]
        for end in range(start + 1, len(words) + 1):
            longer = ((*each, form) for each in begun for form in forms_of(words[end - 1]))
            if not (begun := [each for each in longer if each in self._beginnings]):
                return
            if whole := next((each for each in begun if each in self._meanings), None):
                yield end, self._meanings[whole]

    def knows(self, word: str) -> bool:
        return not self._words.isdisjoint(forms_of(word))

    def _nearest(self, word: str, typos: int) -> str | None:
        """The word of which this may be a mistyping. Few people mistype a first letter."""
        alike = self._by_initial.get(word[0], [])
        found = process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=typos)
        return found[0] if found else None


@lru_cache(maxsize=4096)
def forms_of(word: str) -> tuple[str, ...]:
    """The word, and what it may be without its ending: `bidding` is `bid`."""
    if (found := _INFLECTION.fullmatch(word)) is None:
        return (word,)
    stem = found[1] or found[2]
    return word, stem, f"{stem}e", stem[:-1] if stem[-1] == stem[-2] else stem


def pieces_of(word: str) -> list[str]:
    """`3nt` as `3` and `nt`, and `-2` as `minus` and `2`."""
    if not any(map(str.isdigit, word)):
        return [word]
    return ["minus" if piece == "-" else piece for piece in _PIECE.findall(word)]
