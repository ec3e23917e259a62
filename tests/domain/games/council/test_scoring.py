import pytest

from bottlepost.domain.games.council.records import CouncilPromise
from bottlepost.domain.games.council.scoring import council_score, duplicate_score


@pytest.mark.parametrize(
    ("promise", "won", "score", "if_vulnerable"),
    [
        ((7, "clubs"), 7, 70, 70),
        ((8, "none"), 9, 150, 150),
        ((9, "none"), 9, 400, 600),
        ((10, "diamonds"), 11, 150, 150),
        ((11, "diamonds"), 11, 400, 600),
        ((12, "spades"), 13, 1010, 1460),
        ((13, "none"), 13, 1520, 2220),
        ((8, "diamonds", "doubled"), 8, 180, 180),
        ((8, "hearts", "doubled"), 9, 570, 870),
        ((7, "none", "redoubled"), 13, 1760, 3160),
        ((13, "none", "redoubled"), 13, 2280, 2980),
        ((10, "hearts"), 7, -150, -300),
        ((10, "hearts", "doubled"), 9, -100, -200),
        ((10, "hearts", "doubled"), 7, -500, -800),
        ((10, "hearts", "doubled"), 6, -800, -1100),
        ((13, "none", "redoubled"), 0, -7000, -7600),
    ],
)
def test_contract_scores_as_in_duplicate_bridge(promise, won, score, if_vulnerable):
    scores = [duplicate_score(CouncilPromise(*promise), won, vulnerable=v) for v in (False, True)]
    assert scores == [score, if_vulnerable]


def test_broken_promise_pays_150_for_each_vote_short():
    assert council_score(CouncilPromise(12, "clubs"), 9) == -450
