"""What keeps us from playing a reply that we have put together."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bottlepost.domain.answers.drafts import Draft
from bottlepost.domain.answers.matching import MOST_MOVES_IN_PROSE, Match, fitting, meant
from bottlepost.domain.answers.moods import Mood
from bottlepost.domain.answers.replies import matched
from bottlepost.domain.answers.said import Said
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.language.english import Role

_PROVISOS = frozenset({"only if", "unless", "provided", "assuming", "as long as", "so long as"})
_UNSETTLING = {Role.CONDITION, Role.COMMENT, Role.NEGATION, Role.QUESTION, Role.DOUBT}


def is_in_doubt(
    drafts: Sequence[Draft], orders: Sequence[Said], reply: Match, situation: Situation
) -> bool:
    """Moves that are spelled out bear more talk round them than everyday words do."""
    draft, is_spelled = drafts[-1], all(each.spelled for each in orders)
    # A correction with nothing before it is of an earlier letter.
    is_late = len(drafts) == 1 and bool(draft.correction) and not situation.is_correction
    if not is_spelled and (is_late or not situation.legal or _hesitates(draft, reply, situation)):
        return True
    others = _unaccounted(draft, orders, reply, situation)
    return (
        any(_may_be_order(each, reply, situation, beside_spelled=is_spelled) for each in others)
        or any(_may_lack_comma(each, situation) or _is_proviso(each) for each in draft.said)
        or _has_loose_end(orders, situation)
        or any(_is_unknown_item(each) for before, each in pairwise(draft.said) if before in orders)
        or _is_interrupted(draft, orders, situation)
    )


def passed_over(
    draft: Draft, orders: Sequence[Said], reply: Match, situation: Situation
) -> list[Said]:
    """The clauses that we did not take for orders, and that could be other moves."""
    others = _unaccounted(draft, orders, reply, situation)
    return [each for each in others if _fits_a_move(each, reply, situation)]


def _hesitates(draft: Draft, reply: Match, situation: Situation) -> bool:
    """Whether the writer is undecided, or rules the move out."""
    for each in draft.said:
        roles = each.clause.roles
        if Role.DOUBT in roles and Role.SOMEONE_ELSE not in roles:
            return True
        denied = fitting(each.denied, situation.answers) if each.denied else ()
        is_telling = Role.COMMENT not in roles and len(denied) < len(situation.answers)
        if is_telling and any(one.moves[0] == reply.moves[0] for one in denied):
            return True
    return False


def _unaccounted(
    draft: Draft, orders: Sequence[Said], reply: Match, situation: Situation
) -> Iterator[Said]:
    """The clauses that are neither orders nor asides, and describe no move of the reply."""
    played = [
        each
        for count, move in enumerate(reply.moves[:MOST_MOVES_IN_PROSE])
        for each in situation.following(reply.moves[:count])
        if each.moves[0] == move
    ]
    others = (each for each in draft.said if each.mood > Mood.ASIDE and each not in orders)
    return (each for each in others if not fitting(each.clause.mentions, played))


def _may_be_order(said: Said, reply: Match, situation: Situation, *, beside_spelled: bool) -> bool:
    fits, clause = _fits_a_move(said, reply, situation), said.clause
    if said.mood == Mood.MUSING:
        return fits and Role.CONDITION in clause.roles
    if situation.legal and situation.is_rare(clause.mentions):
        return True
    if beside_spelled:
        return fits and (Role.AND in clause.links or said.mood == Mood.WISH)
    return fits or Role.AND in clause.links


def _fits_a_move(said: Said, reply: Match, situation: Situation) -> bool:
    mentions = said.clause.mentions
    return any(fitting(mentions, situation.following(made)) for made in ((), reply.moves))


def _may_lack_comma(said: Said, situation: Situation) -> bool:
    """As in "Draw B. no C"."""
    opening = said.clause.opening
    is_after_no = opening is not None and opening.words == "no" and bool(said.denied)
    return is_after_no and bool(meant(said.denied, situation.answers))


def _is_unknown_item(said: Said) -> bool:
    """As in "sway, and also sprd"."""
    clause = said.clause
    return Role.AND in clause.links and len(clause.unknown) == 1 and not clause.roles


def _is_proviso(said: Said) -> bool:
    opening = said.clause.opening
    return opening is not None and opening.words in _PROVISOS


def _has_loose_end(orders: Sequence[Said], situation: Situation) -> bool:
    """Whether a common word follows a spelled move, with no "and" to make it another move."""
    return any(
        before.spelled
        and not (each.spelled or Role.AND in each.clause.links)
        and not situation.is_rare(each.clause.mentions)
        for before, each in pairwise(orders)
    )


def _is_interrupted(draft: Draft, orders: Sequence[Said], situation: Situation) -> bool:
    """Whether words that we cannot follow come before a further move, which may replace the last.

    Where the reply begins with "and", such words may hold its first move.
    """
    is_broken, count, moves = False, 0, len(matched(orders, situation).steps)
    for each in draft.said:
        clause = each.clause
        if each in orders:
            if is_broken and Role.AND in clause.links and count == 0:
                return True
            if is_broken and Role.AND not in clause.links and count > 0:
                so_far = matched(orders[:count], situation)
                if so_far.is_whole and len(so_far.steps) < moves:
                    return True
            is_broken, count = False, count + 1
        elif count:
            is_broken |= bool(clause.unknown or clause.roles & _UNSETTLING)
        else:
            is_broken |= bool(clause.mentions and meant(clause.mentions, situation.answers))
            is_broken |= bool(clause.unknown) and Role.INTENT not in orders[0].clause.roles
    return False
