"""Carrying out the commands of a letter."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from bottlepost.domain.errors import Conflict, InvalidInput, NotFound, NotSeated, Refusal
from bottlepost.domain.game import Game
from bottlepost.domain.games import current_rules, rules_named
from bottlepost.domain.player import Player
from bottlepost.domain.prose import listed, quoted
from bottlepost.services.games import Games
from bottlepost.services.ledger import Ledger
from bottlepost.services.players import Players
from bottlepost.services.ports import Store
from bottlepost.services.post import questions
from bottlepost.services.post.address_command import check_removal, read_address_change
from bottlepost.services.post.commands import ANSWERS, Command, Move
from bottlepost.services.post.consent import Consent
from bottlepost.services.post.exchange import Exchange
from bottlepost.services.post.intents import GameList, Help, Note, RulePage, Update
from bottlepost.services.post.new_game import read_new_game
from bottlepost.services.post.tokens import SeatReference
from bottlepost.services.table_request import Draw

NOBODY_YET = Player(id="p-", version=0, name="you")


class MovesRefused(Exception):
    """A refusal that is best answered with the game's letter, which asks again."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.refusal = refusal


@dataclass(frozen=True)
class Clerk:
    store: Store
    ledger: Ledger
    players: Players
    games: Games
    consent: Consent

    def carry_out(self, exchange: Exchange, commands: Sequence[Command | Move]) -> None:
        """Moves come last, so that no other command's refusal can undo one that drew a card."""
        own = list(dict.fromkeys(each for each in commands if isinstance(each, Command)))
        answers = [command for command in own if command.verb in ANSWERS]
        if len({answer.verb for answer in answers}) > 1:
            raise InvalidInput("Your letter says both yes and no.")
        # A name comes before the answer that seats it, and `stop` after the one it would cancel.
        order = {"name": 0, "yes": 1, "no": 1}
        for command in sorted(own, key=lambda each: order.get(each.verb, 2)):
            if command not in answers[1:] and not exchange.is_farewell:
                self._command(exchange, command)
        moves = [each.spelling for each in commands if isinstance(each, Move)]
        if moves and not exchange.is_farewell:
            self._play(exchange, moves)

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
                self.consent.give(exchange, yes=command.verb == "yes", words=rest)
            case "new":
                self._new(exchange, rest)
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
                self.consent.subscribe(exchange, stop=command.verb == "stop")
            case "stop" | "resume":
                exchange.ask(questions.Subscription(stop=command.verb == "stop"))

    def _play(self, exchange: Exchange, moves: list[str]) -> None:
        seat = exchange.writer.reference
        if not isinstance(seat, SeatReference):
            why = "A move counts only in a reply to the letter that asks for it."
            raise MovesRefused(InvalidInput(why))
        played = self.games.play(self.players.get(seat.player), seat.game, moves, seat.prompt)
        if played.refusal and not played.moves:
            raise MovesRefused(played.refusal)
        exchange.made_progress = True
        if played.refusal:
            stand = listed(map(quoted, played.moves))
            kept = f"We played {stand}, which uncovered something and so stands, and nothing more."
            update = Update(game=seat.game, player=seat.player, is_refusal=True)
            exchange.answer(update, played.refusal.message, kept)
        else:
            exchange.answer(Update(game=seat.game, player=seat.player))

    def _new(self, exchange: Exchange, text: str) -> None:
        address = exchange.writer.address
        request, draw = read_new_game(text, address), Draw()
        player = self.players.at(address)
        own = self.players.addresses_of(player) if player else [address]
        self.games.draft(player or NOBODY_YET, own, request, draw)
        exchange.ask(questions.NewGame(request=request, draw=draw))

    def _name(self, exchange: Exchange, typed: str) -> None:
        if not typed:
            raise InvalidInput('Put the name that you want after "name", as one word.')
        player = self.players.at(exchange.writer.address)
        name = self.players.available(typed, player.id if player else None)
        if exchange.writer.is_proven:
            self.consent.rename(exchange, name)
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
        address = self.consent.mailboxes.checked(typed)
        if action == "remove":
            check_removal(own, address, exchange.writer.address)
        return exchange.ask(questions.AddressChange(action=action, address=address))

    def _resign(self, exchange: Exchange, game_id: str) -> None:
        player, game = self._game_meant(exchange, game_id)
        if game.has_ended:
            raise Conflict("That game has ended.")
        if game.viewer(player.id).seat is None:
            raise Conflict("You have resigned from that game already.")
        exchange.ask(questions.Resignation(game=game.id))

    def _kind(self, exchange: Exchange, typed: str) -> str | None:
        return rules_named(typed).kind if typed else self._kind_in_hand(exchange)

    def _game_meant(self, exchange: Exchange, game_id: str) -> tuple[Player, Game]:
        """The game that is named, or else that of the letter answered, or else the only one."""
        player = self.players.at(exchange.writer.address)
        meant = game_id.lower() or exchange.writer.game
        running = self.store.lobby.games_of(player.id, unfinished=True) if player else []
        if not meant and len(running) > 1:
            ids = listed(running, "or", most=5)
            raise InvalidInput(f"You have several games. Add the id of the one you mean: {ids}.")
        if not meant and not running:
            raise NotFound('You have no game under way. Send "help" to start one.')
        game = self.ledger.find(meant or running[0])
        seat = game.seat_of(player.id) if game and player else None
        if game is None or player is None or seat is None or not game.chairs[seat].is_taken:
            raise NotSeated("You have not taken a seat in that game.")
        return player, game


def _say_which_game() -> NoReturn:
    raise InvalidInput(f'Say which game after "rules": {listed(current_rules(), "or")}.')
