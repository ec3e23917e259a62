import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from eventsourcing.persistence import IntegrityError

from bottlepost.adapters.settings import CannotStart
from bottlepost.adapters.storage.store import open_store
from bottlepost.domain.games.bottle.rules import Bottle
from tests.support.post import ANN, PostOffice
from tests.support.problems import problem
from tests.support.scripts import GAME_ID, play_out
from tests.support.server import running_server

PLAYOUT = play_out(Bottle(), 3, seed=6)


@pytest.fixture
def path(tmp_path):
    # A URI would take these characters for its own.
    return tmp_path / "odd name?#%41.sqlite"


@pytest.fixture
def reopen(path):
    stores = []
    yield lambda: stores.append(open_store(path)) or stores[-1]
    for store in stores:
        store.transactions.close()


def append(store, games, after=0):
    for game in games:
        store.log.append(PLAYOUT.entries[after : game.version], game)
        after = game.version


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_game_is_the_same_from_the_cache_from_snapshots_and_from_events(path, reopen):
    store = reopen()
    append(store, PLAYOUT.games)
    assert sql(path, "SELECT 1 FROM stored_snapshots")
    for each in (store, reopen()):
        assert each.log.game(GAME_ID) == PLAYOUT.game
        assert each.log.game(GAME_ID, PLAYOUT.games[90].version) == PLAYOUT.games[90]
    sql(path, "UPDATE stored_snapshots SET state = x'00'")
    assert reopen().log.game(GAME_ID) == PLAYOUT.game
    sql(path, "UPDATE stored_snapshots SET topic = 'snapshot:older'")
    assert reopen().log.game(GAME_ID) == PLAYOUT.game
    assert sql(path, "SELECT 1 FROM stored_snapshots") == []


def test_cache_never_holds_what_was_rolled_back(reopen):
    store = reopen()
    append(store, PLAYOUT.games[:1])

    def move_then_fail():
        with store.transactions.writing():
            append(store, PLAYOUT.games[1:2], PLAYOUT.games[0].version)
            assert store.log.game(GAME_ID) == PLAYOUT.games[1]
            raise KeyError

    with pytest.raises(KeyError):
        move_then_fail()
    with store.transactions.writing(), pytest.raises(KeyError):
        move_then_fail()
    assert store.log.game(GAME_ID) == PLAYOUT.games[0]


def test_second_writer_is_seen_and_cannot_be_overwritten(reopen):
    one, other = reopen(), reopen()
    append(one, PLAYOUT.games[:1])
    append(other, PLAYOUT.games[1:2], PLAYOUT.games[0].version)
    with pytest.raises((IntegrityError, sqlite3.IntegrityError)):
        append(one, PLAYOUT.games[1:2], PLAYOUT.games[0].version)
    assert one.log.game(GAME_ID) == PLAYOUT.games[1]


def test_two_services_on_one_database_play_a_prompt_once(office, tmp_path):
    turn, other = office.start_with_bots(), PostOffice(tmp_path)
    ann = office.service.players.at(ANN)
    with ThreadPoolExecutor(6) as pool:
        services = [office.service, other.service] * 3
        played = pool.map(lambda s: s.moves.play(ann, turn.game, [turn.example], 1), services)
        assert sum(len(each.moves) for each in played) == 1
    other.service.close()


def test_log_holds_no_address_and_the_database_no_token(office):
    office.start()
    _, token = office.service.players.register("dee")
    events = sql(office.folder.database, "SELECT state FROM stored_events")
    assert len(events) > 10
    assert not any(b"@" in state for (state,) in events)
    with closing(sqlite3.connect(office.folder.database)) as database:
        assert token not in "".join(database.iterdump())
    for file in (office.folder.database, office.folder.path / "secret"):
        assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_database_of_a_later_release_is_refused(office):
    sql(office.folder.database, "INSERT INTO schema_version VALUES (99)")
    with pytest.raises(CannotStart, match="Upgrade Bottlepost"):
        PostOffice(office.folder.path)


def test_emptied_lobby_is_rebuilt_from_the_log(office):
    office.start()
    tables = ["SELECT * FROM lobby", "SELECT * FROM members ORDER BY player"]
    before = [sql(office.folder.database, query) for query in tables]
    for table in ("lobby", "members"):
        sql(office.folder.database, f"DELETE FROM {table}")
    office.restart()
    assert [sql(office.folder.database, query) for query in tables] == before
    assert [len(rows) for rows in before] == [1, 3]


def test_game_with_an_event_of_a_later_release_is_refused_clearly(tmp_path):
    with running_server(tmp_path) as server:
        path, _ = server.table(public=True)
    newer = """CAST(replace(state, '"v":1', '"v":2') AS BLOB)"""
    sql(server.folder.database, f"UPDATE stored_events SET state = {newer} WHERE rowid = 9")
    with running_server(tmp_path) as server:
        assert "upgrade to read it" in problem(server.anyone.get(path), 500)
