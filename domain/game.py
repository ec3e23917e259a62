"""The Game aggregate: what it holds, and how its events fold into it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from bottlepost.domain import table_events as table
from bottlepost.domain.entries import Entry
from bottlepost.domain.games import rules_of
from bottlepost.domain.options import Options
from bottlepost.domain.play_events import Asked, Finished
from bottlepost.domain.position import Position
from bottlepost.domain.rules import AnyRules
from bottlepost.domain.seats import Seat, Viewer
from bottlepost.domain.tuples import put

Status = Literal["open", "playing", "finished", "abandoned"]


@dataclass(frozen=True, slots=True)
class Chair:
    name: str
    player: str | None
    bot: table.Strength | None
    is_taken: bool
    entropy: str | None = None

    @classmethod
    def kept_as(cls, place: table.Place) -> "Chair":
        return cls(place.name, place.player, place.bot, is_taken=place.held_for == "bot")

    @property
    def has_person(self) -> bool:
        return self.is_taken and self.bot is None

    @property
    def has_resigned(self) -> bool:
        return self.player is not None and self.bot is not None


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    version: int
    link: str
    opened: table.Opened
    opened_at: datetime
    changed_at: datetime
    chairs: tuple[Chair, ...]
    status: Status = "open"
    seed: str = ""
    asked_at: datetime | None = None
    position: Position | None = None

    @property
    def rules(self) -> AnyRules:
        return rules_of(self.opened.kind, self.opened.rules)

    @property
    def options(self) -> Options:
        kind: type[Options] = self.rules.options_type
        return kind.read(self.opened.options)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(chair.name for chair in self.chairs)

    @property
    def entropy(self) -> tuple[str, ...]:
        """Only that of those still seated, and in seat order: a server could otherwise steer the
        shuffles by inventing a player who came and went, or by reordering joins."""
        return tuple(chair.entropy for chair in self.chairs if chair.entropy)

    @property
    def has_ended(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def waiting(self) -> tuple[Seat, ...]:
        return self.position.waiting if self.position and self.status == "playing" else ()

    @property
    def bots_waiting(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.waiting if self.chairs[seat].bot)

    @property
    def due_at(self) -> datetime | None:
        seconds = self.opened.deadline_seconds
        if not self.waiting or seconds is None or self.asked_at is None:
            return None
        return self.asked_at + timedelta(seconds=seconds)

    def prompt_of(self, seat: Seat) -> int:
        return self.position.prompts[seat] if self.position else 0

    def seat_of(self, player: str | None) -> Seat | None:
        """The seat that a player has, had before resigning, or is expected at."""
        seats = (seat for seat, chair in enumerate(self.chairs) if chair.player == player)
        return next(seats, None) if player else None

    def viewer(self, player: str | None) -> Viewer:
        seat = self.seat_of(player)
        if seat is not None and self.chairs[seat].has_resigned and not self.has_ended:
            seat = None
        return Viewer(seat, sees_all=self.has_ended)


def fold_game(game: Game | None, entries: Iterable[Entry]) -> Game | None:
    for entry in entries:
        game = apply(game, entry)
    return game


def apply(game: Game | None, entry: Entry) -> Game:
    version, event = entry.originator_version, entry.event
    if game is None:
        if not isinstance(event, table.Opened):
            raise ValueError(f"a game cannot begin with {event.type_name}")
        chairs = tuple(map(Chair.kept_as, event.places))
        return Game(entry.originator_id, version, entry.link, event, entry.at, entry.at, chairs)
    return replace(_changed(game, entry), version=version, link=entry.link, changed_at=entry.at)


def _changed(game: Game, entry: Entry) -> Game:
    match event := entry.event:
        case table.SeedDrawn(seed):
            return replace(game, seed=seed)
        case table.PlayerJoined(seat, player, name):
            return _seated(game, seat, Chair(name, player, bot=None, is_taken=True))
        case table.EntropyAdded(seat, digest):
            return _seated(game, seat, replace(game.chairs[seat], entropy=digest))
        case table.PlayerLeft(seat):
            return _seated(game, seat, Chair.kept_as(game.opened.places[seat]))
        case table.PlayerRenamed(seat, name):
            return _seated(game, seat, replace(game.chairs[seat], name=name))
        case table.PlayerResigned(seat):
            return _seated(game, seat, replace(game.chairs[seat], bot="strong"))
        case table.Started():
            position = Position.opening(game.rules, len(game.chairs), game.options)
            return replace(game, status="playing", position=position)
        case table.Abandoned():
            return replace(game, status="abandoned")
    if game.position is None:
        raise ValueError(f"{event.type_name} came before the game started")
    position = game.position.after(event)
    if isinstance(event, Asked):
        return replace(game, position=position, asked_at=entry.at)
    if isinstance(event, Finished):
        return replace(game, position=position, status="finished")
    return replace(game, position=position)


def _seated(game: Game, seat: Seat, chair: Chair) -> Game:
    return replace(game, chairs=put(game.chairs, seat, chair))
