"""Putting together the reply that a writer's clauses order, corrections and all."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from bottlepost.domain.answers.drafts import MERE_PAUSE, Draft, corrected
from bottlepost.domain.answers.matching import Match, match
from bottlepost.domain.answers.moods import Mood
from bottlepost.domain.answers.said import Said
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.language.english import Role


def matched(said: Iterable[Said], situation: Situation) -> Match:
    found = Match()
    for is_spelled, run in groupby(said, lambda each: bool(each.spelled)):
        if found.rest:
            break
        if is_spelled:
            found = Match((*found.steps, *(step for each in run for step in each.spelled)))
        else:
            found = match([each.clause for each in run], situation, found)
    return found


def orders_in(draft: Draft, situation: Situation) -> list[Said]:
    """Beside a plain order, a mere wish counts only if it is joined on, or adds what is missing."""
    wishes = [each for each in draft.said if each.mood >= Mood.WISH]
    plain = [each for each in wishes if each.mood == Mood.ORDER or is_joined(each)]
    return plain if plain == wishes or matched(plain, situation).is_whole else wishes


def is_joined(said: Said) -> bool:
    return Role.AND in said.clause.links or Role.INTENT in said.clause.roles


def reply_of(drafts: Sequence[Draft], situation: Situation) -> tuple[Match, list[Match]]:
    """The reply as last corrected, and if that is in doubt, what it may be."""
    reply, alternatives = matched(orders_in(drafts[0], situation), situation), list[Match]()
    old = reply if reply.steps or reply.rest else matched(drafts[0].named, situation)
    for before, draft in pairwise(drafts):
        reply, alternatives = _after_correction(old, before, draft, situation)
        old = old if alternatives else reply
    return reply, alternatives


def _after_correction(
    old: Match, before: Draft, draft: Draft, situation: Situation
) -> tuple[Match, list[Match]]:
    orders = orders_in(draft, situation)
    said, new = orders or draft.named, matched(orders, situation)
    mentions = [mention for each in said for mention in each.clause.mentions]
    changed = list(corrected(old, mentions, situation)) if mentions else []
    added = matched([*orders_in(before, situation), *said], situation)
    may_add = added.is_whole and len(added.steps) > len(old.steps) > 0
    if any(Role.BESIDES in each.clause.roles for each in said):
        return new, [added, *changed, new, old]
    is_addition = may_add and (
        draft.correction <= MERE_PAUSE
        or Role.AND in said[0].clause.links
        or not (new.is_whole or changed)
    )
    # A correction that changes nothing, or that is of a list, may be taking something out.
    is_idle = bool(draft.correction & {Role.CORRECTION, "instead"}) and new.moves == old.moves
    is_spelled = all(each.spelled for each in orders)
    # "Sorry, I am out today" may be no correction at all.
    is_faint = draft.correction <= MERE_PAUSE and not (
        situation.is_rare(mentions) or all(each.words.isdigit() for each in mentions)
    )
    is_unsafe = (is_idle or is_faint or _is_list(old, situation)) and not is_spelled
    if is_addition or not orders or is_unsafe:
        return new, [*changed, new, *[added] * may_add, old]
    length = len(old.steps) + bool(old.rest)
    # "Make the letter a bottle" names two moves, but in one clause.
    if new.is_whole and len(new.steps) >= length and (is_spelled or len(orders) >= length):
        return new, []
    if length <= 1 and changed and said == draft.named:
        # It says only what is to differ: "2 in Peru. No, 1."
        return changed[0], []
    rest_kept = Match((*new.steps, *old.steps[len(new.steps) :]))
    return new, [*[rest_kept] * new.is_whole, *changed, new, old]


def _is_list(reply: Match, situation: Situation) -> bool:
    return any(each.is_list and each.moves == reply.moves for each in situation.answers)
