"""Input past a stated limit is refused under a cap on memory, and nothing that is let in overflows its field."""

import json
import subprocess
import sys

import pytest

import vehenv
from tests.shipped import RULESETS
from vehenv.files.options import options_record, options_spec
from vehenv.files.source import Place
from vehenv.files.values import Bounded, parse_dice
from vehenv.rulesets.ruleset import get_ruleset

CAUSES = {
    "file size": "limit of 256 KiB",
    "nesting": "more than 32 levels",
    "values": "more than 15,000 values",
    "keys": "more than 15,000 values",
    "aliases": "counting aliases",
    "an alias of itself": "counting aliases",
    "dice": "1 to 200 dice",
    "digits": "from 1 to 1,000,000",
    "ships": "from 1 to 16",
    "crew": "at most 16 acting crew",
    "map": "from 1 to 64",
    "battles": "from 1 to 10,000,000",
    "battles to rate": "to 1,000,000",
    "save size": "limit of 32,768 KiB",
    "steps in a save": "at most 250,000",
    "values in a save": "100,000 values",
    "nesting in a save": "damaged",
    "agent size": "limit of 2 GiB",
}


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")
def test_refusals_under_a_memory_cap():
    done = subprocess.run([sys.executable, "-m", "benchmarks.limits", "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    messages = {name: message for name, (_, message) in json.loads(done.stdout).items()}
    assert {name: message for name, message in messages.items() if CAUSES[name] not in message} == {}


@pytest.mark.parametrize("end", ["low", "high"])
@pytest.mark.parametrize("ruleset", list(map(get_ruleset, RULESETS)), ids=RULESETS)
def test_every_option_holds_the_ends_of_its_range(ruleset, end):
    typed = {
        name: [getattr(bounds, end)] * bounds.count if bounds.count else getattr(bounds, end)
        for name, field in options_spec(ruleset.options, ruleset.verbs).model_fields.items()
        for bounds in field.metadata
        if isinstance(bounds, Bounded)
    }
    record = options_record(ruleset.options, ruleset.verbs, Place(typed))
    assert len(typed) > 30
    assert {name: record[name][0].tolist() for name in typed} == typed


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_largest_ship_is_held_as_typed_and_fights(ruleset):
    gun = {"damage": "200d1000 x100+10000", "range": "1000/1000", "to_hit": 50}
    stock = vehenv.load_encounter(f"{ruleset}/duel").ships[0].known_as[0]
    ship = {"base": stock, "hp": 10**6, "ac": 100, "speed": 64, "utility" if ruleset == "airship" else "weapons": [gun]}
    ship["crew"] = [{"role": "gunner", "hp": 10_000, "ability": 50, "proficiency": 50, "level": 100}, "pilot"]
    battle = vehenv.Battle({"ruleset": ruleset, "players": {"ships": [ship]}, "enemies": {"ships": [ship]}}, 0)
    seen, _ = battle.view()["ships"].values()
    assert (seen["hp"], seen["crew"][0]["hp"], seen["weapons"][0]["range"]) == (10**6, 10_000, "1000/1000")
    assert parse_dice(seen["weapons"][0]["damage"])[:4] == (200, 1000, 100, 10_000)
    # A hit averages ten times the hull, so a wrapped sum would leave both afloat.
    assert vehenv.fight(battle.encounter, "drilled", "drilled", seed=0).winner in ("players", "enemies")
