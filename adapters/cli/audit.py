"""`bottlepost audit`."""

from pathlib import Path
from typing import Annotated

import typer

from bottlepost.adapters.cli.output import located, say
from bottlepost.adapters.cli.serve import USUAL_DATA, Data
from bottlepost.adapters.cli.store import audit_all
from bottlepost.adapters.files.record import read_record
from bottlepost.adapters.files.text import numbered_lines
from bottlepost.domain.language.prose import counted, listed, printable
from bottlepost.domain.records import audit as auditing
from bottlepost.domain.records.faults import Fault


def audit(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="The record of a game.")
    ] = None,
    receipts: Annotated[
        list[str] | None,
        typer.Option("--receipt", metavar="R", help="A receipt that you were given. Repeatable."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Every game in a server's store, running ones too.")
    ] = False,
    data: Data = USUAL_DATA,
) -> None:
    """Verify a record offline: its commitment, chain, shuffles, moves and outcomes."""
    if everything == (file is not None) or (everything and receipts):
        raise typer.BadParameter("Give either a record and any receipts, or --all.")
    if file is None:
        audit_all(data)
    try:
        sound = auditing.audit(read_record(numbered_lines(file)))
    except Fault as fault:
        say(f"NOT SOUND. {located(file, fault)}", style="red")
        raise typer.Exit(1) from None
    found = {receipt: sound.event_with(receipt) for receipt in receipts or ()}
    foreign = [receipt for receipt, event in found.items() if event is None]
    for receipt in foreign:
        say(
            f"NOT SOUND. The receipt {printable(receipt)} is no link in this record's chain. It "
            "is mistyped or from another game, or the record is not the history that was played.",
            style="red",
        )
    if foreign:
        _tell_of_restores(sound)
        raise typer.Exit(1)
    _describe(sound)
    for receipt, event in found.items():
        say(f"The receipt {printable(receipt)} is the link of event {event}.")
    if not found:
        say("To tie this record to the game that you played, add --receipt with your last one.")


def _describe(sound: auditing.SoundRecord) -> None:
    game = sound.game
    moves, shuffles = (game.position.step, game.position.shuffles) if game.position else (0, 0)
    say(f"Sound: {game.rules.title}, game {game.id}, {game.status}.", style="green")
    say(f"The seed agrees with the commitment {game.opened.commitment}.")
    say(
        f"{counted(game.version, 'event')}, {counted(shuffles, 'shuffle')} and "
        f"{counted(moves, 'move')} follow from the seed and the rules."
    )
    if origin := game.opened.what_if:
        say(
            f"It is a what-if. Its first {counted(origin.step, 'move')}, and the shuffles up to "
            f"then, are legal, but come from game {printable(origin.game)} and not from the seed."
        )
    if take_backs := sound.take_backs:
        seen = sum(each.after_reveal for each in take_backs)
        say(
            f"The table's terms allow its {counted(len(take_backs), 'take-back')}. "
            f"After something hidden had been seen: {seen or 'none'}."
        )
    _tell_of_restores(sound)
    for seat, occupant in enumerate(game.occupants):
        if occupant.entropy:
            say(f"Entropy from {game.first_name_of(seat)}: {occupant.entropy}")
    if sound.without_entropy:
        say(f"No entropy after the commitment from {listed(sound.without_entropy)}.")


def _tell_of_restores(sound: auditing.SoundRecord) -> None:
    for restore in sound.restores:
        say(
            f"The server was restored from a backup of {restore.backup_at:%Y-%m-%d %H:%M} UTC. "
            "Receipts that were given between then and the restore are not in this record."
        )
