"""What a player may be called."""

import re
import unicodedata

from bottlepost.domain.language.prose import quoted
from bottlepost.domain.language.refusals import InvalidInput
from bottlepost.domain.language.words import tidy
from bottlepost.domain.rules.seats import COLOURS

LONGEST_NAME = 32
# Words that mean something else in a list of players, in a move or on a score sheet.
RESERVED = frozenset(
    {"bot", "open", "invited", "you", "me", "and", "with", *COLOURS}
    | {"game", "players", "options", "shuffle"}
)
# Letters and marks that are drawn as nothing. With one, a name could pass for another.
_INVISIBLE = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def name_key(name: str) -> str:
    """Two names with one key are the same name."""
    return unicodedata.normalize("NFKC", tidy(name).casefold())


def is_spelled_as_a_name(name: str) -> bool:
    return 0 < len(name) <= LONGEST_NAME and name[0].isalnum() and all(map(_is_allowed, name))


def checked_name(typed: str) -> str:
    name = tidy(typed)
    if not is_spelled_as_a_name(name):
        raise InvalidInput(
            f"{quoted(typed)} cannot be a name. A name is one word of up to {LONGEST_NAME} "
            "letters, digits, hyphens and underscores, and begins with a letter or digit."
        )
    if is_reserved(name):
        raise InvalidInput(f"{quoted(name)} has a meaning of its own here. Choose another name.")
    return name


def is_reserved(name: str) -> bool:
    key = name_key(name)
    return key in RESERVED or key.removeprefix("bot-") in COLOURS


def name_from(address: str) -> str:
    """A first name for someone known only by their address: ann.lee@example.org is ann."""
    first = re.split(r"[.+@]", tidy(address))[0]
    name = "".join(filter(_is_allowed, first)).lstrip("-_")[: LONGEST_NAME - 8]
    return name if is_spelled_as_a_name(name) and not is_reserved(name) else "player"


def _is_allowed(char: str) -> bool:
    if _INVISIBLE.match(char):
        return False
    # Many scripts write their vowels as combining marks.
    return char.isalnum() or char in "-_" or unicodedata.category(char) in ("Mn", "Mc")
