"""Draw the picture on Message in a Bottle's rule page: python scripts/draw_doc_pictures.py"""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from bottlepost.domain.games.bottle.rules import Bottle, BottleOptions
from bottlepost.domain.grammar import Reading
from bottlepost.domain.position import Position, Progress
from bottlepost.domain.seats import Viewer
from bottlepost.projections.games.bottle.picture import draw
from bottlepost.projections.pictures.raster import to_png
from bottlepost.projections.scene import scene_of

EXAMPLE = Path(__file__).parents[1] / "projections/games/bottle/example.png"
NAMES = ("Ann", "Ben", "Cleo", "Dev")
READER = Viewer(0)
ROUND = 5
SEED = 32
# Bots alone keep to their own corners, which would show little.
SHARE_OF_RANDOM_MOVES = 0.4


def positions(chance: Random) -> Iterator[Position]:
    rules = Bottle()
    progress = Progress(Position.opening(rules, len(NAMES), BottleOptions()))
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


def main() -> None:
    last_turn = None
    for position in positions(Random(SEED)):
        if position.state.turn != READER.seat:
            continue
        if position.state.round == ROUND:
            EXAMPLE.write_bytes(to_png(draw(scene_of(position, NAMES, READER, last_turn))))
            return
        last_turn = position


if __name__ == "__main__":
    main()
