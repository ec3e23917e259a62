"""Reading the words after `address`."""

from typing import Literal, cast, get_args

from bottlepost.domain.language.refusals import InvalidInput
from bottlepost.services.mail.parsing.new_game import without_links

Action = Literal["change", "add", "remove"]


def read_address_change(text: str) -> tuple[Action, str]:
    """The action, and the address as it was typed."""
    *action, address = without_links(text).split() or [""]
    word = " ".join(action).casefold().removesuffix(" to") or "change"
    if word not in get_args(Action) or "@" not in address:
        raise InvalidInput(
            'Write "address" and your new one, or "address add" or "address remove" and another.'
        )
    return cast("Action", word), address
