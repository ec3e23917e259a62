"""Debian's Dovecot and Postfix, on loopback, with TLS and logins as a hosted mailbox has them."""

import base64
import imaplib
import os
import shutil
import signal
import smtplib
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from string import Template
from urllib.parse import quote

import trustme

from tests.support.letters import Received
from tests.support.server import PATIENCE_SECONDS, eventually

TEMPLATES = Path(__file__).with_name("rig")
PASSWORD = "p@ss wörd/1"
MAILBOXES = 200
PORTS = ("imap", "imaps", "lmtp", "submission", "smtps")


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")


def why_not_available():
    if not (program("dovecot") and program("postfix") and Path("/usr/lib/dovecot/lmtp").exists()):
        return "the Debian packages dovecot-imapd, dovecot-lmtpd and postfix are not installed"
    return None if os.geteuid() == 0 else "Postfix starts only as root"


class MailServers:
    def __init__(self, folder, ports):
        self.folder = folder
        self.ports = ports
        self.ca_file = folder / "ca.pem"
        self.tls = ssl.create_default_context(cafile=self.ca_file)
        self._numbers = count()

    def new_mailbox(self):
        return Mailbox(self, f"user{next(self._numbers)}@test.example")

    def set_passwords(self, **changed):
        users = ["crowd", *(f"user{number}" for number in range(MAILBOXES))]
        lines = (f"{user}@test.example:{{PLAIN}}{changed.get(user, PASSWORD)}\n" for user in users)
        (self.folder / "users").write_text("".join(lines), encoding="utf-8")

    @contextmanager
    def submission(self):
        """Gives a function that sends a message."""
        with smtplib.SMTP("127.0.0.1", self.ports["submission"], "localhost", 60) as smtp:
            smtp.starttls(context=self.tls)
            smtp.ehlo()
            proof = base64.b64encode(f"\0crowd@test.example\0{PASSWORD}".encode()).decode()
            assert smtp.docmd("AUTH PLAIN", proof)[0] == 235
            yield lambda message: smtp.sendmail(
                message["From"], [message["To"]], message.as_bytes().replace(b"\n", b"\r\n")
            )

    def send(self, *messages):
        with self.submission() as send:
            for message in messages:
                send(message)

    def log(self, name):
        return (self.folder / f"{name}.log").read_text(errors="replace")


class Mailbox:
    def __init__(self, servers, address):
        self.servers = servers
        self.address = address
        self.user = address.partition("@")[0]
        self.maildir = servers.folder / "mail" / self.user / "Maildir"
        self._read = set()

    def settings(self, *, implicit_tls=False, password=PASSWORD, ports=None):
        """Those of a server that has this mailbox for its own."""
        ports = self.servers.ports | (ports or {})
        login = f"{self.address}:{quote(password, safe='')}" if password else self.address
        imap = ("imaps", "imaps") if implicit_tls else ("imap+starttls", "imap")
        smtp = ("smtps", "smtps") if implicit_tls else ("smtp+starttls", "submission")
        return {
            "address": self.address,
            "ca_file": str(self.servers.ca_file),
            "imap_url": f"{imap[0]}://{login}@127.0.0.1:{ports[imap[1]]}",
            "smtp_url": f"{smtp[0]}://{login}@127.0.0.1:{ports[smtp[1]]}",
        }

    @contextmanager
    def imap(self):
        port, tls = self.servers.ports["imaps"], self.servers.tls
        with imaplib.IMAP4_SSL("127.0.0.1", port, ssl_context=tls, timeout=60) as imap:
            imap.authenticate("PLAIN", lambda _: f"\0{self.address}\0{PASSWORD}".encode())
            imap.select()
            yield imap

    def files(self):
        return [file for part in ("new", "cur") for file in (self.maildir / part).glob("*")]

    def count_unread(self):
        return len(self.files()) - len(self._read)

    def arrivals(self):
        """The files that have come since last asked, oldest first."""
        new = [file for file in self.files() if file.name.partition(":")[0] not in self._read]
        return sorted(new, key=lambda file: file.stat().st_mtime_ns)

    def take(self, file):
        self._read.add(file.name.partition(":")[0])
        return Received(file.read_bytes())

    def next_letter(self):
        return self.take(eventually(self.arrivals)[0])


@contextmanager
def running_mail_servers(*, idle=True):
    with ExitStack() as stack:
        # The path must be short, for the sockets in it, and open to the servers' own users.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mx", dir="/tmp")))
        folder.chmod(0o755)
        ports = _free_ports()
        _configure(folder, ports, capability="" if idle else "IMAP4rev1 SASL-IR")
        servers = MailServers(folder, ports)
        servers.set_passwords()
        _start(stack, folder / "run", [program("dovecot"), "-c", folder / "dovecot.conf"])
        _start(stack, folder / "spool/pid", [program("postfix"), "-c", folder / "postfix", "start"])
        for port in ports.values():
            eventually(lambda port=port: _listens(port))
        yield servers


def _free_ports():
    with ExitStack() as stack:
        bound = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in PORTS]
        return {name: each.getsockname()[1] for name, each in zip(PORTS, bound, strict=True)}


def _configure(folder, ports, capability):
    for name in ("run", "state", "mail", "postfix", "spool", "postfix-data"):
        (folder / name).mkdir()
    shutil.chown(folder / "mail", "nobody", "nogroup")
    shutil.chown(folder / "postfix-data", "postfix")
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    authority.cert_pem.write_to_path(folder / "ca.pem")
    certificate.private_key_pem.write_to_path(folder / "key.pem")
    certificate.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    for name in ("dovecot.conf", "postfix/main.cf", "postfix/master.cf"):
        template = Template((TEMPLATES / Path(name).name).read_text())
        (folder / name).write_text(template.substitute(ports, folder=folder, capability=capability))
        # Postfix waits for freshly written files to settle.
        os.utime(folder / name, (time.time() - 60,) * 2)


def _start(stack, pid_folder, command):
    with tempfile.TemporaryFile() as output:
        started = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        output.seek(0)
        assert started.returncode == 0, output.read()
    pid_file = pid_folder / "master.pid"
    pid = int(eventually(lambda: pid_file.exists() and pid_file.read_text().strip()))
    stack.callback(_stop, pid)


def _stop(pid):
    os.kill(pid, signal.SIGTERM)
    eventually(lambda: not _is_running(pid))


def _is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def _listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS):
        return True
    return False
