"""What a player can do to a game. Each call is one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from bottlepost.domain import playing, seating
from bottlepost.domain.change import Change
from bottlepost.domain.deadlines import read_deadline
from bottlepost.domain.errors import Conflict, InvalidInput, NotSeated, Refusal
from bottlepost.domain.fairness import entropy_digest
from bottlepost.domain.game import Game
from bottlepost.domain.games import rules_named
from bottlepost.domain.player import Player
from bottlepost.domain.seats import Seat
from bottlepost.projections.sight import Sight, sight_of
from bottlepost.services.ledger import Ledger
from bottlepost.services.once import Attempt, KeptRefusal, Outcome, once
from bottlepost.services.places import read_places
from bottlepost.services.players import Players
from bottlepost.services.ports import Clock, Store
from bottlepost.services.post.invitations import Invitations
from bottlepost.services.sights import Caller, Sights
from bottlepost.services.table_request import Draw, TableRequest


@dataclass(frozen=True)
class Played:
    """With a refusal, `moves` are those that stand because one of them uncovered something."""

    sight: Sight
    moves: tuple[str, ...]
    refusal: Refusal | None


@dataclass(frozen=True)
class Games:
    store: Store
    ledger: Ledger
    players: Players
    sights: Sights
    invitations: Invitations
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
    ) -> Sight:
        """`entropy` counts only if the opener has seen the commitment to a seed drawn earlier."""

        def act() -> Outcome:
            player = self.players.get(opener.id)
            own = self.players.addresses_of(player)
            change, invitees = self.draft(player, own, request, committed or Draw())
            if (seat := change.game.seat_of(player.id)) is not None:
                self._sit(change, seat, player, entropy if committed else None)
            seating.start_if_full(change)
            game = self.ledger.save(change)
            self.invitations.invite(game, invitees)
            return Outcome(game=game.id, version=game.version)

        attempt = Attempt(opener.id, key, ["open", request.model_dump()])
        return self._sight(once(self.store, self.clock, attempt, act), opener)

    def draft(
        self, opener: Player, addresses: Sequence[str], request: TableRequest, draw: Draw
    ) -> tuple[Change, dict[Seat, str]]:
        """Check a request, and store nothing. Gives the opening, and the invitees' addresses."""
        rules = rules_named(request.kind)
        rules.check_table(len(request.players), rules.options_type.read(request.options))
        table = read_places(request.players, opener, addresses, self.players, self.service_address)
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
        )
        return change, table.invitees

    def join(self, player: Player, game_id: str, entropy: str | None = None) -> Sight:
        """Joining again is harmless, and lets an opener add entropy once they have the game."""
        with self.store.transactions.writing():
            game = self.ledger.load(game_id.lower())
            change = Change(game, self.clock())
            seat = self._seat_kept_for(player, game)
            if seat is None:
                try:
                    # Whoever is given the id of a game with an open seat may take it.
                    seat = seating.free_seat(game)
                except Conflict:
                    self.sights.visible(game.id, Caller(player))
                    raise
            self._sit(change, seat, self.players.get(player.id), entropy)
            seating.start_if_full(change)
            game = self.ledger.save(change)
            self.invitations.settle(player.id, game.id, seat, accepted=True)
        return sight_of(game, game.viewer(player.id))

    def decline(self, player: Player, game_id: str) -> Sight:
        with self.store.transactions.writing():
            game = self.sights.visible(game_id, Caller(player))
            seat = self._seat_kept_for(player, game)
            if seat is None and player.id != game.opened.opened_by:
                raise NotSeated("You have no seat in this game.")
            change = Change(game, self.clock())
            seating.decline(change, seat)
            game = self.ledger.save(change)
            if seat is not None:
                self.invitations.settle(player.id, game.id, seat, accepted=False)
        return sight_of(game, game.viewer(player.id))

    def refuse_seat(self, game_id: str, seat: Seat) -> None:
        """Decline for an invitee, who need not become a player to say no."""
        with self.store.transactions.writing():
            change = Change(self.ledger.load(game_id), self.clock())
            seating.decline(change, seat)
            self.ledger.save(change)

    def resign(self, player: Player, game_id: str) -> Sight:
        with self.store.transactions.writing():
            game = self.sights.visible(game_id, Caller(player))
            change = Change(game, self.clock())
            seating.resign(change, _seat_of(player, game))
            game = self.ledger.save(change)
        return sight_of(game, game.viewer(player.id))

    def play(
        self,
        player: Player,
        game_id: str,
        moves: Sequence[str],
        prompt: int | None = None,
        *,
        key: str | None = None,
    ) -> Played:
        def act() -> Outcome:
            game = self.sights.visible(game_id, Caller(player))
            seat = _seat_of(player, game)
            try:
                batch = playing.play(game, seat, moves, self.clock(), prompt=prompt)
            except Refusal as refusal:
                return Outcome(game=game.id, version=game.version, refusal=KeptRefusal.of(refusal))
            game = self.ledger.save(batch.change)
            kept = KeptRefusal.of(batch.refusal) if batch.refusal else None
            return Outcome(game=game.id, version=game.version, played=batch.played, refusal=kept)

        attempt = Attempt(player.id, key, ["play", game_id.lower(), list(moves), prompt])
        outcome = once(self.store, self.clock, attempt, act)
        refusal = outcome.refusal.revived() if outcome.refusal else None
        return Played(self._sight(outcome, player), outcome.played, refusal)

    def _sit(self, change: Change, seat: Seat, player: Player, entropy: str | None) -> None:
        if not change.game.chairs[seat].is_taken:
            seating.join(change, seat, player.id, player.name)
        if entropy is None:
            return
        if not entropy.strip():
            raise InvalidInput("Entropy is any text of your own choosing, and not blank.")
        digest = entropy_digest(entropy)
        if digest != change.game.chairs[seat].entropy:
            seating.add_entropy(change, seat, digest)

    def _seat_kept_for(self, player: Player, game: Game) -> Seat | None:
        seat = game.seat_of(player.id)
        return self.invitations.seat_for(player.id, game.id) if seat is None else seat

    def _sight(self, outcome: Outcome, player: Player) -> Sight:
        game = self.ledger.load(outcome.game, outcome.version)
        return sight_of(game, game.viewer(player.id))


def _seat_of(player: Player, game: Game) -> Seat:
    seat = game.seat_of(player.id)
    if seat is None:
        raise NotSeated("You have no seat in this game.")
    return seat
