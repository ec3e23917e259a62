"""The past of a what-if: the shuffles and moves of another game, with which it begins."""

from collections.abc import Iterable

from bottlepost.domain.language.refusals import InvalidInput
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.play_events import Answer, MoveMade, Shuffled
from bottlepost.domain.rules.position import Position, Progress
from bottlepost.domain.table.table_events import PastGiven


def past_of(events: Iterable[Event], step: int) -> PastGiven:
    """All that had happened before the move after `step`."""
    shuffles, moves = list[tuple[str, ...]](), list[Answer]()
    for event in events:
        if isinstance(event, Shuffled):
            shuffles.append(event.order)
        elif isinstance(event, MoveMade):
            if len(moves) == step:
                break
            moves.append(Answer(event.seat, event.move))
    return PastGiven(tuple(shuffles), tuple(moves))


def relived(opening: Position, past: PastGiven) -> Progress:
    """Raises a Refusal unless the rules allow all of it, and someone is then to move."""
    progress, shuffles = Progress(opening), list(past.shuffles)
    for made in [*past.moves, None]:
        while progress.wants:
            if not shuffles or sorted(shuffles[0]) != sorted(progress.wants.items):
                raise InvalidInput("The past lacks a shuffle that the rules call for.")
            progress.shuffle(shuffles.pop(0))
        if made:
            progress.play(made.seat, opening.rules.grammar.read(made.move), "past")
    if shuffles or progress.position.result:
        raise InvalidInput("A what-if must begin where the game still had a move to make.")
    return progress
