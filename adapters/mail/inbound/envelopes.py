"""Signed and encrypted letters. No signature is checked, since the reply code proves the writer."""

import re
from collections.abc import Iterator
from email.message import Message
from itertools import dropwhile, takewhile

from bottlepost.adapters.mail.inbound.mime import Unreadable, message_of

ENCRYPTED = (
    "Your letter is encrypted, and we have no key to open it. Please send it again without "
    "encryption. It may still be signed."
)
# A streamed signature holds its letter in pieces of about a thousand bytes.
MOST_BER_VALUES = 50_000

_OID, _OCTETS = 6, 4
_DATA, _SIGNED_DATA = ((_OID, bytes.fromhex(f"2a864886f70d0107{n}")) for n in ("01", "02"))
_PGP_HEAD = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----\s*(?:Hash:.*\s*)*", re.MULTILINE)


def opened(message: Message) -> Message:
    """The letter inside an opaque S/MIME signature, or else the message itself."""
    if _is_smime(message):
        content = message.get_payload(decode=True)
        values = _ber_values(content if isinstance(content, bytes) else b"")
        if next(values) != _SIGNED_DATA:
            raise Unreadable(ENCRYPTED)
        from_data = dropwhile(lambda value: value != _DATA, values)
        next(from_data)
        pieces = takewhile(lambda value: value[0] == _OCTETS, from_data)
        message = message_of(b"".join(piece for _, piece in pieces), 0)
    if _is_smime(message) or message.get_content_type() == "multipart/encrypted":
        raise Unreadable(ENCRYPTED)
    return message


def without_armour(text: str) -> str:
    """The text of a letter that PGP has clear-signed (RFC 4880, section 7)."""
    if (head := _PGP_HEAD.search(text)) is None:
        return text
    signed = text[head.end() :].partition("\n-----BEGIN PGP SIGNATURE-----")[0]
    return text[: head.start()] + re.sub(r"(?m)^- ", "", signed)


def require_clear(lines: list[str]) -> None:
    if "-----BEGIN PGP MESSAGE-----" in lines:
        raise Unreadable(ENCRYPTED)


def _is_smime(message: Message) -> bool:
    return message.get_content_type() in ("application/pkcs7-mime", "application/x-pkcs7-mime")


def _ber_values(data: bytes) -> Iterator[tuple[int, bytes]]:
    """The tag and content of each primitive value, in order, whatever it is nested in. It raises
    at the end, since a letter that is cut short must not be read in part."""
    at = 0
    for _ in range(MOST_BER_VALUES):
        tag, length, at = data[at], data[at + 1], at + 2
        if length & 0x80:
            end = at + (length & 0x7F)
            length, at = int.from_bytes(data[at:end]), end
        if not tag & 0x20:
            yield tag, data[at : at + length]
            at += length
    raise ValueError("too many values")
