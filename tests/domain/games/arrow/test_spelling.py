import re

import pytest

from bottlepost.domain.answers.attempts import resembles
from bottlepost.domain.games.arrow.state import Supply
from bottlepost.domain.language.refusals import AmbiguousMove, IllegalMove, UnreadableMove
from bottlepost.domain.rules.play_events import MoveMade
from tests.support.arrow import ANN, PLAYERS, RULES, drawing

RINGS = {"A": "bob 4, ann 2", "B": "cy 1"}


def placing(moves):
    return drawing({}, f"ann: {moves}", phase="between-rounds", round=0)


def carrying_out(token, moves):
    return drawing({"A": f"ann {token}", "D": "cy plus1"}, f"ann: draw A; {moves}", rings=RINGS)


def played(progress):
    return [event.move for event in progress.events if isinstance(event, MoveMade)]


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("+2 on A", "order plus2 A"),
        ("plus 2 in area a", "order plus2 A"),
        ("order C +1", "order plus1 C"),
        ("put rec on the D stack", "order recruit D"),
        ("put a +2 on B", "order plus2 B"),
        ("A bonus on a", "order bonus A"),
        ("back in B", "order back B"),
        ("back on B", "order back B"),
        ("Bonus on C, please", "order bonus C"),
    ],
)
def test_order_may_be_written_as_people_say_it(typed, move):
    assert played(placing(typed)) == [move]


@pytest.mark.parametrize(
    ("token", "typed", "move"),
    [
        ("back", "back Bob", "back blue"),
        ("back", "back b", "back blue"),
        ("surge", "+2 on A", "add A 2"),
        ("surge", "+2 on A, +3 on B", "add B 3"),
        ("surge", "add b +2, a +3", "add A 3"),
        ("recruit", "recruit a plus3", "recruit plus3"),
        ("surge", "+5 in C", "add C 5"),
        ("spread", "+1 on C", "spread C"),
        ("sway", "sway Bob \u22123 in A", "sway A blue -3"),
        ("negate", "negate", "negate D"),
        ("bonus", "track spec", "track special"),
    ],
)
def test_order_under_way_settles_what_a_line_means(token, typed, move):
    assert played(carrying_out(token, typed))[-1] == move


@pytest.mark.parametrize(
    ("token", "typed"),
    [("sway", "sway A bob 2"), ("back", "back"), ("recruit", "recruit sw"), ("bonus", "track")],
)
def test_line_that_could_be_two_moves_asks_which(token, typed):
    with pytest.raises(AmbiguousMove):
        carrying_out(token, typed)


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("order plus2", "names no area"),
        ("put a +2", "names no area"),
        ("sway A +2 in B", "an area where a player should be"),
        ("order A", "names no token"),
        ("order bonsu A", 'Did you mean "bonus"?'),
        ("add A", "has no number"),
        ("back yellow", "no player called"),
    ],
)
def test_line_that_lacks_something_says_what(typed, fault):
    with pytest.raises(UnreadableMove, match=re.escape(fault)):
        RULES.grammar.read_all(typed, PLAYERS)


@pytest.mark.parametrize(
    "line", ["Score", "A bonus", "Plus a joke", "+1", "Plan B", "Bob B", "2 A"]
)
def test_prose_with_the_games_words_is_no_move(line):
    assert not resembles(RULES, line, PLAYERS)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("order plus1 E", "There is no area E in this game. The areas are A, B, C and D."),
        ("+3 on A", "Your plus3 is still in your reserve"),
        ("+1 on A; +1 on B", "Your plus1 has been played in this round"),
        ("draw A", 'You are asked to place a token, with "order TOKEN AREA".'),
        ("spread on B", 'To place that one, send "order spread B".'),
    ],
)
def test_illegal_order_is_explained(moves, reason):
    with pytest.raises(IllegalMove, match=re.escape(reason)):
        placing(moves)


@pytest.mark.parametrize(
    ("token", "moves", "reason"),
    [
        ("back", "back cy", "Green has no marker on the ring in A. You can move blue or red."),
        ("back", "back in B", "Your back in A is being carried out."),
        ("back", "back A", "Your back in A is being carried out."),
        ("back", "done", "Your back in A is being carried out."),
        ("recruit", "recruit plus1", "Your plus1 is not in your reserve"),
        ("spread", "spread A", "needs another area: B, C or D."),
        ("negate", "negate below", "Nothing lies below your negate in A. There are orders in D."),
        ("negate", "negate B", "The stack in B is empty."),
        ("surge", "add A 1; add A 1", "A surge moves in each area only once."),
        ("surge", "add A 3; add B 3", "Your surge has 2 steps left."),
        ("sway", "sway C bob +1", "Blue has no marker on the ring in C. Nor has anyone else."),
        ("flip", "flip 4", "by 0 to 3."),
    ],
)
def test_illegal_way_to_carry_an_order_out_is_explained(token, moves, reason):
    with pytest.raises(IllegalMove, match=re.escape(reason)):
        carrying_out(token, moves)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("raise A", "Area A is at level 3, the highest. You can raise B, C or D."),
        ("extra; extra", 'You have had "extra" in this round.'),
        ("regain surge", "Only a spent one-shot can be regained, and you have spent flip."),
    ],
)
def test_illegal_special_is_explained(moves, reason):
    table = {"levels": {"A": 3}, "supplies": {ANN: Supply(spent=("flip",))}}
    with pytest.raises(IllegalMove, match=re.escape(reason)):
        drawing({}, f"ann: {moves}", tracks={"special": "ann ann"}, **table)
