"""How many posts a game of four takes, with and without plans and orders: `make bench-posts`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import structlog

from bottlepost.domain.games import current_rules
from tests.support.correspondents import Tally, assisted, naive, play_by_post
from tests.support.post import PostOffice

COLUMNS = ("Game", "Naive", "Assisted", "Range", "Ratio", "Turns", "Moves", "By orders")


def play(kind: str, is_assisted: bool, seed: int) -> Tally:
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    with TemporaryDirectory() as folder:
        office = PostOffice(Path(folder))
        with closing(office.service):
            return play_by_post(office, kind, assisted if is_assisted else naive, seed)


def row(title: str, plain: list[Tally], helped: list[Tally]) -> list[str]:
    posts = [tally.posts for tally in helped]
    before, after = median(tally.posts for tally in plain), median(posts)
    turns = median(tally.turns for tally in helped)
    ordered = median(tally.movers["order"] / tally.movers.total() for tally in helped)
    return [
        title,
        f"{before:g}",
        f"{after:g}",
        f"{min(posts)}-{max(posts)}",
        f"{after / before:.2f}",
        f"{turns:g}" if turns else "",
        " and ".join(f"{median(t.movers.total() for t in each):g}" for each in (plain, helped)),
        f"{ordered:.0%}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=21, help="of each kind, played both ways")
    parser.add_argument("kinds", nargs="*", default=list(current_rules()))
    arguments = parser.parse_args()
    print(f"Medians of {arguments.games} games.\n\n| {' | '.join(COLUMNS)} |")
    print("|---" * len(COLUMNS) + "|")
    with ProcessPoolExecutor() as pool:
        for kind in arguments.kinds:
            plain, helped = (
                list(pool.map(partial(play, kind, is_assisted), range(arguments.games)))
                for is_assisted in (False, True)
            )
            print(f"| {' | '.join(row(current_rules()[kind].title, plain, helped))} |", flush=True)


if __name__ == "__main__":
    main()
