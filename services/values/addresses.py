"""Email addresses, in the one spelling under which they are kept."""

import re

from bottlepost.domain.language.prose import quoted
from bottlepost.domain.language.refusals import InvalidInput
from bottlepost.domain.language.words import tidy

LOCAL_CHARACTERS = r"\w!#$%&'*+/=?^`{|}~-"
_ATOM = f"[{LOCAL_CHARACTERS}]+"
_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})*")


def read_address(typed: str) -> str | None:
    local, _, domain = tidy(typed).lower().rpartition("@")
    if len(local) > 64 or len(domain) > 189:
        return None
    try:
        address = f"{local}@{domain.encode('idna').decode()}"
    except UnicodeError:
        return None
    # A header would decode "=?" as an encoded word, and so name another address.
    return address if _ADDRESS.fullmatch(address) and "=?" not in address else None


def checked_address(typed: str) -> str:
    if address := read_address(typed):
        return address
    raise InvalidInput(f"{quoted(typed)} is not an email address.")


def without_tag(address: str) -> str:
    """ann+games@example.org is the mailbox ann@example.org."""
    local, _, domain = address.rpartition("@")
    return f"{local.partition('+')[0]}@{domain}"
