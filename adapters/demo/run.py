"""The demo: the real server, with a guest seated against bots by real letters."""

import asyncio
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from bottlepost.adapters.config.data_folder import DataFolder
from bottlepost.adapters.config.settings import Settings
from bottlepost.adapters.demo.inbox_page import inbox_router
from bottlepost.adapters.demo.mailbox import DemoMailbox, example_in, text_of
from bottlepost.adapters.node.wiring import LOOPBACK, serving
from bottlepost.domain.games import current_rules

USUAL_PORT, USUAL_SMTP_PORT = 8000, 8025
# Bots think briefly, since the guest is watching the inbox.
BOT_BUDGET = 0.1


async def run_demo(
    stop: asyncio.Event,
    say: Callable[[str], None],
    port: int | None,
    smtp_port: int | None,
    *,
    open_browser: bool,
) -> None:
    # The environment is not read: a demo must never reach a real database or mail server.
    settings = Settings.model_construct(bot_budget=BOT_BUDGET)
    port = _free(USUAL_PORT) if port is None else port
    smtp_port = _free(USUAL_SMTP_PORT) if smtp_port is None else smtp_port
    with TemporaryDirectory(prefix="bottlepost-demo-") as folder:
        data = DataFolder(Path(folder))
        async with serving(settings, data, port=port, smtp_port=smtp_port) as running:
            assert running.smtp_port
            mailbox = DemoMailbox(data.letters, running.site.address, LOOPBACK, running.smtp_port)
            running.app.include_router(inbox_router(mailbox))
            kind, rules = next(iter(current_rules().items()))
            new_game = " ".join(["new", kind, *["bot"] * (rules.seats[0] - 1)])
            confirmation = mailbox.read(await mailbox.write(new_game))
            letter = mailbox.read(await mailbox.write(example_in(confirmation), confirmation))
            inbox = f"{running.site.url}/inbox"
            say(f"Subject: {letter['Subject']}\n\n{text_of(letter)}")
            say(f'We wrote "{new_game}" for you, and confirmed it. That is your first letter.')
            say(f"See the map and answer it at {inbox}")
            say("Ctrl-C ends the demo.")
            if open_browser and sys.stdout.isatty():
                threading.Thread(target=_show, args=[inbox], daemon=True).start()
            await stop.wait()


def _show(url: str) -> None:
    # With no display, a text browser would take over the terminal.
    if sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        webbrowser.open(url)


def _free(port: int) -> int:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return 0
    return port
