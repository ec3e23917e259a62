import base64
import json

import dkim
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from tests.support.cli import bottlepost
from tests.support.faulty_line import faulty_line
from tests.support.gateway import running_gateway
from tests.support.letters import fresh
from tests.support.server import eventually


def open_table(own, ann, *others):
    own.servers.send(fresh(ann.address, f"new bottle {' '.join(others)}", own.address))
    own.servers.send(ann.next_letter().reply("yes"))


def wait_to_be_told(mailbox, news):
    """News that comes before the welcome is written goes in it, and has no letter of its own."""
    eventually(lambda: news in mailbox.next_letter().words)


def stuck(folder):
    return list(
        map(json.loads, bottlepost("stuck", "--data", folder, "--json").stdout.splitlines())
    )


def test_three_people_finish_a_game_through_postfix_and_dovecot_over_tls(tmp_path, own):
    people, results = [own.servers.new_mailbox() for _ in range(3)], []
    line = f"new arrow {people[1].address} {people[2].address} rounds=1"
    with (
        running_gateway(tmp_path, own.settings(implicit_tls=True)),
        own.servers.submission() as send,
    ):
        send(fresh(people[0].address, line, own.address))
        while len(results) < len(people):
            arrived = eventually(lambda: [(each, f) for each in people for f in each.arrivals()])
            for letter in (person.take(file) for person, file in arrived):
                assert letter.kind != "refusal", letter
                results += [letter] * (letter.kind == "result")
                if letter.example:
                    send(letter.reply(letter.example))
    (tmp_path / "record").write_bytes(results[0].attachment(".jsonl"))
    audited = bottlepost("audit", tmp_path / "record", "--receipt", results[2].footer("Receipt"))
    assert "finished" in audited.stdout
    assert audited.exit_code == 0


def test_connection_is_reused_and_replaced_when_cut(tmp_path, own, ann):
    with faulty_line(own.servers.ports["submission"]) as line:
        settings = own.settings(ports={"submission": line.port})
        with running_gateway(tmp_path, settings):
            own.servers.send(fresh(ann.address, "games; help", own.address))
            assert [ann.next_letter().kind for _ in range(2)] == ["notice"] * 2
            assert line.connections == 1
            line.cut()
            own.servers.send(fresh(ann.address, "games", own.address))
            assert ann.next_letter().kind == "notice"
        assert line.connections == 2


def test_bad_recipients_delay_nobody_and_the_operator_sees_them(tmp_path, own, ann):
    bob = own.servers.new_mailbox()
    with running_gateway(tmp_path, own.settings()):
        open_table(own, ann, "later@test.example", "never@test.example", bob.address)
        assert bob.next_letter().kind == "invitation"
        wait_to_be_told(ann, "The invitation to play green could not be delivered")
        eventually(lambda: len(stuck(tmp_path)) == 2)
    assert {(each["address"], each["state"], each["reason"]) for each in stuck(tmp_path)} == {
        ("later@test.example", "deferred", "it refused the recipient (450 4.2.0)"),
        ("never@test.example", "refused", "it refused the recipient (550 5.1.1)"),
    }


def test_real_bounce_pauses_the_address_and_tells_the_table(tmp_path, own, ann):
    with running_gateway(tmp_path, own.settings()):
        open_table(own, ann, "bot", "ghost@test.example")
        wait_to_be_told(ann, "The invitation to play green could not be delivered")


def test_letter_outlasts_a_wrong_password_and_a_restart(tmp_path, own, ann):
    wrong = own.settings() | {"smtp_url": own.settings(password="wrong")["smtp_url"]}
    with running_gateway(tmp_path, wrong):
        own.servers.send(fresh(ann.address, "games", own.address))
        [letter] = eventually(lambda: stuck(tmp_path))
    assert letter["reason"] == "it refused the login (535 5.7.8)"
    assert bottlepost("retry", letter["id"], "--data", tmp_path).exit_code == 0
    with running_gateway(tmp_path, own.settings()):
        assert ann.next_letter().kind == "notice"
    assert stuck(tmp_path) == []


def test_signature_holds_after_delivery_and_covers_the_unsubscribe_headers(tmp_path, own, ann):
    key = rsa.generate_private_key(65537, 2048)
    (tmp_path / "key.pem").write_bytes(
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    public = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    records = {b"bottlepost._domainkey.test.example.": b"v=DKIM1; p=" + base64.b64encode(public)}
    with running_gateway(tmp_path, own.settings() | {"dkim_key_file": tmp_path / "key.pem"}):
        own.servers.send(fresh(ann.address, "rules bottle", own.address))
        raw = ann.next_letter().raw

    def verifies(message):
        return dkim.verify(message, dnsfunc=lambda name, timeout: records[name])

    assert verifies(raw)
    assert not verifies(raw.replace(b"/unsubscribe/", b"/elsewhere/", 1))
    assert not verifies(raw.replace(b"=One-Click", b"=Two-Clicks", 1))
