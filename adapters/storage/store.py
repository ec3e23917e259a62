"""Opening a database as the store that the application service asks for."""

from pathlib import Path

from bottlepost.adapters.storage.bookkeeping import (
    StoredMarks,
    StoredMemos,
    StoredOutages,
    StoredTallies,
)
from bottlepost.adapters.storage.database import Database
from bottlepost.adapters.storage.eraser import StoredEraser
from bottlepost.adapters.storage.event_log import StoredLog
from bottlepost.adapters.storage.lobby import StoredLobby
from bottlepost.adapters.storage.people import StoredDirectory
from bottlepost.adapters.storage.post import (
    StoredOutbox,
    StoredQuestions,
    StoredSetAside,
    StoredThreads,
)
from bottlepost.adapters.storage.ratings import StoredRatings
from bottlepost.adapters.storage.schema import migrate
from bottlepost.adapters.storage.sessions import StoredSessions
from bottlepost.adapters.storage.table_notes import StoredAgendas, StoredHints, StoredRemarks
from bottlepost.services.ports import Store


def open_store(path: Path) -> Store:
    # It holds every seed and address, and SQLite gives its side files the same mode.
    path.touch(mode=0o600)
    database = Database(path)
    try:
        migrate(database)
        log = StoredLog(database)
    except BaseException:
        database.close()
        raise
    return Store(
        transactions=database,
        log=log,
        directory=StoredDirectory(database),
        lobby=StoredLobby(database),
        agendas=StoredAgendas(database),
        hints=StoredHints(database),
        ratings=StoredRatings(database),
        sessions=StoredSessions(database),
        outages=StoredOutages(database),
        talk=StoredRemarks(database),
        marks=StoredMarks(database),
        tallies=StoredTallies(database),
        questions=StoredQuestions(database),
        outbox=StoredOutbox(database),
        threads=StoredThreads(database),
        set_aside=StoredSetAside(database),
        memos=StoredMemos(database),
        eraser=StoredEraser(database),
    )
