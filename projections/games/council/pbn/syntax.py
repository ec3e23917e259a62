"""PBN's syntax: a file as boards, and a board as tags, each with the words that follow it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bottlepost.domain.faults import Fault
from bottlepost.domain.prose import quoted
from bottlepost.projections.notation import Lines

TAG = re.compile(r'\[\s*(\w+)\s*"((?:[^"\\]|\\.|"(?!\s*\])){0,2000})"\s*\]')
# Where the second table of a match gives only its own auction, these are those of the first.
_SHARED = ("board", "dealer", "vulnerable", "deal")
# One of these for the second time begins another board, blank line or not.
_ONCE = ("event", "board", "deal")
_PIECE = re.compile(rf'{TAG.pattern}|[{{;]|\[[^{{;]*|"[^"]*"|[^\s{{;\["]+')


@dataclass(frozen=True)
class Word:
    line: int
    text: str


@dataclass(frozen=True)
class Tag:
    line: int
    name: str
    value: str
    words: list[Word] = field(default_factory=list)


@dataclass
class Board:
    line: int
    # By name, in lower case.
    tags: dict[str, Tag] = field(default_factory=dict)
    fault: Fault | None = None

    def known(self, name: str) -> Tag | None:
        """The tag, unless its value says that nothing is known."""
        tag = self.tags.get(name)
        return tag if tag and tag.value not in ("", "?") else None


def boards_in(lines: Lines) -> Iterator[Board]:
    """`#` stands for a tag's last value, and `##` sets it for the boards that follow."""
    last: dict[str, Tag] = {}
    standing: dict[str, Tag] = {}
    for board in _boards(lines):
        for name, tag in board.tags.items():
            standing.pop(name, None)
            if tag.value.startswith("##"):
                standing[name] = board.tags[name] = replace(tag, value=tag.value[2:])
            elif tag.value == "#":
                board.tags[name] = replace(tag, value=last[name].value if name in last else "")
        if "deal" not in board.tags and "auction" in board.tags and not board.fault:
            is_same = "board" not in board.tags or _value(board.tags, "board") == _value(
                last, "board"
            )
            board.tags = {n: last[n] for n in _SHARED if n in last and is_same} | board.tags
        board.tags = standing | board.tags
        last |= board.tags
        yield board


def _value(tags: dict[str, Tag], name: str) -> str | None:
    return tags[name].value if name in tags else None


def _boards(lines: Lines) -> Iterator[Board]:
    """A blank line ends a board only if what follows repeats a tag: people add others."""
    board = None
    for block in _blocks(lines):
        if board and not (board.tags.keys() & block.tags.keys()) - {"note"}:
            board.tags |= block.tags
            board.fault = board.fault or block.fault
            continue
        if board:
            yield board
        board = block
    if board:
        yield board


def _blocks(lines: Lines) -> Iterator[Board]:
    block: Board | None = None
    section: list[Word] = []
    for piece, follows_gap in _pieces(lines):
        if isinstance(piece, Word):
            section.append(piece)
            continue
        is_again = isinstance(piece, Tag) and block and piece.name in block.tags.keys() & _ONCE
        if block is None or follows_gap or is_again:
            if block:
                yield block
            block = Board(piece.line)
        if isinstance(piece, Fault):
            block.fault = block.fault or piece
        elif piece.name != "note":
            block.tags.setdefault(piece.name, piece)
            section = piece.words
    if block:
        yield block


def _pieces(lines: Lines) -> Iterator[tuple[Tag | Word | Fault, bool]]:
    """All but the comments, each with whether a blank line came before it."""
    comment_from, previous, follows_gap = 0, 0, False
    for number, text in lines:
        follows_gap |= number > previous + 1 and not comment_from
        previous, at = number, 0
        text = "" if text.startswith("%") and not comment_from else text.partition("\x1a")[0]
        while at < len(text):
            if comment_from:
                if not (at := text.find("}", at) + 1):
                    break
                comment_from = 0
            elif (found := _PIECE.search(text, at)) is None or found[0] == ";":
                break
            elif found[0] == "{":
                comment_from, at = number, found.end()
            else:
                yield _piece(number, found), follows_gap
                follows_gap, at = False, found.end()
    if comment_from:
        yield (
            Fault(comment_from, 'This comment has no "}", so the rest of the file is lost.'),
            False,
        )


def _piece(line: int, found: re.Match[str]) -> Tag | Word | Fault:
    if found[1]:
        return Tag(line, found[1].lower(), re.sub(r'\\([\\"])', r"\1", found[2]).strip())
    if found[0].startswith("["):
        return Fault(line, f'{quoted(found[0])} is not a tag like [Dealer "N"].')
    return Word(line, found[0])
