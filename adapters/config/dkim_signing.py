"""Signing letters with DKIM."""

from dataclasses import dataclass, field

import dkim

# One-click unsubscribe counts only if both its headers are signed. Those given twice cannot be
# added to on the way. Date and Message-ID are left out, since some providers replace them.
SIGNED_HEADERS = (
    *("From", "From", "To", "Reply-To", "Reply-To", "Subject", "Subject"),
    *("In-Reply-To", "References", "MIME-Version", "Content-Type", "Auto-Submitted"),
    *("List-Unsubscribe", "List-Unsubscribe-Post", "X-Bottlepost-Kind", "X-Bottlepost-Game"),
)


@dataclass(frozen=True)
class DkimSigner:
    domain: str
    selector: str
    key: bytes = field(repr=False)

    def signed(self, content: bytes) -> bytes:
        header: bytes = dkim.sign(
            content,
            self.selector.encode(),
            self.domain.encode(),
            self.key,
            canonicalize=(b"relaxed", b"simple"),
            include_headers=[name.encode() for name in SIGNED_HEADERS],
        )
        return header + content


def can_sign_with(key: bytes) -> bool:
    try:
        DkimSigner("example.org", "test", key).signed(b"From: test@example.org\r\n\r\n")
    except (dkim.DKIMException, ValueError, LookupError):
        return False
    return True
