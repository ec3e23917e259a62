import pytest

from bottlepost.domain.errors import AmbiguousMove, UnreadableMove
from bottlepost.domain.games.council.spelling import GRAMMAR
from tests.support.council import ann_wins_with, position_after

AUCTION = position_after()
# Ann is to lead from her own hand, with one vote won.
PLAY = position_after(*ann_wins_with("4H"), "bob: KS", "ann: 6S", "dee: 4S", "ann: AS")


def meant(typed, position):
    assert GRAMMAR.resembles(typed)
    return str(GRAMMAR.read(typed).among(position.legal(0)))


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        ("bid 10 hearts", ["4H", "4♥", "4 hearts", "10h", "bid 4h", "Bid ten votes in Hearts."]),
        ("bid 9 none", ["3NT", "3n", "3 no trumps", "bid 3 no-trump", "bid 9 with no kingdom"]),
        ("bid 7 spades", ["1S", "bid 7 spades", "bid spades 7", "7 votes in spades"]),
        ("bid 13 spades", ["13S", "bid level 7 spades", "bid 13 spa"]),
        ("pass", ["I pass", "No bid", "Pass, thanks"]),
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


def test_half_a_card_that_fits_two_asks_which():
    with pytest.raises(AmbiguousMove, match='"play 3D" or "play 2D"'):
        meant("play diamonds", PLAY)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("bid hearts", "gives no number of votes"),
        ("bid 9", "names no kingdom"),
        ("bid 9 haerts", 'Did you mean "hearts"'),
        ("play 1H", "names no card"),
        ("claim", "does not say how many votes"),
    ],
)
def test_incomplete_move_is_told_what_it_lacks(typed, reason):
    with pytest.raises(UnreadableMove, match=reason):
        GRAMMAR.read(typed)


@pytest.mark.parametrize(
    "prose", ["x", "xx", "Ha!", "As", "Lead Engineer", "Hearts", "King", "5 minutes", "No problem"]
)
def test_kisses_and_prose_are_no_moves(prose):
    assert not GRAMMAR.resembles(prose)
