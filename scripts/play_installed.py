"""Play a game with the `bottlepost` that is installed beside this Python, and audit it.

It asks for the rules by mail and plays over HTTP, so templates, fonts and maps are all needed.
"""

import json
import os
import smtplib
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from email import message_from_bytes
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

COMMAND = Path(sys.executable).with_name("bottlepost")
PATIENCE_SECONDS = 120


def eventually(find: Callable[[], T | None]) -> T:
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        if time.monotonic() > give_up:
            sys.exit("The server did not answer in time.")
        time.sleep(0.02)
    return found


class Client:
    def __init__(self, url: str) -> None:
        self._url = url
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self._headers = {"Content-Type": "application/json"}
        token = self.json("/v1/players", {"name": "ann"})["token"]
        self._headers["Authorization"] = f"Bearer {token}"

    def fetch(self, path: str, body: object = None) -> bytes:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self._url + path, data, self._headers)
        with self._opener.open(request, timeout=PATIENCE_SECONDS) as response:
            return bytes(response.read())

    def json(self, path: str, body: object = None) -> Any:
        return json.loads(self.fetch(path, body))


def play(client: Client, kind: str, seats: int, folder: Path) -> None:
    players = ["ann", *["bot"] * (seats - 1)]
    game = client.json("/v1/games", {"kind": kind, "players": players})
    path = f"/v1/games/{game['id']}"

    def move() -> Any:
        game = client.json(path)
        if game["legal"]:
            client.json(f"{path}/moves", {"moves": game["legal"][:1], "prompt": game["prompt"]})
        return game if game["winners"] else None

    game = eventually(move)
    assert client.fetch(f"{path}/board.png").startswith(b"\x89PNG")
    assert b"<svg" in client.fetch(path.removeprefix("/v1"))
    assert b"data-live" in client.fetch("/static/site.js")
    record = folder / "record.jsonl"
    record.write_bytes(client.fetch(f"{path}/record"))
    subprocess.run([COMMAND, "audit", record, "--receipt", game["receipt"]], check=True)


def ask_for_rules(smtp_port: int, kind: str, letters: Path) -> None:
    with smtplib.SMTP("127.0.0.1", smtp_port, "localhost") as smtp:
        text = f"From: ann@example.org\r\n\r\nrules {kind}\r\n"
        smtp.sendmail("ann@example.org", ["play@localhost"], text)
    file = eventually(lambda: next(letters.iterdir(), None))
    assert "image/png" in [
        p.get_content_type() for p in message_from_bytes(file.read_bytes()).walk()
    ]
    file.unlink()


def main(folder: Path) -> None:
    log = folder / "server.log"
    command = [str(COMMAND), "serve", "--data", str(folder), "--port", "0", "--smtp-port", "0"]
    env = os.environ | {"BOTTLEPOST_BOT_BUDGET": "0.005"}
    with log.open("w") as output, subprocess.Popen(command, stderr=output, env=env) as server:
        try:
            logged = eventually(lambda: log.read_text().rpartition("\n")[0])
            serving = json.loads(logged.partition("\n")[0])
            client = Client(serving["url"])
            for kind in client.json("/v1/kinds")["items"]:
                ask_for_rules(serving["smtp_port"], kind["kind"], folder / "letters" / "new")
                play(client, kind["kind"], kind["seats"][0], folder)
            assert "bot_fell_back" not in log.read_text()
        except BaseException:
            print(log.read_text()[-4000:], file=sys.stderr)
            raise
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
