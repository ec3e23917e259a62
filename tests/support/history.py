"""A store with some of everything in it."""

from tests.support.letters import fresh

PROJECTIONS = ("lobby", "members", "ratings")


def make_history(office, seat):
    """Gives a party whose game is running, in which Bob has standing orders."""
    for seats in (3, 4):
        ended = seat("arrow", seats, options={"rounds": 1}, public=True)
        while not ended.view().has_ended:
            ended.move(ended.waiting[0])
        ended.post()
    left = seat("kstreet", 2, public=True)
    office.service.seating.resign(left.player("bob"), left.id)
    left.post()
    office.post(office.write("dee@example.org", "new career eve@example.org open").reply("yes"))
    party = seat()
    party.play_until(lambda: party.view().scene.step >= 30)
    office.service.moves.set_orders(party.player("bob"), party.id, ["respond never"])
    office.service.talk.say(party.player("cy"), party.id, "Grüße 👋", "bob")
    office.receive(fresh("fay@example.org", "help"))
    party.post()
    return party
