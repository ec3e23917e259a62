"""Deciding what an answer orders: moves to play, replies to offer, or neither."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Any

from bottlepost.domain.answers.doubts import hesitates, is_in_doubt, passed_over
from bottlepost.domain.answers.drafts import Said, drafts_of
from bottlepost.domain.answers.guesses import guesses, offers_of
from bottlepost.domain.answers.matching import Match, Step, fitting, meant
from bottlepost.domain.answers.moods import Mood, in_the_positive, mood_of, short_answer
from bottlepost.domain.answers.replies import orders_in, reply_of
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.language.clauses import Clause, Mention, clauses_in
from bottlepost.domain.language.english import Role
from bottlepost.domain.language.refusals import AmbiguousMove, IllegalMove, Refusal
from bottlepost.domain.language.words import words_of
from bottlepost.domain.rules.instructions import Instruction


@dataclass(frozen=True)
class Line:
    text: str
    # What the game's grammar read it as, if it could.
    spelled: Sequence[Instruction[Any]] = ()
    # Why the grammar could not, where it looks like an attempt at a move.
    fault: Refusal | None = None
    may_be_signature: bool = False


@dataclass(frozen=True)
class Understanding:
    """Moves to play, or else replies to offer. With neither, the words name no move."""

    moves: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()
    # With offers, the lines that we are not sure of. With moves, those that we passed over.
    lines: tuple[str, ...] = ()
    # Why the words cannot be played as they stand, if the game can say.
    fault: Refusal | None = None
    # Whether they were meant as an order, and were not a remark or a question.
    is_order: bool = False


def understand(lines: Sequence[Line], situation: Situation) -> Understanding:
    """What the grammar has read stands, unless it misses the question and everyday words do not."""
    first = next((line for line in lines if line.spelled), None)
    if first and _misses_question(first, lines, situation):
        retold = [replace(line, spelled=()) if line is first else line for line in lines]
        mentions = _mentions_in(first, situation)
        if fitting(mentions[:1], situation.answers) and mentions:
            found = _understood(retold, situation)
            if found.moves or (found.offers and fitting(mentions, situation.answers)):
                return replace(found, fault=None if found.moves else _doubt_of(first, situation))
    return _understood(lines, situation)


def _mentions_in(line: Line, situation: Situation) -> list[Mention]:
    return [each for clause in clauses_in(line.text, situation.context) for each in clause.mentions]


def _misses_question(first: Line, lines: Sequence[Line], situation: Situation) -> bool:
    instruction, legal = first.spelled[0], situation.legal
    is_in_full = not any(each.loosely for each in instruction.options)
    is_canonical = is_in_full and words_of(first.text) == words_of(str(instruction))
    if not legal or (is_canonical and " " in str(instruction)):
        return False
    if is_in_full and situation.rules.planning.is_of_kind(instruction, legal):
        return False
    return not any(_resolved(each, legal) in legal for line in lines for each in line.spelled)


def _resolved(instruction: Instruction[Any], legal: Sequence[Any]) -> Any:
    with suppress(Refusal):
        return instruction.among(legal)
    return None


def _doubt_of(line: Line, situation: Situation) -> Refusal | None:
    try:
        line.spelled[0].among(situation.legal)
    except Refusal as refusal:
        return refusal
    return None


def _understood(lines: Sequence[Line], situation: Situation) -> Understanding:
    if all(line.spelled for line in lines):
        return Understanding(tuple(str(each) for line in lines for each in line.spelled))
    said = [each for line in lines for each in _said_in(line, situation)]
    drafts = drafts_of(_with_short_answer(_with_places(said, situation), lines, situation))
    reply, alternatives = reply_of(drafts, situation)
    orders = orders_in(drafts[-1], situation)
    used = {each.line for draft in drafts for each in draft.said if each.mood >= Mood.WISH}
    unread = next((line for line in lines if line.fault and line.text not in used), None)
    if reply.is_whole and not (alternatives or unread):
        others = passed_over(drafts[-1], orders, reply, situation)
        is_spelled = all(each.spelled for each in orders)
        is_settled = is_spelled or (situation.legal and not hesitates(drafts, reply, situation))
        is_clear = not is_in_doubt(drafts[-1], orders, reply, situation)
        if is_settled and is_clear:
            moves = tuple(step.spelling for step in reply.steps)
            return Understanding(moves, lines=(*dict.fromkeys(each.line for each in others),))
    offers = offers_of(chain(alternatives, guesses(reply, drafts, situation)), situation)
    named = dict.fromkeys(
        each.line
        for draft in drafts
        for each in draft.said
        if each.mood or each.denied or (unread and each.line == unread.text)
    )
    attempt = unread or next((line for line in lines if line.fault), None)
    fault = attempt.fault if attempt else None
    # Most of the grammar's refusals only say how a move is spelled, which an offer shows better.
    if not (unread or isinstance(fault, AmbiguousMove) or (fault and fault.suggestions)):
        fault = _objection(reply, situation) or (None if offers else fault)
    return Understanding((), offers, (*named,), fault, is_order=bool(used or unread))


def _said_in(line: Line, situation: Situation) -> Iterator[Said]:
    if line.spelled:
        yield Said(line.text, Clause(), Mood.ORDER, _steps_of(line, situation))
        return
    context, is_aside = situation.context, False
    for clause in clauses_in(line.text, context):
        positive = in_the_positive(clause, context.live)
        # "Bob put 3 in Peru and 2 in Ural" is all about Bob.
        is_aside &= Role.AND in clause.links and not clause.roles & {Role.INTENT, Role.ACT}
        mood = min(
            mood_of(positive, is_rare=situation.is_rare(positive.mentions)),
            Mood.ASIDE if is_aside else Mood.ORDER,
        )
        if (mood < Mood.WISH or situation.view is None) and not _bears_on_game(positive, situation):
            positive, mood = replace(positive, mentions=[]), Mood.TALK
        is_aside |= bool(clause.roles & {Role.COMMENT, Role.SOMEONE_ELSE})
        if line.may_be_signature:
            # Its words may correct, but neither order nor hesitate.
            links = positive.links if Role.CORRECTION in positive.links else set()
            yield Said(line.text, Clause(links, positive.mentions), min(mood, Mood.MUSING))
        else:
            is_denial = Role.NEGATION in clause.roles and not positive.mentions
            yield Said(line.text, positive, mood, denied=clause.mentions if is_denial else ())


def _bears_on_game(clause: Clause, situation: Situation) -> bool:
    """Talk may hold a number or a word of the game that no move at hand has."""
    is_live = any(not each.terms.isdisjoint(situation.context.live) for each in clause.mentions)
    return is_live or situation.is_rare(clause.mentions)


def _steps_of(line: Line, situation: Situation) -> tuple[Step, ...]:
    # A correction may leave some of them standing: "friends peru 9, no, 2".
    mentions = _mentions_in(line, situation) if len(line.spelled) == 1 else []
    return tuple(
        Step(str(each), _resolved(each, situation.legal) or each.options[0].move, mentions)
        for each in line.spelled
    )


def _with_places(said: list[Said], situation: Situation) -> list[Said]:
    """In "Bob has had B long enough. I put +2 there", "there" is the one place that was named."""
    for before, each in pairwise(said):
        named = [m for m in before.clause.mentions if situation.is_rare([m])]
        refers_back = Role.SAME in each.clause.roles and before.mood == Mood.ASIDE
        if refers_back and len(named) == 1 and each.mood >= Mood.WISH:
            each.clause.mentions += named
    return said


def _with_short_answer(said: list[Said], lines: Sequence[Line], situation: Situation) -> list[Said]:
    if not situation.legal or any(each.mood >= Mood.WISH for each in said):
        return said
    clauses = [clause for line in lines[:2] for clause in clauses_in(line.text, situation.context)]
    if (answer := short_answer(clauses)) is None or not fitting(answer.mentions, situation.answers):
        return said
    # "No, I never got your letter" answers another question.
    is_beside_point = any(
        each.roles & {Role.COMMENT, Role.QUESTION} and (each.unknown or Role.NEGATION in each.roles)
        for each in clauses
    )
    mood = Mood.OBSCURE if is_beside_point else mood_of(answer, is_rare=False)
    # Its "no" is an answer, and so no correction.
    rest = [replace(each, clause=replace(each.clause, links=set())) for each in said]
    return [Said(said[0].line, answer, mood), *rest]


def _objection(reply: Match, situation: Situation) -> Refusal | None:
    """Why the move that was described is not legal."""
    if reply.steps or not situation.legal or fitting(reply.rest, situation.answers):
        return None
    moves = [each.moves[0] for each in meant(reply.rest, situation.ahead())]
    if not moves or (not situation.is_rare(reply.rest) and moves[1:]):
        return None
    return IllegalMove(situation.rules.objection(situation.view, moves[0]))
