"""Reading a letter that previews moves, corrects the last one, or answers another's take-back."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bottlepost.domain.answers.corrections import Correcting, correcting
from bottlepost.domain.answers.said import Line
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.language.offers import LABELS
from bottlepost.domain.language.refusals import InvalidInput, Refusal
from bottlepost.domain.language.words import words_of
from bottlepost.domain.table.plans import is_of_kind, planned, read_instructions
from bottlepost.services.mail.parsing.contents import Contents
from bottlepost.services.mail.parsing.everyday_commands import everyday_command
from bottlepost.services.mail.parsing.gathering import Gathered
from bottlepost.services.mail.parsing.verbs import ANSWERS, Command
from bottlepost.services.mail.parsing.vocabulary import Move

UNDO = Command("undo")
MOST_OFFERS = len(LABELS)

_TAKING_BACK = re.compile(
    r"\bundo\b|\btake-?backs?\b|\btake (?:\w+ ){0,3}back\b|\b(?:withdraw|retract)\b"
    r"|\b(?:scratch|scrap|cancel|ignore|disregard) (?:that|my (?:last|move|bid|answer))\b",
    re.IGNORECASE,
)
# Words that may be about the last move, though they do not say that they correct it.
_MISGIVING = re.compile(r"\b(?:replace|chang(?:e|ed|ing) (?:my|that|it)|wrong|mistake)\b", re.I)
_RULING_OUT = re.compile(r"\b(?:not|instead of|rather than) \W?(\w+)", re.IGNORECASE)
_ADDING = re.compile(r"\b(?:add|also|as well|forgot|the rest)\b|\btoo\W*$", re.IGNORECASE)
_NO_OBJECTION = re.compile(r"\W*(?:no (?:problem|worries|objections?)|i do ?n.t mind)\W*", re.I)
_CUE = re.compile(r"\b(?:i meant|correction):? (.+)", re.IGNORECASE)

Read = Callable[[Gathered, Situation], Contents]


@dataclass(frozen=True)
class LastMove:
    """The writer's last decision, as a letter that corrects it needs it."""

    moves: Sequence[str]
    # The question that it answered, or why it cannot be answered again.
    question: Callable[[], Situation | Refusal]
    # Whether the writer has since sent moves that were not played, which "I meant" may be about.
    has_tried_since: bool


def with_second_thoughts(
    gathered: Gathered, now: Situation, last: LastMove | None, read: Read
) -> Contents:
    """`read` takes a letter at its word, as an answer in some situation."""
    plain = read(gathered, now)
    if gathered.manner == "preview":
        return _with_verb("preview", plain)
    if last is None:
        return _with_verb(gathered.manner, plain) if gathered.manner else plain
    is_undone = UNDO in plain.commands and any(line.spelled for line in gathered.lines)
    if gathered.manner == "instead" or is_undone:
        return _instead(gathered, last, read)
    if not gathered.prose:
        return plain
    if UNDO in plain.commands:
        return again if _replies(again := _instead(gathered, last, read)) else plain
    return _if_correcting(gathered, now, last, plain, read)


def _if_correcting(
    gathered: Gathered, now: Situation, last: LastMove, plain: Contents, read: Read
) -> Contents:
    """For prose without our verbs. `plain` is what it would mean if it corrected nothing."""
    then = last.question()
    how = correcting(gathered.lines, then if isinstance(then, Situation) else now)
    is_alike = _may_be_of_its_kind(plain, last, now)
    if not how or (how == Correcting.SLIGHTLY and now.legal):
        return _offering_more(gathered, now, last, plain, read) if is_alike else plain
    if (how < Correcting.PLAINLY and not is_alike) or (now.legal and last.has_tried_since):
        return plain
    again = _correction(gathered, last, read)
    if any(_ADDING.search(line.text) for line in gathered.prose):
        return _either(read(_after_its_cue(gathered), replace(now, is_correction=True)), again)
    if now.legal and (how < Correcting.PLAINLY or not _replies(again)):
        # The words may be about the open question, and then must not undo the answer to the last.
        return _either(again, plain)
    if last.has_tried_since:
        as_plan = [each.removeprefix("instead ") for each in _replies(again)]
        return _either(again, plain if _replies(plain) else Contents(offers=as_plan))
    return again


def with_vote(contents: Contents, gathered: Gathered) -> Contents:
    """For a player who is asked to allow a take-back, "yes" and "no" may be the answer to that."""
    text = "\n".join(line.text for line in gathered.lines if not line.may_be_signature)
    answer = everyday_command(text, answers_question=True, cannot_be_undone=False)
    answer = Command("yes") if _NO_OBJECTION.fullmatch(text) else answer
    if answer is None or answer.verb not in ANSWERS or gathered.commands:
        return contents
    vote = "allow" if answer.verb == "yes" else "continue"
    if not _replies(contents):
        return Contents([Command(vote)])
    if any(line.spelled for line in gathered.lines) and vote == "continue":
        return contents
    return Contents(offers=[vote, *_replies(contents)][:MOST_OFFERS], lines=[text])


def _correction(gathered: Gathered, last: LastMove, read: Read) -> Contents:
    """Read as if it followed the moves in one letter, so that "I meant Peru" keeps the rest."""
    if isinstance(then := last.question(), Refusal):
        return Contents(refusal=then, is_second_thought=True)
    alone = _instead(_after_its_cue(gathered), last, read)
    if alone.commands and len(_replies(alone)[0].split(";")) >= len(last.moves):
        return alone
    earlier = Line("; ".join(last.moves), [planned(then.rules, each) for each in last.moves])
    found = _instead(replace(gathered, lines=[earlier, *gathered.lines]), last, read)
    # A reply that keeps all of the earlier moves corrects nothing.
    kept = [each for each in _replies(found) if f"{each};".startswith(f"instead {earlier.text};")]
    if kept == _replies(found):
        return replace(alone, commands=(), offers=_replies(alone))
    offers = [each for each in found.offers if each not in kept]
    lines = [each for each in found.lines if each != earlier.text]
    # An objection is to the words as the first of the moves, which they need not be.
    refusal = None if offers and last.moves[1:] else found.refusal
    return replace(found, offers=offers, lines=lines, refusal=refusal)


def _after_its_cue(gathered: Gathered) -> Gathered:
    """Moves that are spelled out after "I meant:" are read as they would be on a line alone."""
    lines, rules = list(gathered.lines), gathered.vocabulary.games[0]
    for index, line in enumerate(lines):
        if not line.spelled and (found := _CUE.search(line.text)):
            with suppress(Refusal):
                moves = read_instructions(rules, found[1].split(";"), gathered.vocabulary.players)
                if not any(option.fits for each in moves for option in each.options):
                    lines[index] = Line(line.text, moves)
    return replace(gathered, lines=lines)


def _instead(gathered: Gathered, last: LastMove, read: Read) -> Contents:
    if isinstance(then := last.question(), Refusal):
        return Contents(refusal=then, is_second_thought=True)
    found = read(gathered, then)
    commands = [each for each in found.commands if each != UNDO]
    return replace(_with_verb("instead", replace(found, commands=commands)), is_second_thought=True)


def _with_verb(verb: str, found: Contents) -> Contents:
    if found.offers or found.refusal:
        return replace(found, offers=[f"{verb} {each}" for each in found.offers])
    moves = [each for each in found.commands if isinstance(each, Move) and not each.is_order]
    if not moves:
        return Contents(refusal=InvalidInput(f'We found no move after "{verb}".'))
    others = [each for each in found.commands if each not in moves]
    return replace(found, commands=[*others, Command(verb, "; ".join(map(str, moves)))])


def _replies(found: Contents) -> list[str]:
    """What the letter would play, or else what it may mean."""
    moves = "; ".join(
        str(each)
        for each in found.commands
        if (each.verb == "instead" if isinstance(each, Command) else not each.is_order)
    )
    return [moves] if moves else list(found.offers)


def _either(likelier: Contents, other: Contents) -> Contents:
    """Offers from both readings. Where a take-back is not possible, it says why."""
    offers = [*_replies(likelier)[: MOST_OFFERS - 2], *_replies(other)[:2]]
    refusal, lines = likelier.refusal, likelier.lines or other.lines
    return Contents((), offers, refusal, lines, is_second_thought=True) if offers else likelier


def _may_be_of_its_kind(plain: Contents, last: LastMove, now: Situation) -> bool:
    """After a bid, "Actually, take the red marker" is the next move, or a plan."""
    first = next((each for each in plain.commands if isinstance(each, Move)), None)
    if first is None:
        return not plain.commands
    return not first.is_order and is_of_kind(now.rules, [first.spelling], last.moves)


def _offering_more(
    gathered: Gathered, now: Situation, last: LastMove, plain: Contents, read: Read
) -> Contents:
    """Unclear words never take a move back by themselves, nor are they played as the next move."""
    text = "\n".join(line.text for line in gathered.prose if not line.may_be_signature)
    ruled_out = {word.casefold() for word in _RULING_OUT.findall(text)}
    is_undo = _TAKING_BACK.search(text)
    has_misgiving = (
        is_undo or _MISGIVING.search(text) or ruled_out & {*words_of(" ".join(last.moves))}
    )
    if now.legal and last.has_tried_since and not is_undo:
        return plain
    if is_undo and not plain.commands:
        return Contents(offers=[str(UNDO)], lines=[text], is_talk=True, is_second_thought=True)
    if _replies(plain) and (has_misgiving or (plain.offers and not now.legal)):
        again = _instead(gathered, last, read)
        if has_misgiving or _replies(again):
            return replace(_either(again, plain), is_talk=plain.is_talk)
    return plain
