"""`bottlepost replay`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from bottlepost.adapters.cli.output import complain, located, say
from bottlepost.adapters.files.record import is_record, read_record
from bottlepost.adapters.files.sheet import read_sheet, split_games
from bottlepost.adapters.files.text import numbered_lines
from bottlepost.domain.errors import Refusal
from bottlepost.domain.play_events import MoveMade
from bottlepost.domain.prose import counted, listed
from bottlepost.domain.seats import Viewer
from bottlepost.projections.boards import board_text, wrapped
from bottlepost.services.faults import Fault
from bottlepost.services.replay import Frame, Replay, replay_record, replay_sheet


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Sheets or records.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a game.")] = False,
    steps: Annotated[
        bool, typer.Option("--steps", help="Also show the game before every move.")
    ] = False,
    at: Annotated[int | None, typer.Option(metavar="N", min=0, help="Stop after N moves.")] = None,
    name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Show only what this player knew.")
    ] = None,
) -> None:
    """Replay score sheets or records, with no server, and show the story and the board."""
    failed = False
    for path in files:
        for outcome in _games_in(path, at, name):
            if isinstance(outcome, Fault):
                failed = True
                _report(path, outcome, as_json=as_json)
            elif as_json:
                game, viewer = outcome
                for frame in game.frames if steps else game.frames[-1:]:
                    print(json.dumps(_summary(game, frame, viewer)))
            else:
                _show(*outcome, steps=steps)
    raise typer.Exit(int(failed))


def _games_in(
    path: Path, at: int | None, name: str | None
) -> Iterator[tuple[Replay, Viewer] | Fault]:
    try:
        lines = numbered_lines(path)
    except Fault as fault:
        yield fault
        return
    for own in [lines] if is_record(lines) else split_games(lines):
        try:
            if is_record(lines):
                game = replay_record(read_record(own))
            else:
                game = replay_sheet(read_sheet(own))
            yield (game if at is None else game.until(at)), game.viewer(name)
        except Fault as fault:
            yield fault
        except Refusal as refusal:
            yield Fault(own[0][0], refusal.message)


def _report(path: Path, fault: Fault, *, as_json: bool) -> None:
    if as_json:
        where = {"file": str(path), "line": fault.line or None}
        print(json.dumps({"error": located(path, fault), **where}))
    else:
        complain(located(path, fault))


def _summary(game: Replay, frame: Frame, viewer: Viewer) -> dict[str, Any]:
    position, names = frame.position, game.names
    waiting: dict[str, list[str]] = {}
    if position and frame.status == "playing":
        for seat in position.waiting:
            # Another seat's legal moves would give away its cards.
            legal = position.legal(seat) if viewer.sees_secrets_of(seat) else ()
            waiting[names[seat]] = sorted(map(str, legal))
    winners = position.result.winners if position and position.result else ()
    return {
        "status": frame.status,
        "players": names,
        "waiting": waiting,
        "scores": position.scores if position else [0] * len(names),
        "winners": [names[seat] for seat in winners],
    }


def _show(game: Replay, viewer: Viewer, *, steps: bool) -> None:
    say(f"{game.rules.title}: {listed(game.names)}\n", style="bold")
    if steps:
        say("\n".join([*_moves(game, viewer), ""]))
    for paragraph in game.story(viewer):
        say(f"{wrapped(paragraph)}\n")
    if scene := game.scene(viewer):
        say(f"After {counted(scene.step, 'move')}", style="bold")
        say(f"{board_text(scene)}\n")
        if scene.waiting:
            say(f"Waiting for {listed(game.names[seat] for seat in scene.waiting)}.\n")


def _moves(game: Replay, viewer: Viewer) -> Iterator[str]:
    made = (event for event in game.events if isinstance(event, MoveMade))
    for number, (frame, event) in enumerate(zip(game.frames, made, strict=False), 1):
        scores = " ".join(map(str, frame.position.scores if frame.position else ()))
        move = event.move if event.is_seen_by(viewer) else "(a move)"
        yield f"{number:4}. [{scores}] {game.names[event.seat]}: {move}"
