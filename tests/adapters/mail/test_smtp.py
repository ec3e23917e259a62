import asyncio
import re
import resource
import smtplib
import ssl
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from bottlepost.adapters.config.mail_urls import read_smtp_url
from bottlepost.adapters.mail.inbound.reception import Reception
from bottlepost.adapters.mail.outbound.transports import Deferred, Refused, SmtpTransport
from bottlepost.adapters.mail.outbound.writing import RenderedLetter
from bottlepost.adapters.mail.servers.access import Access
from bottlepost.adapters.storage.tables.bookkeeping import StoredMarks
from tests.support.letters import SERVICE, fresh
from tests.support.post import ANN, BOB
from tests.support.process import started
from tests.support.server import running_server, running_sink

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")


def test_listener_relays_nothing(server):
    with server.smtp() as smtp, pytest.raises(smtplib.SMTPRecipientsRefused, match="550"):
        smtp.sendmail(ANN, [BOB], b"help")


def test_letter_that_cannot_be_stored_is_left_with_its_sender(server, monkeypatch):
    message = fresh(ANN, "help")
    with monkeypatch.context() as patch:
        patch.setattr(StoredMarks, "put", lambda *_: 1 / 0)
        with pytest.raises(smtplib.SMTPDataError) as error:
            server.send(message)
    assert error.value.args == (451, b"4.3.0 Try again later")
    server.send(message)
    assert server.next_letter().kind == "notice"


def test_mail_with_a_null_sender_is_taken_and_not_answered(server):
    with server.smtp() as smtp:
        smtp.sendmail("<>", [SERVICE], fresh(ANN, "help").as_bytes())
    server.send(fresh(BOB, "help"))
    assert server.next_letter().to == BOB


def test_two_answers_at_once_play_one_move(server):
    server.send(fresh(ANN, "new bottle bot bot"))
    server.send(server.next_letter().reply("yes"))
    turn = server.next_letter()
    with ThreadPoolExecutor() as pool:
        list(pool.map(server.send, [turn.reply(turn.example) for _ in range(2)]))
    answers = [server.next_letter(), server.next_letter()]
    assert sorted(answer.kind for answer in answers) == ["refusal", "turn"]


def test_letter_is_tried_again_under_the_same_message_id(tmp_path):
    with running_sink() as sink:
        sink.refusals = ["451 4.7.1 Greylisted"]
        url = read_smtp_url(f"smtp://127.0.0.1:{sink.port}")
        with running_server(tmp_path, smtp_url=url) as server:
            server.send(fresh(ANN, "help"))
            taken = sink.next_letter()
    assert [each.message["Message-ID"] for each in sink.offered] == [
        taken.message["Message-ID"]
    ] * 2


@pytest.fixture
def tls(tmp_path):
    """A server's context, and the file that makes a client trust it."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    return context, tmp_path / "ca.pem"


@pytest.fixture
def logins():
    class Logins(list):
        def check(self, server, session, envelope, mechanism, login):
            self.append(login.password)
            return AuthResult(success=login.password == b"p@ss", handled=False)

    return Logins()


def send(url, ca_file=None):
    async def once():
        message = fresh(SERVICE, "text", ANN)
        message.add_alternative("<p>text</p>", subtype="html")
        transport = SmtpTransport(
            Access(read_smtp_url(url), ssl.create_default_context(cafile=ca_file)), "localhost"
        )
        try:
            await transport.send(RenderedLetter(SERVICE, ANN, message.as_bytes()))
        finally:
            await transport.hang_up()

    asyncio.run(once())


@pytest.mark.parametrize("scheme", ["smtps", "smtp+starttls"])
def test_carrier_logs_in_over_tls_to_a_server_that_it_trusts(tls, logins, scheme):
    context, ca_file = tls
    how = {"ssl": context} if scheme == "smtps" else {"tls_context": context}
    with running_sink(authenticator=logins.check, auth_require_tls=False, **how) as sink:
        with pytest.raises(Deferred, match="certificate is not trusted"):
            send(f"{scheme}://me:p%40ss@127.0.0.1:{sink.port}")
        assert logins == []
        with pytest.raises(Deferred, match="535"):
            send(f"{scheme}://me:wrong@127.0.0.1:{sink.port}", ca_file)
        send(f"{scheme}://me:p%40ss@127.0.0.1:{sink.port}", ca_file)
        assert sink.next_letter().to == ANN


def test_password_is_not_sent_to_a_server_that_offers_no_tls(logins):
    with running_sink(authenticator=logins.check, auth_require_tls=False) as sink:
        with pytest.raises(Deferred):
            send(f"smtp+starttls://me:p%40ss@127.0.0.1:{sink.port}")
        assert (logins, sink.offered) == ([], [])


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        (f"452 4.2.2 {ANN} is full", Deferred),
        (f"550 5.1.1 {ANN} is unknown", Refused),
        (f"550 5.1.1 {ANN} is unknown in relay recipient table", Refused),
        ("550 sender@example.org: no such user", Refused),
        ("550 relay not permitted", Deferred),
        ("504 5.5.2 Sender address rejected", Deferred),
        ("550 Daily sending quota exceeded", Deferred),
        ("554 5.2.0 SubmissionQuotaExceededException", Deferred),
        (f"554 5.7.1 {ANN}: relay access denied", Deferred),
        ("554 5.2.2 mailbox full; STOREDRV.Submission.Exception", Deferred),
        ("550 5.2.251 Sender throttled", Deferred),
        ("554 5.2.252 SendAsDenied", Deferred),
        (f"554 Message rejected: Email address is not verified: {ANN}", Deferred),
        ("550 Your account has been disabled", Deferred),
        ("550 5.3.0 SMTP access for this account is disabled", Deferred),
        ("550 User account is no longer allowed to send", Deferred),
        ("550 5.2.1 mailbox temporarily disabled", Deferred),
        ("550 5.1.1 <play@localhost>: sender rejected", Deferred),
        ("550 Something that nobody has seen before", Deferred),
        ("550 5.2.1 The email account that you tried to reach is disabled.", Refused),
        ("554 delivery error: dd This user doesn't have a yahoo.com account", Refused),
    ],
)
def test_only_a_dead_address_is_final_and_no_reason_names_the_address(reply, outcome):
    with running_sink() as sink:
        sink.refusals = [reply]
        with pytest.raises(outcome, match=reply[:3]) as error:
            send(f"smtp://127.0.0.1:{sink.port}")
    assert ANN not in str(error.value)


@pytest.mark.parametrize("size", [1, 7, 2**16])
def test_listener_reads_a_letter_however_it_is_cut_up(server, monkeypatch, size):
    taken, letter = [], b".first\r\n\r\n.\r\n..\r\nlast.\r\n"
    monkeypatch.setattr(Reception, "take", lambda _, raw, *rest: taken.append(raw))
    with server.smtp() as smtp:
        smtp.ehlo()
        for raw in letter, b"":
            smtp.mail(ANN)
            smtp.rcpt(SERVICE)
            assert smtp.docmd("DATA")[0] == 354
            wire = re.sub(rb"(?m)^\.", b"..", raw) + b".\r\nNOOP\r\n"
            for start in range(0, len(wire), size):
                smtp.send(wire[start : start + size])
            assert [smtp.getreply()[0] for _ in range(2)] == [250, 250]
    assert taken == [letter, b""]


@pytest.mark.exhaustive
def test_large_letters_take_a_few_times_the_size_of_one(tmp_path):
    """Four at once and one of nothing but line breaks, under a cap on the server's memory."""
    size, head = 38 * 2**20, fresh(ANN, "help").as_bytes().replace(b"\n", b"\r\n")
    wires = [head + (b"x" * 76 + b"\r\n") * (size // 78)] * 4 + [head + b"\r\n" * (size // 2)]

    def send(wire):
        with smtplib.SMTP("127.0.0.1", port, "localhost") as smtp:
            smtp.ehlo()
            smtp.mail(ANN)
            smtp.rcpt(SERVICE)
            smtp.docmd("DATA")
            smtp.sock.sendall(wire)
            return smtp.docmd(".")[0]

    def memory(name):
        status = Path(f"/proc/{server.popen.pid}/status").read_text()
        return int(re.search(rf"{name}:\s*(\d+)", status)[1]) * 1024

    with started(tmp_path, "serve") as server, ThreadPoolExecutor(len(wires)) as pool:
        port = int(server.wait_for(r'"smtp_port":(\d+)')[1])
        assert list(pool.map(send, [head] * len(wires))) == [250] * len(wires)
        before, cap = memory("VmRSS"), memory("VmData") + 10 * size
        resource.prlimit(server.popen.pid, resource.RLIMIT_DATA, (cap, cap))
        assert list(pool.map(send, wires)) == [250] * 4 + [552]
        assert memory("VmHWM") - before < 6 * size
