"""What the people at a table can ask of each other: to pause, to give up, to hurry."""

from datetime import datetime, timedelta

from bottlepost.domain.language.refusals import Conflict, NotSeated, TooMany
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.table import clock_events as clock
from bottlepost.domain.table import table_events as table
from bottlepost.domain.table.change import Change
from bottlepost.domain.table.game import Game, require_playing

DAY = timedelta(days=1)
LONGEST_PAUSE = 30 * DAY
PROPOSAL_STANDS = 7 * DAY


def vote(change: Change, seat: Seat, motion: clock.Motion) -> None:
    """Propose a motion, or agree to it. It carries once all the active players have."""
    game = change.game
    _require_person(game, seat)
    if motion == "pause" and game.is_paused:
        raise Conflict("The game is paused already.")
    if game.proposal and game.proposal.motion == motion:
        if seat not in game.proposal.agreed:
            change.record(clock.Agreed(seat, motion))
    else:
        if _within_a_day(game.occupants[seat].proposed_at, change):
            raise TooMany("A player may put one proposal a day to a table.")
        change.record(clock.Proposed(seat, motion))
    carry_if_agreed(change)


def go_on(change: Change, seat: Seat) -> None:
    """Any one player can turn a proposal down, or end a pause."""
    game = change.game
    _require_person(game, seat)
    if not (game.proposal or game.is_paused):
        raise Conflict("The game is not paused, and nothing has been proposed.")
    if game.proposal:
        change.record(clock.ProposalDropped(seat))
    if game.is_paused:
        change.record(clock.Unpaused(seat))


def carry_if_agreed(change: Change) -> None:
    proposal = change.game.proposal
    people = {seat for seat, occupant in enumerate(change.game.occupants) if occupant.has_person}
    if proposal is None or not people <= set(proposal.agreed):
        return
    if proposal.motion == "pause":
        change.record(clock.Paused(change.at + LONGEST_PAUSE))
    else:
        change.record(table.Abandoned("agreed", None))


def nudge(change: Change, seat: Seat) -> None:
    game = change.game
    _require_person(game, seat)
    if game.is_paused:
        raise Conflict("The game is paused, so nobody is late.")
    others = (each for each in game.waiting if each != seat)
    late = tuple(
        s for s in others if game.occupants[s].has_person and not game.occupants[s].is_away
    )
    if not late:
        raise Conflict("The game is waiting for nobody else who is not a bot or on vacation.")
    if _within_a_day(game.occupants[seat].nudged_at, change):
        raise TooMany("A player may nudge a table once a day.")
    change.record(clock.Nudged(seat, late))


def _require_person(game: Game, seat: Seat) -> None:
    require_playing(game)
    if not game.occupants[seat].has_person:
        raise NotSeated('A bot plays your seat. Take it back first, with "return".')


def _within_a_day(last: datetime | None, change: Change) -> bool:
    return last is not None and change.at < last + DAY
