"""The entry point."""

import typer

from bottlepost.adapters.cli.audit import audit
from bottlepost.adapters.cli.demo import demo
from bottlepost.adapters.cli.replay import replay
from bottlepost.adapters.cli.serve import serve

app = typer.Typer(
    help="Board games by post.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback's local variables could hold a secret.
    pretty_exceptions_enable=False,
)
for command in (demo, serve, replay, audit):
    app.command()(command)
