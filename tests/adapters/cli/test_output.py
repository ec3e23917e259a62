from typer.testing import CliRunner

from bottlepost.adapters.cli.main import app


def test_letters_that_the_terminal_lacks_are_escaped(tmp_path):
    (letter := tmp_path / "a.eml").write_bytes("From: ann@example.org\n\nname Zoë".encode())
    result = CliRunner(charset="ascii").invoke(app, ["read-mail", str(letter)])
    assert 'Read: "name Zo\\xeb"' in result.stdout
