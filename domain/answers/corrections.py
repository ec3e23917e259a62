"""Whether an answer corrects the one that was sent before it."""

import re
from collections.abc import Sequence
from enum import IntEnum

from bottlepost.domain.answers.drafts import MERE_PAUSE, drafts_of
from bottlepost.domain.answers.said import Line, said_in
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.language.english import Role

# "On reflection" and "instead" may as well begin a first answer. These cannot.
_OF_AN_EARLIER_ANSWER = re.compile(
    r"mean|typo|should|mistake|my bad|\bmis|make that|change (?!of)|wrong|"
    r"scratch|scrap|strike|ignore|disregard|cancel|take that back"
)


class Correcting(IntEnum):
    NO = 0
    # "Sorry, 200."
    SLIGHTLY = 1
    # "On second thoughts, 200."
    PERHAPS = 2
    # "I meant 200."
    PLAINLY = 3


def correcting(lines: Sequence[Line], situation: Situation) -> Correcting:
    drafts = drafts_of(said_in(lines, situation), situation) if lines else []
    if not drafts or not drafts[0].named:
        return Correcting.NO
    first, is_alone = drafts[0], not any(each.named for each in drafts[1:])
    # "200, I mean" and "200 instead" correct nothing in their own letter.
    after = [each.clause for each in first.said[first.said.index(first.named[-1]) :] if is_alone]
    closing = {word for each in after for word in each.links if word.startswith("i mean")}
    words = (first.opening | closing) - {*Role}
    # The word "correction" is spelled as its role is.
    is_headed = Role.CORRECTION in first.opening and words <= MERE_PAUSE
    if is_headed or any(map(_OF_AN_EARLIER_ANSWER.search, words)):
        return Correcting.PLAINLY
    is_instead = Role.INSTEAD in first.opening or any(Role.INSTEAD in each.roles for each in after)
    if is_instead or words - MERE_PAUSE - {"no", "actually"}:
        return Correcting.PERHAPS
    return Correcting.SLIGHTLY if words & {"no", "actually", "sorry"} else Correcting.NO
