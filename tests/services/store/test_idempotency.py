"""What a request leaves behind under its idempotency key."""

import pytest

ORDER, PLAN = "respond to win in egypt", "friends egypt 1"


@pytest.fixture
def planned(party):
    """Bob has an order, and a plan that he sent under a key."""
    party.service.moves.set_orders(party.player("bob"), party.id, [ORDER])
    return party.send("bob", PLAN, queue=True, idempotency_key="first")


def test_repeat_shows_the_plan_as_it_was(party, planned):
    party.service.moves.clear_plan(party.player("bob"), party.id)
    party.service.moves.set_orders(party.player("bob"), party.id, [])
    assert planned.view.plans.plan == (PLAN,)
    assert party.send("bob", PLAN, queue=True, idempotency_key="first").view == planned.view
    assert party.view("bob").plans.plan == ()


@pytest.mark.parametrize("ending", ["game", "player"])
def test_plan_and_orders_are_erased_with_the_game_or_the_player(party, planned, database, ending):
    assert party.send("bob", "write", idempotency_key="refused").refusal
    assert all(text in repr(database.contents()) for text in (PLAN, ORDER))
    if ending == "game":
        party.service.moderation.end_game(party.id)
        assert party.send("bob", PLAN, queue=True, idempotency_key="first").view.plans.plan == ()
    else:
        party.service.forgetting.forget(party.player("bob"))
    assert not any(text in repr(database.contents()) for text in (PLAN, ORDER))


def test_refused_requests_do_not_store_the_plan_again(party, planned, database):
    before = repr(database.contents()).count(ORDER)
    for number in range(5):
        assert (
            party.send("bob", "write", idempotency_key=f"key {number}").view.plans
            == planned.view.plans
        )
    assert repr(database.contents()).count(ORDER) == before
