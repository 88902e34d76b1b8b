from pathlib import Path

import vehenv
from tests.scenes import frigate
from vehenv_training import coach

SMALL = {"ppo.n_envs": 64, "ppo.n_steps": 16, "ppo.batch_size": 256}


def test_a_crew_that_is_no_better_is_not_kept(tmp_path):
    result = coach("saga/duel", out=tmp_path / "run", settings=SMALL | {"steps": 1024, "ppo.learning_rate": 0})
    assert (result.kept, result.agent, result.gain.value) == (False, None, 0)
    assert list(tmp_path.iterdir()) == []


def test_a_crew_that_learns_what_ace_never_met_is_kept_even_in_a_folder_with_hidden_files(tmp_path):
    """By this house rule, a ship that takes cover can hardly be hit. No fact says so."""
    sides = {side: {"ships": [frigate(side)]} for side in ("players", "enemies")}
    document = {"ruleset": "airship", "options": {"take_cover_bonus": 30, "take_cover_dc": 1}, **sides}
    (tmp_path / "run").mkdir()
    (tmp_path / "run/.DS_Store").touch()
    result = coach(document, out=tmp_path / "run", settings=SMALL | {"steps": 40_000, "ppo.ent_coef": 0.05})
    assert result.kept
    assert result.score.low > result.ace_score.high
    assert [path.name for path in tmp_path.iterdir()] == ["run"]
    assert vehenv.fight(document, enemies=Path(result.agent).parent).winner
