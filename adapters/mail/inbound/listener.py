"""The SMTP listener. It takes mail for the service's own address, and relays nothing."""

import asyncio
import socket
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

import structlog
from aiosmtpd.smtp import SMTP, Envelope, Session

from bottlepost.adapters.config.site import Site
from bottlepost.adapters.mail.inbound.mime import LARGEST_LETTER, MOST_LINES, USUAL_LETTER
from bottlepost.adapters.mail.inbound.reception import Reception
from bottlepost.services.values.addresses import read_address, without_tag

log = structlog.get_logger()

MOST_RECIPIENTS = 100
MOST_IN_HAND = 16
END = b"\r\n.\r\n"
TOO_LARGE = f"552 5.3.4 A letter may have {LARGEST_LETTER >> 20} MB and {MOST_LINES:,} lines"
TRY_LATER = "451 4.3.0 Try again later"


class _Protocol(SMTP):
    async def smtp_DATA(self, arg: str) -> None:  # noqa: N802
        """The library keeps an object for each line, and sets no limit on their number."""
        assert self.envelope is not None
        if not self.envelope.rcpt_tos:
            await self.push("503 5.5.1 Give a recipient first")
            return
        listener: Listener = self.event_handler
        try:
            async with listener.in_hand, AsyncExitStack() as held:
                await self.push("354 End data with <CR><LF>.<CR><LF>")
                raw = await self._read_letter(held, listener.large_in_hand)
                if raw is not None:
                    await listener.take(raw, self.envelope)
        finally:
            self._set_post_data_state()  # type: ignore[no-untyped-call]
        await self.push(TOO_LARGE if raw is None else "250 OK")

    async def _read_letter(self, held: AsyncExitStack, large: asyncio.Lock) -> bytes | None:
        """None if it is past a limit. The rest is then read and thrown away."""
        kept, size, lines, tail, is_large = list[bytes](), 0, 0, b"\r\n", False
        while True:
            # This takes all that has come, so what follows the letter can be put back in order.
            chunk, end, following = (tail + await self._reader.read(LARGEST_LETTER)).partition(END)
            if following:
                self._reader.feed_data(following)
            chunk, tail = (
                (chunk + b"\r\n", b"") if end else (chunk[: -len(END)], chunk[-len(END) :])
            )
            size, lines = size + len(chunk), lines + chunk.count(b"\n")
            is_refused = size > LARGEST_LETTER or lines > MOST_LINES
            kept.append(chunk)
            if is_refused:
                kept.clear()
            if end:
                return None if is_refused else _unstuffed(kept)
            if size > USUAL_LETTER and not (is_large or is_refused):
                is_large = True
                await held.enter_async_context(large)
            await asyncio.sleep(0)


def _unstuffed(chunks: list[bytes]) -> bytes:
    """They begin with the line break that ended DATA, so that the first line is like any other."""
    whole = b"".join(chunks)
    chunks.clear()
    return whole.replace(b"\r\n.", b"\r\n")[2:]


@dataclass(frozen=True)
class Listener:
    reception: Reception
    site: Site
    # Other senders wait their turn, so that memory does not grow with their number.
    in_hand: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(MOST_IN_HAND))
    large_in_hand: asyncio.Lock = field(default_factory=asyncio.Lock)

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

    async def take(self, raw: bytes, envelope: Envelope) -> None:
        await asyncio.to_thread(
            self.reception.take, raw, envelope.mail_from or "", envelope.rcpt_tos
        )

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
