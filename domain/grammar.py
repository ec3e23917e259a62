"""Turning a typed line into a move. A game lists its forms; the forgiveness is shared."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from typing import Generic, TypeVar

from bottlepost.domain.errors import Refusal, UnreadableMove
from bottlepost.domain.phrase import Phrase, Reading
from bottlepost.domain.prose import did_you_mean, listed, quoted
from bottlepost.domain.words import Names, is_slip_for, number_in, words_of

M = TypeVar("M")

LONGEST_MOVE = 500
COURTESIES = frozenset({"please", "pls", "thanks"})
OPENERS = frozenset({"please", "then", "and", "i"})
# These have the shape of a move with one mistyped name.
FAREWELLS = frozenset({("take", "care")})


Readings = Reading[M] | Sequence[Reading[M]]


@dataclass(frozen=True)
class Form(Generic[M]):
    usage: str
    meaning: str
    # One line may stand for several moves: "place sales legal".
    read: Callable[[Phrase], Readings[M]]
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
        bare: Callable[[Phrase], Readings[M] | None] = lambda _: None,
    ) -> None:
        """`openers` mean nothing before a verb (`make`), and `fillers` nothing after it (`in`).

        `bare` reads a line that has no verb (`$200`). It is shown prose and signatures too, so
        it gives None for whatever is not plainly a move.
        """
        self._bare = bare
        self.forms = tuple(forms)
        self.verbs = {verb: form for form in self.forms for verb in (form.verb, *form.aliases)}
        self._openers = OPENERS | set(openers)
        self._fillers = COURTESIES | set(fillers)
        self._named = {word for each in names for word in each.words}
        self._vocabulary = {"twice", "again", *self.verbs, *self._named}

    def read_all(self, line: str, players: Sequence[str] = ()) -> list[Reading[M]]:
        """`players` are the names at the table, in seat order."""
        verb, rest = self._split(line)
        if verb not in self.verbs:
            if readings := self._read_bare(line, players):
                return readings
            raise self._unknown(line, verb, rest)
        form = self.verbs[verb]
        phrase = Phrase(line, rest, form.usage, players)
        try:
            read = form.read(phrase)
            phrase.finish()
        except UnreadableMove:
            # Only now is a second verb suspect: in some games, verbs are also names.
            if any(word in self.verbs and word not in self._named for word in phrase.unread):
                advice = 'Put each on its own line, or ";" between.'
                raise UnreadableMove(f"{quoted(line)} looks like two moves. {advice}") from None
            raise
        return _as_list(read)

    def read(self, line: str) -> Reading[M]:
        """A line that is known to be one move."""
        [reading] = self.read_all(line)
        return reading

    def read_canonical(self, spelling: str) -> M:
        """A move that we printed ourselves."""
        return self.read(spelling).move

    def resembles(self, line: str, players: Sequence[str] = ()) -> bool:
        """Whether a line is a move or an attempt at one, rather than prose."""
        verb, rest = self._split(line)
        if (verb, *rest) in FAREWELLS:
            return False
        if verb not in self.verbs:
            return self._is_bare(line, players) or self._is_mistyped(verb, rest)
        if not rest or (self.verbs[verb].takes_arguments and len(rest) == 1):
            return True
        try:
            return bool(self.read_all(line, players))
        except Refusal:
            return self._has_game_words(rest)

    def _read_bare(self, line: str, players: Sequence[str]) -> list[Reading[M]]:
        words = [word for word in self._words(line) if word not in self._fillers]
        phrase = Phrase(line, words, " or ".join(form.usage for form in self.forms), players)
        read = self._bare(phrase) if words else None
        return [] if read is None or phrase.unread else _as_list(read)

    def _is_bare(self, line: str, players: Sequence[str]) -> bool:
        try:
            return bool(self._read_bare(line, players))
        except Refusal:
            return True

    def _is_mistyped(self, word: str, rest: Sequence[str]) -> bool:
        meant = [self.verbs[verb] for verb in self._slips(word, rest)]
        if not rest:
            # Alone, "Finn" is a signature: "find" would have come with a land.
            return any(not form.takes_arguments for form in meant)
        return bool(meant) and self._has_game_words(rest)

    def _has_game_words(self, words: Sequence[str]) -> bool:
        return any(number_in(word) is not None or word in self._vocabulary for word in words[:4])

    def _words(self, line: str) -> list[str]:
        words = list(dropwhile(self._openers.__contains__, words_of(line[:LONGEST_MOVE])))
        return [*words, "..."] if len(line) > LONGEST_MOVE else words

    def _split(self, line: str) -> tuple[str, list[str]]:
        words = self._words(line)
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
            return "; ".join(map(str, self.read_all(" ".join([verb, *rest]))))
        except Refusal:
            return self.verbs[verb].usage


def _as_list(read: Readings[M]) -> list[Reading[M]]:
    return [read] if isinstance(read, Reading) else list(read)
