import socket

import pytest

from tests.support.cli import bottlepost
from tests.support.gateway import as_environment
from tests.support.mail_servers import PASSWORD


def doctor(folder, settings, *flags):
    result = bottlepost("doctor", "--data", folder, *flags, env=as_environment(settings))
    assert PASSWORD not in result.stdout
    faults = [line[6:] for line in result.stdout.splitlines() if line.startswith("WRONG")]
    assert result.exit_code == bool(faults)
    return result.stdout, faults


def test_sound_set_up_gets_its_own_letter(tmp_path, own):
    said, faults = doctor(tmp_path, own.settings())
    assert faults == []
    assert f"A test letter to {own.user}+doctor@test.example arrived." in said


def test_wrong_password_is_named_for_both_servers(tmp_path, own):
    imap, smtp = doctor(tmp_path, own.settings(password="wrong"))[1]
    assert imap.endswith("it refused the user or the password.")
    assert smtp.endswith("it refused the login (535 5.7.8).")


@pytest.mark.parametrize("implicit_tls", [True, False])
def test_certificate_that_is_not_trusted_stops_the_login(tmp_path, own, implicit_tls):
    settings = own.settings(implicit_tls=implicit_tls)
    del settings["ca_file"]
    faults = doctor(tmp_path, settings)[1]
    assert ["its certificate is not trusted" in fault for fault in faults] == [True, True]
    assert own.address not in own.servers.log("dovecot")


def test_certificate_for_another_name_is_not_trusted(tmp_path, own):
    settings = {name: v.replace("127.0.0.1", "localhost") for name, v in own.settings().items()}
    assert ["mismatch" in fault for fault in doctor(tmp_path, settings)[1]] == [True, True]


def test_wrong_scheme_for_the_port_says_which_to_use(tmp_path, own):
    ports = own.servers.ports
    plain = own.settings(
        implicit_tls=True, ports={"imaps": ports["imap"], "smtps": ports["submission"]}
    )
    assert ["use the +starttls" in fault for fault in doctor(tmp_path, plain)[1]] == [True, True]
    wrapped = own.settings(ports={"imap": ports["imaps"], "submission": ports["smtps"]})
    faults = doctor(tmp_path, wrapped | {"mail_timeout": 0.5})[1]
    assert ["use smtps or imaps" in fault for fault in faults] == [True, True]


def test_closed_port_and_missing_folder_are_named(tmp_path, own):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        settings = own.settings(ports={"submission": unused.getsockname()[1]})
        imap, smtp = doctor(tmp_path, settings | {"imap_url": f"{settings['imap_url']}/Games"})[1]
    assert imap.endswith("it has no folder Games that we may read.")
    assert smtp.endswith("nothing is listening there.")


def test_address_that_leads_to_another_mailbox_is_found_out(tmp_path, own, ann):
    [fault] = doctor(tmp_path, own.settings() | {"address": ann.address}, "--wait", 1)[1]
    assert "did not arrive in 1 second" in fault
