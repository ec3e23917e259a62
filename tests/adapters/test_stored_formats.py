"""What a release stored must open in every later one. The fixtures are never edited."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from bottlepost.services.table_request import TableRequest
from tests.support.cli import bottlepost
from tests.support.letters import fresh
from tests.support.paths import FIXTURES
from tests.support.post import ANN, BOB, CY, PostOffice

STORED = FIXTURES / "stored"


@pytest.mark.parametrize("stored", sorted(STORED.glob("record-*.gz")), ids=lambda path: path.name)
def test_stored_record_audits(stored, tmp_path):
    record = tmp_path / "record.jsonl"
    record.write_bytes(gzip.decompress(stored.read_bytes()))
    assert bottlepost("audit", record).exit_code == 0


def test_first_database_opens_and_its_letters_can_be_answered(tmp_path):
    held = json.loads((STORED / "database-1.json").read_text())
    (tmp_path / "secret").write_text(held["secret"])
    with closing(sqlite3.connect(tmp_path / "bottlepost.sqlite")) as database:
        database.executescript((STORED / "database-1.sql").read_text())
    office = PostOffice(tmp_path)
    with closing(office.service) as service:
        assert office.sight(held["game_of_ann"]).receipt == held["receipt"]
        [waiting] = office.deliver()
        assert (waiting.to, office.answer(waiting, "yes").kind) == (CY, "turn")
        [answer] = office.post(fresh(ANN, held["move"], held["turn_of_ann"]))
        assert answer.kind == "turn"
        [joined] = office.post(fresh(BOB, "yes", held["invitation_of_bob"]))
        dee = service.players.authenticate(held["token_of_dee"])
        request = TableRequest(kind="bottle", players=("dee", BOB, "bot"))
        assert service.games.open(dee, request, key="first").id == joined.game
