from typer.testing import CliRunner

from bottlepost.adapters.cli.main import app


def bottlepost(*arguments, env=None):
    return CliRunner().invoke(
        app, [str(each) for each in arguments], env=env, catch_exceptions=False
    )
