"""The board as a picture, laid out for a phone: heading, map, players and key."""

from bottlepost.domain.games.bottle.eras import ROUNDS_IN_ERA
from bottlepost.domain.games.bottle.view import BottleBoard
from bottlepost.domain.games.bottle.world import title_of
from bottlepost.domain.language.prose import counted
from bottlepost.projections.games.bottle.legend import key, players
from bottlepost.projections.games.bottle.text import headline
from bottlepost.projections.games.bottle.world_map import world_map
from bottlepost.projections.pictures import svg
from bottlepost.projections.pictures.panels import WIDTH, ending, heading, status_name
from bottlepost.projections.scene import Scene


def draw(scene: Scene[BottleBoard]) -> str:
    """An SVG that stands alone or inline in a page."""
    bands = _heading(scene), world_map(scene), *players(scene), key(scene)
    return svg.document(WIDTH, f"{scene.rules.title}. {headline(scene)}.", *bands)


def _heading(scene: Scene[BottleBoard]) -> svg.Band:
    scoring = "" if scene.is_over else f"Scoring after round {scene.view.era * ROUNDS_IN_ERA}"
    return heading(headline(scene), _status(scene), scoring)


def _status(scene: Scene[BottleBoard]) -> str:
    board = scene.view
    if scene.is_over:
        return ending(scene, f"with {counted(max(scene.scores), 'point')}")
    if board.turn is None:
        return ""
    is_own = board.turn == scene.seat
    if board.responding_to:
        asked = "Respond" if scene.seat in scene.waiting else "Responses"
        mover = "you" if is_own else status_name(scene, board.turn)
        return f"{asked} to {mover} in {title_of(board.responding_to)}"
    turn = "Your turn" if is_own else f"{status_name(scene, board.turn)}'s turn"
    if board.must_make_friends:
        return f"{turn} to make friends"
    return f"{turn}: {counted(board.actions_left, 'action')} left"
