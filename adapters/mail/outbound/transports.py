"""Where finished letters go: into a Maildir, or to an SMTP server."""

import asyncio
import mailbox
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

import aiosmtplib

from bottlepost.adapters.mail.outbound.writing import RenderedLetter
from bottlepost.adapters.mail.servers.access import Access
from bottlepost.adapters.mail.servers.replies import says_address_is_dead, statuses_in
from bottlepost.adapters.mail.servers.trouble import MailTrouble, explained

NOOP_SECONDS = 5
# RFC 5321 gives a server ten minutes to answer a whole letter, which is this many usual waits.
WAITS_FOR_RECEIPT, LONGEST_WAIT_FOR_RECEIPT = 20, 600

# As in Amazon's "250 Ok 0100018c-...", which goes on to be the letter's Message-ID.
_OWN_ID = re.compile(r"[\w-]{24,}")
_REFUSALS = (
    (aiosmtplib.SMTPAuthenticationError, "the login"),
    (aiosmtplib.SMTPSenderRefused, "our address as the sender"),
    (aiosmtplib.SMTPRecipientRefused, "the recipient"),
    (aiosmtplib.SMTPDataError, "the letter"),
)


class Deferred(Exception):
    """Try again later. Its message names no address."""


class Unreachable(Deferred):
    """No letter at all can be sent."""


class MailboxTrouble(Deferred):
    """The server says that this one mailbox is full or busy."""


class Unconfirmed(Deferred):
    """The server had the whole letter and did not answer, so it may have arrived."""


class Refused(Exception):
    """The address is dead. Its message names no address."""


class Transport(Protocol):
    async def send(self, rendered: RenderedLetter) -> str | None:
        """Gives the server's own id for the letter, if it has one."""

    async def hang_up(self, idle_seconds: float = 0) -> None:
        """Close the connections that have not been used for this long."""


class MaildirTransport:
    def __init__(self, folder: Path) -> None:
        for part in ("new", "cur", "tmp"):
            (folder / part).mkdir(mode=0o700, parents=True, exist_ok=True)
        self._maildir = mailbox.Maildir(folder)

    async def send(self, rendered: RenderedLetter) -> None:
        try:
            await asyncio.to_thread(self._maildir.add, rendered.content.replace(b"\r\n", b"\n"))
        except OSError as error:
            raise Unreachable(f"the Maildir cannot be written: {error.strerror}") from None

    async def hang_up(self, idle_seconds: float = 0) -> None:
        return


class _Client(aiosmtplib.SMTP):
    # Whether the server has been given the whole of the current letter.
    has_letter = False

    async def data(self, message: str | bytes, /, **options: Any) -> aiosmtplib.SMTPResponse:
        """The library has one time-out for the go-ahead and the receipt, and we need two."""
        protocol: Any = self.protocol
        read_response = protocol.read_response

        async def read(timeout: float) -> Any:
            if self.has_letter:
                return await read_response(
                    min(timeout * WAITS_FOR_RECEIPT, LONGEST_WAIT_FOR_RECEIPT)
                )
            response = await read_response(timeout)
            self.has_letter = response.code == aiosmtplib.SMTPStatus.start_input
            return response

        protocol.read_response = read
        try:
            return await super().data(message, **options)
        finally:
            del protocol.read_response


class SmtpTransport:
    """Keeps its connections for the next letters, and opens another only if all are busy."""

    def __init__(self, access: Access, domain: str) -> None:
        self._access = access
        self._domain = domain
        # Idle connections, each with the time of its last use, the latest last.
        self._resting: list[tuple[_Client, float]] = []

    async def send(self, rendered: RenderedLetter) -> str | None:
        client = await self._rested() or await self._connected()
        try:
            return await _send(client, rendered)
        except (aiosmtplib.SMTPException, OSError) as error:
            client.close()
            raise (Unconfirmed if client.has_letter else Deferred)(_described(error)) from None
        except asyncio.CancelledError:
            client.close()
            raise
        finally:
            if client.is_connected:
                self._resting.append((client, time.monotonic()))

    async def check(self) -> None:
        """Connect and log in."""
        self._resting.append((await self._connected(), time.monotonic()))

    async def hang_up(self, idle_seconds: float = 0) -> None:
        while self._resting and self._resting[0][1] <= time.monotonic() - idle_seconds:
            client, _ = self._resting.pop(0)
            with suppress(aiosmtplib.SMTPException, OSError):
                await client.quit(timeout=1)
            client.close()

    async def _rested(self) -> _Client | None:
        """An idle connection that still works. It is tested here so that no letter fails on it."""
        while self._resting:
            client, _ = self._resting.pop()
            try:
                await client.noop(timeout=min(NOOP_SECONDS, self._access.patience_seconds))
            except (aiosmtplib.SMTPException, OSError):
                client.close()
            else:
                return client
        return None

    async def _connected(self) -> _Client:
        server, tokens = self._access.server, self._access.tokens
        client = _Client(
            hostname=server.host,
            port=server.port,
            username=server.user,
            password=server.password,
            oauth_token_generator=tokens.current if tokens else None,
            local_hostname=self._domain,
            use_tls=server.begins_with_tls,
            # Left to itself, the library logs in without TLS where none is offered.
            start_tls=server.upgrades_to_tls,
            tls_context=self._access.tls,
            timeout=self._access.patience_seconds,
        )
        try:
            await client.connect()
        except (aiosmtplib.SMTPException, OSError, MailTrouble) as error:
            client.close()
            if tokens and isinstance(error, aiosmtplib.SMTPAuthenticationError):
                tokens.discard()
            raise Unreachable(_described(error)) from None
        return client


async def _send(client: _Client, rendered: RenderedLetter) -> str | None:
    options, client.has_letter = [] if rendered.recipient.isascii() else ["SMTPUTF8"], False
    try:
        _, receipt = await client.sendmail(
            rendered.sender, [rendered.recipient], rendered.content, mail_options=options
        )
    except aiosmtplib.SMTPNotSupported:
        raise MailboxTrouble("it takes only ASCII addresses") from None
    except aiosmtplib.SMTPRecipientsRefused as error:
        raise _verdict(error.recipients[0]) from None
    except aiosmtplib.SMTPDataError as error:
        raise _verdict(error) from None
    return found[0].lower() if (found := _OWN_ID.search(receipt)) else None


def _verdict(error: aiosmtplib.SMTPResponseException) -> Refused | Deferred:
    if error.code >= 500 and says_address_is_dead(error.message):
        return Refused(_described(error))
    # In answer to the letter, and not to its recipient, the full mailbox may be our own.
    is_of_recipient = isinstance(error, aiosmtplib.SMTPRecipientRefused)
    is_of_mailbox = is_of_recipient and re.match(r"[45]\.2\.[012] ", error.message)
    return (MailboxTrouble if is_of_mailbox else Deferred)(_described(error))


def _described(error: Exception) -> str:
    """A server's own words often repeat the address, which must stay out of the logs."""
    if isinstance(error, aiosmtplib.SMTPResponseException):
        what = next((words for kind, words in _REFUSALS if isinstance(error, kind)), "us")
        return f"it refused {what} ({' '.join([str(error.code), *statuses_in(error.message)[:1]])})"
    if isinstance(error, OSError):
        return explained(error)
    return str(error).rstrip(".")
