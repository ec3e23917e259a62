"""Parsing a message within limits that no real letter comes near."""

from collections.abc import Callable
from email.message import Message
from email.parser import BytesFeedParser, BytesHeaderParser
from email.policy import Compat32
from itertools import count
from typing import Any

from bs4.dammit import EncodingDetector

from bottlepost.adapters.files.text import decoded

USUAL_LETTER, LARGEST_LETTER = 2**20, 40 * 2**20
MOST_LINES = 750_000
MOST_PARTS = 500
DEEPEST_NESTING = 20
LONGEST_HEAD = 2**17
LONGEST_HEADER = 1000
# Of a text part, as it is encoded. Far less than this is ever read.
LONGEST_PART = 2**22


class Unreadable(Exception):
    """The error's text is shown to the letter's writer."""


class BeyondLimits(Unreadable):
    def __str__(self) -> str:
        return f"{self.args[0]} Please send it again without its attachments."


class _Lenient(Compat32):
    """The older policy takes a malformed header without raising, but a long one very slowly."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        # A sender could pad this one until its verdict was cut off. It is parsed in one pass.
        return name, value if name.lower() == "authentication-results" else value[:LONGEST_HEADER]

    def header_fetch_parse(self, name: str, value: str) -> str:
        # Each by itself, since one letter's headers can be in several encodings.
        return value if value.isascii() else decoded(value.encode(errors="surrogateescape"))


LENIENT = _Lenient()


def head_of(raw: bytes) -> Message:
    return BytesHeaderParser(policy=LENIENT).parsebytes(_trimmed(raw[:LONGEST_HEAD]))


def message_of(raw: bytes, size: int) -> Message:
    """`size` is that of the whole letter, of which `raw` may be only the beginning."""
    if max(size, len(raw)) > LARGEST_LETTER:
        raise BeyondLimits(f"Your letter is larger than {LARGEST_LETTER >> 20} MB.")
    if max(raw.count(b"\n"), raw.count(b"\r")) > MOST_LINES:
        raise BeyondLimits(f"Your letter has more than {MOST_LINES:,} lines.")
    # Given all at once, the parser would first make a copy of four times the size.
    parser, trimmed = BytesFeedParser(_counted_parts(), policy=LENIENT), _trimmed(raw)
    for start in range(0, len(trimmed), LONGEST_HEAD):
        parser.feed(trimmed[start : start + LONGEST_HEAD])
    return parser.close()


def _trimmed(raw: bytes) -> bytes:
    return EncodingDetector.strip_byte_order_mark(raw)[0].lstrip(b"\r\n")


def _counted_parts() -> Callable[..., Message]:
    """Parts that stop the parser as soon as there are too many of them, or too deep."""
    numbers = count(1)

    class Part(Message):
        depth = 0

        def attach(self, payload: Any) -> None:
            payload.depth = self.depth + 1
            if payload.depth > DEEPEST_NESTING:
                raise BeyondLimits(f"Your letter's parts nest more than {DEEPEST_NESTING} deep.")
            if next(numbers) > MOST_PARTS:
                raise BeyondLimits(f"Your letter has more than {MOST_PARTS} parts.")
            super().attach(payload)

        def set_payload(self, payload: Any, charset: Any = None) -> None:
            if self.get_content_maintype() == "text" and len(payload) > LONGEST_PART:
                payload = payload[: payload.rfind("\n", 0, LONGEST_PART) + 1 or LONGEST_PART]
            super().set_payload(payload, charset)

    return Part
