"""The command that plays moves, one or several at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, islice
from typing import Any

from bottlepost.domain.change import Change
from bottlepost.domain.errors import InvalidInput, NotAsked, Refusal, StalePrompt
from bottlepost.domain.game import Game
from bottlepost.domain.phrase import Reading
from bottlepost.domain.play_events import MoveMade, Mover
from bottlepost.domain.position import Progress
from bottlepost.domain.prose import listed
from bottlepost.domain.seating import require_playing
from bottlepost.domain.seats import Seat

MOST_MOVES_AT_ONCE = 50


@dataclass(frozen=True)
class Batch:
    """What stands of a batch. With a refusal, that is the moves up to the last reveal."""

    change: Change
    refusal: Refusal | None = None

    @property
    def played(self) -> tuple[str, ...]:
        events = (entry.event for entry in self.change.entries)
        return tuple(event.move for event in events if isinstance(event, MoveMade))


def play(
    game: Game,
    seat: Seat,
    lines: Sequence[str],
    at: datetime,
    *,
    prompt: int | None = None,
    by: Mover = "player",
) -> Batch:
    """Raises a Refusal where no move stands."""
    _require_asked(game, seat, prompt, by)
    lines = [part for line in lines for part in line.strip("; ").split(";")]
    read = (game.rules.grammar.read_all(line, game.names) for line in lines)
    readings = list(islice(chain.from_iterable(read), MOST_MOVES_AT_ONCE + 1))
    if not 0 < len(readings) <= MOST_MOVES_AT_ONCE:
        raise InvalidInput(f"Send from 1 to {MOST_MOVES_AT_ONCE} moves at a time.")
    readings = game.rules.grammar.joined(readings)
    change, standing = Change(game, at), None
    for index, reading in enumerate(readings):
        recorded = len(change.entries)
        try:
            _play_one(change, seat, reading, by)
        except Refusal as refusal:
            if index == 0:
                raise
            explained = _explained(refusal, change.game, readings, index)
            if standing is None:
                raise explained from None
            change.game, kept = standing
            del change.entries[kept:]
            return Batch(change, explained)
        if any(entry.event.uncovers for entry in change.entries[recorded:]):
            standing = change.game, len(change.entries)
    return Batch(change)


def _require_asked(game: Game, seat: Seat, prompt: int | None, by: Mover) -> None:
    require_playing(game)
    if (by == "bot") != (game.chairs[seat].bot is not None):
        raise NotAsked("A bot plays that seat." if by != "bot" else "A person plays that seat.")
    if seat not in game.waiting:
        raise NotAsked(f"You are not asked for a move now. {_awaited(game)}")
    if prompt is not None and prompt != game.prompt_of(seat):
        raise StalePrompt("That answers an earlier question, and the game has moved on since.")


def _play_one(change: Change, seat: Seat, reading: Reading[Any], by: Mover) -> None:
    assert change.game.position is not None
    progress = Progress(change.game.position)
    progress.play(seat, reading, by)
    change.record_progress(progress)


def _explained(
    refusal: Refusal, game: Game, readings: Sequence[Reading[Any]], index: int
) -> Refusal:
    earlier, move = readings[index - 1], readings[index]
    if not isinstance(refusal, NotAsked):
        message = f'Move {index + 1}, "{move}", cannot be played. {refusal.message}'
        return type(refusal)(message, refusal.suggestions)
    if game.has_ended:
        why = "the game is over"
    else:
        why = f"it is for {listed(game.names[seat] for seat in game.waiting)} to answer"
    shorter = "; ".join(map(str, readings[:index]))
    return NotAsked(f'After "{earlier}" {why}, so "{move}" cannot follow it yet.', [shorter])


def _awaited(game: Game) -> str:
    return f"The game is waiting for {listed(game.names[seat] for seat in game.waiting)}."
