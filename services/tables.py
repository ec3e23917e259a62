"""What players ask of the others at their table. Each call is one transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bottlepost.domain import motions
from bottlepost.domain.change import Change
from bottlepost.domain.clock_events import Motion
from bottlepost.domain.player import Player
from bottlepost.domain.seats import Seat
from bottlepost.projections.sight import Sight
from bottlepost.services.ports import Clock, Store
from bottlepost.services.sights import Sights
from bottlepost.services.steward import Steward


@dataclass(frozen=True)
class Tables:
    store: Store
    steward: Steward
    sights: Sights
    clock: Clock

    def vote(self, player: Player, game_id: str, motion: Motion) -> Sight:
        return self._act(player, game_id, partial(motions.vote, motion=motion))

    def would_abandon(self, player: Player, game_id: str) -> bool:
        """Whether the player's vote is the last that is needed. Nothing is stored."""
        game, seat = self.sights.seated(game_id, player)
        change = Change(game, self.clock())
        motions.vote(change, seat, "abandon")
        return change.game.has_ended

    def go_on(self, player: Player, game_id: str) -> Sight:
        return self._act(player, game_id, motions.go_on)

    def nudge(self, player: Player, game_id: str) -> Sight:
        return self._act(player, game_id, motions.nudge)

    def _act(self, player: Player, game_id: str, act: Callable[[Change, Seat], None]) -> Sight:
        with self.store.transactions.writing():
            game, seat = self.sights.seated(game_id, player)
            change = Change(game, self.clock())
            act(change, seat)
            return self.sights.of(self.steward.commit(change), player.id)
