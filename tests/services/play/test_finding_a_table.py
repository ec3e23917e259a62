import pytest

from tests.support.post import ANN, BOB, CY

DEE = "dee@example.org"


@pytest.fixture
def ended(seat):
    party = seat("council", 3, options={"years": 1}, deadline="5d", whispers=True)
    party.play_until(lambda: party.view().has_ended)
    party.post()
    return party


def test_rematch_invites_the_same_table_on_the_same_terms_with_the_seats_moved_up(ended):
    assert "Shall we start a rematch" in ended.write("bob", "rematch")["bob"].words
    invitations = ended.write("bob", "yes")
    assert (invitations["ann"].kind, invitations["cy"].kind) == ("invitation", "invitation")
    ended.write("ann", "yes")
    before, after = ended.view(), ended.office.view(ended.write("cy", "yes")["cy"].game)
    assert (after.status, after.names) == ("playing", ("bob", "cy", "ann"))
    assert (after.options, after.deadline_seconds) == (before.options, before.deadline_seconds)
    assert after.whispers
    assert after.commitment != before.commitment


def test_all_who_ask_for_a_rematch_at_once_get_the_same_one(ended):
    confirms = [ended.write(name, "rematch")[name] for name in ended.names]
    for confirm in confirms:
        ended.office.post(confirm.reply("yes"))
    games = ended.service.queries.games_of(ended.player("cy"), 10)
    assert sorted(game.status for game in games) == ["finished", "playing"]


def test_rematch_waits_for_the_end_and_not_for_those_who_left(party):
    assert "has ended" in party.write("ann", "rematch")["ann"].words
    party.audit()
    again = party.service.rematches.ask(party.player("cy"), party.id)
    assert [seat.is_bot for seat in again.seats] == [True, False, True]


def test_stranger_lists_the_open_tables_and_joins_one(office):
    assert "No table has a free seat" in office.write(DEE, "tables").words
    private = office.open_table("new bottle open bot")[ANN].game
    public = office.open_table("new kstreet open public=on")[ANN].game
    listed = office.write(DEE, "tables").words
    assert (public in listed, private in listed) == (True, False)
    confirm = office.write(DEE, f"join {public}")
    assert confirm.footer("Commitment") == office.view(public).commitment
    office.post(confirm.reply("yes"))
    assert (office.view(public).status, office.view(public).names) == ("playing", ("ann", "dee"))
    assert "No table has a free seat" in office.write(CY, "tables").words


def test_second_to_confirm_finds_the_seat_taken(office):
    game = office.open_table("new kstreet open public=on")[ANN].game
    first, second = (office.write(address, f"join {game}") for address in (BOB, CY))
    office.post(first.reply("yes"))
    assert "has started already" in office.answer(second, "yes").words


def test_seat_left_to_a_bot_is_listed_until_its_player_returns(seat):
    party = seat(public=True)
    party.service.seating.resign(party.player("cy"), party.id)
    party.post()
    assert "with 1 seat kept by a bot" in party.office.write(DEE, "tables").words
    party.service.seating.join(party.player("cy"), party.id)
    assert party.service.queries.open_tables(10) == []


def test_one_who_left_is_told_that_the_rematch_has_no_seat_for_them(party):
    party.audit()
    party.service.rematches.ask(party.player("cy"), party.id)
    party.post()
    assert "a bot in the seat that you had left" in party.write("ann", "rematch")["ann"].words
