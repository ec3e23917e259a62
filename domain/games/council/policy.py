"""A sensible move, from the view alone."""

from collections.abc import Sequence

from bottlepost.domain.games.council.moves import Move
from bottlepost.domain.games.council.view import CouncilBoard


def suggest(board: CouncilBoard, legal: Sequence[Move]) -> Move:
    return legal[-1] if board.phase == "claim" else legal[0]
