"""`kill -9` at random, under load. `make soak` does it a hundred times."""

import json
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from random import Random
from uuid import uuid4

import httpx

from tests.support.cli import bottlepost
from tests.support.process import started
from tests.support.server import eventually

TABLES = 4


class Players:
    """They send each request again, under the same key, until it is answered."""

    def __init__(self):
        self.port, self.are_done = None, threading.Event()
        self.acknowledged, self.receipts, self.cut_off = defaultdict(list), set(), 0
        self._http = httpx.Client(trust_env=False, timeout=60, verify=False)

    def call(self, token, method, path, body=None):
        headers = {"Idempotency-Key": str(uuid4())} | (
            {"Authorization": f"Bearer {token}"} if token else {}
        )

        def attempt():
            try:
                url = f"http://127.0.0.1:{self.port}{path}"
                return (
                    self._http.request(method, url, json=body, headers=headers)
                    if self.port
                    else None
                )
            except httpx.TransportError as error:
                self.cut_off += path.endswith("/moves") and not isinstance(
                    error, httpx.ConnectError
                )

        return eventually(attempt).raise_for_status().json()

    def play(self, tokens, chance):
        opener = next(iter(tokens.values()))
        while not self.are_done.is_set():
            game = self.call(
                opener, "POST", "/v1/games", {"kind": "bottle", "players": list(tokens)}
            )
            path = f"/v1/games/{game['id']}"
            for token in list(tokens.values())[1:]:
                game = self.call(token, "POST", f"{path}/join")
            while game["waiting"] and not self.are_done.is_set():
                token = tokens[game["waiting"][0]]
                move = chance.choice(self.call(token, "GET", path)["legal"])
                # With no prompt, only the key keeps a move from being played twice.
                game = self.call(token, "POST", f"{path}/moves", {"moves": [move]})
                self.acknowledged[game["id"]].append(move)
                self.receipts.add(game["receipt"])

    def count(self):
        return sum(map(len, list(self.acknowledged.values())))


def test_no_acknowledged_move_is_lost_and_none_is_played_twice(
    tmp_path, database, request, runs_all
):
    kills = request.config.getoption("kills") or (3 if runs_all else 1)
    chance, players = Random(1), Players()
    settings = {"BOTTLEPOST_DATABASE_URL": database.url, "BOTTLEPOST_RATE_LIMITS": "off"}
    with ThreadPoolExecutor(TABLES) as pool:
        tables = []
        for life in range(kills + 1):
            with started(tmp_path, "serve", **settings) as server:
                players.port, before = server.port, players.count()
                for table in range(TABLES - len(tables)):
                    names = [f"p{table}{seat}" for seat in range(3)]
                    tokens = {
                        n: players.call(None, "POST", "/v1/players", {"name": n})["token"]
                        for n in names
                    }
                    tables.append(pool.submit(players.play, tokens, Random(table)))
                eventually(lambda: players.count() > before + 10 or any(t.done() for t in tables))  # noqa: B023
                time.sleep(chance.random() / 2)
                if life == kills or any(table.done() for table in tables):
                    players.are_done.set()
                    for table in tables:
                        table.result()
                server.popen.kill()
                players.port = None

    played, links = defaultdict(list), set()
    for game_id, _, topic, state in database.contents("stored_events")["stored_events"]:
        links.add((entry := json.loads(state))["link"])
        if topic == "game.move_made" and entry["data"]["by"] == "player":
            played[game_id].append(entry["data"]["move"])
    assert played == players.acknowledged
    assert players.receipts <= links
    assert bottlepost("audit", "--all", "--data", tmp_path, env=settings).exit_code == 0
    print(f"{kills} kills, {players.count()} moves, {players.cut_off} of them cut off in flight")
