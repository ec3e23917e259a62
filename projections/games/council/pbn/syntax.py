"""PBN's syntax: a file as boards, and a board as tags, each with the words that follow it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bottlepost.domain.language.prose import quoted
from bottlepost.domain.records.faults import Fault
from bottlepost.projections.notation import Lines

TAG = re.compile(r'\[\s*(\w+)\s*"((?:[^"\\]|\\.|"(?!\s*\])){0,2000})"\s*\]')
# The tags that a match's second table takes from the first, if it gives only its own auction.
_SHARED = ("board", "dealer", "vulnerable", "deal")
_SECTIONS = frozenset({"auction", "play"})
# A repeat of one of these tags begins another board, even with no blank line before it.
_ONCE = _SECTIONS | {"event", "board", "deal"}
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
    # The tags by name, in lower case.
    tags: dict[str, Tag] = field(default_factory=dict)
    fault: Fault | None = None
    warnings: list[Fault] = field(default_factory=list)

    def known(self, name: str) -> Tag | None:
        """The tag, unless its value says that nothing is known."""
        tag = self.tags.get(name)
        return tag if tag and tag.value not in ("", "?") else None

    def absorb(self, other: "Board") -> None:
        self.tags |= other.tags
        self.fault = self.fault or other.fault
        self.warnings += other.warnings


def boards_in(lines: Lines) -> Iterator[Board]:
    """`#` stands for a tag's last value, and `##` sets it for the boards that follow."""
    last: dict[str, Tag] = {}
    standing: dict[str, Tag] = {}
    previous: dict[str, Tag] = {}
    for board in _boards(lines):
        for name, tag in board.tags.items():
            standing.pop(name, None)
            if tag.value.startswith("##"):
                standing[name] = board.tags[name] = replace(tag, value=tag.value[2:])
            elif tag.value == "#":
                board.tags[name] = replace(tag, value=last[name].value if name in last else "")
        if _is_another_table(board, previous):
            board.tags = {name: previous[name] for name in _SHARED if name in previous} | board.tags
        previous = board.tags = standing | board.tags
        # Cards are never taken from further back than the board before.
        last.pop("deal", None)
        last |= board.tags
        yield board


def _is_another_table(board: Board, previous: dict[str, Tag]) -> bool:
    if board.fault or "deal" in board.tags or "auction" not in board.tags:
        return False
    if "board" in board.tags and "board" not in previous:
        return False
    stated = (tag for name in _SHARED if name in previous and (tag := board.known(name)))
    return all(tag.value.lower() == previous[tag.name].value.lower() for tag in stated)


def _boards(lines: Lines) -> Iterator[Board]:
    """A blank line ends a board only if what follows repeats a tag: people add others."""
    board: Board | None = None
    # Faults between blank lines. They are the board's only if more of it follows.
    strays: list[Board] = []
    for block in _blocks(lines):
        if block.fault and _ONCE.isdisjoint(block.tags):
            strays.append(block)
        elif board and board.tags.keys().isdisjoint(block.tags):
            for part in (*strays, block):
                board.absorb(part)
            strays = []
        else:
            yield from filter(None, (board, *strays))
            board, strays = block, []
    yield from filter(None, (board, *strays))


def _blocks(lines: Lines) -> Iterator[Board]:
    run: list[Tag | Fault] = []
    section: list[Word] = []
    for piece, follows_gap in _pieces(lines):
        if isinstance(piece, Word):
            section.append(piece)
        elif isinstance(piece, Fault) or piece.name != "note":
            if follows_gap:
                yield from map(_block, _tables(run))
                run = []
            run.append(piece)
            section = piece.words if isinstance(piece, Tag) else []
    yield from map(_block, _tables(run))


def _tables(run: Sequence[Tag | Fault]) -> Iterator[Sequence[Tag | Fault]]:
    """Where no blank line parts two boards, the second begins at the first tag that it repeats."""
    start, repeat = 0, 0
    seen: set[str] = set()
    for index, piece in enumerate(run):
        if isinstance(piece, Fault):
            continue
        if piece.name in seen:
            repeat = repeat or index
            if piece.name in _ONCE:
                yield run[start:repeat]
                start, repeat = repeat, 0
                seen = {tag.name for tag in run[start:index] if isinstance(tag, Tag)}
        elif piece.name in _SECTIONS:
            repeat = 0
        seen.add(piece.name)
    if run:
        yield run[start:]


def _block(pieces: Sequence[Tag | Fault]) -> Board:
    block = Board(pieces[0].line)
    for piece in pieces:
        if isinstance(piece, Fault):
            block.fault = block.fault or piece
        elif (first := block.tags.setdefault(piece.name, piece)).value != piece.value:
            both = f"{quoted(first.value)} and then {quoted(piece.value)}"
            message = f"{piece.name.title()} says {both}. The first is taken."
            block.warnings.append(Fault(piece.line, message))
    return block


def _pieces(lines: Lines) -> Iterator[tuple[Tag | Word | Fault, bool]]:
    """All but the comments, each with whether a blank line came before it."""
    resume, previous, follows_gap = (0, 0), 0, False
    for index, (number, text) in enumerate(lines):
        is_gap, previous = number > previous + 1, number
        if index < resume[0]:
            continue
        at = resume[1] if index == resume[0] else 0
        follows_gap |= is_gap and not at
        text = "" if text.startswith("%") and not at else text.partition("\x1a")[0]
        while resume[0] <= index and (found := _PIECE.search(text, at)) and found[0] != ";":
            if found[0] != "{":
                yield _piece(number, found), follows_gap
                follows_gap, at = False, found.end()
                continue
            resume = _after_comment(lines, index, found.end())
            if not (at := resume[1]):
                yield Fault(number, 'This comment has no "}".'), follows_gap
                follows_gap = False


def _after_comment(lines: Lines, start: int, at: int) -> tuple[int, int]:
    """The index of the line where reading goes on, and the column, which is 0 if it never closed.

    A comment may quote a tag or hold a brace. But after a line of tags, a brace opens a later
    comment, whose end is not this one's. Reading then goes on from those tags.
    """
    tags_from = 0
    for index in range(start, len(lines)):
        text = lines[index][1]
        if index > start and not tags_from and TAG.match(text):
            tags_from = index
        end = text.find("}", at) + 1
        if tags_from and "{" in text[: end or None]:
            break
        if end:
            return index, end
        at = 0
    return tags_from or len(lines), 0


def _piece(line: int, found: re.Match[str]) -> Tag | Word | Fault:
    if found[1]:
        return Tag(line, found[1].lower(), re.sub(r'\\([\\"])', r"\1", found[2]).strip())
    if found[0].startswith("["):
        return Fault(line, f'{quoted(found[0])} is not a tag like [Dealer "N"].')
    return Word(line, found[0])
