"""How well letters are understood, and what the worst of them cost. See docs/mail.md."""

import time
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bottlepost.domain.games import current_rules
from bottlepost.domain.games.bottle.world import LANDS
from tests.support.letters import fresh
from tests.support.party import Party
from tests.support.phrases import PHRASES, outcomes
from tests.support.post import PostOffice

SHORT_LANDS = [land for land in LANDS if len(land) < 6]
# Each is within the limits of a letter. MOVE stands for a legal move.
HARD_LETTERS = {
    "60 orders for 160 lands": f"respond to win in {' '.join((SHORT_LANDS * 40)[:160])}\n" * 60,
    "199 lines of `a or`": "a or\n" * 199,
    "lines that seem to be wrapped": "MOVE or\n" * 2000,
    "50 moves of 60 alternatives": (" or ".join(["MOVE"] * 50) + "\n") * 50,
    "a move over and over, in prose": "please MOVE and also, " * 45 + "\n" + "then MOVE, " * 90,
    "correction after correction": ("MOVE, no wait, " * 60 + "\n") * 30,
    "unknown words": "".join(
        f"{'zq' * (n % 5)}word{n:x}x " + "\n" * (n % 60 == 0) for n in range(9999)
    ),
    "attempts at moves": ("MOVE x; " * 50 + "\n") * 2000,
    "a megabyte of prose": ("What a week it has been, and no end in sight. " * 21 + "\n") * 1000,
    "2,000 quoted lines": "> MOVE\n" * 2000,
}


def score_phrases():
    for folder in sorted(path for path in PHRASES.iterdir() if path.is_dir()):
        counts = Counter((case["sort"], outcome) for case, outcome in outcomes(folder.name))
        for sort in ("plain", "corrected", "unclear", "none"):
            print(
                folder.name, sort, {outcome: n for (s, outcome), n in counts.items() if s == sort}
            )


def cost_of(party, text):
    """CPU seconds to take in a reply from the seat that is asked, and to write what follows."""
    name = party.waiting[0]
    letter = party.write(name, "board")[name]
    raw = letter.reply(text.replace("MOVE", letter.example)).as_bytes()
    start = time.process_time()
    party.office.receive_raw(raw)
    party.office.deliver()
    return time.process_time() - start


def measure_costs():
    """Against an ordinary request: a move, and the letter with the board that answers it."""
    worst = Counter()
    for kind in current_rules():
        with TemporaryDirectory() as folder:
            office = PostOffice(Path(folder), rate_limits=False)
            office.paints = True
            party = Party(office, kind, seats=4)
            ordinary = median(cost_of(party, "MOVE") for _ in range(9))
            print(f"{kind}: an ordinary request costs {ordinary * 1000:.0f} ms")
            for name, text in HARD_LETTERS.items():
                worst[name] = max(worst[name], cost_of(party, text) / ordinary)
                raw, start = fresh("stranger@example.org", text).as_bytes(), time.process_time()
                office.receive_raw(raw)
                worst[name] = max(worst[name], (time.process_time() - start) / ordinary)
                office.deliver()
            office.service.close()
    for name, times in worst.items():
        print(f"{times:5.1f} ordinary requests: {name}")


if __name__ == "__main__":
    measure_costs()
    score_phrases()
