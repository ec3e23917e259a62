"""The SMTP listener. It takes mail for the service's own address, and relays nothing."""

import asyncio
import socket
from dataclasses import dataclass

import structlog
from aiosmtpd.smtp import SMTP, Envelope, Session

from bottlepost.adapters.config.site import Site
from bottlepost.adapters.mail.inbound.mime import LARGEST_LETTER
from bottlepost.adapters.mail.inbound.reception import Reception
from bottlepost.services.values.addresses import read_address, without_tag

log = structlog.get_logger()

MOST_RECIPIENTS = 100
TRY_LATER = "451 4.3.0 Try again later"


class _Protocol(SMTP):
    # Some mail programs do not keep to the standard's 1,000 characters a line.
    line_length_limit = 2**20


@dataclass(frozen=True)
class Listener:
    reception: Reception
    site: Site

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
        raw, sender = envelope.original_content or b"", envelope.mail_from or ""
        await asyncio.to_thread(self.reception.take, raw, sender, envelope.rcpt_tos)
        return "250 OK"

    async def handle_exception(self, error: Exception) -> str:
        # The library would answer 500, and the sender would give the letter up for lost.
        log.error("letter_not_taken", exc_info=error)
        return TRY_LATER

    def _protocol(self) -> SMTP:
        return _Protocol(
            self,
            hostname=self.site.domain,
            ident="Bottlepost",
            data_size_limit=LARGEST_LETTER,
            enable_SMTPUTF8=True,
        )
