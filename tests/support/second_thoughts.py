"""A party's moves, previews and take-backs, as the service is given them."""

from bottlepost.services.play.moves import Submission

TURN = ("friends ural 1", "write", "write")


def send(party, name, *moves, **how):
    """A moment later, so that it is a decision of its own."""
    party.office.wait(seconds=1)
    played = party.send(name, *moves, **how)
    assert played.refusal is None
    return played.view


def undo(party, name, **how):
    return party.service.take_backs.undo(party.player(name), party.id, may_agree=True, **how)


def instead(party, name, *moves):
    party.office.wait(seconds=1)
    return party.service.take_backs.instead(party.player(name), party.id, Submission(moves))


def preview(party, name, *moves):
    return party.service.previews.preview(party.player(name), party.id, Submission(moves))


def board(party, name="ann"):
    scene = party.view(name).scene
    return scene.view, scene.step, scene.waiting, scene.sealed_answer
