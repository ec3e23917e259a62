"""Where finished letters go: into a Maildir, or to an SMTP server."""

import asyncio
import mailbox
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import aiosmtplib

from bottlepost.adapters.mail.urls import MailServer
from bottlepost.adapters.mail.writing import Parcel

TIMEOUT_SECONDS = 60
# These ask for a login or for TLS. They are the operator's to mend, and no fault of the letter.
OPERATOR_CODES = (530, 534, 535, 538)


class Deferred(Exception):
    """Try again later. Its message names no address."""


class Refused(Exception):
    """This letter will never be taken. Its message names no address."""


class Carrier(Protocol):
    async def carry(self, parcel: Parcel) -> None: ...

    async def rest(self) -> None:
        """There is nothing more to send for now."""


class MaildirCarrier:
    def __init__(self, folder: Path) -> None:
        for part in ("new", "cur", "tmp"):
            (folder / part).mkdir(mode=0o700, parents=True, exist_ok=True)
        self._maildir = mailbox.Maildir(folder)

    async def carry(self, parcel: Parcel) -> None:
        try:
            await asyncio.to_thread(self._maildir.add, parcel.content.replace(b"\r\n", b"\n"))
        except OSError as error:
            raise Deferred(f"the Maildir cannot be written: {error.strerror}") from None

    async def rest(self) -> None:
        return


class SmtpCarrier:
    """Keeps its connection for as long as there are letters to send."""

    def __init__(self, server: MailServer, domain: str, ca_file: Path | None) -> None:
        self._server = server
        self._domain = domain
        self._tls = ssl.create_default_context(cafile=ca_file)
        self._client: aiosmtplib.SMTP | None = None

    async def carry(self, parcel: Parcel) -> None:
        try:
            await self._send(await self._connected(), parcel)
        except (aiosmtplib.SMTPException, OSError) as error:
            self._hang_up()
            raise Deferred(_described(error)) from None

    async def rest(self) -> None:
        if self._client:
            with suppress(aiosmtplib.SMTPException, OSError):
                await self._client.quit(timeout=2)
        self._hang_up()

    async def _connected(self) -> aiosmtplib.SMTP:
        if self._client is None or not self._client.is_connected:
            server = self._server
            self._client = aiosmtplib.SMTP(
                hostname=server.host,
                port=server.port,
                username=server.user,
                password=server.password,
                local_hostname=self._domain,
                use_tls=server.scheme == "smtps",
                # Left to itself, the library logs in without TLS where none is offered.
                start_tls=server.scheme == "smtp+starttls",
                tls_context=self._tls,
                timeout=TIMEOUT_SECONDS,
            )
            await self._client.connect()
        return self._client

    async def _send(self, client: aiosmtplib.SMTP, parcel: Parcel) -> None:
        options = [] if parcel.recipient.isascii() else ["SMTPUTF8"]
        try:
            await client.sendmail(
                parcel.sender, [parcel.recipient], parcel.content, mail_options=options
            )
        except aiosmtplib.SMTPNotSupported:
            raise Refused("the server takes only ASCII addresses") from None
        except aiosmtplib.SMTPRecipientsRefused as error:
            raise _verdict(error.recipients[0]) from None
        except aiosmtplib.SMTPDataError as error:
            raise _verdict(error) from None

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
        self._client = None


def _verdict(error: aiosmtplib.SMTPResponseException) -> Refused | Deferred:
    # 5.7.x is policy, such as "relay access denied": mending a setting will let the letter go.
    is_ours = error.code in OPERATOR_CODES or error.message.startswith("5.7.")
    return (Refused if error.code >= 500 and not is_ours else Deferred)(_described(error))


def _described(error: Exception) -> str:
    """A server's own words often repeat the address, which must stay out of the logs."""
    if isinstance(error, aiosmtplib.SMTPResponseException):
        return f"{type(error).__name__} {error.code}"
    return f"{type(error).__name__}: {error}"
