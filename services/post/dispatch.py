"""The outbox at work: noting which letters are due, and handing them over one at a time."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

import structlog

from bottlepost.domain.entries import Entry
from bottlepost.domain.game import Game
from bottlepost.domain.table_events import SeatTakenOver
from bottlepost.projections.letters.due import OCCASIONS, PRESSING, PROMPTS, players_to_tell
from bottlepost.projections.letters.letter import subject_of
from bottlepost.services.door import Door
from bottlepost.services.ledger import Ledger
from bottlepost.services.limits import Limits, Rate
from bottlepost.services.ports import Clock, Store, Unavailable
from bottlepost.services.post.bounces import Bounces
from bottlepost.services.post.composing import Composer, Draft
from bottlepost.services.post.intents import Intent, Note, Posting, Update
from bottlepost.services.post.invitations import Invitations
from bottlepost.services.post.ports import Fate
from bottlepost.services.post.reach import postal_address
from bottlepost.services.post.tokens import SeatReference, Signer
from bottlepost.services.talk import is_muted_nudge

log = structlog.get_logger()

FOLLOWER = "letters-due"
# A bot answers in seconds, so waiting for it turns a receipt and a prompt into one letter.
WAIT_FOR_BOTS = timedelta(seconds=60)
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=2), timedelta(minutes=15)
MOST_FAULTS = 3
CANDIDATES = 50


@dataclass(frozen=True)
class Outgoing:
    posting: Posting
    draft: Draft
    token: str | None
    unsubscribe_token: str
    watch_key: str | None
    thread: str | None


@dataclass(frozen=True)
class Dispatch:
    store: Store
    ledger: Ledger
    composer: Composer
    invitations: Invitations
    bounces: Bounces
    door: Door
    rates: Limits
    pace: Rate | None
    signer: Signer
    clock: Clock

    def collect(self) -> None:
        """Follow the log, and put a posting in the outbox for each occasion to write."""
        self.invitations.release_held()
        while unread := self.store.log.unread(FOLLOWER, OCCASIONS):
            with self.store.transactions.writing():
                # Another node may have been quicker.
                if self.store.log.place_of(FOLLOWER) == unread.after:
                    self._note_occasions(unread.events)
                    self.store.log.mark_read(FOLLOWER, unread.until)
            if not unread.has_more:
                break

    def next_letter(self, under_way: Collection[str] = ()) -> Outgoing | None:
        """`under_way` names the recipients to whom a letter is being sent already."""
        while due := self.store.outbox.due(self.clock(), CANDIDATES):
            waiting = 0
            for posting in due:
                try:
                    if posting.to in under_way or self._waits_for_bot(posting):
                        waiting += 1
                    elif outgoing := self._outgoing(posting):
                        return outgoing if self._keeps_pace() else None
                    else:
                        self._close(posting, "dropped")
                except Unavailable:
                    raise
                except Exception as error:
                    log.exception("letter_not_written", letter=posting.id)
                    self.faulted(posting, type(error).__name__)
            if waiting == len(due):
                break
        return None

    def sent(self, outgoing: Outgoing) -> None:
        draft, reference = outgoing.draft, outgoing.draft.reference
        with self.store.transactions.writing():
            self._close(outgoing.posting, "sent")
            if draft.tells is not None and isinstance(reference, SeatReference):
                self.store.threads.set_told(reference.player, reference.game, draft.tells)
            if draft.carries is not None and isinstance(reference, SeatReference):
                self.store.threads.set_heard(reference.player, reference.game, draft.carries)

    def refused(self, posting: Posting, reason: str) -> None:
        """The mail server will never take this letter."""
        with self.store.transactions.writing():
            self._close(posting, "refused", reason)
            # Its recipient may have been forgotten meanwhile.
            if self.store.outbox.recipient_of(posting.id):
                self.bounces.pause(posting.to)

    def deferred(self, posting: Posting, reason: str) -> None:
        """The mail server may take it later. It is tried for as long as that takes."""
        delay = min(FIRST_RETRY * 2 ** min(posting.attempts, 16), LONGEST_RETRY)
        again = posting.model_copy(update={"attempts": posting.attempts + 1})
        with self.store.transactions.writing():
            self.store.outbox.postpone(again, self.clock() + delay, reason)

    def faulted(self, posting: Posting, reason: str) -> None:
        """We could not write it. It is set aside soon, since later letters queue behind it."""
        if posting.attempts + 1 < MOST_FAULTS:
            self.deferred(posting, reason)
        else:
            self._close(posting, "failed", reason)

    def _note_occasions(self, events: Iterable[tuple[str, int]]) -> None:
        # Those of a game that is played over HTTP alone need not be read.
        is_by_post = cache(self.store.lobby.has_postal_member)
        for game_id, version in events:
            if is_by_post(game_id):
                self._note_occasion(game_id, version)

    def _note_occasion(self, game_id: str, version: int) -> None:
        try:
            [entry] = self.store.log.entries(game_id, version - 1, version)
            due = list(self._letters_for(entry, self.ledger.load(game_id)))
        except Unavailable:
            raise
        except Exception:
            # One bad game must not stop all mail.
            log.exception("occasion_not_read", game=game_id, version=version)
            return
        for player, intent, notes in due:
            appetite = self.store.directory.appetite_of(player)
            if appetite == "none" or (
                appetite == "reminders" and not isinstance(entry.event, PRESSING)
            ):
                continue
            if address := postal_address(self.store.directory, player):
                posting = Posting(to=address, intent=intent, notes=notes, created_at=self.clock())
                self.store.outbox.add(posting)

    def _letters_for(
        self, entry: Entry, game: Game
    ) -> Iterator[tuple[str, Intent, tuple[str, ...]]]:
        event, version = entry.event, entry.originator_version
        for player in players_to_tell(event, game):
            if is_muted_nudge(event, game, self.store.talk.muted_by(game.id, player)):
                continue
            is_prompt = isinstance(event, PROMPTS)
            yield (
                player,
                Update(game=game.id, player=player, version=version, only_if_asked=is_prompt),
                (),
            )
        if isinstance(event, SeatTakenOver):
            former = next(each for each in reversed(game.former) if each.seat == event.seat)
            note = f"The seat that a bot kept for you has been taken over by {event.name}."
            yield former.player, Note(title=subject_of(game.rules, game.id)), (note,)

    def _waits_for_bot(self, posting: Posting) -> bool:
        update = posting.intent
        if not isinstance(update, Update) or self.clock() > posting.created_at + WAIT_FOR_BOTS:
            return False
        if self.store.hints.is_wanted(update.game, update.player):
            return True
        game = self.ledger.load(update.game)
        seat = game.seat_of(update.player)
        return seat in game.bots_waiting or (bool(game.bots_waiting) and seat not in game.waiting)

    def _outgoing(self, posting: Posting) -> Outgoing | None:
        if not posting.is_answer and self.store.directory.pause_of(posting.to):
            return None
        draft = None if self.door.shuts_out(posting.to) else self.composer.draft(posting)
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
        with self.store.transactions.writing():
            return self.rates.spend((self.pace, ""))

    def _close(self, posting: Posting, fate: Fate, reason: str = "") -> None:
        with self.store.transactions.writing():
            if posting.leaves_no_trace:
                self.store.eraser.erase_posting(posting.id)
            else:
                self.store.outbox.close(posting.id, fate, reason)
