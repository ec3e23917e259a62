"""A real PostgreSQL on loopback, in a folder of its own."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from tests.support.server import PATIENCE_SECONDS, eventually

STOPS = {"fast": signal.SIGINT, "immediate": signal.SIGQUIT}


def programs():
    """Debian keeps the server off PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (installed and installed[-1])
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self, folder, durable):
        self.folder, self._process, self._numbers = folder, None, count(1)
        # The server will not run as root.
        self._as = (
            {"user": "nobody", "group": pwd.getpwnam("nobody").pw_gid} if os.geteuid() == 0 else {}
        )
        self.own(folder)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": "on" if durable else "off",
        }
        initdb = [programs() / "initdb", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync"]
        command = [*initdb, "--locale", "C", folder / "data"]
        subprocess.run(command, check=True, capture_output=True, cwd=folder, **self._as)

    def own(self, path):
        if self._as:
            shutil.chown(path, **self._as)

    def url(self, name="postgres"):
        return f"postgresql://test@127.0.0.1:{self.port}/{name}"

    def run(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, options=""):
        self.run(f"CREATE DATABASE {(name := f'store{next(self._numbers)}')} {options}")
        return self.url(name)

    def start(self):
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        with (self.folder / "log").open("ab") as log:
            command = [programs() / "postgres", "-D", "data", *settings]
            self._process = subprocess.Popen(command, cwd=self.folder, stderr=log, **self._as)
        eventually(self._answers)

    def stop(self, how="fast"):
        """`immediate` is a crash: nothing is written out, and the next start must recover."""
        self._process.send_signal(STOPS[how])
        self._process.wait(PATIENCE_SECONDS)

    def _answers(self):
        assert self._process.poll() is None, (self.folder / "log").read_text()
        try:
            self.run("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def running_postgres(*, durable=False):
    """Unless `durable` it never syncs, which only a loss of power would show."""
    with tempfile.TemporaryDirectory(prefix="bottlepost-postgres-") as folder:
        postgres = Postgres(Path(folder), durable)
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop("immediate")
