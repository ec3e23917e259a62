"""Reading the words after `new`."""

import re

from bottlepost.domain.errors import InvalidInput
from bottlepost.domain.games import current_rules, rules_named
from bottlepost.domain.names import name_key
from bottlepost.domain.options import split_settings
from bottlepost.domain.prose import listed, quoted
from bottlepost.domain.words import words_of
from bottlepost.services.addresses import read_address
from bottlepost.services.table_request import TableRequest

# Some mail programs write a link out again after the address that it is on.
_LINK = re.compile(r"[<\[(]mailto:[^>\])]*[>\])]", re.IGNORECASE)
_FILLERS = ("and", "with", "me", "&")
_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def read_new_game(text: str, sender: str) -> TableRequest:
    """The sender takes the first seat, whether or not they list themselves."""
    words, settings = split_settings(without_links(text))
    kind, others = _kind_and_players(words)
    others = [w for w in others if name_key(w) not in _FILLERS and read_address(w) != sender]
    deadline = settings.pop("deadline", None)
    public, whispers, hints = (_switch(settings, each) for each in ("public", "whispers", "hints"))
    seats = rules_named(kind).seats
    if len(others) + 1 not in seats:
        raise InvalidInput(
            f"{rules_named(kind).title} is for {seats[0]} to {seats[-1]} players, and with you "
            f"that makes {len(others) + 1}. List the others after its name, as in "
            f'"{example_of(kind)}".'
        )
    return TableRequest(
        kind=kind,
        players=(sender, *others),
        options=dict(settings),
        deadline=deadline,
        public=bool(public),
        whispers=whispers,
        hints=hints,
    )


def _switch(settings: dict[str, str], name: str) -> bool | None:
    typed = settings.pop(name, None)
    if typed is not None and typed.casefold() not in _SWITCH:
        raise InvalidInput(f"The option {name} cannot be {quoted(typed)}. It is on or off.")
    return None if typed is None else _SWITCH[typed.casefold()]


def without_links(text: str) -> str:
    return re.sub(r"[,<>]", " ", _LINK.sub(" ", text))


def example_of(kind: str) -> str:
    bots = ["bot"] * (rules_named(kind).seats[0] - 2)
    return " ".join(["new", kind, "bob@example.org", *bots])


def _kind_and_players(words: list[str]) -> tuple[str, list[str]]:
    games = current_rules()
    while words and words[0].casefold() in ("game", "of"):
        words = words[1:]
    if not words or "@" in words[0] or words[0].casefold() == "bot":
        raise InvalidInput(
            f'Say which game, as in "{example_of(next(iter(games)))}". We have: {listed(games)}.'
        )
    for kind, rules in games.items():
        title = words_of(rules.title)
        if words_of(" ".join(words[: len(title)])) == title:
            return kind, words[len(title) :]
    return rules_named(words[0]).kind, words[1:]
