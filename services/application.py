"""The one application service. Every adapter goes through it, and every call blocks."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from datetime import UTC, datetime

from bottlepost.services.accounts.access import AccessControl
from bottlepost.services.accounts.api_tokens import ApiTokens
from bottlepost.services.accounts.players import Players
from bottlepost.services.bots.hints import Hints
from bottlepost.services.bots.playing import Bots
from bottlepost.services.bots.thinking import DEFAULT_BUDGET, Thinker, Thinking
from bottlepost.services.mail.inbound.account_commands import AccountCommands
from bottlepost.services.mail.inbound.answering import Answering
from bottlepost.services.mail.inbound.confirmations import Confirmations
from bottlepost.services.mail.inbound.game_commands import GameCommands
from bottlepost.services.mail.inbound.inbox import Inbox
from bottlepost.services.mail.inbound.router import Router
from bottlepost.services.mail.inbound.seat_commands import SeatCommands
from bottlepost.services.mail.inbound.sender import Senders
from bottlepost.services.mail.outbound.composing import Composer
from bottlepost.services.mail.outbound.due_letters import DueLetters
from bottlepost.services.mail.outbound.outbox import Outbox
from bottlepost.services.mail.outbound.question_letters import QuestionLetters
from bottlepost.services.membership.addresses import Addresses
from bottlepost.services.membership.bounces import Bounces
from bottlepost.services.membership.forgetting import Forgetting
from bottlepost.services.membership.sign_ins import SignIns
from bottlepost.services.notices.invitations import Invitations
from bottlepost.services.operator.health import Health
from bottlepost.services.operator.maintenance import Maintenance
from bottlepost.services.operator.moderation import Moderation
from bottlepost.services.operator.stuck_letters import StuckLetters
from bottlepost.services.play.clock import GameClock
from bottlepost.services.play.moves import Moves
from bottlepost.services.play.queries import Queries
from bottlepost.services.play.ratings import Ratings
from bottlepost.services.play.rematches import Rematches
from bottlepost.services.play.reviews import Reviews
from bottlepost.services.play.seating import Seating
from bottlepost.services.play.talk import Talk
from bottlepost.services.play.vacations import Vacations
from bottlepost.services.play.votes import Votes
from bottlepost.services.play.what_ifs import WhatIfs
from bottlepost.services.store.follower import Follower
from bottlepost.services.store.limits import Limits, Rate
from bottlepost.services.store.ports import Clock, Store, Subscriber
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.store.unit_of_work import UnitOfWork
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
        self._ledger = ledger = GameRepository(store)
        signer = Signer(secret, store.memos.get(ERA) or "")
        access = AccessControl(store, members)
        rates = Limits(store.tallies, clock, enforced=rate_limits)
        invitations = Invitations(store, ledger, rates, clock)

        self.players = players = Players(store, ledger, access, clock)
        self.queries = queries = Queries(store, ledger, invitations, signer)
        self.ratings = Ratings(store, ledger, players)
        self.maintenance = Maintenance(store, ledger, self.ratings, invitations, clock)
        self.maintenance.rebuild_if_outdated()
        unit_of_work = UnitOfWork(store, ledger, self.ratings)
        self.what_ifs = what_ifs = WhatIfs(store, queries)
        self.vacations = vacations = Vacations(store, ledger, players, clock)
        self.seating = games = Seating(
            store,
            ledger,
            unit_of_work,
            players,
            queries,
            invitations,
            vacations,
            what_ifs,
            access,
            rates,
            clock,
            address,
        )
        self.moves = Moves(store, ledger, unit_of_work, queries, clock)
        self.votes = Votes(store, unit_of_work, queries, clock)
        self.talk = Talk(store, ledger, queries, rates, clock)
        self.rematches = rematches = Rematches(store, players, queries, games)
        self._thinker, thinking = thinker, Thinking(store.log, thinker, bot_budget)
        self.bots = Bots(store, ledger, unit_of_work, thinking, clock)
        self.hints = Hints(store, ledger, queries, thinking)
        self.game_clock = GameClock(store, ledger, unit_of_work, clock)
        self.addresses = mailboxes = Addresses(
            store, ledger, games, invitations, rates, signer, clock
        )

        self.forgetting = Forgetting(store, games, mailboxes)
        self.moderation = Moderation(store, ledger, unit_of_work, players, games, mailboxes, clock)
        follower = Follower(
            name="letters-due",
            reaction=DueLetters(store, ledger, clock),
            transactions=store.transactions,
            log=store.log,
            failures=store.follower_failures,
            clock=clock,
        )
        self.health = Health(store, follower, clock)
        self.memos, self.uploads = store.memos, store.uploads
        self.leases, self.news = store.leases, store.news
        self.sign_ins = SignIns(store, ledger, players, mailboxes, rates, access, signer, clock)
        self.tokens = ApiTokens(store, players)
        self.reviews = Reviews(store, queries)

        seat_commands = SeatCommands(store, ledger, players, games, rematches, mailboxes)
        account_commands = AccountCommands(store, players, vacations)
        table = GameCommands(store, ledger, players, self.moves, self.votes, self.talk, self.hints)
        confirmations = Confirmations(
            store,
            ledger,
            players,
            games,
            invitations,
            mailboxes,
            self.forgetting,
            seat_commands,
            account_commands,
            table,
        )
        router = Router(
            store, ledger, players, confirmations, seat_commands, account_commands, table
        )
        senders = Senders(store, ledger, signer)
        answering = Answering(store, ledger, senders, router, access, clock)
        bounces = Bounces(store, ledger, mailboxes, clock)
        self.inbox = Inbox(store, ledger, answering, mailboxes, bounces, rates, clock)
        composer = Composer(
            store, ledger, players, queries, QuestionLetters(ledger, players), signer
        )
        self.outbox = Outbox(
            store,
            ledger,
            follower,
            composer,
            invitations,
            bounces,
            access,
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
