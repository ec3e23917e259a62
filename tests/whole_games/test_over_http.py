import json
from importlib import import_module
from random import Random

from bottlepost.domain.games import current_rules
from tests.support.cli import bottlepost
from tests.support.sampling import each_kind
from tests.support.server import eventually


def test_three_people_finish_a_game_over_http_and_audit_it(server, tmp_path):
    path, clients = server.table()
    chance, receipts = Random(1), []
    game = clients["ann"].get(path).json()
    while game["status"] == "playing":
        client = clients[chance.choice(game["waiting"])]
        own = client.get(path).json()
        body = {"moves": [chance.choice(own["legal"])], "prompt": own["prompt"]}
        game = client.post(f"{path}/moves", json=body).raise_for_status().json()
        receipts.append(f"--receipt={game['receipt']}")

    assert (game["status"], game["step"]) == ("finished", len(receipts))
    best = max(game["scores"])
    scores = dict(zip(game["players"], game["scores"], strict=True))
    assert game["winners"] == [name for name, score in scores.items() if score == best]
    for name in ("record", "sheet"):
        (tmp_path / name).write_bytes(clients["cy"].get(f"{path}/{name}").content)
        replayed = json.loads(bottlepost("replay", tmp_path / name, "--json").stdout)
        assert (replayed["scores"], replayed["winners"]) == (game["scores"], game["winners"])
    audited = bottlepost("audit", tmp_path / "record", *receipts)
    assert audited.exit_code == 0
    assert game["commitment"] in audited.stdout
    assert "No entropy after the commitment from ann." in audited.stdout


@each_kind("council")
def test_every_game_is_served_whole_with_the_events_of_its_record(server, kind):
    ann, seats = server.player("ann"), current_rules()[kind].seats[0]
    short = import_module(f"tests.contract.specimens.{kind}").SHORT_GAME
    options = dict(option.split("=") for option in short.split())
    body = {"kind": kind, "players": ["bot"] * seats, "options": options}
    path = ann.post("/v1/games", json=body).headers["Location"]
    eventually(lambda: ann.get(path).json()["winners"])
    assert ann.get(f"{path}?at=5").json()["board"]["kind"] == kind
    assert "<svg" in ann.get(path.removeprefix("/v1")).text
    stored = [json.loads(line) for line in ann.get(f"{path}/record").text.splitlines()[1:]]
    served = ann.get(f"{path}/events?limit=1000").json()["items"]
    assert [(e["type"], e["data"]) for e in served] == [
        (e["type"], e["data"]) for e in stored[:1000]
    ]
