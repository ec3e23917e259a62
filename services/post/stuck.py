"""What the operator can do about letters that are stuck, going out or coming in."""

from dataclasses import dataclass

from bottlepost.domain.errors import NotFound
from bottlepost.domain.prose import quoted
from bottlepost.services.follower import Follower
from bottlepost.services.ports import Store
from bottlepost.services.post.inbox import Inbox
from bottlepost.services.post.mailboxes import Mailboxes
from bottlepost.services.post.ports import Stuck


@dataclass(frozen=True)
class StuckLetters:
    store: Store
    follower: Follower
    inbox: Inbox
    mailboxes: Mailboxes

    def all(self) -> list[Stuck]:
        found = [*self.store.outbox.stuck(), *self.store.set_aside.stuck()]
        found += (
            Stuck(each.id, "deferred", "", each.since, each.reason, each.game)
            for each in self.follower.failed()
        )
        return sorted(found, key=lambda each: each.since)

    def retry(self, letter_id: str) -> bool:
        """False if it was tried at once, and failed again."""
        with self.store.transactions.writing():
            for failure in self.follower.failed():
                if failure.id == letter_id.lower():
                    return self.follower.retry(failure)
            stuck = next((each for each in self.all() if each.id == letter_id.lower()), None)
            if stuck is None:
                raise NotFound(f"No letter {quoted(letter_id)} is stuck.")
            if stuck.state == "set-aside":
                return self.inbox.take_up(stuck.id)
            self.store.outbox.reopen(stuck.id)
            if self.store.directory.pause_of(stuck.address) == "bounced":
                self.mailboxes.resume(stuck.address)
        return True
