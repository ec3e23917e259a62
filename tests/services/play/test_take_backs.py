"""Take-backs, as the service gives them to every adapter."""

import pytest

from bottlepost.adapters.files.sheet import write_sheet
from bottlepost.domain.games.bottle.events import FriendsMade
from bottlepost.domain.language.refusals import Conflict, IllegalMove, NotAsked, StalePrompt
from bottlepost.domain.table.table_events import Origin
from bottlepost.services.play.queries import Caller
from tests.support.party import in_the_pub
from tests.support.second_thoughts import TURN, board, instead, send, undo


def test_moves_that_were_sent_together_go_back_together(seat):
    party = seat()
    start = board(party)
    send(party, "ann", TURN[0])
    after_one = board(party)
    send(party, "ann", "write", "write")
    undo(party, "ann")
    assert board(party) == after_one
    undo(party, "ann")
    assert board(party) == start
    with pytest.raises(Conflict, match="no move"):
        undo(party, "ann")


def test_moves_go_back_only_as_far_as_a_card_that_was_drawn(seat):
    party = seat()
    send(party, "ann", TURN[0], "bottle", "write")
    assert undo(party, "ann").scene.step == 2
    with pytest.raises(Conflict, match="hidden has been seen"):
        undo(party, "ann")


def test_a_card_that_was_shown_stands(seat):
    party = seat("kstreet")
    party.move("ann")
    with pytest.raises(Conflict, match="hidden has been seen"):
        undo(party, "ann")


def test_an_undo_that_is_sent_twice_takes_back_one_decision(seat):
    party = seat()
    send(party, "ann", TURN[0])
    prompt = send(party, "ann", "write").prompt
    assert undo(party, "ann", prompt=prompt, key="k") == undo(party, "ann", prompt=prompt, key="k")
    with pytest.raises(StalePrompt):
        undo(party, "ann", prompt=prompt)
    assert party.view().scene.step == 1


def test_no_prompt_from_before_a_take_back_answers_anything(seat):
    party = seat()
    first = party.view().prompt
    send(party, "ann", *TURN)
    bobs = party.view("bob").prompt
    undo(party, "ann")
    assert isinstance(party.send("ann", *TURN, prompt=first).refusal, StalePrompt)
    send(party, "ann", *TURN)
    assert isinstance(party.send("bob", "friends egypt 1", prompt=bobs).refusal, StalePrompt)


def test_instead_is_all_or_nothing(seat):
    party = seat()
    before = send(party, "ann", *TURN)
    for moves in (["friends china 1", "friends egypt 1"], ["friends china 1", *["write"] * 3]):
        with pytest.raises((IllegalMove, NotAsked)):
            instead(party, "ann", *moves)
        assert party.view().version == before.version
    assert instead(party, "ann", "friends china 1", "write").taken_back == TURN
    assert (party.view().scene.step, party.view().plans.plan) == (2, ())


def test_once_another_has_moved_everyone_must_agree(seat):
    party = seat()
    start = board(party)
    send(party, "ann", *TURN)
    send(party, "bob", "friends egypt 1")
    with pytest.raises(Conflict, match="someone else has moved"):
        instead(party, "ann", "friends china 1")
    assert undo(party, "ann").proposal.motion == "undo"
    assert "bob made 1 friend in Egypt" in " ".join(party.view("cy").proposal_terms)
    assert undo(party, "ann").scene.step == undo(party, "bob").scene.step == 4
    assert undo(party, "cy").proposal is None
    assert board(party) == start


@pytest.mark.parametrize("how", ["continue", "move", "resign"])
def test_a_proposal_ends_when_someone_plays_on_or_its_maker_leaves(seat, how):
    party = seat()
    send(party, "ann", *TURN)
    send(party, "bob", "friends egypt 1")
    undo(party, "ann")
    if how == "continue":
        party.service.votes.go_on(party.player("cy"), party.id)
    elif how == "move":
        send(party, "bob", "write")
    else:
        party.service.seating.resign(party.player("ann"), party.id)
    assert party.view("bob").proposal is None
    assert party.count("game.taken_back") == 0


def test_bots_agree(seat):
    party = seat("arrow", seats=1, bots=2)
    while party.waiting == ["ann"]:
        start = board(party)
        party.office.wait(seconds=1)
        party.move("ann")
    party.post()
    assert party.view().scene.step > start[1] + 1
    undo(party, "ann")
    assert board(party) == start


def test_a_move_by_anothers_plan_is_their_act_and_the_rest_of_the_plan_is_dropped(seat):
    party = seat()
    send(party, "bob", "friends egypt 1", "write", "write", "friends egypt 1", queue=True)
    send(party, "cy", "respond to win")
    send(party, "ann", *TURN)
    party.post()
    assert undo(party, "ann").proposal
    undo(party, "bob")
    undo(party, "cy")
    assert party.view("bob").plans.plan == ()
    assert [each.spelling for each in party.view("cy").plans.orders] == ["respond to win"]
    assert 'We dropped your "friends egypt 1"' in party.post()["bob"].words


def test_only_a_plan_made_since_the_move_is_dropped(seat):
    party = seat()
    send(party, "bob", "friends egypt 1", queue=True)
    send(party, "ann", TURN[0])
    send(party, "cy", "write", queue=True)
    undo(party, "ann")
    assert party.view("bob").plans.plan == ("friends egypt 1",)
    assert party.view("cy").plans.plan == ()
    letters = party.post()
    assert 'We dropped your "write"' in letters["cy"].words
    assert "bob" not in letters


def test_an_answer_by_ones_own_order_is_not_given_again(seat):
    party = in_the_pub(seat)
    send(party, "ann", "always leave")
    assert party.view().scene.sealed_answer == "leave"
    view = undo(party, "ann")
    assert (view.is_asked, len(view.plans.orders)) == (True, 1)


def test_a_table_can_forbid_take_backs_but_not_a_change_of_a_sealed_answer(seat):
    party = in_the_pub(seat, undo="off")
    with pytest.raises(Conflict, match="without take-backs"):
        undo(party, "ann")
    send(party, "ann", "bid 500")
    assert instead(party, "ann", "bid 200").played.view.scene.sealed_answer == "bid 200"


def test_an_unrated_table_can_go_back_across_a_reveal_and_the_deck_stays(seat):
    party = seat(undo="always")
    assert not party.view().is_rated
    drawn = send(party, "ann", TURN[0], "bottle").scene.view
    party.post()
    assert "hidden has been seen" in " ".join(undo(party, "ann").proposal_terms)
    undo(party, "bob")
    undo(party, "cy")
    letters = party.post()
    assert all("the deck stays as it was" in letters[name].words for name in party.names)
    assert "Alaska" not in letters["bob"].words.partition("Mailman")[0]
    assert send(party, "ann", TURN[0], "bottle").scene.view == drawn


def test_a_sealed_answer_can_change_until_the_last_is_in_and_others_learn_neither(seat):
    party = in_the_pub(seat)
    send(party, "ann", "bid 500")
    bobs = send(party, "bob", "bid 300")
    assert undo(party, "ann").is_asked
    send(party, "ann", "bid 400")
    instead(party, "ann", "bid 200")
    assert (party.view("bob").prompt, party.view("bob").scene.sealed_answer) == (
        bobs.prompt,
        "bid 300",
    )
    page = party.service.queries.events(party.id, Caller(party.player("cy")), 0, 1000)
    assert not any("bid " in each.text or "bid " in each.entry.line for each in page.events)
    send(party, "cy", "leave")
    opened = next(e for e in reversed(party.office.events(party.id)) if hasattr(e, "answers"))
    assert [each.move for each in opened.answers] == ["bid 200", "bid 300", "leave"]
    with pytest.raises(Conflict, match="hidden has been seen"):
        instead(party, "ann", "bid 400")


@pytest.mark.parametrize("kind", ["bottle", "career"])
def test_steps_sheets_and_what_ifs_follow_the_moves_that_stood(seat, kind):
    party, boards = seat(kind), {}
    while (step := party.view().scene.step) < 45:
        boards[step], name = board(party), party.waiting[0]
        legal = party.view(name).scene.legal
        version = send(party, name, str(legal[-1])).version
        if party.view(name).undoable and not party.view(name).undoable.needs_agreement:
            assert undo(party, name).version > version
            party.office.wait(seconds=1)
            party.move(name)
    ann = party.player("ann")
    for _ in range(2):
        for step, expected in boards.items():
            scene = party.service.queries.look(party.id, Caller(ann), step).scene
            assert (scene.view, scene.step, scene.waiting, scene.sealed_answer) == expected
        party.service._store.log.refold(party.id)
    last, steps = max(boards), party.view().scene.step
    party.audit()
    archive = party.service.queries.archive(party.id, Caller(ann))
    sheet = write_sheet(archive.game, archive.entries).splitlines()
    assert sum(line.partition(":")[0] in party.names for line in sheet) == steps
    request = party.service.what_ifs.request(ann, Origin(party.id, last), "ann")
    assert party.service.seating.open(ann, request).scene.view == boards[last][0]


def test_bots_recall_nothing_that_was_taken_back(seat):
    party = seat()
    log, recalls = party.service._store.log, [FriendsMade]
    before = log.events_of_kinds(party.id, recalls, party.view().version)
    party.move("ann")
    assert log.events_of_kinds(party.id, recalls, party.view().version) != before
    assert log.events_of_kinds(party.id, recalls, undo(party, "ann").version) == before


def test_answers_that_were_opened_are_all_given_again(seat):
    party = in_the_pub(seat, undo="always")
    start = board(party, "bob")
    for name, bid in ("bob", 300), ("ann", 500), ("cy", 100):
        send(party, name, f"bid {bid}")
    for name in party.names:
        undo(party, name)
    assert board(party, "bob")[:2] == start[:2]
    assert sorted(party.waiting) == ["ann", "bob", "cy"]


def test_a_take_back_within_a_turn_leaves_the_prompts_of_others(seat):
    party = seat()
    before = party.view("cy").prompt
    send(party, "ann", TURN[0])
    undo(party, "ann")
    assert party.view("cy").prompt == before
