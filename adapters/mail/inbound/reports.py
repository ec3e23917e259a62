"""Reports on a letter of ours: that it bounced, or that its reader marked it as spam."""

import hashlib
import quopri
import re
from email.message import Message

from bottlepost.adapters.mail.servers.replies import says_address_is_dead, statuses_in
from bottlepost.services.values.ids import ID_PATTERN
from bottlepost.services.values.incoming import Finding, Report

LONGEST_REPORT = 2**18
MOST_NAMES = 10

# Our Message-ID, our unsubscribe link, and the id that a provider may have put in their place.
_NAMES = (
    re.compile(rf"[<.]({ID_PATTERN})\.(?:confirm|invitation|turn|refusal|result|notice)@"),
    re.compile(rf"/unsubscribe/u-({ID_PATTERN})-"),
    re.compile(r"<([\w-]{24,100})@"),
)
_FIELD = re.compile(
    r"^(action|status|diagnostic-code|feedback-type|\w+-recipient): *(.*(?:\n[ \t].*)*)", re.M
)
# Where the returned letter begins, whose words are a player's or our own.
_RETURNED = re.compile(
    r"^(?:return-path|received|dkim-signature|from|message-id|mime-version):", re.M
)
_STILL_TRYING = re.compile(r"\b(?:delayed|will (?:keep|continue|retry)|warning (?:message )?only)")
# Microsoft's complaint is only the letter itself, with this header.
_STAMP = "\nx-hmxmroriginalrecipient:"
_DAEMON = re.compile(r"mailer.?daemon|post.?master", re.IGNORECASE)


def report_in(raw: bytes, head: Message) -> Report | None:
    text = quopri.decodestring(raw[:LONGEST_REPORT]).decode("latin-1").lower().replace("\r", "")
    # Decoding mends a soft line break, and would spoil a header that has "=" in it.
    names = names_in(f"{raw[:LONGEST_REPORT].decode('latin-1')}\n{text}")
    body, digest = text.partition("\n\n")[2], hashlib.sha256(raw).hexdigest()
    fields = dict(reversed(_FIELD.findall(body)))
    if fields.get("feedback-type", "").strip() in ("abuse", "fraud") or _STAMP in body:
        return Report("complaint", names, "its owner marked a letter as spam", digest)
    if (why := _failure(head, body, fields)) is None:
        return None
    first, last = (
        fields.get(f"{each}-recipient", "").rpartition(";")[2].strip("<> ")
        for each in ("original", "final")
    )
    if first and last and first.partition("@")[0] != last.partition("@")[0]:
        # It was passed on, and the mailbox that we wrote to may well have kept it.
        return None
    status = " ".join(list(dict.fromkeys(statuses_in(why)))[:2])
    finding: Finding = "dead-address" if says_address_is_dead(why) else "undelivered"
    return Report(finding, names, f"it bounced ({status or 'with no status'})", digest)


def names_in(text: str) -> list[str]:
    """Whatever in it may name a letter of ours."""
    found = (name for each in _NAMES for name in each.findall(text.lower()))
    return list(dict.fromkeys(found))[:MOST_NAMES]


def _failure(head: Message, body: str, fields: dict[str, str]) -> str | None:
    """The reason that a bounce gives. None if it is no bounce, or only tells of a delay."""
    if "action" in fields and head.get_content_maintype() == "multipart":
        has_failed = fields["action"].startswith("failed")
        return f"{fields.get('status')} {fields.get('diagnostic-code')}" if has_failed else None
    words = _RETURNED.split(body, maxsplit=1)[0]
    is_bounce = "X-Failed-Recipients" in head or _DAEMON.search(str(head["From"]))
    return words if is_bounce and not _STILL_TRYING.search(words) else None
