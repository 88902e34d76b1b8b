import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = str(Path("configs/encounters/shard-reach.yaml").resolve())
COMMANDS = [
    "check",
    "list",
    "new",
    "fight",
    "replay",
    "match",
    "table",
    "train",
    "evaluate",
    "rate",
    "balance",
    "crew",
    "card",
    "review",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(vehenv, command):
    assert f"Example: vehenv {command}" in vehenv(command, "--help")


def imported_by(*commands):
    code = (
        "import sys; from vehenv_app.cli import app\n"
        f"for command in {commands}: app(command, standalone_mode=False)\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stderr.split()


def test_only_train_imports_torch_and_help_imports_no_engine():
    assert not {"numpy", "vehenv"} & set(imported_by(["--help"], ["train", "--help"]))
    modules = imported_by(
        ["fight", EXAMPLE],
        ["match", "ace", "drilled", "--ruleset", "airship", "--battles", "2"],
        ["check", EXAMPLE, "configs/training/ace-airship.yaml"],
        ["list"],
        ["rate", EXAMPLE, "--battles", "2"],
    )
    assert "numba" in modules
    assert "torch" not in modules


def test_check_prints_stat_blocks(vehenv):
    text = vehenv("check", EXAMPLE)
    assert "310/350 HP, AC 18, speed 9" in text
    assert "Harpoon gun: 3d12+4, range 3/6" in text
    assert "Brann: gunner, skill +5, attack +7, 30 HP" in text
    assert vehenv("check", EXAMPLE, "--json")["ships"]["Red Gull"]["max_hp"] == 250


@pytest.mark.parametrize("kind", ["encounter", "ship", "playbook", "rules", "config"])
def test_a_starter_checks_as_its_kind_and_is_not_overwritten(vehenv, kind):
    vehenv("new", kind, "mine.yaml")
    (result,) = vehenv("check", "mine.yaml", "--json")["files"]
    assert (result["kind"], result["warnings"]) == (kind, [])
    Path("mine.yaml").write_text("precious")
    assert "already exists" in vehenv("new", kind, "mine.yaml", status=2)
    assert Path("mine.yaml").read_text() == "precious"
    vehenv("new", kind, "mine.yaml", "--force")
    assert "format: 2" in Path("mine.yaml").read_text()


@pytest.mark.parametrize(
    ("kind", "entry"),
    [
        ("ships", "sky_fortress"),
        ("encounters", "airship/duel"),
        ("agents", "ace"),
        ("facts", "expected_damage"),
        ("options", "evade_dc"),
        ("verbs", "brace"),
    ],
)
def test_list(vehenv, kind, entry):
    assert entry in vehenv("list", kind)
    assert entry in [row["id"] for row in vehenv("list", kind, "--json")[kind]]


def test_a_fight_is_seeded_saved_and_replayed(vehenv):
    fought = vehenv("fight", EXAMPLE, "--seed", "3", "--save", "b.json", "--json")
    assert fought["agents"] == {"The Wayfarer": "drilled", "Red Gull": "ace", "Raider 1": "ace", "Raider 2": "ace"}
    assert vehenv("fight", EXAMPLE, "--seed", "3", "--json") == fought
    assert vehenv("replay", "b.json", "--json") == fought | {"agents": {}}
    assert fought["log"][-1] in vehenv("replay", "b.json")
    saved = Path("b.json").read_bytes()
    assert "already exists" in vehenv("fight", EXAMPLE, "--save", "b.json", status=2)
    assert Path("b.json").read_bytes() == saved


def test_a_ships_agent_beats_its_sides_and_a_flag_beats_both(vehenv):
    Path("gm").mkdir()
    Path("gm/meek.yaml").write_text("lines: [escape]")
    Path("gm/e.yaml").write_text(
        "ruleset: airship\nplayers: {ships: [dreadnought]}\n"
        "enemies: {agent: raider, ships: [{name: A, agent: meek.yaml}, {name: B}]}"
    )
    assert vehenv("fight", "gm/e.yaml", "--json")["agents"] == {"Dreadnought": "drilled", "A": "meek", "B": "raider"}
    assert set(vehenv("fight", "gm/e.yaml", "--enemies", "drilled", "--json")["agents"].values()) == {"drilled"}


def test_house_rules_from_a_file_and_flags(vehenv):
    Path("r.yaml").write_text("banned: [fire, overload, called_shot]\nevade_dc: 3")
    fought = vehenv(
        "fight", "airship/duel", "--enemies", "drilled", "--rules", "r.yaml", "--option", "evade_dc=19", "--json"
    )
    assert fought["winner"] == "draw"
    assert all("DC 19" in line for line in fought["log"] if line.startswith("Evasive Maneuver"))
    assert any(line.startswith("Evasive Maneuver") for line in fought["log"])


def test_match_with_a_plugins_agent(vehenv, monkeypatch):
    monkeypatch.setattr("vehenv.crews.lookup._REGISTERED", {})
    Path("p.py").write_text(
        "import vehenv\nvehenv.register_agent('idle', lambda r: vehenv.load_agent({'lines': []}, r))"
    )
    result = vehenv(
        "match", "drilled", "idle", "--encounter", "airship/duel", "--battles", "20", "--plugin", "p.py", "--json"
    )
    assert (result["battles"], result["score"]["value"], result["score"]["high"]) == (20, 1, 1)


def test_train_then_fight(vehenv):
    Path("c.yaml").write_text("ruleset: airship\nencounters: airship/duel\ninit: scratch\nppo: {n_envs: 4}")
    result = vehenv(
        "train", "c.yaml", "--set", "steps=256", "--set", "evaluation={battles: 2, final_battles: 2}", "--json"
    )
    assert (Path(result["agent"]), result["steps"]) == (Path("runs/c-1/best.safetensors"), 256)
    assert result["score"]["low"] <= result["score"]["value"] <= result["score"]["high"]
    assert vehenv("fight", EXAMPLE, "--enemies", "runs/c-1", "--json")["agents"]["Red Gull"] == "c-1"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["fight", "airship/dual"], "Did you mean 'airship/duel'"),
        (["fight", "airship/duel", "--enemies", "ase"], "Did you mean 'ace'"),
        (["fight", "airship/duel", "--enemies", EXAMPLE], "not a playbook"),
        (["fight", "airship/duel", "--option", "evade_cd=3"], "Did you mean 'evade_dc'"),
        (["fight", "airship/duel", "--option", "morale"], "KEY=VALUE"),
        (["fight", "airship/duel", "--save", f"{EXAMPLE}/x.json"], "cannot be written"),
        (["replay", EXAMPLE], "not a saved battle"),
        (["match", "ace", "drilled"], "--ruleset"),
        (["match", "ace", "drilled", "--ruleset", "airship", "--battles", "0"], "from 1 to"),
        (["sweep", EXAMPLE], "not a training config"),
        (["list", "fact"], "Did you mean 'facts'"),
        (["check", "x" * 300], "no such file"),
        (["fight", "airship/duel", "--enemies", "x" * 300], "no such agent"),
        (["check", "."], "not a run folder"),
    ],
)
def test_bad_input_exits_2(vehenv, arguments, words):
    assert words in vehenv(*arguments, status=2)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("# my first vehenv battle\nruleset: airship\nplayer: {}\nenemy: {}", "players"),
        ("ruleset: airship\nline: []", "Did you mean 'lines'?"),
        ("moral: no", "morale"),
        ("name: A\nbse: dreadnought", "'base'"),
    ],
)
def test_check_knows_a_files_kind_despite_a_misspelt_key(vehenv, text, hint):
    Path("f.yaml").write_text(text)
    assert hint in vehenv("check", "f.yaml", status=2)


def test_notes_cannot_steer_the_terminal(vehenv):
    Path("s.yaml").write_text('base: dreadnought\nnotes: "\\e[2J[red]hello"')
    assert "[2J[red]hello" in vehenv("check", "s.yaml")
    assert "\x1b" not in vehenv("check", "s.yaml")
