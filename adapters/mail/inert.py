"""Keeping every line of ours from reading as a command, should it come back quoted bare."""

import textwrap
from functools import lru_cache

from bottlepost.projections.presenter import TEXT_WIDTH
from bottlepost.services.post.commands import Vocabulary

MARK = "| "
NARROWEST = 52


def inert(line: str) -> str:
    return f"{MARK}{line.lstrip()}" if _is_live(line) else line


def inert_paragraph(text: str, indent: str = "") -> str:
    """Wrapped so that no line begins with a command, or else with such lines marked."""
    text = inert(" ".join(text.split()))
    for width in range(TEXT_WIDTH, NARROWEST, -3):
        lines = _wrapped(text, width, indent)
        if not any(map(_is_live, lines)):
            break
    return "\n".join(map(inert, lines))


def inert_block(text: str) -> str:
    """Lines that are laid out already."""
    lines = (inert_paragraph(line, "    ") if _is_live(line) else line for line in text.split("\n"))
    return "\n".join(lines)


def _wrapped(text: str, width: int, indent: str) -> list[str]:
    return textwrap.wrap(
        text, width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )


@lru_cache(maxsize=8192)
def _is_live(line: str) -> bool:
    return Vocabulary.of_everything().begins_commands(line)
