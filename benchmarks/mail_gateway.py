"""How fast letters are answered through Postfix and Dovecot over TLS: `make bench`, as root.

Every letter is a move in a game of its own, and every answer has the picture of the board.
"""

import os
import statistics
import sys
import time
from email.message import EmailMessage
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.crowd import crowd_mailbox, seat_crowd
from tests.support.gateway import as_environment
from tests.support.letters import Received
from tests.support.mail_servers import Mailbox, running_mail_servers, why_not_available
from tests.support.process import started

BACKLOG = 1000
SINGLE_LETTERS = 200
SECONDS_BETWEEN = 0.2


def collect(crowd: Mailbox, number: int) -> list[tuple[Received, float]]:
    """Letters, each with when it came. They are opened only once all have, to spare the CPU."""
    while crowd.count_unread() < number:
        time.sleep(1)
    return [(crowd.take(file), file.stat().st_mtime) for file in crowd.arrivals()]


def arrival_times(mailbox: Mailbox) -> dict[str, float]:
    marker = b"\nMessage-ID: "
    return {
        file.read_bytes().partition(marker)[2].split()[0].decode(): file.stat().st_mtime
        for file in mailbox.files()
    }


def replies_to(letters: list[tuple[Received, float]]) -> list[EmailMessage]:
    assert all(letter.kind == "turn" and b"image/png" in letter.raw for letter, _ in letters)
    return [letter.reply(letter.example) for letter, _ in letters]


def main(folder: Path) -> None:
    with running_mail_servers() as servers:
        own, crowd = servers.new_mailbox(), crowd_mailbox(servers)
        settings = as_environment(own.settings())
        seat_crowd(folder, BACKLOG)
        with started(folder, "serve", "--data", ".", **settings) as server:
            replies = replies_to(collect(crowd, BACKLOG))
            server.stop()

        servers.send(*replies)
        while len(own.files()) < BACKLOG:
            time.sleep(0.2)
        with started(folder, "serve", "--data", ".", **settings) as server:
            server.wait_for('"serving"')
            began = time.time()
            answers = collect(crowd, BACKLOG)
            seconds = max(at for _, at in answers) - began
            turns = [each for each in answers if each[0].kind == "turn"]
            print(f"A backlog of {BACKLOG}: {seconds:.1f} s, or {BACKLOG / seconds:.1f} a second.")

            time.sleep(10)
            turns += collect(crowd, 0)
            replies = replies_to(turns[:SINGLE_LETTERS])
            with servers.submission() as send:
                for reply in replies:
                    send(reply)
                    time.sleep(SECONDS_BETWEEN)
            answers, arrived = collect(crowd, len(replies)), arrival_times(own)
    waits = [at - arrived[letter.message["In-Reply-To"]] for letter, at in answers]
    print(
        f"Of {len(waits)} letters at {1 / SECONDS_BETWEEN:g} a second, "
        f"{sum(wait <= 1 for wait in waits)} were answered within a second of arriving. "
        f"Median {statistics.median(waits):.2f} s, 95th percentile "
        f"{statistics.quantiles(waits, n=20)[-1]:.2f} s, worst {max(waits):.2f} s. "
        f"{os.cpu_count()} cores."
    )


if __name__ == "__main__":
    if why := why_not_available():
        sys.exit(f"Cannot run: {why}.")
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
