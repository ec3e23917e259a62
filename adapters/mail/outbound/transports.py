"""Where finished letters go: into a Maildir, or to an SMTP server."""

import asyncio
import mailbox
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import aiosmtplib

from bottlepost.adapters.mail.outbound.writing import RenderedLetter
from bottlepost.adapters.mail.servers.access import Access
from bottlepost.adapters.mail.servers.trouble import MailTrouble, explained

NOOP_SECONDS = 5
# These ask for a login or for TLS. They are the operator's to mend, and no fault of the letter.
OPERATOR_CODES = (530, 534, 535, 538)
# These are the operator's too: policy, a quota, our own address, and the protocol.
OPERATOR_STATUSES = ("5.7.", "5.4.5", "5.1.7", "5.1.8", "5.5.")
RECIPIENT_STATUSES = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.2.1", "5.2.2")
# Many servers give no status, or a vague one.
_OPERATOR_WORDS = re.compile(r"relay|sender|authenticat|(?:sending|submission) ?(?:quota|limit)")

_STATUS = re.compile(r"\d\.\d{1,3}\.\d{1,3}")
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


class Refused(Exception):
    """This letter will never be taken. Its message names no address."""


class Transport(Protocol):
    async def send(self, rendered: RenderedLetter) -> None: ...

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


class SmtpTransport:
    """Keeps its connections for the next letters, and opens another only if all are busy."""

    def __init__(self, access: Access, domain: str) -> None:
        self._access = access
        self._domain = domain
        # Idle connections, each with the time of its last use, the latest last.
        self._resting: list[tuple[aiosmtplib.SMTP, float]] = []

    async def send(self, rendered: RenderedLetter) -> None:
        client = await self._rested() or await self._connected()
        try:
            await _send(client, rendered)
        except (aiosmtplib.SMTPException, OSError) as error:
            client.close()
            raise Deferred(_described(error)) from None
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

    async def _rested(self) -> aiosmtplib.SMTP | None:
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

    async def _connected(self) -> aiosmtplib.SMTP:
        server, tokens = self._access.server, self._access.tokens
        client = aiosmtplib.SMTP(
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


async def _send(client: aiosmtplib.SMTP, rendered: RenderedLetter) -> None:
    options = [] if rendered.recipient.isascii() else ["SMTPUTF8"]
    try:
        await client.sendmail(
            rendered.sender, [rendered.recipient], rendered.content, mail_options=options
        )
    except aiosmtplib.SMTPNotSupported:
        raise Refused("it takes only ASCII addresses") from None
    except aiosmtplib.SMTPRecipientsRefused as error:
        raise _verdict(error.recipients[0]) from None
    except aiosmtplib.SMTPDataError as error:
        raise _verdict(error) from None


def _verdict(error: aiosmtplib.SMTPResponseException) -> Refused | Deferred:
    words = re.sub(r"\S*@\S*", "", error.message.lower())
    is_ours = not words.startswith(RECIPIENT_STATUSES) and bool(
        error.code in OPERATOR_CODES
        or words.startswith(OPERATOR_STATUSES)
        or _OPERATOR_WORDS.search(words)
    )
    return (Refused if error.code >= 500 and not is_ours else Deferred)(_described(error))


def _described(error: Exception) -> str:
    """A server's own words often repeat the address, which must stay out of the logs."""
    if isinstance(error, aiosmtplib.SMTPResponseException):
        what = next((words for kind, words in _REFUSALS if isinstance(error, kind)), "us")
        status = _STATUS.match(error.message)
        return f"it refused {what} ({error.code}{f' {status[0]}' if status else ''})"
    if isinstance(error, OSError):
        return explained(error)
    return str(error).rstrip(".")
