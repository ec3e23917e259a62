"""A take-back gains no time, and cannot stall or flood a table."""

import pytest

from bottlepost.domain.language.refusals import Conflict
from tests.support.party import in_the_pub
from tests.support.second_thoughts import TURN, instead, send, undo


def test_a_refused_proposal_cannot_be_put_again_that_day(seat):
    party = seat()
    send(party, "ann", *TURN)
    send(party, "bob", "friends egypt 1")
    undo(party, "ann")
    party.service.votes.go_on(party.player("cy"), party.id)
    with pytest.raises(Conflict, match="one proposal a day"):
        undo(party, "ann")


def test_a_take_back_gains_no_time(seat):
    party = seat(deadline="24h")
    due = party.view().due_at
    party.post(hours=17)
    send(party, "ann", *TURN)
    party.post()
    party.post(hours=5)
    view = undo(party, "ann")
    assert (view.due_at, view.is_reminded) == (due, True)


def test_nor_does_a_withdrawal(seat):
    party = in_the_pub(seat)
    due = party.view().due_at
    send(party, "ann", "bid 500")
    party.post(hours=5)
    assert undo(party, "ann").due_at == due


def test_after_its_deadline_a_move_goes_back_only_by_agreement_and_is_due_at_once(seat):
    party = seat(deadline="24h")
    party.post(hours=20)
    send(party, "ann", *TURN)
    party.post()
    party.post(hours=12)
    assert undo(party, "ann").proposal
    undo(party, "bob")
    undo(party, "cy")
    assert party.view().due_at == party.office.now
    party.post(hours=5)
    assert party.waiting == ["ann"]


def test_a_table_cannot_be_flooded(seat):
    party, letters = seat(), 0
    for _ in range(3):
        send(party, "ann", *TURN)
        letters += "bob" in party.post()
        undo(party, "ann")
        letters += "bob" in party.post()
    send(party, "ann", *TURN)
    with pytest.raises(Conflict, match="changed your mind 3 times"):
        undo(party, "ann")
    assert letters == 6


def test_second_thoughts_within_a_turn_send_others_nothing_and_have_an_end(seat):
    party = seat()
    for _ in range(20):
        send(party, "ann", TURN[0])
        undo(party, "ann")
        assert "bob" not in party.post()
    send(party, "ann", TURN[0])
    with pytest.raises(Conflict, match="changed your mind 20 times"):
        undo(party, "ann")
    send(party, "ann", "write", "write")
    assert "took back" not in party.post()["bob"].words


@pytest.mark.parametrize("is_at_once", [True, False])
def test_playing_a_move_again_renews_no_deadline(seat, is_at_once):
    party = seat(deadline="24h")
    due = send(party, "ann", TURN[0]).due_at
    party.post()
    party.post(hours=15)
    if is_at_once:
        instead(party, "ann", TURN[0])
    else:
        undo(party, "ann")
        send(party, "ann", TURN[0])
    assert party.view().due_at == due
    assert send(party, "ann", "write").due_at > due


def test_a_move_whose_deadline_has_passed_is_not_replaced_unasked(seat):
    party = seat(deadline="24h")
    party.post(hours=20)
    send(party, "ann", *TURN)
    party.post()
    party.post(hours=5)
    with pytest.raises(Conflict, match="deadline is past"):
        instead(party, "ann", *TURN)
