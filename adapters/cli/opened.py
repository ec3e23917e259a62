"""What the operator's commands share: the server's settings and store, and a progress bar."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bottlepost.adapters.cli.output import complain
from bottlepost.domain.language.refusals import Refusal

if TYPE_CHECKING:
    from bottlepost.adapters.config.data_folder import DataFolder
    from bottlepost.adapters.config.settings import Settings
    from bottlepost.services.application import Bottlepost


@contextmanager
def configured(data: Path, *, must_exist: bool = True) -> Iterator[tuple["Settings", "DataFolder"]]:
    """Whatever is refused in it ends the command, with the reason."""
    # Imported here so that replay and audit start without the servers' libraries.
    from bottlepost.adapters.config.data_folder import DataFolder
    from bottlepost.adapters.config.settings import CannotStart, read_settings
    from bottlepost.adapters.node.database import explaining, place_of
    from bottlepost.adapters.telemetry.logs import configure_logs

    configure_logs(logging.WARNING)
    try:
        settings, folder = read_settings(), DataFolder(data)
        place = place_of(settings, folder)
        if must_exist and isinstance(place, Path) and not place.exists():
            raise CannotStart(f"There is no database at {place}. Give the server's own --data.")
        with explaining(place):
            yield settings, folder
    except UnicodeEncodeError:
        complain("An argument is not valid text.")
        raise typer.Exit(1) from None
    except (CannotStart, Refusal) as error:
        complain(str(error))
        raise typer.Exit(1) from None


@contextmanager
def service_in(data: Path, *, reads_letters: bool = False) -> Iterator["Bottlepost"]:
    from bottlepost.adapters.node.database import (
        opened,
        place_of,
        require_servers_secret,
        service_on,
    )
    from bottlepost.services.application import system_clock

    with configured(data) as (settings, folder):
        database, store = opened(place_of(settings, folder))
        with closing(database):
            secret = require_servers_secret(store.memos, settings, folder) if reads_letters else ""
            yield service_on(store, settings, secret, system_clock)


@contextmanager
def progress_bar(what: str) -> Iterator[Callable[[int, int], object]]:
    """A progress bar, which shows only on a terminal."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(what, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
