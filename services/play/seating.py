"""Opening games, and taking and leaving their seats. Each call is one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from bottlepost.domain.clock.deadlines import read_deadline
from bottlepost.domain.games import rules_named
from bottlepost.domain.language.refusals import Conflict, InvalidInput, NotSeated, Refusal, TooMany
from bottlepost.domain.log.fairness import entropy_digest
from bottlepost.domain.player.player import Player
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.table import seating
from bottlepost.domain.table.change import Change
from bottlepost.domain.table.game import Game
from bottlepost.domain.table.plans import Plans
from bottlepost.domain.table.table_events import Place
from bottlepost.projections.game_view import GameView
from bottlepost.services.accounts.access import AccessControl
from bottlepost.services.accounts.players import Players
from bottlepost.services.notices.invitations import Invitations
from bottlepost.services.play.places import read_places
from bottlepost.services.play.queries import Caller, Queries
from bottlepost.services.play.vacations import Vacations
from bottlepost.services.play.what_ifs import WhatIfs
from bottlepost.services.store.idempotency import Attempt, Outcome, once
from bottlepost.services.store.limits import MOST_UNFINISHED, Limits
from bottlepost.services.store.ports import Clock, Store
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.store.unit_of_work import UnitOfWork
from bottlepost.services.values.table_request import Draw, TableRequest


@dataclass(frozen=True)
class Seating:
    store: Store
    ledger: GameRepository
    unit_of_work: UnitOfWork
    players: Players
    queries: Queries
    invitations: Invitations
    vacations: Vacations
    what_ifs: WhatIfs
    access: AccessControl
    limits: Limits
    clock: Clock
    service_address: str

    def open(
        self,
        opener: Player,
        request: TableRequest,
        *,
        key: str | None = None,
        committed: Draw | None = None,
        entropy: str | None = None,
    ) -> GameView:
        """`entropy` counts only if the opener has seen the commitment to a seed drawn earlier."""

        def act() -> Outcome:
            player = self.players.get(opener.id)
            own = self.players.addresses_of(player)
            change, invitees = self.draft(player, own, request, committed or Draw())
            if (seat := change.game.seat_of(player.id)) is not None:
                self._sit(change, seat, player, entropy if committed else None)
            seating.start_if_full(change)
            game = self.unit_of_work.commit(change)
            self.access.note_guests(player.id, _invited(player, game.opened.places, invitees))
            self.invitations.invite(game, invitees)
            return Outcome(game=game.id, version=game.version)

        attempt = Attempt(opener.id, key, ["open", request.model_dump(exclude=_unset(request))])
        outcome = once(self.store, self.clock, attempt, act)
        game = self.ledger.load(outcome.game, outcome.version)
        return self.queries.of(game, opener.id, plans=outcome.plans)

    def draft(
        self, opener: Player, addresses: Sequence[str], request: TableRequest, draw: Draw
    ) -> tuple[Change, dict[Seat, str]]:
        """Check a request, and store nothing. Gives the opening, and the invitees' addresses."""
        host = next(iter(addresses), opener.id)
        self.access.require_welcome(host)
        if (
            self.limits.are_enforced
            and self.store.lobby.count_unfinished(opener.id) >= MOST_UNFINISHED
        ):
            raise TooMany(
                f"You have opened {MOST_UNFINISHED} games that have not ended. End one first."
            )
        source = self.what_ifs.source(opener, request.what_if) if request.what_if else None
        if source and len(request.players) != len(source.occupants):
            raise InvalidInput(
                f"That game has {len(source.occupants)} seats, and so must a what-if."
            )
        rules = source.rules if source else rules_named(request.kind)
        rules.check_table(len(request.players), rules.options_type.read(request.options))
        table = read_places(request.players, opener, addresses, self.players, self.service_address)
        self.access.check_invitations(host, _invited(opener, table.places, table.invitees))
        change = seating.open_game(
            draw.game,
            rules,
            table.places,
            settings=request.options,
            opened_by=opener.id,
            public=request.public,
            deadline_seconds=read_deadline(request.deadline),
            seed=draw.seed,
            at=self.clock(),
            whispers=request.whispers,
            hints=request.hints,
            follows=request.follows,
            what_if=request.what_if,
        )
        if request.what_if:
            seating.give_past(change, self.what_ifs.past(request.what_if))
        return change, table.invitees

    def join(self, player: Player, game_id: str, entropy: str | None = None) -> GameView:
        """Joining again is harmless, and lets an opener add entropy once they have the game. In a
        game under way, it takes back the player's own seat from a bot, or takes over another's."""
        with self.store.transactions.writing():
            player, game = self.players.get(player.id), self.ledger.load(game_id.lower())
            change, seat = Change(game, self.clock()), self.seat_for(player, game)
            if game.status == "playing" and game.occupants[seat].absence:
                self._relieve_bot(change, seat, player)
            else:
                self._sit(change, seat, player, entropy)
                seating.start_if_full(change)
            game = self.unit_of_work.commit(change)
            self.invitations.settle(player.id, game.id, seat, accepted=True)
            return self.queries.of(game, player.id)

    def seat_for(self, player: Player, game: Game) -> Seat:
        """The seat that the player would take on joining."""
        if (seat := self._seat_kept_for(player, game)) is not None:
            return seat
        try:
            # Whoever is given the id of a game with a free seat may take it.
            return seating.free_seat(game, player.id)
        except Conflict:
            self.queries.visible(game.id, Caller(player))
            raise

    def may_join(self, player: Player, game_id: str) -> bool:
        game = self.ledger.load(game_id)
        try:
            return not (game.has_ended or game.occupants[self.seat_for(player, game)].has_person)
        except Refusal:
            return False

    def is_invited(self, player: Player, game_id: str) -> bool:
        game = self.ledger.load(game_id)
        seat = self._seat_kept_for(player, game) if game.status == "open" else None
        return seat is not None and not game.occupants[seat].is_taken

    def may_decline(self, player: Player, game_id: str) -> bool:
        game = self.ledger.load(game_id)
        has_say = (
            player.id == game.opened.opened_by or self._seat_kept_for(player, game) is not None
        )
        return has_say and game.status == "open"

    def decline(self, player: Player, game_id: str) -> GameView:
        with self.store.transactions.writing():
            game = self.queries.visible(game_id, Caller(player))
            seat = self._seat_kept_for(player, game)
            if seat is None and player.id != game.opened.opened_by:
                raise NotSeated("You have no seat in this game.")
            change = Change(game, self.clock())
            seating.decline(change, seat)
            game = self.unit_of_work.commit(change)
            if seat is not None:
                self.invitations.settle(player.id, game.id, seat, accepted=False)
        return self.queries.of(game, player.id)

    def refuse_seat(self, game_id: str, seat: Seat) -> None:
        """Decline for an invitee, who need not become a player to say no."""
        with self.store.transactions.writing():
            change = Change(self.ledger.load(game_id), self.clock())
            seating.decline(change, seat)
            self.unit_of_work.commit(change)

    def resign(self, player: Player, game_id: str) -> GameView:
        with self.store.transactions.writing():
            game, seat = self.queries.seated(game_id, player)
            change = Change(game, self.clock())
            seating.resign(change, seat)
            game = self.unit_of_work.commit(change)
        return self.queries.of(game, player.id)

    def leave_all(self, player: Player) -> int:
        """Gives how many games that is."""
        left = 0
        for game in map(self.ledger.load, self.store.lobby.games_of(player.id, unfinished=True)):
            seat = game.seat_of(player.id)
            if game.status == "open":
                self.decline(player, game.id)
            elif seat is not None and game.occupants[seat].has_person:
                self.resign(player, game.id)
            else:
                continue
            left += 1
        return left

    def _relieve_bot(self, change: Change, seat: Seat, player: Player) -> None:
        game = change.game
        if game.occupants[seat].player == player.id:
            seating.come_back(change, seat)
        else:
            seating.take_over(change, seat, player.id, player.name)
        # Any plan was made for a position that is long gone.
        orders = self.store.agendas.get(game.id, player.id).orders
        self.store.agendas.put(game.id, player.id, Plans(orders=orders))
        self.vacations.tell_table(change, seat, player)

    def _sit(self, change: Change, seat: Seat, player: Player, entropy: str | None) -> None:
        if not change.game.occupants[seat].is_taken:
            seating.join(change, seat, player.id, player.name)
            self.vacations.tell_table(change, seat, player)
        if entropy is None:
            return
        if not entropy.strip():
            raise InvalidInput("Entropy is any text of your own choosing, and not blank.")
        digest = entropy_digest(entropy)
        if digest != change.game.occupants[seat].entropy:
            seating.add_entropy(change, seat, digest)

    def _seat_kept_for(self, player: Player, game: Game) -> Seat | None:
        seat = game.seat_of(player.id)
        is_invited = seat is None and game.position is None
        return self.invitations.seat_for(player.id, game.id) if is_invited else seat


def _invited(opener: Player, places: Sequence[Place], invitees: dict[Seat, str]) -> list[str]:
    named = (place.player for place in places if place.player)
    return [*(player for player in named if player != opener.id), *invitees.values()]


def _unset(request: TableRequest) -> set[str]:
    """Left out of a request's fingerprint, so that a new field does not alter those stored."""
    return {
        name
        for name in ("whispers", "hints", "follows", "what_if")
        if getattr(request, name) is None
    }
