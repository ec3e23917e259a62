"""Showing a player what their moves would do. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from bottlepost.domain.language.prose import listed, quoted
from bottlepost.domain.language.refusals import InvalidInput
from bottlepost.domain.log.entries import Entry
from bottlepost.domain.player.player import Player
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.play_events import Finished, MoveMade, Shuffled
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.table import playing
from bottlepost.domain.table.autoplay import carry_on
from bottlepost.domain.table.change import Change
from bottlepost.domain.table.evolve import fold_game
from bottlepost.domain.table.game import Game
from bottlepost.domain.table.history import is_play
from bottlepost.domain.table.plans import Plans
from bottlepost.projections.game_view import GameView, game_view_of
from bottlepost.projections.story import story
from bottlepost.services.play.moves import Submission, decide, spelled_moves
from bottlepost.services.play.queries import Queries
from bottlepost.services.store import ports


@dataclass(frozen=True)
class Preview:
    # Its version, receipt and prompt are those of the game as it really stands.
    view: GameView
    # All that was sent, in our spelling, and those of the seat's moves that the view shows.
    sent: Sequence[str]
    shown: Sequence[str]
    news: Sequence[str]
    # Where it stops, and why.
    stop: str

    @property
    def paragraphs(self) -> list[str]:
        opening = f"A preview of {quoted('; '.join(self.sent))}, which only you see."
        unshown = self.sent[len(self.shown) :]
        rest = f" It does not get to {quoted('; '.join(unshown))}." if unshown else ""
        return [opening, *self.news, self.stop + rest]


@dataclass(frozen=True, kw_only=True)
class Previews:
    plans: ports.PlanStore
    queries: Queries
    clock: ports.Clock

    def preview(self, player: Player, game_id: str, sent: Submission) -> Preview:
        game, seat = self.queries.seated(game_id, player)
        plans = self.plans.get(game.id, player.id)
        return preview_of(Change(game, self.clock()), seat, sent, plans)


def preview_of(change: Change, seat: Seat, sent: Submission, plans: Plans) -> Preview:
    """Play in `change`, which is then thrown away. No other seat's plans are looked at."""
    game = change.game
    moves, orders = playing.moves_and_orders(game, sent.lines)
    if orders:
        raise InvalidInput("A preview is of moves. Send standing orders by themselves.")
    # Only the moves after the first may wait, and where the first cannot be played, this says why.
    batch, plans = decide(change, seat, replace(sent, queue=seat in game.waiting), plans)
    if not batch.played:
        decide(change, seat, sent, plans)
    carry_on(change, {seat: plans})
    entries = list(takewhile(_may_be_shown, change.entries))
    after = fold_game(game, entries) or game
    events = [entry.event for entry in entries if is_play(entry.event)]
    viewer, hidden = game.viewer(game.occupants[seat].player), change.entries[len(entries) :]
    view = game_view_of(replace(after, checkpoints=(), proposal=game.proposal), viewer, game)
    return Preview(
        view=replace(view, version=game.version, receipt=game.link, prompt=game.prompt_of(seat)),
        sent=[
            str(each) for each in playing.read_moves(game, spelled_moves(game, seat, sent, moves))
        ],
        shown=[each.move for each in events if isinstance(each, MoveMade) and each.seat == seat],
        news=story(game.opened.kind, events, game.names, viewer),
        stop=_stop(after, seat, hidden[0].event if hidden else None),
    )


def _may_be_shown(entry: Entry) -> bool:
    return not (entry.event.uncovers or isinstance(entry.event, Shuffled | Finished))


def _stop(game: Game, seat: Seat, held_back: Event | None) -> str:
    if isinstance(held_back, Finished):
        return "The preview stops here, where the game would end."
    if held_back:
        return "The preview stops here, before anything hidden is uncovered."
    if seat in game.waiting:
        return "The preview stops here, where you would be asked again."
    others = listed(game.names[each] for each in game.waiting)
    return f"The preview stops here, before {others}, or any plan, order or bot, could answer."
