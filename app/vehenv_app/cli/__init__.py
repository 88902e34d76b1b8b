"""The command line."""

import io
import sys

import typer

from vehenv_app.cli import content, playing, prep, stress, table, training
from vehenv_app.cli.terminal import warn

__all__ = ["main"]

app = typer.Typer(
    help="Crewed vehicle combat from tabletop RPGs, with crews that have learned to fight.",
    epilog="Example: vehenv fight airship/duel",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    content.check,
    content.list_,
    content.new,
    playing.fight,
    playing.replay,
    playing.match,
    playing.ladder,
    table.table,
    prep.rate,
    prep.balance,
    prep.crew,
    prep.card,
    prep.review,
    training.train,
    training.sweep,
    stress.stress,
):
    app.command(command.__name__.rstrip("_"))(command)


def main() -> None:
    """Run a command. Bad input exits 2, with no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="vehenv")
    except Exception as error:
        from vehenv import VehenvError

        if not isinstance(error, VehenvError):
            raise
        for line in str(error).splitlines():
            warn(f"error: {line}")
        sys.exit(2)
