"""For the search: the turn and the rivals' answers are played out, and the race is judged."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bottlepost.domain.games.kstreet.grid import Grid
from bottlepost.domain.games.kstreet.moves import Move, Pass, calls, grid_after, plays
from bottlepost.domain.games.kstreet.policy import ranked, standing
from bottlepost.domain.games.kstreet.race import turns_to_go
from bottlepost.domain.games.kstreet.spaces import card_of
from bottlepost.domain.games.kstreet.state import DECK, State
from bottlepost.domain.games.kstreet.view import KStreetBoard, grid_of, own_hand
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.rules.strategy import Chance, Strategy, chance_of_winning, dealt_round
from bottlepost.domain.rules.tuples import put

SHORTLIST = 6
# The seat's own and those after it. Cards are laid at random in them, so more would add only noise.
TURNS = 3
# In turns.
SPREAD = 4


class KStreetStrategy(Strategy[State, Move, KStreetBoard]):
    playouts_a_second = 1000
    trust = 0.0

    def shortlist(
        self, view: KStreetBoard, history: Sequence[Event], legal: Sequence[Move]
    ) -> Sequence[Move]:
        return ranked(view, tuple(legal))[:SHORTLIST]

    def worlds(
        self, view: KStreetBoard, history: Sequence[Event], chance: Chance
    ) -> Iterator[State]:
        assert view.seat is not None
        grid, own, seats = grid_of(view), own_hand(view), len(view.seats)
        played = [card_of(space) for space in grid.laid if space not in Grid.opening(seats).laid]
        unseen = list((Counter(DECK) - Counter([*played, *own])).elements())
        sizes = put(tuple(each.cards for each in view.seats), view.seat, 0)
        while True:
            hands, deck = dealt_round(unseen, sizes, chance)
            yield State(
                grid,
                put(tuple(hands), view.seat, own),
                deck,
                phase="playing" if view.must_play else "calling",
                turn=view.seat,
                turns_begun=(view.round - 1) * seats + view.seat + 1,
                has_progressed=bool(view.deck),
                idle_turns=view.idle_turns,
            )

    def quick_move(self, world: State, seat: Seat, chance: Chance) -> Move:
        grid = world.grid
        if world.phase == "playing":
            return chance.choice(plays(grid, world.hands[seat]))
        options: list[Move] = [Pass(), *calls(grid, seat)]
        return max(options, key=lambda move: standing(grid_after(grid, seat, move), seat))

    def is_far_enough(self, start: State, world: State) -> bool:
        return world.turn is None and world.turns_begun >= start.turns_begun + TURNS - 1

    def outlook(self, world: State, seat: Seat) -> float:
        grid = world.grid
        standings = [
            standing(grid, s) - turns_to_go(grid, s, hand) for s, hand in enumerate(world.hands)
        ]
        return chance_of_winning(standings, seat, SPREAD)
