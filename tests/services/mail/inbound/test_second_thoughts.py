"""Previewing, correcting and taking back moves by mail."""

import pytest

from tests.support.party import in_the_pub

TURN = "friends ural 1; write; write"


def write(party, name, text, letter=None):
    party.office.wait(seconds=5)
    party.office.receive((letter or party.latest[name]).reply(text))
    return party.post()


def sealed(party):
    return party.view().scene.sealed_answer, party.view().plans.plan


@pytest.mark.parametrize("replies_to", ["question", "receipt"])
@pytest.mark.parametrize(
    "text",
    [
        "Sorry, too much. I meant: bid 200",
        "instead bid 200",
        "Instead, I will bid 200 please",
        "undo\nbid 200",
        "undo; bid 200",
        "bid 200 instead",
        "sorry I meant 200",
        "Correction: bid 200",
        "Actually, bid 200",
        "Sorry!\nbid 200",
        "No wait, make that two hundred",
        "Please ignore my last email. bid 200",
    ],
)
def test_a_correction_changes_a_sealed_answer(seat, text, replies_to):
    party = in_the_pub(seat)
    question = party.latest["ann"]
    write(party, "ann", "bid 500")
    letters = write(party, "ann", text, question if replies_to == "question" else None)
    assert list(letters) == ["ann"]
    assert 'We took back your "bid 500", and played "bid 200".' in letters["ann"].words
    assert sealed(party) == ("bid 200", ())


def test_one_question_can_be_corrected_twice(seat):
    party = in_the_pub(seat)
    question = party.latest["ann"]
    for text in "bid 500", "I meant bid 300", "Sorry, I meant bid 200":
        write(party, "ann", text, question)
    assert sealed(party) == ("bid 200", ())


@pytest.mark.parametrize("letter", ["receipt", "latest"])
@pytest.mark.parametrize("text", ["Sorry, too much. I meant: bid 200", "Oops, typo\nbid 200"])
def test_a_correction_that_comes_too_late_is_refused_and_is_never_played(seat, text, letter):
    party = in_the_pub(seat)
    receipt = write(party, "ann", "bid 500")["ann"]
    write(party, "bob", "bid 100")
    write(party, "cy", "bid 100")
    version = party.view().version
    answer = write(party, "ann", text, receipt if letter == "receipt" else None)["ann"]
    assert "Nothing was played or changed." in answer.words
    assert (party.view().version, party.view().plans.plan) == (version, ())


@pytest.mark.parametrize("text", ["Sorry, I meant friends china 1", "Actually, friends china 1"])
def test_a_correction_that_needs_agreement_is_refused_and_says_how_to_ask(seat, text):
    party = seat()
    write(party, "ann", TURN)
    write(party, "bob", "friends egypt 1")
    answer = write(party, "ann", text)["ann"]
    assert f'Your "{TURN}" stands: someone else has moved since.' in answer.words
    assert 'Reply "undo" to ask to take back' in answer.words
    assert party.view().plans.plan == ()


def test_a_bare_second_move_waits_and_its_answer_offers_instead(seat):
    party = in_the_pub(seat)
    write(party, "ann", "bid 500")
    answer = write(party, "ann", "bid 200")["ann"]
    assert answer.text.split("\n\n")[1].startswith('Your "bid 500" stands.')
    assert 'Reply "instead bid 200" to change your last move' in answer.words
    assert sealed(party) == ("bid 500", ("bid 200",))
    assert "dropped" not in write(party, "ann", "instead bid 200")["ann"].words
    assert sealed(party) == ("bid 200", ())


def test_a_second_answer_to_the_same_letter_is_offered_as_a_change(seat):
    party = in_the_pub(seat)
    question = party.latest["ann"]
    write(party, "ann", "bid 500")
    assert '"bid 500" stands' in write(party, "ann", "bid 200", question)["ann"].words
    assert sealed(party) == ("bid 500", ())
    write(party, "ann", "yes")
    assert sealed(party) == ("bid 200", ())


@pytest.mark.parametrize(
    "text", ["Change my bid to 200", "bid 200, not 500", "Can I change that to 200?"]
)
def test_what_may_be_a_correction_is_offered_as_one(seat, text):
    party = in_the_pub(seat)
    write(party, "ann", "bid 500")
    assert '"R1" or "instead bid 200"' in write(party, "ann", text)["ann"].words
    assert sealed(party) == ("bid 500", ())
    write(party, "ann", "R1")
    assert sealed(party) == ("bid 200", ())


@pytest.mark.parametrize(
    ("first", "text", "taken_back", "played"),
    [
        ("friends ural 1", "sorry I meant China", "friends ural 1", "friends china 1"),
        (TURN, "I meant: friends china 1; write; write", TURN, "friends china 1; write; write"),
    ],
)
def test_a_correction_replaces_moves_of_ones_turn(seat, first, text, taken_back, played):
    party = seat()
    write(party, "ann", first)
    answer = write(party, "ann", text)["ann"]
    assert f'We took back your "{taken_back}", and played "{played}".' in answer.words


def test_a_correction_of_one_move_among_several_keeps_the_rest(seat):
    party = seat()
    write(party, "ann", TURN)
    answer = write(party, "ann", "Sorry, I meant China")["ann"]
    assert '"R1" or "instead friends china 1; write; write"' in answer.words


@pytest.mark.parametrize(
    "letters",
    [
        ["Sorry for the delay.\nwrite"],
        ["Actually, write"],
        ["I meant to answer sooner. write"],
        ["friends mars 9", "Sorry, I meant:\nwrite"],
        ["preview bottle", "No, sorry, I meant:\nwrite"],
    ],
)
def test_words_about_the_open_question_take_nothing_back(seat, letters):
    party = seat()
    for text in "friends ural 1", *letters:
        write(party, "ann", text)
    assert [move for _, move, _ in party.moves] == ["friends ural 1", "write"]
    assert party.count("game.taken_back") == 0


@pytest.mark.parametrize("text", ["undo", "Undo that, please", "undo my last move", "undo?"])
def test_undo(seat, text):
    party = seat()
    write(party, "ann", TURN)
    asked = party.latest["bob"]
    letters = write(party, "ann", text)
    assert f'We took back your "{TURN}".' in letters["ann"].words
    assert "ann took back a move" in letters["bob"].words
    assert "cy" not in letters
    write(party, "ann", TURN)
    assert "earlier question" in write(party, "bob", "friends egypt 1", asked)["bob"].words
    assert party.view().scene.step == 3


def test_undo_tapped_twice_takes_back_one_move(seat):
    party = seat()
    write(party, "ann", "friends ural 1")
    letter = write(party, "ann", "write")["ann"]
    for _ in range(2):
        write(party, "ann", "undo", letter)
    assert party.view().scene.step == 1


def test_everyday_words_for_undo_are_offered(seat):
    party = seat()
    write(party, "ann", TURN)
    assert '"R1" or "undo"' in write(party, "ann", "Can I take that back?")["ann"].words
    assert party.view().scene.step == 3
    write(party, "ann", "yes please")
    assert party.view().scene.step == 0


def proposed(seat):
    party = seat()
    write(party, "ann", TURN)
    write(party, "bob", "friends egypt 1")
    return party, write(party, "ann", "undo")


@pytest.mark.parametrize("text", ["allow", "undo", "Yes", "Sure, go ahead", "fine by me"])
def test_the_table_is_told_what_it_agrees_to(seat, text):
    party, letters = proposed(seat)
    assert (
        "May ann take back a move? The game would go back to its start, and 4 moves by ann and bob "
        "would be undone. That is: ann made 1 friend in Ural."
    ) in letters["cy"].words
    write(party, "cy", text)
    letters = write(party, "bob", "allow")
    assert party.view().scene.step == 0
    assert all("as the table agreed" in letters[name].words for name in party.names)


@pytest.mark.parametrize("text", ["continue", "No, sorry"])
def test_anyone_can_refuse_and_a_late_allow_takes_nothing_back(seat, text):
    party, letters = proposed(seat)
    write(party, "cy", text)
    assert "Nobody is asking" in write(party, "bob", "allow", letters["bob"])["bob"].words
    assert party.view().scene.step == 4


@pytest.mark.parametrize("text", [f"preview {TURN}", "Preview:\nfriends ural 1\nwrite\nwrite"])
def test_a_preview_shows_the_board_and_one_word_plays_it(seat, text):
    party = seat()
    version = party.view().version
    letters = write(party, "ann", text)
    assert (list(letters), party.view().version) == (["ann"], version)
    assert "You made 1 friend in Ural." in letters["ann"].words
    assert "The preview stops here, before bob" in letters["ann"].words
    assert letters["ann"].example == TURN
    write(party, "ann", "yes")
    assert "; ".join(move for _, move, _ in party.moves) == TURN


@pytest.mark.parametrize(
    "text", ["preview", "friends ural 1\npreview write", "Could you preview friends ural 1?"]
)
def test_a_letter_that_asks_for_a_preview_never_plays(seat, text):
    party = seat()
    write(party, "ann", text)
    assert party.moves == []


def test_a_table_is_opened_with_its_rule_for_take_backs(office):
    letter = office.write("ann@example.org", "new bottle bot bot undo=always")
    assert "even after a card has been seen" in letter.words
    letter = office.write("ann@example.org", "new bottle bot bot undo=never")
    assert "It is on, off or always." in letter.words


def test_undo_in_reply_to_an_earlier_letter_is_no_consent(seat):
    party = seat()
    write(party, "ann", TURN)
    receipt = write(party, "bob", "friends egypt 1")["bob"]
    write(party, "ann", "undo")
    write(party, "cy", "No problem")
    assert (
        'We took back your "friends egypt 1"' in write(party, "bob", "undo", receipt)["bob"].words
    )
    assert party.view().scene.step == 3


@pytest.mark.parametrize("first", ["friends ural 1", TURN])
@pytest.mark.parametrize(
    "text",
    [
        "I want to undo my last move and play this:\nfriends china 1",
        "Can I take that back?\nfriends china 1",
        "Replace that with:\nfriends china 1",
        "Change my move to:\nfriends china 1",
        "That was wrong.\nfriends china 1",
        "Not Ural!\nfriends china 1",
        "I meant to add friends china 1",
        "I meant friends china 1 too",
    ],
)
def test_words_that_may_be_about_the_last_move_change_nothing_by_themselves(seat, first, text):
    party = seat()
    write(party, "ann", first)
    before = party.view()
    assert '"R1"' in write(party, "ann", text)["ann"].words
    assert party.view() == before


@pytest.mark.parametrize(
    "text", ["Can I take that back?\nbid 200", "bid 200 instead of 300", "Oops\nbid 200"]
)
def test_nor_are_they_played_in_the_next_round(seat, text):
    party = in_the_pub(seat)
    for name in party.names:
        write(party, name, "bid 300")
    assert 'Your "bid 300" stands' in write(party, "ann", text)["ann"].words
    assert sealed(party) == (None, ())


def test_a_correction_after_a_plan_may_be_of_either(seat):
    party = in_the_pub(seat)
    write(party, "ann", "bid 500; bid 300")
    answer = write(party, "ann", "Sorry, I meant 200")["ann"]
    assert '"instead bid 200"' in answer.words
    assert '"R2" or "bid 200"' in answer.words


@pytest.mark.parametrize("opening", ["perview ", "preveiw:\n", "What would happen if I played:\n"])
def test_a_near_miss_of_preview_is_a_preview(seat, opening):
    party = seat()
    assert "A preview of" in write(party, "ann", f"{opening}friends ural 1")["ann"].words


def test_a_move_that_is_spelled_twice_after_an_apology_is_not_played_once(seat):
    party = seat()
    write(party, "ann", "friends ural 1")
    write(party, "ann", "Sorry, write; write")
    assert party.view().scene.step == 3
