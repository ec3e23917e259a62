"""Acting on a yes or a no."""

from dataclasses import dataclass

from bottlepost.domain.language.refusals import Conflict, InvalidInput
from bottlepost.services.accounts.players import Players
from bottlepost.services.mail.inbound.account_commands import AccountCommands
from bottlepost.services.mail.inbound.exchange import Exchange
from bottlepost.services.mail.inbound.game_commands import GameCommands
from bottlepost.services.mail.inbound.seat_commands import SeatCommands
from bottlepost.services.mail.inbound.sender import disowned
from bottlepost.services.mail.parsing.address_command import check_removal
from bottlepost.services.membership.addresses import Addresses
from bottlepost.services.membership.forgetting import Forgetting
from bottlepost.services.notices.invitations import Invitations
from bottlepost.services.play.seating import Seating
from bottlepost.services.store.ports import Store
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.values import questions
from bottlepost.services.values.postings import Note, Update

FAREWELL = (
    "We have erased your addresses, and this letter is not kept. Your past games remain under "
    "your player's name. If someone invites you again, you will be a stranger to us."
)


@dataclass(frozen=True)
class Confirmations:
    store: Store
    ledger: GameRepository
    players: Players
    seating: Seating
    invitations: Invitations
    addresses: Addresses
    forgetting: Forgetting
    seat_commands: SeatCommands
    account_commands: AccountCommands
    table: GameCommands

    def give(self, exchange: Exchange, *, yes: bool, words: str) -> None:
        assert exchange.writer.question is not None
        question = self.store.questions.get(exchange.writer.question.id)
        assert question is not None
        if question.answer is not None:
            raise Conflict("That question has been answered already.")
        if question.has_lapsed(exchange.now):
            raise Conflict("That question has lapsed. Please ask again.")
        takes_entropy = questions.NewGame | questions.Invitation | questions.Seating
        if words and not isinstance(question.matter, takes_entropy):
            raise InvalidInput('To be sure of what you mean, we need "yes" or "no" alone.')
        if isinstance(question.matter, questions.Invitation):
            self.seat_commands.answer_invitation(exchange, question.matter, yes=yes, words=words)
        elif yes:
            self._agree(exchange, question, words)
        else:
            if isinstance(question.matter, questions.NewAlias):
                key = disowned(question.address, question.matter.alias)
                self.store.tallies.add(key, exchange.now, exchange.now + questions.LIFETIME)
            exchange.answer(Note(title="Nothing has changed"), "Very well. Nothing has changed.")
        if not exchange.is_farewell:
            self.store.questions.put(question.answered(yes))
        self.invitations.post_waiting(question.address)
        exchange.made_progress = True

    def rename(self, exchange: Exchange, name: str) -> None:
        player = self.players.rename(self.players.admit(exchange.writer.address).id, name)
        exchange.answer(Note(title="Your name"), f"Other players now know you as {player.name}.")

    def subscribe(self, exchange: Exchange, *, stop: bool) -> None:
        if stop:
            self.addresses.stop(exchange.writer.address)
            note = 'We will not write to this address unless you write first. "resume" undoes this.'
        else:
            self.addresses.resume(exchange.writer.address)
            note = "We will send invitations and game letters to this address."
        exchange.answer(Note(title="Letters from Bottlepost"), note)

    def _agree(self, exchange: Exchange, question: questions.Question, words: str) -> None:
        match question.matter:
            case questions.NewGame() as matter:
                self.seat_commands.open(exchange, matter, words)
            case questions.Seating(game=game_id):
                self.seat_commands.join(exchange, game_id, words)
            case questions.Abandonment(game=game_id):
                self.table.abandon(exchange, game_id)
            case questions.Vacation() as vacation:
                self.account_commands.vacation(exchange, vacation)
            case questions.NewZone(zone=zone):
                self.account_commands.zone(exchange, zone)
            case questions.Resignation(game=game_id):
                self._resign(exchange, game_id)
            case questions.NewName(name=name):
                self.rename(exchange, name)
            case questions.AddressChange() as change:
                self._change_address(exchange, change)
            case questions.Forgetting():
                self.forgetting.forget(self.players.at(question.address), question.address)
                exchange.say_farewell(FAREWELL)
            case questions.NewAddress(player=player_id, is_first=is_first):
                self.addresses.confirm(player_id, question.address, is_first=is_first)
                name = self.players.get(player_id).name
                exchange.answer(Note(title="Your address"), f"This address now plays as {name}.")
            case questions.NewAlias(alias=alias):
                self.store.directory.add_alias(question.address, alias)
                note = f"Replies from {alias} now count as yours. Please send your last one again."
                exchange.answer(Note(title="Your other address"), note)
            case questions.Subscription(stop=stop):
                self.subscribe(exchange, stop=stop)

    def _change_address(self, exchange: Exchange, change: questions.AddressChange) -> None:
        player = self.players.admit(exchange.writer.address)
        if change.action == "remove":
            check_removal(
                self.players.addresses_of(player), change.address, exchange.writer.address
            )
            self.addresses.remove(player, change.address)
            note = f"We have removed {change.address} from your addresses."
        else:
            self.addresses.offer(player, change.address, is_first=change.action == "change")
            note = f'We have written to {change.address}. It counts once you answer "yes" there.'
        exchange.answer(Note(title="Your addresses"), note)

    def _resign(self, exchange: Exchange, game_id: str) -> None:
        player = self.players.admit(exchange.writer.address)
        if self.ledger.load(game_id).status == "open":
            self.seating.decline(player, game_id)
        else:
            self.seating.resign(player, game_id)
        if self.ledger.load(game_id).seat_of(player.id) is None:
            exchange.answer(Note(title="Your seat"), "You have left the game.")
        else:
            exchange.answer(Update(game=game_id, player=player.id))
