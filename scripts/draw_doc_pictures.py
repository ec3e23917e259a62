"""Draw the picture on a game's rule page: python scripts/draw_doc_pictures.py KIND SEED MOVES

It shows the first seat's next decision after that many moves of a seeded game of four.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from bottlepost.domain.games import rules_named
from bottlepost.domain.rules.phrase import Reading
from bottlepost.domain.rules.position import Position, Progress
from bottlepost.domain.rules.protocol import AnyRules
from bottlepost.domain.rules.seats import Viewer
from bottlepost.projections.boards import board_svg
from bottlepost.projections.pictures.raster import to_png
from bottlepost.projections.scene import scene_of

GAMES = Path(__file__).parents[1] / "projections" / "games"
NAMES = ("Ann", "Ben", "Cleo", "Dev")
READER = Viewer(0)
# Bots alone keep to their own corners, which would show little.
SHARE_OF_RANDOM_MOVES = 0.4


def positions(rules: AnyRules, chance: Random) -> Iterator[Position]:
    progress = Progress(Position.opening(rules, len(NAMES), rules.options_type()))
    while not (position := progress.position).result:
        if progress.wants:
            cards = progress.wants.items
            progress.shuffle(tuple(chance.sample(cards, len(cards))))
            continue
        yield position
        seat = position.waiting[0]
        legal = position.legal(seat)
        move = rules.suggest(rules.view(position.state, Viewer(seat)), legal)
        is_random = chance.random() < SHARE_OF_RANDOM_MOVES
        progress.play(seat, Reading(chance.choice(legal) if is_random else move))


def main(kind: str, seed: int, moves: int) -> None:
    last_asked = None
    for position in positions(rules_named(kind), Random(seed)):
        if READER.seat not in position.waiting:
            continue
        if position.step >= moves:
            svg = board_svg(scene_of(position, NAMES, READER, last_asked))
            (GAMES / kind / "example.png").write_bytes(to_png(svg))
            return
        last_asked = position
    sys.exit("That game ends before then.")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
