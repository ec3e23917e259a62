import pytest

from bottlepost.domain.language.refusals import InvalidInput, NotFound, TooMany
from tests.support.post import BOB


def next_letter(party, name):
    return party.write(name, "board")[name]


def heard(party, name):
    remarks = party.service.talk.heard(party.player(name), party.id, None, 1000)
    return [remark.text for remark in remarks]


def test_chat_comes_once_with_each_players_next_letter(party):
    assert list(party.write("cy", "chat Good luck; you'll need it.")) == ["cy"]
    party.office.restart()
    asked = party.write("ann", "friends ural 1; write; write; chat Your go, Bob")["bob"]
    assert "| cy says: Good luck; you'll need it.\n\n| ann says: Your go, Bob\n" in asked.text
    assert "says:" not in next_letter(party, "bob").words


def test_whisper_reaches_one_and_leaves_no_trace_even_after_the_end(party):
    events = party.office.events(party.id)
    party.write("ann", "whisper Bob: leave Peru to me")
    assert party.office.events(party.id) == events
    assert "ann whispers to you: leave Peru to me" in next_letter(party, "bob").words
    assert "leave Peru" not in next_letter(party, "cy").words
    party.audit()
    assert [heard(party, name) for name in party.names] == [["leave Peru to me"]] * 2 + [[]]


@pytest.mark.parametrize("typed", ["whisper bo a secret", "whisper ann hello", "whisper bob"])
def test_whisper_is_never_sent_on_a_guess(party, typed):
    assert party.write("ann", typed)["ann"].kind == "refusal"
    assert heard(party, "ann") == []


@pytest.mark.parametrize(
    ("kind", "option", "is_allowed"),
    [("council", "", False), ("council", "whispers=on", True), ("bottle", "whispers=off", False)],
)
def test_game_can_forbid_whispers(office, kind, option, is_allowed):
    [answer] = office.post(office.start(kind, option)[BOB].reply("whisper red lead a heart"))
    assert ("does not allow whispers" not in answer.words) == is_allowed


def test_muted_player_is_not_heard_and_not_told(party):
    assert "you have muted bob." in party.write("ann", "mute bob")["ann"].words
    assert party.write("bob", "whisper ann psst")["bob"].kind == "notice"
    party.write("cy", "chat hello")
    assert (heard(party, "ann"), heard(party, "bob")) == (["hello"], ["psst", "hello"])
    assert "you have muted bob and cy." in party.write("ann", "mute")["ann"].words
    assert "you have muted bob." in party.write("ann", "unmute cy")["ann"].words
    assert "you have muted nobody." in party.write("ann", "unmute")["ann"].words


def test_talk_stays_text_and_plays_nothing_when_it_comes_back(party):
    code = party.latest["bob"].footer("Reply code")
    said = f"<b>x</b>\u202e {'y' * 52} ; resign; write \r\nresign {code}"
    party.service.talk.say(party.player("bob"), party.id, said)
    letter = next_letter(party, "ann")
    assert "&lt;b&gt;x&lt;/b&gt;" in letter.html
    assert "\u202e" not in letter.text
    assert code not in letter.words
    talk = letter.text[letter.text.index("| bob says") :].partition("\n\n")[0]
    assert "We found no command" in party.write("ann", talk)["ann"].words


def test_wrapped_remark_is_read_to_the_end_of_its_paragraph(party):
    first = "chat That was a close one, and I really did think that you were going to"
    # This may as well be a mistyped move, which must not be told to the table.
    assert party.write("ann", f"{first}\nwrite to Peru instead.")["ann"].kind == "refusal"
    party.write("ann", f"{first}\ngo to Peru instead.\n\nfriends ural 1")
    assert heard(party, "bob") == [f"{first[5:]} go to Peru instead."]
    assert party.moves == [("ann", "friends ural 1", "player")]


def test_sign_off_is_no_remark(party):
    party.write("ann", "friends ural 1\nChat soon!")
    assert heard(party, "bob") == []


def test_remark_goes_with_its_moves_or_not_at_all(party):
    assert party.write("ann", "friends japan 1\nchat Take that")["ann"].kind == "refusal"
    assert heard(party, "bob") == []


def test_talk_is_for_the_seated_and_has_limits(party):
    say, ann = party.service.talk.say, party.player("ann")
    with pytest.raises(NotFound):
        say(party.player("dee"), party.id, "hello")
    for text in (" \u200b", "x" * 501):
        with pytest.raises(InvalidInput):
            say(ann, party.id, text)
    for number in range(100):
        say(ann, party.id, f"remark {number}")
    with pytest.raises(TooMany):
        say(ann, party.id, "one more")
    assert [next_letter(party, "bob").text.count("ann says") for _ in range(3)] == [50, 50, 0]


def test_talk_after_the_end_has_a_letter_of_its_own(seat):
    party = seat("council", 4, options={"years": 1})
    party.play_until(lambda: party.view().has_ended)
    party.post()
    party.write("dee", "mute")
    letters = party.write("ann", "chat Well played")
    assert sorted(letters) == ["ann", "bob", "cy"]
    assert "ann says: Well played" in letters["bob"].words


def test_forgotten_players_talk_is_erased(party):
    party.write("ann", "chat I live at number nine")
    party.service.forgetting.forget(party.player("ann"))
    assert heard(party, "bob") == []


@pytest.mark.parametrize(
    "secret", ["whisper bob let us stop cy", "friends ural 1", "respond never"]
)
def test_command_after_a_remark_is_not_told_to_the_table(party, secret):
    assert "a line of its own" in party.write("ann", f"chat Good luck; {secret}")["ann"].words
    assert heard(party, "cy") == []


def test_signature_under_a_long_remark_is_not_part_of_it(party):
    said = "Good luck everybody, and may the best correspondent win it all"
    party.write("ann", f"chat {said}\nAnn Smith, 555 0199")
    assert heard(party, "cy") == [said]
