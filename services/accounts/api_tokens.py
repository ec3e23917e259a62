"""A player's API tokens. Only their hashes are kept, so one is shown just once."""

from dataclasses import dataclass

from bottlepost.domain.language.refusals import Conflict, NotFound, TooMany
from bottlepost.domain.player.player import Player
from bottlepost.services.accounts.players import Players
from bottlepost.services.store.ports import KeptToken, Store

MOST_TOKENS = 10


@dataclass(frozen=True)
class ApiTokens:
    store: Store
    players: Players

    def of(self, player: Player) -> list[KeptToken]:
        return self.store.directory.tokens_of(player.id)

    def make(self, player: Player) -> str:
        with self.store.transactions.writing():
            if len(self.of(player)) >= MOST_TOKENS:
                raise TooMany(f"A player may have {MOST_TOKENS} tokens. Revoke one first.")
            return self.players.new_token(player)

    def revoke(self, player: Player, digest: str) -> None:
        """Any session that was begun with it ends too."""
        with self.store.transactions.writing():
            own = [each.digest for each in self.of(player)]
            if digest not in own:
                raise NotFound("You have no such token.")
            if own == [digest] and not self.players.addresses_of(player):
                raise Conflict("That is your only way in. Add an address or another token first.")
            self.store.directory.drop_token(digest)
            self.store.transactions.announce(player.id)
