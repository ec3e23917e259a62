"""The commands that open a game, fill its seats and empty them."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from bottlepost.domain import table_events as table
from bottlepost.domain.change import Change
from bottlepost.domain.errors import Conflict, InvalidInput, NotSeated
from bottlepost.domain.fairness import commitment_to
from bottlepost.domain.game import Game
from bottlepost.domain.options import Setting
from bottlepost.domain.position import Progress
from bottlepost.domain.rules import AnyRules
from bottlepost.domain.seats import Seat


def open_game(
    game_id: str,
    rules: AnyRules,
    places: Sequence[table.Place],
    *,
    settings: Mapping[str, Setting],
    opened_by: str,
    public: bool,
    deadline_seconds: int | None,
    seed: str,
    at: datetime,
) -> Change:
    options = rules.options_type.read(settings)
    rules.check_table(len(places), options)
    named = [place.player for place in places if place.player]
    for place in places:
        if named.count(place.player or "") > 1:
            raise InvalidInput(f"{place.name} is listed twice. A player has one seat.")
    opened = table.Opened(
        kind=rules.kind,
        rules=rules.version,
        options=options.spelled(),
        places=tuple(places),
        opened_by=opened_by,
        public=public,
        deadline_seconds=deadline_seconds,
        commitment=commitment_to(seed),
    )
    return Change.opening(game_id, opened, seed, at)


def free_seat(game: Game) -> Seat:
    """The first seat that anyone may take."""
    _require_open(game)
    for seat, place in enumerate(game.opened.places):
        if place.held_for == "anyone" and not game.chairs[seat].is_taken:
            return seat
    raise Conflict("Every seat in this game is taken, or kept for someone else.")


def join(change: Change, seat: Seat, player: str, name: str) -> None:
    game = change.game
    _require_open(game)
    if game.seat_of(player) not in (None, seat):
        raise Conflict("You have a seat in this game already.")
    if game.chairs[seat].is_taken or game.chairs[seat].player not in (None, player):
        raise Conflict("That seat is taken.")
    change.record(table.PlayerJoined(seat, player, name))


def add_entropy(change: Change, seat: Seat, digest: str) -> None:
    _require_open(change.game)
    chair = change.game.chairs[seat]
    if not chair.has_person or chair.entropy:
        raise Conflict("A player adds entropy once, after joining.")
    change.record(table.EntropyAdded(seat, digest))


def start_if_full(change: Change) -> None:
    if change.game.status == "open" and all(chair.is_taken for chair in change.game.chairs):
        change.record(table.Started())
        assert change.game.position is not None
        change.record_progress(Progress(change.game.position))


def decline(change: Change, seat: Seat | None) -> None:
    """Back out before the start. `seat` is None for an opener who is not playing."""
    game = change.game
    _require_open(game)
    if seat is None or game.chairs[seat].player == game.opened.opened_by:
        change.record(table.Abandoned("cancelled", seat))
    elif game.opened.places[seat].held_for != "anyone":
        change.record(table.Abandoned("declined", seat))
    elif game.chairs[seat].is_taken:
        change.record(table.PlayerLeft(seat))
    else:
        raise NotSeated("Nobody has that seat.")


def resign(change: Change, seat: Seat) -> None:
    require_playing(change.game)
    if not change.game.chairs[seat].has_person:
        raise Conflict("You have resigned from this game already.")
    change.record(table.PlayerResigned(seat))
    if not any(chair.has_person for chair in change.game.chairs):
        change.record(table.Abandoned("resigned", seat))


def rename(change: Change, seat: Seat, name: str) -> None:
    _require_not_ended(change.game)
    if change.game.chairs[seat].player is None:
        raise NotSeated("No player has that seat.")
    change.record(table.PlayerRenamed(seat, name))


def require_playing(game: Game) -> None:
    _require_not_ended(game)
    if game.status == "open":
        raise Conflict("The game has not started. It starts when the last seat is taken.")


def _require_open(game: Game) -> None:
    _require_not_ended(game)
    if game.status == "playing":
        raise Conflict("The game has started already.")


def _require_not_ended(game: Game) -> None:
    if game.status == "finished":
        raise Conflict("The game is over.")
    if game.status == "abandoned":
        raise Conflict("The game was abandoned.")
