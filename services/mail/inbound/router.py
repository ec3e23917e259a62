"""Carrying out the commands of a letter."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

from bottlepost.domain.games import current_rules, rules_named
from bottlepost.domain.language.prose import listed
from bottlepost.domain.language.refusals import Conflict, InvalidInput, NotFound
from bottlepost.domain.player.player import Player
from bottlepost.domain.table.game import Game
from bottlepost.services.accounts.players import Players
from bottlepost.services.mail.inbound.account_commands import AccountCommands
from bottlepost.services.mail.inbound.confirmations import Confirmations
from bottlepost.services.mail.inbound.exchange import Exchange
from bottlepost.services.mail.inbound.game_commands import GameCommands, MovesRefused
from bottlepost.services.mail.inbound.seat_commands import SeatCommands
from bottlepost.services.mail.inbound.which_game import game_meant
from bottlepost.services.mail.parsing.address_command import check_removal, read_address_change
from bottlepost.services.mail.parsing.verbs import ANSWERS, Command
from bottlepost.services.mail.parsing.vocabulary import Move
from bottlepost.services.store.ports import Store
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.values import questions
from bottlepost.services.values.postings import GameList, Help, Note, RulePage, TableList, Update


@dataclass(frozen=True)
class Router:
    store: Store
    ledger: GameRepository
    players: Players
    confirmations: Confirmations
    seat_commands: SeatCommands
    account_commands: AccountCommands
    table: GameCommands

    def carry_out(self, exchange: Exchange, commands: Sequence[Command | Move]) -> None:
        """Moves come last, so that no other command's refusal can undo one that drew a card."""
        own = list(dict.fromkeys(each for each in commands if isinstance(each, Command)))
        answers = [command for command in own if command.verb in ANSWERS]
        if len({answer.verb for answer in answers}) > 1:
            raise InvalidInput("Your letter says both yes and no.")
        # A name comes before the answer that seats it, and `stop` after the one it would cancel.
        order = {"name": 0, "yes": 1, "no": 1, "return": 1}
        for command in sorted(own, key=lambda each: order.get(each.verb, 2)):
            if command not in answers[1:] and not exchange.is_farewell:
                self._command(exchange, command)
        given = [each for each in commands if isinstance(each, Move)]
        if given and not exchange.is_farewell:
            moves = [each.spelling for each in given if not each.is_order]
            self.table.play(exchange, moves, [each.spelling for each in given if each.is_order])
            if Command("hint") in own:
                # It is wanted for the question that follows the moves, if one does.
                with suppress(MovesRefused):
                    self.table.command(exchange, Command("hint"))

    def _kind_in_hand(self, exchange: Exchange) -> str | None:
        question = exchange.writer.question
        if question and isinstance(question.matter, questions.NewGame):
            return question.matter.request.kind
        game = self.ledger.find(exchange.writer.game or "")
        return game.opened.kind if game else None

    def _command(self, exchange: Exchange, command: Command) -> None:
        is_proven, rest = exchange.writer.is_proven, command.rest
        match command.verb:
            case "yes" | "no":
                self.confirmations.give(exchange, yes=command.verb == "yes", words=rest)
            case "new":
                self.seat_commands.ask_to_open(exchange, rest)
            case "join":
                self.seat_commands.ask_to_join(exchange, rest)
            case "return":
                self.seat_commands.come_back(exchange, rest)
            case "rematch":
                self.seat_commands.ask_for_rematch(exchange, rest)
            case "whatif":
                self.seat_commands.ask_for_what_if(exchange, rest)
            case "tables":
                exchange.answer(TableList())
            case "vacation":
                self.account_commands.ask_for_vacation(exchange, rest)
            case "timezone":
                self.account_commands.ask_for_zone(exchange, rest)
            case "help":
                exchange.answer(Help(kind=self._kind(exchange, rest)))
            case "rules":
                exchange.answer(RulePage(kind=self._kind(exchange, rest) or _say_which_game()))
            case "games":
                exchange.answer(GameList())
            case "board":
                player, game = self._game_meant(exchange, rest)
                exchange.answer(Update(game=game.id, player=player.id))
            case "resign":
                self._resign(exchange, rest)
            case "name":
                self._name(exchange, rest)
            case "address":
                self._address(exchange, rest)
            case "forget":
                exchange.ask(questions.Forgetting())
            case "stop" | "resume" if is_proven:
                self.confirmations.subscribe(exchange, stop=command.verb == "stop")
            case "stop" | "resume":
                exchange.ask(questions.Subscription(stop=command.verb == "stop"))
            case _:
                self.table.command(exchange, command)

    def _name(self, exchange: Exchange, typed: str) -> None:
        if not typed:
            raise InvalidInput('Put the name that you want after "name", as one word.')
        player = self.players.at(exchange.writer.address)
        name = self.players.available(typed, player.id if player else None)
        if exchange.writer.is_proven:
            self.confirmations.rename(exchange, name)
        else:
            exchange.ask(questions.NewName(name=name))

    def _address(self, exchange: Exchange, text: str) -> None:
        player = self.players.at(exchange.writer.address)
        if player is None:
            raise NotFound("This address has not played here yet, so there is nothing to change.")
        own = self.players.addresses_of(player)
        if not text:
            note = f"Your addresses, beginning with the one that gets your letters: {listed(own)}."
            return exchange.answer(Note(title="Your addresses"), note)
        action, typed = read_address_change(text)
        address = self.confirmations.addresses.checked(typed)
        if action == "remove":
            check_removal(own, address, exchange.writer.address)
        return exchange.ask(questions.AddressChange(action=action, address=address))

    def _resign(self, exchange: Exchange, game_id: str) -> None:
        player, game = self._game_meant(exchange, game_id)
        if game.has_ended:
            raise Conflict("That game has ended.")
        if game.viewer(player.id).seat is None:
            raise Conflict("A bot plays your seat in that game already.")
        exchange.ask(questions.Resignation(game=game.id))

    def _kind(self, exchange: Exchange, typed: str) -> str | None:
        return rules_named(typed).kind if typed else self._kind_in_hand(exchange)

    def _game_meant(self, exchange: Exchange, game_id: str) -> tuple[Player, Game]:
        return game_meant(self.store, self.ledger, self.players, exchange, game_id)


def _say_which_game() -> NoReturn:
    raise InvalidInput(f'Say which game after "rules": {listed(current_rules(), "or")}.')
