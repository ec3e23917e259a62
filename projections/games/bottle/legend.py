"""What stands under the map: a row for each player, and a key to the markings in use."""

from collections.abc import Iterator

from bottlepost.domain.games.bottle.eras import AIRPLANE, MAILMAN
from bottlepost.domain.games.bottle.view import BottleBoard
from bottlepost.domain.games.bottle.world import title_of
from bottlepost.domain.seats import Seat
from bottlepost.projections.games.bottle import marks
from bottlepost.projections.games.bottle.atlas import MARGIN, WIDTH
from bottlepost.projections.pictures import svg
from bottlepost.projections.pictures.palette import FAINT_INK, INK, PAPER, SEAT_STYLES, mixed
from bottlepost.projections.pictures.seat_marks import counter, written_name
from bottlepost.projections.pictures.typeface import lines_of, width_of
from bottlepost.projections.scene import Scene

_ROW_HEIGHT = 56
_ROW_SIZE = 38
_SMALL_SIZE = 30
_LINE_HEIGHT = 42
_NAME_LEFT, _NAME_RIGHT = 108, 620
# The right edge of each column.
_COLUMNS = {"Points": 720, "If scored now": 940, "Pool": 1056, "Cards": WIDTH - MARGIN}
_RULE = "#d5dbe0"


def players(scene: Scene[BottleBoard]) -> list[svg.Band]:
    titles = [
        svg.text(title, _column(scene, title), 28, _SMALL_SIZE, anchor="end", fill=FAINT_INK)
        for title in _figures(scene, 0)
    ]
    if scene.waiting:
        titles += [_pointer(26, 28), svg.text("to move", 50, 28, _SMALL_SIZE, fill=FAINT_INK)]
    rows = (_player(scene, seat) for seat in range(len(scene.names)))
    return [svg.Band(50, "".join(titles)), *rows]


def _column(scene: Scene[BottleBoard], title: str) -> int:
    """Once nothing is left to score, the points close the gap."""
    return _COLUMNS["If scored now" if scene.is_over and title == "Points" else title]


def _figures(scene: Scene[BottleBoard], seat: Seat) -> dict[str, str]:
    own = scene.view.seats[seat]
    figures = {"Points": str(own.score), "Pool": str(own.pool), "Cards": str(own.cards)}
    return figures if scene.is_over else figures | {"If scored now": f"+{own.standing}"}


def _player(scene: Scene[BottleBoard], seat: Seat) -> svg.Band:
    hand = ", ".join(map(title_of, scene.view.seats[seat].hand or ()))
    whose = "Your cards" if seat == scene.seat else "Cards"
    room = WIDTH - MARGIN - _NAME_LEFT
    cards = lines_of(f"{whose}: {hand}", _SMALL_SIZE, room) if hand else []
    height, y = _ROW_HEIGHT + _LINE_HEIGHT * len(cards), _ROW_HEIGHT / 2
    ground = mixed(SEAT_STYLES[seat].tint, PAPER) if seat == scene.seat else PAPER
    you = " (you)" if seat == scene.seat else ""
    name_room = _NAME_RIGHT - _NAME_LEFT - width_of(you, _ROW_SIZE)
    name = written_name(scene.names[seat], seat, _ROW_SIZE, name_room) + you
    parts = [
        svg.rect(0, 0, WIDTH, height, fill=ground),
        svg.rect(0, 0, WIDTH, 2, fill=_RULE),
        counter(seat, 70, y + 1, 40),
        svg.text(name, _NAME_LEFT, y, _ROW_SIZE, bold=seat in (*scene.waiting, *scene.winners)),
        *(
            svg.text(
                figure, _column(scene, title), y, _ROW_SIZE, anchor="end", bold=title == "Points"
            )
            for title, figure in _figures(scene, seat).items()
        ),
        *(
            svg.text(line, _NAME_LEFT, y + _LINE_HEIGHT * number + 4, _SMALL_SIZE)
            for number, line in enumerate(cards, 1)
        ),
    ]
    if seat in scene.waiting:
        parts.append(_pointer(26, y))
    if seat in scene.winners:
        parts.append(_star(26, y))
    return svg.Band(height, "".join(parts))


def _pointer(x: float, y: float) -> str:
    return svg.moved(x, y, svg.path("M-10-13 12 0-10 13Z", fill=INK))


def _star(x: float, y: float) -> str:
    outline = "M0-17 4-5 17-5 7 3 11 15 0 8-11 15-7 3-17-5-4-5Z"
    return svg.moved(x, y, svg.path(outline, fill=INK))


def key(scene: Scene[BottleBoard]) -> svg.Band:
    parts = [svg.rect(0, 0, WIDTH, 2, fill=_RULE)]
    x, y = float(MARGIN), 36
    for sample, sample_width, meaning in _entries(scene):
        width = sample_width + 10 + width_of(meaning, _SMALL_SIZE)
        if x + width > WIDTH - MARGIN:
            x, y = MARGIN, y + 48
        parts.append(svg.moved(x + sample_width / 2, y, sample))
        parts.append(svg.text(meaning, x + sample_width + 10, y, _SMALL_SIZE, fill=FAINT_INK))
        x += width + 26
    return svg.Band(y + 34, "".join(parts))


def _entries(scene: Scene[BottleBoard]) -> Iterator[tuple[str, float, str]]:
    """A sample centred on the origin, its width, and what it means."""
    board, seat = scene.view, scene.seat or 0
    yield counter(seat, 0, 0, 36, "2"), 40, "friends"
    yield svg.rect(-22, -16, 44, 32, rx=5, fill=SEAT_STYLES[seat].tint), 44, "leader's colour"
    if marks.shows_reach(scene):
        yield marks.label("Land", 0, 0, PAPER, framed=True), marks.label_width("Land"), "in reach"
    if marks.land_in_question(scene):
        yield marks.label("Land", 0, 0, INK, framed=True), marks.label_width("Land"), "responses"
    if scene.before and scene.before.lands != board.lands:
        yield marks.added(1, 0, 0), 32, "new"
    if marks.own_cards(scene):
        yield marks.bottle(0, 0), 52, "your card"
    is_open = board.era != MAILMAN.number
    lane = marks.lane([(-24, 0), (24, 0)], is_open=is_open)
    yield lane, 60, "sea lane" if is_open else "sea lane, next era"
    if marks.shows_air_regions(scene):
        later = "" if board.era == AIRPLANE.number else ", next era"
        yield _air_sample(), 48, f"air regions{later}"


def _air_sample() -> str:
    return svg.group(
        svg.rect(-24, -17, 24, 34, fill=marks.MIDDLE_SEA),
        svg.rect(0, -17, 24, 34, fill=marks.SEA),
        marks.air_border("M0-13V13"),
    )
