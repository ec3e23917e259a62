"""The text of a message's parts, whatever their encoding, and the lines that were typed in it."""

import re
from collections.abc import Iterator, Sequence
from email.message import Message
from html import escape
from itertools import accumulate, chain, islice

from bottlepost.adapters.files.text import decoded
from bottlepost.adapters.mail.inbound.envelopes import require_clear, without_armour
from bottlepost.adapters.mail.inbound.html_text import html_as_text
from bottlepost.adapters.mail.inbound.typed import MOST_LINES, typed_lines

LONGEST_TEXT = 2**20
MOST_TEXT_PARTS = 10
# A line as short as this was ended by its writer, and not by wrapping.
SHORT_LINE = 40

# Python has these codecs, but they are no charsets, and some are very slow.
_NOT_CHARSETS = re.compile("idna|punycode|escape")


def text_of(message: Message, subtype: str) -> str:
    """All the inline `text/<subtype>` parts. Attached letters and files are passed over."""
    return "\n".join(map(_text, islice(_inline(message, [subtype]), MOST_TEXT_PARTS)))


def reading_of(message: Message) -> list[str]:
    """The HTML is what the writer saw. A plain part that was made from it keeps what they struck
    out, wraps their lines, and may join them."""
    plain = text_of(message, "plain")
    lines = typed_lines(without_armour(plain))
    if (shown := _shown(message)) is not None:
        seen = typed_lines(without_armour(_with_quotes_of(plain, shown)))
        lines = lines if _has_lost_breaks(seen, lines) else seen
    require_clear(lines)
    return lines


def _shown(message: Message) -> str | None:
    """As a mail program shows it, with any plain footer. None if there is no text in HTML."""
    parts = list(islice(_inline(message, ["html", "plain"]), MOST_TEXT_PARTS))
    if all(part.get_content_subtype() == "plain" for part in parts):
        return None
    # One document, so that the limit on its length holds for all the parts together.
    return html_as_text(
        "<br>".join(
            _text(part) if part.get_content_subtype() == "html" else _as_html(_text(part))
            for part in parts
        )
    )


def _as_html(text: str) -> str:
    return f"<pre>{escape(text)}</pre>"


def _with_quotes_of(plain: str, shown: str) -> str:
    """Some programs mark a quote only by its style in HTML, but with `>` in the plain part."""
    lines = plain.split("\n", MOST_LINES)[:MOST_LINES]
    quoted = {_opening(line) for line in lines if line.startswith(">")}
    quoted -= {"", *(_opening(line) for line in lines if not line.startswith(">"))}
    lines = shown.split("\n", MOST_LINES)[:MOST_LINES]
    return "\n".join(f"> {line}" if _opening(line) in quoted else line for line in lines)


def _opening(line: str) -> str:
    return "".join(line.lstrip("> ").split())[: SHORT_LINE // 2]


def _has_lost_breaks(seen: Sequence[str], plain: Sequence[str]) -> bool:
    """Whether the HTML was made from the plain part, and with no `<br>` for its line breaks."""
    seen, plain = (
        ["".join(line.split()) for line in lines if line[:1] not in ("", ">")]
        for lines in (seen, plain)
    )
    seen_ends, plain_ends = set(accumulate(map(len, seen))), list(accumulate(map(len, plain)))
    typed_ends = {
        end for end, line in zip(plain_ends, plain, strict=True) if len(line) < SHORT_LINE
    }
    is_same = "".join(seen) == "".join(plain) and seen_ends <= set(plain_ends)
    return is_same and not typed_ends <= seen_ends


def _inline(part: Message, subtypes: Sequence[str]) -> Iterator[Message]:
    """Its text parts of those subtypes. Of alternatives, one with the first is taken."""
    if part.get_content_disposition() == "attachment":
        return
    payload = part.get_payload()
    if part.get_content_maintype() == "multipart" and isinstance(payload, list):
        children = [list(_inline(each, subtypes)) for each in payload if isinstance(each, Message)]
        if part.get_content_subtype() == "alternative":
            best = (c for c in children if any(p.get_content_subtype() == subtypes[0] for p in c))
            children = [*best, *filter(None, children)][:1]
        yield from chain.from_iterable(children)
    elif part.get_content_maintype() == "text" and part.get_content_subtype() in subtypes:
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
