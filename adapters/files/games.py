"""The games in a file, whatever its format, and the files of a game that has ended."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bottlepost.adapters.files.record import is_record, read_record, write_record
from bottlepost.adapters.files.sheet import read_sheet, split_games, write_sheet
from bottlepost.adapters.files.text import number_lines, numbered_lines
from bottlepost.domain.records.faults import Fault
from bottlepost.domain.records.sheet import Annotations, Sheet
from bottlepost.domain.table.history import events_that_stand
from bottlepost.projections.notation import Lines, Notation, all_notations, notation_for
from bottlepost.services.play.queries import Archive
from bottlepost.services.play.replay import Replay, replay_record, replay_sheet


def games_in(path: Path) -> Iterator[Replay | Fault]:
    return _games_read_by(partial(numbered_lines, path), path.suffix)


def games_in_content(content: bytes, suffix: str) -> Iterator[Replay | Fault]:
    return _games_read_by(partial(number_lines, content), suffix)


def _games_read_by(read_lines: Callable[[], Lines], suffix: str) -> Iterator[Replay | Fault]:
    try:
        lines = read_lines()
    except Fault as fault:
        yield fault
        return
    if notation := _notation_of(suffix, lines):
        for read in notation.read(lines):
            yield _or_fault(partial(replay_sheet, read)) if isinstance(read, Sheet) else read
    elif is_record(lines):
        yield _or_fault(lambda: replay_record(read_record(lines)))
    else:
        yield from (_or_fault(partial(_replay_lines, own)) for own in split_games(lines))


def files_of(archive: Archive) -> dict[str, str]:
    """The files of a game that has ended, by suffix."""
    game, entries = archive.game, archive.entries
    files = {"sheet": write_sheet(game, entries), "jsonl": write_record(game.id, entries)}
    notation = notation_for(game.opened.kind)
    if notation and notation.can_write(len(game.occupants)):
        files[notation.name] = written_in(notation, archive)
    return files


def written_in(notation: Notation, archive: Archive) -> str:
    game, events = archive.game, events_that_stand(archive.entries)
    noted = Annotations(f"Bottlepost game {game.id}")
    return notation.heading + notation.write(noted, game.names, game.options, events)


def _notation_of(suffix: str, lines: Lines) -> Notation | None:
    suffix = suffix.lower().removeprefix(".")
    return next((n for n in all_notations() if suffix == n.name or n.recognises(lines)), None)


def _replay_lines(lines: Lines) -> Replay:
    return replay_sheet(read_sheet(lines))


def _or_fault(replay: Callable[[], Replay]) -> Replay | Fault:
    try:
        return replay()
    except Fault as fault:
        return fault
