"""`bottlepost doctor`."""

import asyncio
import logging
from typing import Annotated

import typer

from bottlepost.adapters.cli.output import say
from bottlepost.adapters.cli.serve import USUAL_DATA, Data

STYLES = {"ok": "green", "note": "yellow", "wrong": "red"}


def doctor(
    data: Data = USUAL_DATA,
    wait: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, help="For the test letter to arrive.")
    ] = 60,
) -> None:
    """Check the settings, log in to both mail servers, and send the service a letter."""
    # Imported here so that replay and audit start without the servers' libraries.
    from bottlepost.adapters.config.data_folder import DataFolder
    from bottlepost.adapters.node.doctor import check_up
    from bottlepost.adapters.telemetry.logs import configure_logs

    async def report() -> bool:
        is_wrong = False
        async for finding in check_up(DataFolder(data), wait):
            say(f"{finding.verdict.upper():6}{finding.text}", style=STYLES[finding.verdict])
            is_wrong |= finding.verdict == "wrong"
        return is_wrong

    configure_logs(logging.ERROR)
    raise typer.Exit(int(asyncio.run(report())))
