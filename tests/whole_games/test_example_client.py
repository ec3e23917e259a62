import os
import subprocess
import sys
from importlib import import_module

from tests.support.paths import ROOT
from tests.support.sampling import each_kind


@each_kind("council")
def test_example_client_plays_a_game_to_its_end(server, kind):
    options = import_module(f"tests.contract.specimens.{kind}").SHORT_GAME.split()
    url = f"http://127.0.0.1:{server.running.port}"
    command = [sys.executable, ROOT / "examples" / "client.py", url, kind, *options]
    env = os.environ | {"no_proxy": "127.0.0.1"}
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines()[-1].startswith("The game is over.")
    assert 'You played "' in result.stdout
