"""Mail, the pages and the API give one answer to one request."""

import pytest

from bottlepost.services.play.queries import Caller
from bottlepost.services.values.table_request import TableRequest
from tests.support.forms import Surfer
from tests.support.letters import fresh
from tests.support.post import ANN


class ByMail:
    """Each way of asking gives whether it was done."""

    def __init__(self, server, client):
        self.server = server

    def _answer(self, message):
        self.server.send(message)
        while (letter := self.server.next_letter()).message["In-Reply-To"] != message["Message-ID"]:
            pass
        return letter

    def _confirmed(self, command):
        letter = self._answer(fresh(ANN, command))
        return letter.kind == "confirm" and self._answer(letter.reply("yes")).kind != "refusal"

    def remove_address(self):
        return self._confirmed(f"address remove {ANN}")

    def resign(self, game):
        return self._confirmed(f"resign {game}")

    def send(self, game, line):
        return self._answer(self._answer(fresh(ANN, f"board {game}")).reply(line)).kind != "refusal"


class OnPages:
    def __init__(self, server, client):
        sign_ins, self.surfer = server.running.service.sign_ins, Surfer(server)
        self.surfer.post(f"/sign-in/link/{sign_ins.signer.sign_in_token(sign_ins.offer(ANN).id)}")

    def remove_address(self):
        return self.surfer.post("/settings/remove", address=ANN).is_success

    def resign(self, game):
        return self.surfer.post(f"/games/{game}/resign").is_success

    def send(self, game, line):
        return self.surfer.post(f"/games/{game}/move", moves=line, asked="1").is_success


class OverHttp:
    def __init__(self, server, client):
        self.client = client

    def remove_address(self):
        return self.client.delete(f"/v1/me/addresses/{ANN}").is_success

    def resign(self, game):
        return self.client.post(f"/v1/games/{game}/resign").is_success

    def send(self, game, line):
        return self.client.post(f"/v1/games/{game}/moves", json={"moves": [line]}).is_success


@pytest.fixture
def service(server):
    return server.running.service


@pytest.fixture
def ann(service):
    return service.players.admit(ANN)


@pytest.fixture(params=[ByMail, OnPages, OverHttp])
def way(request, server, service, ann):
    return request.param(server, server.client(service.tokens.make(ann)))


def test_last_address_can_go_while_a_token_is_left(way, service, ann):
    assert way.remove_address()
    assert service.players.addresses_of(ann) == []


@pytest.mark.parametrize("kind", [ByMail, OnPages])
def test_last_way_in_cannot_go(kind, server, service, ann):
    assert not kind(server, None).remove_address()
    assert service.players.addresses_of(ann) == [ANN]


@pytest.mark.parametrize(
    ("opener", "players", "status"),
    [
        ("ann", ("ann", "bob", "bot"), "abandoned"),
        ("ann", ("bob", "open", "bot"), "abandoned"),
        ("bob", ("bob", "ann", "bot"), "abandoned"),
        ("bob", ("bob", "open", "open"), "open"),
    ],
    ids=["opener", "opener who does not play", "invited", "in an open seat"],
)
def test_resigning_before_the_start_is_declining(way, service, ann, opener, players, status):
    bob, _ = service.players.register("bob")
    request = TableRequest(kind="bottle", players=players)
    game = service.seating.open(service.players.named(opener), request).id
    if status == "open":
        service.seating.join(ann, game)
    assert way.resign(game)
    after = service.queries.look(game, Caller(bob))
    assert (after.status, "ann" in after.names and status == "open") == (status, False)


@pytest.mark.parametrize("line", ["respond to win; MOVE", "orders: respond to win;; plan MOVE"])
def test_moves_and_orders_are_told_apart(way, service, ann, line):
    bob, _ = service.players.register("bob")
    game = service.seating.open(ann, TableRequest(kind="bottle", players=("ann", "bob", "bot"))).id
    service.seating.join(bob, game)
    move = service.queries.look(game, Caller(ann)).scene.suggestion()
    assert way.send(game, line.replace("MOVE", move))
    after = service.queries.look(game, Caller(ann))
    assert [order.spelling for order in after.plans.orders] == ["respond to win"]
    assert after.scene.step > 0
