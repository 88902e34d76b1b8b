"""`train` on a GM's own encounter: `ace` practises it for a few minutes, and is kept only if that did any good."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

from vehenv import InputError, Problem, load_encounter
from vehenv.crews.lookup import RUN_AGENT, RUN_RESULT
from vehenv.encounters.loading import EncounterSource
from vehenv.files.source import as_id
from vehenv.simulation import Side
from vehenv_agents import Rate
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.arena.workers import Progress
from vehenv_agents.json_data import as_json
from vehenv_agents.shipped import load_ace
from vehenv_agents.statistics import mean_of, rate_of
from vehenv_training.config import load_config
from vehenv_training.folders import run_folder, write_json
from vehenv_training.runs import train

_BATTLES: Final = 4000
# Small steps, since it starts from a good agent; and more than one opponent, since real players are not `drilled`.
_CONFIG: Final = {
    "side": "enemies",
    "init": "ace",
    "opponents": {"drilled": 8, "rookie": 1},
    "reward": {"win": 1, "hull": 0.5},
    "ppo": {"learning_rate": {"linear": [1e-3, 5e-5]}, "ent_coef": {"linear": [0.01, 0.001]}},
    "evaluation": {"times": 1, "battles": 100, "final_battles": 200},
}

_LOOKAHEAD: Final = {"share": 0.12, "rounds": 1, "crew": "learner"}  # PPO alone seldom tries what `ace` has written off


@dataclass(frozen=True)
class CoachingResult:
    """Chances are the enemies' against a `drilled` party, on the same fresh seeds."""

    agent: str | None
    """None if it was not `kept`."""
    kept: bool
    steps: int
    steps_per_second: float
    score: Rate
    """The new agent's chance, kept or not."""
    ace_score: Rate
    gain: Rate
    battles: int

    def as_json(self) -> dict[str, Any]:
        return as_json(self)


def coach(
    encounter: EncounterSource,
    minutes: float = 2,
    out: str | os.PathLike[str] | None = None,
    *,
    seed: int = 0,
    settings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
) -> CoachingResult:
    """Train a crew for the enemies. Its run folder appears only if its gain over `ace` is clear of the noise."""
    loaded = load_encounter(encounter, options)
    own = {"name": loaded.name, "ruleset": loaded.ruleset.name, "encounters": [loaded.document], "seed": seed}
    own["policy"] = load_ace(loaded.ruleset.name).policy
    if not any(as_id(key).startswith("reward") for key in settings or {}):  # lookahead needs the critic's own reward
        own["lookahead"] = _LOOKAHEAD
    config = load_config(_CONFIG | own | {"minutes": minutes}, settings)
    folder, trials = run_folder(config, out), Trials(seed, progress)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix=".training-", dir=folder.parent)
    except OSError as error:
        raise InputError(Problem(f"cannot be written: {error.strerror}", str(folder))) from None
    with scratch:
        run = train(config, Path(scratch.name, "run"), progress)
        matchups = [Matchup.of(loaded, "drilled", enemies) for enemies in (run.agent, "ace")]
        battles = max(400, int(_BATTLES * min(1, config.spec.minutes or 1)))
        new, old = trials.play(matchups, trials.seeds("coaching", battles), "Comparing with ace on fresh seeds")
        gain = mean_of(new.wins(Side.ENEMIES) - old.wins(Side.ENEMIES))
        agent, rates = (
            str(folder / RUN_AGENT) if gain.low > 0 else None,
            (rate_of(each.wins(Side.ENEMIES)) for each in (new, old)),
        )
        result = CoachingResult(
            agent, bool(agent), run.steps, run.steps_per_second, next(rates), next(rates), gain, battles
        )
        if result.kept:
            write_json(run.agent.with_name(RUN_RESULT), result.as_json())
            shutil.copytree(run.agent.parent, folder, dirs_exist_ok=True)  # it may exist, with hidden files in it
    return result
