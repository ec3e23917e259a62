"""Backing up, restoring and moving a whole store. A backup is an SQLite store with one more table,
so it opens in any later release by the same migrations."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bottlepost.adapters.config.data_folder import DataFolder
from bottlepost.adapters.config.settings import CannotStart, Settings
from bottlepost.adapters.node.database import (
    NODE,
    explaining,
    name_of,
    opened,
    place_of,
    require_servers_secret,
    secret_of,
    service_on,
)
from bottlepost.adapters.storage.engine.copying import copy_store, is_empty
from bottlepost.adapters.storage.engine.database import AnyDatabase
from bottlepost.domain.log.entries import spell_time
from bottlepost.services.application import system_clock
from bottlepost.services.store.ports import Clock, ProgressReport
from bottlepost.services.store.store import Store

NEW_PLACE = (
    "If it is damaged or too new, restore into a new database instead. For SQLite, first move that "
    "file away, with its -wal and -shm."
)


@dataclass(frozen=True)
class Restoration:
    backup_at: datetime
    tables_told: int
    keeps_secret: bool


def back_up(
    settings: Settings,
    data: DataFolder,
    file: Path,
    progress: ProgressReport,
    clock: Clock = system_clock,
) -> None:
    """The file appears whole or not at all."""
    if file.exists():
        raise CannotStart(f"{file} exists already, and a backup replaces nothing.")
    place = place_of(settings, data)
    with _open(place) as (source, store):
        secret = require_servers_secret(store.memos, settings, data)
        with explaining(file), _scratch(file.parent) as draft:
            with _open(draft) as (target, _), target.writing():
                target.run("CREATE TABLE backup (made_at TEXT NOT NULL, secret TEXT NOT NULL)")
                target.run("INSERT INTO backup VALUES (?, ?)", spell_time(clock()), secret)
                copy_store(source, target, progress)
            with closing(sqlite3.connect(draft)) as alone:
                # This fails aloud if any of the copy has to stay behind in the write-ahead log.
                alone.execute("PRAGMA journal_mode = DELETE")
            draft.rename(file)
            _sync(file.parent)


def restore(
    settings: Settings,
    data: DataFolder,
    file: Path,
    progress: ProgressReport,
    *,
    replace: bool = False,
    clock: Clock = system_clock,
) -> Restoration:
    place = place_of(settings, data)
    with explaining(file):
        data.create()
        with _scratch(data.path) as copy:
            # Opening may migrate it, and the backup itself is never changed.
            shutil.copyfile(file, copy)
            backup_at, secret = _label_of(copy, file)
            with _open(copy) as (source, _), _open(place, NEW_PLACE) as (target, store):
                _require_vacant(target, place, replace=replace, or_else="Or add --replace.")
                service = service_on(store, settings, secret, clock)
                with target.writing():
                    copy_store(source, target, progress)
                    told = service.maintenance.note_restore(backup_at)
                if not settings.secret:
                    data.set_secret(secret)
    return Restoration(backup_at, told, secret_of(settings, data) == secret)


def move(file: Path, place: Path | str, progress: ProgressReport) -> Path:
    """Nothing is lost, so nothing is voided and nobody is told. Gives the file's new name, under
    which no forgotten cron job will take it for the store."""
    aside = file.with_name(f"{file.name}.moved")
    if aside.exists():
        raise CannotStart(f"{aside} is in the way. Remove it, or move it elsewhere.")
    _require_live(file)
    with _open(file) as (source, _), _open(place) as (target, _):
        _require_stopped(source, file)
        _require_vacant(target, place)
        copy_store(source, target, progress)
    for suffix in ("", "-wal", "-shm"):
        with explaining(file), suppress(FileNotFoundError):
            Path(f"{file}{suffix}").rename(f"{aside}{suffix}")
    return aside


@contextmanager
def _open(place: Path | str, advice: str = "") -> Iterator[tuple[AnyDatabase, Store]]:
    try:
        database, store = opened(place)
    except CannotStart as error:
        raise CannotStart(f"{error} {advice}".strip()) from None
    with closing(database), explaining(place):
        yield database, store


def _require_live(file: Path) -> None:
    with explaining(file), closing(sqlite3.connect(file)) as store:
        tables = {name for (name,) in store.execute("SELECT name FROM sqlite_master")}
    if "backup" in tables:
        raise CannotStart(f'{file} is a backup. Use "bottlepost restore", which tells the tables.')
    if "formats" not in tables:
        raise CannotStart(f"{file} is no store of Bottlepost's.")


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    if not folder.is_dir():
        raise CannotStart(f"There is no folder {folder}.")
    with TemporaryDirectory(prefix=".bottlepost-", dir=folder) as scratch:
        yield Path(scratch) / "store.sqlite"


def _label_of(copy: Path, file: Path) -> tuple[datetime, str]:
    try:
        with closing(sqlite3.connect(copy)) as backup:
            if backup.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]:
                [(made_at, secret)] = backup.execute("SELECT made_at, secret FROM backup")
                return datetime.fromisoformat(made_at), secret
    except (sqlite3.Error, ValueError, TypeError):
        pass
    raise CannotStart(f'{file} is damaged, or was not made by "bottlepost backup".')


def _require_stopped(database: AnyDatabase, place: Path | str) -> None:
    if not database.leases.take(NODE):
        raise CannotStart(f"A server is running on {name_of(place)}. Stop every node first.")


def _require_vacant(
    database: AnyDatabase, place: Path | str, *, replace: bool = False, or_else: str = ""
) -> None:
    _require_stopped(database, place)
    if not (replace or is_empty(database)):
        raise CannotStart(f"{name_of(place)} is not empty. Use a new database. {or_else}".strip())


def _sync(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
