"""Trying a reply at a position of a replay, as the server would play it. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bottlepost.domain.language.refusals import InvalidInput, Refusal
from bottlepost.domain.rules.play_events import MoveMade
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.table.autoplay import carry_on
from bottlepost.domain.table.change import Change
from bottlepost.domain.table.game import Game
from bottlepost.domain.table.plans import Plans
from bottlepost.domain.table.seating import open_game
from bottlepost.domain.table.table_events import Place
from bottlepost.services.play.moves import Submission, decide
from bottlepost.services.play.replay import Replay

_AT = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Rehearsal:
    played: Sequence[str] = ()
    planned: Sequence[str] = ()
    refusal: Refusal | None = None


def game_at(replay: Replay) -> Game:
    """A game with people in all its seats, standing where the replay stops."""
    frame = replay.frames[-1]
    if frame.position is None:
        raise InvalidInput("That game never started.")
    opened = open_game(
        "rehearsal",
        replay.rules,
        [Place("player", name, name) for name in replay.names],
        settings=replay.options.spelled(),
        opened_by=replay.names[0],
        public=False,
        deadline_seconds=None,
        seed="00",
        at=_AT,
    ).game
    occupants = tuple(replace(each, is_taken=True) for each in opened.occupants)
    return replace(opened, occupants=occupants, status=frame.status, position=frame.position)


def rehearse(game: Game, seat: Seat, lines: Sequence[str]) -> Rehearsal:
    change = Change(game, _AT)
    try:
        batch, plans = decide(change, seat, Submission(lines, queue=True, is_spelled=True), Plans())
    except Refusal as refusal:
        return Rehearsal(refusal=refusal)
    carry_on(change, by_seat := {seat: plans})
    made = (entry.event for entry in change.entries if isinstance(entry.event, MoveMade))
    played = [each.move for each in made if each.seat == seat and each.by in ("player", "plan")]
    choices = [str(order) for order in batch.orders]
    return Rehearsal(played, [*by_seat[seat].plan, *choices], batch.refusal)
