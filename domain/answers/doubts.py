"""What keeps us from playing a reply that we have put together."""

from collections.abc import Iterator, Sequence

from bottlepost.domain.answers.drafts import Draft, Said
from bottlepost.domain.answers.matching import MOST_MOVES_IN_PROSE, Match, fitting, meant
from bottlepost.domain.answers.moods import Mood
from bottlepost.domain.answers.replies import is_joined, matched
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.language.clauses import Mention
from bottlepost.domain.language.english import Role

_UNSETTLING = {Role.CONDITION, Role.COMMENT, Role.NEGATION, Role.QUESTION, Role.DOUBT}


def passed_over(
    draft: Draft, orders: Sequence[Said], reply: Match, situation: Situation
) -> list[Said]:
    """The clauses that we did not take for orders, and that could be other moves."""
    return [
        each
        for each in _unaccounted(draft, orders, reply, situation)
        if _fits_a_move(each.clause.mentions, reply, situation)
    ]


def is_in_doubt(draft: Draft, orders: Sequence[Said], reply: Match, situation: Situation) -> bool:
    """Whether anything else in the answer may add to the reply, or change it."""
    is_spelled = all(each.spelled for each in orders)
    for each in _unaccounted(draft, orders, reply, situation):
        mentions = each.clause.mentions
        fits = _fits_a_move(mentions, reply, situation)
        if each.mood == Mood.MUSING:
            casts_doubt = fits and Role.CONDITION in each.clause.roles
        else:
            is_rare = bool(situation.legal) and situation.is_rare(mentions)
            casts_doubt = is_rare or (
                fits and (not is_spelled or is_joined(each) or each.mood == Mood.WISH)
            )
            casts_doubt |= Role.AND in each.clause.links and not is_spelled
        if casts_doubt:
            return True
    # In "Draw B. no C", a comma may be missing.
    after_no = (each for each in draft.said if (each.clause.opening or [""])[0] == "no")
    return any(meant(each.denied, situation.answers) for each in after_no if each.denied) or (
        _is_interrupted(draft, orders, situation)
    )


def _unaccounted(
    draft: Draft, orders: Sequence[Said], reply: Match, situation: Situation
) -> Iterator[Said]:
    """The clauses that are neither orders nor asides, and do not describe a move of the reply."""
    played = [
        each
        for count, move in enumerate(reply.moves[:MOST_MOVES_IN_PROSE])
        for each in situation.following(reply.moves[:count])
        if each.moves[0] == move
    ]
    for each in draft.said:
        if (
            each.mood > Mood.ASIDE
            and each not in orders
            and not fitting(each.clause.mentions, played)
        ):
            yield each


def _fits_a_move(mentions: Sequence[Mention], reply: Match, situation: Situation) -> bool:
    return any(fitting(mentions, situation.following(made)) for made in ((), reply.moves))


def _is_interrupted(draft: Draft, orders: Sequence[Said], situation: Situation) -> bool:
    """Whether words that we cannot follow come before a further move, which may replace the last.

    They may also hold the first move, where the reply seems to begin with "and".
    """
    is_broken, count = False, 0
    for each in draft.said:
        if each not in orders:
            is_unsettling = each.clause.unknown or each.clause.roles & _UNSETTLING
            is_first = (
                bool(meant(each.clause.mentions, situation.answers)) and each.mood > Mood.TALK
            )
            is_broken |= bool(is_unsettling if count else is_first)
            continue
        if is_broken and (Role.AND in each.clause.links) == (count == 0):
            so_far, further = matched(orders[:count], situation), matched(orders, situation)
            if count == 0 or (so_far.is_whole and len(further.steps) > len(so_far.steps)):
                return True
        is_broken, count = False, count + 1
    return False


def hesitates(drafts: Sequence[Draft], reply: Match, situation: Situation) -> bool:
    """Whether the writer is undecided, rules the move out, or corrects an earlier letter."""
    for each in drafts[-1].said:
        roles = each.clause.roles
        if Role.DOUBT in roles and Role.SOMEONE_ELSE not in roles:
            return True
        denied = (
            fitting(each.denied, situation.answers)
            if each.denied and not roles & {Role.COMMENT}
            else ()
        )
        if any(one.moves[0] == reply.moves[0] for one in denied):
            return True
    return len(drafts) == 1 and bool(drafts[0].correction)
