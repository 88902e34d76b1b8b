import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

BOATS = str(Path("tests/outside").resolve())


def test_fail_on_sets_the_status_and_the_report_stands_alone(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "{ruleset: rowboat, encounters: rowboat/duel, kinds: [stall, upset], effort: 0.25}"
    )
    (tmp_path / "rules.yaml").write_text("{bail_dice: 20d6, bail_dc: 1}")

    def run(*flags):
        command = [sys.executable, "-m", "vehenv_app", "stress", "a.yaml", "--rules", "rules.yaml", "--set", "fixes=no"]
        variables = os.environ | {"PYTHONPATH": BOATS}
        return subprocess.run([*command, *flags], cwd=tmp_path, env=variables, capture_output=True, text=True)

    done = run("--fail-on", "upset,stall", "--json", "--report", "a.html")
    assert done.returncode == 1, done.stderr
    (finding,) = json.loads(done.stdout)["findings"]
    assert finding["summary"] in (tmp_path / "a.html").read_text("utf-8")
    assert "http" not in (tmp_path / "a.html").read_text("utf-8")
    again = run("--fail-on", "upset")
    assert (again.returncode, finding["summary"] in again.stdout) == (0, True)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--fail-on", "stal"], "stall"),
        (["--fail-on", "stall", "--set", "kinds=build"], "leaves out stall"),
        (["--compare", "bail_dise=2d6"], "bail_dice"),
        (["--compare", "fix.yaml"], "fix.yaml"),
    ],
)
def test_mistakes_are_refused_before_any_work(vehenv, flags, words):
    assert words in vehenv("stress", "rowboat", *flags, status=2)
    assert not Path("runs").exists()
