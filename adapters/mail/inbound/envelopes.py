"""Signed and encrypted letters. No signature is checked, since the reply code proves the writer."""

import re
from email.message import Message

from asn1crypto.cms import ContentInfo

from bottlepost.adapters.mail.inbound.mime import Unreadable, message_of

ENCRYPTED = (
    "Your letter is encrypted, and we have no key to open it. Please send it again without "
    "encryption. It may still be signed."
)

_PGP_HEAD = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----\s*(?:Hash:.*\s*)*", re.MULTILINE)


def opened(message: Message) -> Message:
    """The letter inside an opaque S/MIME signature, or else the message itself."""
    if _is_smime(message):
        content = message.get_payload(decode=True)
        envelope = ContentInfo.load(content if isinstance(content, bytes) else b"")
        if envelope["content_type"].native != "signed_data":
            raise Unreadable(ENCRYPTED)
        message = message_of(envelope["content"]["encap_content_info"]["content"].native, 0)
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
