"""Offers, plans and refusals, as a player meets them by mail and over HTTP."""

import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from bottlepost.services.mail.inbound import reader
from tests.support.letters import fresh
from tests.support.party import Party
from tests.support.sampling import each_kind

URAL, INDIA = (("ann", f"friends {land} 1", "player") for land in ("ural", "india"))


@pytest.fixture
def party(office):
    return Party(office)


@pytest.fixture
def offer(party):
    return party.write("ann", "Ural or India, I can't decide")["ann"]


def test_offer_quotes_the_line_and_plays_nothing(party, offer):
    assert (offer.kind, party.moves, offer.example) == ("refusal", [], URAL[1])
    assert 'what you meant by "Ural or India' in offer.words
    assert re.search("R1.*send 1 friend to Ural.*R2.*send 1 friend to India", offer.words)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("yes", URAL),
        ("Hi,\n\nYes please!\n\nAnn", URAL),
        ("ok", URAL),
        ("Yes, that's what I meant", URAL),
        ("That's right", URAL),
        ("yes\nActually, R2", INDIA),
        ("r2", INDIA),
        ("No, R2", INDIA),
        ("Yes\nR2", INDIA),
        ("Thanks.\nR2. Sorry for the confusion", INDIA),
        ("Yes, R2 please", INDIA),
        ("the second one", INDIA),
        ("India", INDIA),
        ("Yes, India", INDIA),
        ("No, India", INDIA),
    ],
)
def test_offer_is_taken_by_yes_by_its_label_or_in_other_words(party, offer, typed, move):
    party.write("ann", typed)
    assert party.moves[:1] == [move]


@pytest.mark.parametrize(
    "typed",
    [
        "no",
        "No thanks",
        "Yes, maybe",
        "Yes, the latter",
        "OK, both are wrong",
        "Ok I resign",
        "Yes, but wait",
        "not R1",
        "R5",
        "yes?",
    ],
)
def test_offer_that_is_not_taken_plays_nothing(party, offer, typed):
    assert party.write("ann", typed)["ann"].kind == "refusal"
    assert party.moves == []


def test_yes_takes_the_offer_of_the_letter_that_it_answers_and_only_once(party, offer):
    party.write("ann", "Maybe India")
    party.office.post(offer.reply("yes"))
    [again] = party.office.post(offer.reply("Yes"))
    assert "earlier question" in again.words
    assert party.moves == [URAL]


def test_number_that_is_both_a_move_and_an_offers_place_is_asked_about(party):
    party.write("ann", "friends india 1")
    assert party.write("bob", "Some or none?")["bob"].example == "respond 0"
    party.write("bob", "1")
    assert party.waiting == ["bob"]


def test_offer_is_void_once_its_seat_has_changed_hands(party, offer):
    party.service.seating.resign(party.player("ann"), party.id)
    party.service.seating.join(party.player("dee"), party.id)
    party.post()
    assert "did not issue" in party.office.answer(offer, "yes").words
    assert party.moves == []


def test_answer_says_first_that_a_line_has_become_a_plan(party):
    party.write("ann", "friends india 1")
    words = party.write("bob", "write")["bob"].words
    said = 'Your "write" does not answer what you are asked now, so we made it your plan.'
    assert -1 < words.find(said) < words.find("We read")


def test_everyday_words_from_a_seat_that_is_not_asked_are_offered_as_a_plan(party):
    party.write("bob", "board")
    party.write("bob", "When my turn comes, put one in Egypt")
    assert party.view("bob").plans.plan == ()
    party.write("bob", "yes")
    assert party.view("bob").plans.plan == ("friends egypt 1",)


def test_line_that_is_not_acted_on_is_mentioned(party):
    words = party.write("ann", "friends ural 1\nThat is all from me.\nresign")["ann"].words
    assert 'We did not act on "resign".' in words
    assert party.moves == [URAL]


def test_unsubscribe_under_other_words_is_confirmed_first(party):
    assert party.write("ann", "Thinking.\n\nUnsubscribe")["ann"].kind == "confirm"


def test_holiday_above_an_absence_note_is_confirmed_first(party):
    assert party.write("ann", "Holiday\nI am out of the office.")["ann"].kind == "confirm"


def test_remark_or_order_at_the_end_of_a_sentence_is_mentioned_and_not_sent(party):
    words = party.write("ann", "Ural please, and whisper bob go to India")["ann"].words
    assert 'We did not act on "whisper bob go to India".' in words
    assert party.moves == [URAL]


@pytest.mark.parametrize("typed", ["OK, My Mistake", "yes\n\nno wait", "Yes\n\nActually no, sorry"])
def test_doubtful_yes_resigns_nothing(party, typed):
    party.write("ann", "resign")
    assert party.write("ann", typed)["ann"].kind == "refusal"
    assert party.view().is_asked


@pytest.mark.parametrize(
    "typed",
    [
        "I am out, returning 4 January.",
        "Nope, never played it. Sounds interesting",
        "no\n\nOh go on then, yes",
        "Sure\n\nBob Smith\nHead of Sales\nNo. 4 High Street",
    ],
)
def test_letter_that_is_no_plain_refusal_calls_no_game_off(office, typed):
    invitation = office.open_table()["bob@example.org"]
    office.post(invitation.reply(typed))
    assert office.view(invitation.game).status == "open"


@pytest.mark.parametrize(
    "note", ["I am out. If you need help, ask at reception.", "Ticket {}: I may write later."]
)
def test_machine_that_mentions_the_game_causes_no_loop(party, note):
    letters, answered = [party.latest["ann"]], 0
    while letters := party.office.post(letters[0].reply(note.format(answered))):
        answered += 1
    assert 3 <= answered <= 6


def test_question_about_the_rules_gets_them(party):
    assert "OUR RULINGS" in party.write("ann", "Sorry, what are the rules?")["ann"].words


@each_kind("bottle", "arrow")
def test_button_works_when_its_line_breaks_have_become_spaces(office, kind):
    party = Party(office, kind, seats=4)
    name = party.waiting[0]
    link = urlsplit(
        unescape(re.search('href="(mailto:[^"]+body=[^"]+)"', party.latest[name].html)[1])
    )
    body = parse_qs(link.query)["body"][0]
    office.receive(fresh(f"{name}@example.org", body.replace("\r\n", " "), subject="Re: a game"))
    assert party.moves[0] == (name, body.splitlines()[0].rstrip(";"), "player")


def test_button_of_an_older_letter_works_so_too(party):
    code = party.latest["ann"].footer("Reply code")
    party.office.receive(fresh("ann@example.org", f"friends ural 1  --  {code}", subject="Re: it"))
    assert party.moves == [URAL]


def test_letter_is_read_while_others_can_write(party, monkeypatch):
    def contents_of(*arguments):
        with ThreadPoolExecutor() as pool:
            pool.submit(party.service.talk.say, party.player("bob"), party.id, "Hello").result(5)
        return read(*arguments)

    read = reader.contents_of
    monkeypatch.setattr(reader, "contents_of", contents_of)
    assert "bob says: Hello" in party.write("ann", "One in the Urals")["ann"].words
    assert party.moves == [URAL]


def test_everyday_words_are_not_played_from_a_letter_that_was_not_read_to_its_end(party):
    words = party.write("ann", "One in the Urals.\n" + "What a week.\n" * 40)["ann"].words
    assert re.search("we read only its beginning.*friends ural 1", words)
    assert party.moves == []


def test_same_reader_serves_the_api(party):
    refusal = party.send("ann", "a friend somewhere in Asia").refusal
    assert refusal.code == "unreadable-move"
    assert set() < set(refusal.suggestions) <= set(map(str, party.view().scene.legal))
    assert party.send("ann", "One in the Urals", "dance").moves == ()
    assert party.send("ann", "One in the Urals, then a letter").moves == (URAL[1], "write")
