"""Changed copies of tuples, of which every game's state is made."""

from typing import TypeVar

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def add(counts: tuple[int, ...], index: int, amount: int) -> tuple[int, ...]:
    return put(counts, index, counts[index] + amount)


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]
