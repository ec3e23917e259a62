"""The record of a game: a header, then the stored line of each event."""

import json
from collections.abc import Iterable, Sequence

from bottlepost.domain.log.entries import DamagedEntry, Entry, read_object
from bottlepost.domain.records.audit import Record
from bottlepost.domain.records.faults import Fault

FORMAT = "bottlepost-record"
VERSION = 1


def write_record(game_id: str, entries: Iterable[Entry]) -> str:
    header = {"format": FORMAT, "version": VERSION, "game": game_id}
    lines = [json.dumps(header, separators=(",", ":")), *(entry.line for entry in entries)]
    return "".join(f"{line}\n" for line in lines)


def is_record(lines: Sequence[tuple[int, str]]) -> bool:
    return bool(lines) and lines[0][1].startswith("{")


def read_record(lines: Sequence[tuple[int, str]]) -> Record:
    if not is_record(lines):
        raise Fault(
            lines[0][0] if lines else 1,
            "This is not a record, which begins with a line of JSON. A game that has ended has "
            "one at /v1/games/ID/record, and attached to its last letter.",
        )
    number, line = lines[0]
    try:
        header = read_object(line)
    except DamagedEntry as error:
        raise Fault(number, str(error)) from None
    version, game = header.get("version"), header.get("game")
    if header.get("format") != FORMAT or type(version) is not int or version < 1:
        raise Fault(number, f'A record begins with a header whose "format" is "{FORMAT}".')
    if version > VERSION:
        raise Fault(number, f"The record is in format {version}. Upgrade Bottlepost to read it.")
    if not (isinstance(game, str) and game.isascii() and game.isalnum()):
        raise Fault(number, "The header does not give the game's id.")
    return Record(game, lines[1:])
