"""Finding the commands in what someone typed."""

import re
from collections.abc import Sequence

from bottlepost.domain.language.prose import quoted
from bottlepost.domain.language.refusals import InvalidInput, Refusal, UnreadableMove
from bottlepost.domain.language.words import words_of
from bottlepost.domain.table.playing import MOST_MOVES_AT_ONCE
from bottlepost.services.mail.parsing.unwrapping import WRAPPED_WIDTHS, unbroken
from bottlepost.services.mail.parsing.verbs import Command
from bottlepost.services.mail.parsing.vocabulary import LONGEST_LINE, Move, Vocabulary, parts_of
from bottlepost.services.values.incoming import Incoming

MOST_LINES_OF_PROSE = 15
MOST_SERVICE_COMMANDS = 5
IF_SIGNATURE = 'If that line is no command, put a line of "--" above it, or delete it.'
SIGN_OFFS = frozenset({"thanks", "thank"})

_GREETING = re.compile(
    r"(hi|hiya|hello|hey|dear|greetings|(good )?(morning|afternoon|evening))"
    r"( there| again| to)?( \S+( and \S+)?)?"
)


def commands_of(letter: Incoming, vocabulary: Vocabulary) -> list[Command | Move]:
    """Some programs join the last typed line of their plain part to what follows it, which
    spoils or hides that command, while their HTML is right."""
    found: list[Command | Move] = []
    first_refusal = None
    for lines in letter.readings:
        try:
            commands = commands_in(lines, vocabulary)
        except Refusal as refusal:
            first_refusal = first_refusal or refusal
        else:
            found = commands if commands[: len(found)] == found else found
    if first_refusal and not found:
        raise first_refusal
    return found or commands_in([letter.subject], vocabulary)


def commands_in(lines: Sequence[str], vocabulary: Vocabulary) -> list[Command | Move]:
    """Read from the top: pass over prose and quotes before the first command, and stop at any
    after it. A line that looks like a mistyped command raises a Refusal.

    A move without its verb may as well be initials, a job title or a room. So it counts only
    where nothing but a greeting is above it, or directly under a command.
    """
    commands: list[Command | Move] = []
    prose, runs_on, needs_verb, passed_over = 0, False, False, ""
    for line in unbroken([line.strip() for line in lines], vocabulary):
        is_quote = line.startswith(">")
        is_live = bool(line) and not (is_quote or runs_on) and vocabulary.begins_commands(line)
        if is_live and not (needs_verb and vocabulary.lacks_verb(line)):
            if passed_over:
                raise UnreadableMove(
                    f"{quoted(passed_over)} may be a move. If it is, write it with its verb. "
                    "If not, delete it."
                )
            commands += _read(line, vocabulary, follows_command=bool(commands))
            _check_number(commands)
            needs_verb = not SIGN_OFFS.isdisjoint(words_of(line))
            continue
        passed_over = line if is_live else ""
        needs_verb |= bool(commands) or not (is_quote or _is_blank_or_greeting(line))
        prose += bool(line) and not is_quote
        if (line and commands) or prose > MOST_LINES_OF_PROSE:
            break
        # A wrapped sentence may leave "write." or "stop." on a line of its own.
        runs_on = not is_quote and len(line) in WRAPPED_WIDTHS and line[-1] not in ".!?:"
    return commands


def _is_blank_or_greeting(line: str) -> bool:
    return not line or bool(_GREETING.fullmatch(" ".join(words_of(line[:LONGEST_LINE]))))


def _read(line: str, vocabulary: Vocabulary, *, follows_command: bool) -> list[Command | Move]:
    try:
        return [command for part in parts_of(line) for command in vocabulary.read(part)]
    except Refusal as refusal:
        if follows_command:
            raise type(refusal)(f"{refusal.message} {IF_SIGNATURE}") from None
        raise


def _check_number(commands: Sequence[Command | Move]) -> None:
    own = sum(isinstance(command, Command) for command in commands)
    if own > MOST_SERVICE_COMMANDS or len(commands) - own > MOST_MOVES_AT_ONCE:
        raise InvalidInput(
            f"A letter may hold {MOST_MOVES_AT_ONCE} moves and {MOST_SERVICE_COMMANDS} other "
            "commands."
        )
