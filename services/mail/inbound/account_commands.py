"""The commands that say when a player can be expected: `vacation` and `timezone`."""

from dataclasses import dataclass

from bottlepost.domain.language.prose import counted
from bottlepost.domain.language.refusals import NotFound
from bottlepost.domain.language.words import unwrapped
from bottlepost.domain.player.player import VACATION_DAYS, Player
from bottlepost.projections.letters.timing import moment
from bottlepost.services.accounts.players import Players
from bottlepost.services.accounts.time_zones import read_zone, zone_of
from bottlepost.services.mail.inbound.exchange import Exchange
from bottlepost.services.mail.parsing.verbs import ENDINGS
from bottlepost.services.play.vacations import Vacations
from bottlepost.services.store.ports import Store
from bottlepost.services.values import questions
from bottlepost.services.values.postings import Note


@dataclass(frozen=True)
class AccountCommands:
    store: Store
    players: Players
    vacations: Vacations

    def ask_for_vacation(self, exchange: Exchange, text: str) -> None:
        player, ends = self._writer(exchange), unwrapped(text).casefold() in ENDINGS
        matter = questions.Vacation(length=None if ends else text)
        if exchange.writer.is_proven:
            return self.vacation(exchange, matter)
        if not ends:
            self.vacations.check(player, text)
        return exchange.ask(matter)

    def vacation(self, exchange: Exchange, matter: questions.Vacation) -> None:
        player = self._writer(exchange)
        if matter.length is None:
            player, note = self.vacations.end(player), "Your clocks are running again."
        else:
            player = self.vacations.begin(player, matter.length)
            until = moment(player.vacations[-1].end, zone_of(self.store.directory, player.id))
            note = (
                f"Your clocks are stopped in all your games until {until}. You can still move. If "
                'you are back sooner, reply with "vacation off".'
            )
        left = counted(self.vacations.days_left(player), "day")
        allowance = f"That leaves you {left} of vacation, of {VACATION_DAYS} in any year."
        exchange.answer(Note(title="Your vacation"), note, allowance)

    def ask_for_zone(self, exchange: Exchange, typed: str) -> None:
        player = self._writer(exchange)
        if not typed:
            zone = self.players.zone_of(player)
            note = f'We show you times in {zone}. To change that, send "timezone" and your city.'
            exchange.answer(Note(title="Your time zone"), note)
        elif exchange.writer.is_proven:
            self.zone(exchange, typed)
        else:
            exchange.ask(questions.NewZone(zone=read_zone(typed)))

    def zone(self, exchange: Exchange, typed: str) -> None:
        player = self._writer(exchange)
        name = self.players.set_zone(player, typed)
        now = moment(exchange.now, zone_of(self.store.directory, player.id))
        exchange.answer(Note(title="Your time zone"), f"We show you times in {name}. It is {now}.")

    def _writer(self, exchange: Exchange) -> Player:
        player = self.players.at(exchange.writer.address)
        if player is None:
            raise NotFound("This address has not played here yet, so there is nothing to change.")
        return player
