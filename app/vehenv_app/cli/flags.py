"""Flags that several commands share."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated, Any

import typer


def web_page(path: Path | None) -> Path | None:
    if path and path.suffix.casefold() in (".pdf", ".png", ".csv", ".yaml", ".yml", ".json"):
        raise typer.BadParameter("this is a web page, so name it .html; a browser prints it to PDF")
    return path


def party_agent(typed: str | None) -> str | None:
    """`careless`, `careful` and `expert`, as `rate` prints them, unless a file has that name."""
    if typed is None or os.path.lexists(typed):
        return typed
    from vehenv.crews.lookup import party_agent_name

    return party_agent_name(typed)


def battle_count(typed: str) -> int:
    """As a file would take it, so `1e4` and `10,000` too. The command knows its own limit."""
    from vehenv.files.values import Misfit, parse_whole

    try:
        return parse_whole(typed, -(10**12), 10**12)
    except Misfit as misfit:
        raise typer.BadParameter(str(misfit)) from None


Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, and nothing else.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
Seed = Annotated[
    int | None, typer.Option(min=0, max=2**32 - 1, metavar="N", help="The same seed gives the same result.")
]
IdleSeed = Annotated[int | None, typer.Option("--seed", hidden=True)]  # so that a script can pass it to any command
RulesetName = Annotated[
    str | None, typer.Option("--ruleset", metavar="R", help="A ruleset; see `vehenv list rulesets`.")
]
HouseRules = Annotated[
    list[str] | None, typer.Option("--option", metavar="KEY=VALUE", help="A house rule; see `vehenv list options`.")
]
RulesFile = Annotated[Path | None, typer.Option("--rules", metavar="FILE", help="A file of house rules.")]
Plugins = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE.py", help="Run Python that registers agents, rewards or policies."),
]
AGENT = "a name from `vehenv list agents`, a playbook, an agent file or a run folder"
EncounterName = Annotated[str, typer.Argument(help="An encounter file, or a stock id from `vehenv list encounters`.")]
Players = Annotated[
    str | None,
    typer.Option(
        metavar="AGENT", callback=party_agent, help=f"Who crews the players: careless, careful, expert, {AGENT}."
    ),
]
Enemies = Annotated[str | None, typer.Option(metavar="AGENT", help="Who crews the enemies.")]
Report = Annotated[
    Path | None, typer.Option(metavar="FILE", callback=web_page, help="Write a page with charts, as one HTML file.")
]
Table = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Write a row for each battle.")]
Threads = Annotated[int | None, typer.Option(min=1, max=256, metavar="N", help="Default: one a core.")]
Workers = Annotated[
    int | None, typer.Option(min=1, max=1000, metavar="N", help="Jobs at once. Default: as the cores allow.")
]
Address = Annotated[str | None, typer.Option(metavar="RAY", help="Run on this Ray cluster, as HOST:PORT.")]
Settings = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Replace a key of the config.")]


def settings_of(pairs: list[str] | None, **flags: object) -> dict[str, Any]:
    """`--set`'s keys, under those of the flags that were given."""
    from vehenv.files.reading import assignments

    return dict(assignments(pairs or (), "--set")) | {key: each for key, each in flags.items() if each is not None}


def prepare(option: list[str] | None, rules: Path | None, plugins: list[Path] | None) -> dict[str, Any]:
    """Run the plugins, and give the house rules: the file's, then `--option`'s over them."""
    from vehenv import load_plugin
    from vehenv.files.options import read_rules
    from vehenv.files.reading import assignments
    from vehenv.files.source import overlay

    for plugin in plugins or ():
        load_plugin(plugin)
    return overlay(read_rules(rules) if rules else {}, dict(assignments(option or (), "--option")))


def claim(force: bool, *paths: Path | None) -> None:
    """Check the files that a command will write before its work, so that none is wasted."""
    from vehenv.files.writing import refuse_existing, refuse_unwritable

    for path in filter(None, paths):
        refuse_unwritable(path)
        if not force:
            refuse_existing(path)
