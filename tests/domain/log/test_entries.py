import json

import pytest

from bottlepost.domain.log.entries import DamagedEntry, NewerFormat, read_entry
from bottlepost.domain.table.table_events import PlayerLeft

FIELDS = {
    "n": 3,
    "at": "2030-01-31T12:00:00.000Z",
    "type": "game.player_left",
    "v": 1,
    "data": {"seat": 1},
    "link": "",
}


def read(**changes):
    return read_entry("game", json.dumps(FIELDS | changes))


@pytest.mark.parametrize("changes", [{"v": 2}, {"type": "game.teleported"}])
def test_event_from_a_later_release_is_refused(changes):
    with pytest.raises(NewerFormat, match="upgrade"):
        read(**changes)


@pytest.mark.parametrize(
    "changes",
    [
        {"data": {"seat": "1"}},
        {"data": {"seat": True}},
        {"data": {}},
        {"data": {"seat": 1, "more": 1}},
        {"at": "2030-01-31"},
        {"n": 3.0},
        {"v": 0},
        {"more": 1},
    ],
)
def test_event_is_read_without_liberties(changes):
    assert read().event == PlayerLeft(1)
    with pytest.raises(DamagedEntry):
        read(**changes)


def test_older_version_of_an_event_is_upgraded(monkeypatch):
    monkeypatch.setattr(PlayerLeft, "type_version", 2)
    monkeypatch.setattr(PlayerLeft, "upcast", lambda data, version: {"seat": data["chair"]})
    assert read(data={"chair": 2}).event == PlayerLeft(2)
