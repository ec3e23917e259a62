"""Dividing an answer where its writer corrects it, and applying the correction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bottlepost.domain.answers.matching import Match, Step, meant, narrowed
from bottlepost.domain.answers.moods import Mood
from bottlepost.domain.answers.said import Said
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.language.clauses import Mention
from bottlepost.domain.language.english import Role

# After these, another move may be the next one as well as a correction.
MERE_PAUSE = {
    Role.HESITATION,
    "sorry",
    "ps",
    "p . s",
    "hmm",
    "hm",
    "hmmm",
    "um",
    "er",
    "erm",
    "uh",
    "eh",
}


@dataclass
class Draft:
    """What was said between two corrections."""

    said: list[Said] = field(default_factory=list)
    # The words that began it, such as "sorry" or "scratch that".
    correction: set[str] = field(default_factory=set)
    # The same, however slight. In the first draft they may be about an earlier letter.
    opening: set[str] = field(default_factory=set)

    @property
    def named(self) -> list[Said]:
        return [each for each in self.said if each.mood > Mood.TALK]


def drafts_of(said: Sequence[Said], situation: Situation) -> list[Draft]:
    """A word of correction waits, through any talk, for the next thing that is said of the game."""
    drafts, pending = [Draft()], set[str]()
    for each in said:
        clause = each.clause
        # The "I mean" of "Peru. Ural, I mean" has had its effect.
        is_spent = (
            each.mood <= Mood.ASIDE
            and drafts[1:]
            and Role.INSTEAD in drafts[-1].said[-1].clause.roles
        )
        if clause.links & {Role.CORRECTION, Role.HESITATION} and not is_spent:
            pending |= clause.links
        if Role.INSTEAD in clause.roles:
            pending |= {Role.HESITATION, "instead"}
        if pending and _corrects(each, pending, situation):
            if drafts[-1].named:
                drafts.append(Draft())
            if not drafts[-1].named:
                drafts[-1].opening |= pending
            if drafts[1:] or Role.CORRECTION in pending:
                drafts[-1].correction |= pending
            pending = set()
        elif not drafts[-1].named and (each.mood or clause.unknown or Role.COMMENT in clause.roles):
            pending = set()
        drafts[-1].said.append(each)
    if pending - MERE_PAUSE and drafts[-1].named and said[-1].clause.is_empty:
        # It ends on "Oops", or on "No".
        drafts.append(Draft(correction=pending))
    return drafts


def _corrects(said: Said, words: set[str], situation: Situation) -> bool:
    clause, is_rare = said.clause, situation.is_rare(said.clause.mentions)
    if words <= MERE_PAUSE:
        is_under_signature = said.mood == Mood.MUSING and not clause.roles
        is_telling = is_rare and not (said.mood == Mood.ASIDE and clause.unknown)
        return said.mood >= Mood.WISH or is_under_signature or is_telling
    # "I meant to write sooner" has a word of the game by chance.
    is_in_passing = Role.CORRECTION in words and bool(clause.links & words)
    if said.mood > Mood.ASIDE or (said.mood == Mood.ASIDE and not is_in_passing):
        return True
    # "Wait till you see my hand" and "No, I am not bluffing" take nothing back.
    if clause.unknown or Role.COMMENT in clause.roles:
        return False
    retracts = Role.RETRACTION in words or {"actually", "no"} <= words
    has_misgiving = said.denied or clause.roles & {Role.DOUBT, Role.NEGATION}
    return bool(has_misgiving or (retracts and clause.links & words))


def corrected(old: Match, new: Sequence[Mention], situation: Situation) -> Iterator[Match]:
    """The reply with each of its moves changed in turn. What is not said again stays as it was."""
    steps = [*old.steps, *[Step("", None, old.rest)] * bool(old.rest)]
    for index, step in enumerate(steps):
        before = Match(old.steps[:index])
        candidates = situation.following(before.moves)
        was = (each.terms | each.goal for each in candidates if each.moves == (step.move,))
        implied = [Mention(frozenset({term}), term) for term in sorted(next(was, ()))]
        mentions = narrowed(new, [*step.mentions, *implied], candidates)
        if len(found := meant(mentions, candidates)) == 1:
            yield Match((*before.then(found[0], mentions).steps, *old.steps[index + 1 :]))
