"""The commands about a player, and no one game: their name, addresses, vacation and time zone."""

from dataclasses import dataclass

from bottlepost.domain.language.prose import counted, listed
from bottlepost.domain.language.refusals import InvalidInput, NotFound
from bottlepost.domain.language.words import unwrapped
from bottlepost.domain.player.player import VACATION_DAYS, Player
from bottlepost.projections.letters.timing import moment
from bottlepost.services.accounts.players import Players
from bottlepost.services.accounts.time_zones import read_zone
from bottlepost.services.mail.inbound.exchange import Exchange
from bottlepost.services.mail.parsing.address_command import Action, read_address_change
from bottlepost.services.mail.parsing.arguments import ENDINGS
from bottlepost.services.mail.parsing.verbs import Command
from bottlepost.services.membership.addresses import Addresses
from bottlepost.services.membership.forgetting import Forgetting
from bottlepost.services.play.vacations import Vacations
from bottlepost.services.store import ports
from bottlepost.services.values import questions
from bottlepost.services.values.postings import Note
from bottlepost.services.values.questions import Matter

FAREWELL = (
    "We have erased your addresses, and this letter is not kept. Your past games remain under "
    "your player's name. If someone invites you again, you will be a stranger to us."
)

HOW_TO_MOVE = (
    'To move here, send "address" and this address from your old one. If that mailbox is gone, add '
    "this address under Settings in a browser where you are still signed in, or ask whoever runs "
    'this server to move you, which they do with "bottlepost readdress".'
)


@dataclass(frozen=True, kw_only=True)
class AccountCommands:
    directory: ports.Directory
    players: Players
    vacations: Vacations
    addresses: Addresses
    forgetting: Forgetting

    def name(self, exchange: Exchange, command: Command) -> Matter:
        if not command.rest:
            raise InvalidInput('Put the name that you want after "name", as one word.')
        player = self.players.at(exchange.writer.address)
        return questions.NewName(
            name=self.players.available(command.rest, player.id if player else None)
        )

    def vacation(self, exchange: Exchange, command: Command) -> Matter:
        player = self._writer(exchange)
        if unwrapped(command.rest).casefold() in ENDINGS:
            return questions.Vacation(length=None)
        self.vacations.check(player, command.rest)
        return questions.Vacation(length=command.rest)

    def timezone(self, exchange: Exchange, command: Command) -> Matter | None:
        zone = self.players.zone_of(self._writer(exchange))
        if command.rest:
            return questions.NewZone(zone=read_zone(command.rest))
        note = f'We show you times in {zone}. To change that, send "timezone" and your city.'
        exchange.answer(Note(title="Your time zone"), note)
        return None

    def address(self, exchange: Exchange, command: Command) -> Matter | None:
        if (player := self.players.at(exchange.writer.address)) is None:
            raise NotFound(f"This address has not played here yet. {HOW_TO_MOVE}")
        if command.rest:
            action, typed = read_address_change(command.rest)
            address = self.addresses.checked(typed)
            if action == "remove":
                self._check_removal(exchange, player, address)
            return questions.AddressChange(action=action, address=address)
        own = listed(self.players.addresses_of(player))
        note = f"Your addresses, beginning with the one that gets your letters: {own}."
        exchange.answer(Note(title="Your addresses"), note)
        return None

    def forget(self, exchange: Exchange, _: Command) -> Matter:
        return questions.Forgetting()

    def subscription(self, exchange: Exchange, command: Command) -> Matter:
        return questions.Subscription(stop=command.verb == "stop")

    def rename(self, exchange: Exchange, name: str) -> None:
        player = self.players.rename(self.players.admit(exchange.writer.address).id, name)
        exchange.answer(Note(title="Your name"), f"Other players now know you as {player.name}.")

    def set_vacation(self, exchange: Exchange, length: str | None) -> None:
        player = self._writer(exchange)
        if length is None:
            player, note = self.vacations.end(player), "Your clocks are running again."
        else:
            player = self.vacations.begin(player, length)
            until = moment(player.vacations[-1].end, self.players.time_zone(player))
            note = (
                f"Your clocks are stopped in all your games until {until}. You can still move. If "
                'you are back sooner, reply with "vacation off".'
            )
        left = counted(self.vacations.days_left(player), "day")
        allowance = f"That leaves you {left} of vacation, of {VACATION_DAYS} in any year."
        exchange.answer(Note(title="Your vacation"), note, allowance)

    def set_zone(self, exchange: Exchange, zone: str) -> None:
        player = self._writer(exchange)
        name = self.players.set_zone(player, zone)
        now = moment(exchange.now, self.players.time_zone(player))
        exchange.answer(Note(title="Your time zone"), f"We show you times in {name}. It is {now}.")

    def change_address(self, exchange: Exchange, action: Action, address: str) -> None:
        player = self.players.admit(exchange.writer.address)
        if action == "remove":
            self._check_removal(exchange, player, address)
            self.addresses.remove(player, address)
            note = f"We have removed {address} from your addresses."
        else:
            self.addresses.offer(player, address, is_first=action == "change")
            note = f'We have written to {address}. It counts once you answer "yes" there.'
        if self.players.addresses_of(player):
            exchange.answer(Note(title="Your addresses"), note)
        else:
            exchange.say_farewell(f"{note} From now on, sign in with your API token.")

    def add_address(self, exchange: Exchange, matter: questions.NewAddress, address: str) -> None:
        self.addresses.confirm(matter.player, address, is_first=matter.is_first)
        name = self.players.get(matter.player).name
        exchange.answer(Note(title="Your address"), f"This address now plays as {name}.")

    def add_alias(self, exchange: Exchange, address: str, alias: str) -> None:
        self.directory.add_alias(address, alias)
        note = f"Replies from {alias} now count as yours. Please send your last one again."
        exchange.answer(Note(title="Your other address"), note)

    def subscribe(self, exchange: Exchange, *, stop: bool) -> None:
        if stop:
            self.addresses.stop(exchange.writer.address)
            note = 'We will not write to this address unless you write first. "resume" undoes this.'
        else:
            self.addresses.resume(exchange.writer.address)
            note = "We will send invitations and game letters to this address."
        exchange.answer(Note(title="Letters from Bottlepost"), note)

    def erase(self, exchange: Exchange, address: str) -> None:
        self.forgetting.forget(self.players.at(address), address)
        exchange.say_farewell(FAREWELL)

    def _check_removal(self, exchange: Exchange, player: Player, address: str) -> None:
        self.addresses.check_removal(player, address)
        # Writing from another shows that the one which is kept still works.
        if address == exchange.writer.address and len(self.players.addresses_of(player)) > 1:
            raise InvalidInput("To remove this address, write from one that you are keeping.")

    def _writer(self, exchange: Exchange) -> Player:
        if (player := self.players.at(exchange.writer.address)) is None:
            raise NotFound("This address has not played here yet, so there is nothing to change.")
        return player
