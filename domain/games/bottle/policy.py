"""A greedy choice of move, made from the seat's view alone."""

from collections.abc import Sequence

from bottlepost.domain.games.bottle.eras import ERAS, ROUNDS_IN_ERA
from bottlepost.domain.games.bottle.moves import Find, Friends, Move, OpenBottle, Respond, Write
from bottlepost.domain.games.bottle.scoring import Counts, score_land
from bottlepost.domain.games.bottle.view import BottleBoard
from bottlepost.domain.games.bottle.world import Land
from bottlepost.domain.seats import Seat
from bottlepost.domain.tuples import add

# In points at the next scoring.
FRIEND_WORTH = 0.3
FIRST_CARD_WORTH = 1.2


def suggest(board: BottleBoard, legal: Sequence[Move]) -> Move:
    return max(legal, key=lambda move: _worth(board, move))


def ranked(board: BottleBoard, legal: Sequence[Move]) -> list[Move]:
    return sorted(legal, key=lambda move: -_worth(board, move))


def _worth(board: BottleBoard, move: Move) -> float:
    assert board.seat is not None
    own = board.seats[board.seat]
    # What is kept in hand matters less the nearer the game is to its end.
    future = min(1.0, (len(ERAS) * ROUNDS_IN_ERA - board.round + 0.2) / 2)
    match move:
        case Friends(land, count) | Find(land, count):
            return _gain(board, board.seat, land, count) - count * FRIEND_WORTH * future
        case Respond(count):
            assert board.responding_to is not None
            gain = _gain(board, board.seat, board.responding_to, count)
            return gain - count * FRIEND_WORTH * future
        case Write():
            return board.letter * FRIEND_WORTH * future * min(1.0, 12 / (own.pool + 1))
        case OpenBottle():
            return FIRST_CARD_WORTH * future / (1 + own.cards)


def _gain(board: BottleBoard, seat: Seat, land: Land, count: int) -> float:
    friends = board.lands[land].friends
    return _margin(land, add(friends, seat, count), seat) - _margin(land, friends, seat)


def _margin(land: Land, friends: Counts, seat: Seat) -> float:
    """The seat's points from a land, less the average rival's."""
    scored = score_land(land, friends)
    if scored is None:
        return 0
    return scored.points if scored.seat == seat else -scored.points / (len(friends) - 1)
