"""Emptying the outbox."""

import asyncio
from dataclasses import dataclass

import structlog

from bottlepost.adapters.mail.carriers import Carrier, Deferred, Refused
from bottlepost.adapters.mail.writing import write_letter
from bottlepost.adapters.metrics import Metrics
from bottlepost.adapters.site import Site
from bottlepost.services.post.dispatch import Dispatch, Outgoing

log = structlog.get_logger()


@dataclass(frozen=True)
class Postman:
    outbox: Dispatch
    carrier: Carrier
    site: Site
    metrics: Metrics

    async def deliver_one(self) -> bool:
        """False if nothing was due."""
        await asyncio.to_thread(self.outbox.collect)
        outgoing = await asyncio.to_thread(self.outbox.next_letter)
        if outgoing is None:
            await self.carrier.rest()
            return False
        self.metrics.letters_out.labels(await self._deliver(outgoing)).inc()
        return True

    async def _deliver(self, outgoing: Outgoing) -> str:
        posting, letter = outgoing.posting, outgoing.draft.letter
        about = log.bind(posting=posting.id, kind=letter.kind, game=letter.game)
        try:
            await self.carrier.carry(await asyncio.to_thread(write_letter, outgoing, self.site))
        except Deferred as error:
            about.warning("letter_deferred", reason=str(error), attempts=posting.attempts + 1)
            await asyncio.to_thread(self.outbox.deferred, posting, str(error))
            return "deferred"
        except Refused as error:
            about.warning("letter_refused", reason=str(error))
            await asyncio.to_thread(self.outbox.refused, posting, str(error))
            return "refused"
        except Exception as error:
            about.exception("letter_not_written")
            await asyncio.to_thread(self.outbox.faulted, posting, type(error).__name__)
            return "faulted"
        await asyncio.to_thread(self.outbox.sent, outgoing)
        about.info("letter_sent")
        return "sent"
