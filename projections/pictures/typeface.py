"""The bundled font, Atkinson Hyperlegible Next: which letters it has, and how wide they are."""

import struct
from functools import cache
from pathlib import Path

FAMILY = "Atkinson Hyperlegible Next"
MEDIUM = Path(__file__).parent / "fonts/AtkinsonHyperlegibleNext-Medium.ttf"
BOLD = Path(__file__).parent / "fonts/AtkinsonHyperlegibleNext-Bold.ttf"

_WINDOWS_UNICODE = (3, 1)


def can_write(words: str) -> bool:
    return all(char in _advances() for char in words)


def width_of(words: str, size: float) -> float:
    """The width in bold and without kerning, so a little to spare."""
    return size * sum(_advances().get(char, 1) for char in words)


def shortened(words: str, size: float, room: float) -> str:
    """The words, or as much of them as fits with an ellipsis."""
    if width_of(words, size) <= room:
        return words
    while words and width_of(f"{words}…", size) > room:
        words = words[:-1]
    return f"{words}…"


def lines_of(words: str, size: float, room: float) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and width_of(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@cache
def _advances() -> dict[str, float]:
    """Each character's width in ems, read from the TrueType tables."""
    font = BOLD.read_bytes()
    records = (struct.unpack_from(">4s4xI", font, 12 + 16 * n) for n in range(_short(font, 4)))
    tables: dict[bytes, int] = dict(records)
    em = _short(font, tables[b"head"] + 18)
    last_measured = _short(font, tables[b"hhea"] + 34) - 1
    return {
        char: _short(font, tables[b"hmtx"] + 4 * min(glyph, last_measured)) / em
        for char, glyph in _glyphs(font, tables[b"cmap"]).items()
        if glyph
    }


def _glyphs(font: bytes, cmap: int) -> dict[str, int]:
    """The glyph of each character, from a `cmap` subtable in format 4."""
    records = (
        struct.unpack_from(">HHI", font, cmap + 4 + 8 * n) for n in range(_short(font, cmap + 2))
    )
    table = cmap + next(at for *encoding, at in records if tuple(encoding) == _WINDOWS_UNICODE)
    column = _short(font, table + 6)
    glyphs = {}
    for row in range(table + 16, table + 16 + column, 2):
        last = _short(font, row - 2)
        first, delta, jump = (_short(font, row + n * column) for n in (1, 2, 3))
        for code in range(first, last + 1):
            index = _short(font, row + 3 * column + jump + 2 * (code - first)) if jump else code
            glyphs[chr(code)] = (index + delta) % 0x10000 if index else 0
    return glyphs


def _short(font: bytes, at: int) -> int:
    return int.from_bytes(font[at : at + 2], "big")
