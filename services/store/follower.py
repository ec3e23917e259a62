"""Following the event log: reacting once to each event, and keeping those that fail."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from typing import Protocol

from bottlepost.domain.log.entries import Entry
from bottlepost.domain.rules.events import Event
from bottlepost.services.store import ports
from bottlepost.services.store.failures import Contained, retry_delay
from bottlepost.services.values.ids import new_id


class Reaction(Protocol):
    @property
    def kinds(self) -> Collection[type[Event]]: ...

    def concerns(self, game_id: str) -> bool:
        """False saves reading that game's events."""

    def react(self, entry: Entry) -> None:
        """What it stores commits together with the follower's place in the log."""


@dataclass(frozen=True, kw_only=True)
class Follower:
    """An event whose reaction fails holds up no other. It is tried again until it succeeds."""

    # Its place and its failures are stored under this, so it never changes.
    name: str
    reaction: Reaction
    transactions: ports.Transactions
    log: ports.EventLog
    failures: ports.FollowerFailures
    clock: ports.Clock

    def catch_up(self) -> None:
        for failure in self.failures.of(self.name, due_by=self.clock()):
            self.retry(failure)
        while unread := self.log.unread(self.name, self.reaction.kinds):
            with self.transactions.writing():
                # Another node may have been quicker.
                if self.log.place_of(self.name) == unread.after:
                    concerns = cache(self.reaction.concerns)
                    for game_id, version in unread.events:
                        if concerns(game_id):
                            self._react(ports.FailedEvent(new_id(), game_id, version, self.clock()))
                    self.log.mark_read(self.name, unread.until)
            if not unread.has_more:
                break

    def failed(self) -> list[ports.FailedEvent]:
        return self.failures.of(self.name)

    def retry(self, failure: ports.FailedEvent) -> bool:
        """False if it fails again."""
        with self.transactions.writing():
            return not self.failures.take(failure.id) or self._react(failure)

    def count_unread(self) -> int:
        return self.log.count_unread(self.name)

    def _react(self, event: ports.FailedEvent) -> bool:
        about = {"follower": self.name, "game": event.game, "version": event.version}
        with Contained("event_not_followed", **about) as attempt, self.transactions.writing():
            [entry] = self.log.entries(event.game, event.version - 1, event.version)
            self.reaction.react(entry)
        if attempt.failure:
            failed = replace(event, attempts=event.attempts + 1, reason=attempt.failure)
            self.failures.add(self.name, failed, self.clock() + retry_delay(event.attempts))
        return not attempt.failure
