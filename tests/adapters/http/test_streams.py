"""The API's stream and the page's pulse end with the token or session that opened them."""

from contextlib import closing

import pytest

from tests.support.forms import Surfer
from tests.support.post import BOB, PostOffice


@pytest.fixture
def table(server, monkeypatch):
    # So that a stream which is not woken at once fails the test, and waits for no heartbeat.
    monkeypatch.setattr("bottlepost.adapters.http.streaming.HEARTBEAT_SECONDS", 3600)
    # A spectator could go on watching this game, so the stream ends for its credentials alone.
    return server.table(public=True)


def revoke(service, bob):
    [token] = service.tokens.of(bob)
    service.tokens.make(bob)
    service.tokens.revoke(bob, token.digest)


def block(service, bob):
    service.moderation.block("bob")


def forget(service, bob):
    service.forgetting.forget(bob)


def lines_after_the_first(response):
    assert response.status_code == 200
    lines = filter(None, response.iter_lines())
    next(lines)
    return lines


@pytest.mark.parametrize("end", [revoke, block, forget])
def test_stream_ends_with_its_token_and_sends_nothing_more(server, table, end):
    (path, clients), service = table, server.running.service
    last = clients["bob"].get(f"{path}/events").json()["items"][-1]["n"]
    with clients["bob"].stream("GET", f"{path}/stream?after={last}") as response:
        lines = lines_after_the_first(response)
        end(service, service.players.named("bob"))
        assert list(lines) == []


@pytest.mark.parametrize("end", [revoke, block, forget, "sign out"])
def test_pulse_ends_with_its_session(server, table, end):
    (path, clients), service = table, server.running.service
    surfer = Surfer(server).sign_in_as(clients["bob"])
    with surfer.client.stream("GET", f"{path[3:]}/pulse") as response:
        lines = lines_after_the_first(response)
        if end == "sign out":
            surfer.post("/sign-out")
        else:
            end(service, service.players.named("bob"))
        assert list(lines) == []


def test_pulse_ends_when_the_address_that_signed_in_is_removed(server, table):
    (path, clients), service = table, server.running.service
    service.addresses.confirm(service.players.named("bob").id, BOB, is_first=True)
    link = service.sign_ins.signer.sign_in_token(service.sign_ins.offer(BOB).id)
    (surfer := Surfer(server)).post(f"/sign-in/link/{link}")
    with surfer.client.stream("GET", f"{path[3:]}/pulse") as response:
        lines = lines_after_the_first(response)
        clients["bob"].delete(f"/v1/me/addresses/{BOB}").raise_for_status()
        assert list(lines) == []


def test_stream_outlives_another_token_of_its_player(server, table):
    (path, clients), service = table, server.running.service
    bob = service.players.named("bob")
    other = server.client(service.tokens.make(bob))
    with other.stream("GET", f"{path}/stream") as response:
        lines = lines_after_the_first(response)
        first = clients["bob"].headers["Authorization"]
        [token] = [each for each in service.tokens.of(bob) if first.endswith(each.ending)]
        service.tokens.revoke(bob, token.digest)
        clients["ann"].post(f"{path}/resign")
        assert any("game.player_resigned" in line for line in lines)


def test_token_revoked_by_another_process_gets_no_further_event(server, table, new_node):
    path, clients = table
    last = clients["bob"].get(f"{path}/events").json()["items"][-1]["n"]
    with clients["bob"].stream("GET", f"{path}/stream?after={last}") as response:
        lines = lines_after_the_first(response)
        revoke(new_node, new_node.players.named("bob"))
        clients["ann"].post(f"{path}/resign")
        assert list(lines) == []


@pytest.fixture
def new_node(server):
    with closing(PostOffice(server.folder.path).service) as service:
        yield service
