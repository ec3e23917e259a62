"""The entry point."""

import typer

from bottlepost.adapters.cli.audit import audit
from bottlepost.adapters.cli.demo import demo
from bottlepost.adapters.cli.doctor import doctor
from bottlepost.adapters.cli.read_mail import read_mail
from bottlepost.adapters.cli.replay import replay
from bottlepost.adapters.cli.serve import serve
from bottlepost.adapters.cli.simulate import simulate
from bottlepost.adapters.cli.stuck import retry, stuck

app = typer.Typer(
    help="Board games by post.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback's local variables could hold a secret.
    pretty_exceptions_enable=False,
)
for command in (demo, serve, replay, audit, simulate, doctor, read_mail, stuck, retry):
    app.command()(command)
