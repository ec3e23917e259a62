"""The board as a picture, laid out for a phone: heading, map, players and key."""

from bottlepost.domain.games.bottle.eras import ROUNDS_IN_ERA
from bottlepost.domain.games.bottle.view import BottleBoard
from bottlepost.domain.games.bottle.world import title_of
from bottlepost.domain.prose import counted, listed
from bottlepost.domain.seats import Seat
from bottlepost.projections.games.bottle.atlas import MARGIN, WIDTH
from bottlepost.projections.games.bottle.legend import key, players
from bottlepost.projections.games.bottle.text import headline
from bottlepost.projections.games.bottle.world_map import world_map
from bottlepost.projections.pictures import svg
from bottlepost.projections.pictures.palette import INK, PAPER
from bottlepost.projections.pictures.seat_marks import written_name
from bottlepost.projections.pictures.typeface import shortened
from bottlepost.projections.scene import Scene

_HEADING_HEIGHT = 128
_STATUS_SIZE = 38
_NAME_ROOM = 340
_QUIET = "#c5d3df"


def draw(scene: Scene[BottleBoard]) -> str:
    """An SVG that stands alone or inline in a page."""
    bands = _heading(scene), world_map(scene), *players(scene), key(scene)
    return svg.document(WIDTH, f"{scene.rules.title}. {headline(scene)}.", *bands)


def _heading(scene: Scene[BottleBoard]) -> svg.Band:
    status = shortened(_status(scene), _STATUS_SIZE, WIDTH - 2 * MARGIN)
    parts = [
        svg.rect(0, 0, WIDTH, _HEADING_HEIGHT, fill=INK),
        svg.text(headline(scene), MARGIN, 38, 44, fill=PAPER, bold=True),
        svg.text(status, MARGIN, 94, _STATUS_SIZE, fill=PAPER),
    ]
    if not scene.is_over:
        scoring = f"Scoring after round {scene.view.era * ROUNDS_IN_ERA}"
        parts.append(svg.text(scoring, WIDTH - MARGIN, 42, 32, anchor="end", fill=_QUIET))
    return svg.Band(_HEADING_HEIGHT, "".join(parts))


def _status(scene: Scene[BottleBoard]) -> str:
    board = scene.view
    if scene.winners:
        return _result(scene)
    if scene.is_over:
        return "The game was abandoned"
    if board.turn is None:
        return ""
    is_own = board.turn == scene.seat
    if board.responding_to:
        asked = "Respond" if scene.seat in scene.waiting else "Responses"
        mover = "you" if is_own else _name(scene, board.turn)
        return f"{asked} to {mover} in {title_of(board.responding_to)}"
    turn = "Your turn" if is_own else f"{_name(scene, board.turn)}'s turn"
    if board.must_make_friends:
        return f"{turn} to make friends"
    return f"{turn}: {counted(board.actions_left, 'action')} left"


def _result(scene: Scene[BottleBoard]) -> str:
    points = counted(scene.scores[scene.winners[0]], "point")
    if len(scene.winners) > 2:
        return f"{len(scene.winners)} players share the win with {points}"
    names = listed(_name(scene, seat) for seat in scene.winners)
    return f"{names} {'wins' if len(scene.winners) == 1 else 'win'} with {points}"


def _name(scene: Scene[BottleBoard], seat: Seat) -> str:
    return written_name(scene.names[seat], seat, _STATUS_SIZE, _NAME_ROOM)
