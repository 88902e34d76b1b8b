"""Released names. Add to these lists; never take from them."""

import importlib
import re
from pathlib import Path

import gymnasium
import pytest
import typer

from tests import interface
from vehenv_app.cli import app

NAMES = {
    "vehenv": "Agent Battle Decisions Encounter Event IllegalOrder InputError Order Problem Roll RollNeeded "
    "Snapshot Transitions VehenvError aec_env as_agent brief fight generate_encounter load_agent load_encounter "
    "load_plugin propose register_agent register_reward transcript",
    "vehenv_agents": "Advice Balanced BenchmarkResult Crews Ladder MatchResult Odds Rate Rating Review TacticsCard "
    "advise balance card crew evaluate ladder load_suite match odds rate review",
    "vehenv_training": "CoachingResult StressResult SweepResult TrainingConfig TrainingResult coach load_config "
    "register_policy stress sweep train",
}
PLAYING = "--json --seed --option --rules --plugin"
FLAGS = {
    "check": f"--ruleset {PLAYING}",
    "list": "--ruleset --plugin --json",
    "new": "--ruleset --force",
    "schemas": "",
    "fight": f"--players --enemies --save --force --brief {PLAYING}",
    "replay": "--brief --json --seed",
    "party": "--out --force",
    "match": f"--ruleset --encounter --battles --csv --force --threads {PLAYING}",
    "evaluate": "--ruleset --battles --report --csv --force --threads --seed --plugin --json",
    "table": f"--port --host --no-browser --folder {PLAYING}".replace("--json ", ""),
    "ladder": f"--ruleset --encounter --battles --report --force --threads {PLAYING}",
    "train": f"--out --set --minutes --resume {PLAYING}",
    "sweep": f"--out --set --workers --address {PLAYING}",
    "stress": f"--budget --compare --report --fail-on --out --force --set --workers --address {PLAYING}",
    "rate": f"--players --enemies --battles --report --force --threads {PLAYING}",
    "balance": f"--target --out --players --enemies --lock --rounds --way --force --threads {PLAYING}",
    "crew": f"--out --style --strength --effort --force --threads {PLAYING}",
    "card": f"--out --effort --force --threads {PLAYING}",
    "review": "--players --enemies --report --effort --force --threads --seed --json",
}


@pytest.mark.parametrize("package", NAMES)
def test_public_names(package):
    module = importlib.import_module(package)
    assert sorted(module.__all__) == NAMES[package].split()
    assert all(hasattr(module, name) for name in module.__all__)


@pytest.mark.parametrize("command", FLAGS)
def test_flags(command):
    parameters = typer.main.get_command(app).commands[command].params
    assert {flag for each in parameters for flag in each.opts if flag.startswith("--")} == set(FLAGS[command].split())


def test_env_ids():
    ids = {f"vehenv/{name}-v{version}" for name in ("Airship", "Saga", "Starship") for version in (0, 1)}
    assert ids <= gymnasium.registry.keys()


@pytest.mark.parametrize("folder", sorted(Path("tests/stored").glob("*-interface")), ids=str)
@pytest.mark.parametrize("describe", [interface.signatures, interface.routes])
def test_released_signatures_and_routes_are_kept(folder, describe):
    """Anything may be added but a demand: a new parameter or field of something released must be optional."""
    released, now = set((folder / f"{describe.__name__}.txt").read_text().splitlines()), set(describe())
    assert sorted(line for line in released - now if not line.endswith(" required")) == []
    known = {re.split(r"\(| body| \?| \d{3}", line)[0] for line in released}
    demands = [line for line in now - released if line.endswith(" required")]
    assert [line for line in demands if re.split(r"\(| body| \?", line)[0] in known] == []


@pytest.mark.parametrize("path", sorted(Path("tests/stored").glob("*-interface/spaces/*")), ids=lambda path: path.stem)
def test_a_v0_env_keeps_its_columns_and_actions(path):
    ruleset, encounter, mode = path.stem.split("-")
    assert interface.spaces(ruleset, f"{ruleset}/{encounter}", mode).split(", ") == path.read_text().split(", ")


@pytest.mark.filterwarnings("ignore:.*unversioned")
@pytest.mark.filterwarnings("error")
def test_v0_is_not_out_of_date_and_is_still_what_a_bare_id_means():
    assert gymnasium.make("vehenv/Airship").spec.id == gymnasium.make("vehenv/Airship-v0").spec.id
