"""Stand-ins for hosted mail providers: SMTP and IMAP on loopback, with faults to switch on."""

import asyncio
import re
import ssl
import time
from contextlib import asynccontextmanager, contextmanager
from uuid import uuid4

import trustme
from aiosmtpd.smtp import SMTP, AuthResult

from tests.support.letters import Received
from tests.support.server import in_thread

ADDRESS = "play@test.example"
RESULTS = {
    "gmail": "mx.google.com; spf=pass; dmarc={} header.from=example.org",
    "microsoft": "spf=pass (sender IP is 192.0.2.1); dkim=none;dmarc={} action=none",
    "fastmail": "phl-mx-04.messagingengine.com; spf=pass; dmarc={} (p=none)",
    "ses": "amazonses.com; spf=pass; dmarc={}",
}
# Where each strikes, and what it says there.
FAULTS = {
    "gmail": [
        ("data", "550 5.4.5 Daily user sending limit exceeded."),
        ("rcpt", "451 4.3.0 Mail server temporarily rejected message."),
        ("bounce", "5.0.0 smtp; 550 5.7.1 Message blocked"),
        ("hang", ""),
    ],
    "microsoft": [
        ("data", "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"),
        ("data", "550 5.2.251 Sender throttled due to continuous mailbox full errors."),
        ("data", "554 5.2.252 SendAsDenied"),
        ("bounce", "5.1.8 smtp; 550 5.1.8 Access denied, bad outbound sender"),
        ("bounce", "5.1.90 smtp; 550 5.1.90 You have reached your daily limit for recipients"),
        ("fetch", "NIL"),
        ("fetch", ""),
    ],
    "fastmail": [
        ("rcpt", "451 4.7.1 Already reached the hourly limit"),
        ("bounce", "5.2.2 smtp; 552 5.2.2 Mailbox full"),
        ("slow", ""),
    ],
    "ses": [
        ("data", "554 Message rejected: Sending paused for this account."),
        ("data", "454 Throttling failure: Daily message quota exceeded."),
        ("bounce", "5.4.5 smtp; 550 5.4.5 Try later"),
    ],
}


def bounce(head, status, diagnostic=""):
    return (
        f"From: MAILER-DAEMON@test.example\r\nMessage-ID: <{uuid4().hex[:20]}@test.example>\r\n"
        "Content-Type: multipart/report; boundary=b\r\n\r\n"
        "--b\r\nContent-Type: message/delivery-status\r\n\r\n"
        f"Action: failed\r\nStatus: {status}\r\nDiagnostic-Code: {diagnostic}\r\n\r\n"
        f"--b\r\nContent-Type: text/rfc822-headers\r\n\r\n{head}\r\n--b--\r\n"
    ).encode()


class _Smtp(SMTP):
    async def smtp_DATA(self, arg):  # noqa: N802
        while self.event_handler.strikes("hang") is not None:
            await asyncio.sleep(0.05)
        await super().smtp_DATA(arg)


class StandIn:
    def __init__(self, name, folder):
        self.name, self.ca_file = name, folder / "ca.pem"
        self.mailbox, self.delivered, self.commands = [], [], 0
        self.fault, self.until, self.struck = None, 0, set()
        self.tls, authority = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), trustme.CA()
        authority.issue_cert("127.0.0.1").configure_cert(self.tls)
        authority.cert_pem.write_to_path(self.ca_file)

    def settings(self):
        smtp, imap = (f"me:secret@127.0.0.1:{port}" for port in self.ports)
        urls = {"smtp_url": f"smtps://{smtp}", "imap_url": f"imaps://{imap}"}
        return {"provider": self.name, "address": ADDRESS, "ca_file": self.ca_file, **urls}

    def switch_on(self, fault, seconds):
        """It lasts that long from when it first strikes."""
        self.fault, self.seconds, self.until = fault, seconds, None

    def strikes(self, where):
        if self.fault is None or self.fault[0] != where:
            return None
        self.until = self.until or time.monotonic() + self.seconds
        self.struck.add(self.fault)
        return self.fault[1] if time.monotonic() < self.until else None

    @property
    def is_well(self):
        return self.until is not None and time.monotonic() > self.until

    def receive(self, raw, dmarc="pass"):
        results = f"Authentication-Results: {RESULTS[self.name].format(dmarc)}\r\n"
        self.mailbox.append(results.encode() + re.sub(rb"\r?\n", b"\r\n", raw))

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.strikes("rcpt") or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if refusal := self.strikes("data"):
            return refusal
        raw, own_id = envelope.original_content, f"0100{uuid4()}-000000"
        head = raw.partition(b"\r\n\r\n")[0].decode()
        if self.name == "ses":
            head = f"Message-ID: <{own_id}@email.amazonses.com>"
            raw = re.sub(rb"Message-ID: [^\r]*", head.encode(), raw, count=1)
        if report := self.strikes("bounce"):
            self.receive(bounce(head, *report.split(" ", 1)))
        elif envelope.rcpt_tos[0].startswith("play+"):
            self.receive(raw)
        else:
            self.delivered.append(Received(raw))
        while self.strikes("slow") is not None:
            await asyncio.sleep(0.05)
        return f"250 Ok {own_id}" if self.name == "ses" else "250 2.0.0 OK"

    async def serve_imap(self, reader, writer):
        """It says EXISTS at every command, as some servers do."""
        writer.write(b"* OK ready\r\n")
        while line := await reader.readline():
            self.commands += 1
            tag, command = line.decode().strip().split(" ", 1)
            writer.write(f"* {len(self.mailbox)} EXISTS\r\n".encode())
            if command == "IDLE":
                writer.write(b"+ idling\r\n")
                done, told = asyncio.ensure_future(reader.readline()), len(self.mailbox)
                while not (await asyncio.wait([done], timeout=0.02))[0]:
                    if told != (told := len(self.mailbox)):
                        writer.write(f"* {told} EXISTS\r\n".encode())
            writer.write(self._answer(command) + f"{tag} OK done\r\n".encode())
        writer.close()

    def _answer(self, command):
        if command == "CAPABILITY":
            return b"* CAPABILITY IMAP4rev1 IDLE\r\n"
        if command.startswith("EXAMINE"):
            return b"* OK [UIDVALIDITY 1] valid\r\n"
        if command.startswith("UID SEARCH"):
            return f"* SEARCH {' '.join(map(str, range(1, len(self.mailbox) + 1)))}\r\n".encode()
        if not (found := re.match(r"UID FETCH (\d+)", command)):
            return b""
        start, raw = f"* {found[1]} FETCH (UID {found[1]}", self.mailbox[int(found[1]) - 1]
        if (body := self.strikes("fetch")) is not None:
            return f"{start} BODY[] NIL)\r\n".encode() if body else b""
        return f"{start} BODY[] {{{len(raw)}}}\r\n".encode() + raw + b")\r\n"


@contextmanager
def standing_in(name, folder):
    stand_in = StandIn(name, folder)

    def smtp():
        return _Smtp(
            stand_in, authenticator=lambda *_: AuthResult(success=True), auth_require_tls=False
        )

    @asynccontextmanager
    async def serving():
        loop, tls = asyncio.get_running_loop(), stand_in.tls
        servers = [
            await loop.create_server(smtp, "127.0.0.1", 0, ssl=tls),
            await asyncio.start_server(stand_in.serve_imap, "127.0.0.1", 0, ssl=tls),
        ]
        stand_in.ports = [each.sockets[0].getsockname()[1] for each in servers]
        yield stand_in
        for each in servers:
            each.close()

    with in_thread(serving()) as running:
        yield running
