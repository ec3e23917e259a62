"""A server whose mail goes through Dovecot and Postfix."""

from contextlib import contextmanager

from bottlepost.adapters.config.settings import Settings
from tests.support.server import eventually, running_server


@contextmanager
def running_gateway(path, settings):
    """It has looked at its mailbox by the time that it is given."""
    with running_server(path, **dict(Settings(bot_budget=0, **settings))) as server:
        wait_until_connected(server)
        yield server


def wait_until_connected(server):
    eventually(lambda: metric(server, "bottlepost_mailbox_connected"))


def metric(server, name):
    lines = server.anyone.get("/metrics").text.splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(name))


def as_environment(settings):
    return {f"BOTTLEPOST_{name.upper()}": str(value) for name, value in settings.items()}
