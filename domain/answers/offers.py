"""Reading the answer to a letter in which we offered some replies."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bottlepost.domain.answers.moods import is_polite, short_answer
from bottlepost.domain.answers.said import Line
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.answers.understanding import understand
from bottlepost.domain.language.clauses import clauses_in
from bottlepost.domain.language.offers import LABELS
from bottlepost.domain.language.words import words_of
from bottlepost.domain.rules.phrasebook import NOTHING

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_LABEL = re.compile(rf"\b(?:{'|'.join(LABELS)})\b", re.IGNORECASE)
_AROUND_A_LABEL = re.compile(
    r"yes|ok|please|thanks?|you|the|one|option|reply|number|it|is|it's|i|meant?|take|i'll|go|with"
)


def chosen(text: str, offers: Sequence[str], situation: Situation) -> list[str] | None:
    """The replies that the line could choose: none after a "no". None if it is no choice."""
    words = "".join(word for word in words_of(text) if not _AROUND_A_LABEL.fullmatch(word))
    for label, offer in zip(LABELS, offers, strict=False):
        if words == label.casefold():
            return [offer]
    if _LABEL.search(text):
        return None
    clauses = clauses_in(text, situation.context)
    answer = short_answer(clauses)
    if answer and [each for clause in clauses for each in clause.mentions] in ([], answer.mentions):
        if NOTHING in answer.mentions[0].terms:
            return []
        is_plain = all(is_polite(each) and not each.links for each in clauses)
        return [offers[0]] if is_plain else list(offers)
    # "2" may be the second reply, the one with a 2 in it, or another move altogether.
    by_place = [o for n, o in enumerate(offers) if words in (str(n + 1), _ORDINALS[n])]
    firsts = [offer.partition(";")[0] for offer in offers]
    offered = replace(situation, legal=[move for move in situation.legal if str(move) in firsts])
    if moves := understand([Line(text)], situation).moves:
        return list(dict.fromkeys([*by_place, "; ".join(moves)])) if by_place else None
    moves = understand([Line(text)], offered).moves
    by_words = [offer for offer, first in zip(offers, firsts, strict=True) if moves == (first,)]
    return list(dict.fromkeys([*by_place, *by_words])) or None


def without_labels(text: str, offers: Sequence[str]) -> str:
    """The line with each label spelled out, so that "Actually, R2" reads as any correction does."""
    spelled = dict(zip(LABELS, offers, strict=False))
    return _LABEL.sub(lambda label: spelled.get(label[0].upper(), label[0]), text)


def names_label(text: str) -> bool:
    return bool(_LABEL.search(text))
