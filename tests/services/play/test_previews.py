"""Previews, as the service gives them to every adapter."""

import pytest

from bottlepost.domain.language.refusals import IllegalMove, NotAsked
from tests.support.second_thoughts import TURN, preview, send


def test_a_preview_is_what_playing_gives_and_leaves_no_trace(seat):
    party = seat()
    before = party.view()
    tried = preview(party, "ann", *TURN)
    assert party.view() == before
    assert party.post() == {}
    assert (tried.view.prompt, tried.view.receipt) == (before.prompt, before.receipt)
    assert "before bob" in tried.stop
    assert tried.view.scene.view == send(party, "ann", *TURN).scene.view


def test_a_preview_stops_before_a_card_is_drawn_and_says_nothing_of_later_moves(seat):
    party = seat()
    tries = [preview(party, "ann", TURN[0], "bottle", f"find {to} 1") for to in ("alaska", "peru")]
    assert tries[0].view == tries[1].view
    assert tries[0].shown == [TURN[0], "bottle"]
    assert "before anything hidden" in tries[0].stop
    assert "Alaska" not in " ".join(tries[0].news)
    assert "Alaska" in " ".join(
        party.service.queries.news(send(party, "ann", TURN[0], "bottle"), 3)
    )


def test_a_preview_is_the_same_whatever_others_have_ordered(seat):
    party = seat()
    before = preview(party, "ann", "friends india 1")
    party.service.moves.set_orders(party.player("bob"), party.id, ["respond to win"])
    assert preview(party, "ann", "friends india 1") == before


def test_a_preview_refuses_what_playing_would(seat):
    party = seat()
    with pytest.raises(IllegalMove, match="limit"):
        preview(party, "ann", "friends ural 5")
    with pytest.raises(NotAsked):
        preview(party, "bob", "friends egypt 1")
