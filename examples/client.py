"""Plays any game against bots over the HTTP API: python client.py URL KIND [OPTION=VALUE...]"""

import json
import random
import secrets
import sys
from typing import Any

import httpx


def choose(game: dict[str, Any]) -> str:
    """Your bot goes here. game["board"] has all that the seat may see."""
    return str(random.choice(game["legal"]))


def play(api: httpx.Client, path: str) -> None:
    """Moves for as long as the seat is asked."""
    game = api.get(path).raise_for_status().json()
    while game["legal"]:
        answer = api.post(f"{path}/moves", json={"moves": [choose(game)], "prompt": game["prompt"]})
        # With 409 the game has moved on meanwhile, and the problem says to where.
        game = (
            answer.json()["game"] if answer.status_code == 409 else answer.raise_for_status().json()
        )


def main(url: str, kind: str, *options: str) -> None:
    api, name = httpx.Client(base_url=url, timeout=60), f"example-{secrets.token_hex(4)}"
    token = api.post("/v1/players", json={"name": name}).raise_for_status().json()["token"]
    api.headers["Authorization"] = f"Bearer {token}"

    seats = {each["kind"]: each["seats"] for each in api.get("/v1/kinds").json()["items"]}[kind]
    table = {"kind": kind, "players": [name, *["bot"] * (seats[0] - 1)]}
    opened = api.post("/v1/games", json=table | {"options": dict(o.split("=") for o in options)})
    path = opened.raise_for_status().headers["Location"]

    # The stream tells the game from its start, and closes after its end.
    with api.stream("GET", f"{path}/stream") as stream:
        for line in stream.iter_lines():
            if line.startswith("data:"):
                event = json.loads(line.removeprefix("data:"))
                print(event["text"])
                if event["type"] == "game.asked" and 0 in event["data"]["seats"]:
                    play(api, path)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
