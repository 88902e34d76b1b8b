"""What Windows and macOS lack: fork, a UTF-8 locale, and a console that shows every script."""

import os
import subprocess
import sys

import gymnasium
import pytest

import vehenv  # noqa: F401 (registers the envs)

WINDOWS = {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LC_ALL": "POSIX"}


def test_envs_work_in_spawned_processes():
    arguments = {"vectorization_mode": "async", "vector_kwargs": {"context": "spawn"}}
    spawned = gymnasium.make_vec("vehenv/Airship-v0", 1, **arguments)
    native = gymnasium.make_vec("vehenv/Airship-v0", 1)
    actions = [env.reset(seed=3)[1]["action_mask"].argmax(axis=1) for env in (spawned, native)]
    assert (spawned.step(actions[0])[0] == native.step(actions[1])[0]).all()
    spawned.close()


def test_a_windows_console(tmp_path):
    (tmp_path / "party").mkdir()
    (tmp_path / "party/ship.yaml").write_text("name: Zoë 夜\nbase: scout_skiff", "utf-8")
    sides = "players: {ships: [{from: party\\ship.yaml}]}\nenemies: {ships: [scout_skiff]}"
    (tmp_path / "e.yaml").write_text(f"ruleset: airship\n{sides}")
    for line in ("fight e.yaml --save s.json", "replay s.json", "rate e.yaml --battles 20 --report r.html"):
        command = [sys.executable, "-m", "vehenv_app", *line.split()]
        done = subprocess.run(command, capture_output=True, cwd=tmp_path, env=os.environ | WINDOWS)
        assert done.returncode == 0, done.stderr
        assert "Zoë ?" in done.stdout.decode("cp1252") or line.startswith("rate")
    assert all("Zoë 夜" in (tmp_path / name).read_text("utf-8") for name in ("s.json", "r.html"))


@pytest.mark.parametrize(("typed", "offered"), [("vehenv str", "stress"), ("vehenv fight --ene", "--enemies")])
def test_shell_completion(typed, offered):
    asking = {"_VEHENV_COMPLETE": "complete_bash", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    done = subprocess.run([sys.executable, "-m", "vehenv_app"], capture_output=True, env=os.environ | asking)
    assert done.stdout.decode().split() == [offered]
