"""Coming to a table by mail: opening a game, joining one, returning to one, or a rematch."""

from dataclasses import dataclass

from bottlepost.domain.language.prose import printable
from bottlepost.domain.language.refusals import Conflict, InvalidInput
from bottlepost.domain.log.fairness import entropy_digest
from bottlepost.domain.player.player import Player
from bottlepost.domain.table.table_events import Origin
from bottlepost.services.accounts.players import Players
from bottlepost.services.mail.inbound.exchange import Exchange
from bottlepost.services.mail.inbound.which_game import game_meant
from bottlepost.services.mail.parsing.new_game import read_new_game, read_what_if
from bottlepost.services.membership.addresses import Addresses
from bottlepost.services.play.rematches import Rematches
from bottlepost.services.play.seating import Seating
from bottlepost.services.store.ports import Store
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.values import questions
from bottlepost.services.values.postings import Note, Update
from bottlepost.services.values.table_request import Draw, TableRequest

NOBODY_YET = Player(id="p-", version=0, name="you")


@dataclass(frozen=True)
class SeatCommands:
    store: Store
    ledger: GameRepository
    players: Players
    seating: Seating
    rematches: Rematches
    addresses: Addresses

    def ask_to_open(self, exchange: Exchange, text: str) -> None:
        self._ask_to_open(exchange, read_new_game(text, exchange.writer.address))

    def ask_for_what_if(self, exchange: Exchange, text: str) -> None:
        address = exchange.writer.address
        line, player = read_what_if(text, address), self.players.at(address) or NOBODY_YET
        if not (game_id := line.game or exchange.writer.game):
            raise InvalidInput(
                'Reply with "whatif" to a letter of the game, or put its id after it.'
            )
        origin = Origin(game_id, line.step)
        request = self.seating.what_ifs.request(player, origin, address, line.others, line.colour)
        self._ask_to_open(exchange, request.model_copy(update=line.terms))

    def _ask_to_open(self, exchange: Exchange, request: TableRequest) -> None:
        address, draw = exchange.writer.address, Draw()
        player = self.players.at(address)
        own = self.players.addresses_of(player) if player else [address]
        self.seating.draft(player or NOBODY_YET, own, request, draw)
        exchange.ask(questions.NewGame(request=request, draw=draw))

    def ask_to_join(self, exchange: Exchange, game_id: str) -> None:
        """The question shows the commitment, so that its answer can count as entropy."""
        if not game_id:
            raise InvalidInput('Put the id of a game after "join". "tables" lists those on offer.')
        if (player := self.players.at(exchange.writer.address)) is None:
            self.seating.access.require_welcome(exchange.writer.address)
        game = self.ledger.load(game_id.lower())
        seat = self.seating.seat_for(player or NOBODY_YET, game)
        if game.occupants[seat].has_person or game.has_ended:
            raise Conflict("You have your seat in that game already, or it has ended.")
        exchange.ask(questions.Seating(game=game.id))

    def ask_for_rematch(self, exchange: Exchange, game_id: str) -> None:
        if not (game_id or exchange.writer.game):
            raise InvalidInput('Reply with "rematch" to the last letter of a game, or add its id.')
        player, game = game_meant(self.store, self.ledger, self.players, exchange, game_id)
        request = self.rematches.request(player, game.id)
        if opened := self.rematches.opened(player, request):
            self.ask_to_join(exchange, opened)
        else:
            exchange.ask(questions.NewGame(request=request, draw=Draw()))

    def come_back(self, exchange: Exchange, game_id: str) -> None:
        player, game = game_meant(self.store, self.ledger, self.players, exchange, game_id)
        if game.viewer(player.id).seat is not None:
            why = "That game has ended." if game.has_ended else "You have not left your seat."
            raise Conflict(why)
        if exchange.writer.is_proven:
            self.seating.join(player, game.id)
            exchange.answer(Update(game=game.id, player=player.id))
        else:
            exchange.ask(questions.Seating(game=game.id))

    def open(self, exchange: Exchange, matter: questions.NewGame, words: str) -> None:
        player = self._admit(exchange.writer.address)
        if opened := self.rematches.opened(player, matter.request):
            # Another was quicker, and this player has not seen that game's commitment.
            _welcome(exchange, self.seating.join(player, opened).id, player, None)
        else:
            entropy = _entropy(exchange, words)
            self.seating.open(player, matter.request, committed=matter.draw, entropy=entropy)
            _welcome(exchange, matter.draw.game, player, entropy)

    def join(self, exchange: Exchange, game_id: str, words: str) -> int | None:
        """Gives the seat taken."""
        player = self._admit(exchange.writer.address)
        entropy = _entropy(exchange, words) if self.ledger.load(game_id).status == "open" else None
        view = self.seating.join(player, game_id, entropy)
        _welcome(exchange, game_id, player, entropy)
        return view.viewer.seat

    def answer_invitation(
        self, exchange: Exchange, invitation: questions.Invitation, *, yes: bool, words: str
    ) -> None:
        title = "Your invitation"
        game = self.ledger.load(invitation.game)
        # The server may have been closed since it was sent.
        self.seating.access.note_guests(game.opened.opened_by, [exchange.writer.address])
        if game.status != "open":
            exchange.answer(Note(title=title), "That game was called off before it could start.")
        elif not yes:
            self.seating.refuse_seat(invitation.game, invitation.seat)
            note = 'The game is off. To refuse all future invitations, reply with "stop".'
            exchange.answer(Note(title=title), note)
        elif self.join(exchange, invitation.game, words) != invitation.seat:
            raise Conflict('You are listed twice in this game. Answer "no" to call it off.')

    def _admit(self, address: str) -> Player:
        player = self.players.admit(address)
        self.addresses.resume(address)
        return player


def _entropy(exchange: Exchange, words: str) -> str | None:
    return " ".join(filter(None, [exchange.message_id, words])) or None


def _welcome(exchange: Exchange, game_id: str, player: Player, entropy: str | None) -> None:
    name = f'You play as {player.name}. To change that, reply with "name" and one word.'
    proof = entropy and (
        "Your answer goes into any shuffle, so that we cannot choose how it falls. The record "
        f"will show the SHA-256 of {printable(entropy)}, which is {entropy_digest(entropy)}."
    )
    exchange.answer(
        Update(game=game_id, player=player.id), name, afterword=(proof,) if proof else ()
    )
