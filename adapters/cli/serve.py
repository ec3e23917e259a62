"""`bottlepost serve`."""

import asyncio
import gc
from pathlib import Path
from typing import Annotated

import typer

from bottlepost.adapters.config.roles import Role, read_roles

USUAL_DATA = Path("bottlepost-data")
ALLOCATIONS_TO_A_COLLECTION = 20_000

Data = Annotated[
    Path, typer.Option(metavar="DIR", help="Holds the database, the secret and the Maildir.")
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="For HTTP. 0 is any free port.")]
SmtpPort = Annotated[int, typer.Option(min=0, max=65535, help="For incoming mail.")]


def serve(
    data: Data = USUAL_DATA,
    port: Port = 8000,
    smtp_port: SmtpPort = 8025,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    roles: Annotated[
        str, typer.Option(metavar="LIST", help="What this node does, with commas between.")
    ] = ",".join(Role),
) -> None:
    """Run the API, the pages, the mail and the bots. Settings are BOTTLEPOST_* variables."""
    try:
        own = read_roles(roles)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--roles") from None
    # Imported here so that replay and audit start without the servers' libraries.
    import structlog

    from bottlepost.adapters.cli.running import run_until_stopped
    from bottlepost.adapters.config.data_folder import DataFolder
    from bottlepost.adapters.config.settings import read_settings
    from bottlepost.adapters.node.wiring import serving
    from bottlepost.adapters.telemetry.logs import configure_logs

    async def main(stop: asyncio.Event) -> None:
        settings, folder, log = read_settings(), DataFolder(data), structlog.get_logger()
        node = serving(settings, folder, roles=own, host=host, port=port, smtp_port=smtp_port)
        async with node as running:
            log.info(
                "serving",
                roles=sorted(own),
                url=running.site.url,
                port=running.port,
                smtp_port=running.smtp_port,
                mail_to=running.site.address,
                letters=settings.smtp_url.host if settings.smtp_url else str(folder.letters),
            )
            # What has been loaded so far stays, and what a request makes is seldom in a cycle.
            gc.freeze()
            gc.set_threshold(ALLOCATIONS_TO_A_COLLECTION)
            await stop.wait()
        log.info("stopped")

    configure_logs()
    run_until_stopped(main)
