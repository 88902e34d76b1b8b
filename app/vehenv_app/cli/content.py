"""`check`, `list` and `new`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

from vehenv_app.cli.flags import Force, HouseRules, IdleSeed, Json, Plugins, RulesetName, RulesFile, prepare
from vehenv_app.cli.terminal import say, say_json, warn


def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files of any kind, or stock encounters.")],
    ruleset: RulesetName = None,
    option: HouseRules = None,
    rules: RulesFile = None,
    plugin: Plugins = None,
    as_json: Json = False,
    seed: IdleSeed = None,
) -> None:
    """Check files, and show how they were understood.

    It takes encounters, ship files, playbooks, house rules, training configs, saves, agents, pictures, Universal VTT
    maps, and Foundry scenes and vehicles.

    Example: vehenv check ambush.yaml
    """
    from vehenv_app.checking import check_files

    results = check_files(files, ruleset, prepare(option, rules, plugin))
    for result in results:
        for problem in result.warnings:
            warn(f"warning: {problem}")
    if not as_json:
        say("\n\n".join(result.text for result in results))
        return
    listed: list[dict[str, Any]] = [
        {"file": each.file, "kind": each.kind, "warnings": list(map(str, each.warnings)), "ships": each.ships}
        for each in results
    ]
    say_json({"ships": {name: ship for each in results for name, ship in each.ships.items()}, "files": listed})


def list_(
    kind: Annotated[
        str | None,
        typer.Argument(
            help="rulesets, encounters, ships, creatures, abilities, agents, styles, verbs, options or facts."
        ),
    ] = None,
    ruleset: RulesetName = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Show stock content, verbs, options or facts.

    Example: vehenv list ships
    """
    from vehenv_app.catalogue import catalogue
    from vehenv_app.reports.text import table

    prepare(None, None, plugin)
    tables = catalogue(kind, ruleset)
    if as_json:
        say_json(tables)
        return
    say("\n\n".join(f"{name.title()}\n{table(rows)}" for name, rows in tables.items()))
    if kind is None:
        say("\n`vehenv list KIND` also shows creatures, abilities, styles, verbs, options and facts.")


def new(
    kind: Annotated[str, typer.Argument(help="encounter, ship, playbook, rules, config or stress.")],
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    ruleset: RulesetName = None,
    force: Force = False,
) -> None:
    """Write a commented starter file.

    Example: vehenv new encounter ambush.yaml
    """
    from vehenv_app.starters import write_starter

    write_starter(kind, file, ruleset, force)
    say(f"Wrote {file}. Edit it, then run: vehenv check {file}")


def schemas(folder: Annotated[Path, typer.Argument(help="Where to write them.")]) -> None:
    """Write JSON Schemas, with which an editor completes and checks your files.

    Example: vehenv schemas schemas
    """
    from vehenv_app.schemas import write_schemas

    write_schemas(folder)
    say(f"Wrote {folder}, with a schema for each ruleset and kind of file. To use one, start a file with a line like:")
    say(f"# yaml-language-server: $schema={folder.as_posix()}/RULESET/encounter.json")
