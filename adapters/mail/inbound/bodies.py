"""The text of a message's parts, whatever their encoding."""

import re
from collections.abc import Iterator
from email.message import Message
from itertools import islice

from inscriptis import get_text

from bottlepost.adapters.files.text import decoded

# Commands stand at the top, so nothing is lost by not laying out the rest of a huge part.
LONGEST_HTML = 300_000
LONGEST_TEXT = 2**20
MOST_TEXT_PARTS = 10

_BLOCKQUOTE = re.compile(r"<(/?)blockquote\b[^<>]*>", re.IGNORECASE)
_INDENTING_TAG = re.compile(r"</?(?:table|tr|td|th|div|ul|ol|li|dl|dd)\b", re.IGNORECASE)
_SPACING = re.compile(r"(?:margin|padding)(?=[\w-]{0,20}\s{0,99}:)", re.IGNORECASE)
# Python has these codecs, but they are no charsets, and some are very slow.
_NOT_CHARSETS = re.compile("idna|punycode|escape")
_IMAGE_DATA = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=\s]+")


def text_of(message: Message, subtype: str) -> str:
    """All the inline `text/<subtype>` parts. Attached letters and files are passed over."""
    parts = (part for part in _inline(message) if part.get_content_type() == f"text/{subtype}")
    return "\n".join(map(_text, islice(parts, MOST_TEXT_PARTS)))


def html_as_text(html: str) -> str:
    marked = _with_quotes_marked(_IMAGE_DATA.sub("", html)[:LONGEST_HTML])
    # Laying out columns and indents would let a small letter cost gigabytes.
    marked = _SPACING.sub("unspaced", _INDENTING_TAG.sub("<br", marked))
    return get_text(marked)


def _inline(part: Message) -> Iterator[Message]:
    if part.get_content_disposition() == "attachment":
        return
    payload = part.get_payload()
    if part.get_content_maintype() == "multipart" and isinstance(payload, list):
        for child in payload:
            if isinstance(child, Message):
                yield from _inline(child)
    else:
        yield part


def _text(part: Message) -> str:
    content = part.get_payload(decode=True)
    if not isinstance(content, bytes):
        return ""
    charset = part.get_content_charset("utf-8")
    is_charset = not _NOT_CHARSETS.search(charset.replace("-", ""))
    text = decoded(content, charset if is_charset else "utf-8")[:LONGEST_TEXT]
    if str(part.get_param("format", "")).lower() == "flowed":
        return _unflowed(text, delete_space=str(part.get_param("delsp", "")).lower() == "yes")
    return text


def _unflowed(text: str, *, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space runs on into the next."""
    pieces: list[str] = []
    lines = text.split("\n")
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        is_quoted = line.startswith(">") or following.startswith(">")
        own = line.removeprefix(" ")
        if line.endswith(" ") and line != "-- " and not is_quoted:
            pieces.append(own[:-1] if delete_space else own)
        else:
            pieces.append(f"{own}\n")
    return "".join(pieces)


def _with_quotes_marked(html: str) -> str:
    """Each block quote becomes a line of `>`, as it would be in a plain letter."""
    kept, depth, start = [], 0, 0
    for tag in _BLOCKQUOTE.finditer(html):
        if depth == 0:
            kept.append(html[start : tag.start()] + ("" if tag[1] else "<div>&gt;</div>"))
        depth = max(depth - 1, 0) if tag[1] else depth + 1
        start = tag.end()
    return "".join([*kept, html[start:] if depth == 0 else ""])
