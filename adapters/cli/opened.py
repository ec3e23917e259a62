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
from bottlepost.domain.errors import Refusal

if TYPE_CHECKING:
    from bottlepost.adapters.data_folder import DataFolder
    from bottlepost.adapters.settings import Settings
    from bottlepost.services.application import Bottlepost


@contextmanager
def configured(data: Path, *, must_exist: bool = True) -> Iterator[tuple["Settings", "DataFolder"]]:
    """Whatever is refused in it ends the command, with the reason."""
    # Imported here so that replay and audit start without the servers' libraries.
    from bottlepost.adapters.data_folder import DataFolder
    from bottlepost.adapters.logs import configure_logs
    from bottlepost.adapters.opening import explaining, place_of
    from bottlepost.adapters.settings import CannotStart, read_settings

    configure_logs(logging.WARNING)
    try:
        settings, folder = read_settings(), DataFolder(data)
        place = place_of(settings, folder)
        if must_exist and isinstance(place, Path) and not place.exists():
            raise CannotStart(f"There is no database at {place}. Give the server's own --data.")
        with explaining(place):
            yield settings, folder
    except (CannotStart, Refusal) as error:
        complain(str(error))
        raise typer.Exit(1) from None


@contextmanager
def service_in(data: Path) -> Iterator["Bottlepost"]:
    from bottlepost.adapters.opening import opened, place_of, secret_of, service_on
    from bottlepost.services.application import system_clock

    with configured(data) as (settings, folder):
        # No command signs a letter, and a secret made here would pass for the server's.
        secret = secret_of(settings, folder) if settings.secret or folder.has_secret else ""
        _, store = opened(place_of(settings, folder))
        with closing(service_on(store, settings, secret, system_clock)) as service:
            yield service


@contextmanager
def progress_bar(what: str) -> Iterator[Callable[[int, int], object]]:
    """It shows only on a terminal."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(what, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
