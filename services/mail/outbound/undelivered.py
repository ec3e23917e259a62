"""What becomes of a letter that did not arrive. Only a dead address is given up. All else is our
trouble, or will pass, and meanwhile its reader's clock stands still."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bottlepost.services.membership.addresses import Addresses
from bottlepost.services.membership.bounces import Bounces
from bottlepost.services.notices.recipient import postal_address
from bottlepost.services.store import ports
from bottlepost.services.store.failures import retry_delay
from bottlepost.services.store.limits import DAY, HOUR
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.values.incoming import Report
from bottlepost.services.values.postings import Posting, Update

# This many players' addresses, and one in ten of the hour's letters, do not all die in an hour.
MANY, SHARE_OF_LETTERS = 3, 10
# After this many failures a letter no longer holds back others, and we ask whose trouble it is.
PERSISTENT = 4
# Each copy may have arrived, or counts against our good name, so they are few and far apart.
MOST_COPIES_UNCONFIRMED, MOST_COPIES_BOUNCED, LONGEST_GAP = 5, 16, 6 * HOUR
# Where no other letter shows whether it is one mailbox that fails, or all of them.
LONGEST_DOUBT = 7 * DAY
REFUSING_ALL, BOUNCING_ALL = "refusing-all", "bouncing-all"


@dataclass(frozen=True, kw_only=True)
class Undelivered:
    transactions: ports.Transactions
    directory: ports.Directory
    outbox: ports.OutboxStore
    delays: ports.Delays
    tallies: ports.Tallies
    games: GameRepository
    addresses: Addresses
    bounces: Bounces
    clock: ports.Clock

    def deferred(self, posting: Posting, reason: str, *, is_of_mailbox: bool = False) -> None:
        """`is_of_mailbox` if the mail server said that the trouble is this one mailbox's."""
        holds_back = posting.attempts + 1 < PERSISTENT
        with self.transactions.writing():
            self._again(posting, retry_delay(posting.attempts), reason, holds_back=holds_back)
            self._judge_delays(posting, is_of_mailbox=is_of_mailbox)

    def unconfirmed(self, posting: Posting, reason: str) -> None:
        """The mail server had all of it, and did not say whether it took it."""
        with self.transactions.writing():
            gap = timedelta(seconds=2 * 30**posting.copies)
            self._copy(posting, gap, reason, MOST_COPIES_UNCONFIRMED)

    def refused(self, posting: Posting, reason: str) -> None:
        """The mail server says that the address is dead."""
        with self.transactions.writing():
            # One that failed with the rest, and fails again while others go, is dead after all.
            is_known = self.tallies.count(_doubted(posting.to), self.clock())
            if self._is_ours(REFUSING_ALL, posting.to, reason, may_begin=not is_known):
                self._doubt(posting.to)
                self.deferred(posting, reason)
                return
            self.outbox.close(posting.id, "refused", reason)
            # Its recipient may have been forgotten meanwhile.
            if self.outbox.recipient_of(posting.id):
                self._pause(posting.to, reason)

    def note_taken(self) -> None:
        self.tallies.clear(REFUSING_ALL)

    def reported(self, letter: ports.Sent, report: Report) -> None:
        posting, reason = letter.posting, report.reason
        if report.finding == "complaint":
            self.addresses.stop(letter.address, reason)
            return
        if posting and isinstance(update := posting.intent, Update) and letter.at:
            self.delays.resume(update.player, letter.at)
            # Its reader counts as told, which would keep it from being sent again.
            posting = posting.model_copy(
                update={"intent": update.model_copy(update={"version": None})}
            )
        is_dead = report.finding == "dead-address"
        if is_dead and not self._is_ours(BOUNCING_ALL, letter.address, reason):
            self._pause(letter.address, reason)
        elif posting:
            gap = timedelta(seconds=2 * 3**posting.copies)
            self._copy(posting, gap, reason, MOST_COPIES_BOUNCED)

    def give_up(self, posting: Posting, fate: ports.Fate, reason: str = "") -> None:
        self.outbox.close(posting.id, fate, reason)
        if isinstance(update := posting.intent, Update) and (
            update.only_if_asked or fate == "failed"
        ):
            self.delays.end(update.game, update.player, self.clock(), update.version)

    def _copy(self, posting: Posting, gap: timedelta, reason: str, most: int) -> None:
        if posting.copies + 1 >= most:
            return self.give_up(posting, "failed", reason)
        copy = posting.model_copy(update={"copies": posting.copies + 1})
        self._again(copy, min(gap, LONGEST_GAP), reason, holds_back=False)
        return self._judge_delays(posting, is_of_mailbox=False)

    def _again(self, posting: Posting, gap: timedelta, reason: str, *, holds_back: bool) -> None:
        now = self.clock()
        again = posting.model_copy(update={"attempts": posting.attempts + 1, "failed_at": now})
        self.outbox.postpone(again, now + gap, reason, holds_back=holds_back)

    def _pause(self, address: str, reason: str) -> None:
        now, player = self.clock(), self.directory.owner_of(address)
        self.bounces.pause(address, reason, now)
        if player and not postal_address(self.directory, player):
            for game_id in self.delays.running(player):
                self.delays.end(game_id, player, now)

    def _is_ours(self, alarm: str, address: str, reason: str, *, may_begin: bool = True) -> bool:
        """When many who are known to be there fail alike, none of them is dead. Those who were
        paused first are then resumed."""
        now, directory = self.clock(), self.directory
        if self.tallies.count(alarm, now):
            return True
        alike = [
            each
            for each in directory.paused()
            if each.reason == reason and each.since > now - HOUR and each.address != address
        ]
        known = [
            each
            for each in (address, *(each.address for each in alike))
            if directory.owner_of(each)
        ]
        many = max(MANY, self.outbox.count_sent(now - HOUR) // SHARE_OF_LETTERS)
        if alarm == REFUSING_ALL and alike and not self.outbox.count_sent(alike[0].since):
            # Nothing at all has gone since the first, and a small server may have only two players.
            many = 2
        if not may_begin or len(known) < many:
            return False
        self.tallies.add(alarm, now, now + (HOUR if alarm == BOUNCING_ALL else LONGEST_DOUBT))
        for paused in alike:
            self._doubt(paused.address)
            self._resume(paused)
        return True

    def _resume(self, paused: ports.Paused) -> None:
        for letter in self.outbox.stuck():
            if (letter.address, letter.state) == (paused.address, "refused"):
                self.outbox.reopen(letter.id)
        self.addresses.resume(paused.address)
        if player := self.directory.owner_of(paused.address):
            self.delays.resume(player, paused.since)

    def _doubt(self, address: str) -> None:
        now = self.clock()
        self.tallies.add(_doubted(address), now, now + HOUR)

    def _judge_delays(self, posting: Posting, *, is_of_mailbox: bool) -> None:
        """One mailbox must not stall a table. After a deadline's time, or a day, the table is told.
        If that letter or any other goes out while this one fails, the player's clock starts."""
        player, now = self.directory.owner_of(posting.to), self.clock()
        if player is None or posting.attempts + 1 < PERSISTENT:
            return
        others_go = self.outbox.count_sent(posting.failed_at or now, except_to=posting.to)
        for game_id, since in self.delays.running(player).items():
            game = self.games.load(game_id)
            if now < since + min(DAY, timedelta(seconds=game.opened.deadline_seconds or 0)):
                continue
            if is_of_mailbox or others_go or now > since + LONGEST_DOUBT:
                self.delays.end(game_id, player, now)
            seat = game.seat_played_by(player)
            if seat in game.waiting and seat is not None and self._is_news(game_id, player, now):
                note = (
                    f"Our letters to {game.names[seat]} are not getting through, and we are still "
                    "trying. If you can reach them another way, tell them that it is their move."
                )
                self.bounces.tell(game, note, but=player)

    def _is_news(self, game_id: str, player: str, now: datetime) -> bool:
        key = f"told-of-delay:{game_id}:{player}"
        if is_news := not self.tallies.count(key, now):
            self.tallies.add(key, now, now + DAY)
        return is_news


def _doubted(address: str) -> str:
    return f"doubted:{address}"
