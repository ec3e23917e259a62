"""How a seat could get by with fewer letters."""

from bottlepost.domain.games.kstreet.moves import Found, Lay
from bottlepost.domain.games.kstreet.policy import call_after, suggest
from bottlepost.domain.games.kstreet.view import KStreetBoard
from bottlepost.projections.scene import Scene


def whole_turn(scene: Scene[KStreetBoard]) -> list[str]:
    play = suggest(scene.view, scene.legal)
    return [str(play), str(call_after(scene.view, play))] if isinstance(play, Lay | Found) else []
