"""Adding an address to a player, and stopping and resuming the letters to one."""

from dataclasses import dataclass

from bottlepost.domain.errors import Conflict, InvalidInput, NotFound, TooMany
from bottlepost.domain.player import Player
from bottlepost.services import limits
from bottlepost.services.addresses import checked_address, without_tag
from bottlepost.services.games import Games
from bottlepost.services.ledger import Ledger
from bottlepost.services.ports import Clock, Store
from bottlepost.services.post.intents import Asking, Posting, Update
from bottlepost.services.post.invitations import Invitations
from bottlepost.services.post.questions import Invitation, NewAddress, Question
from bottlepost.services.post.tokens import Signer


@dataclass(frozen=True)
class Mailboxes:
    store: Store
    ledger: Ledger
    games: Games
    invitations: Invitations
    rates: limits.Limits
    signer: Signer
    clock: Clock

    def offer(self, player: Player, typed: str) -> str:
        """Ask an address whether it is this player's. The caller learns nothing of the address."""
        address, now = checked_address(typed), self.clock()
        if without_tag(address) == without_tag(self.games.service_address):
            raise InvalidInput(f"{address} is this service. Give an address of your own.")
        with self.store.transactions.writing():
            if not self.rates.spend((limits.ADDRESSES_ADDED, player.id)):
                raise TooMany(f"A player may add {limits.ADDRESSES_ADDED.most} addresses a day.")
            if self.rates.allow_stranger(address):
                matter = NewAddress(player=player.id)
                question = Question(address=address, matter=matter, asked_at=now)
                self.store.questions.put(question)
                asking = Asking(question=question.id)
                self.store.outbox.add(Posting(to=address, intent=asking, created_at=now))
                self.ledger.announce(None)
        return address

    def confirm(self, player_id: str, address: str) -> None:
        owner = self.store.directory.owner_of(address)
        if owner not in (None, player_id):
            raise Conflict("This address belongs to another player here, and stays theirs.")
        if owner is None:
            self.store.directory.add_address(player_id, address, self.clock())
            self._catch_up(address)

    def address_behind(self, unsubscribe_token: str) -> str:
        posting = self.signer.posting_of(unsubscribe_token)
        address = self.store.outbox.recipient_of(posting) if posting else None
        if address is None:
            raise NotFound('That link is not one of ours. Reply "stop" to any letter instead.')
        return address

    def stop(self, address: str) -> None:
        """Open invitations are declined too, so that nobody waits for an answer."""
        with self.store.transactions.writing():
            self.store.directory.set_stopped(address, stopped=True)
            for question in self.store.questions.unanswered(address):
                if isinstance(invitation := question.matter, Invitation):
                    self.store.questions.put(question.answered(False))
                    if self.ledger.load(invitation.game).status == "open":
                        self.games.refuse_seat(invitation.game, invitation.seat)

    def resume(self, address: str) -> None:
        self.store.directory.set_stopped(address, stopped=False)
        self.invitations.post_waiting(address)
        self._catch_up(address)

    def _catch_up(self, address: str) -> None:
        """Send the turns that fell due while this address could not be written to."""
        player = self.store.directory.owner_of(address)
        if player is None or self.store.directory.addresses_of(player)[0] != address:
            return
        for game in map(self.ledger.load, self.store.lobby.games_of(player, unfinished=True)):
            update = Update(game=game.id, player=player, version=game.version, only_if_asked=True)
            self.store.outbox.add(Posting(to=address, intent=update, created_at=self.clock()))
