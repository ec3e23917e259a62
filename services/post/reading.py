"""Finding the commands in what someone typed."""

from collections.abc import Sequence

from bottlepost.domain.errors import InvalidInput, Refusal
from bottlepost.domain.playing import MOST_MOVES_AT_ONCE
from bottlepost.services.post.commands import (
    LONGEST_LINE,
    Command,
    Move,
    Vocabulary,
    is_player_or_option,
    parts_of,
)

MOST_LINES_OF_PROSE = 15
MOST_SERVICE_COMMANDS = 5
# The lengths at which mail programs break a paragraph's lines.
WRAPPED_WIDTHS = range(55, 81)
IF_SIGNATURE = 'If that line is no command, put a line of "--" above it, or delete it.'


def commands_in(lines: Sequence[str], vocabulary: Vocabulary) -> list[Command | Move]:
    """Read from the top: pass over prose and quotes before the first command, and stop at any
    after it. A line that looks like a mistyped command raises a Refusal."""
    commands: list[Command | Move] = []
    prose, runs_on = 0, False
    for line in _unbroken([line.strip() for line in lines]):
        is_quote = line.startswith(">")
        if line and not (is_quote or runs_on) and vocabulary.begins_commands(line):
            commands += _read(line, vocabulary, follows_command=bool(commands))
            _check_number(commands)
            continue
        prose += bool(line) and not is_quote
        if (line and commands) or prose > MOST_LINES_OF_PROSE:
            break
        # A wrapped sentence may leave "write." or "stop." on a line of its own.
        runs_on = not is_quote and len(line) in WRAPPED_WIDTHS and line[-1] not in ".!?:"
    return commands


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


def _unbroken(lines: list[str]) -> list[str]:
    """Mail programs wrap a long `new` line, so a line of players and options continues one."""
    joined: list[str] = []
    for line in lines:
        last = joined[-1] if joined else ""
        words = line.lower().replace(",", " ").split()
        continues = bool(words) and all(map(is_player_or_option, words))
        is_new = last.lower().startswith("new ") and len(last) < LONGEST_LINE
        if continues and is_new and not line.startswith(">"):
            joined[-1] = f"{last} {line}"
        else:
            joined.append(line)
    return joined
