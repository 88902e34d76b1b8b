"""The published schemas pass what we ship and what people type, and point at a slip."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from referencing import Registry, Resource
from ruamel.yaml import YAML

from tests.shipped import RULESETS
from vehenv_app.checking import check_file

STOCK = [
    (path, ruleset)
    for ruleset in RULESETS
    for path in sorted(Path("vehenv/rulesets", ruleset, "stock").glob("*/*.yaml"))
    if path.name != "suites.yaml"  # which no user types
]
OURS = [(path, path.stem.partition("-")[0]) for path in sorted(Path("configs").rglob("*.yaml"))]


def slips(ruleset, kind, text):
    """The paths at which an editor would complain."""
    schemas = {path.name: json.loads(path.read_text()) for path in Path("schemas", ruleset).glob("*.json")}
    registry = Registry().with_resources((name, Resource.from_contents(each)) for name, each in schemas.items())
    errors = Draft7Validator(schemas[f"{kind}.json"], registry=registry).iter_errors(YAML(typ="safe").load(text))
    return sorted(error.json_path for error in errors)


@pytest.mark.parametrize("path", sorted(Path("schemas").rglob("*.json")), ids=str)
def test_they_are_schemas(path):
    Draft7Validator.check_schema(json.loads(path.read_text()))


@pytest.mark.parametrize(("path", "ruleset"), STOCK + OURS, ids=str)
def test_our_files_pass(path, ruleset):
    text = path.read_text("utf-8")
    ruleset = YAML(typ="safe").load(text).get("ruleset", ruleset)
    assert slips(ruleset, check_file(str(path), ruleset).kind, text) == []


def test_loose_typing_passes():
    ship = "{Name: No, class: War-Brigantine, hp: '1,050', tier: ELITE, utility: {damage: 3d10 ×2 energy, to hit: +7}}"
    assert slips("airship", "ship", ship) == []


def test_slips_are_found_where_they_are():
    text = """
    ruleset: airship
    options: {repair_dc: lots, morale: maybe}
    players:
      ships: [{speeed: 3, hp: 0, crew: [gunnner, {role: pilot, skills: {atack: 1}}], utility: [{damage: six}]}]
    enemies: {ships: [scout_skiff], agent: {lines: [{do: fier}]}}
    """
    ship = "$.players.ships[0]"
    assert slips("airship", "encounter", text) == [
        "$.enemies.agent.lines[0].do",
        "$.options.morale",
        "$.options.repair_dc",
        *(ship + each for each in ("", ".crew[0]", ".crew[1].skills", ".hp", ".utility[0].damage")),
    ]


def test_the_command_writes_the_published_ones(request):
    published = Path("schemas/saga/ship.json").read_text()
    assert "yaml-language-server" in request.getfixturevalue("vehenv")("schemas", "mine")
    assert Path("mine/saga/ship.json").read_text() == published
