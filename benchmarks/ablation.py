"""`python -m benchmarks.ablation [STEPS] [ARM...]`: what each part of the aces' recipe is worth.

Every arm starts from `ace-1`, and differs from `recipe` in one thing. The pool is a quarter of the ace's. Arms are
scored on the yardstick's `choosing` half, and on generated encounters that none of them trained on.
"""

from __future__ import annotations

import sys
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from time import process_time
from typing import Any

from benchmarks import yardstick
from vehenv import Encounter, load_agent
from vehenv.simulation import battle_seeds
from vehenv_agents.arena.matches import play_pairs
from vehenv_agents.statistics import rate_of
from vehenv_training import TrainingConfig, load_config
from vehenv_training.schema import PoolSpec
from vehenv_training.supervisor import Supervisor
from vehenv_training.trainer import Trainer

ARMS: dict[str, dict[str, Any]] = {
    "recipe": {},
    "scorer": {"policy": "scorer"},
    "blind": {"ppo.policy_kwargs.blind": ["actor", "critic"]},
    "blind critic": {"ppo.policy_kwargs.blind": "critic"},
    "no lookahead": {"lookahead": False, "anchor": None},
    "drilled in rollouts": {"lookahead.crew": "drilled"},
    "no anchor": {"anchor": None},
    "narrow pool": {},
    "uneven pool": {},
    "league": {"league": {"share": 0.3, "exploiters": 0, "battles": 20}, "evaluation.times": 3},
}
BATTLES = 250


def config_of(settings: dict[str, Any]) -> TrainingConfig:
    return load_config(Path(__file__).with_suffix(".yaml"), settings)


@cache
def pool_of(kind: str, purpose: str = "training", share: int = 4) -> list[Encounter]:
    config = config_of({})
    sources = [each for each in config.sources if isinstance(each, PoolSpec)][: 1 if kind == "narrow pool" else None]
    changed = [
        each.model_copy(update={"count": -(-each.count // share), "even": each.even and kind != "uneven pool"})
        for each in sources
    ]
    return replace(config, sources=tuple(changed)).encounters(purpose)


def main(steps: str = "500000", *arms: str) -> None:
    ruleset = config_of({}).ruleset.name
    written, fresh = yardstick.encounters_of("choosing", ruleset), pool_of("", "ablation", 12) * 5
    against, drilled = yardstick.baselines(written, BATTLES), load_agent("drilled", ruleset)

    def report(name: str, seconds: float, agent: str) -> None:
        scores, _ = play_pairs(load_agent(agent, ruleset), drilled, fresh, battle_seeds(yardstick.SEED, len(fresh)))
        gain = yardstick.summary(yardstick.scores_of(agent, written, BATTLES), against)
        print(f"| {name} | {seconds:.0f} | {rate_of(scores.mean(axis=1))} | {gain} |", flush=True)

    print("| Arm | Seconds | Generated | Gain on `choosing` | Sides below |\n|---|---|---|---|---|")
    report("ace-1", 0, "ace-1")
    for arm in arms or ARMS:
        config = config_of({"steps": steps} | ARMS[arm])
        trainer = Trainer(config, pool_of(arm if arm.endswith("pool") else ""))
        with tempfile.TemporaryDirectory() as folder:
            supervisor = Supervisor(trainer, Path(folder), lambda *_: None)
            started = process_time()
            supervisor.run()
            last = supervisor.standing.curve[-1]
            report(arm, process_time() - started, f"{folder}/checkpoints/{last.checkpoint}.safetensors")


if __name__ == "__main__":
    main(*sys.argv[1:])
