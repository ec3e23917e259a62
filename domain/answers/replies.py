"""Putting together the reply that a writer's clauses order, corrections and all."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from bottlepost.domain.answers.drafts import MERE_PAUSE, Draft, Said, corrected
from bottlepost.domain.answers.matching import Match, match
from bottlepost.domain.answers.moods import Mood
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
    """The reply as last corrected, and if that is in doubt, what else it may be."""
    reply, alternatives = matched(orders_in(drafts[0], situation), situation), list[Match]()
    old = reply if reply.steps or reply.rest else matched(drafts[0].named, situation)
    for before, draft in pairwise(drafts):
        orders = orders_in(draft, situation)
        reply, said = matched(orders, situation), orders or draft.named
        mentions = [mention for each in said for mention in each.clause.mentions]
        changed = list(corrected(old, mentions, situation)) if mentions else []
        added = matched([*orders_in(before, situation), *said], situation)
        may_add = added.is_whole and len(added.steps) > len(old.steps) > 0
        is_addition = may_add and (
            draft.correction <= MERE_PAUSE
            or Role.AND in said[0].clause.links
            or not (reply.is_whole or changed)
        )
        is_restated = reply.is_whole and len(reply.steps) >= len(old.steps) + bool(old.rest)
        # A correction that changes nothing, or one item of a list, may be taking something out.
        is_odd = _is_list(old, situation) or (
            Role.CORRECTION in draft.correction and reply.moves == old.moves
        )
        if any(Role.BESIDES in each.clause.roles for each in said):
            alternatives = [added, *changed, reply, old]
        elif is_addition or not orders or (is_odd and not all(each.spelled for each in orders)):
            alternatives = [*changed, reply, *[added] * may_add, old]
        elif is_restated and (len(old.steps) <= 1 or all(each.spelled for each in orders)):
            old, alternatives = reply, []
        elif len(old.steps) + bool(old.rest) <= 1 and changed and said == draft.named:
            # It says only what is to differ: "2 in Peru. No, 1."
            old, reply, alternatives = changed[0], changed[0], []
        else:
            rest_kept = Match((*reply.steps, *old.steps[len(reply.steps) :]))
            likeliest = [reply] if is_restated else [rest_kept] if reply.is_whole else []
            alternatives = [*likeliest, *changed, reply, old]
    return reply, alternatives


def _is_list(reply: Match, situation: Situation) -> bool:
    found = (each for each in situation.answers if each.moves == reply.moves)
    return any(each.is_list for each in found)
