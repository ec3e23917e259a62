"""Running a server in the foreground until it is told to stop."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

import typer

from bottlepost.adapters.cli.output import complain
from bottlepost.adapters.config.settings import CannotStart


def run_until_stopped(main: Callable[[asyncio.Event], Awaitable[None]]) -> None:
    """`main` is given an event that is set on Ctrl-C or SIGTERM."""

    async def with_signals() -> None:
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            # Windows has no such handlers, and raises KeyboardInterrupt instead.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        await main(stop)

    try:
        with asyncio.Runner(loop_factory=_new_loop) as runner:
            runner.run(with_signals())
    except CannotStart as error:
        complain(str(error))
        raise typer.Exit(1) from None


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
