import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bottlepost.domain.games.bottle.moves import GRAMMAR, Friends
from bottlepost.domain.language.refusals import AmbiguousMove, Refusal, UnreadableMove
from bottlepost.domain.language.words import Names
from bottlepost.domain.rules.grammar import Form, Grammar
from bottlepost.domain.rules.phrase import Players, Reading


@pytest.mark.parametrize(
    "typed",
    [
        "friends east-africa 2",
        "FRIENDS EAST AFRICA 2.",
        "2 friends in East Africa",
        "make two friends in east africa, please",
        "\ufefffriends\u00a0east\u2011africa\u00a02",
        "\u201cfriends east\u2013africa 2\u201d",
        "*friends e afr 2*",
        "friends eastafrica \uff12",
    ],
)
def test_move_is_read_as_people_and_phones_write_it(typed):
    assert str(GRAMMAR.read(typed)) == "friends east-africa 2"


@pytest.mark.parametrize(
    ("typed", "error", "advice"),
    [
        ("freinds peru 1", UnreadableMove, 'Did you mean "friends peru 1"'),
        ("friends ukrane 1", UnreadableMove, 'Did you mean "ukraine"'),
        ("friends east 1", AmbiguousMove, "east-africa, eastern-australia or eastern-united"),
        ("friends peru 1 2", UnreadableMove, "more than one number"),
        ("friends peru 1.5", UnreadableMove, "no land called"),
        ("friends 1", UnreadableMove, "names no land"),
        ("write bottle", UnreadableMove, "looks like two moves"),
        ("write 2", UnreadableMove, "too many"),
        ("", UnreadableMove, "The moves are"),
    ],
)
def test_doubtful_move_is_never_guessed(typed, error, advice):
    with pytest.raises(error, match=advice):
        GRAMMAR.read(typed)


def test_move_without_its_number_means_the_only_one_that_fits():
    reading = GRAMMAR.read("friends peru")
    assert reading.among([Friends("peru", 1), Friends("ural", 1)]) == Friends("peru", 1)
    with pytest.raises(AmbiguousMove, match='"friends peru 1" or "friends peru 2"'):
        reading.among([Friends("peru", 1), Friends("peru", 2)])


@settings(max_examples=300)
@given(st.sampled_from(["", "friends ", "find peru ", "respond "]), st.text(max_size=300))
def test_any_text_is_a_move_or_a_printable_refusal(start, rest):
    try:
        said = str(GRAMMAR.read(start + rest))
    except Refusal as refusal:
        said = refusal.message
    assert said.isprintable()


def test_move_may_hold_several_names_and_a_name_may_be_a_verb():
    tokens = Names("token", ["recruit", "spread"])
    areas = Names("area", ["north-end", "north-gate", "south"])

    def order(phrase):
        token, named = phrase.next_name(tokens), [phrase.next_name(areas)]
        while phrase.unread:
            named.append(phrase.next_name(areas))
        return Reading((token, *named))

    grammar = Grammar([Form("order TOKEN AREA...", "", order), Form("recruit", "", Reading)])
    assert grammar.read("Order recruit north gate, s").move == ("recruit", "north-gate", "south")
    assert len(grammar.read("order spread" + " north-end" * 30).move) == 31
    with pytest.raises(UnreadableMove, match="names no area"):
        grammar.read("order recruit")


def test_line_may_be_several_moves_lack_its_verb_or_name_a_player():
    def visits(phrase):
        colours = []
        while phrase.unread:
            colours.append(phrase.next_name(phrase.colours))
        return [Reading(f"visit {colour}") for colour in colours]

    def price(phrase):
        return Reading(f"pay {phrase.unread.pop(0)}") if phrase.unread[0][0] == "$" else None

    grammar, players = Grammar([Form("visit COLOUR", "", visits)], bare=price), ["Ann", "bot-blue"]
    readings = grammar.read_all("visit bot-blue, ANN, blue", players)
    assert list(map(str, readings)) == ["visit blue", "visit red", "visit blue"]
    with pytest.raises(UnreadableMove, match='no player called "green"'):
        grammar.read_all("visit green", players)
    assert grammar.read("$200.").move == "pay $200"
    assert [grammar.knows(line) for line in ("$200", "$200 is a lot", "Ann")] == [1, 0, 0]


@pytest.mark.parametrize(
    ("typed", "colour"),
    [("rob", "blue"), ("greg", "red"), ("gree", "green"), ("blue", "blue"), ("mel", "yellow")],
)
def test_player_is_known_by_colour_then_name_then_the_start_of_either(typed, colour):
    assert Players(["Greg", "Robert", "Blue_", "Mel"]).read([typed]) == colour


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("gre", r"red \(Greg\) or green"), ("rob", "Robert.* or .*Robin"), ("me", "your colour")],
)
def test_word_that_could_be_two_players_names_neither(typed, advice):
    with pytest.raises(Refusal, match=advice):
        Players(["Greg", "Robert", "Robin", "Mel"]).read([typed])
