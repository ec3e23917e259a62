"""How a seat could get by with fewer letters."""

from dataclasses import replace

from bottlepost.domain.games.arrow import moves
from bottlepost.domain.games.arrow.moves import Move
from bottlepost.domain.games.arrow.policy import ranked
from bottlepost.domain.games.arrow.tokens import FLIP_STEPS, RECRUITS
from bottlepost.domain.games.arrow.tracks import TRACKS
from bottlepost.domain.games.arrow.view import ArrowBoard, ArrowTask
from bottlepost.domain.rules.seats import COLOURS, Seat
from bottlepost.projections.games.arrow.asking import in_a_row
from bottlepost.projections.scene import Scene


def whole_turn(scene: Scene[ArrowBoard]) -> list[str]:
    board, seat = scene.view, scene.seat
    assert seat is not None
    best: dict[str, Move] = {}
    for move in ranked(board, scene.legal):
        if isinstance(move, moves.Order | moves.Recruit):
            best.setdefault(move.token, move)
    return [
        " then ".join([str(move), *_riders(board, seat, move)])
        for move in list(best.values())[: in_a_row(board)]
    ]


def tips(scene: Scene[ArrowBoard]) -> list[str]:
    board = scene.view
    if board.decision == "draw":
        return [f"always draw {' '.join(board.areas)}"]
    if board.task:
        return [f"order {board.task.token} {board.task.area} then {scene.suggestion()}"]
    return []


def _riders(board: ArrowBoard, seat: Seat, order: Move) -> list[str]:
    """Answers to send with an order, if the questions that its token raises can be foreseen."""
    if not isinstance(order, moves.Order):
        return []
    drawn = replace(board, task=ArrowTask(seat, order.token, order.area, 0, 0, ()))

    def best(*choices: Move) -> list[str]:
        return [str(move) for move in ranked(drawn, choices)]

    match order.token:
        case "recruit":
            return best(*map(moves.Recruit, board.seats[seat].reserve.faces or ()))[:RECRUITS]
        case "bonus" | "bonus2":
            first, second = best(*map(moves.TakeSquare, TRACKS))
            return [f"{first} or {second.removeprefix('track ')}"]
        case "back":
            on_ring = [marker.seat for marker in board.areas[order.area].ring]
            rivals = (s for s in dict.fromkeys([*on_ring, *range(len(board.seats))]) if s != seat)
            return [f"back {' or '.join(COLOURS[rival] for rival in rivals)}"]
        case "spread":
            return best(*(moves.Spread(area) for area in board.areas if area != order.area))[:1]
        case "flip":
            return best(*map(moves.Flip, range(FLIP_STEPS + 1)))[:1]
    return []
