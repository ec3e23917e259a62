"""The URL of a mail server."""

from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

SMTP_PORTS = {"smtps": 465, "smtp+starttls": 587, "smtp": 25}


@dataclass(frozen=True)
class MailServer:
    scheme: str
    host: str
    port: int
    user: str | None
    password: str | None = field(repr=False)


def read_smtp_url(url: str) -> MailServer:
    """Errors never repeat the URL, which holds a password."""
    shape = "write it like smtps://user:password@host:465, with any @ / ? or # in them %-encoded"
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError:
        raise ValueError(shape) from None
    if parts.scheme not in SMTP_PORTS:
        raise ValueError(f"its scheme must be one of {', '.join(SMTP_PORTS)}")
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment:
        raise ValueError(shape)
    if bool(parts.username) != bool(parts.password):
        raise ValueError("give both a user and a password, or neither")
    if parts.scheme == "smtp" and parts.password:
        raise ValueError("smtp:// would send the password in clear: use smtps or smtp+starttls")
    user, password = (unquote(each) if each else None for each in (parts.username, parts.password))
    return MailServer(
        parts.scheme, parts.hostname, port or SMTP_PORTS[parts.scheme], user, password
    )
