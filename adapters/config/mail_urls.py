"""The URL of a mail server."""

from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

SMTP_PORTS = {"smtps": 465, "smtp+starttls": 587, "smtp": 25}
IMAP_PORTS = {"imaps": 993, "imap+starttls": 143}


@dataclass(frozen=True)
class MailServer:
    scheme: str
    host: str
    port: int
    user: str | None
    password: str | None = field(repr=False)
    folder: str = "INBOX"

    @property
    def begins_with_tls(self) -> bool:
        return self.scheme in ("smtps", "imaps")

    @property
    def upgrades_to_tls(self) -> bool:
        return self.scheme.endswith("+starttls")

    @property
    def uses_oauth(self) -> bool:
        return self.user is not None and self.password is None

    def __str__(self) -> str:
        return f"{self.host} port {self.port}"


def read_smtp_url(url: str) -> MailServer:
    server = _read(url, SMTP_PORTS)
    if server.scheme == "smtp" and server.user:
        raise ValueError("smtp:// would send the password in clear: use smtps or smtp+starttls")
    if server.folder != MailServer.folder:
        raise ValueError(_shape(SMTP_PORTS))
    return server


def read_imap_url(url: str) -> MailServer:
    server = _read(url, IMAP_PORTS)
    if server.user is None:
        raise ValueError(f"it has no user: {_shape(IMAP_PORTS)}")
    if not (server.folder.isascii() and server.folder.isprintable()):
        raise ValueError("its folder's name must be in ASCII")
    return server


def _read(url: str, ports: dict[str, int]) -> MailServer:
    """Errors never repeat the URL, which holds a password."""
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError:
        raise ValueError(_shape(ports)) from None
    if parts.scheme not in ports:
        raise ValueError(f"its scheme must be one of {', '.join(ports)}")
    is_cut_short = parts.query or parts.fragment or "@" in parts.path
    if not parts.hostname or is_cut_short or (parts.password and not parts.username):
        raise ValueError(_shape(ports))
    user, password = (unquote(each) if each else None for each in (parts.username, parts.password))
    folder = unquote(parts.path.strip("/")) or MailServer.folder
    port = port or ports[parts.scheme]
    return MailServer(parts.scheme, parts.hostname, port, user, password, folder)


def _shape(ports: dict[str, int]) -> str:
    scheme, port = next(iter(ports.items()))
    return (
        f"write it like {scheme}://user:password@host:{port}, with any / ? # or % in them %-encoded"
    )
