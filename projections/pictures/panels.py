"""What every game's picture has round its board: a heading, the players and a key."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bottlepost.domain.language.prose import counted, listed
from bottlepost.domain.rules.seats import Seat
from bottlepost.projections.pictures import svg
from bottlepost.projections.pictures.palette import FAINT_INK, INK, PAPER, SEAT_STYLES, mixed
from bottlepost.projections.pictures.seat_marks import counter, written_name
from bottlepost.projections.pictures.typeface import lines_of, shortened, width_of
from bottlepost.projections.scene import Scene

# A phone shows a picture at about a third of its size, so no type should be under SMALL_SIZE.
WIDTH = 1200
MARGIN = 24
SMALL_SIZE = 30
RULE = "#d5dbe0"

_HEADING_HEIGHT = 128
_STATUS_SIZE = 38
_STATUS_NAME_ROOM = 340
_QUIET = "#c5d3df"
_ROW_HEIGHT = 56
_ROW_SIZE = 38
_LINE_HEIGHT = 42
_NAME_LEFT = 108
_COLUMN_GAP = 36


@dataclass(frozen=True)
class KeyEntry:
    # A drawing of the marking, centred on the origin.
    sample: str
    width: float
    meaning: str


def picture(
    scene: Scene[Any],
    headline: str,
    status: str,
    bands: Iterable[svg.Band],
    key: Iterable[KeyEntry],
    aside: str = "",
) -> str:
    """The bands between a heading and a key, as an SVG that stands alone or inline in a page."""
    title = f"{scene.rules.title}. {headline}."
    return svg.document(WIDTH, title, _heading(headline, status, aside), *bands, _key(key))


def caption(words: str, x: float, y: float, anchor: svg.Anchor = "start") -> str:
    return svg.text(words, x, y, SMALL_SIZE, anchor=anchor, fill=FAINT_INK)


def swatch(fill: str, meaning: str) -> KeyEntry:
    return KeyEntry(svg.centred_rect(0, 0, 44, 32, rx=5, fill=fill), 44, meaning)


def status_name(scene: Scene[Any], seat: Seat) -> str:
    """A name that leaves room for the rest of a heading's status."""
    return written_name(scene.names[seat], seat, _STATUS_SIZE, _STATUS_NAME_ROOM)


def whose_turn(scene: Scene[Any], seat: Seat) -> str:
    return "Your turn" if seat == scene.seat else f"{status_name(scene, seat)}'s turn"


def ending(scene: Scene[Any], how: str = "") -> str:
    """The status of a game that is over. `how` follows "wins", and by default gives the points."""
    if not scene.winners:
        return "The game was abandoned"
    how = how or f"with {counted(max(scene.scores), 'point')}"
    if len(scene.winners) > 2:
        return f"{len(scene.winners)} players share the win {how}"
    names = listed(status_name(scene, seat) for seat in scene.winners)
    return f"{names} {'wins' if len(scene.winners) == 1 else 'win'} {how}"


def players(
    scene: Scene[Any], columns: Mapping[str, Sequence[str]], notes: Sequence[str] = ()
) -> list[svg.Band]:
    """A row a seat. A column has a figure for each seat, and the first column is bold.

    A seat's note, such as its cards, goes in small type under its name.
    """
    edges, right = {}, float(WIDTH - MARGIN)
    for title, figures in reversed(list(columns.items())):
        edges[title] = right
        widths = (width_of(figure, _ROW_SIZE) for figure in figures)
        right -= max(width_of(title, SMALL_SIZE), *widths) + _COLUMN_GAP
    titles = [caption(title, edges[title], 28, "end") for title in columns]
    if scene.waiting:
        titles += [_pointer(26, 28), caption("to move", 50, 28)]
    rows = (
        _row(
            scene,
            seat,
            [(edges[title], figures[seat]) for title, figures in columns.items()],
            notes[seat] if notes else "",
            name_room=right - _NAME_LEFT,
        )
        for seat in range(len(scene.names))
    )
    return [svg.Band(50, "".join(titles)), *rows]


def _heading(headline: str, status: str, aside: str) -> svg.Band:
    status = shortened(status, _STATUS_SIZE, WIDTH - 2 * MARGIN)
    parts = [
        svg.rect(0, 0, WIDTH, _HEADING_HEIGHT, fill=INK),
        svg.text(headline, MARGIN, 38, 44, fill=PAPER, bold=True),
        svg.text(status, MARGIN, 94, _STATUS_SIZE, fill=PAPER),
    ]
    if aside:
        parts.append(svg.text(aside, WIDTH - MARGIN, 42, 32, anchor="end", fill=_QUIET))
    return svg.Band(_HEADING_HEIGHT, "".join(parts))


def _key(entries: Iterable[KeyEntry]) -> svg.Band:
    parts = [svg.rect(0, 0, WIDTH, 2, fill=RULE)]
    x, y = float(MARGIN), 36
    for entry in entries:
        width = entry.width + 10 + width_of(entry.meaning, SMALL_SIZE)
        if x + width > WIDTH - MARGIN:
            x, y = MARGIN, y + 48
        parts.append(svg.moved(x + entry.width / 2, y, entry.sample))
        parts.append(caption(entry.meaning, x + entry.width + 10, y))
        x += width + 26
    return svg.Band(y + 34, "".join(parts))


def _row(
    scene: Scene[Any], seat: Seat, figures: list[tuple[float, str]], note: str, name_room: float
) -> svg.Band:
    lines = lines_of(note, SMALL_SIZE, WIDTH - MARGIN - _NAME_LEFT)
    height, y = _ROW_HEIGHT + _LINE_HEIGHT * len(lines), _ROW_HEIGHT / 2
    ground = mixed(SEAT_STYLES[seat].tint, PAPER) if seat == scene.seat else PAPER
    you = " (you)" if seat == scene.seat else ""
    name_room -= width_of(you, _ROW_SIZE)
    name = written_name(scene.names[seat], seat, _ROW_SIZE, name_room) + you
    parts = [
        svg.rect(0, 0, WIDTH, height, fill=ground),
        svg.rect(0, 0, WIDTH, 2, fill=RULE),
        counter(seat, 70, y + 1, 40),
        svg.text(name, _NAME_LEFT, y, _ROW_SIZE, bold=seat in (*scene.waiting, *scene.winners)),
        *(
            svg.text(figure, edge, y, _ROW_SIZE, anchor="end", bold=column == 0)
            for column, (edge, figure) in enumerate(figures)
        ),
        *(
            svg.text(line, _NAME_LEFT, y + _LINE_HEIGHT * number + 4, SMALL_SIZE)
            for number, line in enumerate(lines, 1)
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
