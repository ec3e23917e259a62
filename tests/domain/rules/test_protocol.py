"""The shapes of play that other games need, shown on a toy that has them all."""

from dataclasses import dataclass

import pytest

from bottlepost.domain.language.refusals import NotAsked
from bottlepost.domain.rules.grammar import Form, Grammar
from bottlepost.domain.rules.options import Options
from bottlepost.domain.rules.phrase import Reading
from bottlepost.domain.rules.play_events import Shuffled
from bottlepost.domain.rules.position import Position, Progress
from bottlepost.domain.rules.protocol import Ask, AskSealed, End, Rules, Shuffle


@dataclass(frozen=True)
class Said:
    hand: int
    word: str


class Toy(Rules):
    """Its state is all that has happened, and its steps come from a list."""

    grammar = Grammar(
        [Form(word, "", lambda _, word=word: Reading(word)) for word in ("up", "down")]
    )

    def __init__(self, *steps):
        self.steps = steps

    def start(self, seats, options):
        return ()

    def next_step(self, state):
        return self.steps[len(state)][0] if len(state) < len(self.steps) else End((0,))

    def legal(self, state, seat):
        return ["up", "down"]

    def decide(self, state, seat, move):
        return [Said(self.steps[len(state)][1], move)]

    def reveal(self, state, answers):
        return [tuple(answers)]

    def evolve(self, state, event):
        return (*state, event)

    def scores(self, state):
        return (0, 0, 0)

    view = objection = suggest = None


def begin(*steps):
    return Progress(Position.opening(Toy(*steps), 3, Options()))


def test_seat_may_be_asked_running_and_another_in_the_middle_of_its_turn():
    progress = begin((Ask(0), 0), (Ask(0), 0), (Ask(2), 2), (Ask(0), 0))
    for seat in (0, 0, 2, 0):
        assert progress.position.waiting == (seat,)
        progress.play(seat, Reading("up"))
    assert progress.position.prompts == (3, 0, 1)
    assert progress.position.result.winners == (0,)


def test_one_seat_may_play_two_hands():
    progress = begin((Ask(0), 0), (Ask(0), 2))
    progress.play(0, Reading("up"))
    with pytest.raises(NotAsked):
        progress.play(2, Reading("down"))
    progress.play(0, Reading("down"))
    assert progress.position.state == (Said(0, "up"), Said(2, "down"))


def test_rules_hear_sealed_answers_only_together_and_in_seat_order():
    progress = begin((AskSealed((0, 2)), None))
    progress.play(2, Reading("down"))
    assert (progress.position.state, progress.position.waiting) == ((), (0,))
    progress.play(0, Reading("up"))
    assert progress.position.state == (((0, "up"), (2, "down")),)


def test_play_waits_for_a_shuffle_in_the_middle_of_a_turn():
    progress = begin((Ask(1), 1), (Shuffle(("a", "b")), None), (Ask(1), 1))
    progress.play(1, Reading("up"))
    assert (progress.wants.items, progress.position.waiting) == (("a", "b"), ())
    progress.shuffle(("b", "a"))
    assert progress.position.state[-1] == Shuffled(("b", "a"))
    assert progress.position.waiting == (1,)
