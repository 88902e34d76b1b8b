"""A sweep and a stress test on a real Ray cluster of two nodes, which has only loopback and no shared disk."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs
import pytest

import vehenv
from tests.training.tiny import TINY

# The first run to reach a step on the second node says so, and then waits there to be killed.
PLUGIN = """
import os, pathlib, time, vehenv
def reward(step):
    assert not os.listdir({home!r}), "this node can see the sweep's files"
    if os.environ["NODE"] == "second":
        pathlib.Path({sign!r}).touch()
        time.sleep(999)
    return step.outcome
vehenv.register_reward("doomed", reward)
"""
SCRIPT = """
set -e
ip link set lo up
test "$(ip -o link | wc -l)" = 1
node() {
  name=$1; shift
  NODE=$name exec unshare --mount --pid --fork --kill-child --mount-proc sh -c \
    'mount -t tmpfs none "$HOME_OF_SWEEP" && cd / && exec ray start "$@"' - \\
    --block --num-cpus 1 --object-store-memory 100000000 "$@"
}
node first --head --port 6390 --include-dashboard false --temp-dir "$RAY_TMPDIR/ray" >"$RAY_TMPDIR/first.log" 2>&1 &
until grep -q "runtime started" "$RAY_TMPDIR/first.log"; do kill -0 $!; sleep 0.5; done
node second --address 127.0.0.1:6390 >"$RAY_TMPDIR/second.log" 2>&1 &
second=$!
until grep -q "runtime started" "$RAY_TMPDIR/second.log"; do kill -0 $second; sleep 0.5; done
(until test -e "$SIGN"; do sleep 0.2; done; kill -9 $second) &
cd "$HOME_OF_SWEEP"
vehenv sweep a.json --address 127.0.0.1:6390 --plugin doomed.py --out out --json
vehenv stress duel.yaml --address 127.0.0.1:6390 --set kinds=snowball --set effort=0.1 --set fixes=no \\
  --option "light_dice=99d10" --option "standard_dice=99d10" --option "class_ac=[1, 1, 1, 1, 1, 1]" --out stressed >&2
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's namespaces")
def test_a_sweep_outlives_a_killed_node_and_stress_runs_on_the_other(tmp_path_factory):
    home, scratch = tmp_path_factory.mktemp("sweep"), tmp_path_factory.mktemp("node")
    sign = scratch / "at-work"
    (home / "doomed.py").write_text(PLUGIN.format(home=str(home), sign=str(sign)))
    (home / "rival.yaml").write_text("lines: [fire]")
    (home / "duel.yaml").write_text(
        "{ruleset: airship, players: {ships: [scout_skiff]}, enemies: {ships: [scout_skiff]}}"
    )
    keys = {"encounters": "duel.yaml", "opponents": "rival.yaml", "reward": "doomed", "seeds": 2}
    (home / "a.json").write_text(json.dumps(TINY | keys))
    (scratch / "ray_bootstrap_config.yaml").write_text("{}")  # without it, a head asks the cloud's metadata who it is
    with tempfile.TemporaryDirectory() as short:  # Ray's sockets need a short path
        variables = {
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}:/usr/sbin",
            "HOME": str(scratch),
            "VEHENV_CACHE": os.environ.get("VEHENV_CACHE") or platformdirs.user_cache_dir("vehenv"),
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(),
            "RAY_TMPDIR": short,
            "HOME_OF_SWEEP": str(home),
            "SIGN": str(sign),
        }
        isolated = ["unshare", "--map-root-user", "--net", "--mount-proc", "--pid", "--fork", "--kill-child"]
        done = subprocess.run(
            [*isolated, "bash", "-c", SCRIPT], env=variables, capture_output=True, text=True, timeout=600
        )
        assert done.returncode == 0, done.stderr + "".join(each.read_text() for each in Path(short).glob("*.log"))
    assert sign.exists()
    assert done.stdout.startswith("{"), done.stdout
    runs = json.loads(done.stdout)["runs"]
    assert [(run["seed"], run["status"], run["steps"]) for run in runs] == [
        (seed, "trained", 1024) for seed in range(2)
    ]
    assert vehenv.fight(home / "duel.yaml", enemies=home / runs[0]["folder"], seed=0).winner
    stressed = json.loads((home / "stressed/stress.json").read_text())  # any hit sinks a skiff
    assert (stressed["complete"], [each["kind"] for each in stressed["findings"]]) == (True, ["snowball"])
