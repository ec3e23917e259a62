"""The service's own commands, and telling one from prose that begins with the same word."""

import re
from dataclasses import dataclass
from itertools import dropwhile

from bottlepost.domain.games import current_rules
from bottlepost.domain.language.words import (
    closest,
    is_one_typo_from,
    is_slip_for,
    unwrapped,
    words_of,
)
from bottlepost.services.values.ids import ID_PATTERN

# These are for the table of the letter that is answered.
TABLE_VERBS = (
    *("abandon", "cancel", "chat", "continue", "hint", "mute", "nudge"),
    *("orders", "pause", "plan", "unmute", "whisper"),
)
VERBS = (
    *("address", "board", "forget", "games", "help", "join", "name", "new", "rematch"),
    *("resign", "resume", "return", "rules", "stop", "tables", "timezone", "vacation"),
    "whatif",
    *TABLE_VERBS,
)
ANSWERS = ("yes", "no")
ENQUIRIES = ("board", "games", "help", "hint", "orders", "plan", "rules", "tables")
ALIASES = {"unsubscribe": "stop", "unpause": "continue", "holiday": "vacation", "what-if": "whatif"}
ENDINGS = ("clear", "off", "end", "over")
COURTESIES = frozenset({"please", "pls", "thanks", "thank", "you", "sorry", "me"})
OPENERS = frozenset({"please", "sorry", "i"})

# One typo from these is a signature as often as a slip: Nate, Chad, John, Lan, Mate, Hunt.
_LIKE_NAMES = ("name", "chat", "join", "plan", "mute", "hint")
_DOUBTS = frozenset({"no", "not", "but", "cannot", "if", "unless", "maybe"})
_PLAIN_NO = re.compile(r"\bno[,.!]", re.IGNORECASE)
_TALK = re.compile(r"(chat|whisper)(?:([:,]) ?| |$)(.*)", re.IGNORECASE)
_SIGN_OFF = re.compile(r"(?:(?:to|with) you )?(?:soon|later|tomorrow|then)|with (?:us|me)\b.*")
_TWO_WORDS = re.compile(r"^(?:time (?=zone\b)|standing (?=orders\b))", re.IGNORECASE)
_LENGTH = re.compile(r"(?:for )?(?:[0-9]|\w+ (?:day|week|month)s?$)|(?:until|till|through) ")


@dataclass(frozen=True)
class Command:
    verb: str
    # As typed, since names, addresses and remarks keep their spelling.
    rest: str = ""

    def __str__(self) -> str:
        return f"{self.verb} {self.rest}".strip()


def command_in(part: str, *, answers_question: bool) -> Command | None:
    if talk := _TALK.fullmatch(part):
        is_sign_off = not talk[2] and _SIGN_OFF.fullmatch(" ".join(words_of(talk[3])))
        return None if is_sign_off else Command(talk[1].casefold(), talk[3])
    verb, rest = _split(part)
    verb = ALIASES.get(verb, verb)
    if verb not in VERBS and not (answers_question and verb in ANSWERS):
        return None
    if verb == "forget":
        return Command(verb, "me") if words_of(rest)[:1] == ["me"] and len(rest) < 12 else None
    others = words_of(rest.rstrip("?") if verb in ENQUIRIES else rest)
    if verb != "name" and COURTESIES.issuperset(others):
        return Command(verb)
    if verb in ANSWERS:
        return _answer(verb, rest, part)
    if verb in ("pause", "abandon", "continue") and words_of(rest) in (["game"], ["the", "game"]):
        return Command(verb)
    return Command(verb, rest) if _suits(verb, rest) else None


def slip_in(part: str) -> str | None:
    """The verb of which a line's first word looks like a mistyping."""
    word, rest = _split(part)
    names_game = bool(words_of(rest)) and _begins_with_game(words_of(rest))
    if names_game and is_one_typo_from(word, "new"):
        return "new"
    if words_of(rest) == ["me"] and is_slip_for(word, "forget", alone=True):
        return "forget me"
    near = (v for v in VERBS if v not in _LIKE_NAMES and is_slip_for(word, v, alone=True))
    verb = next(near, None)
    is_telling = verb == "whisper" or (verb in ("vacation", "orders") and _suits(verb, rest))
    return verb if names_game or is_telling or not rest else None


def is_player_or_option(word: str) -> bool:
    return "@" in word or "=" in word or word.partition(":")[0] in ("bot", "open", "and")


def _split(part: str) -> tuple[str, str]:
    words = list(dropwhile(lambda w: w.casefold().rstrip(",") in OPENERS, unwrapped(part).split()))
    joined = _TWO_WORDS.sub(lambda m: "time" if m[0][0] in "tT" else "", " ".join(words))
    verb, *rest = joined.split() or [""]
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
        case "board" | "resign" | "join" | "return" | "rematch":
            return bool(re.fullmatch(ID_PATTERN, rest.casefold()))
        case "whatif":
            return any(char.isdigit() for char in rest) or bool(re.fullmatch(ID_PATTERN, words[0]))
        case "plan" | "orders":
            return len(words) == 1 and words[0] in ENDINGS
        case "vacation":
            return " ".join(words) in ENDINGS or bool(_LENGTH.match(rest.casefold()))
        case "mute" | "unmute" | "nudge":
            return len(rest.split()) == 1
        case "timezone":
            return len(rest.split()) <= 3
        case "cancel":
            forms = (form for game in current_rules().values() for form in game.planning.forms)
            return words[0] in {"never", *(form.usage.split()[0] for form in forms)}
    return False


def _begins_with_game(words: list[str]) -> bool:
    games = current_rules()
    titles = (words_of(game.title) for game in games.values())
    return bool(closest(words[0], games)) or any(words[: len(title)] == title for title in titles)
