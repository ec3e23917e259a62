"""Dividing what someone wrote into clauses, each with the words of the game that it mentions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bottlepost.domain.language.english import BREAKS, DIRECTIONS, Role
from bottlepost.domain.language.phrases import TOPIC, Context, Phrase, phrases_of

_STOPS, _PAUSES = frozenset(".!?;"), frozenset(",:()[]")
_BEFORE_A_NOUN = {Role.TO, Role.FOR, Role.COURTESY, Role.COMMENT}
_BEGINS_PURPOSE = {None, Role.COMMENT}
_AFTERTHOUGHTS = frozenset({"rather", "i mean", "i meant", "actually", "sorry"})
_HANDING_OVER = frozenset({"your turn", "your move", "your go", "over to you"})
_PRONOUNS = frozenset({"me", "you", "it"})
_ASKING = frozenset({"is", "are", "am", "can", "could", "should", "would", "did", "do", "shall"})
_ASKED = frozenset({"i", "it", "we", "you", "that", "there", "not"})


class Mention(NamedTuple):
    """A phrase of the game, with all the terms that it could stand for."""

    terms: frozenset[str]
    words: str
    direction: str | None = None
    is_guess: bool = False
    # The "one" of "the green one" may be no number.
    is_optional: bool = False


@dataclass
class Clause:
    # The words that join it to the clause before, and their roles.
    links: set[str] = field(default_factory=set)
    mentions: list[Mention] = field(default_factory=list)
    roles: set[str] = field(default_factory=set)
    unknown: list[str] = field(default_factory=list)
    # Its first phrase that is no mere filler.
    opening: Phrase | None = None
    begins_sentence: bool = False
    # It begins as "Thanks for the letter" does.
    is_courtesy: bool = False
    # Its words hang together as an idiom's do: "keep going", "up to you", "me too".
    may_be_idiom: bool = False
    # Whether it has gone on to say why, or beside what: "to be safe", "under the 7".
    has_digressed: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.mentions or self.roles or self.unknown)


def clauses_in(text: str, context: Context) -> list[Clause]:
    clauses: list[Clause] = []
    sentence: list[Phrase] = []
    for phrase in (*phrases_of(text, context), Phrase(".")):
        if phrase.words not in _STOPS:
            sentence.append(phrase)
        elif sentence:
            if any(each.words in _HANDING_OVER for each in sentence):
                # In "Cy, your turn", Cy is spoken to.
                sentence = [each for each in sentence if each.role != Role.SOMEONE_ELSE]
            is_request = sentence[0].role == Role.INTENT and "please" in (p.words for p in sentence)
            clauses += _clauses_of(sentence, is_question=phrase.words == "?" and not is_request)
            sentence = []
    return clauses


def _clauses_of(sentence: Sequence[Phrase], *, is_question: bool) -> list[Clause]:
    clauses, direction = [Clause(begins_sentence=True)], None
    if sentence[0].words == "*" and sentence[-1].words != "*":
        clauses[0].links.add(Role.CORRECTION)
    padded = [Phrase(""), *sentence, Phrase(",")]
    for before, phrase, after in zip(padded, sentence, padded[2:], strict=False):
        clause = clauses[-1]
        role = _role_of(phrase, before, after, clause)
        if phrase.words == "but" and after.terms and _is_sweeping(sentence):
            role = Role.NEGATION
        phrase = Phrase(phrase.words, role) if role == Role.NEGATION else phrase._replace(role=role)
        if phrase.words in _AFTERTHOUGHTS and before.terms and _ends_clause(after):
            clause.roles.add(Role.INSTEAD)
        # "With only $100 I will pass" begins with its reason.
        is_main = role == Role.INTENT and phrase.words.startswith("i ") and len(clauses) == 1
        if is_main := is_main and sentence[0].words in ("with", "for"):
            clause.links.add(Role.REASON)
        if is_main or _begins_clause(phrase, before, after, clause):
            clauses.append(clause := Clause())
        if _is_pause(phrase) or role in BREAKS:
            clause.links.update([role, phrase.words] if role else [])
            clause.links.update([Role.CORRECTION] if role == Role.RETRACTION else [])
            direction = None
        else:
            _add(clause, phrase, before, after, direction)
            direction = role if role in (*DIRECTIONS, Role.FOR) else direction
    shared = {Role.CONDITION, Role.QUESTION} & {role for each in clauses for role in each.roles}
    for clause in clauses:
        clause.roles |= shared | ({Role.QUESTION} if is_question else set())
    return clauses


def _begins_clause(phrase: Phrase, before: Phrase, after: Phrase, clause: Clause) -> bool:
    """ "Gate not pub" and "gate or pub" are two clauses each, as is "Oops, gate"."""
    if clause.is_empty:
        return _is_pause(phrase) and Role.CORRECTION in clause.links
    is_contrast = phrase.role == Role.NEGATION and bool(before.terms and after.terms)
    return _is_pause(phrase) or phrase.role in BREAKS or is_contrast or phrase.words == "or"


def _role_of(phrase: Phrase, before: Phrase, after: Phrase, clause: Clause) -> str | None:
    """Some words do one thing or another, by where they stand."""
    role = phrase.role
    if phrase.words in ("i am", "we are") and not after.words.endswith("ing"):
        return Role.STATEMENT
    if phrase.words in ("skip", "decline") and after.terms:
        return Role.NEGATION
    if phrase.words == "no" and not _ends_clause(after) and after.role != Role.INTENT:
        return Role.NEGATION
    is_noun_or_verb = before.role in _BEFORE_A_NOUN or before.words in ("i", "we")
    if role in (Role.CORRECTION, Role.RETRACTION) and " " not in phrase.words and is_noun_or_verb:
        return None
    if role == Role.COURTESY and before.words in ("my", "your"):
        return None
    if role == Role.SOMEONE_ELSE and clause.mentions and after.terms and not phrase.terms:
        # "3 spades over Ann's 3 diamonds".
        return Role.LANDMARK
    if role == Role.SOMEONE_ELSE and (clause.opening or _ends_clause(after)):
        return None if phrase.terms else Role.FILLER
    if role == Role.SOMEONE_ELSE and phrase.terms and (after.terms or after.role in DIRECTIONS):
        return None
    if not clause.opening and phrase.words in _ASKING and after.words in _ASKED:
        return role if phrase.words == "do" and after.words != "i" else Role.QUESTION
    return role


def _add(
    clause: Clause, phrase: Phrase, before: Phrase, after: Phrase, direction: str | None
) -> None:
    role = phrase.role
    clause.is_courtesy |= role == Role.COURTESY and not (clause.opening or clause.mentions)
    if clause.opening is None and role not in (Role.FILLER, Role.FLOURISH, Role.COURTESY):
        clause.opening = phrase
    is_why = direction in (Role.TO, Role.FOR) and not phrase.terms and role in _BEGINS_PURPOSE
    if role == Role.LANDMARK or (is_why and clause.mentions and not before.terms):
        clause.has_digressed = True
    elif phrase.words in ("in", "into", "to") and after.terms:
        clause.has_digressed = False
    if clause.has_digressed and role not in (Role.DOUBT, Role.CONDITION, Role.INSTEAD):
        return
    dangles = role in DIRECTIONS and (_ends_clause(after) or after.words in _PRONOUNS)
    trails = bool(clause.mentions) and (
        dangles or (role == Role.ACT and phrase.words != "goes" and _ends_clause(after))
    )
    is_padded = phrase.is_common and not (_ends_clause(after) and before.role != Role.SAME)
    clause.may_be_idiom |= trails or (is_padded and after.role != Role.INTENT)
    if phrase.terms - {TOPIC}:
        is_optional = phrase.words == "1" and bool(before.terms) and not after.terms
        clause.mentions.append(
            Mention(phrase.terms, phrase.words, direction, phrase.is_guess, is_optional)
        )
    elif not (role or phrase.terms):
        clause.unknown.append(phrase.words)
    clause.roles.update([role] if role else phrase.terms & {TOPIC})


def _is_sweeping(sentence: Sequence[Phrase]) -> bool:
    """As "any area but A" is."""
    return any(phrase.words.startswith(("any", "every", "whatever")) for phrase in sentence)


def _is_pause(phrase: Phrase) -> bool:
    return phrase.words in _PAUSES or not phrase.words.strip("-.")


def _ends_clause(phrase: Phrase) -> bool:
    return _is_pause(phrase) or phrase.role in (*BREAKS, Role.COURTESY)
