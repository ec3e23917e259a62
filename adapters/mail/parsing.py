"""Turning the bytes of a message into what the application service takes."""

import hashlib
import re
from collections.abc import Sequence
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from email.utils import getaddresses
from itertools import islice

from bottlepost.adapters.mail.automatic import is_automatic
from bottlepost.adapters.mail.bodies import decode, html_as_text, text_of
from bottlepost.adapters.mail.typed import typed_lines
from bottlepost.services.addresses import read_address, without_tag
from bottlepost.services.post.incoming import Incoming
from bottlepost.services.post.tokens import first_token

# Commands stand at the top, and what lies beyond these is not read.
MOST_BYTES = 2**21
MOST_PARTS = 500
MOST_HEADERS_OF_A_NAME = 10
LONGEST_HEADER = 1000

_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_REPLY_PREFIX = re.compile(r"\s*\w{2,4} ?:")


class UnreadableMail(Exception):
    """Trying again will not help."""


class _Lenient(Compat32):
    """The older policy takes a malformed header without raising, but a long one very slowly."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:LONGEST_HEADER]


def parse_letter(
    raw: bytes,
    own_address: str,
    envelope_sender: str | None = None,
    envelope_recipients: Sequence[str] = (),
) -> Incoming:
    try:
        return _parse(raw, own_address, envelope_sender, envelope_recipients)
    except Exception as error:
        raise UnreadableMail(type(error).__name__) from error


def _parse(
    raw: bytes, own_address: str, envelope_sender: str | None, envelope_recipients: Sequence[str]
) -> Incoming:
    raw = b"\n--".join(raw[:MOST_BYTES].split(b"\n--", MOST_PARTS)[:MOST_PARTS])
    message = message_from_bytes(
        raw.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n"), policy=_Lenient()
    )
    written = next(iter(_addresses(message, "From")), "")
    sender = read_address(written)
    is_nobody = sender is None or without_tag(sender) == own_address
    plain, html = text_of(message, "plain"), text_of(message, "html")
    laid_out = html_as_text(html) if html.strip() else ""
    recipients = [*envelope_recipients, *_addresses(message, "To", "Cc", "Delivered-To")]
    parent, subject = _header(message, "In-Reply-To"), _subject(message)
    is_reply = bool(parent or "References" in message or _REPLY_PREFIX.match(subject))
    message_id = _MESSAGE_ID.search(_header(message, "Message-ID"))
    # Two letters with no Message-ID may say the same, and then only their dates differ.
    content = [plain.strip(), html.strip(), "" if message_id else _header(message, "Date")]
    return Incoming(
        sender=sender,
        message_id=message_id[0] if message_id else None,
        body_digest=hashlib.sha256("\0".join(content).encode(errors="replace")).hexdigest(),
        is_automatic=is_nobody or is_automatic(message, written, envelope_sender),
        token=first_token([*recipients, parent, plain, html]),
        readings=[typed_lines(text) for text in (plain, laid_out) if text.strip()],
        subject="" if is_reply else subject,
    )


def _headers(message: Message, name: str) -> list[str]:
    values = (value for key, value in message.raw_items() if key.lower() == name.lower())
    raw = (str(value).encode(errors="surrogateescape") for value in values)
    return [" ".join(decode(each, None).split()) for each in islice(raw, MOST_HEADERS_OF_A_NAME)]


def _header(message: Message, name: str) -> str:
    return next(iter(_headers(message, name)), "")


def _addresses(message: Message, *names: str) -> list[str]:
    found = []
    for value in (value for name in names for value in _headers(message, name)):
        # A display name with a bare comma or @ in it must not be taken for the address.
        bracketed = re.findall(r"<([^<>\s]+)>", re.sub(r'"[^"]*"', "", value))
        found += bracketed or [address for _, address in getaddresses([value]) if address]
    return found


def _subject(message: Message) -> str:
    subject = _header(message, "Subject")
    try:
        pieces = decode_header(subject)
    except HeaderParseError:
        return subject
    return "".join(text if isinstance(text, str) else decode(text, code) for text, code in pieces)
