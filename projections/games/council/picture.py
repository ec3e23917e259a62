"""The board as a picture, laid out for a phone: promise, table, auction, scores and key."""

from collections.abc import Iterator

from bottlepost.domain.games.council.view import CouncilBoard
from bottlepost.domain.language.prose import counted
from bottlepost.projections.games.council import marks, tracks, wording
from bottlepost.projections.games.council.grid import auction_grid
from bottlepost.projections.games.council.table import table
from bottlepost.projections.pictures import panels, svg
from bottlepost.projections.pictures.palette import INK, PAPER
from bottlepost.projections.pictures.panels import MARGIN, WIDTH, KeyEntry, status_name
from bottlepost.projections.pictures.typeface import lines_of
from bottlepost.projections.scene import Scene

_NOTE_SIZE = 32
_NOTE_HEIGHT = 44


def draw(scene: Scene[CouncilBoard]) -> str:
    bands = [
        *_notes(scene),
        *tracks.promise(scene),
        *table(scene),
        *tracks.last_vote(scene),
        auction_grid(scene),
        tracks.score_track(scene),
        *_players(scene),
    ]
    return panels.picture(scene, wording.headline(scene), _status(scene), bands, _key(scene))


def _status(scene: Scene[CouncilBoard]) -> str:
    board = scene.view
    if scene.is_over:
        return panels.ending(scene)
    if board.phase == "claim" and board.declarer is not None and board.claim is not None:
        is_own = board.declarer == scene.seat
        who = "You claim" if is_own else f"{status_name(scene, board.declarer)} claims"
        asked = ": accept or reject?" if scene.seat in scene.waiting else ""
        return f"{who} {counted(board.claim, 'vote')} in all{asked}"
    if not scene.waiting:
        return ""
    [asked_seat] = scene.waiting
    turn = panels.whose_turn(scene, asked_seat)
    if board.phase == "auction":
        return f"{turn} to bid or pass"
    hand = " from the open hand" if board.turn == board.open_hand else ""
    return f"{turn} to {'play' if board.vote else 'lead'}{hand}"


def _notes(scene: Scene[CouncilBoard]) -> list[svg.Band]:
    room = WIDTH - 2 * MARGIN
    lines = [line for note in _conditions(scene) for line in lines_of(note, _NOTE_SIZE, room)]
    height = _NOTE_HEIGHT * len(lines) + 20
    written = (
        svg.text(line, MARGIN, 32 + _NOTE_HEIGHT * n, _NOTE_SIZE) for n, line in enumerate(lines)
    )
    ground = svg.rect(0, 0, WIDTH, height, fill=marks.STONE)
    return [svg.Band(height, "".join([ground, *written]))] if lines else []


def _conditions(scene: Scene[CouncilBoard]) -> Iterator[str]:
    """What sets this year apart."""
    board = scene.view
    if board.promise is None and board.terms.has_partners:
        teams = sorted((board.places[::2], board.places[1::2]), key=lambda t: scene.seat not in t)
        yield " against ".join(marks.names(scene, team, _NOTE_SIZE, 210) for team in teams) + "."
    elif board.promise is None:
        yield "Whoever wins the auction stands alone."
    if board.terms.contract:
        yield wording.vulnerability(board)
    if board.event:
        yield f"{board.event.title()}: {wording.effect_of(board.event)}."
    yield from wording.overlords_offer(board)


def _players(scene: Scene[CouncilBoard]) -> list[svg.Band]:
    board = scene.view
    columns = {"Points": [str(score) for score in scene.scores]}
    if board.past:
        rewards = board.past[-1].points
        columns[f"Year {len(board.past)}"] = [f"+{each}" if each else "-" for each in rewards]
    columns["Place"] = [
        wording.place_of(board, seat) if seat in board.places else "sits out"
        for seat in range(len(scene.names))
    ]
    return panels.players(scene, columns)


def _key(scene: Scene[CouncilBoard]) -> Iterator[KeyEntry]:
    board = scene.view
    if wording.new_cards(scene) or wording.old_calls(scene) < len(board.calls):
        yield KeyEntry(_swatch(marks.NEW, 2), 28, "new")
    if board.vote or board.votes:
        yield KeyEntry(_swatch(PAPER, 7), 32, "winning card")
    playable = len(wording.playable(scene))
    if board.turn is not None and 0 < playable < board.seats[board.turn].cards:
        yield KeyEntry(_swatch(marks.BARRED, 2), 28, "cannot be played")
    if board.promise:
        yield KeyEntry(svg.rect(-5, -19, 10, 38, rx=3, fill=INK), 12, "votes promised")
    if any(call.bid and call.bid.kingdom == "none" for call in board.calls):
        yield KeyEntry(marks.ascendant_sign("none", 0, 0, 34), 34, "no kingdom")
    yield KeyEntry("", 0, "A is the emperor and J the prince")


def _swatch(fill: str, edge: float) -> str:
    return svg.rect(-13, -18, 26, 36, rx=4, fill=fill, stroke=INK, stroke_width=edge)
