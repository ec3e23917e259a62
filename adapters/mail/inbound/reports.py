"""What other servers report: that a letter of ours bounced, or that a sender is forged."""

import re
from collections.abc import Iterable
from email.message import Message

from bottlepost.services.values.ids import ID_PATTERN

LONGEST_REPORT = 2**18

# The end of one of our Message-IDs, as a bounce repeats it.
_OUR_LETTER = re.compile(rf"[<.]({ID_PATTERN})\.(?:confirm|invitation|turn|refusal|result|notice)@")
_ACTION = re.compile(r"^action: *(\w+)", re.MULTILINE)
_STATUS = re.compile(r"^status: *(\d\.\d+)", re.MULTILINE)
# 5.7 is the receiving side's policy, which says more of us than of the address.
_HARD = re.compile(r"(?<![\d.])5\.[0-6]\.\d{1,3}(?![\d.]\d)|permanent (?:error|failure)")
_SOFT = re.compile(r"(?<![\d.])5\.7\.\d|\b(?:delayed|will (?:keep|continue|retry))")
_DAEMON = re.compile(r"mailer.?daemon|post.?master", re.IGNORECASE)
_COMMENT = re.compile(r'\([^()]*\)|"[^"]*"')


def bounced_letter(raw: bytes, head: Message) -> str | None:
    """The id of our letter, if this message says that it can never be delivered."""
    text = raw[:LONGEST_REPORT].decode("latin-1").lower()
    ours = _OUR_LETTER.search(text)
    if ours is None:
        return None
    if head.get_content_type() == "multipart/report":
        status = _STATUS.search(text)
        is_policy = status is not None and status[1] == "5.7"
        is_hard = "failed" in _ACTION.findall(text) and not is_policy
    else:
        is_bounce = "X-Failed-Recipients" in head or _DAEMON.search(str(head["From"]))
        is_hard = bool(is_bounce and _HARD.search(text) and not _SOFT.search(text))
    return ours[1] if is_hard else None


def fails_dmarc(results: Iterable[str], trusted_server: str | None) -> bool:
    """Anyone can add Authentication-Results, but a forged pass cannot hide a true failure."""
    for header in results:
        server, *verdicts = _COMMENT.sub(" ", header).lower().split(";")
        is_trusted = trusted_server and server.split()[:1] == [trusted_server.lower()]
        if is_trusted and any(re.match(r"\s*dmarc\s*=\s*fail\b", each) for each in verdicts):
            return True
    return False
