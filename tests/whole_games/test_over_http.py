import json
from random import Random

from tests.support.cli import bottlepost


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
