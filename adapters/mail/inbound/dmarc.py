"""What our own mail server found of a letter's sender, by its Authentication-Results."""

import re
from collections.abc import Iterator
from email.message import Message
from fnmatch import fnmatchcase
from typing import NamedTuple

# Stands for the name of a server which, like Microsoft's, gives none.
UNNAMED = "unnamed"

_COMMENT = re.compile(r'\([^()]*\)|"[^"]*"')
_VERDICT = re.compile(r"\s*dmarc\s*=\s*(\w+)")


class Results(NamedTuple):
    server: str
    dmarc: str | None
    # The number of Received headers above it.
    hops: int
    text: str


def results_in(head: Message) -> Iterator[Results]:
    """From the top, where the last server to handle the letter wrote."""
    hops = 0
    for name, value in head.items():
        hops += name.lower() == "received"
        if name.lower() == "authentication-results":
            parts = _COMMENT.sub(" ", value).lower().split(";")
            server = UNNAMED if "=" in parts[0] else next(iter(parts[0].split()), UNNAMED)
            verdicts = [found[1] for each in parts if (found := _VERDICT.match(each))]
            yield Results(
                server, "fail" if "fail" in verdicts else min(verdicts, default=None), hops, value
            )


def trusted_results(head: Message, trusted_server: str | None) -> list[Results]:
    """Anyone can add such a header, but only below our server's own. So the first verdict counts,
    and of a server with one name, any that it wrote beside that."""
    trusted = (trusted_server or "").lower()
    own = [each for each in results_in(head) if each.dmarc and fnmatchcase(each.server, trusted)]
    if trusted == UNNAMED or "*" in trusted:
        return own[:1]
    return [each for each in own if each.hops == own[0].hops]


def fails_dmarc(head: Message, trusted_server: str | None) -> bool:
    return any(each.dmarc == "fail" for each in trusted_results(head, trusted_server))
