"""Where the writer's own lines end: at the signature, or at a letter quoted without `>`."""

import re
from collections.abc import Sequence

MOST_LINES = 2000
LONGEST_LINE = 1000

_SIGNATURE = re.compile(r"--|sent from (?:my|mail|yahoo|outlook|gmail|proton)\b.*|get outlook .*")
_WROTE = (
    r"\b(?:wrote|writes|schrieb|[eé]crit|escribi[oó]|escreveu|scritto|schreef|skrev|napisa\w+"
    r"|\w*писал\w*)\b"
)
# "Original message" or "Forwarded message" between dashes. A company's banner may look alike.
_QUOTE_TITLE = re.compile(
    rf"[-_=]{{2}}.*(?:origin|forward|ursprüng|weiterge|transféré|reenviad|oorspronk|{_WROTE}).*"
    r"|begin forwarded message:"
)
_HEADER = re.compile(r"\*?[^\W\d][\w-]{0,14}(?: \w{1,8})?\*? ?[:\uff1a]\*?.+")
_DATE_OR_ADDRESS = re.compile(r"\w@\w|(?<!\d)(?:19|20)\d\d(?!\d)|\d[/.-]\d\d?[/.-]\d\d")


def typed_lines(text: str) -> list[str]:
    """Lines quoted with `>` stay in, since an answer may stand below them."""
    lines = [" ".join(line[:LONGEST_LINE].split()) for line in text.split("\n")[:MOST_LINES]]
    places = [place for place, line in enumerate(lines) if line]
    filled = [lines[place].lower() for place in places]
    ends = (place for index, place in enumerate(places) if _ends_at(filled, index))
    return lines[: next(ends, len(lines))]


def _ends_at(lines: Sequence[str], index: int) -> bool:
    line, following = lines[index], lines[index + 1 : index + 4]
    if line.startswith(">"):
        return False
    if _SIGNATURE.fullmatch(line) or _QUOTE_TITLE.fullmatch(line):
        return True
    if _begins_headers([line, *following]):
        return True
    is_marked = bool(following) and following[0].startswith(">")
    return _is_attribution(line, lines[index - 1] if index else "") and not is_marked


def _begins_headers(lines: Sequence[str]) -> bool:
    """From, Sent, To and Subject, in whatever language."""
    headers = [line for line in lines if _HEADER.fullmatch(line)]
    return (
        len(headers) >= 2
        and headers[0] == lines[0]
        and any(_DATE_OR_ADDRESS.search(header) for header in headers)
    )


def _is_attribution(line: str, previous: str) -> bool:
    """A line like "On Monday at 9:15, Ann wrote:", which may be wrapped over two lines."""
    if not line.endswith((":", "\uff1a")):
        return False
    is_wrapped = len(previous) > 40 and _DATE_OR_ADDRESS.search(previous)
    return bool(re.search(_WROTE, line) or _DATE_OR_ADDRESS.search(line) or is_wrapped)
