"""What a mail server's refusal means, whether it comes as a reply or in a bounce."""

import re

LONGEST_REASON = 4000

_STATUS = re.compile(r"(?<![\d.])[45]\.\d{1,3}\.\d{1,3}(?![\d.]\d)")
# RFC 3463 and RFC 7505: no such mailbox or domain, a bad address, moved, and takes no mail.
_DEAD = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10"}
# These say nothing clear, so the words decide.
_VAGUE = {"5.0.0", "5.1.0", "5.2.1", "5.3.0", "5.4.4", "5.5.0"}
_NOBODY_THERE = re.compile(
    r"(?:no such|unknown|invalid|not a valid|unrouteable|unroutable) "
    r"(?:user|mailbox|recipient|address(?! error)|domain)"
    r"|(?:user|mailbox|recipient|address|domain|account that you)\b[^.\n]{0,40}"
    r"(?:unknown|not ?found|(?:does not|doesn't) exist|disabled|deactivated|inactive|no longer)"
    r"|doesn't have an? \S+ account|\(s2017062302\)"
)
_OURS = re.compile(
    r"sender|from address|authenticat|quota|limit|rate\b|spam|block|blacklist|polic|denied"
    r"|not verified|message rejected|your account|to send|temporar"
)
_OF_THE_SENDER = re.compile(r"sender (?:address|unknown|rejected|verif)|unknown sender")


def statuses_in(text: str) -> list[str]:
    return _STATUS.findall(text)


def says_address_is_dead(text: str) -> bool:
    """For a permanent failure. Only clear evidence counts, and nothing may speak against it."""
    typed = text[:LONGEST_REASON].lower().split()
    words = " ".join(word for word in typed if "@" not in word and "://" not in word)
    statuses = set(statuses_in(words)) - _VAGUE
    if statuses:
        return statuses <= _DEAD and not _OF_THE_SENDER.search(words)
    return bool(_NOBODY_THERE.search(words)) and not _OURS.search(words)
