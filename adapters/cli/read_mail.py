"""`bottlepost read-mail`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from bottlepost.adapters.cli.output import complain, located, say
from bottlepost.adapters.files.games import games_in
from bottlepost.domain.games import rules_named
from bottlepost.domain.language.prose import listed, printable, quoted
from bottlepost.domain.language.refusals import InvalidInput, Refusal
from bottlepost.domain.records.faults import Fault
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.table.answers import situation_of
from bottlepost.domain.table.game import Game
from bottlepost.services.mail.parsing.contents import Contents
from bottlepost.services.mail.parsing.scanning import contents_of
from bottlepost.services.mail.parsing.vocabulary import Move, Vocabulary
from bottlepost.services.play.rehearsal import Rehearsal, game_at, rehearse
from bottlepost.services.values.incoming import Incoming

MOST_LINES_SHOWN = 20


def read_mail(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Whole messages (.eml).")],
    game: Annotated[
        str | None, typer.Option(metavar="KIND", help="Read moves of this game, not of any.")
    ] = None,
    position: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Read them as replies in this score sheet or record."),
    ] = None,
    at: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="With --position: after N moves.")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="With --position: who writes.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a file.")] = False,
) -> None:
    """Show how letters are read, with no server. Nothing is played or sent."""
    # Imported here so that replay and audit start without the mail libraries.
    from bottlepost.adapters.mail.inbound.parsing import parse_letter
    from bottlepost.adapters.telemetry.logs import configure_logs
    from bottlepost.services.mail.inbound.commands import COMMANDS, widest_vocabulary

    configure_logs()
    try:
        vocabulary = widest_vocabulary(rules_named(game) if game else None)
    except Refusal as refusal:
        raise typer.BadParameter(refusal.message, param_hint="--game") from None
    if position is None and (at is not None or name):
        raise typer.BadParameter("It goes only with --position.", param_hint="--at or --as")
    seated = _seated(position, at, name) if position else None
    if seated:
        if game and vocabulary.games != [seated[0].rules]:
            raise typer.BadParameter("The position is of another game.", param_hint="--game")
        vocabulary = Vocabulary(COMMANDS, [seated[0].rules], players=seated[0].names)
    failed = False
    for path in files:
        try:
            letter = parse_letter(path.read_bytes(), own_address="")
        except OSError as error:
            failed, fault = True, f"{printable(str(path))}: {error.strerror}."
            if as_json:
                print(json.dumps({"file": str(path), "error": fault}))
            else:
                complain(fault)
            continue
        reading = _reading(letter, vocabulary, seated)
        if as_json:
            print(json.dumps({"file": str(path), **reading}))
        else:
            _show(path, letter, reading)
    raise typer.Exit(int(failed))


def _seated(path: Path, at: int | None, name: str | None) -> tuple[Game, Seat]:
    """With no name, the writer is the first who is asked."""
    try:
        if isinstance(replay := next(iter(games_in(path))), Fault):
            raise replay
        game, seat = game_at(replay if at is None else replay.until(at)), replay.viewer(name).seat
        if seat is None and not game.waiting:
            raise InvalidInput("Nobody is asked for a move there. Give --at, or --as.")
    except (Fault, Refusal) as error:
        why = located(path, error if isinstance(error, Fault) else Fault(0, error.message))
        raise typer.BadParameter(why, param_hint="--position") from None
    return game, game.waiting[0] if seat is None else seat


def _reading(
    letter: Incoming, vocabulary: Vocabulary, seated: tuple[Game, Seat] | None
) -> dict[str, Any]:
    situation = seated and situation_of(*seated, seated[0].prompt_of(seated[1]))
    found = Contents() if letter.is_automatic else contents_of(letter, vocabulary, situation)
    moves = [str(each) for each in found.commands if isinstance(each, Move)]
    tried = rehearse(*seated, moves) if seated and moves else Rehearsal()
    refusal = found.refusal or tried.refusal
    reading = {
        "automatic": letter.is_automatic,
        "commands": list(map(str, found.commands)),
        "refusal": refusal.message if refusal else None,
        "offered": found.offers,
    }
    return reading | ({"played": tried.played, "planned": tried.planned} if seated else {})


def _show(path: Path, letter: Incoming, reading: dict[str, Any]) -> None:
    say(printable(str(path)), style="bold")
    if letter.is_automatic:
        bounce = f" It says of a letter: {letter.report.reason}." if letter.report else ""
        say(f"It is automatic, or has no sender, and is not answered.{bounce}\n")
        return
    say(f"From {letter.sender}, with {'a' if letter.token else 'no'} reply code.")
    for lines in letter.readings[:1]:
        say("What it has above its quote or signature:")
        for line in [each for each in lines if each][:MOST_LINES_SHOWN]:
            say(f"    {printable(line)[:100]}")
    say(f"Read: {listed(map(quoted, reading['commands'])) or 'no command'}.")
    for outcome in ("played", "planned", "offered"):
        if reading.get(outcome):
            say(f"{outcome.title()}: {listed(map(quoted, reading[outcome]))}.")
    say(f"Refused: {reading['refusal']}\n" if reading["refusal"] else "")
