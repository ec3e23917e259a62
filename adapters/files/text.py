"""Reading a text file however it was saved."""

import codecs
import re
from pathlib import Path

from bottlepost.domain.records.faults import Fault

LARGEST_FILE = 256 * 2**20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def numbered_lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Fault(0, f"The file cannot be read: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise Fault(0, f"The file is larger than {LARGEST_FILE >> 20} MB. Split it.")
    return number_lines(decoded(content))


def number_lines(text: str) -> list[tuple[int, str]]:
    # Files joined end to end keep their byte-order marks.
    lines = (line.lstrip("\ufeff").strip() for line in re.split(r"\r*\n|\r", text))
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip("\x1a")]


def decoded(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    if b"\0" in content:
        raise Fault(0, "The file is not text.")
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
