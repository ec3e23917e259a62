import pytest

from bottlepost.domain.language.words import words_of
from bottlepost.domain.rules.cards import card_in


@pytest.mark.parametrize("typed", ["TH", "10h", "♥10", "10 ♥️", "H10", "ten of hearts", "heart T"])
def test_card_is_read_as_card_players_write_it(typed):
    assert card_in(words_of(typed)) == "TH"


@pytest.mark.parametrize("typed", ["", "H", "1H", "11H", "TH2", "that", "ten of"])
def test_what_is_no_card_is_none(typed):
    assert card_in(words_of(typed)) is None
