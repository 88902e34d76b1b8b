"""The command line."""

import io
import sys
from typing import Annotated

import typer

from vehenv_app.cli import content, playing, prep, stress, table, training
from vehenv_app.cli.terminal import say, warn

__all__ = ["main"]

app = typer.Typer(
    help="Crewed vehicle combat from tabletop RPGs, with crews that have learned to fight.",
    epilog="Example: vehenv fight airship/duel",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    content.check,
    content.list_,
    content.new,
    content.schemas,
    playing.fight,
    playing.replay,
    playing.party,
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
    training.evaluate,
    stress.stress,
):
    app.command(command.__name__.rstrip("_"))(command)


def _say_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"vehenv {version('vehenv')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_say_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Holds the flags that go with no command."""


def main() -> None:
    """Run a command. Bad input, or a disk that refuses, exits 2 with no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="vehenv")
    except OSError as error:
        warn(": ".join(str(part) for part in ("error", error.filename, error.strerror or error) if part))
        sys.exit(2)
    except Exception as error:
        from vehenv import VehenvError

        if not isinstance(error, VehenvError):
            raise
        for line in str(error).splitlines():
            warn(f"error: {line}")
        sys.exit(2)
