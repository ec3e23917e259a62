"""Where the writer's own lines end: at the signature, or at a letter quoted without `>`."""

import re
from collections.abc import Sequence

MOST_LINES = 2000
LONGEST_LINE = 1000

_SIGNATURE = re.compile(r"--|sent from (?:my|mail|yahoo|outlook|gmail|proton)\b.*|get outlook .*")
_TITLED_RULE = re.compile(r"[-_=]{2,} ?\w[^-_=]* ?[-_=]{2,}|begin forwarded message:")
_HEADER = re.compile(r"\*?[^\W\d][\w-]{0,14}(?: \w{1,8})?\*? ?[:\uff1a]\*?.+")
_DATE_OR_ADDRESS = re.compile(r"\w@\w|\b(?:19|20)\d\d\b|\d[:/.]\d\d")
_WROTE = re.compile(r"wrote|writes|schrieb|crit|escri|escrev|scritto|schreef|skrev|napisa|писал")


def typed_lines(text: str) -> list[str]:
    """Lines quoted with `>` stay in, since an answer may stand below them."""
    lines = [" ".join(line[:LONGEST_LINE].split()) for line in text.split("\n")[:MOST_LINES]]
    lines = [line for line in lines if line]
    lowered = [line.lower() for line in lines]
    end = next((index for index in range(len(lines)) if _ends_at(lowered, index)), len(lines))
    return lines[:end]


def _ends_at(lines: Sequence[str], index: int) -> bool:
    line, following = lines[index], lines[index + 1 : index + 4]
    if line.startswith(">"):
        return False
    if _SIGNATURE.fullmatch(line) or _TITLED_RULE.fullmatch(line):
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
    return bool(_WROTE.search(line) or _DATE_OR_ADDRESS.search(line) or is_wrapped)
