"""A stranger's install: from a wheel or a git URL, outside the checkout, with no compiler and a Windows console."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx
import pytest

from vehenv_app.cli.training import tensorboard_command

CHECKOUT = Path.cwd()
SHIP = "Zoë 夜明け"


def run(*command, **keywords):
    done = subprocess.run(list(map(str, command)), capture_output=True, **keywords)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode("cp1252")


@pytest.fixture(scope="module", params=["wheel", "git"])
def home(request, tmp_path_factory):
    """A folder with the environment in it. The git URL gives what has been committed."""
    folder = tmp_path_factory.mktemp("a stranger")
    source = f"git+{CHECKOUT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, CHECKOUT)
        (source,) = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", folder / "env")
    pinned = ["--constraint", CHECKOUT / "constraints.txt"]
    run(folder / "env/bin/pip", "install", "--quiet", "--only-binary", ":all:", "--no-compile", *pinned, source)
    yield folder
    shutil.rmtree(folder / "env")


def installed(home):
    return sorted(path for path in home.glob("env/lib/*/site-packages/vehenv*/**/*") if "__pycache__" not in path.parts)


def test_the_readmes_lines_take_the_tested_versions_and_no_cuda():
    lines = re.findall(r"tool install (.*)", Path("README.md").read_text("utf-8"))
    assert lines == ["--python 3.11 --torch-backend cpu --constraints constraints.txt ."] * 2


def test_every_dependency_has_a_tested_version():
    def names(lines):
        return {re.sub("[_.]", "-", re.match(r"[\w.-]*", line)[0].lower()) for line in lines}

    needed = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert names(needed) <= names(Path("constraints.txt").read_text("utf-8").splitlines())


def test_the_hint_for_charts_needs_nothing_on_the_path():
    command = shlex.split(tensorboard_command(Path("my runs")))
    assert command[-2:] == ["--logdir", "my runs"]
    assert "--logdir" in run(*command, "--help", env={"PATH": ""})


@pytest.mark.slow
def test_it_all_works(home):
    console = {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LC_ALL": "POSIX"}
    places = {"PATH": str(home / "env/bin"), "HOME": str(home), "VEHENV_CACHE": str(home / "cache")}
    keywords, command, before = {"cwd": home, "env": console | places}, home / "env/bin/vehenv", installed(home)

    def vehenv(line):
        return run(command, *line.split(), **keywords)

    assert vehenv("--version").startswith("vehenv ")
    ships = "players: {ships: [{name: NAME, base: scout_skiff}]}\nenemies: {ships: [scout_skiff]}"
    (home / "ambush.yaml").write_text("ruleset: airship\n" + ships.replace("NAME", SHIP), "utf-16")
    fight = [command, "fight", "ambush.yaml", "--seed", "1"]
    first_runs = [subprocess.Popen(fight, stdout=subprocess.PIPE, **keywords) for _ in range(2)]
    stories = [each.communicate()[0].decode("cp1252") for each in first_runs]
    assert [each.returncode for each in first_runs] == [0, 0]
    assert stories[0] == stories[1]
    assert "Zoë ???" in stories[0]

    assert json.loads(vehenv("rate ambush.yaml --battles 200 --report odds.html --json"))["players_win"]["value"] > 0.2
    assert SHIP in (home / "odds.html").read_text("utf-8")
    vehenv("new config config.yaml")
    small = "--set steps=2000 --set imitation_steps=2000 --set encounters=ambush.yaml"
    assert json.loads(vehenv(f"train config.yaml --out run {small} --json"))["steps"] >= 2000
    assert "Zoë" in vehenv("fight ambush.yaml --enemies run")
    assert "findings" in json.loads(vehenv("stress ambush.yaml --set effort=0.02 --set fixes=no --json"))

    table = [command, "table", "ambush.yaml", "--port", "0", "--no-browser", "--folder", "storage"]
    with subprocess.Popen(table, stdout=subprocess.PIPE, **keywords) as server:
        try:
            link = next(word for line in server.stdout for word in line.decode("cp1252").split() if "http://" in word)
            with httpx.Client(base_url=link.partition("#")[0], trust_env=False, timeout=60) as client:
                assert client.get("main.js").status_code == 200
                battle = client.post("api/battles", json={"encounter": client.get("api/draft").json()["encounter"]})
                assert SHIP in client.get(f"api/battles/{battle.json()['battle']}").text
        finally:
            server.terminate()
    assert installed(home) == before
