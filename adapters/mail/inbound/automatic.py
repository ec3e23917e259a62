"""Telling mail that a machine sent from mail that a person did. Answering the first makes loops."""

import re
from email.message import Message

# `Precedence` is left out: people's own mail carries it too.
_HEADERS = ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients", "X-Bottlepost-Kind")
_MACHINE = re.compile(
    r"mailer.?daemon|post.?master|mail.?delivery.*|(?:.*[._-])?(?:no|do.?not).?reply(?:[._+-].*)?"
)


def is_automatic(message: Message, sender: str, envelope_sender: str | None) -> bool:
    """`sender` is the address in `From`. The envelope's is None where it is not known."""
    submitted = _value(message, "Auto-Submitted").partition(";")[0].strip()
    return (
        submitted not in ("", "no")
        or message.get_content_type() == "multipart/report"
        or envelope_sender in ("", "<>")
        or _value(message, "Return-Path").replace(" ", "") == "<>"
        or any(header in message for header in _HEADERS)
        or _value(message, "X-Apple-Action") == "vacation"
        or bool(_MACHINE.fullmatch(sender.partition("@")[0].lower()))
    )


def _value(message: Message, header: str) -> str:
    return str(message.get(header, "")).strip().lower()
