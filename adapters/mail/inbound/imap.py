"""One read-only connection to an IMAP mailbox.

aioimaplib is under the GPL-3.0. Only this module imports it, and only when IMAP is set.
"""

import asyncio
import base64
import logging
import re
import time
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from typing import Any, Self

from aioimaplib import aioimaplib

from bottlepost.adapters.mail.inbound.mime import USUAL_LETTER
from bottlepost.adapters.mail.servers.access import Access
from bottlepost.adapters.mail.servers.trouble import MailTrouble, explained

# Its debug log holds credentials, and its warnings the server's own words.
logging.getLogger("aioimaplib").setLevel(logging.CRITICAL)
logging.getLogger("aioimaplib.aioimaplib").setLevel(logging.CRITICAL)

# The library recurses for each line of what it is given at once.
BYTES_AT_ONCE = 2048


class NotFetched(Exception):
    """The server would not give this one letter."""


class _Protocol(aioimaplib.IMAP4ClientProtocol):  # type: ignore[misc]
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        super().__init__(loop)
        self.lost: asyncio.Future[None] = loop.create_future()
        self.announced = asyncio.Event()
        self.heard_at = time.monotonic()
        self._count = 0

    def data_received(self, data: bytes) -> None:
        self.heard_at = time.monotonic()
        try:
            for start in range(0, len(data), BYTES_AT_ONCE):
                super().data_received(data[start : start + BYTES_AT_ONCE])
        except Exception:
            self.transport.abort()

    def connection_lost(self, error: Exception | None) -> None:
        if not self.lost.done():
            self.lost.set_result(None)

    def _untagged_response(self, line: bytes) -> Any:
        # The library drops this unless it comes during IDLE, so mail just before would wait. Some
        # servers repeat it at every command, so only a new number is news.
        if found := re.fullmatch(rb"\* (\d+) (EXISTS|EXPUNGE)", line.upper()):
            count = int(found[1]) if found[2] == b"EXISTS" else self._count - 1
            if count != self._count and found[2] == b"EXISTS":
                self.announced.set()
            self._count = count
        return super()._untagged_response(line)

    def _continuation(self, line: bytes) -> None:
        # A refused token is sent as a challenge, and the refusal waits for an empty answer.
        if self.pending_sync_command and self.pending_sync_command.name == "AUTHENTICATE":
            self.send("")
        else:
            super()._continuation(line)


class ImapMailbox:
    """Any fault raises MailTrouble, after which the connection is of no more use."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self._imap = _Protocol()
        self.validity = 0

    async def __aenter__(self) -> Self:
        try:
            await self._connect()
            await self._log_in()
            await self._examine()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in list(self._imap.tasks):
            task.cancel()
        if self._imap.transport:
            self._imap.transport.abort()

    @property
    def can_idle(self) -> bool:
        return self._offers("IDLE")

    async def uids_after(self, last: int) -> list[int]:
        self._imap.announced.clear()
        await self._command("NOOP")
        # `n:*` gives the last letter even where n is beyond it.
        return sorted(uid for uid in await self._search(f"UID {last + 1}:*") if uid > last)

    async def fetch(self, uid: int, largest: int) -> tuple[bytes, int] | None:
        """A letter and its size, or None if it has gone. Past `largest`, only its beginning."""
        lines = await self._fetch(str(uid), f"(RFC822.SIZE BODY.PEEK[]<0.{USUAL_LETTER}>)")
        raw, stated = _body(lines), re.search(rb"RFC822\.SIZE (\d+)", b" ".join(_words(lines)))
        size = int(stated[1]) if stated else len(raw)
        if len(raw) >= USUAL_LETTER and size <= largest:
            raw = _body(await self._fetch(str(uid), "(BODY.PEEK[])"))
        # Exchange answers OK with no body, or NIL, for a letter that it will give later.
        if not raw and uid in await self._search(f"UID {uid}"):
            raise NotFetched
        return (raw, size) if raw else None

    async def headers(self, uids: Sequence[int], names: Sequence[str]) -> list[bytes]:
        wanted = f"(BODY.PEEK[HEADER.FIELDS ({' '.join(names)})])"
        return _literals(await self._fetch(",".join(map(str, uids)), wanted))

    async def idle(self, seconds: float) -> None:
        """Return when mail is announced, or after `seconds`."""
        if self._imap.announced.is_set():
            return
        idling = asyncio.ensure_future(self._imap.idle())
        try:
            await self._answer(
                _first_of(self._imap.wait_for_idle_response(), asyncio.shield(idling))
            )
            if idling.done():
                raise MailTrouble("it refused to wait for mail")
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await _first_of(self._imap.announced.wait(), asyncio.shield(self._imap.lost))
            self._imap.idle_done()
            await self._answer(idling)
        finally:
            idling.cancel()
        self._imap.idle_queue = asyncio.Queue()

    async def _connect(self) -> None:
        server, tls, loop = self._access.server, self._access.tls, asyncio.get_running_loop()
        context = tls if server.begins_with_tls else None
        await self._answer(
            loop.create_connection(lambda: self._imap, server.host, server.port, ssl=context)
        )
        await self._answer(self._imap.wait("AUTH|NONAUTH"))
        if not server.upgrades_to_tls:
            return
        if self._imap.state != aioimaplib.NONAUTH or not self._offers("STARTTLS"):
            raise MailTrouble("it does not offer STARTTLS, so we did not log in")
        await self._command("STARTTLS")
        self._imap.transport = await self._answer(
            loop.start_tls(self._imap.transport, self._imap, tls, server_hostname=server.host)
        )
        # Nothing that was said in clear is believed.
        self._imap.incomplete_line = b""
        await self._answer(self._imap.capability())

    async def _log_in(self) -> None:
        server, tokens = self._access.server, self._access.tokens
        user, password = server.user or "", server.password or ""
        if tokens:
            proof = f"user={user}\1auth=Bearer {await tokens.current()}\1\1"
            login = ["AUTHENTICATE", "XOAUTH2", base64.b64encode(proof.encode()).decode()]
        elif self._offers("AUTH=PLAIN") and self._offers("SASL-IR"):
            proof = f"\0{user}\0{password}"
            login = ["AUTHENTICATE", "PLAIN", base64.b64encode(proof.encode()).decode()]
        else:
            login = ["LOGIN", aioimaplib.quoted(user), aioimaplib.quoted(password)]
        if (await self._execute(*login)).result != "OK":
            if tokens:
                tokens.discard()
            raise MailTrouble(f"it refused the user or the {'token' if tokens else 'password'}")
        self._imap.state = aioimaplib.AUTH
        await self._answer(self._imap.capability())

    async def _examine(self) -> None:
        folder = self._access.server.folder
        response = await self._execute("EXAMINE", aioimaplib.quoted(folder))
        validity = re.search(rb"UIDVALIDITY (\d+)", b" ".join(_words(response.lines)))
        if b"not connected" in b" ".join(_words(response.lines)).lower():
            raise MailTrouble("it took the login, but the mailbox is not ready or has IMAP off")
        if response.result != "OK" or validity is None:
            raise MailTrouble(f"it has no folder {folder} that we may read")
        self._imap.state, self.validity = aioimaplib.SELECTED, int(validity[1])

    async def _search(self, wanted: str) -> set[int]:
        found = await self._command("SEARCH", wanted, prefix="UID")
        return {int(word) for line in found[:-1] for word in line.split() if word.isdigit()}

    async def _fetch(self, uids: str, parts: str) -> list[Any]:
        response = await self._answer(self._imap.fetch(uids, parts, by_uid=True))
        if response.result != "OK":
            raise NotFetched
        return list(response.lines)

    async def _command(self, name: str, *arguments: str, prefix: str | None = None) -> list[bytes]:
        response = await self._execute(name, *arguments, prefix=prefix)
        if response.result != "OK":
            raise MailTrouble(f"it refused {name}")
        return _words(response.lines)

    async def _execute(self, name: str, *arguments: str, prefix: str | None = None) -> Any:
        command = aioimaplib.Command(name, self._imap.new_tag(), *arguments, prefix=prefix)
        return await self._answer(self._imap.execute(command))

    async def _answer(self, asking: Awaitable[Any]) -> Any:
        """The library's own calls hang for ever once a connection is cut or falls silent."""
        task = asyncio.ensure_future(asking)
        imap, patience = self._imap, self._access.patience_seconds
        imap.heard_at = time.monotonic()
        try:
            while not task.done():
                left = imap.heard_at + patience - time.monotonic()
                if imap.lost.done() or left <= 0:
                    raise ConnectionResetError if imap.lost.done() else TimeoutError
                await asyncio.wait([task, imap.lost], timeout=left, return_when="FIRST_COMPLETED")
            return task.result()
        except (OSError, aioimaplib.AioImapException) as error:
            raise MailTrouble(explained(error)) from None
        finally:
            task.cancel()

    def _offers(self, capability: str) -> bool:
        return capability in {each.upper() for each in self._imap.capabilities}


async def _first_of(*waits: Awaitable[Any]) -> None:
    tasks = [asyncio.ensure_future(each) for each in waits]
    try:
        await asyncio.wait(tasks, return_when="FIRST_COMPLETED")
    finally:
        for task in tasks:
            task.cancel()


def _literals(lines: Sequence[Any]) -> list[bytes]:
    return [bytes(line) for line in lines if isinstance(line, bytearray)]


def _body(lines: Sequence[Any]) -> bytes:
    return next(iter(_literals(lines)), b"")


def _words(lines: Sequence[Any]) -> list[bytes]:
    return [line for line in lines if isinstance(line, bytes)]
