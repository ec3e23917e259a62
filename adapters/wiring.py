"""The one module that puts everything together."""

import asyncio
import os
import socket
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import structlog
import uvicorn
from eventsourcing.persistence import PersistenceError
from fastapi import FastAPI

from bottlepost.adapters.data_folder import DataFolder
from bottlepost.adapters.http.app import create_app
from bottlepost.adapters.http.context import Context
from bottlepost.adapters.mail.access import Access
from bottlepost.adapters.mail.bookmark import Bookmarks
from bottlepost.adapters.mail.carriers import Carrier, MaildirCarrier, SmtpCarrier
from bottlepost.adapters.mail.listener import Listener
from bottlepost.adapters.mail.postman import Postman
from bottlepost.adapters.mail.reception import Reception
from bottlepost.adapters.mail.scribes import Scribes
from bottlepost.adapters.mail.setup import mail_setup
from bottlepost.adapters.mail.writing import write_letter
from bottlepost.adapters.metrics import Metrics
from bottlepost.adapters.settings import SQLITE, CannotStart, Settings
from bottlepost.adapters.site import Site
from bottlepost.adapters.storage.schema import NewerDatabase
from bottlepost.adapters.storage.store import open_store
from bottlepost.adapters.thinkers import Thinkers
from bottlepost.adapters.workers import Bell, keep_time, keep_working
from bottlepost.services.application import Bottlepost, system_clock
from bottlepost.services.ports import Clock

if TYPE_CHECKING:
    from bottlepost.adapters.mail.collector import Collector

log = structlog.get_logger()

LOOPBACK = "127.0.0.1"
GRACE_SECONDS = 5
MOST_BOTS = 4
SHORTEST_SAFE_SECRET = 16


@dataclass(frozen=True)
class Running:
    service: Bottlepost
    site: Site
    app: FastAPI
    port: int
    smtp_port: int


def open_service(settings: Settings, data: DataFolder, clock: Clock = system_clock) -> Bottlepost:
    url = settings.database_url
    database = Path(url.removeprefix(SQLITE)) if url else data.database
    try:
        data.create()
        secret = settings.secret.get_secret_value() if settings.secret else data.secret()
        store = open_store(database)
    except OSError as error:
        raise CannotStart(f"Cannot use {error.filename}: {error.strerror}.") from None
    except (NewerDatabase, PersistenceError, sqlite3.Error) as error:
        raise CannotStart(f"Cannot open {database}: {error}") from None
    if not settings.rate_limits:
        log.warning("rate_limits_off", effect="anyone can make this server send any amount of mail")
    if len(secret) < SHORTEST_SAFE_SECRET:
        log.warning("secret_is_short", effect="the tokens in letters could be forged")
    return Bottlepost(
        store,
        secret=secret,
        address=settings.address,
        thinker=Thinkers(),
        bot_budget=settings.bot_budget,
        rate_limits=settings.rate_limits,
        pace=settings.send_rate,
        clock=clock,
    )


@asynccontextmanager
async def serving(
    settings: Settings, data: DataFolder, *, host: str = LOOPBACK, port: int, smtp_port: int
) -> AsyncIterator[Running]:
    """The API, the pages, the mail, the clock and the bots. Port 0 is any free one."""
    async with AsyncExitStack() as stack:
        web_socket = stack.enter_context(_bind(host, port, "--port"))
        smtp_socket = stack.enter_context(_bind(host, smtp_port, "--smtp-port"))
        port, smtp_port = web_socket.getsockname()[1], smtp_socket.getsockname()[1]
        service = stack.enter_context(closing(open_service(settings, data)))
        site = Site(settings.address, settings.url or _local_url(host, port))
        bell, metrics = Bell(), Metrics()
        service.listen(bell.ring)

        mail = mail_setup(settings, service.memos)
        scribes = Scribes(partial(write_letter, site=site, signer=mail.signer))
        wake = partial(bell.ring, None)
        postman = Postman(service.outbox, scribes, _carrier(mail.smtp, data, site), metrics, wake)
        reception = Reception(service.inbox, site.address, settings.trusted_server, metrics)
        app = create_app(Context(service, site, bell, metrics))
        web = _WebServer(app)
        listener = await Listener(reception, site).start(smtp_socket)
        collector = _collector(mail.imap, service, reception, metrics) if mail.imap else None
        service.timekeeper.beat()
        # One core is left to the server. A hint has a thread of its own, and waits for no bot.
        bots = [("bots", service.bots.move)] * min(max(1, (os.cpu_count() or 1) - 1), MOST_BOTS)
        tasks = [
            asyncio.create_task(keep_time(partial(_tick, service, postman, collector), bell)),
            asyncio.create_task(web.serve([web_socket])),
            asyncio.create_task(keep_working("postman", postman.start_one, bell)),
            *(
                asyncio.create_task(keep_working(name, partial(asyncio.to_thread, step), bell))
                for name, step in [*bots, ("hints", service.hints.give_one)]
            ),
        ]
        collecting = asyncio.create_task(collector.run()) if collector else None
        try:
            yield Running(service, site, app, port, smtp_port)
        finally:
            listener.close()
            if collecting:
                collecting.cancel()
            bell.close()
            web.should_exit = True
            _, late = await asyncio.wait(tasks, timeout=GRACE_SECONDS + 1)
            for task in late:
                task.cancel()
            await postman.finish(GRACE_SECONDS)


class _WebServer(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                log_config=None,
                access_log=False,
                lifespan="off",
                server_header=False,
                timeout_graceful_shutdown=GRACE_SECONDS,
            )
        )

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        # Signals are for whoever runs the whole process.
        yield


def _tick(service: Bottlepost, postman: Postman, collector: "Collector | None") -> None:
    """While mail cannot go out or come in, the service is as good as down."""
    is_mute = postman.is_cut_off and service.letters_waiting() > 0
    if is_mute or (collector and not collector.is_up_to_date):
        service.timekeeper.hold()
    else:
        service.timekeeper.beat()
        service.timekeeper.sweep()


def _collector(
    imap: Access, service: Bottlepost, reception: Reception, metrics: Metrics
) -> "Collector":
    # Its library is under the GPL, so it is loaded only for those who ask for IMAP.
    from bottlepost.adapters.mail.collector import Collector

    bookmarks = Bookmarks(service.memos, imap.server)
    return Collector(imap, bookmarks, reception, metrics)


def _carrier(smtp: Access | None, data: DataFolder, site: Site) -> Carrier:
    if smtp:
        return SmtpCarrier(smtp, site.domain)
    try:
        return MaildirCarrier(data.letters)
    except OSError as error:
        raise CannotStart(f"Cannot use {error.filename}: {error.strerror}.") from None


def _bind(host: str, port: int, flag: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        why = (error.strerror or "").partition(" (")[0]
        raise CannotStart(f"Cannot listen on {host} port {port}: {why}. See {flag}.") from None
    # asyncio sets this only on sockets that it made, and without it replies stall for 40 ms.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return bound


def _local_url(host: str, port: int) -> str:
    name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"
