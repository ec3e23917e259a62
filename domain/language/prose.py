"""Small pieces of English that refusals, boards and letters share."""

from collections.abc import Iterable

LONGEST_QUOTE = 60


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def span(least: int, most: int, step: int = 1) -> str:
    """`1`, `1 or 2`, or `1 to 4`."""
    if least == most:
        return str(least)
    return f"{least} {'or' if most == least + step else 'to'} {most}"


def listed(items: Iterable[str], word: str = "and", most: int | None = None) -> str:
    """`a, b and c`, or past `most` items, `a, b and 4 more`."""
    parts = list(items)
    if most is not None and len(parts) > most + 1:
        parts = [*parts[:most], f"{len(parts) - most} more"]
    if len(parts) < 2:
        return "".join(parts)
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}"


def printable(text: str) -> str:
    """Text on one line, with nothing that could steer a terminal or reorder what follows."""
    return "".join(char if char.isprintable() else "?" for char in " ".join(text.split()))


def quoted(text: str) -> str:
    """Someone's own words, safe to repeat inside a sentence."""
    shown = printable(" ".join(text.split())[: LONGEST_QUOTE + 2])
    if len(shown) > LONGEST_QUOTE:
        shown = shown[: LONGEST_QUOTE - 3] + "..."
    return f'"{shown}"'


def did_you_mean(candidates: Iterable[str]) -> str:
    """A sentence to append, with its leading space, or nothing."""
    names = listed((f'"{candidate}"' for candidate in candidates), "or")
    return f" Did you mean {names}?" if names else ""
