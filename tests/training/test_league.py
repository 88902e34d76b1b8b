from pathlib import Path

import numpy as np
import pytest
from safetensors import safe_open

from tests.training.tiny import FLAT, TINY, charts, interrupt
from vehenv_agents.agent_file import Card
from vehenv_training import load_config, train
from vehenv_training.league import League, odds_of
from vehenv_training.records import LeagueRecord, Member
from vehenv_training.trainer import Trainer
from vehenv_training.vec_env import Finished

FRAIL = {"base": "scout_skiff", "hp": 10}
KEYS = {
    "steps": 4096,
    "encounters": {
        "ruleset": "airship",
        "round_limit": 3,
        "players": {"ships": [FRAIL]},
        "enemies": {"ships": [FRAIL]},
    },
    "ppo": {"n_envs": 32, "n_steps": 16},
    "league": {"exploiters": 1, "battles": 2, "rotation": 1, "share": 0.8},
    "evaluation": {"times": 4, "battles": 8, "final_battles": 8},
}


def test_members_are_drawn_more_often_the_more_they_win():
    members = [Member("strong", 590, 980), Member("new"), Member("weak", 390, 980)]
    np.testing.assert_allclose(odds_of(members, 2), np.array([0.36, 0.25, 0.16]) / 0.77)


def test_the_learners_losses_count_for_the_member_and_the_league_gets_its_share(tmp_path):
    config = load_config(TINY | KEYS | {"ppo": {"n_envs": 400, "n_steps": 1}})
    trainer, record = Trainer(config), LeagueRecord([Member("a"), Member("b")])
    for name in "ab":
        (tmp_path / f"{name}.safetensors").write_bytes(Path("tests/stored/1/scorer-run/best.safetensors").read_bytes())
    league = League(config.spec.league, record, trainer, tmp_path, [])
    league.note([Finished(0, 0, 1), Finished(1, 1, 1), Finished(2, 0, 1)] * 200)
    league.rotate()
    trainer.env.reset()
    np.testing.assert_allclose(np.bincount(trainer.env.episodes.slots["opponent"]) / 400, [0.2, 0, 0.8], atol=0.06)


@pytest.mark.parametrize("base", [TINY, FLAT], ids=["scorer", "mlp"])
def test_a_league_survives_being_stopped_and_shows_its_ratings(base, tmp_path):
    for stop in (("Training exploiter", 0), ("Training", 0.8)):
        interrupt(base | KEYS, tmp_path, *stop)
    result, logged = train(base | KEYS, tmp_path, resume=True), charts(tmp_path)
    assert result.steps == 4096
    assert [step for step, _ in logged["league/rating"]] == [0, 1024, 2048, 3072, 4096]
    assert [step for step, _ in logged["league/exploiter_score"]] == [2048]
    assert [step for step, _ in logged["league_ratings/exploiter-1"]] == [3072, 4096]
    assert {rating for _, rating in logged["league_ratings/opponent-drilled"]} == {0}
    assert "score/vs_league" in logged
    with safe_open(tmp_path / "checkpoints/exploiter-1.safetensors", "numpy") as file:
        training = Card.model_validate_json(file.metadata()["vehenv"]).training
    assert (training["exploits"], training["steps"]) == ("step-000000002048", 512)


def test_the_same_seed_gives_the_same_league(tmp_path):
    one, other = (train(TINY | KEYS, tmp_path / name).agent.parent for name in "ab")
    last = "checkpoints/step-000000004096.safetensors"
    assert (one / last).read_bytes() == (other / last).read_bytes()
