"""Council Bridge's file format: PBN, the Portable Bridge Notation."""

from collections.abc import Iterator, Sequence

from bottlepost.domain.games.council.options import CouncilOptions
from bottlepost.domain.records.faults import Fault
from bottlepost.domain.records.sheet import Annotations, Sheet
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.options import Options
from bottlepost.projections.games.council.pbn.reading import read_board
from bottlepost.projections.games.council.pbn.syntax import TAG, boards_in
from bottlepost.projections.games.council.pbn.writing import HEADING, write_boards
from bottlepost.projections.notation import Lines, Notation

TELLING_LINES = 100


class Pbn(Notation):
    name = "pbn"
    heading = HEADING

    def recognises(self, lines: Lines) -> bool:
        # A score sheet's comment may quote a tag.
        return any(TAG.search(text.partition("#")[0]) for _, text in lines[:TELLING_LINES])

    def read(self, lines: Lines) -> Iterator[Sheet | Fault]:
        boards = list(boards_in(lines))
        if not boards:
            yield Fault(1, 'The file has no board. One begins with tags, such as [Dealer "N"].')
        for board in boards:
            try:
                yield read_board(board)
            except Fault as fault:
                yield fault

    def can_write(self, seats: int) -> bool:
        return seats == 4

    def write(
        self, noted: Annotations, names: Sequence[str], options: Options, events: Sequence[Event]
    ) -> str:
        assert isinstance(options, CouncilOptions)
        return write_boards(noted, names, options, events)


NOTATION = Pbn()
