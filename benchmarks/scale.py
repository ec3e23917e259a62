"""Whether the size of the store, or of a game, slows anything: `make bench-scale`.

The two sides of each ratio take turns, and each figure is a median.
The stores are filled on SQLite, and measured there and then on PostgreSQL.
`ARGS=sizes` or `ARGS=lengths` runs one half.
"""

import sys
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.stock import play, start, stock
from bottlepost.adapters.config.data_folder import DataFolder
from bottlepost.adapters.config.settings import Settings
from bottlepost.adapters.http.schemas import Game
from bottlepost.adapters.node import backups
from bottlepost.adapters.node.database import open_service
from bottlepost.services.application import Bottlepost
from bottlepost.services.play.moves import Submission
from bottlepost.services.play.queries import Caller
from bottlepost.services.values.table_request import TableRequest
from tests.support.postgres import running_postgres
from tests.support.process import started

SMALL, LARGE, LONG = 10_000, 100_000, 1000
DUE_IN_A_SWEEP = 10
Timed = Callable[[], float]


def seconds_of(act: Callable[[], object]) -> float:
    began = time.perf_counter()
    act()
    return time.perf_counter() - began


def compare(what: str, first: Timed, second: Timed, rounds: int) -> None:
    a, b = map(median, zip(*((first(), second()) for _ in range(rounds)), strict=True))
    print(f"{what}: {a * 1000:.2f} ms and {b * 1000:.2f} ms, ratio {b / a:.2f}", flush=True)


class Stocked:
    def __init__(self, folder: Path, games: int) -> None:
        self._folder, self._url = folder, None
        self._now = datetime.now(UTC)
        self.service = self.open()
        self._games = stock(self.service, games)
        self.service.outbox.collect()
        Random(1).shuffle(self._games)

    def move_to(self, url: str) -> None:
        self.service.close()
        backups.move(DataFolder(self._folder).database, url, lambda *_: None)
        self._url = url
        self.service = self.open()

    def open(self) -> Bottlepost:
        settings = Settings.model_construct(database_url=self._url, rate_limits=False)
        return open_service(settings, DataFolder(self._folder), lambda: self._now)

    def move(self) -> float:
        """In a game that is not in memory, as most are in a store of either size."""
        game_id, seated, _ = self._games.pop()
        own = self.service.queries.look(game_id, Caller(seated[0]))
        forget(self.service)
        return seconds_of(
            lambda: self.service.moves.play(
                seated[0], game_id, Submission([str(own.scene.legal[0])])
            )
        )

    def my_games(self) -> float:
        player = self._games.pop()[1][0]
        forget(self.service)
        return seconds_of(lambda: self.service.queries.games_of(player, 50))

    def sweep(self) -> float:
        """With a few games due, which have a short deadline where all others have days."""
        seated = self._games.pop()[1]
        request = TableRequest(
            kind="bottle", players=(seated[0].name, "bot", "bot"), deadline="12s"
        )
        due = [self.service.seating.open(seated[0], request).id for _ in range(DUE_IN_A_SWEEP)]
        self._now += timedelta(seconds=9)
        seconds = seconds_of(self.service.game_clock.sweep)
        for game_id in due:
            assert self.service.seating.resign(seated[0], game_id).is_reminded
        return seconds

    def opening(self) -> float:
        return seconds_of(lambda: self.open().close())

    def start_up(self) -> float:
        settings = {"BOTTLEPOST_DATABASE_URL": self._url or ""}
        with started(self._folder, "serve", "--data", ".", **settings) as server:
            return seconds_of(lambda: server.port)


def forget(service: Bottlepost) -> None:
    """Empty the cache of games."""
    log = service._store.log
    log._games = type(log._games)(log._games.maxsize)


def of_sizes(small: Stocked, large: Stocked) -> None:
    print(f"With {SMALL:,} and {LARGE:,} games stored:")
    compare("A move", small.move, large.move, 2000)
    compare("My games", small.my_games, large.my_games, 300)
    compare("The deadline sweep", small.sweep, large.sweep, 100)
    compare("Opening the store", small.opening, large.opening, 50)
    compare("Starting the server", small.start_up, large.start_up, 9)


def of_lengths(service: Bottlepost, prefix: str) -> None:
    """Council Bridge is the game that can go on longest."""
    seated, chance = [service.players.register(f"{prefix}{n}")[0] for n in range(4)], Random(1)

    def game_at(moves: int) -> str:
        game_id = start(service, seated, "council", target=1_000_000)
        while service.queries.look(game_id, Caller(seated[0])).scene.step < moves:
            play(service, game_id, seated, chance)
        return game_id

    def next_move(game_id: str) -> float:
        player = seated[service.queries.look(game_id, Caller(seated[0])).waiting[0]]
        move = str(chance.choice(service.queries.look(game_id, Caller(player)).scene.legal))
        return seconds_of(lambda: service.moves.play(player, game_id, Submission([move])))

    def moves_from(step: int) -> Iterator[str]:
        """A deal's worth, since bids and cards cost differently."""
        return iter([game_id for _ in range(10) for game_id in [game_at(step - 1)] * 60])

    early, late = moves_from(10), moves_from(LONG)
    print(f"In a game of {LONG:,} moves:")
    compare(
        "The 10th move and the 1,000th",
        lambda: next_move(next(early)),
        lambda: next_move(next(late)),
        600,
    )

    game_id, caller = game_at(LONG), Caller(seated[0])

    def read(step: int | None) -> float:
        return seconds_of(
            lambda: Game.of(service.queries.look(game_id, caller, step)).model_dump_json()
        )

    def cold_and_cached(step: int) -> tuple[float, float]:
        forget(service)
        return read(step), read(None)

    passes = [[cold_and_cached(step) for step in range(LONG + 1)] for _ in range(11)]
    # Each at its best of the passes, or the worst of a thousand would only be the unluckiest.
    colds = [min(cold for cold, _ in at) for at in zip(*passes, strict=True)]
    cached = median(min(each for _, each in at) for at in zip(*passes, strict=True))
    print(
        f"A cached read: {cached * 1000:.2f} ms. Each position cold: {median(colds) * 1000:.2f} ms "
        f"in the median, ratio {median(colds) / cached:.1f}, and {max(colds) * 1000:.2f} ms for "
        f"the worst, ratio {max(colds) / cached:.1f}"
    )


def main(scratch: Path, parts: list[str]) -> None:
    long = Stocked(scratch / "long", 0)
    sized = [Stocked(scratch / str(games), games) for games in (SMALL, LARGE) if "sizes" in parts]

    def measure(name: str) -> None:
        print(name)
        if sized:
            of_sizes(*sized)
        if "lengths" in parts:
            of_lengths(long.service, name)

    measure("SQLite")
    with running_postgres(durable=True) as postgres:
        for store in (long, *sized):
            store.move_to(postgres.new_database())
        postgres.run("CHECKPOINT")
        measure("PostgreSQL")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1:] or ["sizes", "lengths"])
