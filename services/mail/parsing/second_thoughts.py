"""Reading a letter that previews moves, corrects the last one, or answers another's take-back."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bottlepost.domain.answers.corrections import Correcting, correcting
from bottlepost.domain.answers.said import Line
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.language.refusals import InvalidInput, Refusal
from bottlepost.domain.table.plans import planned, read_instructions
from bottlepost.services.mail.parsing.contents import Contents
from bottlepost.services.mail.parsing.everyday_commands import everyday_command
from bottlepost.services.mail.parsing.gathering import Gathered
from bottlepost.services.mail.parsing.verbs import ANSWERS, Command
from bottlepost.services.mail.parsing.vocabulary import Move

UNDO = Command("undo")
MOST_OFFERS = 5

_TAKING_BACK = re.compile(
    r"\bundo\b|\btake-?backs?\b|\btake (?:\w+ ){0,3}back\b|\b(?:withdraw|retract)\b"
    r"|\b(?:scratch|scrap|cancel|ignore|disregard) (?:that|my (?:last|move|bid|answer))\b",
    re.IGNORECASE,
)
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
    then = last.question()
    if not (how := correcting(gathered.lines, then if isinstance(then, Situation) else now)):
        return _offering_more(gathered, now, last, plain, read)
    if now.legal:
        return _while_asked(gathered, last, how, plain, read)
    if how < Correcting.PLAINLY and _is_of_another_kind(plain, last, now):
        return plain
    again = _correction(gathered, last, read)
    return _either(again, plain) if last.has_tried_since else again


def with_vote(contents: Contents, gathered: Gathered) -> Contents:
    """For a player who is asked to allow a take-back, "yes" and "no" may be the answer to that."""
    text = "\n".join(line.text for line in gathered.lines if not line.may_be_signature)
    answer = everyday_command(text, answers_question=True, cannot_be_undone=False)
    if answer is None or answer.verb not in ANSWERS or gathered.commands:
        return contents
    vote = "allow" if answer.verb == "yes" else "continue"
    if not _replies(contents):
        return Contents([Command(vote)])
    if any(line.spelled for line in gathered.lines) and vote == "continue":
        return contents
    return Contents(offers=[vote, *_replies(contents)][:MOST_OFFERS], lines=[text])


def _while_asked(
    gathered: Gathered, last: LastMove, how: int, plain: Contents, read: Read
) -> Contents:
    """The words may be about the open question, and then must not undo the answer to the last."""
    if last.has_tried_since or how == Correcting.SLIGHTLY:
        return plain
    again = _correction(gathered, last, read)
    if how == Correcting.PERHAPS:
        return _either(again, plain) if _replies(again) else plain
    return again if _replies(again) else replace(again, offers=_replies(plain))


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


def _either(again: Contents, plain: Contents) -> Contents:
    offers = [*_replies(again)[: MOST_OFFERS - 2], *_replies(plain)[:2]]
    lines = again.lines or plain.lines
    return Contents((), offers, again.refusal, lines, is_second_thought=True) if offers else again


def _is_of_another_kind(plain: Contents, last: LastMove, now: Situation) -> bool:
    """As in "Actually, take the red marker when I can", which is a plan."""
    first = next((each for each in plain.commands if isinstance(each, Move)), None)
    if first is None or first.is_order:
        return first is not None
    made = [now.rules.grammar.read_canonical(each) for each in last.moves]
    return not now.rules.planning.is_of_kind(planned(now.rules, first.spelling), made)


def _offering_more(
    gathered: Gathered, now: Situation, last: LastMove, plain: Contents, read: Read
) -> Contents:
    """Unclear words never take a move back by themselves: "Bob would love to take that back"."""
    if plain.commands:
        return plain
    if plain.offers and not now.legal and _replies(again := _instead(gathered, last, read)):
        return replace(_either(again, plain), is_talk=plain.is_talk)
    if lines := [line.text for line in gathered.prose if _TAKING_BACK.search(line.text)]:
        offers = [str(UNDO), *plain.offers][:MOST_OFFERS]
        return Contents(offers=offers, lines=lines, is_talk=True, is_second_thought=True)
    return plain
