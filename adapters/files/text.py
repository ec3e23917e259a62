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
    # Letters in UTF-8 are often mislabelled. Bytes within ASCII may be UTF-7 or ISO-2022.
    likely = [charset, "utf-8"] if content.isascii() else ["utf-8", charset]
    # Latin-1 reads anything, so the result never depends on which guessers are installed.
    text = UnicodeDammit(content, user_encodings=[*likely, "cp1252", "latin-1"]).unicode_markup
    # UTF-7 can spell half a surrogate pair. Files joined end to end have byte-order marks inside.
    text = (text or "").encode(errors="replace").decode().replace("\ufeff", "")
    return re.sub(r"(?<!\r)\r*\n", "\n", text).replace("\r", "\n")
