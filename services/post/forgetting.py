"""Forgetting a person. Their games stay whole, since no event holds an address."""

from dataclasses import dataclass

from bottlepost.domain.player import Player
from bottlepost.services.games import Games
from bottlepost.services.ledger import Ledger
from bottlepost.services.ports import Store
from bottlepost.services.post.mailboxes import Mailboxes


@dataclass(frozen=True)
class Forgetter:
    store: Store
    ledger: Ledger
    games: Games
    mailboxes: Mailboxes

    def forget(self, player: Player | None, address: str | None = None) -> None:
        """An invitee has an address and may be no player. A player may have no address."""
        with self.store.transactions.writing():
            own = self.store.directory.addresses_of(player.id) if player else []
            addresses = {*own, *filter(None, [address])}
            for each in addresses:
                self.mailboxes.decline_invitations(each)
            if player:
                self._leave_games(player)
                self.store.eraser.erase_offers(player.id)
                self.store.eraser.erase_own(player.id)
            self.store.eraser.erase(addresses)

    def _leave_games(self, player: Player) -> None:
        for game in map(self.ledger.load, self.store.lobby.games_of(player.id, unfinished=True)):
            seat = game.seat_of(player.id)
            if game.status == "open":
                self.games.decline(player, game.id)
            elif seat is not None and game.chairs[seat].has_person:
                self.games.resign(player, game.id)
