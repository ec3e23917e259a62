"""What a letter asks of a seat, and the answers that it offers."""

from bottlepost.domain.games.kstreet.moves import Call, Enter, Found, Lay, Pass, calls
from bottlepost.domain.games.kstreet.policy import call_after, ranked
from bottlepost.domain.games.kstreet.spaces import SIDES
from bottlepost.domain.games.kstreet.view import KStreetBoard, grid_of, own_hand
from bottlepost.domain.prose import counted, listed
from bottlepost.projections.presenter import Choice
from bottlepost.projections.scene import Scene

MOST_SPACES_LISTED = 16
MOST_TURNS_OFFERED = 2
MOST_MOVES_OFFERED = 4


def question(scene: Scene[KStreetBoard]) -> str:
    board = scene.view
    if board.must_play:
        return (
            f"It is your turn. Which card will you play? You hold {listed(own_hand(board))}. "
            "After that you may call with one lobbyist, or pass. You can send both moves at once."
        )
    if scene.legal == (Pass(),):
        return f"None of your lobbyists can move, so you can only pass.{_warning(board)}"
    return f"Will you call with one of your lobbyists, or pass?{_warning(board)}"


def choices(scene: Scene[KStreetBoard]) -> list[Choice]:
    return _play_choices(scene) if scene.view.must_play else _call_choices(scene)


def likely(scene: Scene[KStreetBoard]) -> list[str]:
    best = ranked(scene.view, scene.legal)[:MOST_MOVES_OFFERED]
    if not scene.view.must_play:
        return [str(move) for move in dict.fromkeys([*best, Pass()])]
    plays = [move for move in best if isinstance(move, Lay | Found)]
    turns = [f"{play}; {call_after(scene.view, play)}" for play in plays[:MOST_TURNS_OFFERED]]
    return [*turns, *map(str, plays)]


def _warning(board: KStreetBoard) -> str:
    if not board.idle_turns:
        return ""
    left = counted(board.idle_limit - board.idle_turns, "more idle turn")
    return f" The game ends after {left}, unless a card is played or a lobbyist enters or rises."


def _play_choices(scene: Scene[KStreetBoard]) -> list[Choice]:
    offered = []
    if spaces := [move.space for move in scene.legal if isinstance(move, Lay)]:
        meaning = f"Lays a card in a column. SPACE is {listed(spaces, 'or', MOST_SPACES_LISTED)}."
        offered.append(Choice("play SPACE", meaning))
    foundings = [move for move in scene.legal if isinstance(move, Found)]
    for side in SIDES:
        if cards := listed((move.card for move in foundings if move.side == side), "or"):
            meaning = f"Founds a new column at that end. CARD is {cards}."
            offered.append(Choice(f"play CARD {side}", meaning))
    return [*offered, _call_to_follow(scene.view)]


def _call_to_follow(board: KStreetBoard) -> Choice:
    assert board.seat is not None
    open_now = listed((f'"{call}"' for call in calls(grid_of(board), board.seat)), "or", most=6)
    meaning = f"As the board stands: {open_now}." if open_now else "No lobbyist can move as yet."
    return Choice("and after it, a call or a pass", f"{meaning} Your card may open a new way.")


def _call_choices(scene: Scene[KStreetBoard]) -> list[Choice]:
    offered = []
    if aces := [move.space for move in scene.legal if isinstance(move, Enter)]:
        meaning = f"Brings a new lobbyist in. ACE is {listed(aces, 'or', MOST_SPACES_LISTED)}."
        offered.append(Choice("call ACE", meaning))
    ends: dict[str, list[str]] = {}
    for move in scene.legal:
        if isinstance(move, Call):
            ends.setdefault(move.start, []).append(move.end)
    for start, spaces in ends.items():
        meaning = f"Moves that lobbyist. SPACE is {listed(spaces, 'or', MOST_SPACES_LISTED)}."
        offered.append(Choice(f"call {start} SPACE", meaning))
    return [*offered, Choice("pass", "Leaves your lobbyists where they are.")]
