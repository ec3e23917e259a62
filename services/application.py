"""The one application service. Every adapter goes through it, and every call blocks."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from datetime import UTC, datetime

from bottlepost.services.accounts.access import Door
from bottlepost.services.accounts.api_tokens import ApiTokens
from bottlepost.services.accounts.players import Players
from bottlepost.services.bots.hints import Hints
from bottlepost.services.bots.playing import Bots
from bottlepost.services.bots.thinking import DEFAULT_BUDGET, Thinker, Thinking
from bottlepost.services.mail.inbound.account_commands import Habits
from bottlepost.services.mail.inbound.answering import Answering
from bottlepost.services.mail.inbound.confirmations import Consent
from bottlepost.services.mail.inbound.game_commands import TableClerk
from bottlepost.services.mail.inbound.inbox import Inbox
from bottlepost.services.mail.inbound.router import Clerk
from bottlepost.services.mail.inbound.seat_commands import Joining
from bottlepost.services.mail.inbound.sender import Correspondents
from bottlepost.services.mail.outbound.composing import Composer
from bottlepost.services.mail.outbound.due_letters import DueLetters
from bottlepost.services.mail.outbound.outbox import Dispatch
from bottlepost.services.mail.outbound.question_letters import QuestionLetters
from bottlepost.services.membership.addresses import Mailboxes
from bottlepost.services.membership.bounces import Bounces
from bottlepost.services.membership.forgetting import Forgetter
from bottlepost.services.membership.sign_ins import SignIns
from bottlepost.services.notices.invitations import Invitations
from bottlepost.services.operator.health import Vitals
from bottlepost.services.operator.maintenance import Upkeep
from bottlepost.services.operator.moderation import Moderation
from bottlepost.services.operator.stuck_letters import StuckLetters
from bottlepost.services.play.clock import Timekeeper
from bottlepost.services.play.moves import Moves
from bottlepost.services.play.queries import Sights
from bottlepost.services.play.ratings import Ratings
from bottlepost.services.play.rematches import Rematches
from bottlepost.services.play.reviews import Reviews
from bottlepost.services.play.seating import Games
from bottlepost.services.play.talk import Talk
from bottlepost.services.play.vacations import Vacations
from bottlepost.services.play.votes import Tables
from bottlepost.services.play.what_ifs import WhatIfs
from bottlepost.services.store.follower import Follower
from bottlepost.services.store.limits import Limits, Rate
from bottlepost.services.store.ports import Clock, Store, Subscriber
from bottlepost.services.store.repository import Ledger
from bottlepost.services.store.unit_of_work import Steward
from bottlepost.services.values.signing import ERA, Signer


def system_clock() -> datetime:
    return datetime.now(UTC)


class Bottlepost:
    def __init__(
        self,
        store: Store,
        *,
        secret: str,
        address: str,
        thinker: Thinker,
        bot_budget: float = DEFAULT_BUDGET,
        members: Collection[str] = (),
        rate_limits: bool = True,
        pace: Rate | None = None,
        clock: Clock = system_clock,
    ) -> None:
        self._store = store
        self._ledger = ledger = Ledger(store)
        signer = Signer(secret, store.memos.get(ERA) or "")
        door = Door(store, members)
        rates = Limits(store.tallies, clock, enforced=rate_limits)
        invitations = Invitations(store, ledger, rates, clock)

        self.players = players = Players(store, ledger, door, clock)
        self.sights = sights = Sights(store, ledger, invitations, signer)
        self.ratings = Ratings(store, ledger, players)
        self.upkeep = Upkeep(store, ledger, self.ratings, invitations, clock)
        self.upkeep.rebuild_if_outdated()
        steward = Steward(store, ledger, self.ratings)
        self.what_ifs = what_ifs = WhatIfs(store, sights)
        self.vacations = vacations = Vacations(store, ledger, players, clock)
        self.games = games = Games(
            store,
            ledger,
            steward,
            players,
            sights,
            invitations,
            vacations,
            what_ifs,
            door,
            rates,
            clock,
            address,
        )
        self.moves = Moves(store, ledger, steward, sights, clock)
        self.tables = Tables(store, steward, sights, clock)
        self.talk = Talk(store, ledger, sights, rates, clock)
        self.rematches = rematches = Rematches(store, players, sights, games)
        self._thinker, thinking = thinker, Thinking(store.log, thinker, bot_budget)
        self.bots = Bots(store, ledger, steward, thinking, clock)
        self.hints = Hints(store, ledger, sights, thinking)
        self.timekeeper = Timekeeper(store, ledger, steward, clock)
        self.mailboxes = mailboxes = Mailboxes(
            store, ledger, games, invitations, rates, signer, clock
        )

        self.forgetter = Forgetter(store, games, mailboxes)
        self.moderation = Moderation(store, ledger, steward, players, games, mailboxes, clock)
        follower = Follower(
            name="letters-due",
            reaction=DueLetters(store, ledger, clock),
            transactions=store.transactions,
            log=store.log,
            failures=store.follower_failures,
            clock=clock,
        )
        self.vitals = Vitals(store, follower, clock)
        self.memos, self.uploads = store.memos, store.uploads
        self.claims, self.news = store.claims, store.news
        self.sign_ins = SignIns(store, ledger, players, mailboxes, rates, door, signer, clock)
        self.tokens = ApiTokens(store, players)
        self.reviews = Reviews(store, sights)

        joining = Joining(store, ledger, players, games, rematches, mailboxes)
        habits = Habits(store, players, vacations)
        table = TableClerk(store, ledger, players, self.moves, self.tables, self.talk, self.hints)
        consent = Consent(
            store,
            ledger,
            players,
            games,
            invitations,
            mailboxes,
            self.forgetter,
            joining,
            habits,
            table,
        )
        clerk = Clerk(store, ledger, players, consent, joining, habits, table)
        correspondents = Correspondents(store, ledger, signer)
        answering = Answering(store, ledger, correspondents, clerk, door, clock)
        bounces = Bounces(store, ledger, mailboxes, clock)
        self.inbox = Inbox(store, ledger, answering, mailboxes, bounces, rates, clock)
        composer = Composer(
            store, ledger, players, sights, QuestionLetters(ledger, players), signer
        )
        self.outbox = Dispatch(
            store,
            ledger,
            follower,
            composer,
            invitations,
            bounces,
            door,
            rates,
            pace,
            signer,
            clock,
        )
        self.stuck = StuckLetters(store, follower, self.inbox, mailboxes)

    def listen(self, listener: Subscriber) -> None:
        """The listener is called after each commit, on the thread that made it."""
        self._store.transactions.listen(listener)

    @property
    def reads_at_once(self) -> bool:
        """Whether looking at a game never waits for a network or a lock."""
        return self._store.transactions.reads_at_once

    def together(self, *, patiently: bool = True) -> AbstractContextManager[object]:
        """The commands given in it are committed as one, at its end, and count only then. Each
        still fails by itself."""
        transactions = self._store.transactions
        return transactions.writing() if patiently else transactions.writing_at_once()

    def close(self) -> None:
        self._thinker.close()
        self._store.transactions.close()
