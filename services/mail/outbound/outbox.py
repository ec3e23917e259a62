"""The outbox at work: noting which letters are due, and handing them over one at a time."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from bottlepost.services.accounts.access import AccessControl
from bottlepost.services.mail.outbound.composing import Composer, Draft
from bottlepost.services.membership.bounces import Bounces
from bottlepost.services.notices.invitations import Invitations
from bottlepost.services.store import ports
from bottlepost.services.store.failures import Contained, retry_delay
from bottlepost.services.store.follower import Follower
from bottlepost.services.store.limits import Limits, Rate
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.values.postings import Posting, Update
from bottlepost.services.values.signing import SeatReference, Signer

# A bot answers in seconds, so waiting for it turns a receipt and a prompt into one letter.
WAIT_FOR_BOTS = timedelta(seconds=60)
MOST_FAILURES = 3


@dataclass(frozen=True)
class Outgoing:
    posting: Posting
    draft: Draft
    token: str | None
    unsubscribe_token: str
    watch_key: str | None
    thread: str | None


@dataclass(frozen=True, kw_only=True)
class Outbox:
    transactions: ports.Transactions
    directory: ports.Directory
    eraser: ports.Eraser
    hints: ports.HintStore
    outbox: ports.OutboxStore
    threads: ports.Threads
    lessons: ports.Lessons
    games: GameRepository
    follower: Follower
    limits: Limits
    access: AccessControl
    invitations: Invitations
    bounces: Bounces
    composer: Composer
    signer: Signer
    clock: ports.Clock
    # The most letters that may be sent in a span of time.
    pace: Rate | None

    def collect(self) -> None:
        """Follow the log, and put a posting in the outbox for each occasion to write."""
        self.invitations.release_held()
        self.follower.catch_up()

    def next_letter(self, under_way: Collection[str] = ()) -> Outgoing | None:
        """`under_way` names the recipients to whom a letter is being sent already."""
        # A seat that is held stays so for this pass, so that its letters keep their order. One
        # that is not is judged again at each letter, since its player may have moved meanwhile.
        held, passed_over = set(), set()
        for posting in self.outbox.due(now := self.clock(), except_to=under_way):
            with Contained("letter_not_written", letter=posting.id) as attempt:
                if posting.to in passed_over:
                    continue
                intent, may_wait = posting.intent, now <= posting.created_at + WAIT_FOR_BOTS
                if isinstance(intent, Update) and may_wait:
                    seat = (intent.game, intent.player)
                    if seat in held or self._is_bot_awaited(*seat):
                        held.add(seat)
                        continue
                if outgoing := self._outgoing(posting):
                    return outgoing if self._keeps_pace() else None
                self._close(posting, "dropped")
            if attempt.failure and self.failed(posting, attempt.failure):
                passed_over.add(posting.to)
        return None

    def sent(self, outgoing: Outgoing) -> None:
        draft, reference = outgoing.draft, outgoing.draft.reference
        with self.transactions.writing():
            self._close(outgoing.posting, "sent")
            if not isinstance(reference, SeatReference):
                return
            player, game = reference.player, reference.game
            if draft.tells is not None:
                shown = draft.tells if draft.letter.scene else self.threads.shown(player, game)
                self.threads.set_told(player, game, draft.tells, shown)
            if draft.carries is not None:
                self.threads.set_heard(player, game, draft.carries)
            for lesson in draft.letter.teaches:
                self.lessons.add(player, lesson)

    def refused(self, posting: Posting, reason: str) -> None:
        """The mail server will never take this letter."""
        with self.transactions.writing():
            self._close(posting, "refused", reason)
            # Its recipient may have been forgotten meanwhile.
            if self.outbox.recipient_of(posting.id):
                self.bounces.pause(posting.to)

    def deferred(self, posting: Posting, reason: str) -> None:
        """The mail server may take it later. It is tried for as long as that takes."""
        delay = retry_delay(posting.attempts)
        again = posting.model_copy(update={"attempts": posting.attempts + 1})
        with self.transactions.writing():
            self.outbox.postpone(again, self.clock() + delay, reason)

    def failed(self, posting: Posting, reason: str) -> bool:
        """We could not write it. Gives whether it is tried again, which it is only a few times,
        since its recipient's later letters queue behind it."""
        if is_tried_again := posting.attempts + 1 < MOST_FAILURES:
            self.deferred(posting, reason)
        else:
            self._close(posting, "failed", reason)
        return is_tried_again

    def _is_bot_awaited(self, game_id: str, player: str) -> bool:
        if self.hints.is_wanted(game_id, player):
            return True
        game = self.games.load(game_id)
        seat = game.seat_of(player)
        return seat in game.bots_waiting or (bool(game.bots_waiting) and seat not in game.waiting)

    def _outgoing(self, posting: Posting) -> Outgoing | None:
        if not posting.is_answer and self.directory.pause_of(posting.to):
            return None
        draft = None if self.access.shuts_out(posting.to) else self.composer.draft(posting)
        if draft is None:
            return None
        game, signer = draft.letter.game, self.signer
        return Outgoing(
            posting,
            draft,
            token=signer.token(draft.reference) if draft.reference else None,
            unsubscribe_token=signer.unsubscribe_token(posting.id),
            watch_key=signer.watch_key(game) if game else None,
            thread=signer.thread_id(game, posting.to) if game else None,
        )

    def _keeps_pace(self) -> bool:
        if self.pace is None:
            return True
        with self.transactions.writing():
            return self.limits.spend((self.pace, ""))

    def _close(self, posting: Posting, fate: ports.Fate, reason: str = "") -> None:
        with self.transactions.writing():
            if posting.leaves_no_trace:
                self.eraser.erase_posting(posting.id)
            else:
                self.outbox.close(posting.id, fate, reason)
