"""Configs that train in a second, stopping them, and what their logs hold."""

import pytest
from tensorboard.backend.event_processing.plugin_event_accumulator import EventAccumulator
from tensorboard.util.tensor_util import make_ndarray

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
    """As TensorBoard's own loader reads them."""
    events = EventAccumulator(str(folder / "tensorboard"), tensor_size_guidance={"scalars": 0}).Reload()
    return {
        tag: [(each.step, make_ndarray(each.tensor_proto).item()) for each in events.Tensors(tag)]
        for tag in events.Tags()["tensors"]
    }
