"""`stress`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any, Final

import typer

from vehenv_app.cli.flags import (
    Address,
    Force,
    HouseRules,
    Json,
    Plugins,
    Report,
    RulesFile,
    Seed,
    Settings,
    Workers,
    claim,
    prepare,
    settings_of,
)
from vehenv_app.cli.terminal import output_aside, progress_bar, resumable, tell, warn, write_page

_FOUND: Final = 1
_UNFINISHED: Final = 3


def _kinds(typed: list[str]) -> set[str]:
    from vehenv.files.source import Place
    from vehenv.files.validation import blaming
    from vehenv.files.values import parse_choice
    from vehenv_training.stress.claims import KINDS

    choices = {kind: (kind,) for kind in KINDS} | {"any": KINDS}
    with blaming(Place(None, "--fail-on")):
        return {kind for each in ",".join(typed).split(",") if typed for kind in parse_choice(each, choices, "kind")}


def stress(
    target: Annotated[
        str, typer.Argument(metavar="RULESET | ENCOUNTER | CONFIG", help="`vehenv new stress FILE` writes a config.")
    ],
    budget: Annotated[
        str | None, typer.Option(metavar="quick|full", help="quick takes minutes; full also trains a network.")
    ] = None,
    compare: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=VALUE | FILE", help="A fix of your own, or a file of them, to show before and after."
        ),
    ] = None,
    report: Report = None,
    fail_on: Annotated[
        list[str] | None, typer.Option(metavar="KIND", help="Exit 1 on a finding of this kind, or of `any`.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: a folder under runs/.")] = None,
    force: Force = False,
    workers: Workers = None,
    address: Address = None,
    setting: Settings = None,
    seed: Seed = None,
    option: HouseRules = None,
    rules: RulesFile = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Hunt for degenerate tactics, and test a fix for each.

    The kinds of finding are dominant, dominated, stall, lockout, snowball, build and upset. With --compare, --fail-on
    judges the rules with your fix. It exits 3 if a part of the run failed.

    Example: vehenv stress airship/duel --report duel.html

    Example: vehenv stress airship/duel --option repair_dc=5 --compare repair_dc=16 --fail-on dominant
    """
    from vehenv.files.options import read_rules
    from vehenv.files.reading import assignments
    from vehenv.files.source import overlay
    from vehenv_app.checking import refuse_other_kinds
    from vehenv_app.reports.pages import stress_page
    from vehenv_app.reports.stress import stress_lines
    from vehenv_training.stress import stressing

    claim(force, report)
    refuse_other_kinds(target, "stress", "encounter")
    fatal, fix = _kinds(fail_on or []), dict[str, Any]()
    for each in compare or ():
        fix = overlay(fix, dict(assignments([each], "--compare")) if "=" in each else read_rules(Path(each)))
    given = {"settings": settings_of(setting, seed=seed, budget=budget), "options": prepare(option, rules, None)}
    stopped = "What is confirmed is in the run's folder, and the same command goes on from there."
    with output_aside(), progress_bar() as progress, resumable(stopped):
        result = stressing.stress(
            target,
            out,
            compare=fix,
            plugins=plugin or (),
            workers=workers,
            address=address,
            progress=progress,
            needed=fatal,
            **given,
        )
    for failure in result.failures:
        warn(f"failed: {failure}")
    write_page(report, stress_page(result) if report else "")
    tell(as_json, result.as_json(), stress_lines(result), result.seed, report=report)
    if any(each.kind in fatal for each in (result.compared or result).findings):
        raise typer.Exit(_FOUND)
    if not result.complete:
        raise typer.Exit(_UNFINISHED)
