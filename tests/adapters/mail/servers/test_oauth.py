import json
import ssl
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

from tests.support.cli import bottlepost
from tests.support.faulty_line import faulty_line
from tests.support.gateway import as_environment, running_gateway, wait_until_connected
from tests.support.letters import fresh
from tests.support.server import eventually


class Provider:
    """Gives each refresh token once. Dovecot takes a mailbox's password for its access token."""

    def __init__(self, mailbox):
        self.mailbox = mailbox
        self.refresh_token = "refresh-0"
        self.grants = 0
        self.revoke()

    def revoke(self):
        # Dovecot notices a change within one second by the file's size.
        self.access_token = "token" + "x" * (self.grants + 1)
        self.mailbox.servers.set_passwords(**{self.mailbox.user: self.access_token})

    def answer(self, form):
        wanted = {"grant_type": "refresh_token", "client_id": "id", "client_secret": "hush"}
        if form != wanted | {"refresh_token": self.refresh_token}:
            return 400, {"error": "invalid_grant"}
        self.grants += 1
        self.refresh_token = f"refresh-{self.grants}"
        return 200, {"access_token": self.access_token, "refresh_token": self.refresh_token}


@contextmanager
def oauth_provider(mailbox):
    provider = Provider(mailbox)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
            status, answer = provider.answer(form)
            self.send_response(status)
            self.send_header("Content-Length", str(len(body := json.dumps(answer).encode())))
            self.end_headers()
            self.wfile.write(body)

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(mailbox.servers.folder / "cert.pem", mailbox.servers.folder / "key.pem")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever).start()
        provider.settings = {
            "oauth_token_url": f"https://127.0.0.1:{server.server_port}/token",
            "oauth_client_id": "id",
            "oauth_client_secret": "hush",
            "oauth_refresh_token": "refresh-0",
        }
        try:
            yield provider
        finally:
            server.shutdown()


def test_token_is_refreshed_when_refused_and_its_rotation_outlasts_a_restart(tmp_path, own, ann):
    def is_answered():
        own.servers.send(fresh(ann.address, "games", own.address))
        return ann.next_letter().kind == "notice"

    with oauth_provider(own) as provider, faulty_line(own.servers.ports["imap"]) as line:
        settings = own.settings(password=None, ports={"imap": line.port}) | provider.settings
        with running_gateway(tmp_path, settings) as server:
            assert is_answered()
            provider.revoke()
            granted = provider.grants
            # Dovecot may take the old token for another second, and is slow to refuse one.
            for _ in range(3):
                time.sleep(1)
                connections = line.connections
                line.cut()
                eventually(lambda before=connections: line.connections > before)
                wait_until_connected(server)
            assert provider.grants > granted
            assert is_answered()
        with running_gateway(tmp_path, settings):
            assert is_answered()
    assert "method=XOAUTH2" in own.servers.log("dovecot")
    assert "sasl_method=XOAUTH2" in own.servers.log("postfix")


def test_doctor_says_that_the_refresh_token_is_refused(tmp_path, own):
    with oauth_provider(own) as provider:
        settings = own.settings(password=None) | provider.settings | {"oauth_refresh_token": "old"}
        result = bottlepost("doctor", "--data", tmp_path, env=as_environment(settings))
    assert result.stdout.count('refused the refresh token: "invalid_grant"') == 2
