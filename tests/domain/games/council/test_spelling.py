from itertools import product

import pytest

from bottlepost.domain.answers.attempts import resembles
from bottlepost.domain.games import rules_named
from bottlepost.domain.games.council.spelling import GRAMMAR
from bottlepost.domain.language.refusals import AmbiguousMove, Refusal, UnreadableMove
from tests.support.council import ann_wins_with, position_after

AUCTION = position_after()
# Ann is to lead from her own hand, with one vote won.
PLAY = position_after(*ann_wins_with("4H"), "bob: KS", "ann: 6S", "dee: 4S", "ann: AS")


def meant(typed, position):
    assert resembles(rules_named("council"), typed)
    return str(GRAMMAR.read(typed).among(position.legal(0)))


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        ("bid 10 hearts", ["4H", "4♥", "4 hearts", "10h", "bid 4h", "Bid ten votes in Hearts."]),
        ("bid 9 none", ["3NT", "3n", "3 no trumps", "bid 3 no-trump", "bid 9 with no kingdom"]),
        ("bid 7 spades", ["1S", "bid 7 spades", "bid spades 7", "7 votes in spades"]),
        ("bid 13 spades", ["13S", "bid level 7 spades", "bid 13 spa"]),
        ("pass", ["P", "I pass", "No bid", "Pass, thanks"]),
        ("double", ["X", "dbl"]),
        ("redouble", ["XX", "rdbl"]),
    ],
)
def test_call_is_read_in_either_language(move, spellings):
    assert {meant(typed, AUCTION) for typed in spellings} == {move}


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        ("play 4H", ["4H", "4 hearts", "H4", "four of hearts", "lead 4h"]),
        ("play AH", ["AH", "HA", "♥A", "A♥️", "emperor of hearts", "play the emperor", "play ah"]),
        ("play TH", ["10h", "TH", "play 10 of hearts"]),
        ("play 7H", ["7H", "7 hearts"]),
        ("play JC", ["prince of clubs", "jack of clubs"]),
        (
            "play 2D",
            ["play 2D from dummy", "2D from the open hand", "play a 2 of diamonds", "2 D."],
        ),
        ("play AH", ["A hearts", "a ♥", "AH.", "play an ace", "A of hearts", "play A.H."]),
        ("accept", ["agree", "I agree", "Agreed."]),
        ("claim 13", ["claim the rest", "I claim 13 tricks"]),
    ],
)
def test_card_or_claim_is_read_in_either_language(move, spellings):
    assert {meant(typed, PLAY) for typed in spellings} == {move}


@pytest.mark.parametrize("typed", ["7H", "bid 7H", "7 hearts", "bid 7♥"])
@pytest.mark.parametrize("auction", [[], ["ann: 1C", "bob: 6S", "cy: pass", "dee: pass"]])
def test_seven_is_never_guessed_even_where_only_the_grand_slam_is_legal(typed, auction):
    with pytest.raises(AmbiguousMove) as asked:
        meant(typed, position_after(*auction))
    assert asked.value.suggestions == ("bid 7 hearts", "bid 13 hearts")


@pytest.mark.parametrize(
    "typed",
    ["play diamonds", "play a diamond", "A diamond", "lead a diamond", "play a low diamond"],
)
def test_half_a_card_that_fits_two_asks_which(typed):
    with pytest.raises(AmbiguousMove, match='"play 3D" or "play 2D"'):
        meant(typed, PLAY)


@pytest.mark.parametrize("typed", ["play AH, KH", "play AH then KH"])
def test_one_line_may_play_several_cards(typed):
    assert list(map(str, GRAMMAR.read_all(typed))) == ["play AH", "play KH"]


def outcome(reading, legal):
    try:
        return reading.among(legal)
    except Refusal as refusal:
        return refusal.message


def test_reading_is_shown_in_words_that_read_back_as_the_line_did():
    verbs = ["", "bid", "bid level", "play", "play a", "play low", "lead", "claim"]
    numbers = ["", *map(str, range(-1, 15)), "+4", "a", "j", "emperor", "rest"]
    endings = ["", "h", "hearts", "heart", "nt", "none", "votes", "votes in hearts", "tricks nt"]
    legals, read = [AUCTION.legal(0), PLAY.legal(0)], 0
    for line in map(" ".join, product(verbs, numbers, endings)):
        try:
            readings = GRAMMAR.read_all(line)
        except Refusal:
            continue
        for reading, legal in product(readings, legals):
            read += 1
            assert outcome(GRAMMAR.read(str(reading)), legal) == outcome(reading, legal), line
    assert read > 500


def test_too_few_votes_are_refused_by_mail(office):
    turn = office.open_table("new council bot bot bot")["ann@example.org"]
    assert "7 to 13 votes, not 4" in office.answer(turn, "bid 4 votes in hearts").words


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("bid hearts", "gives no number of votes"),
        ("bid 9", "names no kingdom"),
        ("bid 9 haerts", 'Did you mean "hearts"'),
        ("play 1H", "names no card"),
        ("claim", "does not say how many votes"),
        ("claim +1", "has a sign"),
        ("claim \u2212 1", "has a sign"),
        ("bid +4 hearts", "has a sign"),
        ("play AH or KH", "names no card"),
        ("play a heart from dummy", "names no card"),
    ],
)
def test_incomplete_move_is_told_what_it_lacks(typed, reason):
    assert resembles(rules_named("council"), typed)
    with pytest.raises(UnreadableMove, match=reason):
        GRAMMAR.read(typed)


@pytest.mark.parametrize(
    "prose", ["x", "xx", "Ha!", "As", "Lead Engineer", "Hearts", "King", "5 minutes", "No problem"]
)
def test_kisses_and_prose_are_no_moves(prose):
    assert not resembles(rules_named("council"), prose)


@pytest.mark.parametrize(
    "name",
    ["Jack D.", "Jack D", "D.J.", "A. S.", "S. King", "H Prince", "St.", "P.", "Thanks, JD", "+4H"],
)
def test_initials_and_names_are_no_moves(name):
    assert not resembles(rules_named("council"), name)
