"""The gateway against a stand-in for each hosted provider."""

from random import Random

import pytest

from bottlepost.adapters.config.providers import PROVIDERS
from bottlepost.adapters.config.settings import CannotStart, Settings, read_settings
from bottlepost.adapters.mail.inbound.parsing import parse_letter
from bottlepost.domain.rules.play_events import MoveMade
from tests.support.cli import bottlepost
from tests.support.gateway import as_environment, running_gateway
from tests.support.letters import fresh
from tests.support.post import ANN, BOB, CY
from tests.support.providers import ADDRESS, FAULTS, RESULTS, standing_in
from tests.support.server import eventually

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")

# The caretaker would move after a quarter more than the deadline, so each fault outlasts that.
DEADLINE_SECONDS, FAULT_SECONDS = 4, 5.5


@pytest.mark.parametrize("name", PROVIDERS)
def test_faults_lose_no_move_pause_nobody_and_cost_no_deadline(tmp_path, name, runs_all):
    chance = Random(name)
    faults = chance.sample(FAULTS[name], len(FAULTS[name]) if runs_all else name == "microsoft")
    waiting, answered, results = list(faults), set(), []
    with standing_in(name, tmp_path) as host:
        settings = host.settings() | {"mail_timeout": 2, "send_rate": "1000/m"}
        with running_gateway(tmp_path, settings) as server:
            line = f"new arrow {BOB} {CY} rounds=1 deadline={DEADLINE_SECONDS}s"
            host.receive(fresh(ANN, line, ADDRESS).as_bytes())
            while len({each.to for each in results}) < 3:
                letter = eventually(lambda: host.delivered and host.delivered.pop(0))
                results += [letter] * (letter.kind == "result")
                if letter.kind == "turn" and waiting and host.is_well and chance.random() < 0.5:
                    host.switch_on(waiting.pop(), FAULT_SECONDS)
                # A reminder asks again what has been answered.
                if letter.example and letter.message["Reply-To"] not in answered:
                    answered.add(letter.message["Reply-To"])
                    host.receive(letter.reply(letter.example).as_bytes())
            store = server.running.service._store
            events = [entry.event for entry in store.log.entries(results[0].game)]
            assert store.directory.paused() == []
    assert host.struck == set(faults)
    assert events[-1].type_name == "game.finished"
    assert "game.deadline_missed" not in {each.type_name for each in events}
    assert {each.by for each in events if isinstance(each, MoveMade)} <= {"player", "forced"}
    # A collector that took each EXISTS for news would send thousands.
    assert host.commands < 12 * len(host.mailbox)


def doctor(folder, settings):
    return bottlepost("doctor", "--data", folder, env=as_environment(settings))


@pytest.mark.parametrize("name", ["gmail", "microsoft", "fastmail"])
def test_doctor_proves_the_guard_and_says_what_the_quota_carries(tmp_path, name):
    with standing_in(name, tmp_path) as host:
        right = doctor(tmp_path, host.settings())
        wrong = doctor(tmp_path, host.settings() | {"trusted_server": "mx.test.example"})
    assert (right.exit_code, wrong.exit_code) == (0, 1)
    assert "judged the test letter (dmarc=pass)" in right.stdout
    assert "letters a day, which carry about" in right.stdout
    assert f"{PROVIDERS[name].title}: " in right.stdout
    assert "so DMARC is not heeded. Yours seems to be" in " ".join(wrong.stdout.split())


@pytest.mark.parametrize("name", ["gmail", "microsoft", "fastmail"])
@pytest.mark.parametrize(("true", "forged"), [("fail", "pass"), ("pass", "fail")])
def test_only_the_providers_own_verdict_counts(name, true, forged):
    own, other = (RESULTS[name].format(each) for each in (true, forged))
    padded = own.replace("spf=pass", "spf=pass" + "; dkim=none" * 200)
    head = f"Authentication-Results: {padded}\nReceived: by mx\nAuthentication-Results: {other}\n"
    raw = head.encode() + fresh(ANN, "help").as_bytes()
    letter = parse_letter(raw, ADDRESS, trusted_server=PROVIDERS[name].trusted_server)
    assert letter.is_forged == (true == "fail")


def test_naming_the_provider_fills_in_what_was_not_set():
    given = {"provider": "Gmail", "address": ADDRESS, "mail_password": "a b/c@d"}
    settings = Settings(**given)
    assert (str(settings.smtp_url), str(settings.imap_url)) == (
        "smtp.gmail.com port 465",
        "imap.gmail.com port 993",
    )
    assert (settings.imap_url.user, settings.imap_url.password) == (ADDRESS, "a b/c@d")
    assert [rate.most for rate in settings.send_rate] == [450, 20]
    assert [rate.most for rate in Settings(**given, send_rate="1900/d").send_rate] == [1900]
    ses = Settings(**given | {"provider": "ses", "region": "eu-west-1", "mail_user": "KEY"})
    assert (ses.smtp_url.host, ses.smtp_url.user) == ("email-smtp.eu-west-1.amazonaws.com", "KEY")


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({"provider": "yahoo"}, "gmail, microsoft, fastmail or ses"),
        ({"provider": "gmail"}, "BOTTLEPOST_ADDRESS too"),
        ({"provider": "microsoft", "address": ADDRESS}, "BOTTLEPOST_MAIL_PASSWORD too"),
    ],
)
def test_what_a_provider_still_needs_is_named(monkeypatch, given, advice):
    for name, value in as_environment(given).items():
        monkeypatch.setenv(name, value)
    with pytest.raises(CannotStart, match=advice):
        read_settings()
