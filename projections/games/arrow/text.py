"""The board as text: a list, since columns do not line up in a mail app's font."""

from bottlepost.domain.games.arrow.ring import ARROW, OFF_RING, Area
from bottlepost.domain.games.arrow.tracks import SQUARE_POINTS, SQUARES, Track
from bottlepost.domain.games.arrow.view import ArrowBoard, ArrowPile, ArrowToken
from bottlepost.domain.prose import counted, listed
from bottlepost.domain.seats import COLOURS, Seat
from bottlepost.projections.boards import wrapped
from bottlepost.projections.games.arrow import changes
from bottlepost.projections.games.arrow.wording import headline, level_of, next_scoring
from bottlepost.projections.scene import Scene

INDENT = "    "
NEW = "*"


def text(scene: Scene[ArrowBoard]) -> str:
    board = scene.view
    table = [
        *(_area(scene, area) for area in board.areas),
        [] if scene.winners else [_track(scene, track) for track in board.tracks],
    ]
    blocks = [
        [_heading(scene)],
        [_seat(scene, seat) for seat in range(len(scene.names))],
        *table,
        _own_tokens(scene),
        [_key(marks_news=any(NEW in line for block in table for line in block))],
    ]
    return "\n\n".join("\n".join(wrapped(line, INDENT) for line in each) for each in blocks if each)


def _heading(scene: Scene[ArrowBoard]) -> str:
    board = scene.view
    if scene.is_over:
        return f"{headline(scene)}."
    parts = [headline(scene), next_scoring(board)]
    if board.placers:
        seats = dict.fromkeys(board.placers)
        left = ", ".join(f"{scene.names[seat]} {board.placers.count(seat)}" for seat in seats)
        parts.append(f"Still to be placed: {left}")
    if task := board.task:
        parts.append(f"Under way: {scene.names[task.seat]}'s {task.token} in {task.area}")
    if board.drawer is not None and any(area.stack for area in board.areas.values()):
        parts.append(f"The next draw is {scene.names[board.drawer]}'s")
    return ". ".join(parts) + "."


def _seat(scene: Scene[ArrowBoard], seat: Seat) -> str:
    own = scene.view.seats[seat]
    who = f"{COLOURS[seat].title()}, {scene.names[seat]}{' (you)' if seat == scene.seat else ''}"
    if scene.winners:
        return f"{who}: {counted(own.score, 'point')}"
    parts = [f"{counted(own.score, 'point')} (+{own.standing} if scored now)"]
    if seat != scene.seat:
        parts += [f"pool {_pile(own.pool)}", f"reserve {own.reserve.count}"]
        parts += [f"spent {own.spent.count}"] if own.spent.count else []
        parts += [f"has shown {listed(own.shown)}"] if own.shown else []
    if "extra" in own.specials:
        parts.append("one more order next round")
    return f"{who}: {', '.join(parts)}"


def _pile(pile: ArrowPile) -> str:
    if pile.faces:
        return f"{pile.count} ({', '.join(pile.faces)})"
    one_shots = f" ({counted(pile.one_shots, 'one-shot')})" if pile.one_shots else ""
    return f"{pile.count}{one_shots}"


def _area(scene: Scene[ArrowBoard], name: Area) -> list[str]:
    area = scene.view.areas[name]
    raised = NEW if changes.is_raised(scene, name) else ""
    lines = [f"AREA {name}, {level_of(area)}{raised}", f"Ring: {_ring(scene, name)}"]
    if area.stack:
        new = changes.new_orders(scene, name)
        tokens = (_token(scene, each, depth < new) for depth, each in enumerate(area.stack))
        flipped = " (flipped)" if scene.view.flipped == name else ""
        lines.append(f"Stack{flipped}, top first: {', '.join(tokens)}")
    return lines


def _ring(scene: Scene[ArrowBoard], name: Area) -> str:
    ring, moved = scene.view.areas[name].ring, changes.moved_from(scene, name)
    markers = []
    for marker in ring:
        was = moved.pop(marker.seat, None)
        change = "" if was is None else f" (was {'off' if was == OFF_RING else was})"
        markers.append(f"{scene.names[marker.seat]} {marker.segment}{change}")
    markers += [f"{scene.names[seat]} off (was {was})" for seat, was in moved.items()]
    return ", ".join(markers) or "empty"


def _token(scene: Scene[ArrowBoard], token: ArrowToken, is_new: bool) -> str:
    whose = "your" if token.seat == scene.seat else f"{scene.names[token.seat]}'s"
    face = token.face or ("one-shot" if token.one_shot else "token")
    return f"{whose} {face}{NEW if is_new else ''}"


def _track(scene: Scene[ArrowBoard], track: Track) -> str:
    taken, old = scene.view.tracks[track], changes.old_squares(scene, track)
    squares = [scene.names[each.seat] + NEW * (n >= old) for n, each in enumerate(taken)]
    squares += ["free"] * (SQUARES - len(taken))
    pays = f" (pays {'/'.join(map(str, SQUARE_POINTS))})" if track == "points" else ""
    return f"{track.title()} track{pays}: {', '.join(squares)}"


def _own_tokens(scene: Scene[ArrowBoard]) -> list[str]:
    if scene.seat is None or scene.winners:
        return []
    own = scene.view.seats[scene.seat]
    others = {"Your reserve": own.reserve, "Yours again next round": own.used, "Spent": own.spent}
    return [
        f"Your pool: {', '.join(own.pool.faces or ['empty'])}",
        *(f"{title}: {', '.join(pile.faces)}" for title, pile in others.items() if pile.faces),
    ]


def _key(*, marks_news: bool) -> str:
    rings = (
        f"Each ring runs from 1 to the red arrow at {ARROW}, then round to 1 again. Its leader "
        "is listed first: on one segment, whoever came last."
    )
    return f"{rings} A star marks what is new." if marks_news else rings
