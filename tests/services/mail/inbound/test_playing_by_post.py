import pytest

from tests.support.letters import SERVICE, fresh
from tests.support.post import ANN, BOB


@pytest.fixture
def turn(office):
    """Ann's first letter of a game against two bots."""
    return office.start_with_bots()


def free_actions(office, letter):
    """Play on until Ann has made friends and has two actions left."""
    while "with 2 actions left" not in letter.words:
        letter = office.answer(letter, letter.example)
    return letter


def test_move_that_leads_to_the_next_decision_gets_one_letter(office, turn):
    answer = office.answer(turn, turn.example)
    assert (answer.kind, answer.message["Subject"]) == ("turn", turn.message["Subject"])
    assert f'We read "{turn.example}". You made 1 friend in' in answer.words
    assert "The game began" not in answer.words
    assert "(+1)" in answer.text
    assert answer.footer("Receipt") == office.view(turn.game).receipt


@pytest.mark.parametrize("typed", ["write; write", "Hi,\n\n1. Write.\n2. write\n\nThanks, Ann"])
def test_several_moves_go_in_one_letter(office, turn, typed):
    answer = office.answer(free_actions(office, turn), typed)
    assert 'We read "write" and "write". You wrote a letter' in answer.words


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("freinds peru 9", 'Did you mean "friends peru 9"?'),
        ("friends east 1", "Which is it?"),
        ("write", "A turn begins with making friends"),
        ("EXAMPLE\nwirte", 'Did you mean "write"?'),
        ("EXAMPLE; dance", '"dance" is not a move'),
        ("name Annie\nfriends peru 9", "Nothing was played or changed"),
        ("hlep", 'Did you mean "help"?'),
    ],
)
def test_bad_move_changes_nothing_and_asks_again(office, turn, typed, reason):
    before = office.view(turn.game)
    refusal = office.answer(turn, typed.replace("EXAMPLE", turn.example))
    assert refusal.kind == "refusal"
    assert reason in refusal.words
    assert office.view(turn.game) == before
    assert office.answer(refusal, refusal.example).kind == "turn"


def test_draw_stands_when_the_move_after_it_is_refused(office, turn):
    refusal = office.answer(free_actions(office, turn), "bottle\nfriends peru 99")
    assert refusal.kind == "refusal"
    assert 'We played "bottle", which uncovered something' in refusal.words
    assert "with 1 action left" in refusal.words


def test_answer_to_an_old_letter_is_refused_with_the_present_position(office, turn):
    present = office.answer(turn, turn.example)
    refusal = office.answer(turn, present.example)
    assert "answers an earlier question" in refusal.words
    assert refusal.example == present.example
    assert refusal.footer("Receipt") == present.footer("Receipt")


@pytest.mark.parametrize("typed", ["EXAMPLE", "help", "friends peru 9"])
def test_same_letter_twice_is_handled_once_even_across_a_restart(office, turn, typed):
    reply = turn.reply(typed.replace("EXAMPLE", turn.example))
    assert office.receive(reply) == "answered"
    office.restart()
    assert office.receive(reply) == "duplicate"
    assert len(office.deliver()) == 1


def test_another_letter_under_the_same_message_id_is_not_lost(office, turn):
    first, second = turn.reply("help"), turn.reply(turn.example)
    second.replace_header("Message-ID", first["Message-ID"])
    office.post(first)
    assert [letter.kind for letter in office.post(second)] == ["turn"]


def test_letter_with_no_command_gets_a_short_answer_that_asks_again(office, turn):
    answer = office.answer(turn, "What a nice game. See you!")
    assert "We found no command" in answer.words
    assert answer.example == turn.example
    assert len(answer.text) < len(turn.text) / 2


def test_old_letter_still_serves_for_board_help_rules_and_games(office, turn):
    present = office.answer(turn, turn.example)
    board = office.answer(turn, "Board")
    assert (board.kind, board.example) == ("turn", present.example)
    assert "find LAND N" in office.answer(turn, "Help?").words
    assert "OUR RULINGS" in office.answer(turn, "rules").words
    games = office.answer(turn, "games")
    assert f"game {turn.game} (ann, bot-blue, bot-green). It is your move." in games.words


def test_reply_to_the_help_plays_in_the_game(office, turn):
    assert office.answer(office.answer(turn, "help"), turn.example).kind == "turn"


def test_fresh_letter_can_fetch_a_lost_board(office, turn):
    assert office.write(ANN, "board").example == turn.example
    second = office.start_with_bots()
    assert "You have several games" in office.write(ANN, "board").words
    assert office.write(ANN, f"board {second.game.upper()}").game == second.game
    assert "not taken a seat" in office.write(BOB, f"board {second.game}").words


def test_name_changes_at_every_table(office, turn):
    assert "know you as Änne" in office.answer(turn, "name Änne").words
    assert office.view(turn.game).names[0] == "Änne"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("name BOB", "is taken"),
        ("name Ann Lee", "one word"),
        ("name <b>", "cannot be a name"),
        ("name bot-red", "has a meaning of its own"),
        ("name", "Put the name that you want"),
    ],
)
def test_bad_name_is_explained(office, turn, typed, reason):
    office.service.players.register("bob")
    assert reason in office.answer(turn, typed).words


def test_players_own_name_below_a_move_is_a_signature(office, turn):
    assert office.answer(turn, f"{turn.example}\nWhite").kind == "refusal"
    office.answer(turn, "name White")
    assert office.answer(turn, f"{turn.example}\nWhite").kind == "turn"


def test_player_named_like_a_command_makes_no_line_of_ours_one(office, turn):
    office.answer(turn, "name write")
    result = office.answer(office.answer(turn, "resign"), "yes")
    assert "~ write: 0 points" in result.text


def test_resigning_needs_a_plain_yes_and_hands_the_seat_to_a_bot(office):
    turn = office.start()[ANN]
    confirm = office.answer(turn, "I resign.")
    assert confirm.kind == "confirm"
    assert '"yes" or "no" alone' in office.answer(confirm, "yes, one day").words
    assert office.view(turn.game).is_asked
    answers = office.post(confirm.reply("yes"))
    assert "ann resigned, and a bot took over" in next(a for a in answers if a.to == ANN).words
    assert office.view(turn.game, BOB).scene.step > 0
    assert "A bot plays that seat" in office.answer(turn, turn.example).words


def test_last_person_to_resign_gets_the_record(office, turn):
    result = office.answer(office.answer(turn, "resign"), "yes")
    assert result.kind == "result"
    assert b'"type":"game.seed_drawn"' in result.attachment(".jsonl")
    assert "The game was abandoned" in office.answer(turn, turn.example).words


def test_stranger_who_writes_prose_is_told_how_to_start(office):
    answer = office.write(BOB, "Hello, Pat sent me.\nCall me")
    assert "We found no command" in answer.words
    assert office.answer(answer, answer.example).kind == "confirm"


def test_address_beyond_ascii_can_play(office):
    [confirm] = office.post(fresh("zoë@example.org", "new bottle bot bot", SERVICE))
    assert "To: zoë@example.org".encode() in confirm.raw
