"""Random deals of Council Bridge, rules only, beside rlcard's BridgeGame: `make bench-rules`.

Both deal, list the legal moves, make one at random and play to the last card. rlcard has no claims,
so ours are listed and never made. The two take turns, so that a busy machine slows both alike.
"""

from collections.abc import Callable
from random import Random
from statistics import median
from time import process_time

from rlcard.games.bridge.game import BridgeGame

from bottlepost.domain.games.council.moves import Claim
from bottlepost.domain.games.council.rules import Council
from bottlepost.domain.rules.play_events import Shuffled
from bottlepost.domain.rules.protocol import Ask, End, Happen, Shuffle

ROUNDS, DEALS = 15, 300
RULES = Council()
OPTIONS = RULES.options_type.read({"contract": "on", "years": 1})


def our_deal(chance: Random) -> int:
    state, moves = RULES.start(4, OPTIONS), 0
    while not isinstance(step := RULES.next_step(state), End):
        if isinstance(step, Ask):
            legal = RULES.legal(state, step.seat)
            while isinstance(move := chance.choice(legal), Claim):
                pass
            events, moves = RULES.decide(state, step.seat, move), moves + 1
        elif isinstance(step, Happen):
            events = step.events
        else:
            assert isinstance(step, Shuffle)
            events = [Shuffled(tuple(chance.sample(step.items, len(step.items))))]
        for event in events:
            state = RULES.evolve(state, event)
    return moves


def their_deal(chance: Random, game: BridgeGame = BridgeGame()) -> int:  # noqa: B008
    game.init_game()
    while not game.is_over():
        game.step(chance.choice(game.judger.get_legal_actions()))
    return len(game.actions)


def moves_a_second(deal: Callable[[Random], int], chance: Random) -> float:
    began = process_time()
    moves = sum(deal(chance) for _ in range(DEALS))
    return moves / (process_time() - began)


def main() -> None:
    chance = Random(1)
    rounds = [
        (moves_a_second(our_deal, chance), moves_a_second(their_deal, chance))
        for _ in range(ROUNDS)
    ]
    print(f"Bottlepost: {median(ours for ours, _ in rounds):,.0f} moves a second")
    print(f"rlcard: {median(theirs for _, theirs in rounds):,.0f} moves a second")
    print(f"Ratio: {median(ours / theirs for ours, theirs in rounds):.2f}")


if __name__ == "__main__":
    main()
