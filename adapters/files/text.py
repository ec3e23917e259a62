"""Turning bytes into text, however a file was saved or a letter sent."""

import logging
import re
from pathlib import Path

from bs4 import UnicodeDammit

from bottlepost.domain.records.faults import Fault

LARGEST_FILE = 256 * 2**20

# bs4 would log a warning for every empty text.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def numbered_lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Fault(0, f"The file cannot be read: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise Fault(0, f"The file is larger than {LARGEST_FILE >> 20} MB. Split it.")
    return number_lines(content)


def number_lines(content: bytes) -> list[tuple[int, str]]:
    if "\0" in (text := decoded(content)):
        raise Fault(0, "The file is not text.")
    lines = enumerate((line.strip() for line in text.split("\n")), 1)
    return [(number, line) for number, line in lines if line.strip("\x1a")]


def decoded(content: bytes, charset: str = "utf-8") -> str:
    """The text in the bytes, with "\\n" for every kind of line ending."""
    # Letters in UTF-8 are often mislabelled. Only these two charsets could be mistaken for it.
    first = charset if charset.startswith(("iso-2022", "utf-16")) else "utf-8"
    # Latin-1 reads anything, so the result never depends on which guessers are installed.
    text = UnicodeDammit(content, user_encodings=[first, charset, "cp1252", "latin-1"])
    # Files that were joined end to end have byte-order marks in the middle.
    return re.sub(r"\r*\n|\r", "\n", text.unicode_markup or "").replace("\ufeff", "")
