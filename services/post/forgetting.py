"""Forgetting a person. Their games stay whole, since no event holds an address."""

from dataclasses import dataclass

from bottlepost.domain.player import Player
from bottlepost.services.games import Games
from bottlepost.services.ports import Store
from bottlepost.services.post.mailboxes import Mailboxes


@dataclass(frozen=True)
class Forgetter:
    store: Store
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
                self.games.leave_all(player)
                self.store.eraser.erase_offers(player.id)
                self.store.eraser.erase_own(player.id)
                self.store.transactions.announce(player.id)
            for each in addresses:
                self.store.eraser.erase_address(each)
                self.store.eraser.erase_mentions(each)
