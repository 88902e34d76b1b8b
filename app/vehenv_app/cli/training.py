"""`train`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from vehenv_app.cli.flags import HouseRules, Json, Plugins, RulesFile, Seed, prepare
from vehenv_app.cli.terminal import progress_bar, say, say_json


def train(
    config: Annotated[Path, typer.Argument(help="A training config; `vehenv new config FILE` writes one.")],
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
    """Train an agent from a config.

    Example: vehenv train configs/training/demo.yaml --set steps=2e6 --out runs/first
    """
    import vehenv_training
    from vehenv.files.source import assignments

    options = prepare(option, rules, plugin)
    settings = dict(assignments(setting or (), "--set")) | ({} if seed is None else {"seed": seed})
    loaded = vehenv_training.load_config(config, settings, options)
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
