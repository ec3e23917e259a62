"""Reading the words after `address`."""

from collections.abc import Sequence
from typing import Literal

from bottlepost.domain.language.refusals import InvalidInput
from bottlepost.services.mail.parsing.new_game import without_links

ACTIONS: dict[str, Literal["change", "add", "remove"]] = {
    "change": "change",
    "add": "add",
    "remove": "remove",
}


def read_address_change(text: str) -> tuple[Literal["change", "add", "remove"], str]:
    """The action, and the address as it was typed."""
    *action, address = without_links(text).split() or [""]
    word = " ".join(action).casefold().removesuffix(" to") or "change"
    if word not in ACTIONS or "@" not in address:
        raise InvalidInput(
            'Write "address" and your new one, or "address add" or "address remove" and another.'
        )
    return ACTIONS[word], address


def check_removal(own: Sequence[str], address: str, writer: str) -> None:
    if address not in own:
        raise InvalidInput(f"{address} is not one of your addresses.")
    if len(own) == 1:
        raise InvalidInput('That is your only address. To leave for good, write "forget me".')
    if address == writer:
        raise InvalidInput("To remove this address, write from one that you are keeping.")
