"""How each event changes a game. Nothing is decided here."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import Any

from bottlepost.domain.clock.stopped_time import StoppedTime, ended
from bottlepost.domain.log.entries import Entry
from bottlepost.domain.rules.copying import changed
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.play_events import Asked, Finished, MoveMade
from bottlepost.domain.rules.position import Position
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.rules.tuples import put
from bottlepost.domain.table import clock_events as clock
from bottlepost.domain.table import table_events as table
from bottlepost.domain.table.game import Decision, Game, Proposal
from bottlepost.domain.table.occupants import FormerPlayer, Occupant

# The fields of a Game that an event alters, so that each event makes one copy.
Changes = dict[str, Any]


def fold_game(game: Game | None, entries: Iterable[Entry]) -> Game | None:
    for entry in entries:
        game = apply(game, entry)
    return game


def apply(game: Game | None, entry: Entry) -> Game:
    version, event, at = entry.originator_version, entry.event, entry.at
    if game is None:
        if not isinstance(event, table.Opened):
            raise ValueError(f"a game cannot begin with {event.type_name}")
        occupants = tuple(map(Occupant.kept_as, event.places))
        decisions = (Decision(),) * len(event.places)
        return Game(entry.originator_id, version, entry.link, event, at, at, occupants, decisions)
    if isinstance(event, table.TableEvent):
        changes = _at_table(game, event, at)
    elif isinstance(event, clock.ClockEvent):
        changes = _by_clock(game, event, at)
    else:
        changes = _in_play(game, event, at)
    return changed(game, version=version, link=entry.link, changed_at=at, **changes)


def _at_table(game: Game, event: Event, at: datetime) -> Changes:
    match event:
        case table.SeedDrawn(seed):
            return {"seed": seed}
        case table.PastGiven():
            return {"past": event}
        case table.PlayerJoined(seat, player, name):
            return {
                "occupants": put(game.occupants, seat, Occupant(name, player, None, is_taken=True))
            }
        case table.EntropyAdded(seat, digest):
            return _occupant(game, seat, entropy=digest)
        case table.PlayerLeft(seat):
            return {
                "occupants": put(game.occupants, seat, Occupant.kept_as(game.opened.places[seat]))
            }
        case table.PlayerRenamed(seat, name):
            return _occupant(game, seat, name=name)
        case table.PlayerResigned(seat):
            return _left_to_bot(game, seat, absence="resigned")
        case table.PlayerDropped(seat):
            return _left_to_bot(game, seat, absence="dropped")
        case table.PlayerReturned(seat):
            # Misses are kept, or a player could clear them by resigning and returning.
            misses = (
                game.occupants[seat].misses if game.occupants[seat].absence == "resigned" else 0
            )
            return _occupant(game, seat, bot=None, absence=None, misses=misses)
        case table.SeatTakenOver(seat, player, name, former):
            before = game.occupants[seat]
            occupant = Occupant(name, player, None, is_taken=True, entropy=before.entropy)
            leaver = FormerPlayer(seat, before.player or "", former)
            return {
                "occupants": put(game.occupants, seat, occupant),
                "former": (*game.former, leaver),
            }
        case table.Started():
            position = Position.opening(game.rules, len(game.occupants), game.options)
            return {"status": "playing", "position": position, "past": None}
        case table.Restored(_, skip):
            return _restored(game, skip, at)
        case table.Abandoned():
            return _over("abandoned")
    raise ValueError(f"{event.type_name} came after the game was opened")


def _by_clock(game: Game, event: Event, at: datetime) -> Changes:
    match event:
        case clock.Reminded(seat):
            return {"reminded": (*game.reminded, seat)}
        case clock.DeadlineMissed(seat):
            missed = _occupant(game, seat, misses=game.occupants[seat].misses + 1)
            return missed | {"overdue": (*game.overdue, seat)}
        case clock.Nudged(seat):
            return _occupant(game, seat, nudged_at=at)
        case clock.VacationBegan(seat, until):
            vacations = (*ended(game.occupants[seat].vacations, at), StoppedTime(at, until))
            return _occupant(game, seat, vacations=vacations, is_away=True)
        case clock.VacationEnded(seat):
            vacations = ended(game.occupants[seat].vacations, at)
            return _occupant(game, seat, vacations=vacations, is_away=False)
        case clock.Proposed(seat, motion):
            return _occupant(game, seat, proposed_at=at) | {
                "proposal": Proposal(motion, at, (seat,))
            }
        case clock.Agreed(seat) if game.proposal:
            return {"proposal": replace(game.proposal, agreed=(*game.proposal.agreed, seat))}
        case clock.ProposalDropped():
            return {"proposal": None}
        case clock.Paused(until):
            return {
                "proposal": None,
                "pauses": (*game.pauses, StoppedTime(at, until)),
                "is_paused": True,
            }
        case clock.Unpaused():
            return {"pauses": ended(game.pauses, at), "is_paused": False}
    raise ValueError(f"{event.type_name} came with nothing proposed")


def _in_play(game: Game, event: Event, at: datetime) -> Changes:
    if game.position is None:
        raise ValueError(f"{event.type_name} came before the game started")
    changes: Changes = {"position": game.position.after(event)}
    if isinstance(event, Asked):
        return changes | {"asked_at": at, "reminded": (), "overdue": ()}
    if isinstance(event, MoveMade):
        return changes | _moved(game, event)
    return changes | _over("finished") if isinstance(event, Finished) else changes


def _moved(game: Game, made: MoveMade) -> Changes:
    seat, is_late = made.seat, made.by == "clock"
    is_back = made.by in ("player", "plan") and game.occupants[seat].misses
    forgiven = _occupant(game, seat, misses=0) if is_back else {}
    if made.by in ("plan", "order", "forced"):
        return forgiven
    decision = Decision(
        game.prompt_of(seat) + is_late, made.move, game.decisions[seat].voided + is_late
    )
    return forgiven | {"decisions": put(game.decisions, seat, decision)}


def _restored(game: Game, skip: int, at: datetime) -> Changes:
    """Whoever is asked is asked afresh, with all their time."""
    skipped = tuple(replace(each, voided=each.voided + skip) for each in game.decisions)
    if game.position is None:
        return {"decisions": skipped}
    decisions = tuple(
        Decision(game.prompt_of(seat) + skip, None, each.voided)
        for seat, each in enumerate(skipped)
    )
    return {"decisions": decisions, "asked_at": at, "reminded": (), "overdue": ()}


def _left_to_bot(game: Game, seat: Seat, absence: str) -> Changes:
    """No vote or vacation passes to whoever sits there next. The question's clock runs on."""
    changes = _occupant(game, seat, bot="strong", absence=absence, vacations=(), is_away=False)
    if proposal := game.proposal:
        agreed = _but(proposal.agreed, seat)
        changes["proposal"] = replace(proposal, agreed=agreed) if agreed else None
    return changes | {"overdue": _but(game.overdue, seat)}


def _over(status: str) -> Changes:
    return {"status": status, "proposal": None, "is_paused": False}


def _occupant(game: Game, seat: Seat, **changes: Any) -> Changes:
    return {"occupants": put(game.occupants, seat, replace(game.occupants[seat], **changes))}


def _but(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    return tuple(each for each in seats if each != seat)
