"""The replies to offer where we are not sure, the likeliest first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bottlepost.domain.answers.drafts import Draft
from bottlepost.domain.answers.matching import Match, fitting, meant, nearest
from bottlepost.domain.answers.moods import Mood
from bottlepost.domain.answers.replies import matched
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.language.clauses import Mention
from bottlepost.domain.language.offers import LABELS

# The clauses from which guesses are made.
MOST_CLAUSES = 8


def offers_of(replies: Iterable[Match], situation: Situation) -> tuple[str, ...]:
    offers: dict[str, None] = {}
    for reply in replies:
        if reply.steps and (not situation.legal or reply.moves[0] in situation.legal):
            offers[str(reply)] = None
        if len(offers) == len(LABELS):
            break
    return tuple(offers)


def guesses(reply: Match, drafts: Sequence[Draft], situation: Situation) -> Iterator[Match]:
    denials = [each.denied for draft in drafts for each in draft.said if each.denied]
    ruled_out = {one.moves[0] for each in denials for one in fitting(each, situation.answers)}
    if allowed := [move for move in situation.legal if ruled_out and move not in ruled_out]:
        # "Not blue" leaves the other colours.
        fewer = replace(situation, legal=allowed)
        yield from (
            each for each in _guesses(reply, drafts, fewer) if ruled_out.isdisjoint(each.moves)
        )
        yield from (Match().then(each) for each in fewer.answers if len(allowed) <= len(LABELS))
    found = [each for each in _guesses(reply, drafts, situation) if each.steps]
    is_of_game = any(each.is_of_game for draft in drafts for each in draft.said)
    if not found and is_of_game and len(situation.answers) <= len(LABELS):
        found = [Match().then(each) for each in situation.answers]
    yield from found


def _guesses(reply: Match, drafts: Sequence[Draft], situation: Situation) -> Iterator[Match]:
    named = [each for draft in reversed(drafts) for each in draft.named][:MOST_CLAUSES]
    likely = matched([each for each in drafts[-1].named if each.mood > Mood.MUSING], situation)
    alone = [matched([each], situation) for each in sorted(named, key=lambda each: -each.mood)]
    spelled = matched([each for each in drafts[-1].said if each.spelled], situation)
    yield from (each for each in (likely, reply, spelled) if each.is_whole)
    if reply.steps and reply.rest and meant(reply.rest, situation.answers):
        # A second answer to the same question is most likely a change of mind.
        yield from _completed(Match((), reply.rest), situation, most=1)
    yield from _completed(reply, situation, most=3 if reply.steps else len(LABELS))
    yield from (each for each in alone if each.is_whole)
    everything: list[Mention] = [mention for each in named for mention in each.clause.mentions]
    for partial in (likely, Match((), everything), *alone):
        yield from _completed(partial, situation, most=2 * len(LABELS))


def _completed(partial: Match, situation: Situation, most: int) -> Iterator[Match]:
    candidates = situation.following(partial.moves)
    if partial.rest:
        # "My legal markers" is all of them sooner than one.
        found = sorted(
            meant(partial.rest, candidates), key=lambda each: len(each.moves) - len(each.needs)
        )
        # No other land will do for one that is out of reach.
        named = (each for each in partial.rest if situation.is_rare([each]))
        if not found and all(fitting([each], candidates) for each in named):
            found = list(nearest(partial.rest, candidates))
        yield from map(partial.then, found[:most])
    yield Match(partial.steps)
