"""The Player aggregate. Addresses and tokens are kept elsewhere, so that they can be erased."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from bottlepost.domain.entries import Entry, body_of, write_entry
from bottlepost.domain.events import Event, event
from bottlepost.domain.names import checked_name


@event("player.registered")
class Registered(Event):
    name: str


@event("player.renamed")
class Renamed(Event):
    name: str


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    version: int
    name: str


def register(player_id: str, name: str, at: datetime) -> Entry:
    return _entry(player_id, 1, at, Registered(checked_name(name)))


def rename(player: Player, name: str, at: datetime) -> Entry:
    return _entry(player.id, player.version + 1, at, Renamed(checked_name(name)))


def fold_player(player: Player | None, entries: Iterable[Entry]) -> Player | None:
    for entry in entries:
        match entry.event:
            case Registered(name):
                player = Player(entry.originator_id, entry.originator_version, name)
            case Renamed(name) if player:
                player = replace(player, version=entry.originator_version, name=name)
    return player


def _entry(player_id: str, number: int, at: datetime, happened: Event) -> Entry:
    return write_entry(player_id, body_of(number, at, happened), happened)
