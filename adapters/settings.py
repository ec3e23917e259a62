"""The BOTTLEPOST_* variables."""

import ssl
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import BeforeValidator, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bottlepost.adapters.mail.urls import MailServer, read_smtp_url
from bottlepost.services.addresses import read_address
from bottlepost.services.post.tokens import LONGEST_TOKEN

PREFIX = "BOTTLEPOST_"
SQLITE = "sqlite:///"
LONGEST_LOCAL_PART = 64 - len("+") - LONGEST_TOKEN


class CannotStart(Exception):
    """Something that the operator must put right, in words that say what."""


def _smtp_server(value: object) -> object:
    return read_smtp_url(value) if isinstance(value, str) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    database_url: str | None = None
    secret: SecretStr | None = None
    url: str | None = None
    address: str = "play@localhost"
    smtp_url: Annotated[MailServer | None, NoDecode, BeforeValidator(_smtp_server)] = None
    imap_url: SecretStr | None = None
    ca_file: Path | None = None
    rate_limits: bool = True

    @field_validator("database_url")
    @classmethod
    def _is_sqlite(cls, url: str | None) -> str | None:
        if url and (not url.startswith(SQLITE) or url == SQLITE or ":memory:" in url):
            raise ValueError(f"this release stores in an SQLite file: write {SQLITE}PATH")
        return url

    @field_validator("url")
    @classmethod
    def _is_web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        is_plain = url.isascii() and not any(char in url for char in '?# <>"\r\n\t')
        if parts.scheme not in ("http", "https") or not parts.hostname or not is_plain:
            raise ValueError("write it like https://play.example.org")
        return url.rstrip("/")

    @field_validator("address")
    @classmethod
    def _has_room_for_tokens(cls, typed: str) -> str:
        address = read_address(typed)
        if address is None or not address.isascii() or "+" in address:
            raise ValueError("write it like play@example.org, in ASCII and with no plus part")
        if address.index("@") > LONGEST_LOCAL_PART:
            raise ValueError(f"the part before @ may have {LONGEST_LOCAL_PART} characters")
        return address

    @field_validator("imap_url")
    @classmethod
    def _is_unset(cls, url: SecretStr | None) -> None:
        if url:
            raise ValueError("this release does not read IMAP: deliver to its SMTP listener")

    @field_validator("ca_file")
    @classmethod
    def _holds_certificates(cls, path: Path | None) -> Path | None:
        try:
            if path:
                ssl.create_default_context(cafile=path)
        except OSError:
            raise ValueError("it is not a readable file of PEM certificates") from None
        return path


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (
            f"{PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}."
            for fault in error.errors()
        )
        raise CannotStart("\n".join(faults)) from None
