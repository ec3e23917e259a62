"""The mail commands that try moves out, and take them back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bottlepost.domain.language.prose import quoted
from bottlepost.domain.language.refusals import InvalidInput, Refusal
from bottlepost.domain.player.player import Player
from bottlepost.domain.table.autoplay import dropped_by_take_back
from bottlepost.projections.take_backs import undoable
from bottlepost.services.accounts.players import Players
from bottlepost.services.mail.inbound.exchange import Exchange
from bottlepost.services.mail.inbound.game_commands import MovesRefused, notes_of_refusal
from bottlepost.services.mail.parsing.verbs import Command
from bottlepost.services.play.moves import Submission
from bottlepost.services.play.previews import Previews
from bottlepost.services.play.take_backs import TakeBacks
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.values.postings import Update
from bottlepost.services.values.questions import Offer
from bottlepost.services.values.signing import SeatReference


@dataclass(frozen=True, kw_only=True)
class SecondThoughts:
    games: GameRepository
    players: Players
    previews: Previews
    take_backs: TakeBacks

    def preview(self, exchange: Exchange, command: Command) -> None:
        with self._in_game(exchange, command) as (player, seat):
            now = SeatReference.of(self.games.load(seat.game), player.id)
            prompt = seat.prompt if now.asks else None
            sent = Submission([command.rest], prompt, is_spelled=True)
            reply = "; ".join(self.previews.preview(player, seat.game, sent).sent)
        # The letter itself begins by saying what it shows.
        exchange.preface = ()
        exchange.offer(Offer(seat=now, replies=[reply]), is_preview=True)

    def undo(self, exchange: Exchange, command: Command) -> None:
        with self._in_game(exchange, command) as (player, seat):
            game = self.games.load(seat.game)
            view = self.take_backs.undo(player, game.id, seat.prompt)
        last = undoable(game, seat.seat)
        is_done = last and not view.proposal_terms
        notes = [f"We took back your {quoted('; '.join(last.moves))}."] if last and is_done else []
        exchange.answer(Update(game=game.id, player=player.id), *notes)

    def allow(self, exchange: Exchange, command: Command) -> None:
        with self._in_game(exchange, command) as (player, seat):
            self.take_backs.allow(player, seat.game, seat.prompt)
        exchange.answer(Update(game=seat.game, player=player.id))

    def instead(self, exchange: Exchange, command: Command) -> None:
        with self._in_game(exchange, command) as (player, seat):
            sent = Submission([command.rest], seat.prompt, is_spelled=True)
            replaced = self.take_backs.instead(player, seat.game, sent)
        played, notes = replaced.played, []
        if replaced.taken_back:
            old, new = (quoted("; ".join(each)) for each in (replaced.taken_back, played.moves))
            notes.append(f"We took back your {old}, and played {new}.")
        if replaced.dropped:
            notes.append(dropped_by_take_back(replaced.dropped))
        is_refusal = played.refusal is not None
        update = Update(game=seat.game, player=player.id, is_refusal=is_refusal, is_receipt=True)
        exchange.answer(update, *notes, *notes_of_refusal(played))

    @contextmanager
    def _in_game(
        self, exchange: Exchange, command: Command
    ) -> Iterator[tuple[Player, SeatReference]]:
        try:
            if not isinstance(seat := exchange.writer.reference, SeatReference):
                raise InvalidInput(
                    f'"{command.verb}" counts only in a reply to a letter of its game.'
                )
            yield self.players.get(seat.player), seat
        except Refusal as refusal:
            raise MovesRefused(refusal) from None
