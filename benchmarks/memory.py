"""A server's memory with 10,000 running games, through a soak: `make bench-memory`. For Linux.

Moves are spread at random over all the games, so the caches fill and keep turning over.
"""

import asyncio
import re
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.load import Client
from benchmarks.stock import stock
from bottlepost.adapters.config.data_folder import DataFolder
from bottlepost.adapters.config.settings import Settings
from bottlepost.adapters.node.database import open_service
from tests.support.process import started

GAMES, CLIENTS, READINGS = 10_000, 16, 10
MOVES_TO_A_PICTURE = 500


def megabytes(pid: int, field: str = "VmRSS") -> float:
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


async def soak(port: int, pid: int, games: list, seconds: float) -> None:
    moves = 0

    async def keep_playing(own: list, chance: Random) -> None:
        nonlocal moves
        client = Client(port)
        while True:
            game_id, seated, tokens = chance.choice(own)
            path = f"/v1/games/{game_id}"
            [name, *_] = (await client.using(tokens[0]).call("GET", path))["waiting"]
            client.using(tokens[[player.name for player in seated].index(name)])
            legal = (await client.call("GET", path))["legal"]
            await client.call("POST", f"{path}/moves", {"moves": [chance.choice(legal)]})
            if (moves := moves + 1) % MOVES_TO_A_PICTURE == 0:
                for page in (f"{path}/board.png", path.removeprefix("/v1")):
                    await client.fetch("GET", page)

    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(keep_playing(games[n::CLIENTS], Random(n))) for n in range(CLIENTS)
        ]
        began = time.monotonic()
        for _ in range(READINGS):
            await asyncio.sleep(seconds / READINGS)
            print(
                f"{time.monotonic() - began:4.0f} s, {moves:,} moves: {megabytes(pid):.0f} MB",
                flush=True,
            )
        for task in tasks:
            task.cancel()


def main(folder: Path, minutes: float) -> None:
    with closing(open_service(Settings.model_construct(), DataFolder(folder))) as service:
        games = stock(service, GAMES)
    with started(folder, "serve", "--data", ".", BOTTLEPOST_RATE_LIMITS="off") as server:
        port, pid = server.port, server.popen.pid
        print(f"With {GAMES:,} running games, at the start: {megabytes(pid):.0f} MB")
        uvloop.run(soak(port, pid, games, minutes * 60))
        print(f"At its highest: {megabytes(pid, 'VmHWM'):.0f} MB")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), float(sys.argv[1]) if sys.argv[1:] else 10)
