"""What the operator can do about letters that are stuck, going out or coming in."""

from dataclasses import dataclass

from bottlepost.domain.language.prose import quoted
from bottlepost.domain.language.refusals import NotFound
from bottlepost.services.mail.inbound.inbox import Inbox
from bottlepost.services.membership.addresses import Addresses
from bottlepost.services.store import ports
from bottlepost.services.store.follower import Follower


@dataclass(frozen=True, kw_only=True)
class StuckLetters:
    transactions: ports.Transactions
    directory: ports.Directory
    outbox: ports.OutboxStore
    set_aside: ports.SetAside
    follower: Follower
    addresses: Addresses
    inbox: Inbox

    def all(self) -> list[ports.Stuck]:
        found = [*self.outbox.stuck(), *self.set_aside.stuck()]
        found += (
            ports.Stuck(each.id, "deferred", "", each.since, each.reason, each.game)
            for each in self.follower.failed()
        )
        return sorted(found, key=lambda each: each.since)

    def retry(self, letter_id: str) -> bool:
        """False if it was tried at once, and failed again."""
        with self.transactions.writing():
            for failure in self.follower.failed():
                if failure.id == letter_id.lower():
                    return self.follower.retry(failure)
            stuck = next((each for each in self.all() if each.id == letter_id.lower()), None)
            if stuck is None:
                raise NotFound(f"No letter {quoted(letter_id)} is stuck.")
            if stuck.state == "set-aside":
                return self.inbox.take_up(stuck.id)
            self.outbox.reopen(stuck.id)
            if self.directory.pause_of(stuck.address) == "bounced":
                self.addresses.resume(stuck.address)
        return True
