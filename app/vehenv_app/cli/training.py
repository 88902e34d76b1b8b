"""`train`, `sweep` and `evaluate`."""

from __future__ import annotations

import shlex
import subprocess
import sys
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from vehenv_app.cli.flags import (
    AGENT,
    Address,
    Force,
    HouseRules,
    Json,
    Plugins,
    Report,
    RulesFile,
    Seed,
    Settings,
    Table,
    Threads,
    Workers,
    battle_count,
    claim,
    prepare,
    settings_of,
)
from vehenv_app.cli.terminal import output_aside, progress_bar, resumable, say, say_json, tell, warn, write_page


def train(
    config: Annotated[
        str,
        typer.Argument(metavar="CONFIG | ENCOUNTER", help="`vehenv new config FILE` writes a config to start from."),
    ],
    minutes: Annotated[
        float | None, typer.Option(metavar="N", help="Train for this long. An encounter gets 2.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="A new run folder. Default: runs/NAME-N.")] = None,
    setting: Settings = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with --out, or a run folder given as CONFIG, or the latest run.")
    ] = False,
    seed: Seed = None,
    option: HouseRules = None,
    rules: RulesFile = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Train an agent from a config, or a crew for the enemies in an encounter.

    An encounter's crew starts from `ace`, and is kept only if it proves better.

    Example: vehenv train airship/duel --minutes 2 --out runs/duel

    Example: vehenv train configs/training/demo.yaml --set steps=2e6 --out runs/first
    """
    import vehenv_training
    from vehenv_app.checking import is_encounter, refuse_other_kinds
    from vehenv_app.reports.prep import coaching_lines

    options = prepare(option, rules, plugin)
    settings = settings_of(setting, seed=seed)
    refuse_other_kinds(config, "config", "encounter")
    if is_encounter(config):
        if resume:
            raise typer.BadParameter("only a run from a config can be resumed", param_hint="--resume")
        with progress_bar() as report:
            coached = vehenv_training.coach(
                config,
                2 if minutes is None else minutes,
                out,
                seed=seed or 0,
                settings=settings,
                options=options,
                progress=report,
            )
        say_json(coached.as_json()) if as_json else say("\n".join(coaching_lines(coached)))
        return
    loaded = vehenv_training.load_config(config, settings | ({} if minutes is None else {"minutes": minutes}), options)
    if resume and out is None and Path(config).is_dir():
        out = Path(config)
    with progress_bar() as report, resumable("Add --resume to the same command to go on."):
        result = vehenv_training.train(loaded, out, report, resume=resume)
        report("Scoring against drilled", 1, "")
    if as_json:
        say_json(result.as_json())
        return
    folder = result.agent.parent
    say(f"Trained for {result.steps:,} steps, at {result.steps_per_second:,.0f} a second.")
    say(f"Score against drilled: {result.score}, over {result.battles:,} battles on {result.scored_on}.")
    for name, score in result.sets.items():
        say(f"  on {name}: {score}")
    say(f"Agent:  {result.agent}")
    say(f"Charts: {tensorboard_command(folder)}")


def tensorboard_command(folder: Path) -> str:
    """By way of this Python, since `uv tool install` puts no command but ours on the PATH."""
    words = [sys.executable, "-m", "tensorboard.main", "--logdir", str(folder)]
    if sys.platform != "win32":
        return shlex.join(words)
    line = subprocess.list2cmdline(words)
    return f"& {line}" if line.startswith('"') else line  # PowerShell runs a quoted path only after an &


def sweep(
    config: Annotated[str, typer.Argument(help="A training config with `seeds`, `grid` or both.")],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: runs/NAME-sweep.")] = None,
    workers: Workers = None,
    address: Address = None,
    setting: Settings = None,
    seed: Seed = None,
    option: HouseRules = None,
    rules: RulesFile = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Train every combination of a config's settings on every seed, and compare them.

    Run it again to do only what is missing. It exits 1 if any run failed.

    Example: vehenv sweep configs/training/ablation.yaml --workers 2
    """
    import vehenv_training
    from vehenv_app.checking import refuse_other_kinds
    from vehenv_app.reports.research import sweep_lines

    refuse_other_kinds(config, "config")
    given = {"settings": settings_of(setting, seed=seed), "options": prepare(option, rules, None)}
    with output_aside(), progress_bar() as report, resumable("The same command will do what is missing."):
        result = vehenv_training.sweep(
            config, out, plugins=plugin or (), workers=workers, address=address, progress=report, **given
        )
    failed = [run for run in result.runs if run.error]
    for run in failed:
        warn(f"failed: {run.folder}: {run.error}")
    say_json(result.as_json()) if as_json else say("\n".join(sweep_lines(result)))
    if failed:
        raise typer.Exit(1)


def evaluate(
    agents: Annotated[
        list[str], typer.Argument(metavar="AGENT...", help=f"Each {AGENT}; or a sweep's folder, for all its runs.")
    ],
    ruleset: Annotated[str, typer.Option(metavar="R", help="A ruleset; see `vehenv list rulesets`.")],
    battles: Annotated[int, typer.Option(metavar="N", parser=battle_count, help="For each run and suite.")] = 1000,
    report: Report = None,
    csv: Table = None,
    force: Force = False,
    threads: Threads = None,
    seed: Seed = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Score agents on a ruleset's frozen benchmark of unseen ships, maps, objectives and more.

    Runs that differ only in their seed count as one method. Without --report or --json, the report goes under runs/.

    Example: vehenv evaluate ace --ruleset R --battles 64 --report ace.html
    """
    import vehenv_agents
    from vehenv_app.reports.pages import benchmark_page
    from vehenv_app.reports.research import benchmark_lines

    claim(force, report, csv)
    prepare(None, None, plugin)
    with progress_bar() as progress:
        result = vehenv_agents.evaluate(
            agents, ruleset=ruleset, battles=battles, seed=seed or 0, threads=threads, progress=progress, csv=csv
        )
    if not (report or as_json):
        numbered = (Path("runs", f"{result.ruleset}-evaluation-{number}.html") for number in count(1))
        report = next(path for path in numbered if not path.exists())
    write_page(report, benchmark_page(result))
    tell(as_json, result.as_json(), benchmark_lines(result), seed, report=report, csv=csv)
