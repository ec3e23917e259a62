"""Carrying out a letter's moves, and its commands to the table of the letter that it answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bottlepost.domain.language.prose import listed, quoted
from bottlepost.domain.language.refusals import InvalidInput, Refusal
from bottlepost.domain.player.player import Player
from bottlepost.services.accounts.players import Players
from bottlepost.services.bots.hints import Hints
from bottlepost.services.mail.inbound.exchange import Exchange
from bottlepost.services.mail.inbound.which_game import game_meant
from bottlepost.services.mail.parsing.verbs import Command
from bottlepost.services.play.moves import Moves, Played
from bottlepost.services.play.talk import Talk
from bottlepost.services.play.votes import Votes
from bottlepost.services.store.ports import Store
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.values.postings import Update
from bottlepost.services.values.questions import Abandonment
from bottlepost.services.values.signing import SeatReference

_WHISPER = re.compile(r"(?:to )?@?([^\s,:]+)[\s,:]+(.+)", re.IGNORECASE)
_WHEN_HEARD = "Each of the others gets it with their next letter."


class MovesRefused(Exception):
    """A refusal that is best answered with the game's letter, which asks again."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.refusal = refusal


@dataclass(frozen=True)
class GameCommands:
    store: Store
    ledger: GameRepository
    players: Players
    moves: Moves
    votes: Votes
    talk: Talk
    hints: Hints

    def play(self, exchange: Exchange, moves: Sequence[str], orders: Sequence[str]) -> None:
        seat = exchange.writer.reference
        if isinstance(seat, SeatReference):
            player, game_id = self.players.get(seat.player), seat.game
            prompt, is_answer = seat.prompt, seat.asks
        elif moves or not exchange.writer.game:
            why = "A move or an order counts only in a reply to a letter of its game."
            raise MovesRefused(InvalidInput(why))
        else:
            # Orders may come with the answer to an invitation.
            player, game = game_meant(self.store, self.ledger, self.players, exchange)
            game_id, prompt, is_answer = game.id, None, False
        had_plan = bool(self.store.agendas.get(game_id, player.id).plan)
        version, seen = (
            self.ledger.load(game_id).version,
            self.store.threads.told(player.id, game_id),
        )
        played = self.moves.play(
            player,
            game_id,
            moves,
            prompt,
            queue=True,
            orders=orders,
            is_answer=is_answer,
            seen=None if is_answer else seen,
        )
        if played.refusal and not played.moves:
            raise MovesRefused(played.refusal)
        exchange.made_progress |= played.view.version > version
        update = Update(game=game_id, player=player.id, is_refusal=played.refusal is not None)
        exchange.answer(update, *_outcome(played, had_plan))

    def command(self, exchange: Exchange, command: Command) -> None:
        is_enquiry = command.verb in ("plan", "orders") and not command.rest
        if not (exchange.writer.game or is_enquiry):
            raise InvalidInput(f'"{command.verb}" counts only in a reply to a letter of its game.')
        player, game = game_meant(self.store, self.ledger, self.players, exchange)
        try:
            if command.verb == "abandon" and self.votes.would_abandon(player, game.id):
                return exchange.ask(Abandonment(game=game.id))
            notes = self._carry_out(player, game.id, command)
        except Refusal as refusal:
            raise MovesRefused(refusal) from None
        return exchange.answer(Update(game=game.id, player=player.id), *notes)

    def abandon(self, exchange: Exchange, game_id: str) -> None:
        player = self.players.admit(exchange.writer.address)
        self.votes.vote(player, game_id, "abandon")
        exchange.answer(Update(game=game_id, player=player.id))

    def _carry_out(self, player: Player, game_id: str, command: Command) -> list[str]:
        """Gives what the answer should say, beyond what the game's letter will."""
        plans = self.store.agendas.get(game_id, player.id)
        match command.verb, command.rest:
            case "plan", "":
                return [] if plans.plan else ["You have no plan."]
            case "plan", _:
                self.moves.clear_plan(player, game_id)
                return ["Your plan is dropped."]
            case "orders", "":
                return [] if plans.orders else ['You have no standing orders. "help" lists them.']
            case "orders", _:
                self.moves.set_orders(player, game_id, [])
                return ["Your standing orders are ended."]
            case "cancel", words:
                self.moves.cancel_orders(player, game_id, words)
                return ["That order is ended."]
            case "chat", words:
                self.talk.say(player, game_id, words)
                return [_WHEN_HEARD]
            case "whisper", words:
                if (found := _WHISPER.fullmatch(words)) is None:
                    raise InvalidInput('Put a name after "whisper", and then what you would say.')
                hearer = self.talk.say(player, game_id, found[2], to=found[1]).hearer_name
                return [f"Only {hearer} gets that, with their next letter."]
            case "mute" | "unmute" as verb, name:
                whom = None if name.casefold() in ("", "all", "everyone") else name
                muted = self.talk.mute(player, game_id, whom, mutes=verb == "mute")
                return [f"At this table you have muted {listed(muted) or 'nobody'}."]
            case "hint", _:
                self.hints.ask(player, game_id)
            case "nudge", _:
                self.votes.nudge(player, game_id)
            case "pause", _:
                self.votes.vote(player, game_id, "pause")
            case "abandon", _:
                self.votes.vote(player, game_id, "abandon")
            case "continue", _:
                self.votes.go_on(player, game_id)
        return []


def _outcome(played: Played, had_plan: bool) -> list[str]:
    if played.refusal:
        stand = listed(map(quoted, played.moves))
        kept = f"We played {stand}, which uncovered something and so stands, and nothing more."
        return [played.refusal.message, kept]
    if not (played.planned and played.view.plans.plan):
        return []
    note = "What cannot be played yet waits as your plan"
    if played.view.is_asked and not played.moves:
        note = "That does not answer what you are asked now, so it waits as your plan"
    instead = ", in place of the one before" if had_plan else ""
    return [f'{note}{instead}. To drop it, send "plan clear".']
