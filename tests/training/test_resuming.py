import json
import shutil
import subprocess
import sys
import time

import pytest
from safetensors.numpy import load_file

import vehenv
from tests.training.tiny import TINY, charts, interrupt
from vehenv_training import load_config, train

CONFIG = TINY | {
    "steps": 4096,
    "ppo": {"n_envs": 8, "n_steps": 64, "batch_size": 256, "learning_rate": {"linear": [8e-4, 0]}},
    "evaluation": {"times": 4, "battles": 8, "final_battles": 8},
}


def assert_whole(folder, result):
    """Eight rollouts of 512 steps, each logged once, and two steps of the optimiser for each."""
    steps, logged = list(range(512, 4097, 512)), charts(folder)
    assert result["steps"] == 4096
    assert (
        [each["steps"] for each in result["curve"]]
        == [step for step, _ in logged["eval/score_vs_drilled"]]
        == steps[1::2]
    )
    assert [step for step, _ in logged["train/learning_rate"]] == [step for step, _ in logged["time/fps"]] == steps
    assert [rate for _, rate in logged["train/learning_rate"]] == pytest.approx(
        [1e-4 * left for left in range(8, 0, -1)]
    )
    assert load_file(folder / "resume.safetensors")["optimiser/0/step"] == 16


@pytest.mark.parametrize(
    "stops", [[("Imitating", 0)], [("Training", 0.3), ("Training", 0.85)], [("Scoring", 0)]], ids=str
)
def test_a_run_goes_on_to_its_budget_with_optimiser_schedules_and_logs(stops, tmp_path):
    for stop in stops:
        interrupt(CONFIG, tmp_path, *stop)
    result = train(CONFIG, tmp_path, resume=True)
    assert_whole(tmp_path, result.as_json())
    assert train(CONFIG, tmp_path, lambda *_: pytest.fail("it had finished"), resume=True) == result


@pytest.mark.slow
def test_a_killed_command_goes_on_from_its_folder_alone_even_if_moved(tmp_path):
    (tmp_path / "duel.yaml").write_text(
        "{ruleset: airship, players: {ships: [scout_skiff]}, enemies: {ships: [scout_skiff]}}"
    )
    (tmp_path / "a.json").write_text(json.dumps(CONFIG | {"encounters": "duel.yaml"}))
    (tmp_path / "stall.py").write_text(
        "import time, vehenv\ncalls = iter(range(200))\n"
        "vehenv.register_reward('r', lambda step: step.outcome if next(calls, None) is not None else time.sleep(999))"
    )
    (tmp_path / "plain.py").write_text("import vehenv\nvehenv.register_reward('r', lambda step: step.outcome)")
    command = [sys.executable, "-m", "vehenv_app", "train"]
    first = [*command, "a.json", "--out", "run", "--set", "reward=r", "--plugin", "stall.py"]
    with subprocess.Popen(first, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        while not (tmp_path / "run/best.safetensors").exists() and process.poll() is None:
            time.sleep(0.05)
        process.kill()
    shutil.move(tmp_path / "run", tmp_path / "moved")
    (tmp_path / "duel.yaml").unlink()
    again = [*command, "moved", "--resume", "--plugin", "plain.py", "--json"]
    done = subprocess.run(again, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert_whole(tmp_path / "moved", json.loads(done.stdout))


def test_another_config_is_refused_with_the_difference(tmp_path):
    rival, run = tmp_path / "rival.yaml", tmp_path / "run"
    rival.write_text("lines: [fire]")
    config = CONFIG | {"opponents": str(rival)}
    interrupt(config, run, "Training", 0.3)
    before = (run / "resume.safetensors").read_bytes()
    with pytest.raises(vehenv.InputError, match=r"ppo.n_epochs: was 1 when this run began, and is now 3"):
        train(load_config(config, {"ppo.n_epochs": 3}), run, resume=True)
    rival.write_text("lines: [overload]")
    with pytest.raises(vehenv.InputError, match=r"opponents\[0\].agent.*rival.yaml.*has changed"):
        train(config, run, resume=True)
    assert (run / "resume.safetensors").read_bytes() == before
    rival.write_text("lines: [fire]")
    (run / "resume.safetensors").write_bytes(before[:-9])
    with pytest.raises(vehenv.InputError, match="cut short"):
        train(config | {"notes": "This may differ."}, run, resume=True)


def test_a_changed_bit_in_the_weights_the_optimiser_or_the_standing_is_refused(tmp_path):
    interrupt(CONFIG, tmp_path, "Training", 0.3)
    whole = (tmp_path / "resume.safetensors").read_bytes()
    for place in (whole.index(b"1024"), len(whole) // 4, len(whole) - 4):
        (tmp_path / "resume.safetensors").write_bytes(whole[:place] + bytes([whole[place] ^ 2]) + whole[place + 1 :])
        with pytest.raises(vehenv.InputError, match=r"resume\.safetensors.*damaged"):
            train(CONFIG, tmp_path, resume=True)


def test_a_folder_that_is_no_run_is_left_alone(tmp_path):
    (tmp_path / "tensorboard").mkdir()
    with pytest.raises(vehenv.InputError, match="not a run folder"):
        train(CONFIG, tmp_path, resume=True)
    assert [each.name for each in tmp_path.iterdir()] == ["tensorboard"]


def test_without_a_folder_the_latest_run_goes_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "runs/airship-1/old").mkdir(parents=True)
    stopped = tmp_path / "runs/airship-2"
    interrupt(TINY, stopped, "Training", 0.5)
    assert train(TINY, resume=True).agent.resolve().parent == stopped
