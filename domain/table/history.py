"""A game's events as they stand, with whatever was taken back set aside."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bottlepost.domain.log.entries import Entry
from bottlepost.domain.rules.events import Event
from bottlepost.domain.table.clock_events import ClockEvent
from bottlepost.domain.table.table_events import TableEvent
from bottlepost.domain.table.take_back_events import AnswerWithdrawn, TakeBack


@dataclass(frozen=True, slots=True)
class Undone(Event):
    """Stands for a take-back and the events that it undid. It is never stored."""

    by: TakeBack
    events: tuple[Event, ...]


def as_they_stand(entries: Iterable[Entry]) -> list[Entry]:
    """Each take-back becomes an `Undone`, and takes into it those of the entries that it undid."""
    standing: list[Entry] = []
    for entry in entries:
        if not isinstance(event := entry.event, TakeBack):
            standing.append(entry)
            continue
        since: list[Entry] = []
        while standing and standing[-1].originator_version >= event.first:
            since.append(standing.pop())
        since.reverse()
        standing += (each for each in since if not undoes(event, each))
        undone = tuple(each.event for each in since if undoes(event, each))
        standing.append(replace(entry, event=Undone(event, undone)))
    return standing


def events_that_stand(entries: Iterable[Entry]) -> list[Event]:
    return [entry.event for entry in as_they_stand(entries)]


def undoes(take_back: TakeBack, earlier: Entry) -> bool:
    if isinstance(take_back, AnswerWithdrawn):
        return earlier.originator_version in (take_back.first, take_back.first + 1)
    return earlier.originator_version >= take_back.first and is_play(earlier.event)


def is_play(event: Event) -> bool:
    return not isinstance(event, TableEvent | ClockEvent | TakeBack | Undone)
