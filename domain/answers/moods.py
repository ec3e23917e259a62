"""Telling an order from the talk round it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import IntEnum

from bottlepost.domain.language.clauses import Clause, Mention
from bottlepost.domain.language.english import DIRECTIONS, Role
from bottlepost.domain.language.phrases import TOPIC
from bottlepost.domain.rules.phrasebook import FINE, NOTHING, YES

MOST_UNKNOWN_WORDS = 2
NOES = frozenset({"no", "nope", "nah"})
_OF_AN_ORDER = {Role.INTENT, Role.ACT, Role.TO, TOPIC}
_HARMLESS = {
    Role.FILLER,
    Role.COURTESY,
    Role.FOR,
    Role.INSTEAD,
    Role.BESIDES,
    Role.AGAIN,
    Role.SAME,
}
_WHEREABOUTS = ("at", "i am", "we are", "am")


class Mood(IntEnum):
    # It names no move.
    TALK = 0
    # It tells of the past, of another player, or of a reason.
    ASIDE = 1
    # It asks, sets a condition or hesitates.
    MUSING = 2
    # It has too many words that we do not know.
    OBSCURE = 3
    # It says what is wanted, or has a word or two that we do not know.
    WISH = 4
    ORDER = 5


def mood_of(clause: Clause, *, is_rare: bool) -> Mood:
    roles, mentions = clause.roles, clause.mentions
    is_placed = is_rare and Role.FROM not in roles
    if not mentions or (clause.is_courtesy and not (is_placed or Role.INTENT in roles)):
        return Mood.TALK
    if roles & {Role.COMMENT, Role.SOMEONE_ELSE}:
        return Mood.ASIDE
    # "As a new column" is no reason.
    if Role.REASON in clause.links and not ("as" in clause.links and is_bare(clause)):
        return Mood.OBSCURE if Role.INTENT in roles else Mood.ASIDE
    if roles & {Role.QUESTION, Role.CONDITION, Role.DOUBT}:
        return Mood.MUSING
    # "At the gate" and "I am in the pub" say where the writer is.
    is_whereabouts = (
        clause.opening and clause.opening.words in _WHEREABOUTS and Role.AT in roles and not is_rare
    )
    is_flowery = Role.FLOURISH in roles and not roles & _OF_AN_ORDER
    is_idiom = (is_flowery or clause.may_be_idiom) and not (
        is_rare or mentions[1:] or TOPIC in roles
    )
    if is_whereabouts or is_idiom or all(each.is_guess for each in mentions):
        return Mood.OBSCURE
    if not clause.unknown:
        return Mood.WISH if Role.STATEMENT in roles else Mood.ORDER
    return Mood.WISH if len(clause.unknown) <= _tolerance(clause, is_rare) else Mood.OBSCURE


def _tolerance(clause: Clause, is_rare: bool) -> int:
    """How many unknown words a clause can bear, by how much it sounds like an order."""
    opening = clause.opening
    assert opening is not None
    weight = 2 * is_rare + (len(clause.mentions) > 1) + (TOPIC in clause.roles)
    if Role.STATEMENT in clause.roles:
        return 0
    if opening.role in (Role.INTENT, Role.ACT):
        return min(weight + (opening.role == Role.INTENT and weight > 0), MOST_UNKNOWN_WORDS)
    # With no verb, it must name a good deal, and not begin with a number, as an address does.
    names_much = clause.mentions[1:] or (is_rare and " " in clause.mentions[0].words)
    return int(bool(names_much) and not opening.words.isdigit())


def in_the_positive(clause: Clause, live: Collection[str]) -> Clause:
    """ "No pub" mentions the term "not pub", if a move has it. "I won't move" mentions NOTHING."""
    mentions = [each for each in clause.mentions if not _is_assent(each)]
    if mentions and Role.STATEMENT in clause.roles:
        # In "legal deal is fine", the "fine" may be what picks the move.
        mentions = [m._replace(is_optional=m.is_optional or _is_assent(m)) for m in clause.mentions]
    if Role.NEGATION not in clause.roles:
        return replace(clause, mentions=mentions)
    denied = [m._replace(terms=frozenset(f"not {term}" for term in m.terms)) for m in mentions]
    if not mentions and clause.roles & {Role.ACT, TOPIC}:
        denied = [Mention(frozenset({NOTHING}), NOTHING)]
    is_a_move = all(not each.terms.isdisjoint(live) for each in denied)
    return replace(clause, mentions=denied if is_a_move else [])


def short_answer(clauses: Sequence[Clause]) -> Clause | None:
    """A "yes" or a "no" at the start. It counts only where nothing else is ordered."""
    for clause in clauses:
        if clause.links & NOES:
            return Clause(mentions=[Mention(frozenset({NOTHING}), "no")])
        if clause.mentions and all(map(_is_assent, clause.mentions)):
            return clause if Role.NEGATION not in clause.roles else None
        if clause.mentions or clause.unknown:
            break
    return None


def _is_assent(mention: Mention) -> bool:
    return mention.terms <= {YES, FINE}


def is_bare(clause: Clause) -> bool:
    """Whether it has no words but the game's, and those that any order might have."""
    return (
        not clause.unknown
        and not clause.has_digressed
        and clause.roles <= {*_OF_AN_ORDER, *DIRECTIONS, *_HARMLESS}
    )


def is_polite(clause: Clause) -> bool:
    """Whether it adds nothing to a yes or a no but good manners."""
    return is_bare(clause) and Role.ACT not in clause.roles
