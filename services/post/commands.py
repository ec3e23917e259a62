"""The service's own commands, and telling a command from prose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile

from bottlepost.domain.errors import InvalidInput, UnreadableMove
from bottlepost.domain.games import current_rules
from bottlepost.domain.names import name_key
from bottlepost.domain.prose import quoted
from bottlepost.domain.rules import AnyRules
from bottlepost.domain.words import (
    closest,
    is_one_typo_from,
    is_slip_for,
    tidy,
    unwrapped,
    words_of,
)
from bottlepost.services.ids import ID_PATTERN

VERBS = (
    *("address", "board", "forget", "games", "help", "name"),
    *("new", "resign", "resume", "rules", "stop"),
)
ANSWERS = ("yes", "no")
ENQUIRIES = ("board", "games", "help", "rules")
ALIASES = {"unsubscribe": "stop"}
COURTESIES = frozenset({"please", "pls", "thanks", "thank", "you", "sorry", "me"})
OPENERS = frozenset({"please", "sorry", "i"})
LONGEST_LINE = 1000

_DOUBTS = frozenset({"no", "not", "but", "cannot", "if", "unless", "maybe"})
_PLAIN_NO = re.compile(r"\bno[,.!]", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*\u2022\u00b7]|[0-9]{1,2}[.)]) ")


@dataclass(frozen=True)
class Command:
    verb: str
    # As typed, since names and addresses keep their spelling.
    rest: str = ""

    def __str__(self) -> str:
        return f"{self.verb} {self.rest}".strip()


@dataclass(frozen=True)
class Move:
    spelling: str

    def __str__(self) -> str:
        return self.spelling


@dataclass(frozen=True)
class Vocabulary:
    """What a letter's lines can mean, given the letter that it answers."""

    games: Sequence[AnyRules]
    answers_question: bool = False
    players: Sequence[str] = ()

    @classmethod
    def widest(cls, rules: AnyRules | None) -> "Vocabulary":
        """All that a reply could mean to a letter about this game, or about none."""
        return cls([rules] if rules else list(current_rules().values()), answers_question=True)

    def begins_commands(self, line: str) -> bool:
        """Whether a line is commands, or an attempt at them."""
        first = next(iter(parts_of(line)), "")
        if self._is_signature(first):
            return False
        return bool(self._command(first) or _slip(first) or self._game_of(first))

    def lacks_verb(self, line: str) -> bool:
        """Whether a line that begins commands does so only as a move without its verb: `JD`."""
        return not any(
            self._command(part) or _slip(part) or self._game_of(part, bare=False)
            for part in parts_of(line)
        )

    def read(self, part: str) -> Sequence[Command | Move]:
        if command := self._command(part):
            return [command]
        game = self._game_of(part)
        if game is None and (verb := _slip(part)):
            raise UnreadableMove(f'{quoted(part)} is not a command. Did you mean "{verb}"?')
        if game is None and len(self.games) != 1:
            raise InvalidInput(f"{quoted(part)} is not a command.")
        readings = (game or self.games[0]).grammar.read_all(part, self.players)
        return [Move(str(reading)) for reading in readings]

    def _is_signature(self, part: str) -> bool:
        """A player's name alone, however like a command it looks: Don is no slip for `done`."""
        word = name_key(unwrapped(part))
        verbs = {*VERBS, *ANSWERS}.union(*(game.grammar.verbs for game in self.games))
        return word not in verbs and word in map(name_key, self.players)

    def _game_of(self, part: str, *, bare: bool = True) -> AnyRules | None:
        fitting = (g for g in self.games if g.grammar.resembles(part, self.players, bare=bare))
        return next(fitting, None)

    def _command(self, part: str) -> Command | None:
        verb, rest = _split(part)
        verb = ALIASES.get(verb, verb)
        if verb not in VERBS and not (self.answers_question and verb in ANSWERS):
            return None
        if verb == "forget":
            return Command(verb, "me") if words_of(rest)[:1] == ["me"] and len(rest) < 12 else None
        if verb != "name" and COURTESIES.issuperset(words_of(rest)):
            return Command(verb)
        if verb in ANSWERS:
            return _answer(verb, rest, part)
        return Command(verb, rest) if _suits(verb, rest) else None


def parts_of(line: str) -> list[str]:
    parts = _BULLET.sub("", tidy(line[:LONGEST_LINE])).split(";")
    return [part.strip() for part in parts if not COURTESIES.issuperset(words_of(part))]


def is_player_or_option(word: str) -> bool:
    return "@" in word or "=" in word or word.partition(":")[0] in ("bot", "open", "and")


def _split(part: str) -> tuple[str, str]:
    words = list(dropwhile(lambda w: w.casefold().rstrip(",") in OPENERS, unwrapped(part).split()))
    verb, *rest = words or [""]
    verb = verb.casefold().rstrip(",.!*")
    return (verb.rstrip("?") if verb.rstrip("?") in ENQUIRIES else verb), " ".join(rest)


def _answer(verb: str, rest: str, part: str) -> Command | None:
    """More words may follow an answer, so long as they cast no doubt on it."""
    words = set(words_of(rest))
    if verb == "yes":
        is_doubted = words & _DOUBTS or any(word.endswith("n't") for word in words)
        return None if is_doubted else Command(verb, rest)
    # "No, I cannot" is an answer, and "No problem" is not.
    return Command(verb) if _PLAIN_NO.search(part) and not words & {"yes", "but", "wait"} else None


def _suits(verb: str, rest: str) -> bool:
    """Whether the words after a verb make it a command: "New year, new luck" is not one."""
    words = words_of(rest)
    match verb:
        case "new":
            first, *others = rest.lower().replace(",", " ").split()
            lists_players = all(map(is_player_or_option, others or [first])) and ":" not in first
            return lists_players or words[0] == "game" or _begins_with_game(words)
        case "address":
            return "@" in rest and len(rest.split()) <= 3
        case "name":
            return len(rest.split()) <= 2
        case "help" | "rules":
            return _begins_with_game(words)
        case "board" | "resign":
            return bool(re.fullmatch(ID_PATTERN, rest.casefold()))
    return False


def _begins_with_game(words: list[str]) -> bool:
    games = current_rules()
    titles = (words_of(game.title) for game in games.values())
    return bool(closest(words[0], games)) or any(words[: len(title)] == title for title in titles)


def _slip(part: str) -> str | None:
    """The verb of which a line's first word looks like a mistyping."""
    word, rest = _split(part)
    names_game = bool(words_of(rest)) and _begins_with_game(words_of(rest))
    if names_game and is_one_typo_from(word, "new"):
        return "new"
    # Any word may follow `name`, so a slip for it cannot be told from a signature: "Nate Smith".
    near = (verb for verb in VERBS if verb != "name" and is_slip_for(word, verb, alone=True))
    if words_of(rest) == ["me"] and is_slip_for(word, "forget", alone=True):
        return "forget me"
    return next(near, None) if names_game or not rest else None
