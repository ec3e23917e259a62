import json
from collections import Counter
from importlib import import_module

import pytest

from bottlepost.adapters.config.mail_urls import read_smtp_url
from bottlepost.domain.games import current_rules
from tests.support.cli import bottlepost
from tests.support.letters import fresh
from tests.support.post import ANN, BOB, CY
from tests.support.sampling import each_kind
from tests.support.server import running_server, running_sink


@pytest.mark.exhaustive
def test_three_people_with_only_a_mailbox_finish_a_game_and_audit_it(tmp_path):
    letters, results = [], {}
    with running_sink() as sink:
        url = read_smtp_url(f"smtp://127.0.0.1:{sink.port}")
        with running_server(tmp_path / "data", smtp_url=url) as server:
            server.send(fresh(ANN, f"new bottle {BOB} {CY}"))
            while len(results) < 3:
                letters.append(letter := sink.next_letter())
                assert letter.kind != "refusal", letter
                if letter.kind == "result":
                    results[letter.to] = letter
                elif letter.example:
                    server.send(letter.reply(letter.example))

    kinds = Counter(letter.kind for letter in letters)
    assert (kinds["confirm"], kinds["invitation"], kinds["result"]) == (1, 2, 3)
    assert len({letter.message["Subject"] for letter in letters}) == 1
    assert len({letter.message["Message-ID"] for letter in letters}) == len(letters)

    record, sheet = tmp_path / "game.jsonl", tmp_path / "game.sheet"
    record.write_bytes(results[BOB].attachment(".jsonl"))
    sheet.write_bytes(results[BOB].attachment(".sheet"))
    receipts = [f"--receipt={letter.footer('Receipt')}" for letter in letters if letter.game]
    audited = bottlepost("audit", record, *receipts)
    assert audited.exit_code == 0
    assert "No entropy" not in audited.stdout
    assert f" and {kinds['turn']} moves " in audited.stdout
    game = json.loads(bottlepost("replay", sheet, "--json").stdout)
    assert (game["status"], game["players"]) == ("finished", ["ann", "bob", "cy"])
    for name, score in zip(game["players"], game["scores"], strict=True):
        assert f"{name}: {score} point" in results[ANN].text


@each_kind("council")
def test_one_person_finishes_every_game_against_bots(office, kind, tmp_path):
    rules = current_rules()[kind]
    short = import_module(f"tests.contract.specimens.{kind}").SHORT_GAME
    letter = office.open_table(f"new {kind} {'bot ' * (rules.seats[0] - 1)}{short}")[ANN]
    while letter.kind == "turn":
        letter = office.answer(letter, letter.example)
    assert letter.kind == "result"
    assert office.view(letter.game).status == "finished"
    record = tmp_path / "game.jsonl"
    record.write_bytes(letter.attachment(".jsonl"))
    assert bottlepost("audit", record, "--receipt", letter.footer("Receipt")).exit_code == 0
