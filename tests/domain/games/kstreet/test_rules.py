from random import Random

import pytest

from bottlepost.domain.games.kstreet import events
from bottlepost.domain.rules.phrase import Reading
from bottlepost.domain.rules.position import Position, Progress
from bottlepost.domain.rules.seats import SPECTATOR, Viewer
from tests.support.kstreet import (
    ANN,
    BOB,
    CY,
    EIGHTS,
    RULES,
    after,
    position_after,
    progress_of,
    reach,
    table,
)
from tests.support.sheets import legal

DEAL = "5H 2S 8H AD KC  5C 6C 8H 8S 9C  QD JD"


def test_each_seat_takes_five_cards_in_turn_and_sees_only_its_own():
    board = RULES.view(position_after(top=DEAL).state, Viewer(BOB))
    assert [column.laid for column in board.columns] == [("AH1",), ("AS1",), ("AD1",), ("AC1",)]
    assert (board.seats[ANN].hand, board.seats[ANN].cards, board.deck) == (None, 5, 90)
    assert set(board.seats[BOB].hand) == {"5C", "6C", "8H", "8S", "9C"}


def test_card_goes_on_its_empty_space_and_an_ace_founds_at_either_end():
    plays = {"5H1", "2S1", "8H1", "KC1", "AD left", "AD right"}
    assert legal(position_after(top=DEAL), ANN) == {f"play {each}" for each in plays}


def test_other_cards_found_only_beside_their_rank_in_the_end_column():
    moves = legal(position_after("ann: play 8H1", "ann: pass", top=DEAL), BOB)
    assert {move for move in moves if "8" in move} == {"play 8S1", "play 8H left", "play 8S left"}


def test_columns_are_numbered_by_founding_and_not_by_place():
    position = table(hands=["AH AH", "AS"])
    position = after(position, "play AH right", "pass", "play AS left", "pass", "play AH left")
    assert position.state.grid.columns == ("H3", "S2", "H1", "S1", "D1", "C1", "H2")


def test_example_turn_of_the_rule_page():
    opening = ["ann: play 5H1", "ann: call AH1", "bob: play 5C1", "bob: call AD1"]
    position = position_after(*opening, "ann: play 2S1", "ann: call AH1 2S1", top=DEAL)
    assert (position.waiting, position.scores) == ((BOB,), (2, 1))
    board = RULES.view(after(position, "play 6C1", "call AD1 AS1").state, SPECTATOR)
    assert (board.seats[ANN].cards, board.columns[1].controller) == (5, None)


def test_seat_with_no_play_is_asked_only_to_call_and_still_draws():
    position = table("8S1", hands=["8S"], deck="2H")
    assert legal(position, ANN) == {"call AH1", "call AS1", "call AD1", "call AC1", "pass"}
    assert after(position, "pass").state.hands[ANN] == ("8S", "2H")


def test_seat_that_can_only_pass_is_still_asked():
    assert legal(table(lobbyists=["3H1 5H1 7H1", ""]), ANN) == {"pass"}


def test_entering_needs_a_free_ace_but_no_control():
    position = table(lobbyists=["AS1", "2H1 3H1 AD1"])
    assert {m for m in legal(position, ANN) if len(m.split()) == 2} == {"call AH1", "call AC1"}


@pytest.mark.parametrize(
    ("lobbyists", "can_climb"),
    [
        (["8H1", ""], True),
        (["8H1", "2H1"], False),
        (["8H1 3H1", "2H1", "4H1"], True),
        (["8H1 3H1", "2H1 4H1"], False),
        (["8H1 9H1", ""], False),
    ],
)
def test_climbing_needs_a_free_card_and_more_lobbyists_than_each_rival(lobbyists, can_climb):
    assert ("9H1" in reach(table("9H1", lobbyists), "8H1")) == can_climb


@pytest.mark.parametrize(
    ("start", "ends"),
    [
        ("8H1", {"9H1", "8S1", "9S1"}),
        ("8S1", {"9S1", "8H1", "8D1", "8C1", "9C1"}),
        ("8D1", {"9D1", "8S1", "9S1", "8C1", "9C1"}),
        ("8C1", {"9C1", "8D1", "8S1", "9S1"}),
    ],
)
def test_leaving_red_offers_a_step_up_and_leaving_black_a_step_on(start, ends):
    assert reach(table(EIGHTS, [start, ""]), start) == ends


def test_fast_track_runs_on_over_any_number_of_black_cards():
    position = table("8S2 8C2 8H2 8D2 9D2", ["8C1", ""], columns="H1 S1 D1 C1 S2 C2 H2 D2")
    assert reach(position, "8C1") == {"8S2", "8C2", "8H2", "8D2", "9D2"}


@pytest.mark.parametrize("lobbyists", [["8C1", "8D1"], ["8C1 8D1", ""]])
def test_fast_track_passes_over_nobody(lobbyists):
    assert reach(table(EIGHTS, lobbyists), "8C1") == {"9C1"}


def test_arriving_lobbyist_counts_towards_control():
    assert "9S1" in reach(table(EIGHTS, ["8H1 2S1", "3S1"]), "8H1")
    assert "9S1" not in reach(table(EIGHTS, ["8H1", "3S1"]), "8H1")


def test_reaching_the_president_wins_before_any_draw():
    position = after(table(lobbyists=["KH1", "KS1 KD1"], deck="2H"), "call KH1 president")
    assert (position.result.winners, position.scores) == ((ANN,), (14, 13))
    assert position.state.deck == ("2H",)


@pytest.mark.parametrize(
    ("rival", "path"), [("", ("KH1", "president")), ("2H1", ("KH1", "KS1", "president"))]
)
def test_president_is_reached_by_the_fast_track_when_the_direct_way_is_shut(rival, path):
    progress = progress_of(table("KS1", ["KH1", rival]), "call KH1 president")
    assert events.LobbyistMoved(ANN, path) in progress.events


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_game_jams_after_five_idle_turns_for_each_seat(seats):
    position = after(table(lobbyists=[""] * seats), *["pass"] * (5 * seats - 1))
    assert position.result is None
    assert after(position, "pass").result.winners == tuple(range(seats))


@pytest.mark.parametrize(
    ("move", "idle_turns"), [("call 8H1 8S1", 3), ("call 8H1 9H1", 0), ("call AH1", 0)]
)
def test_crossing_is_idle_but_rising_and_entering_are_not(move, idle_turns):
    position = after(table(EIGHTS, ["8H1", ""]), "pass", "pass", move)
    assert position.state.idle_turns == idle_turns


def test_turn_with_a_card_played_or_drawn_is_not_idle():
    assert after(table(hands=["", "2H"]), "pass", "play 2H1", "pass").state.idle_turns == 0
    assert after(table("8S1", deck="8S"), "pass").state.idle_turns == 0


@pytest.mark.parametrize(
    ("lobbyists", "winners"),
    [
        (["8H1 8S1 8D1", "9C1", ""], (BOB,)),
        (["9H1 2S1 2D1", "9C1 3C1", "8D1 7D1"], (BOB,)),
        (["9H1 3S1", "9C1 3C1", "9D1 3D1 AD1"], (CY,)),
        (["9H1 3S1", "9C1 2C1", "3D1 9D1"], (ANN, CY)),
    ],
)
def test_jam_goes_to_the_highest_lobbyist_then_the_second_then_the_third(lobbyists, winners):
    assert after(table(lobbyists=lobbyists), *["pass"] * 15).result.winners == winners


def test_bot_takes_a_win():
    position = table("QS1 KS1", ["KH1 JS1", ""])
    move = RULES.suggest(RULES.view(position.state, Viewer(ANN)), position.legal(ANN))
    assert str(move) == "call KH1 president"


def test_bot_stops_a_rival_who_is_about_to_win():
    position = table("2H1", ["2S1", "KH1"])
    move = RULES.suggest(RULES.view(position.state, Viewer(ANN)), position.legal(ANN))
    assert str(move).endswith("H1")


@pytest.mark.parametrize("bot", [ANN, BOB])
def test_bot_beats_random_play(bot):
    chance = Random(bot)
    progress = Progress(Position.opening(RULES, 2, RULES.options_type()))
    progress.shuffle(tuple(chance.sample(progress.wants.items, 100)))
    while not (position := progress.position).result:
        [seat] = position.waiting
        moves, board = position.legal(seat), RULES.view(position.state, Viewer(seat))
        move = RULES.suggest(board, moves) if seat == bot else chance.choice(moves)
        progress.play(seat, Reading(move))
    assert position.result.winners == (bot,)
