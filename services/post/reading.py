"""Finding the commands in what someone typed."""

from collections.abc import Sequence

from bottlepost.domain.errors import InvalidInput
from bottlepost.services.post.commands import Command, Move, Vocabulary, parts_of

MOST_LINES_OF_PROSE = 15
MOST_SERVICE_COMMANDS = 5


def commands_in(lines: Sequence[str], vocabulary: Vocabulary) -> list[Command | Move]:
    """Read from the top: pass over prose and quotes before the first command, and stop at any
    after it. A line that looks like a mistyped command raises a Refusal."""
    commands: list[Command | Move] = []
    prose = 0
    for line in _unbroken([line.strip() for line in lines]):
        if not line:
            continue
        is_quote = line.startswith(">")
        if not is_quote and vocabulary.begins_commands(line):
            commands += map(vocabulary.read, parts_of(line))
            continue
        prose += not is_quote
        if commands or prose > MOST_LINES_OF_PROSE:
            break
    if sum(isinstance(command, Command) for command in commands) > MOST_SERVICE_COMMANDS:
        raise InvalidInput(f"Moves aside, a letter may hold {MOST_SERVICE_COMMANDS} commands.")
    return commands


def _unbroken(lines: list[str]) -> list[str]:
    """Mail programs wrap a long `new` line, so a line of players and options continues one."""
    joined: list[str] = []
    for line in lines:
        last = joined[-1] if joined else ""
        words = line.lower().replace(",", " ").split()
        continues = bool(words) and all(map(_is_player_or_option, words))
        if continues and last.lower().startswith("new ") and not line.startswith(">"):
            joined[-1] = f"{last} {line}"
        else:
            joined.append(line)
    return joined


def _is_player_or_option(word: str) -> bool:
    return "@" in word or "=" in word or word.partition(":")[0] in ("bot", "open", "and")
