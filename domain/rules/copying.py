"""Copying a frozen dataclass with changes, for the few that are copied at every event."""

import dataclasses
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")


def changed(record: T, **changes: Any) -> T:
    """As `dataclasses.replace`, without looking through the fields each time."""
    kind: Any = type(record)
    values_of, places = _layout(kind)
    values = list(values_of(record))
    for name, value in changes.items():
        values[places[name]] = value
    copy: T = kind(*values)
    return copy


@cache
def _layout(kind: Any) -> tuple[Callable[[Any], tuple[Any, ...]], dict[str, int]]:
    names = [field.name for field in dataclasses.fields(kind)]
    return attrgetter(*names), {name: place for place, name in enumerate(names)}
