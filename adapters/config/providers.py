"""What we know of hosted mail providers. docs/gateway.md says where each fact is from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

USUAL_REGION = "us-east-1"


@dataclass(frozen=True, kw_only=True)
class Provider:
    title: str
    # These three may have {region} or {domain}, which is that of our address.
    smtp: str
    imap: str | None
    oauth_token_url: str | None = None
    smtp_connections: int
    # A little under the least that an account is allowed.
    send_rate: str
    trusted_server: str | None
    # For `doctor` to say.
    warnings: tuple[str, ...]

    def settings(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """What it fills in, from the address and the credentials that were given."""
        address = str(given.get("address", "play@localhost")).strip()
        parts = (given.get("mail_user") or address, given.get("mail_password"))
        login = ":".join(quote(str(each), safe="") for each in parts if each)
        blanks = {"region": given.get("region", USUAL_REGION), "domain": address.rpartition("@")[2]}
        urls = {"smtp_url": self.smtp, "imap_url": self.imap}
        return {
            **{
                k: url.format(**blanks).replace("//", f"//{login}@")
                for k, url in urls.items()
                if url
            },
            "oauth_token_url": self.oauth_token_url and self.oauth_token_url.format(**blanks),
            "smtp_connections": self.smtp_connections,
            "send_rate": self.send_rate,
            "trusted_server": self.trusted_server,
        }


PROVIDERS = {
    "gmail": Provider(
        title="Gmail",
        smtp="smtps://smtp.gmail.com",
        imap="imaps://imap.gmail.com",
        oauth_token_url="https://oauth2.googleapis.com/token",
        smtp_connections=3,
        send_rate="20/m, 450/d",
        trusted_server="mx.google.com",
        warnings=(
            "A paid Workspace account may send 2,000 letters a day, so can have a higher rate.",
            "It does not tell us when a player marks a letter as spam.",
            'With OAuth, a refresh token lasts seven days while its app is in "Testing".',
        ),
    ),
    "microsoft": Provider(
        title="Microsoft 365",
        smtp="smtp+starttls://smtp.office365.com",
        imap="imaps://outlook.office365.com",
        oauth_token_url="https://login.microsoftonline.com/{domain}/oauth2/v2.0/token",
        smtp_connections=3,
        send_rate="28/m, 9000/d",
        trusted_server="unnamed",
        warnings=(
            "It keeps each letter in Sent Items, and stops sending when the mailbox is full. Give "
            "that folder a retention policy.",
            "It is ending logins by password. Use OAuth, and turn on SMTP AUTH for the mailbox.",
        ),
    ),
    "fastmail": Provider(
        title="Fastmail",
        smtp="smtps://smtp.fastmail.com",
        imap="imaps://imap.fastmail.com",
        smtp_connections=3,
        send_rate="50/m, 900/h, 3600/d",
        trusted_server="*.messagingengine.com",
        warnings=("It is meant for people's own mail. See that its terms allow yours.",),
    ),
    "ses": Provider(
        title="Amazon SES",
        smtp="smtps://email-smtp.{region}.amazonaws.com",
        imap=None,
        smtp_connections=5,
        send_rate="1/s, 200/d",
        trusted_server=None,
        warnings=(
            "It has no mailbox. Replies, bounces and complaints must reach us by IMAP elsewhere, "
            "or at the listener. Leave its feedback forwarding on.",
            "In its sandbox it writes only to verified addresses, at the rate that we assume. Once "
            "out of it, set the rate that it gives you.",
        ),
    ),
}
