"""`bottlepost serve`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

USUAL_DATA = Path("bottlepost-data")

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
) -> None:
    """Run the API, the pages, the mail and the bots. Settings are BOTTLEPOST_* variables."""
    # Imported here so that replay and audit start without the servers' libraries.
    import structlog

    from bottlepost.adapters.cli.running import run_until_stopped
    from bottlepost.adapters.data_folder import DataFolder
    from bottlepost.adapters.logs import configure_logs
    from bottlepost.adapters.settings import read_settings
    from bottlepost.adapters.wiring import serving

    async def main(stop: asyncio.Event) -> None:
        settings, folder, log = read_settings(), DataFolder(data), structlog.get_logger()
        async with serving(settings, folder, host=host, port=port, smtp_port=smtp_port) as running:
            log.info(
                "serving",
                url=running.site.url,
                port=running.port,
                smtp_port=running.smtp_port,
                mail_to=running.site.address,
                letters=settings.smtp_url.host if settings.smtp_url else str(folder.letters),
            )
            await stop.wait()
        log.info("stopped")

    configure_logs()
    run_until_stopped(main)
