"""Deciding what an answer orders: moves to play, replies to offer, or neither."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from bottlepost.domain.answers.doubts import is_in_doubt, passed_over
from bottlepost.domain.answers.drafts import Draft, drafts_of
from bottlepost.domain.answers.guesses import guesses, offers_of
from bottlepost.domain.answers.matching import Match, fitting, meant
from bottlepost.domain.answers.moods import Mood
from bottlepost.domain.answers.replies import orders_in, reply_of
from bottlepost.domain.answers.said import Line, resolved, said_in
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.language.refusals import (
    AmbiguousMove,
    IllegalMove,
    InvalidInput,
    Refusal,
    StalePrompt,
)
from bottlepost.domain.language.words import words_of

MOST_CLAUSES = 30
TOO_MUCH = "That says more about the game than we can follow. Please send the moves alone."
TOO_LATE = (
    "That reads as a correction, but it answers no open question. To move, reply to your latest "
    "letter. To change your plan, send the new one alone."
)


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
    if first is None or not _misses_question(first, lines, situation):
        return _understood(lines, situation)
    mentions = first.mentions(situation)
    if mentions and fitting(mentions[:1], situation.answers):
        retold = [replace(line, spelled=()) if line is first else line for line in lines]
        found = _understood(retold, situation)
        if found.moves or (found.offers and fitting(mentions, situation.answers)):
            return found
    try:
        first.spelled[0].among(situation.legal)
    except AmbiguousMove as doubt:
        return Understanding((), doubt.suggestions, (first.text,), doubt, is_order=True)
    return _understood(lines, situation)


def _misses_question(first: Line, lines: Sequence[Line], situation: Situation) -> bool:
    """A move in canonical spelling is taken at its word, but for a single word such as `gate`."""
    instruction, legal = first.spelled[0], situation.legal
    is_in_full = not any(each.loosely for each in instruction.options)
    is_canonical = words_of(first.text) == words_of(str(instruction)) and " " in str(instruction)
    if not legal or (
        is_in_full and (is_canonical or situation.rules.planning.is_of_kind(instruction, legal))
    ):
        return False
    return not any(resolved(each, legal) in legal for line in lines for each in line.spelled)


def _understood(lines: Sequence[Line], situation: Situation) -> Understanding:
    if all(line.spelled for line in lines):
        return Understanding(tuple(str(each) for line in lines for each in line.spelled))
    said = said_in(lines, situation)
    if sum(each.mood > Mood.TALK and not each.spelled for each in said) > MOST_CLAUSES:
        return Understanding(fault=InvalidInput(TOO_MUCH), is_order=True)
    drafts = drafts_of(said, situation)
    if drafts[0].correction and situation.view and not situation.legal and drafts[0].named:
        return Understanding(fault=StalePrompt(TOO_LATE), is_order=True)
    reply, alternatives = reply_of(drafts, situation)
    ordering = {each.line for each in said if each.mood >= Mood.WISH}
    unread = next((line for line in lines if line.fault and line.text not in ordering), None)
    if (
        reply.is_whole
        and not (alternatives or unread)
        and (sure := _sure(drafts, reply, situation))
    ):
        return sure
    offers = offers_of(chain(alternatives, guesses(reply, drafts, situation)), situation)
    fault = next((line.fault for line in (unread, *lines) if line and line.fault), None)
    # Most of the grammar's refusals only say how a move is spelled, which an offer shows better.
    if not (unread or isinstance(fault, AmbiguousMove) or (fault and fault.suggestions)):
        fault = _objection(reply, situation) or (None if offers else fault)
    named = dict.fromkeys(each.line for each in said if each.mood or each.denied)
    doubted = tuple(named or [line.text for line in lines if not line.may_be_signature])
    return Understanding((), offers, doubted, fault, is_order=bool(ordering or unread))


def _sure(drafts: Sequence[Draft], reply: Match, situation: Situation) -> Understanding | None:
    orders = orders_in(drafts[-1], situation)
    if is_in_doubt(drafts, orders, reply, situation):
        return None
    others = dict.fromkeys(each.line for each in passed_over(drafts[-1], orders, reply, situation))
    return Understanding(tuple(step.spelling for step in reply.steps), lines=tuple(others))


def _objection(reply: Match, situation: Situation) -> Refusal | None:
    """Why the move that was described is not legal."""
    if reply.steps or not situation.legal or fitting(reply.rest, situation.answers):
        return None
    moves = [each.moves[0] for each in meant(reply.rest, situation.ahead())]
    if not moves or (moves[1:] and not situation.is_rare(reply.rest)):
        return None
    return IllegalMove(situation.rules.objection(situation.view, moves[0]))
