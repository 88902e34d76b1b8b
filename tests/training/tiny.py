"""Configs that train in a second, stopping them, and what their logs hold."""

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from vehenv_training import train

TINY = {
    "ruleset": "airship",
    "encounters": {"generate": {"count": 4, "ships": [1, 2]}},
    "steps": 1024,
    "imitation_steps": 512,
    "ppo": {"n_envs": 8, "n_steps": 64},
    "evaluation": {"times": 2, "battles": 8, "final_battles": 8},
}
FLAT = TINY | {"encounters": "airship/duel", "policy": "mlp"}


def interrupt(config, folder, stage, share):
    def progress(now, done, _):
        if now.startswith(stage) and done >= share:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(config, folder, progress, resume=True)


def charts(folder):
    events = EventAccumulator(str(folder / "tensorboard")).Reload()
    return {tag: [(each.step, each.value) for each in events.Scalars(tag)] for tag in events.Tags()["scalars"]}
