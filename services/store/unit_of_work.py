"""Storing a change to a game, together with all the moves that then need nobody."""

from dataclasses import dataclass

from bottlepost.domain.rules.play_events import Finished
from bottlepost.domain.table.autoplay import carry_on
from bottlepost.domain.table.change import Change
from bottlepost.domain.table.game import Game
from bottlepost.services.play.ratings import Ratings
from bottlepost.services.store.ports import Store
from bottlepost.services.store.repository import GameRepository


@dataclass(frozen=True)
class UnitOfWork:
    store: Store
    ledger: GameRepository
    ratings: Ratings

    def commit(self, change: Change) -> Game:
        game = change.game
        with self.store.transactions.joining():
            stored = self.store.agendas.at_table(game.id)
            seats = {s: player for player in stored if (s := game.seat_of(player)) is not None}
            agendas = {seat: stored[player] for seat, player in seats.items()}
            carry_on(change, agendas)
            if change.game.has_ended:
                self.store.agendas.clear(game.id)
                self.store.hints.drop(game.id)
            else:
                for seat, player in seats.items():
                    if agendas[seat] != stored[player]:
                        self.store.agendas.put(game.id, player, agendas[seat])
            if any(isinstance(entry.event, Finished) for entry in change.entries):
                self.ratings.count(change.game)
            return self.ledger.save(change)
