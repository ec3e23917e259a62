"""What players ask of the others at their table. Each call is one transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bottlepost.domain.player.player import Player
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.table import votes
from bottlepost.domain.table.change import Change
from bottlepost.domain.table.clock_events import Motion
from bottlepost.projections.game_view import GameView
from bottlepost.services.play.queries import Queries
from bottlepost.services.store.ports import Clock, Store
from bottlepost.services.store.unit_of_work import UnitOfWork


@dataclass(frozen=True)
class Votes:
    store: Store
    unit_of_work: UnitOfWork
    queries: Queries
    clock: Clock

    def vote(self, player: Player, game_id: str, motion: Motion) -> GameView:
        return self._act(player, game_id, partial(votes.vote, motion=motion))

    def would_abandon(self, player: Player, game_id: str) -> bool:
        """Whether the player's vote is the last that is needed. Nothing is stored."""
        game, seat = self.queries.seated(game_id, player)
        change = Change(game, self.clock())
        votes.vote(change, seat, "abandon")
        return change.game.has_ended

    def go_on(self, player: Player, game_id: str) -> GameView:
        return self._act(player, game_id, votes.go_on)

    def nudge(self, player: Player, game_id: str) -> GameView:
        return self._act(player, game_id, votes.nudge)

    def _act(self, player: Player, game_id: str, act: Callable[[Change, Seat], None]) -> GameView:
        with self.store.transactions.writing():
            game, seat = self.queries.seated(game_id, player)
            change = Change(game, self.clock())
            act(change, seat)
            return self.queries.of(self.unit_of_work.commit(change), player.id)
