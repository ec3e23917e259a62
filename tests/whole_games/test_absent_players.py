import socket
import time

import pytest

from bottlepost.adapters.config.mail_urls import read_smtp_url
from tests.support.cli import bottlepost
from tests.support.server import eventually, running_server


@pytest.mark.exhaustive
def test_real_server_ends_a_game_whose_players_never_come(server, tmp_path):
    path, clients = server.table(deadline="1s")
    ann = clients["ann"]
    eventually(lambda: ann.get(path).json()["status"] == "abandoned")
    *others, last = ann.get(f"{path}/events?limit=1000").json()["items"]
    assert last["data"]["reason"] == "absent"
    assert sum(event["type"] == "game.deadline_missed" for event in others) == 9
    (tmp_path / "record").write_bytes(ann.get(f"{path}/record").content)
    assert bottlepost("audit", tmp_path / "record").exit_code == 0


def test_no_deadline_runs_while_the_mail_server_cannot_be_reached(tmp_path):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        url = read_smtp_url(f"smtp://127.0.0.1:{refusing.getsockname()[1]}")
        with running_server(tmp_path, smtp_url=url) as server:
            server.player("dee").post("/v1/me/addresses", json={"address": "dee@example.org"})
            eventually(lambda: 'outcome="deferred"' in server.anyone.get("/metrics").text)
            path, clients = server.table(deadline="1s")
            time.sleep(3)
            game = clients["ann"].get(path).json()
            assert (game["step"], game["seats"][0]["misses"]) == (0, 0)
