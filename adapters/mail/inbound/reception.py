"""Handing a message to the service, whichever way it came."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import dataclass

import structlog

from bottlepost.adapters.mail.inbound.parsing import parse_letter
from bottlepost.adapters.telemetry.logs import concerning
from bottlepost.adapters.telemetry.metrics import Metrics
from bottlepost.services.mail.inbound.inbox import Inbox
from bottlepost.services.values.incoming import Incoming

log = structlog.get_logger()

NOTING_SECONDS = 1


@dataclass(frozen=True)
class Reception:
    inbox: Inbox
    own_address: str
    trusted_server: str | None
    metrics: Metrics

    def take(
        self,
        raw: bytes,
        envelope_sender: str | None = None,
        envelope_recipients: Sequence[str] = (),
        size: int = 0,
    ) -> None:
        """Hand a letter to the service, and wait until it is stored. If this raises, try again."""
        letter = parse_letter(
            raw,
            self.own_address,
            envelope_sender,
            envelope_recipients,
            trusted_server=self.trusted_server,
            size=size,
        )
        with concerning(letter=_id_of(letter)):
            handling = self.inbox.receive(letter)
            if handling == "automatic" and letter.report and letter.report.names:
                # A bounce can come back before its letter has been noted as sent.
                time.sleep(NOTING_SECONDS)
                handling = self.inbox.receive(letter)
            self.metrics.letters_in.labels(handling).inc()
            log.info("letter_received", handling=handling, is_forged=letter.is_forged)


def _id_of(letter: Incoming) -> str:
    """A Message-ID may hold an address, so the log has its hash."""
    known_by = letter.message_id or letter.body_digest
    return hashlib.sha256(known_by.encode(errors="replace")).hexdigest()[:16]
