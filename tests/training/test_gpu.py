"""Every kind of training on `device: cuda`. These run only where there is such a GPU."""

import pytest
import torch

import vehenv
from tests.training.tiny import FLAT, TINY, interrupt
from vehenv_training import train

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
SHORT = {
    "device": "cuda",
    "encounters": "airship/duel",
    "steps": 256,
    "imitation_steps": 128,
    "ppo": {"n_envs": 8, "n_steps": 8, "batch_size": 64},
    "evaluation": {"times": 2, "battles": 2, "final_battles": 2},
}
KINDS = {
    "scorer": TINY,
    "per_role": TINY | {"crew_policy": "per_role"},
    "entity": TINY | {"policy": "entity", "lookahead": True},
    "mlp": FLAT,
    "joint": FLAT | {"actions": "joint", "crew_policy": "per_role"},
    "lookahead": TINY | {"lookahead": {"share": 0.1, "orders": 2}},
    "league": TINY | {"league": {"exploiters": 1, "battles": 2}},
}


@pytest.mark.parametrize("kind", KINDS)
def test_it_trains_on_the_gpu_and_plays_without_one(kind, tmp_path):
    before = torch.cuda.memory_stats().get("allocation.all.allocated", 0)
    result = train(KINDS[kind] | SHORT, tmp_path)
    assert torch.cuda.memory_stats()["allocation.all.allocated"] > before
    assert result.as_json()["steps"] >= SHORT["steps"]
    assert vehenv.fight("airship/duel", enemies=tmp_path, seed=0).winner


def test_a_run_resumes(tmp_path):
    interrupt(TINY | SHORT, tmp_path, "Training", 0.6)
    assert train(TINY | SHORT, tmp_path, resume=True).as_json()["steps"] == SHORT["steps"]
