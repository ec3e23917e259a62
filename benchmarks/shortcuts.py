"""What we gain by going round a library, against its own way: `make bench-shortcuts`."""

import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from timeit import repeat

import uvloop

from benchmarks.load import run_load
from tests.support.party import Party
from tests.support.post import PostOffice
from tests.support.process import started

ROUNDS, TABLES, MOVES = 21, 16, 150
SERVE = "from bottlepost.adapters.cli.main import app; app()"
WITHOUT_EXPRESS = "from bottlepost.adapters.asgi import app; app.Express = lambda plain: plain; "


def moves_a_second(preamble: str) -> float:
    program = [sys.executable, "-c", preamble + SERVE]
    with (
        TemporaryDirectory() as folder,
        started(Path(folder), "serve", program=program, BOTTLEPOST_RATE_LIMITS="off") as server,
    ):
        return uvloop.run(run_load([server.port], TABLES, MOVES)).rate


def express() -> None:
    ratios = []
    for number in range(ROUNDS):
        # Each goes first in turn, so that a machine which is slowing down favours neither.
        order = ["", WITHOUT_EXPRESS][:: 1 if number % 2 else -1]
        rates = {preamble: moves_a_second(preamble) for preamble in order}
        ratios.append(rates[""] / rates[WITHOUT_EXPRESS])
    low, _, high = quantiles(ratios)
    print(
        f"express.py: {median(ratios):.2f} times FastAPI's rate (quartiles {low:.2f}, {high:.2f})"
    )


def events_of_kinds(folder: Path) -> None:
    party = Party(PostOffice(folder), "council", 4, options={"target": 100_000})
    party.play_until(lambda: party.view().scene.step >= 1000)
    view, log = party.view(), party.service._store.log
    kinds = view.rules.strategy.recalls

    def by_library():
        entries = log.entries(view.id, until=view.version)
        return [each.event for each in entries if isinstance(each.event, kinds)]

    def by_sql():
        return log.events_of_kinds(view.id, kinds, view.version)

    assert by_library() == by_sql()
    theirs, ours = (min(repeat(each, number=1, repeat=30)) * 1000 for each in (by_library, by_sql))
    print(f"What a bot recalls after 1,000 moves: {ours:.1f} ms, and {theirs:.1f} by the library")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        events_of_kinds(Path(scratch))
    express()
