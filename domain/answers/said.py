"""An answer's lines as a run of clauses, each with its mood in the light of those round it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from bottlepost.domain.answers.matching import Step, fitting, meant
from bottlepost.domain.answers.moods import (
    NOES,
    Mood,
    in_the_positive,
    is_bare,
    is_polite,
    mood_of,
    short_answer,
)
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.language.clauses import Clause, Mention, clauses_in
from bottlepost.domain.language.english import Role
from bottlepost.domain.language.phrases import TOPIC
from bottlepost.domain.language.refusals import Refusal
from bottlepost.domain.rules.instructions import Instruction


@dataclass(frozen=True)
class Line:
    text: str
    # What the game's grammar read it as, if it could.
    spelled: Sequence[Instruction[Any]] = ()
    # Why the grammar could not, where it looks like an attempt at a move.
    fault: Refusal | None = None
    may_be_signature: bool = False

    def mentions(self, situation: Situation) -> list[Mention]:
        clauses = clauses_in(self.text, situation.context)
        return [mention for clause in clauses for mention in clause.mentions]


@dataclass(frozen=True, eq=False)
class Said:
    """A clause, or a whole line that the game's grammar has read."""

    line: str
    clause: Clause
    mood: Mood
    spelled: tuple[Step, ...] = ()
    # What it says is not meant: "not the queen".
    denied: Sequence[Mention] = ()
    # Whether it has any word of the game, to the point or not.
    is_of_game: bool = False


def said_in(lines: Sequence[Line], situation: Situation) -> list[Said]:
    said = [each for line in lines for each in _said_in(line, situation)]
    if any(line.spelled for line in lines):
        said = _beside_spelled(said, situation)
    said = _with_preamble_aside(said, situation)
    for index, (before, each) in enumerate(pairwise(said)):
        if "so" in each.clause.links and each.mood >= Mood.WISH and not _is_plain(before):
            # "Bob has only 200, so 300."
            said[index] = before = replace(before, mood=min(before.mood, Mood.ASIDE))
        places = [mention for mention in before.clause.mentions if situation.is_rare([mention])]
        if Role.SAME in each.clause.roles and before.mood == Mood.ASIDE and len(places) == 1:
            # "Bob has had B long enough. +2 there."
            each.clause.mentions += places
    if situation.legal and all(each.mood < Mood.WISH for each in said):
        return _with_short_answer(said, lines, situation)
    return said


def resolved(instruction: Instruction[Any], legal: Sequence[Any]) -> Any:
    """Its move, or None if it could be several."""
    with suppress(Refusal):
        return instruction.among(legal)
    return None


def _said_in(line: Line, situation: Situation) -> Iterator[Said]:
    if line.spelled:
        yield Said(line.text, Clause(), Mood.ORDER, _steps_of(line, situation))
        return
    aside = None
    for written in clauses_in(line.text, situation.context):
        clause = in_the_positive(written, situation.context.live)
        mood = mood_of(clause, is_rare=situation.is_rare(clause.mentions))
        if aside and _continues(aside, clause, situation):
            mood = min(mood, Mood.ASIDE)
        else:
            aside = clause if clause.roles & {Role.COMMENT, Role.SOMEONE_ELSE} else None
        is_idle = (mood < Mood.WISH or situation.view is None) and not _bears_on_game(
            clause, situation
        )
        if is_idle or mood == Mood.TALK:
            clause, mood = replace(clause, mentions=[]), Mood.TALK
        if line.may_be_signature:
            # Its words may correct, but they neither order nor hesitate.
            corrects = Role.CORRECTION in clause.links or Role.INSTEAD in clause.roles
            corrects |= Role.HESITATION in clause.links and mood >= Mood.WISH
            links: set[str] = {Role.HESITATION, *clause.links} if corrects else set()
            muted = Clause(links, clause.mentions, unknown=clause.unknown)
            yield Said(line.text, muted, min(mood, Mood.MUSING))
        else:
            is_denial = Role.NEGATION in clause.roles and not clause.mentions
            is_of_game = not written.is_courtesy and bool(
                written.mentions or TOPIC in written.roles
            )
            denied = written.mentions if is_denial else ()
            yield Said(line.text, clause, mood, (), denied, is_of_game)


def _beside_spelled(said: Sequence[Said], situation: Situation) -> list[Said]:
    """Who spells out one move would spell out another, so other words are more likely talk."""
    judged, is_after = [], False
    for each in said:
        is_after |= bool(each.spelled)
        mentions, mood = each.clause.mentions, each.mood
        if not (each.spelled or situation.is_rare(mentions)):
            has_number = any(mention.words.isdigit() for mention in mentions)
            if not (is_after or has_number or len(meant(mentions, situation.answers)) == 1):
                mood = min(mood, Mood.ASIDE)
            elif not is_bare(each.clause):
                mood = min(mood, Mood.OBSCURE)
        judged.append(replace(each, mood=mood))
    return judged


def _with_preamble_aside(said: Sequence[Said], situation: Situation) -> list[Said]:
    """People set the scene before they move: "Peru is worth a fight. Two from me"."""
    first = next((index for index, each in enumerate(said) if each.mood == Mood.ORDER), 0)
    return [
        replace(each, mood=min(each.mood, Mood.ASIDE))
        if index < first and _sets_scene(each, said[first], situation)
        else each
        for index, each in enumerate(said)
    ]


def _sets_scene(said: Said, order: Said, situation: Situation) -> bool:
    roles, is_rare = said.clause.roles, situation.is_rare(said.clause.mentions)
    if said.mood == Mood.MUSING or Role.AND in order.clause.links or Role.INTENT in roles:
        return False
    if Role.STATEMENT in roles:
        return said.mood == Mood.OBSCURE or not (
            is_rare or meant(said.clause.mentions, situation.answers)
        )
    is_mere_number = all(mention.words.isdigit() for mention in order.clause.mentions)
    return said.mood == Mood.OBSCURE and not (is_rare or Role.ACT in roles or is_mere_number)


def _continues(aside: Clause, clause: Clause, situation: Situation) -> bool:
    """All of "Bob has friends in India, China and Siam" is about Bob."""
    if clause.begins_sentence or clause.roles & {Role.INTENT, Role.ACT, Role.STATEMENT}:
        return False
    is_list = situation.is_rare(aside.mentions[-1:]) and situation.is_rare(clause.mentions)
    return Role.AND in clause.links or (is_list and not clause.links)


def _is_plain(said: Said) -> bool:
    return said.mood == Mood.ORDER or Role.INTENT in said.clause.roles


def _bears_on_game(clause: Clause, situation: Situation) -> bool:
    """Talk may hold a number or a word of the game that no move at hand has."""
    is_live = any(not each.terms.isdisjoint(situation.context.live) for each in clause.mentions)
    is_joined = Role.AND in clause.links and bool(situation.legal)
    return is_live or is_joined or situation.is_rare(clause.mentions)


def _steps_of(line: Line, situation: Situation) -> tuple[Step, ...]:
    # A correction may leave some of its words standing: "friends peru 9", then "no, 2".
    mentions = line.mentions(situation) if len(line.spelled) == 1 else []
    return tuple(
        Step(str(each), resolved(each, situation.legal) or each.options[0].move, mentions)
        for each in line.spelled
    )


def _with_short_answer(said: list[Said], lines: Sequence[Line], situation: Situation) -> list[Said]:
    clauses = [clause for line in lines[:2] for clause in clauses_in(line.text, situation.context)]
    if (answer := short_answer(clauses)) is None or not fitting(answer.mentions, situation.answers):
        return said
    # "No, I never got your letter" and "Yes, I am still here" answer other questions.
    is_beside_point = not all(
        each.is_courtesy or is_polite(each) or _is_about_game(each, situation) for each in clauses
    )
    mood = Mood.OBSCURE if is_beside_point else mood_of(answer, is_rare=False)
    # The "no" that is its answer corrects nothing. A later one may.
    for each in said if answer.mentions[0].words == "no" else ():
        if each.clause.links & NOES:
            each.clause.links.clear()
            break
    return [Said(said[0].line, answer, mood), *said]


def _is_about_game(clause: Clause, situation: Situation) -> bool:
    return TOPIC in clause.roles or _bears_on_game(
        in_the_positive(clause, situation.context.live), situation
    )
