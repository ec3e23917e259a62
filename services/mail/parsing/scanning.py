"""Finding the commands and moves in what someone typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bottlepost.domain.answers.offers import chosen, without_labels
from bottlepost.domain.answers.said import Line
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.answers.understanding import Understanding, understand
from bottlepost.domain.language.refusals import InvalidInput, Refusal
from bottlepost.domain.language.words import words_of
from bottlepost.domain.table.playing import MOST_MOVES_AT_ONCE
from bottlepost.services.mail.parsing.everyday_commands import everyday_command
from bottlepost.services.mail.parsing.layout import Typed, typed_in
from bottlepost.services.mail.parsing.verbs import Command
from bottlepost.services.mail.parsing.vocabulary import (
    Move,
    Vocabulary,
    ends_in_talk,
    parts_of,
    without_bullet,
)
from bottlepost.services.values.incoming import Incoming

MOST_SERVICE_COMMANDS = 5
# Reading stops after this many lines, or characters, that are no command.
MOST_LINES_OF_PROSE = 30
LONGEST_PROSE = 2000
IF_SIGNATURE = 'If that line is no command, put a line of "--" above it, or delete it.'
CUT_SHORT = "Your letter is long, and we read only its beginning."
DECLINED = "Very well. Tell us your move in other words, or as the example has it."
# People mend a slip with a star: "*200".
_STARRED = re.compile(r"\*[^\s*][^*]*")


@dataclass(frozen=True)
class Contents:
    """What a letter asks for. Where it has offers or a refusal, nothing is to be done."""

    commands: Sequence[Command | Move] = ()
    offers: Sequence[str] = ()
    refusal: Refusal | None = None
    # With offers, the lines that we are not sure of. Otherwise those that we have not acted on.
    lines: Sequence[str] = ()
    # Whether a "stop" in it could as well be a move or a footer.
    needs_confirming: bool = False
    is_cut_short: bool = False
    # Whether its command was made out from everyday words.
    is_inferred: bool = False


def contents_of(
    letter: Incoming,
    vocabulary: Vocabulary,
    situation: Situation | None = None,
    offered: Sequence[str] = (),
) -> Contents:
    """`offered` are the replies that were offered in the letter which this one answers."""
    if letter.fault:
        return Contents(refusal=InvalidInput(letter.fault))
    body = next(iter(letter.readings), ())
    found = contents_in(body, vocabulary, situation, offered)
    # In a fresh letter, a command in the subject counts for more than a guess at the body.
    is_spelled = found.refusal or (found.commands and not found.is_inferred)
    titled = found if is_spelled else contents_in([letter.subject], vocabulary)
    return titled if titled.refusal or titled.commands else found


def contents_in(
    lines: Sequence[str],
    vocabulary: Vocabulary,
    situation: Situation | None = None,
    offered: Sequence[str] = (),
) -> Contents:
    if situation is None and vocabulary.games:
        situation = Situation(vocabulary.games[0], vocabulary.players)
    scan, is_first = _Scan(vocabulary), True
    try:
        for typed in typed_in(lines, vocabulary):
            if offered and situation and not (typed.is_greeting or ends_in_talk(typed.text)):
                choices = chosen(typed.text, offered, situation) if is_first else None
                if choices and choices[1:]:
                    return Contents(offers=choices, lines=[typed.text])
                is_first, scan.is_declined = False, scan.is_declined or choices == []
                text = without_labels(typed.text, offered) if choices is None else "".join(choices)
                typed = replace(typed, text=text)
            scan.add(typed)
            if scan.is_cut_short:
                break
    except Refusal as refusal:
        return Contents(refusal=refusal)
    return scan.contents(situation)


@dataclass
class _Scan:
    vocabulary: Vocabulary
    # The service's commands and standing orders, each with whether a move came before it.
    commands: list[tuple[Command | Move, bool]] = field(default_factory=list)
    # Moves, attempts at them, and prose.
    lines: list[Line] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    has_command: bool = False
    has_prose: bool = False
    # Whether prose has followed a command. What comes then may be anybody's small print.
    is_past_commands: bool = False
    needs_confirming: bool = False
    is_declined: bool = False
    is_cut_short: bool = False

    def add(self, typed: Typed) -> None:
        text = typed.text
        if typed.runs_on and self.lines and not (self.lines[-1].spelled or self.has_command):
            self.lines[-1] = replace(self.lines[-1], text=f"{self.lines[-1].text} {text}")
        elif typed.runs_on and self.is_past_commands:
            self._add_prose(replace(typed, is_doubtful=True))
        elif _STARRED.fullmatch(text) and self.has_command:
            self.lines.append(Line(text))
        elif not self.vocabulary.begins_commands(text) or self._may_be_initials(typed):
            self._add_prose(typed)
        else:
            for part in parts_of(text):
                self._add_part(part, typed)
            self.has_command = True
        prose = [line.text for line in self.lines if not line.spelled]
        is_long = len(prose) > MOST_LINES_OF_PROSE or sum(map(len, prose)) > LONGEST_PROSE
        self.is_cut_short = is_long

    def _may_be_initials(self, typed: Typed) -> bool:
        """A move without its verb may as well be initials, a job title or a room."""
        is_signed = self.lines and "thank" in self.lines[-1].text.casefold()
        is_apart = self.has_prose or is_signed or (self.has_command and typed.is_apart)
        return bool(is_apart) and self.vocabulary.lacks_verb(typed.text)

    def _add_prose(self, typed: Typed) -> None:
        words = typed.text.split()
        is_like_a_name = len(words) <= 3 and all(w.isalpha() and w[0].isupper() for w in words)
        is_name = is_like_a_name and (self.has_prose or self.has_command)
        # A signature runs on to the next blank line.
        is_under_name = not typed.is_apart and any(e.may_be_signature for e in self.lines[-1:])
        is_doubtful = typed.is_doubtful or is_name or is_under_name
        self.lines.append(Line(without_bullet(typed.text), may_be_signature=is_doubtful))
        self.has_prose |= not typed.is_greeting
        self.is_past_commands = self.has_command

    def _add_part(self, part: str, typed: Typed) -> None:
        is_late = self.has_command and (self.is_past_commands or typed.is_doubtful)
        try:
            read = self.vocabulary.read(part)
        except Refusal as refusal:
            if ends_in_talk(part) and not is_late:
                raise
            advice = f" {IF_SIGNATURE}" * self.has_command
            fault = type(refusal)(refusal.message + advice, refusal.suggestions)
            line = Line(part, fault=None if is_late else fault, may_be_signature=typed.is_doubtful)
            self.lines.append(line)
            return
        is_footer = words_of(part) == ["unsubscribe"] and typed.is_apart
        if spelled := [m.instruction for m in read if isinstance(m, Move) and m.instruction]:
            is_doubtful = is_late and typed.is_doubtful
            self.lines.append(Line(part, () if is_doubtful else spelled, None, is_doubtful))
        elif is_late or (is_footer and self.has_command):
            self.passed_over.append(part)
        else:
            self.needs_confirming |= is_footer and self.has_prose
            self.commands += [(each, any(line.spelled for line in self.lines)) for each in read]
        self._check_number()

    def _check_number(self) -> None:
        own = sum(isinstance(command, Command) for command, _ in self.commands)
        moves = len(self.commands) - own + sum(len(line.spelled) for line in self.lines)
        if own > MOST_SERVICE_COMMANDS or moves > MOST_MOVES_AT_ONCE:
            raise InvalidInput(
                f"A letter may hold {MOST_MOVES_AT_ONCE} moves and {MOST_SERVICE_COMMANDS} other "
                "commands."
            )

    def contents(self, situation: Situation | None) -> Contents:
        fault = next((line.fault for line in self.lines if line.fault), None)
        meant = understand(self.lines, situation) if situation else Understanding(fault=fault)
        if self.is_cut_short and meant.moves and not any(line.spelled for line in self.lines):
            return Contents(offers=["; ".join(meant.moves)], refusal=InvalidInput(CUT_SHORT))
        before = [each for each, is_after_move in self.commands if not is_after_move]
        after = [each for each, is_after_move in self.commands if is_after_move]
        commands = [*before, *map(Move, meant.moves), *after]
        command = None if commands or meant.is_order else self._everyday_command()
        # In a game, "try bottle" is no wish for another.
        if command and not (meant.offers and command.verb == "new" and " " not in command.rest):
            return Contents([command], is_inferred=True)
        if meant.fault or (meant.offers and (meant.is_order or not commands)):
            return Contents((), meant.offers, meant.fault, meant.lines)
        if self.is_declined and not commands:
            return Contents(refusal=InvalidInput(DECLINED))
        may_be_move = Command("stop") in commands and situation and _is_a_move("stop", situation)
        return Contents(
            commands,
            lines=[*(meant.lines if meant.moves or meant.offers else ()), *self.passed_over],
            needs_confirming=self.needs_confirming or bool(may_be_move),
            is_cut_short=self.is_cut_short,
        )

    def _everyday_command(self) -> Command | None:
        text = "\n".join(line.text for line in self.lines if not line.may_be_signature)
        is_answer, is_grave = self.vocabulary.answers_question, self.vocabulary.cannot_be_undone
        return everyday_command(text, answers_question=is_answer, cannot_be_undone=is_grave)


def _is_a_move(text: str, situation: Situation) -> bool:
    return bool(understand([Line(text)], situation).moves)
