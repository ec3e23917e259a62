import pytest

from bottlepost.domain.language.refusals import NotFound
from bottlepost.projections import ratings
from bottlepost.projections.ratings import Rating, rated
from tests.support.problems import problem


def short(seat, **request):
    return seat("arrow", options={"rounds": 1}, **request)


def finish(party):
    while not party.view("bob").has_ended:
        if not party.service.bots.move():
            view = party.view("bob")
            party.move(view.names[view.waiting[0]])
    return party


def leaders(party):
    return [(player.name, own) for player, own in party.service.ratings.leaders("arrow", 10)]


def test_better_place_gains_more_and_equal_places_gain_alike():
    after = rated(dict.fromkeys("abcd", Rating()), {"a": 3, "b": 0, "c": 1, "d": 1})
    assert Rating().points == 1000
    assert after["b"].points > after["c"].points == after["d"].points > after["a"].points
    assert [(each.games, each.wins) for each in after.values()] == [(1, 0), (1, 1), (1, 0), (1, 0)]


def test_finished_game_rates_its_players_in_that_game_alone_and_tells_them(seat):
    party = finish(short(seat))
    view, board = party.view(), dict(leaders(party))
    assert next(iter(board)) in [view.names[each] for each in view.scene.winners]
    assert f"Your rating in Red Arrow is now {board['cy'].points}." in party.post()["cy"].words
    assert list(party.service.ratings.of("CY")[1]) == ["arrow"]


@pytest.mark.parametrize("terms", [{"bots": 1}, {"hints": True}], ids=["bot", "hints"])
def test_game_with_a_bots_help_does_not_count(seat, terms):
    party = finish(short(seat, **terms))
    assert (party.view().is_rated, leaders(party)) == (False, [])


def test_abandoned_game_does_not_count(seat):
    party = short(seat)
    party.audit()
    assert leaders(party) == []


@pytest.mark.parametrize("newcomer", [None, "dee"])
def test_one_who_left_comes_last_however_their_seat_did(seat, newcomer):
    party = short(seat)
    party.service.seating.resign(party.player("ann"), party.id)
    if newcomer:
        party.service.seating.join(party.player(newcomer), party.id)
    board = leaders(finish(party))
    assert (len(board), board[-1][0], board[-1][1].wins) == (3, "ann", 0)


def test_rebuilt_ratings_equal_the_live_ones_though_games_ended_out_of_order(seat, monkeypatch):
    first, second, third = short(seat), short(seat, seats=4), short(seat, seats=5)
    for party in (third, first, second):
        finish(party)
    live = leaders(first)
    first.service._store.ratings.clear()
    monkeypatch.setattr(ratings, "VERSION", "another")
    first.office.restart()
    assert leaders(first) == live
    first.office.restart()
    assert dict(leaders(first))["ann"].games == 3


def test_forgotten_player_leaves_the_leaderboard(seat):
    party = finish(short(seat))
    party.service.forgetting.forget(party.player("ann"))
    assert sorted(name for name, _ in leaders(party)) == ["bob", "cy"]
    with pytest.raises(NotFound):
        party.service.ratings.of("ann")


def test_leaderboard_is_paged_over_http(server):
    path, clients = server.table(kind="arrow", options={"rounds": 1})
    while (game := clients["ann"].get(path).json())["waiting"]:
        client = clients[game["waiting"][0]]
        client.post(f"{path}/moves", json={"moves": client.get(path).json()["legal"][:1]})
    get = server.anyone.get
    whole, page = (get(f"/v1/ratings/arrow?limit={n}").json() for n in (3, 2))
    rest = get(f"/v1/ratings/arrow?after={page['next']}").json()
    assert (game["rated"], len(whole["items"]), rest["next"]) == (True, 3, None)
    assert page["items"] + rest["items"] == whole["items"]
    assert get("/v1/players/bob").json()["ratings"][0] in whole["items"]
    for missing in ("/v1/ratings/chess", "/v1/players/dee"):
        assert problem(get(missing), 404)
    assert problem(get("/v1/ratings/arrow?after=dee"), 422)
