"""Changing the enemies in a file keeps all else as the GM typed it."""

import json
import re

import pytest

import vehenv
from vehenv.battle.view import view_of
from vehenv.encounters.editing import EditableEncounter

TYPED = """\
# Friday
ruleset: airship  # as ever
players:
  ships:
    - &ours {name: 007, base: scout skiff, crew: [{role: pilot, name: No, ability: +4}]}
Enemies:
  agent: sly.yaml
  ships:
    # the flagship
    - name: Zoë
      HP: "1,200"  # from the module
      at: [20, 5]

    # her escorts
    - {name: Gnat, base: scout skiff, count: 2}  # cheap
    # a straggler
    - escort frigate
    - from: hulk.yaml
# the end
"""
LONG = {"crew": [{"role": "gunner", "name": name} for name in ("Ann", "Bo: #1", "yes")], "notes": "one\ntwo\n"}
EDITS = [
    {0: [{"hp": 900, "tier": "green"}]},
    {1: [{"count": 3}], 2: [{"tier": "elite"}]},
    {2: []},
    {0: [LONG], 2: [LONG], 3: [LONG]},
    {1: [LONG | {"name": "Gnat 1", "count": None}, LONG | {"name": "Gnat 2", "count": None}]},
]


@pytest.fixture
def typed(tmp_path):
    (tmp_path / "sly.yaml").write_text("lines: [fire]")
    (tmp_path / "hulk.yaml").write_text("name: Hulk")
    (tmp_path / "friday.yaml").write_text(TYPED, "utf-8")
    return tmp_path / "friday.yaml"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_change_touches_only_its_own_lines(typed, newline):
    typed.write_text(TYPED, "utf-8", newline=newline)
    expected = TYPED.replace('"1,200"', "900").replace("[20, 5]\n", "[20, 5]\n      tier: green\n")
    assert EditableEncounter.open(typed).edited(EDITS[0]).as_text() == expected


@pytest.mark.parametrize("edits", EDITS)
@pytest.mark.parametrize("name", ["new.yaml", "far/away/new.yaml", "new.json"])
def test_the_file_holds_what_was_played_and_every_comment(typed, edits, name):
    editable, out = EditableEncounter.open(typed, {"morale": "no"}).edited(edits), typed.parent / name
    editable.write(out)
    loaded = vehenv.load_encounter(out)
    assert view_of(loaded)["ships"] == view_of(editable.encounter)["ships"]
    assert loaded.record.tobytes() == editable.encounter.record.tobytes()
    assert vehenv.crews.fights.crews_for(loaded)["Hulk"].name == "sly"
    if name.endswith(".json"):
        assert json.loads(out.read_text("utf-8"))["options"] == {"morale": "no"}
    else:
        comments = [line[line.index("# ") :] for line in TYPED.splitlines() if "# " in line]
        assert re.findall("# .*", out.read_text("utf-8")) == comments
        assert out.read_text("utf-8").startswith(TYPED.partition("  agent:")[0])


def test_an_alias_does_not_carry_a_change_to_the_players(tmp_path):
    (tmp_path / "a.yaml").write_bytes(
        "ruleset: saga\r\nplayers: &side {ships: [{base: corvette}]}\r\nenemies: *side".encode("utf-16")
    )
    EditableEncounter.open(tmp_path / "a.yaml").edited({0: [{"hp": 99}]}).write(tmp_path / "b.yaml")
    assert [ship["max_hp"] for ship in view_of(vehenv.load_encounter(tmp_path / "b.yaml"))["ships"].values()] == [
        180,
        99,
    ]
