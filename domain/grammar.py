"""Turning a typed line into a move. A game lists its forms; the forgiveness is shared."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile
from typing import Generic, TypeVar

from bottlepost.domain.errors import AmbiguousMove, Refusal, UnreadableMove
from bottlepost.domain.prose import did_you_mean, listed, quoted
from bottlepost.domain.words import Names, is_slip_for, number_in, words_of

M = TypeVar("M")

LONGEST_MOVE = 500
COURTESIES = frozenset({"please", "pls", "thanks"})
OPENERS = frozenset({"please", "then", "and", "i"})


@dataclass(frozen=True)
class Reading(Generic[M]):
    """A line as it was understood, before anyone has looked at the position.

    A line that leaves something out (`friends peru`) has `fits`, and means the one legal move
    that fits it. If none does, `move` stands in, so that the refusal can say why.
    """

    move: M
    loosely: str | None = None
    fits: Callable[[M], bool] | None = None

    def __str__(self) -> str:
        return self.loosely or str(self.move)

    def among(self, legal: Iterable[M]) -> M:
        if self.fits is None:
            return self.move
        fitting = [move for move in legal if self.fits(move)]
        if len(fitting) > 1:
            spelled = [str(move) for move in fitting]
            choices = listed((f'"{move}"' for move in spelled), "or", most=3)
            raise AmbiguousMove(f'"{self}" could be {choices}. Which is it?', spelled[:5])
        return fitting[0] if fitting else self.move


class Phrase:
    """The words of a line other than its verb. A form takes from them what it needs."""

    def __init__(self, line: str, words: Sequence[str], usage: str) -> None:
        self._line = line
        self.unread = list(words)
        self._usage = usage

    def number(self) -> int | None:
        """The line's one number, wherever it stands."""
        numerals = [word for word in self.unread if number_in(word) is not None]
        if len(numerals) > 1:
            raise self.unreadable("has more than one number")
        if not numerals:
            return None
        self.unread.remove(numerals[0])
        return number_in(numerals[0])

    def name(self, names: Names) -> str:
        """All the words that are left, as one name."""
        if not self.unread:
            raise self.unreadable(f"names no {names.noun}")
        return self._take(names, len(self.unread))

    def next_name(self, names: Names) -> str:
        """The longest name with which the words that are left begin."""
        for length in range(len(self.unread), 1, -1):
            with suppress(Refusal):
                return self._take(names, length)
        if not self.unread:
            raise self.unreadable(f"names no {names.noun}")
        return self._take(names, 1)

    def finish(self) -> None:
        if self.unread:
            raise self.unreadable(f"has {quoted(' '.join(self.unread))} too many")

    def unreadable(self, fault: str) -> UnreadableMove:
        return UnreadableMove(f'{quoted(self._line)} {fault}. The move is "{self._usage}".')

    def _take(self, names: Names, length: int) -> str:
        name, self.unread = names.read(self.unread[:length]), self.unread[length:]
        return name


@dataclass(frozen=True)
class Form(Generic[M]):
    usage: str
    meaning: str
    read: Callable[[Phrase], Reading[M]]
    aliases: tuple[str, ...] = ()

    @property
    def verb(self) -> str:
        return self.usage.split()[0]

    @property
    def takes_arguments(self) -> bool:
        return " " in self.usage


class Grammar(Generic[M]):
    def __init__(
        self,
        forms: Iterable[Form[M]],
        openers: Iterable[str] = (),
        fillers: Iterable[str] = (),
        names: Iterable[Names] = (),
    ) -> None:
        """`openers` mean nothing before a verb (`make`), and `fillers` nothing after it (`in`)."""
        self.forms = tuple(forms)
        self.verbs = {verb: form for form in self.forms for verb in (form.verb, *form.aliases)}
        self._openers = OPENERS | set(openers)
        self._fillers = COURTESIES | set(fillers)
        self._vocabulary = {"twice", "again", *self.verbs}.union(*(each.words for each in names))

    def read(self, line: str) -> Reading[M]:
        verb, rest = self._split(line)
        if verb not in self.verbs:
            raise self._unknown(line, verb, rest)
        form = self.verbs[verb]
        phrase = Phrase(line, rest, form.usage)
        try:
            reading = form.read(phrase)
            phrase.finish()
        except UnreadableMove:
            # Only now is a second verb suspect: in some games, verbs are also names.
            if any(word in self.verbs for word in phrase.unread):
                advice = 'Put each on its own line, or ";" between.'
                raise UnreadableMove(f"{quoted(line)} looks like two moves. {advice}") from None
            raise
        return reading

    def read_canonical(self, spelling: str) -> M:
        """A move that we printed ourselves."""
        return self.read(spelling).move

    def resembles(self, line: str) -> bool:
        """Whether a line is a move or an attempt at one, rather than prose."""
        verb, rest = self._split(line)
        if verb not in self.verbs:
            meant = [self.verbs[each] for each in self._slips(verb, rest)]
            if not rest:
                # Alone, "Finn" is a signature: "find" would have come with a land.
                return any(not form.takes_arguments for form in meant)
            return bool(meant) and self._has_game_words(rest)
        if not rest or (self.verbs[verb].takes_arguments and len(rest) == 1):
            return True
        try:
            return bool(self.read(line))
        except Refusal:
            return self._has_game_words(rest)

    def _has_game_words(self, words: Sequence[str]) -> bool:
        return any(number_in(word) is not None or word in self._vocabulary for word in words[:4])

    def _split(self, line: str) -> tuple[str, list[str]]:
        words = list(dropwhile(self._openers.__contains__, words_of(line[:LONGEST_MOVE])))
        if len(line) > LONGEST_MOVE:
            words.append("...")
        if len(words) > 1 and number_in(words[0]) is not None:
            words[0], words[1] = words[1], words[0]
        verb, *rest = words or [""]
        return verb, [word for word in rest if word not in self._fillers]

    def _slips(self, word: str, rest: Sequence[str]) -> list[str]:
        near = (
            form for verb, form in self.verbs.items() if is_slip_for(word, verb, alone=not rest)
        )
        return list(dict.fromkeys(form.verb for form in near))

    def _unknown(self, line: str, word: str, rest: Sequence[str]) -> UnreadableMove:
        meant = [self._mended(verb, rest) for verb in self._slips(word, rest)]
        usages = listed(f'"{form.usage}"' for form in self.forms)
        advice = did_you_mean(meant) or f" The moves are {usages}."
        return UnreadableMove(f"{quoted(line)} is not a move.{advice}", meant)

    def _mended(self, verb: str, rest: Sequence[str]) -> str:
        try:
            return str(self.read(" ".join([verb, *rest])))
        except Refusal:
            return self.verbs[verb].usage
