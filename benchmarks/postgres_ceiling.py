"""The most moves that one PostgreSQL takes: `make bench-postgres`.

There is one writer at a time, so more nodes help only until the writer's lock is always held.
"""

import threading
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import uvloop

from benchmarks.load import p99_ms, run_load
from tests.support.postgres import running_postgres
from tests.support.process import started

TABLES, MOVES = 32, 150
LOOK_EVERY_SECONDS = 0.02
IS_HELD = """
    SELECT COUNT(*) FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND granted AND xact_start IS NOT NULL AND query NOT LIKE '%answer'
"""


def watch_lock(url: str, looks: list[bool], stop: threading.Event) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        while not stop.wait(LOOK_EVERY_SECONDS):
            looks.append((time.perf_counter(), connection.execute(IS_HELD).fetchone()[0] > 0))


def measure(folder: Path, url: str, nodes: int) -> None:
    settings = {"BOTTLEPOST_DATABASE_URL": url, "BOTTLEPOST_RATE_LIMITS": "off"}
    looks, stop = [], threading.Event()
    with ExitStack() as stack:
        ports = [
            stack.enter_context(started(folder, "serve", log=f"{n}.log", **settings)).port
            for n in range(nodes)
        ]
        watcher = threading.Thread(target=watch_lock, args=(url, looks, stop))
        watcher.start()
        stack.callback(watcher.join)
        stack.callback(stop.set)
        timings = uvloop.run(run_load(ports, TABLES, MOVES))
        began = time.perf_counter() - timings.seconds
    held = [is_held for at, is_held in looks if began < at < began + timings.seconds]
    print(
        f"Nodes: {nodes}. {timings.rate:.0f} moves a second, p99 {p99_ms(timings.moves):.0f} ms. "
        f"The writer's lock was held {sum(held) / len(held):.0%} of the time."
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, running_postgres(durable=True) as postgres:
        for count in (1, 2, 3):
            measure(Path(scratch), postgres.new_database(), count)
