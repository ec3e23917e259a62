"""Answers in everyday words, at positions of real games."""

import json
from collections import Counter

import pytest

from tests.support.cli import bottlepost
from tests.support.paths import FIXTURES
from tests.support.phrases import PHRASES, outcomes, read_at

GAMES = PHRASES / "tuning" / "games"
POSITIONS = {
    # Cy may send 1 or 2 friends, and has three actions.
    "friends": ("bottle-2.sheet", 108, "cy"),
    "action": ("bottle-1.sheet", 128, "bob"),
    # Up to 3 friends, to Kamchatka.
    "response": ("bottle-2.sheet", 237, "cy"),
    "evening": ("career-2.sheet", 108, "cy"),
    "pub": ("career-2.sheet", 51, "dee"),
    "queue": ("career-2.sheet", 147, "ann"),
    "meeples": ("career-2.sheet", 135, "cy"),
    "draw": ("arrow-2.sheet", 134, "cy"),
    "card": ("kstreet-1.sheet", 96, "ann"),
    "spare": ("arrow-1.sheet", 137, "bob"),
    "surge": ("arrow-1.sheet", 94, "bob"),
    "back": ("arrow-1.sheet", 140, "ann"),
    # Seven votes can no longer be bid.
    "auction": ("council-2.sheet", 68, "ann"),
    # The declarer's side has 4 votes, and 8 are left.
    "declarer": ("council-2.sheet", 146, "ann"),
}


def read(position, text):
    game, at, player = POSITIONS[position]
    return read_at(GAMES / game, at, player, text)[0]


def test_tuning_set_has_no_wrong_reading_and_nine_plain_answers_in_ten_are_played():
    scored = list(outcomes("tuning"))
    assert [case["text"] for case, outcome in scored if outcome == "wrong"] == []
    plain = Counter(outcome for case, outcome in scored if case["sort"] == "plain")
    assert plain["played"] >= 0.9 * plain.total() > 0


@pytest.mark.parametrize(
    ("position", "text", "moves"),
    [
        ("response", "2 friends in Kamchatka", ["respond 2"]),
        ("response", "no", ["respond 0"]),
        ("pub", "gate", ["leave"]),
        ("spare", "back", ["spare back"]),
        ("declarer", "I claim 3 more", ["claim 7"]),
        ("auction", "3NT (15-17)", ["bid 9 none"]),
        ("action", "write\nSorry, I meant\nbottle", ["bottle"]),
        ("action", "friends china 9\nno, 2", ["friends china 2"]),
        ("action", "friends china 3\nchina 4 rather, I forgot the limit", ["friends china 4"]),
        ("action", "write\n\nAnn\n\nPS Make that a bottle.", ["bottle"]),
        ("action", "> First?\n\nwrite\n\n> Next?\n\nThen a bottle.", ["write", "bottle"]),
        ("meeples", "Legal\nFinance", ["place legal", "place finance"]),
        ("meeples", "1. Legal 2. Finance", ["place legal", "place finance"]),
        ("card", "Here is my move:\nplay JD1", ["play JD1"]),
        ("auction", "Good game so far.\n\nCheers\nbid 9 hearts", ["bid 9 hearts"]),
        ("evening", "Gate\n\nCy Jones\nThe Red Lion Pub", ["gate"]),
        ("evening", "pub\n\nWait till you see what I bid!", ["pub"]),
    ],
)
def test_answer_is_played_at_once(position, text, moves):
    reading = read(position, text)
    assert (reading["played"], reading["planned"]) == (moves, [])


@pytest.mark.parametrize(
    ("position", "text", "offer"),
    [
        ("action", "write\nThat was silly of me.\nbottle", "bottle"),
        ("action", "write\nScratch that.", "write"),
        ("action", "write\nSorry, bottle", "bottle"),
        ("action", "Sorry, I meant a bottle", "bottle"),
        ("action", "Nice battle", "bottle"),
        ("action", "2 in China, and 9 in Peru", "friends china 2"),
        ("evening", "Maybe the pub.", "pub"),
        ("evening", "pub\n\nPS I'm heading home", "pub"),
        ("evening", "pub\n\nDon't play that yet", "pub"),
        ("evening", "pub\n\nOnly if Bob goes too", "pub"),
        ("evening", "pub\n\nCheers,\nCy\n\nActually, gate", "gate"),
        ("pub", "bid 300\n\nSorry, I'm out today", "bid 300"),
        ("pub", "bid 300\nSorry Bob, 100 more", "bid 300"),
        ("evening", "The pub, if Bob is going", "pub"),
        ("back", "Not green", "back blue"),
        ("back", "Any colour but green", "back blue"),
        ("evening", "Pub. Actually, the gate has its charms.", "gate"),
        ("auction", "I will go to seven hearts", "bid 13 hearts"),
    ],
)
def test_doubtful_answer_is_offered_and_not_played(position, text, offer):
    reading = read(position, text)
    assert (reading["played"], reading["planned"]) == ([], [])
    assert offer in reading["offered"]


@pytest.mark.parametrize(
    ("position", "text"),
    [
        ("response", "Bob has put 3 in Alaska and 3 in Kamchatka"),
        ("response", "No, I never got your letter"),
        ("response", "Thanks all"),
        ("response", "Nice one Bob"),
        ("response", "Just one second"),
        ("response", "Oh no!"),
        ("draw", "Sorry for being slow"),
        ("draw", "I see"),
        ("auction", "Cheers x"),
        ("auction", "Let me double check my hand first."),
        ("auction", "I'll pass your regards on."),
        ("back", "Good luck Cy"),
        ("back", "Cy, your turn"),
        ("surge", "Well done Ann!"),
        ("pub", "Leave it with me"),
        ("pub", "No, that was Bob"),
        ("queue", "Sure, I'll look"),
        ("queue", "Yes I'm still here"),
        ("action", "Please send me the letter again"),
        ("evening", "Too poor for the pub"),
        ("evening", "Screw the pub"),
        ("evening", "whisper ann I have a plan.\nOff to the pub!"),
        ("evening", "I am in the pub right now"),
        ("evening", "Ann and Dee in the pub again"),
        ("friends", "Greetings from Greenland, with one of my sisters"),
    ],
)
def test_talk_plays_nothing(position, text):
    reading = read(position, text)
    assert (reading["played"], reading["planned"]) == ([], [])


@pytest.mark.parametrize(
    "talk",
    [
        "Thanks all",
        "Best wishes to you both",
        "Oops, nice one Bob",
        "Thanks for the letter",
        "Please write back",
        "My bad for being slow",
        "Oops, sorry I'm late",
        "And now we wait",
        "No, I'm not bluffing",
        "Update: the baby arrived!",
        "PS I am away 2 days next week",
        "Good morning from India",
    ],
)
def test_talk_above_or_below_a_spelled_move_changes_nothing(talk):
    game, at, player = POSITIONS["friends"]
    letters = (f"friends greenland 2\n\n{talk}", f"{talk}\n\nfriends greenland 2")
    for reading in read_at(GAMES / game, at, player, *letters):
        assert (reading["played"], reading["planned"]) == (["friends greenland 2"], [])


def test_low_card_comes_from_the_hand_that_is_to_play(tmp_path):
    sheet = tmp_path / "dummy.pbn"
    sheet.write_text(
        '[Dealer "N"]\n[Vulnerable "None"]\n'
        '[Deal "N:AKQ2.A32.K32.Q32 JT9.KQJ.QJT.KJT9 8765.T98.A98.A87 43.7654.7654.654"]\n'
        '[Auction "N"]\n1NT Pass Pass Pass\n[Play "E"]\nSJ - - -\n*\n'
    )
    [reading] = read_at(sheet, 5, "North", "low spade")
    assert (reading["played"], reading["planned"]) == (["play 5S"], [])


def test_move_in_canonical_spelling_still_waits_as_a_plan():
    reading = read("response", "friends kamchatka 2")
    assert (reading["played"], reading["planned"]) == ([], ["friends kamchatka 2"])


def test_move_that_is_described_and_not_legal_is_refused_with_the_reason():
    reading = read("friends", "Please put two in Madagascar")
    assert "can't reach Madagascar" in reading["refusal"]
    assert reading["offered"] == []


@pytest.mark.parametrize(
    ("file", "commands"),
    [
        ("footer-unsubscribe", ["friends ural 2"]),
        ("inline-answers", ["friends ural 2", "write", "bottle"]),
        ("retracted-move", ["friends ural 2"]),
    ],
)
def test_letter_is_read_to_its_end_with_no_position_too(file, commands):
    result = bottlepost("read-mail", "--game", "bottle", "--json", FIXTURES / f"mail/{file}.eml")
    assert json.loads(result.stdout)["commands"] == commands


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--at", 3], "only with --position"),
        (["--position", GAMES / "none.sheet"], "No such file"),
        (["--position", GAMES / "bottle-1.sheet", "--at", 9999], "There is no move 9999"),
        (["--position", GAMES / "bottle-1.sheet", "--as", "zed"], "is not playing"),
        (["--position", GAMES / "bottle-1.sheet", "--at", 1, "--game", "arrow"], "another game"),
    ],
)
def test_position_that_cannot_be_had_is_explained(flags, reason):
    result = bottlepost("read-mail", FIXTURES / "mail/retracted-move.eml", *flags)
    assert result.exit_code == 2
    assert reason in " ".join(result.stderr.replace("\u2502", " ").split())
