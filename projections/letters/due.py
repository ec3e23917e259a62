"""Which events are an occasion to write to whom."""

from bottlepost.domain.events import Event
from bottlepost.domain.game import Game
from bottlepost.domain.play_events import Asked, Finished
from bottlepost.domain.table_events import Abandoned, Started

OCCASIONS = (Asked, Started, Finished, Abandoned)


def players_to_tell(event: Event, game: Game) -> list[str]:
    """`game` may be any later state of the game in which the event happened."""
    if isinstance(event, Asked):
        chairs = [game.chairs[seat] for seat in event.seats]
    elif isinstance(event, OCCASIONS):
        chairs = list(game.chairs)
    else:
        chairs = []
    return [chair.player for chair in chairs if chair.player and chair.has_person]
