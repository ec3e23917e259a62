import pytest

from bottlepost.domain.language.refusals import Forbidden, InvalidInput, TooMany
from bottlepost.services.play import seating
from bottlepost.services.values.table_request import TableRequest
from tests.support.letters import fresh
from tests.support.post import ANN, BOB, by_address


def test_operator_ends_a_game_and_its_players_are_told(party):
    assert "after 0 moves" in party.office.run("end-game", party.id.upper()).stdout
    letters = party.post()
    assert [(name, letter.kind) for name, letter in sorted(letters.items())] == [
        (name, "result") for name in ("ann", "bob", "cy")
    ]
    assert "The operator of the server ended the game." in letters["bob"].words
    assert party.audit().game.status == "abandoned"
    again = party.office.run("end-game", party.id)
    assert (again.exit_code, again.stderr) == (1, "That game has ended already.\n")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["end-game", "nothing"], 'There is no game "nothing"'),
        (["block", "nobody"], 'Nobody here is called "nobody"'),
        (["block", "no@"], "is not an email address"),
        (["block", "\udcff"], "ot valid text"),
        (["block", "ann+x@example.org"], "its mailbox is used by ann"),
        (["unblock", "ann"], '"ann" is not blocked'),
    ],
)
def test_mistaken_command_says_so(party, arguments, said):
    result = party.office.run(*arguments)
    assert (result.exit_code, said in result.stderr) == (1, True)


@pytest.mark.parametrize("who", ["Ann", ANN])
def test_blocked_player_leaves_their_games_and_has_no_way_in(party, who):
    office, service, ann = party.office, party.service, party.player("ann")
    token = service.tokens.make(ann)
    session = service.sign_ins.by_token(token)
    assert office.run("block", who).stdout == "Blocked ann, who left 1 game.\n"
    assert {line.split()[-1] for line in office.run("block").stdout.splitlines()} == {"ann", ANN}
    assert party.view("bob").seats[0].is_bot
    with pytest.raises(Forbidden, match="has blocked you"):
        service.players.authenticate(token)
    assert service.sign_ins.player_of(session) is None
    with pytest.raises(InvalidInput, match="ann no longer plays here"):
        service.seating.open(
            party.player("bob"), TableRequest(kind="kstreet", players=("bob", "ann"))
        )
    service.sign_ins.offer(ANN)
    office.receive(fresh(ANN, "help"))
    assert office.receive(fresh("ann+again@example.org", "new bottle bot bot")) == "held-back"
    assert "ann" not in party.write("ann", "return")
    assert party.view("bob").seats[0].is_bot

    assert office.run("unblock", who).exit_code == 0
    assert office.run("block").stdout == "Nobody is blocked.\n"
    assert service.players.authenticate(token) == ann
    assert "ann" in party.write("ann", "return")
    assert not party.view("bob").seats[0].is_bot


def test_blocked_player_cannot_write_from_an_alias(party):
    office, alias = party.office, "ann@alias.example"
    office.answer(office.answer(party.latest["ann"], "games", sender=alias), "yes")
    office.run("block", "ann")
    office.post(party.latest["ann"].reply("return", sender=alias))
    assert party.view("bob").seats[0].is_bot


def test_address_that_is_no_players_can_be_blocked_with_its_plus_forms(office):
    office.open_table()
    assert office.run("block", "bob+x@example.org").stdout.startswith(f"Blocked {BOB},")
    assert "was declined" in by_address(office.deliver())[ANN].words
    assert [office.post(fresh(each, "help")) for each in (BOB, "bob+y@example.org")] == [[], []]
    office.run("unblock", BOB)
    assert office.write(BOB, "help").kind == "notice"


def test_player_may_have_only_so_many_games_of_their_own_opening(office, monkeypatch):
    monkeypatch.setattr(seating, "MOST_UNFINISHED", 2)
    service = office.service
    ann, bob = service.players.admit(ANN), service.players.admit(BOB)
    request = TableRequest(kind="kstreet", players=("ann", "bob"))
    first, _ = service.seating.open(ann, request), service.seating.open(ann, request)
    with pytest.raises(TooMany, match="2 games that have not ended"):
        service.seating.open(ann, request)
    service.seating.open(bob, request)
    service.seating.decline(ann, first.id)
    assert service.seating.open(ann, request).status == "open"


def test_block_leaves_another_player_at_the_same_mailbox_alone(office):
    for address in (ANN, "ann+kid@example.org"):
        office.service.players.admit(address)
    office.run("block", ANN)
    assert office.write("ann+kid@example.org", "new bottle bot bot").kind == "confirm"
