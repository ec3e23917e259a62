import pytest

from bottlepost.services.store import limits
from tests.support.letters import SERVICE, fresh
from tests.support.post import ANN, BOB, CY, by_address

OTHER = "ann@work.example"


@pytest.fixture
def turn(office):
    return office.start_with_bots()


def moves_made(office, turn):
    return office.view(turn.game).scene.step


@pytest.mark.parametrize("place", ["address", "parent", "footer"])
def test_token_counts_from_any_one_of_its_three_places_in_any_case(office, turn, place):
    footer = f"\n\n> {turn.footer('Reply code').upper()}" if place == "footer" else ""
    to = turn.message["Reply-To"].upper() if place == "address" else SERVICE
    message = fresh(ANN.upper(), turn.example + footer, to)
    if place == "parent":
        message["In-Reply-To"] = turn.message["Message-ID"]
    assert [letter.kind for letter in office.post(message)] == ["turn"]


def test_address_wins_over_the_parent_and_the_parent_over_the_footer(office, turn):
    second = office.answer(turn, turn.example)
    message = turn.reply(second.example)
    message.replace_header("To", second.message["Reply-To"])
    [third] = office.post(message)
    message = turn.reply(third.example)
    message.replace_header("To", SERVICE)
    message.replace_header("In-Reply-To", third.message["Message-ID"])
    assert [letter.kind for letter in [third, *office.post(message)]] == ["turn", "turn"]


@pytest.mark.parametrize(
    ("old", "new"), [("-0-1-", "-0-2-"), ("-0-1-", "-1-1-"), ("-0-1-", "-9-1-")]
)
def test_altered_token_plays_nothing(office, turn, old, new):
    [answer] = office.post(fresh(ANN, turn.example, turn.message["Reply-To"].replace(old, new)))
    assert (answer.kind, answer.game) == ("refusal", None)
    assert "a code that we did not issue" in answer.words
    assert moves_made(office, turn) == 0


def test_move_without_a_token_plays_nothing_and_fetches_the_letter_to_answer(office, turn):
    refusal = office.write(ANN, turn.example)
    assert "counts only in a reply to a letter of its game" in refusal.words
    assert moves_made(office, turn) == 0
    assert office.answer(refusal, refusal.example).kind == "turn"


@pytest.mark.parametrize("typed", ["name Eve", "resign", "stop"])
def test_forged_sender_changes_nothing_without_the_owners_yes(office, turn, typed):
    message = fresh(ANN, f"{typed}\nyes")
    message["Reply-To"] = "eve@example.com"
    [confirm] = office.post(message)
    assert (confirm.kind, confirm.to) == ("confirm", ANN)
    view = office.view(turn.game)
    assert (view.names[0], view.is_asked) == ("ann", True)


def test_right_token_from_an_unknown_address_asks_the_player(office, turn):
    question = office.answer(turn, turn.example, sender=OTHER)
    assert (question.to, question.kind) == (ANN, "confirm")
    assert moves_made(office, turn) == 0
    office.answer(question, "yes", sender=OTHER)
    answer = office.answer(turn, turn.example, sender=OTHER)
    assert (answer.to, answer.kind) == (ANN, "turn")
    # Ann vouched for the address, but its owner has not: it is still theirs to register.
    assert office.service.players.at(OTHER) is None


def test_disowned_address_is_not_asked_about_again_and_cannot_act(office, turn):
    question = office.answer(turn, turn.example, sender=OTHER)
    office.answer(question, "no")
    assert office.post(turn.reply(turn.example, OTHER)) == []
    assert office.post(question.reply("name Eve", OTHER)) == []
    assert office.view(turn.game).names[0] == "ann"


def test_forwarded_letter_does_not_let_a_rival_move_or_see(office):
    turn = office.start()[ANN]
    answers = office.post(turn.reply(f"board\n{turn.example}", sender=BOB))
    assert [(answer.to, answer.kind) for answer in answers] == [(ANN, "confirm")]
    assert moves_made(office, turn) == 0


def test_automatic_reply_is_neither_played_nor_answered(office, turn):
    message = turn.reply(turn.example)
    message["Auto-Submitted"] = "auto-replied"
    assert office.post(message) == []
    assert moves_made(office, turn) == 0


def test_stranger_gets_one_invitation_until_they_answer(office):
    first = office.open_table(f"new bottle {BOB} bot")
    assert set(office.open_table(f"new bottle {BOB} bot bot")) == {ANN}
    answers = office.post(first[BOB].reply("yes"))
    assert [letter.kind for letter in answers if letter.to == BOB].count("invitation") == 1


def test_held_invitation_goes_out_when_the_game_before_it_is_called_off(office):
    first = office.open_table()
    second = office.open_table(f"new bottle {BOB} bot")
    office.post(first[CY].reply("no"))
    office.wait(minutes=1)
    assert [(each.to, each.game) for each in office.deliver()] == [(BOB, second[ANN].game)]


def test_held_invitation_goes_out_when_the_limit_allows(office):
    for _ in range(limits.LETTERS_TO_STRANGER.most):
        office.write(BOB, "help")
    assert set(office.open_table(f"new bottle {BOB} bot")) == {ANN}
    office.wait(days=1)
    assert [(each.to, each.kind) for each in office.deliver()] == [(BOB, "invitation")]


def test_stop_declines_and_refuses_future_invitations(office):
    letters = office.open_table()
    answers = by_address(office.post(letters[BOB].reply("Unsubscribe")))
    assert "was declined" in answers[ANN].words
    assert set(office.open_table(f"new bottle {BOB} bot")) == {ANN}
    resumed = office.post(answers[BOB].reply("resume"))
    assert {letter.kind for letter in resumed} == {"invitation", "notice"}


def test_turn_that_fell_due_while_stopped_comes_on_resuming(office):
    letters = office.open_table()
    stopped = office.answer(letters[ANN], "stop")
    office.post(letters[BOB].reply("yes"))
    assert {letter.to for letter in office.post(letters[CY].reply("yes"))} == {BOB, CY}
    assert "turn" in [letter.kind for letter in office.post(stopped.reply("resume"))]


def test_strangers_cannot_make_much_mail_go_to_one_mailbox(office):
    senders = [f"victim+{number}@example.org" for number in range(15)]
    answers = [each for sender in senders for each in office.post(fresh(sender, "help; games"))]
    assert len(answers) == limits.LETTERS_TO_STRANGER.most
    office.wait(days=1)
    assert office.write("victim@example.org", "help").kind == "notice"


def test_out_of_office_that_answers_everything_causes_no_loop(office, turn):
    letters, answered = [turn], 0
    while letters := office.post(letters[0].reply("I am away until Monday.")):
        answered += 1
        assert ("This is the last such letter" in letters[0].words) == (answered == 3)
    assert answered == 3
    assert "not sure what you meant" in office.answer(turn, "some friends, maybe").words
    moved = office.answer(turn, turn.example)
    assert "no command" in office.answer(moved, "Thanks!").words


def test_player_past_the_hourly_limit_is_told_once_and_can_still_move(office, turn):
    replies = [turn.reply("games") for _ in range(limits.ANSWERS_TO_PLAYER.most + 2)]
    assert [office.receive(reply) for reply in replies][-3:] == ["answered", *["held-back"] * 2]
    *answers, notice = office.deliver()
    assert len(answers) == limits.ANSWERS_TO_PLAYER.most
    assert "many letters that changed nothing" in notice.words
    assert office.receive(turn.reply(turn.example)) == "answered"


def test_limits_can_be_lifted(new_office):
    office = new_office(rate_limits=False)
    assert {office.receive(fresh(BOB, "help")) for _ in range(15)} == {"answered"}
