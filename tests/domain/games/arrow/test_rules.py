from random import Random

import pytest

from bottlepost.domain.games.arrow.ring import landing
from bottlepost.domain.games.arrow.rules import ArrowOptions
from bottlepost.domain.games.arrow.state import Supply
from bottlepost.domain.language.refusals import InvalidInput
from bottlepost.domain.rules.phrase import Reading
from bottlepost.domain.rules.position import Position, Progress
from bottlepost.domain.rules.seats import SPECTATOR, Viewer
from tests.support.arrow import ANN, BOB, CY, RULES, drawing, position_after, ring
from tests.support.sheets import legal

# An order that keeps the round from ending.
LATER = {"D": "cy plus1"}


def test_example_turn_of_the_rule_page():
    position = position_after(
        "ann: +2 on A, bonus on B",
        "bob: order plus2 A; order back A",
        "cy: order plus1 C; order plus2 D",
        *(f"{name}: order recruit C; order plus1 D" for name in ("ann", "bob")),
        "cy: order recruit C; order back D",
        *(f"{name}: draw A" for name in ("ann", "bob", "cy")),
    )
    board = RULES.view(position.state, SPECTATOR)
    assert [(each.seat, each.segment) for each in board.areas["A"].ring] == [(ANN, 2), (BOB, 2)]
    assert [own.standing for own in board.seats] == [3, 0, 0]


def test_five_seats_have_six_areas_and_ten_rounds_and_place_three_orders():
    state = position_after(players="ann bob cy dee eve").state
    assert (len(state.areas), state.rounds) == (6, 10)
    assert state.placers == (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 0, 1, 2, 3, 4)


@pytest.mark.parametrize("settings", [{"rounds": 0}, {"rounds": 101}, {"score-every": 0}])
def test_options_are_within_bounds(settings):
    with pytest.raises(InvalidInput):
        ArrowOptions.read(settings)


@pytest.mark.parametrize(
    ("segment", "steps", "reached"), [(0, 2, 2), (9, 1, 10), (9, 3, 2), (1, -1, 0), (2, -5, 0)]
)
def test_marker_comes_round_past_ten_and_leaves_the_ring_below_one(segment, steps, reached):
    assert landing(segment, steps) == reached


def test_marker_that_is_moved_back_lands_on_top():
    game = drawing({"A": "ann back"}, "ann: draw A; back bob", rings={"A": "bob 4, ann 3"})
    assert ring(game, "A") == "bob 3, ann 3"


@pytest.mark.parametrize(("level", "scores"), [(1, (0, 3, 0)), (2, (0, 4, 2)), (3, (1, 5, 3))])
def test_score_order_pays_everyone_by_the_level(level, scores):
    table = {"rings": {"A": "bob 7, cy 7, ann 2"}, "levels": {"A": level}}
    assert drawing({"A": "ann score", **LATER}, "ann: draw A", **table).position.scores == scores


@pytest.mark.parametrize(("number", "points"), [(1, 0), (4, 3), (5, 0), (6, 3)])
def test_areas_are_scored_at_the_interval_and_after_the_last_round(number, points):
    game = drawing({"A": "ann plus1"}, "ann: draw A", round=number, score_every=4)
    assert game.position.scores[ANN] == points


def test_seats_level_after_the_last_round_share_the_win():
    game = drawing({"A": "ann plus1"}, "ann: draw A", rings={"B": "cy 9"}, round=6)
    assert game.position.result.winners == (ANN, CY)


@pytest.mark.parametrize("token", ["recruit", "bonus", "bonus2", "back", "swap", "sway"])
def test_nobody_is_asked_when_there_is_nothing_to_choose_from(token):
    game = drawing(
        {"A": f"ann {token}", **LATER},
        "ann: draw A",
        supplies={ANN: Supply(pool=(), reserve=())},
        tracks={"points": "bob bob cy", "special": "cy cy bob"},
    )
    assert (game.position.waiting, legal(game.position, BOB)) == ((BOB,), {"draw D"})


def test_negate_that_is_drawn_last_does_nothing():
    assert drawing({"A": "ann negate"}, "ann: draw A").position.state.round == 2


def test_last_token_of_a_reserve_is_recruited_alone():
    supplies = {ANN: Supply(pool=(), reserve=("flip",))}
    game = drawing({"A": "ann recruit", **LATER}, "ann: draw A; recruit flip", supplies=supplies)
    assert (game.position.waiting, game.position.state.supplies[ANN].pool) == ((BOB,), ("flip",))


def test_no_spare_is_asked_for_once_the_last_square_is_taken():
    tracks = {"points": "bob bob", "special": "cy cy bob"}
    game = drawing({"A": "ann bonus2", **LATER}, "ann: draw A; track points", tracks=tracks)
    assert game.position.waiting == (BOB,)


def test_one_shot_that_served_as_a_spare_is_not_spent():
    turn = "ann: draw A; track points; spare surge; track points"
    state = drawing({"A": "ann bonus2"}, turn, supplies={ANN: Supply(("surge",))}).position.state
    assert (state.supplies[ANN].pool, state.scores[ANN]) == (("bonus2", "surge"), 1 + 2)


def test_negated_one_shot_is_spent_and_a_negated_basic_returns():
    stacks = {"A": "ann negate, bob surge, bob plus2"}
    game = drawing(stacks, "ann: draw A; negate below")
    bob = game.position.state.supplies[BOB]
    assert (bob.spent, "plus2" in bob.pool, ring(game, "A")) == (("surge",), True, "")


def test_one_shot_that_is_swapped_in_is_spent_with_the_swap():
    supplies = {ANN: Supply(("surge",))}
    game = drawing({"A": "ann swap"}, "ann: draw A; swap surge; add B 5", supplies=supplies)
    assert (game.position.state.supplies[ANN].spent, ring(game, "B")) == (
        ("swap", "surge"),
        "ann 5",
    )


@pytest.mark.parametrize("moves", ["done", "add A 2; add B 3", "add A 1; add B 1; add C 1"])
def test_surge_ends_with_done_or_five_steps_or_three_areas(moves):
    assert drawing({"A": "ann surge", **LATER}, f"ann: draw A; {moves}").position.waiting == (BOB,)


def test_sway_ends_when_no_other_area_has_a_marker():
    stacks, rings = {"A": "ann sway", **LATER}, {"B": "bob 9, cy 1"}
    game = drawing(stacks, "ann: draw A; sway B bob +2", rings=rings)
    assert (game.position.waiting, ring(game, "B")) == ((BOB,), "bob 1, cy 1")


def test_flip_of_nothing_leaves_the_marker_underneath():
    game = drawing({"A": "ann flip"}, "ann: draw A; flip 0", rings={"A": "bob 3, ann 3"})
    assert ring(game, "A") == "bob 3, ann 3"


def test_flipped_stack_is_carried_out_from_the_bottom_and_costs_no_draws():
    game = drawing({"A": "ann flip, bob plus2, cy plus2", **LATER}, "ann: draw A; flip 2")
    assert (ring(game, "A"), game.position.waiting) == ("bob 2, cy 2, ann 2", (BOB,))


def test_shift_refills_a_flipped_stack():
    stacks = {"A": "ann flip, cy shift", "B": "bob plus3", **LATER}
    game = drawing(stacks, "ann: draw A; flip 0", "cy: shift B")
    assert (ring(game, "A"), legal(game.position, BOB)) == ("bob 3", {"draw D"})


def test_each_special_is_taken_once_a_round_and_no_area_passes_level_three():
    table = {"tracks": {"special": "ann ann ann"}, "levels": {"A": 3, "B": 3, "C": 3}}
    supplies = {ANN: Supply(spent=("flip", "sway"))}
    after_extra = drawing({}, "ann: extra", supplies=supplies, **table).position
    assert legal(after_extra, ANN) == {"raise D", "regain flip", "regain sway", "done"}
    after_both = drawing({}, "ann: raise D; regain flip", supplies=supplies, **table).position
    assert legal(after_both, ANN) == {"extra", "done"}


def test_extra_order_comes_straight_after_the_seats_own():
    state = drawing({}, "cy: extra", tracks={"special": "cy"}).position.state
    assert state.placers == (BOB, BOB, CY, CY, ANN, ANN, BOB, BOB, CY, CY, CY, ANN, ANN)


def test_rivals_see_whose_token_it_is_and_whether_it_is_a_one_shot():
    state = drawing({"A": "ann surge, bob plus1"}).position.state
    stack = RULES.view(state, Viewer(BOB)).areas["A"].stack
    assert [(each.seat, each.one_shot, each.face) for each in stack] == [
        (ANN, True, None),
        (BOB, False, "plus1"),
    ]


def test_rivals_cannot_tell_which_one_shot_was_regained():
    table = {"tracks": {"special": "ann"}, "supplies": {ANN: Supply(spent=("sway", "flip"))}}
    games = [drawing({}, f"ann: regain {token}", **table) for token in ("sway", "flip")]
    for seat, is_alike in ((ANN, False), (BOB, True)):
        one, other = (RULES.view(game.position.state, Viewer(seat)) for game in games)
        assert (one == other) == is_alike


@pytest.mark.parametrize("bot", range(3))
def test_suggested_moves_beat_random_ones(bot):
    chance, progress = Random(bot), Progress(Position.opening(RULES, 3, ArrowOptions()))
    while not (position := progress.position).result:
        [seat] = position.waiting
        moves = position.legal(seat)
        suggested = RULES.suggest(RULES.view(position.state, Viewer(seat)), moves)
        progress.play(seat, Reading(suggested if seat == bot else chance.choice(moves)))
    assert position.result.winners == (bot,)
