"""`bottlepost read-mail`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from bottlepost.adapters.cli.output import complain, say
from bottlepost.domain.games import rules_named
from bottlepost.domain.language.prose import listed, printable, quoted
from bottlepost.domain.language.refusals import Refusal
from bottlepost.services.mail.parsing.scanning import commands_of
from bottlepost.services.mail.parsing.vocabulary import Vocabulary
from bottlepost.services.values.incoming import Incoming

MOST_LINES_SHOWN = 20


def read_mail(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Whole messages (.eml).")],
    game: Annotated[
        str | None, typer.Option(metavar="KIND", help="Read moves of this game, not of any.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a file.")] = False,
) -> None:
    """Show how letters are read, with no server. Nothing is played or sent."""
    # Imported here so that replay and audit start without the mail libraries.
    from bottlepost.adapters.mail.inbound.parsing import parse_letter
    from bottlepost.adapters.telemetry.logs import configure_logs
    from bottlepost.services.mail.inbound.commands import widest_vocabulary

    configure_logs()
    try:
        vocabulary = widest_vocabulary(rules_named(game) if game else None)
    except Refusal as refusal:
        raise typer.BadParameter(refusal.message, param_hint="--game") from None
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
        if as_json:
            print(json.dumps({"file": str(path), **_reading(letter, vocabulary)}))
        else:
            _show(path, letter, _reading(letter, vocabulary))
    raise typer.Exit(int(failed))


def _reading(letter: Incoming, vocabulary: Vocabulary) -> dict[str, Any]:
    commands, refusal = [], letter.fault
    try:
        if not (letter.is_automatic or letter.fault):
            commands = [str(command) for command in commands_of(letter, vocabulary)]
    except Refusal as error:
        refusal = error.message
    return {"automatic": letter.is_automatic, "commands": commands, "refusal": refusal}


def _show(path: Path, letter: Incoming, reading: dict[str, Any]) -> None:
    say(printable(str(path)), style="bold")
    if letter.is_automatic:
        bounce = " It is a hard bounce of one of our letters." * bool(letter.bounces)
        say(f"It is automatic, or has no sender, and is not answered.{bounce}\n")
        return
    say(f"From {letter.sender}, with {'a' if letter.token else 'no'} reply code.")
    for lines in letter.readings:
        say("What one part has above its quote or signature:")
        for line in [each for each in lines if each][:MOST_LINES_SHOWN]:
            say(f"    {printable(line)[:100]}")
    if reading["refusal"]:
        say(f"Refused: {reading['refusal']}\n")
    else:
        say(f"Read: {listed(map(quoted, reading['commands'])) or 'no command'}.\n")
