import pytest

from bottlepost.services.values.table_request import TableRequest
from tests.support.cli import bottlepost
from tests.support.letters import fresh
from tests.support.post import ANN, BOB, CY, by_address
from tests.support.problems import problem

NEW = "ann@new.example"


@pytest.fixture
def turn(office):
    return office.start_with_bots()


def add_address(office, turn, command):
    """The letters that the new address gets once it has agreed."""
    letters = by_address(office.post(office.answer(turn, f"{command} {NEW}").reply("yes")))
    return office.post(letters[NEW].reply("yes"))


def test_letters_move_to_a_new_address_once_both_have_agreed(office, turn):
    confirm = office.answer(turn, f"Address {NEW}<mailto:{NEW}>")
    assert (confirm.to, confirm.kind) == (ANN, "confirm")
    asked = by_address(office.post(confirm.reply("yes")))[NEW]
    assert office.service.players.at(NEW) is None
    letters = office.post(asked.reply("yes"))
    assert {(each.to, each.kind) for each in letters} == {(NEW, "turn"), (NEW, "notice")}
    assert f"{NEW} and {ANN}." in office.answer(turn, "address").words


def test_added_address_can_play_and_is_answered_there(office, turn):
    assert [letter.kind for letter in add_address(office, turn, "address add")] == ["notice"]
    answer = office.answer(turn, turn.example, sender=NEW)
    assert (answer.to, answer.kind) == (NEW, "turn")


def test_removed_address_can_no_longer_play(office, turn):
    add_address(office, turn, "address add")
    office.answer(office.answer(turn, f"address remove {NEW}"), "yes")
    assert office.answer(turn, turn.example, sender=NEW).kind == "confirm"


def test_removed_address_cannot_come_back_by_an_offer_that_it_kept(office, turn):
    add_address(office, turn, "address add")
    confirm = office.answer(turn, "address eve@example.com", sender=NEW)
    kept = by_address(office.post(confirm.reply("yes")))["eve@example.com"]
    office.answer(office.answer(turn, f"address remove {NEW}"), "yes")
    assert office.answer(kept, "yes").kind == "refusal"
    assert office.service.players.addresses_of(office.service.players.at(ANN)) == [ANN]


def test_former_address_is_gone_once_its_player_is_forgotten(office, database, turn):
    add_address(office, turn, "address")
    office.answer(office.write(NEW, f"address remove {ANN}"), "yes")
    office.post(office.write(NEW, "forget me").reply("yes"))
    assert not database.holds(ANN)
    assert "ann no longer plays here" in office.write(BOB, "new bottle ann bot").words


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (f"address remove {ANN}", "your only address"),
        (f"address remove {BOB}", "not one of your addresses"),
        (f"address swap {NEW}", 'Write "address" and your new one'),
        ("address play@localhost", "is this service"),
        ("froget me", 'Did you mean "forget me"?'),
    ],
)
def test_bad_change_of_address_is_explained(office, turn, typed, reason):
    assert reason in office.answer(turn, typed).words


def test_forgotten_player_is_in_no_byte_of_the_store_and_their_game_still_audits(
    office, database, tmp_path
):
    letters = office.start()
    office.answer(office.answer(letters[BOB], "games", sender="bob@alias.example"), "yes")
    office.receive(fresh(CY, f"new bottle {BOB.upper()} o'{BOB}"))
    office.receive(fresh(CY, f"new bottle bot o'{BOB}"))
    office.deliver()
    confirm = office.write(BOB, "Forget me, please.")
    assert database.holds(BOB)

    [goodbye] = office.post(confirm.reply("yes"))
    assert "We have erased your addresses" in goodbye.words
    # Another person's address, which only ends as Bob's does, is kept.
    assert database.sql("DELETE FROM questions WHERE question LIKE ? RETURNING 1", f"%o'{BOB}%")
    assert database.sql("DELETE FROM outbox WHERE posting LIKE ? RETURNING 1", f"%o'{BOB}%")
    office.service._store.transactions.purge()
    assert not any(database.holds(each) for each in (BOB, "bob@alias.example"))
    assert "a code that we did not issue" in office.answer(letters[BOB], "board").words

    for address in (CY, ANN):
        last = office.post(office.answer(letters[address], "resign").reply("yes"))
    (tmp_path / "record").write_bytes(last[-1].attachment(".jsonl"))
    assert "Entropy from bob" in bottlepost("audit", tmp_path / "record").stdout


def test_invitee_who_never_played_can_be_forgotten(office, database):
    letters = office.open_table()
    answers = by_address(office.post(office.answer(letters[BOB], "forget me").reply("yes")))
    assert "was declined" in answers[ANN].words
    assert not database.holds(BOB)


def test_addresses_are_removed_and_players_forgotten_over_http(server):
    path, clients = server.table()
    bob = clients["bob"]
    bob.post("/v1/me/addresses", json={"address": BOB, "first": True})
    server.send(server.next_letter().reply("yes"))
    assert problem(clients["cy"].delete(f"/v1/me/addresses/{BOB}"), 404)
    assert bob.delete(f"/v1/me/addresses/{BOB}").status_code == 204
    assert bob.get("/v1/me").json()["addresses"] == []
    assert bob.delete("/v1/me").status_code == 204
    assert problem(bob.get("/v1/me"), 401)
    assert clients["ann"].get(path).json()["seats"][1]["bot"]


def remove_first_address(office, turn):
    add_address(office, turn, "address add")
    return office.post(office.write(NEW, f"address remove {ANN}").reply("yes"))


def test_removing_an_address_blanks_it_in_talk_and_leaves_others_confirmations(office, turn):
    letters = office.start()
    office.answer(letters[BOB], f"chat Write to {ANN} about it")
    confirm = office.write(CY, f"new career {ANN} bot")
    remove_first_address(office, turn)
    assert by_address(office.post(confirm.reply("yes")))[ANN].kind == "invitation"
    heard = office.service.talk.heard(office.service.players.at(CY), letters[CY].game, None, None)
    assert [remark.text for remark in heard if remark.text] == []


@pytest.mark.parametrize("invited", ["ann", ANN])
def test_invitation_follows_its_player_when_its_address_is_removed(office, turn, invited):
    first = by_address(office.post(office.write(BOB, f"new career {invited} bot").reply("yes")))
    [again] = [each for each in remove_first_address(office, turn) if each.kind == "invitation"]
    assert (again.to, again.game) == (NEW, first[ANN].game)
    assert office.answer(first[ANN], "no").kind == "refusal"
    office.post(again.reply("yes"))
    assert office.view(again.game, BOB).status == "playing"


@pytest.mark.parametrize(("invited", "may_still_join"), [("ann", True), (ANN, False)])
def test_game_is_not_called_off_when_its_invitee_removes_their_last_address(
    office, turn, invited, may_still_join
):
    service, ann = office.service, office.service.players.at(ANN)
    letter = by_address(office.post(office.write(BOB, f"new career {invited} bot").reply("yes")))
    service.tokens.make(ann)
    service.addresses.remove(ann, ANN)
    assert office.view(letter[BOB].game, BOB).status == "open"
    assert service.seating.may_join(ann, letter[BOB].game) == may_still_join
    # An invitation by address stays with the mailbox, as one to a stranger would.
    office.post(letter[ANN].reply("yes"))
    assert office.view(letter[BOB].game, BOB).status == ("open" if may_still_join else "playing")


def invite_ann_by_address(office):
    ann, bob = map(office.service.players.admit, (ANN, BOB))
    office.service.tokens.make(ann)
    request = TableRequest(kind="career", players=("bob", ANN, "bot"))
    return ann, bob, office.service.seating.open(bob, request).id


def test_unsent_invitation_still_goes_out_when_its_last_address_is_removed(office):
    ann, _, _ = invite_ann_by_address(office)
    office.service.addresses.remove(ann, ANN)
    assert by_address(office.deliver())[ANN].kind == "invitation"


def test_invitation_to_a_game_that_is_off_does_not_keep_a_removed_address(office, database):
    ann, bob, game = invite_ann_by_address(office)
    office.deliver()
    office.service.seating.decline(bob, game)
    office.service.addresses.remove(ann, ANN)
    assert not database.holds(ANN)


def test_player_with_no_address_is_forgotten_in_the_files_too(office, database, turn):
    service, ann = office.service, office.service.players.at(ANN)
    service.tokens.make(ann)
    service.addresses.remove(ann, ANN)
    service.talk.say(ann, turn.game, "My door code is 4711")
    assert database.holds("door code")
    service.forgetting.forget(ann)
    assert not database.holds("door code")
