import pytest

from tests.support.problems import problem


@pytest.fixture
def table(server):
    """The path, the clients, and a first move of ann's to which nobody can respond."""
    path, clients = server.table(kind="arrow")
    clients = sorted(clients.values(), key=lambda each: not each.get(path).json()["legal"])
    return path, clients, clients[0].get(path).json()


def test_a_preview_stores_nothing_and_its_prompt_plays_it(table):
    path, (mover, other, _), before = table
    tag, moves = other.get(path).headers["ETag"], before["legal"][:1]
    tried = mover.post(f"{path}/preview", json={"moves": moves}).json()
    assert (tried["step"], tried["shown"]) == (1, moves)
    assert tried["stop"].startswith("The preview stops here")
    assert (mover.get(path).json(), other.get(path).headers["ETag"]) == (before, tag)
    played = mover.post(f"{path}/moves", json={"moves": moves, "prompt": tried["prompt"]}).json()
    assert played["board"] == tried["board"]
    assert played["undoable"] == {"moves": moves, "needs_agreement": False}


def test_undo_and_instead(table):
    path, (mover, other, _), before = table
    first, second = before["legal"][:2]
    assert "no move" in problem(mover.post(f"{path}/undo"), 409)
    mover.post(f"{path}/moves", json={"moves": [first]})
    assert mover.post(f"{path}/instead", json={"moves": ["order nothing Z"]}).status_code == 422
    changed = mover.post(f"{path}/instead", json={"moves": [second]}).json()
    assert (changed["step"], changed["undoable"]["moves"]) == (1, [second])
    undone = mover.post(f"{path}/undo").json()
    assert (undone["board"], undone["due_at"]) == (before["board"], before["due_at"])
    assert undone["prompt"] > before["prompt"]
    events = other.get(f"{path}/events").json()["items"]
    assert [each["type"] for each in events].count("game.taken_back") == 2


def test_the_others_agree_by_the_same_route(table):
    path, clients, before = table
    mover = clients[0]
    while (game := mover.get(path).json())["undoable"] is None or game["legal"]:
        mover.post(f"{path}/moves", json={"moves": game["legal"][:1]})
    [second] = (each for each in clients if each.get(path).json()["legal"])
    second.post(f"{path}/moves", json={"moves": second.get(path).json()["legal"][:1]})
    asked = mover.post(f"{path}/undo").json()
    assert asked["proposal"] == {"motion": "undo", "agreed": [before["you"]]}
    assert "would be undone" in asked["proposal_terms"][0]
    agreed = [each.post(f"{path}/undo").json() for each in clients[1:]]
    assert [each["step"] for each in agreed] == [game["step"] + 1, game["step"] - 1]


@pytest.mark.parametrize(("rule", "is_rated"), [("off", True), ("always", False)])
def test_a_table_has_its_rule(server, rule, is_rated):
    path, clients = server.table(undo=rule)
    game = clients["ann"].get(path).json()
    assert (game["undo"], game["rated"]) == (rule, is_rated)
