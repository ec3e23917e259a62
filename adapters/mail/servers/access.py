"""All that it takes to reach one mail server."""

import ssl
from dataclasses import dataclass

from bottlepost.adapters.config.mail_urls import MailServer
from bottlepost.adapters.mail.servers.oauth import AccessTokens


@dataclass(frozen=True)
class Access:
    server: MailServer
    tls: ssl.SSLContext
    # Set where the server's URL has a user and no password.
    tokens: AccessTokens | None = None
    # How long the server may say nothing before its connection is given up.
    patience_seconds: float = 30
