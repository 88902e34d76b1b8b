"""`table`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from vehenv_app.cli.flags import HouseRules, IdleSeed, Plugins, RulesFile, prepare
from vehenv_app.cli.terminal import say


def table(
    source: Annotated[str | None, typer.Argument(metavar="[ENCOUNTER | SAVE]", help="What to open first.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any that is free.")] = 8741,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Listen here, such as 0.0.0.0 for the players' devices.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    folder: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep battles here.")] = None,
    option: HouseRules = None,
    rules: RulesFile = None,
    plugin: Plugins = None,
    seed: IdleSeed = None,
) -> None:
    """Run a live battle in the browser, against a smart crew.

    Every order is saved as it is given. Stop the table with Ctrl-C.

    Example: vehenv table airship/duel
    """
    import sys
    import webbrowser

    from vehenv_app.table.server import open_table

    options = prepare(option, rules, plugin)
    opened = open_table(source, host=host, port=port, folder=folder, options=options)
    say(f"The GM's table:     {opened.gm_link}")
    say(f"The players' view:  {opened.players_link}")
    for link in opened.other_players_links:
        say(f"  or, on another network of this computer: {link}")
    say(f"Battles are kept in {opened.folder}. Ctrl-C stops the table.")
    sys.stdout.flush()
    if not no_browser:
        webbrowser.open(opened.gm_link)
    opened.run()
