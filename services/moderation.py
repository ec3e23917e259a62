"""What the operator can do about a game or a person."""

from dataclasses import dataclass
from datetime import datetime

from bottlepost.domain import interventions
from bottlepost.domain.change import Change
from bottlepost.domain.errors import Conflict, NotFound
from bottlepost.domain.game import Game
from bottlepost.domain.player import Player
from bottlepost.domain.prose import quoted
from bottlepost.services.addresses import checked_address, without_tag
from bottlepost.services.games import Games
from bottlepost.services.ledger import Ledger
from bottlepost.services.players import Players
from bottlepost.services.ports import Clock, Store
from bottlepost.services.post.mailboxes import Mailboxes
from bottlepost.services.steward import Steward


@dataclass(frozen=True)
class Moderation:
    store: Store
    ledger: Ledger
    steward: Steward
    players: Players
    games: Games
    mailboxes: Mailboxes
    clock: Clock

    def end_game(self, game_id: str) -> Game:
        with self.store.transactions.writing():
            if (game := self.ledger.find(game_id.lower())) is None:
                raise NotFound(f"There is no game {quoted(game_id)}.")
            change = Change(game, self.clock())
            interventions.close(change)
            return self.steward.commit(change)

    def block(self, typed: str) -> tuple[str, int]:
        """Gives who that is, and how many games they have had to leave."""
        with self.store.transactions.writing():
            player, who = self._meant(typed)
            self.store.door.block(who, self.clock())
            for address in self.players.addresses_of(player) if player else [who]:
                self.mailboxes.decline_invitations(address)
            return (player.name, self.games.leave_all(player)) if player else (who, 0)

    def unblock(self, typed: str) -> str:
        with self.store.transactions.writing():
            player, who = self._meant(typed)
            own = self.players.addresses_of(player) if player else []
            blocked = {who, *map(without_tag, own)}
            if not self.store.door.has_block(blocked):
                raise Conflict(f"{quoted(typed)} is not blocked.")
            for each in blocked:
                self.store.door.unblock(each)
        return player.name if player else who

    def blocked(self) -> dict[str, datetime]:
        """Names and addresses, and since when."""
        blocks = self.store.door.blocks().items()
        return {who if "@" in who else self.players.get(who).name: at for who, at in blocks}

    def _meant(self, typed: str) -> tuple[Player | None, str]:
        if "@" in typed:
            address = checked_address(typed)
            player = self.players.at(address)
            return player, player.id if player else without_tag(address)
        if (player := self.players.named(typed)) is None:
            raise NotFound(f"Nobody here is called {quoted(typed)}.")
        return player, player.id
