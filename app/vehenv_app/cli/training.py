"""`train`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from vehenv_app.cli.flags import HouseRules, Json, Plugins, RulesFile, Seed, prepare
from vehenv_app.cli.terminal import progress_bar, say, say_json


def train(
    config: Annotated[
        str,
        typer.Argument(metavar="CONFIG | ENCOUNTER", help="`vehenv new config FILE` writes a config to start from."),
    ],
    minutes: Annotated[
        float | None, typer.Option(metavar="N", help="Train for this long. An encounter gets 2.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="A new run folder. Default: runs/NAME-N.")] = None,
    setting: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Replace a key, such as ppo.n_epochs=4.")
    ] = None,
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
    from vehenv.files.source import assignments
    from vehenv_app.checking import is_encounter
    from vehenv_app.reports.prep import coaching_lines

    options = prepare(option, rules, plugin)
    settings = dict(assignments(setting or (), "--set")) | ({} if seed is None else {"seed": seed})
    if is_encounter(config):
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
    with progress_bar() as report:
        result = vehenv_training.train(loaded, out, report)
        report("Scoring against drilled", 1, "")
    if as_json:
        say_json(result.as_json())
        return
    folder = result.agent.parent
    say(f"Trained for {result.steps:,} steps, at {result.steps_per_second:,.0f} a second.")
    say(f"Score against drilled: {result.score}, over {result.battles:,} battles.")
    say(f"Agent:  {result.agent}")
    say(f"Charts: tensorboard --logdir {folder}")
