"""The Player aggregate. Addresses and tokens are kept elsewhere, so that they can be erased."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from pydantic import AwareDatetime

from bottlepost.domain.clock.stopped_time import StoppedTime, ended
from bottlepost.domain.language.prose import counted
from bottlepost.domain.language.refusals import Conflict
from bottlepost.domain.log.entries import Entry, as_logged, body_of, write_entry
from bottlepost.domain.player.names import checked_name
from bottlepost.domain.rules.events import Event, event

DAY, YEAR = timedelta(days=1), timedelta(days=365)
VACATION_DAYS = 30
USUAL_VACATION_DAYS = 7


@event("player.registered")
class Registered(Event):
    name: str


@event("player.renamed")
class Renamed(Event):
    name: str


@event("player.vacation_began")
class VacationBegan(Event):
    """It takes the place of any vacation under way."""

    until: AwareDatetime


@event("player.vacation_ended")
class VacationEnded(Event):
    """Before its time."""


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    version: int
    name: str
    vacations: tuple[StoppedTime, ...] = ()

    def away_until(self, now: datetime) -> datetime | None:
        return next((each.end for each in self.vacations[-1:] if each.end > now), None)

    def vacation_days_left(self, now: datetime) -> int:
        """A day that is begun counts whole, so that a vacation is no switch to play with."""
        recent = (each for each in self.vacations if each.end > now - YEAR)
        used = sum(max(1, -((each.start - each.end) // DAY)) for each in recent)
        return max(0, VACATION_DAYS - used)


def register(player_id: str, name: str, at: datetime) -> Entry:
    return _entry(player_id, 1, at, Registered(checked_name(name)))


def rename(player: Player, name: str, at: datetime) -> Entry:
    return _entry(player.id, player.version + 1, at, Renamed(checked_name(name)))


def begin_vacation(player: Player, length: timedelta | None, at: datetime) -> Entry:
    """With no length it is a week, or what is left of the allowance."""
    at = as_logged(at)
    left = replace(player, vacations=ended(player.vacations, at)).vacation_days_left(at)
    length = length or max(1, min(USUAL_VACATION_DAYS, left)) * DAY
    if length > left * DAY:
        raise Conflict(
            f"You have {counted(left, 'day')} of vacation left, of {VACATION_DAYS} in any year."
        )
    return _entry(player.id, player.version + 1, at, VacationBegan(at + length))


def end_vacation(player: Player, at: datetime) -> Entry:
    if player.away_until(at) is None:
        raise Conflict("You are not on vacation.")
    return _entry(player.id, player.version + 1, at, VacationEnded())


def fold_player(player: Player | None, entries: Iterable[Entry]) -> Player | None:
    for entry in entries:
        match entry.event:
            case Registered(name):
                player = Player(entry.originator_id, entry.originator_version, name)
            case Renamed(name) if player:
                player = replace(player, version=entry.originator_version, name=name)
            case VacationBegan(until) if player:
                vacations = (*ended(player.vacations, entry.at), StoppedTime(entry.at, until))
                player = replace(player, version=entry.originator_version, vacations=vacations)
            case VacationEnded() if player:
                vacations = ended(player.vacations, entry.at)
                player = replace(player, version=entry.originator_version, vacations=vacations)
    return player


def _entry(player_id: str, number: int, at: datetime, happened: Event) -> Entry:
    return write_entry(player_id, body_of(number, at, happened), happened)
