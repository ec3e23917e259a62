"""Telling each game's moves from the prose and signatures round them."""

import textwrap

import pytest

from bottlepost.domain.language.refusals import Refusal
from tests.support.reading import commands_in


def read(kind, body):
    return "; ".join(commands_in(body, kind, ["Ann", "Bob", "Cy", "Dee"]))


@pytest.mark.parametrize(
    ("kind", "body", "moves"),
    [
        ("career", "Thanks,\nAnn Smith\nLegal Chart", ""),
        ("career", "Ann\nLegal Chart", ""),
        ("career", "Hi all\n\nRoom\n200", ""),
        ("career", "take sales audit\n\nFinance Memo", "take sales-audit"),
        ("career", "take sales audit\nfinance memo", "take sales-audit; take finance-memo"),
        ("career", "\nHello Bob and Cy,\n\n200", "$200"),
        ("career", "> Your bid?\n\n200", "$200"),
        ("council", "play AS\n\nJD", "play AS"),
        ("council", "play AS, thanks\nJD", "play AS"),
        ("council", "Sorry, will answer tonight\nX", ""),
        ("council", "Hi, away until Monday\nX", ""),
        ("kstreet", "Good morning!\nKS\n\npass", "KS; pass"),
        ("kstreet", "Sorry for the wait.\n8h; pass", "8H; pass"),
        ("kstreet", "Thinking.\n\nKD", ""),
    ],
)
def test_move_without_a_verb_counts_only_at_the_top_or_directly_under_a_command(kind, body, moves):
    assert read(kind, body) == moves


@pytest.mark.parametrize(
    ("kind", "line", "move"),
    [
        ("council", "I\u2019ll pass", "pass"),
        ("council", "I will pass for now.", "pass"),
        ("council", "pass (nothing to bid)", "pass"),
        ("council", "play QH (my last hope)", "play QH"),
        ("bottle", "I'll write this turn", "write"),
        ("bottle", "friends peru (2)", "friends peru 2"),
        ("arrow", "draw B (a guess)", "draw B"),
    ],
)
def test_plain_words_round_a_move_are_passed_over(kind, line, move):
    assert read(kind, line) == move


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("council", "play QH off the table"),
        ("council", "play AS I think"),
        ("council", "play any old heart"),
        ("council", "pass (unless Bob bids)"),
        ("council", "pass, nothing to say"),
        ("bottle", "friends us"),
        ("bottle", "friends us 2"),
        ("career", "bid 100 (no, 200)"),
        ("kstreet", "play 8h (new column)"),
        ("kstreet", "play QH somewhere good"),
        ("arrow", "back Bob right away"),
    ],
)
def test_attempt_at_a_move_refuses_the_letter_so_that_no_later_line_is_played(kind, line):
    with pytest.raises(Refusal):
        read(kind, f"{line}\nboard")


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("bottle", "Find me on LinkedIn"),
        ("bottle", "Find out more about us"),
        ("bottle", "I'll write later"),
        ("council", "Will Pass"),
        ("council", "I will play tonight"),
        ("arrow", "Back soon"),
        ("arrow", "Back tomorrow!"),
        ("arrow", "Back in a bit"),
        ("arrow", "Back to Bob"),
        ("kstreet", "Found it!"),
    ],
)
def test_small_talk_that_begins_with_a_verb_is_prose(kind, line):
    assert read(kind, f"board\n{line}") == "board"


@pytest.mark.parametrize("width", range(66, 79))
@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("bottle", "friends east-africa 2 or friends western-europe 2; write; " * 3 + "bottle"),
        ("council", " or ".join(f"play {rank}{suit}" for suit in "HS" for rank in "AKQJT98765432")),
        ("kstreet", "play 8H left; call AH1 2H1 or call AS1 or pass; " * 4 + "pass"),
        ("arrow", "order recruit A then recruit surge then recruit plus3; " * 3 + "draw A"),
        ("career", "bid 200; take marketing-forecast or take research-forecast; " * 3 + "leave"),
    ],
    ids=["bottle", "council", "kstreet", "arrow", "career"],
)
def test_long_line_of_moves_reads_the_same_however_it_was_wrapped(kind, line, width):
    wrapped = textwrap.fill(line, width, break_on_hyphens=False)
    assert read(kind, f"{wrapped}\nAnn") == read(kind, line) == line.replace(" then", ";")


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("bottle", "write; friends northwest-territory\n    1; friends ontario 1"),
        ("arrow", "back blue\nor back green\norder plus1 A"),
        ("council", "play KH or\nplay 2H"),
    ],
)
def test_short_line_that_is_broken_inside_a_move_loses_nothing(kind, body):
    assert read(kind, body) == " ".join(body.replace("\norder", "; order").split())
