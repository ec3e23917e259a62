import pytest

from bottlepost.domain.language.refusals import Forbidden
from bottlepost.services.play.moves import Submission
from bottlepost.services.values.table_request import TableRequest
from tests.support.letters import fresh
from tests.support.post import ANN, BOB, by_address

GUEST, STRANGER = "gus@elsewhere.example", "sam@elsewhere.example"


@pytest.fixture
def office(new_office):
    return new_office(members=(ANN, "club.example"))


def bring_guest(office):
    """Gives the letter with which the guest's game starts."""
    invitation = office.open_table(f"new bottle {GUEST} bot")[GUEST]
    return by_address(office.post(invitation.reply("yes")))[GUEST]


@pytest.mark.parametrize("member", [ANN, "ann+games@example.org", "dee@club.example"])
def test_listed_address_or_domain_may_start_a_game(office, member):
    assert office.answer(office.write(member, "new bottle bot bot"), "yes").kind == "turn"


@pytest.mark.parametrize("outsider", [BOB, "dee@sub.club.example", "club.example@example.org"])
@pytest.mark.parametrize("text", ["new bottle bot bot", "join abcdefghijkl"])
def test_outsider_is_told_why_not(office, outsider, text):
    refusal = office.write(outsider, text)
    assert (refusal.kind, "This server is a club's" in refusal.words) == ("refusal", True)


@pytest.mark.parametrize("text", ["name sam", "timezone Europe/Paris", "vacation"])
def test_no_other_command_makes_an_outsider_a_player(office, text):
    if (letter := office.write(STRANGER, text)).kind == "confirm":
        letter = office.answer(letter, "yes")
    assert (letter.kind, office.service.players.at(STRANGER)) == ("refusal", None)


def test_guest_may_play_and_start_games_but_bring_no_stranger(office):
    bring_guest(office)
    assert office.write(GUEST, f"new bottle {ANN} dee@club.example").kind == "confirm"
    assert "Only a member" in office.write(GUEST, f"new bottle {STRANGER} bot").words
    assert "a club's" in office.write(STRANGER, "new bottle bot bot").words


def test_invitation_that_was_never_confirmed_lets_nobody_in(office):
    office.write(ANN, f"new bottle {STRANGER} bot")
    assert "a club's" in office.write(STRANGER, "new bottle bot bot").words


def test_guest_stays_one_at_a_new_address_until_they_are_forgotten(office, database):
    bring_guest(office)
    service, new = office.service, "gus@new.example"
    gus = service.players.at(GUEST)
    service.addresses.offer(gus, new)
    office.post(by_address(office.deliver())[new].reply("yes"))
    service.addresses.remove(gus, GUEST)
    office.deliver()
    assert office.write(new, "new bottle bot bot").kind == "confirm"
    service.forgetting.forget(gus)
    assert database.contents("guests") == {"guests": []}


def test_player_from_before_the_closing_plays_on_and_starts_nothing_until_invited(new_office):
    before = new_office()
    old, _ = before.service.players.register("old")
    request = TableRequest(kind="bottle", players=("old", "bot", "bot"))
    view = before.service.seating.open(old, request)
    club = new_office(members=(ANN,)).service
    assert club.moves.play(old, view.id, Submission([view.scene.suggestion()])).refusal is None
    with pytest.raises(Forbidden):
        club.seating.open(old, request)
    club.seating.open(club.players.admit(ANN), request)
    assert club.seating.open(old, request).status == "playing"


def test_nobody_registers_without_an_address(office):
    with pytest.raises(Forbidden, match="make a token in Settings"):
        office.service.players.register("sam")


def test_outsider_who_tries_to_sign_in_is_told_by_mail_alone(office):
    offers = {each: office.service.sign_ins.offer(each) for each in (ANN, STRANGER)}
    letters = by_address(office.deliver())
    assert "Your code is" in letters[ANN].words
    assert "a club's" in letters[STRANGER].words
    assert offers[STRANGER].id not in letters[STRANGER].raw.decode()


def test_outsider_can_still_stop_our_letters(office):
    office.post(office.write(STRANGER, "stop").reply("yes"))
    office.receive(fresh(ANN, f"new bottle {STRANGER} bot"))
    assert STRANGER not in by_address(office.post(office.deliver()[0].reply("yes")))


def test_guest_may_start_a_game_before_answering_the_invitation(office):
    office.open_table(f"new bottle {GUEST} bot")
    assert office.write(GUEST, "new bottle bot bot").kind == "confirm"


def test_invitation_from_before_the_closing_counts_if_it_was_a_members(new_office):
    before = new_office()
    invitation = before.open_table(f"new bottle {GUEST} bot")[GUEST]
    confirmed = before.post(before.write(BOB, f"new bottle {STRANGER} bot").reply("yes"))
    club = new_office(members=(ANN,))
    assert by_address(club.post(invitation.reply("yes")))[ANN].kind == "turn"
    assert club.answer(by_address(confirmed)[STRANGER], "yes").kind == "refusal"


def test_player_who_is_invited_by_address_is_a_guest_at_any_other(new_office):
    service = new_office().service
    gus = service.players.admit(GUEST)
    club = new_office(members=(ANN,))
    club.open_table(f"new bottle {GUEST} bot")
    service.tokens.make(gus)
    service.addresses.remove(gus, GUEST)
    assert club.service.seating.access.welcomes(gus.id)
