"""The quickest way from the event loop to the service, for the requests that come most often."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from bottlepost.services.application import Bottlepost
from bottlepost.services.store.ports import Unavailable, WouldWait

T = TypeVar("T")

# The most requests in one commit, so that other writers get their turn.
MOST_TOGETHER = 32
ROUNDS_OF_THE_LOOP = 3


@dataclass(slots=True)
class _Waiting:
    command: Callable[[], Any]
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class GroupCommit:
    def __init__(self, service: Bottlepost) -> None:
        self._service = service
        self._waiting: list[_Waiting] = []
        self._working: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "group-commit")

    async def read(self, query: Callable[..., T], *arguments: object) -> T:
        """Where reads never wait, going to a thread would cost more than the read."""
        if self._service.reads_at_once:
            return query(*arguments)
        return await asyncio.to_thread(query, *arguments)

    async def write(self, command: Callable[[], T]) -> T:
        """Commands that wait at the same time share a commit. None is answered before it."""
        waiting = _Waiting(command, asyncio.get_running_loop().create_future())
        self._waiting.append(waiting)
        if self._working is None:
            self._working = asyncio.create_task(self._work())
        result: T = await waiting.answer
        return result

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    async def _work(self) -> None:
        try:
            await self._gather()
            while batch := self._waiting[:MOST_TOGETHER]:
                del self._waiting[:MOST_TOGETHER]
                try:
                    await self._see_through(batch)
                except Exception as error:
                    if isinstance(error, Unavailable):
                        # Fail the waiting requests too: each would wait as long for the same error.
                        batch, self._waiting = batch + self._waiting, []
                    for waiting in batch:
                        waiting.error = error
                for waiting in batch:
                    _answer(waiting)
                await self._gather()
        finally:
            self._working = None

    async def _gather(self) -> None:
        """Requests that have arrived already are let through to here, and none is waited for."""
        for _ in range(ROUNDS_OF_THE_LOOP):
            await asyncio.sleep(0)

    async def _see_through(self, batch: list[_Waiting]) -> None:
        """Two threads that share the interpreter are slower than one, so a thread is used only
        where the database has to be waited for."""
        try:
            self._commit(batch, patiently=False)
        except WouldWait:
            await asyncio.wrap_future(self._thread.submit(self._commit, batch, patiently=True))

    def _commit(self, batch: list[_Waiting], *, patiently: bool) -> None:
        with self._service.together(patiently=patiently):
            for waiting in batch:
                try:
                    waiting.result = waiting.command()
                except Exception as error:
                    waiting.error = error


def _answer(waiting: _Waiting) -> None:
    # Its request may have been cancelled.
    with suppress(asyncio.InvalidStateError):
        if waiting.error:
            waiting.answer.set_exception(waiting.error)
        else:
            waiting.answer.set_result(waiting.result)
