"""Going on with other games and letters when the work on one of them fails."""

from datetime import timedelta
from typing import Self

import structlog

from bottlepost.services.store import ports

log = structlog.get_logger()


class Contained:
    """Logs an error in its block, and swallows it. An outage of the store passes through."""

    def __init__(self, event: str, **fields: object) -> None:
        self._event, self._fields = event, fields
        # The error's type alone: its message could hold an address or a hidden card.
        self.failure: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> bool:
        if isinstance(error, Exception) and not isinstance(error, ports.Unavailable):
            log.error(self._event, exc_info=error, **self._fields)
            self.failure = type(error).__name__
        return self.failure is not None


def retry_delay(attempts: int) -> timedelta:
    """How long to wait after a failure: two seconds, doubling up to a quarter of an hour."""
    return timedelta(seconds=min(2 << min(attempts, 16), 15 * 60))
