"""Settings that are well formed, and with which a server still must not start."""

import ipaddress
import os
from collections.abc import Iterator
from urllib.parse import urlsplit

from rapidfuzz.distance import DamerauLevenshtein

from bottlepost.adapters.config.settings import PREFIX, CannotStart, Settings

SHORTEST_SAFE_SECRET = 16
FEWEST_DIFFERENT_CHARACTERS = 5
LOCAL_NAMES = ("localhost", "local", "lan", "internal", "arpa", "test")


def require_safe(settings: Settings, secret: str, host: str) -> None:
    if faults := list(dangers(settings, secret, host)):
        raise CannotStart("\n".join(faults))


def dangers(settings: Settings, secret: str, host: str) -> Iterator[str]:
    if len(secret) < SHORTEST_SAFE_SECRET or len(set(secret)) < FEWEST_DIFFERENT_CHARACTERS:
        yield (
            f"{PREFIX}SECRET: it could be guessed, and with it anyone's moves forged. Use "
            f'{SHORTEST_SAFE_SECRET} or more random characters, as from "openssl rand -hex 32".'
        )
    yield from _misspelled()
    if _is_loopback(host):
        return
    if not settings.rate_limits and settings.smtp_url:
        yield (
            f"{PREFIX}RATE_LIMITS: with it off, anyone who reaches {host} could send any amount of "
            "mail through your server. Turn it on, or listen on 127.0.0.1."
        )
    site = urlsplit(settings.url or "")
    if site.scheme == "http" and not _is_local(site.hostname or ""):
        yield (
            f"{PREFIX}URL: tokens and sign-in links would cross the internet in the clear. Put TLS "
            "in front, and use https."
        )


def _misspelled() -> Iterator[str]:
    """A slip in MEMBERS would leave a club open. Other names may be the platform's own."""
    known = [f"{PREFIX}{name.upper()}" for name in Settings.model_fields]
    for given in sorted({name.upper() for name in os.environ} - set(known)):
        for name in known:
            if DamerauLevenshtein.distance(given, name) == 1:
                yield f"{given}: there is no such setting. Did you mean {name}?"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.rpartition(".")[2] in LOCAL_NAMES
