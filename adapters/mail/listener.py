"""The SMTP listener. It takes mail for the service's own address, and relays nothing."""

import asyncio
import socket
from dataclasses import dataclass

import structlog
from aiosmtpd.smtp import SMTP, Envelope, Session

from bottlepost.adapters.mail.parsing import UnreadableMail, parse_letter
from bottlepost.adapters.metrics import Metrics
from bottlepost.adapters.site import Site
from bottlepost.services.addresses import read_address, without_tag
from bottlepost.services.post.inbox import Inbox

log = structlog.get_logger()

LARGEST_LETTER = 10 * 2**20
MOST_RECIPIENTS = 100
TRY_LATER = "451 4.3.0 Try again later"


class _Protocol(SMTP):
    # Some mail programs do not keep to the standard's 1,000 characters a line.
    line_length_limit = 2**20


@dataclass(frozen=True)
class Listener:
    inbox: Inbox
    site: Site
    metrics: Metrics

    async def start(self, bound: socket.socket) -> asyncio.Server:
        return await asyncio.get_running_loop().create_server(self._protocol, sock=bound)

    async def handle_RCPT(  # noqa: N802
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if without_tag(read_address(address) or "") != self.site.address:
            return f"550 5.1.1 No such mailbox here. Write to {self.site.address}"
        if len(envelope.rcpt_tos) >= MOST_RECIPIENTS:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(  # noqa: N802
        self, server: SMTP, session: Session, envelope: Envelope
    ) -> str:
        try:
            handling: str = await asyncio.to_thread(self._receive, envelope)
        except UnreadableMail as error:
            handling = "unreadable"
            log.warning("letter_unreadable", reason=str(error))
        self.metrics.letters_in.labels(handling).inc()
        log.info("letter_received", handling=handling)
        return "554 5.6.0 The message cannot be read" if handling == "unreadable" else "250 OK"

    async def handle_exception(self, error: Exception) -> str:
        # The library would answer 500, and the sender would give the letter up for lost.
        log.error("letter_not_taken", exc_info=error)
        return TRY_LATER

    def _receive(self, envelope: Envelope) -> str:
        raw, sender = envelope.original_content or b"", envelope.mail_from or ""
        return self.inbox.receive(parse_letter(raw, self.site.address, sender, envelope.rcpt_tos))

    def _protocol(self) -> SMTP:
        return _Protocol(
            self,
            hostname=self.site.domain,
            ident="Bottlepost",
            data_size_limit=LARGEST_LETTER,
            enable_SMTPUTF8=True,
        )
