"""Stretches of time that do not count against a deadline."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta


@dataclass(frozen=True, slots=True)
class StoppedTime:
    start: datetime
    end: datetime
    # Set where only one seat's deadline is stopped.
    seat: int | None = None


def after(start: datetime, allowed: timedelta, stops: Collection[StoppedTime]) -> datetime:
    """When a clock that began at `start` has run for `allowed`. Stops may overlap."""
    for stop in sorted(stops, key=lambda stop: stop.start) if stops else ():
        if stop.start - start >= allowed:
            break
        allowed -= max(stop.start - start, timedelta())
        start = max(start, stop.end)
    return start + allowed


def ended(stops: tuple[StoppedTime, ...], at: datetime) -> tuple[StoppedTime, ...]:
    """The stops, with the latest cut short if it would go on past `at`."""
    return (*stops[:-1], replace(stops[-1], end=min(stops[-1].end, at))) if stops else ()
