"""Our own parsers, on any input: they give a result that holds, or an error meant for the user.

`make fuzz` runs a hundred times as many examples, on new seeds.
"""

import json
from copy import deepcopy
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import vehenv
from tests import exports
from tests.files.test_parties import PARTY
from tests.files.test_vehicles import BALLISTA, OLD, vehicle
from tests.shipped import RULESETS
from vehenv.files.reading import parse, read
from vehenv.files.saves import parse_save
from vehenv.files.source import plain
from vehenv.files.values import Misfit, parse_dice, parse_number, parse_range
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_training.stress.plans import plan_stress
from vehenv_training.sweeps.plans import plan_sweep

pytestmark = pytest.mark.fuzz

DUEL = {"ruleset": "airship", "players": {"ships": ["scout_skiff"]}, "enemies": {"ships": ["scout_skiff"]}}
SAVE = Path("tests/stored/1/save.json").read_bytes()
MAPS = [
    json.loads(json.dumps(each))
    for each in (
        exports.universal(12, 9, [exports.ring(2, 2, 5, 5)], [[(5, 3), (5, 4)]]),
        exports.scene(
            walls=[{"c": [400, 300, 700, 300], "move": 20, "door": 0}],
            tokens=[{"name": "Scout Skiff", "x": 500, "y": 500}],
        ),
    )
]
RULES = {"repair_dc": 14, "ships": {"scout_skiff": {"hp": 90}}, "abilities": [{"name": "Hex", "damage": "2d6"}]}
SWEEP = {
    "ruleset": "airship",
    "encounters": [
        {"encounter": "airship/duel", "count": 2},
        {"generate": {"ships": [1, 2], "hulls": ["scout_skiff"]}},
    ],
    "opponents": [{"agent": "drilled", "weight": 2}],
    "ppo": {"learning_rate": {"linear": [0.001, 0]}},
    "evaluation": {"encounters": {"small": DUEL, "new": [{"generate": {"count": 2}}]}},
    "seeds": [0],
    "grid": {"reward": [{"hull": 0}]},
}
STRESS = {"ruleset": "airship", "encounters": [DUEL], "options": RULES, "kinds": ["stall"], "effort": 1, "stock": True}
ANY_DATA = st.recursive(
    st.none()
    | st.booleans()
    | st.sampled_from([-1, 0, 1, 17, 127, 128, 256, 2**15, 2**31, 2**63, 10**30, -(2**40)])
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["fire", "move", "gunner", "ship", "name", "base", "hp", "at", "200d1000 x100", "Wayfarer"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=9).map("".join)


def or_none(work, *arguments):
    try:
        return work(*arguments)
    except (Misfit, vehenv.InputError) as error:
        assert str(error)
        return None


@cache
def typed_in(path):
    return plain(read(path).node)


def saves_if_loaded(encounter):
    if encounter:
        battle = vehenv.Battle(encounter, 0)
        assert vehenv.Battle.from_save(battle.to_save(), "save").view() == battle.view()


def slots_in(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from slots_in(node[key])


def mutated(data, document):
    """With one value replaced, or taken out."""
    document = deepcopy(document)
    slots = list(slots_in(document))
    node, key = slots[data.draw(st.integers(0, len(slots) - 1))]
    node[key] = data.draw(ANY_DATA)
    if node[key] is None:
        del node[key]
    return document


@given(
    st.integers(1, 200),
    st.integers(1, 1000),
    st.integers(1, 100),
    st.integers(-10_000, 10_000),
    st.sampled_from(["{}d{}x{}{:+}", "{}D{} ×{} {:+} energy", " {} d {} * {}\u00a0{:+}"]),
)
def test_dice_are_read_as_written(count, sides, multiplier, bonus, form):
    typed = form.format(count, sides, multiplier, bonus).replace("-", "\u2212")
    assert parse_dice(typed)[:4] == (count, sides, multiplier, bonus)


@given(made_of(*"0123456789dDx×*+-−/.,%e ", "99999999999", "energy"))
def test_dice_ranges_and_numbers(text):
    for parser in (parse_dice, parse_range):
        if found := or_none(parser, text):
            assert parser(str(found)) == found
    assert (number := or_none(parse_number, text)) is None or number.is_finite()


@given(made_of("own_hp", "distance", "not ", "<", ">=", "=", "≤", "!", " ", "0.5", "1e9", "%", "-", ","))
def test_conditions(text):
    or_none(vehenv.load_agent, {"lines": [{"do": "fire", "if": text}]}, "airship")


@given(st.lists(made_of(*".~!# …", "...."), max_size=4))
def test_maps(rows):
    if encounter := or_none(vehenv.load_encounter, DUEL | {"map": {"rows": rows}}):
        width, height = vehenv.Battle(encounter, 0).view()["map"]
        assert width * height == sum(map("".join(rows).replace("…", "...").count, ".~!#"))


@given(
    st.binary(max_size=20)
    | made_of(*"\n\t :-,[]{}#|>?\"'\\", "a", "&a ", "*a", "<<: ", "!!", "%YAML 1.", "---", "\\U", "F" * 8, "\u00a0")
)
def test_yaml(typed):
    if place := or_none(parse, typed if isinstance(typed, bytes) else typed.encode(), "file.yaml"):
        json.dumps(plain(place.node), ensure_ascii=False).encode()


@pytest.mark.parametrize("ruleset", RULESETS)
@given(data=st.data())
def test_an_encounter_with_any_value_plays_and_saves_or_is_refused(ruleset, data):
    starter = typed_in(get_ruleset(ruleset).stock / "starters/encounter.yaml")
    saves_if_loaded(or_none(vehenv.load_encounter, mutated(data, starter)))


@given(st.sampled_from(["cloudgate-toll", "storm-dragon", "ninety-seconds", "bounty-in-the-belt"]), st.data())
def test_stories_abilities_and_creatures_with_any_value(name, data):
    saves_if_loaded(or_none(vehenv.load_encounter, mutated(data, typed_in(Path(f"configs/encounters/{name}.yaml")))))


@given(
    st.sampled_from(["hp", "ac", "speed", "size", "damage_threshold", "flees_at", "weapons"]),
    made_of(*"0123456789()+-/,.%d ", "ft", "feet", "mph", "fly ", "squares", "to hit", "range ", "Hit: ", "(armor)"),
)
def test_figures_as_a_stat_block_prints_them(key, text):
    value = [{"name": "Gun", "damage": text}, {"name": "Bow", "damage": "1d6", "range": text}][len(text) % 2 :][:1]
    ship = {"base": "scout_skiff", key: value if key == "weapons" else text}
    saves_if_loaded(or_none(vehenv.load_encounter, DUEL | {"players": {"ships": [ship]}}))


@given(st.sampled_from(MAPS), st.data())
def test_an_exported_map_with_any_value(export, data):
    saves_if_loaded(or_none(exports.load, {"from": "map.json"}, {"map.json": mutated(data, export)}))


@given(st.sampled_from([vehicle(BALLISTA), OLD, plain(parse(PARTY, "party.yaml").node)]), st.data())
def test_an_exported_vehicle_or_a_party_with_any_value(export, data):
    saves_if_loaded(or_none(exports.load, None, {"ours.json": mutated(data, export)}, [{"from": "ours.json"}]))


@given(st.sampled_from(["PNG", "JPEG", "WEBP"]), st.integers(0, 400), st.binary(max_size=4), st.booleans())
def test_a_corrupt_picture(kind, at, noise, is_cut):
    sound = exports.picture(120, 80, kind)
    spoilt = sound[:at] + noise + sound[at + len(noise) :] * (not is_cut)
    saves_if_loaded(or_none(exports.load, {"picture": "sky.png", "grid": 10}, {"sky.png": spoilt}))


@given(st.data())
def test_a_playbook_with_any_value(data):
    stock = typed_in(get_ruleset("starship").stock / "playbooks/drilled.yaml")
    or_none(vehenv.load_agent, mutated(data, stock), "starship")


@given(st.data())
def test_a_sweep_with_any_value(data):
    or_none(plan_sweep, mutated(data, SWEEP))


@given(st.data())
def test_a_stress_config_with_any_value(data):
    or_none(plan_stress, mutated(data, STRESS))


def replayed(text):
    return vehenv.Battle.from_save(parse_save(text, "save.json"), "save.json").view()


@given(st.data())
def test_a_save_with_any_value(data):
    or_none(replayed, json.dumps(mutated(data, json.loads(SAVE))).encode())


@given(st.integers(0, len(SAVE) - 3), st.binary(max_size=2))
def test_a_save_cut_short_is_refused_and_a_corrupt_one_does_no_harm(at, noise):
    assert or_none(replayed, SAVE[:at]) is None
    or_none(replayed, SAVE[:at] + noise + SAVE[at + 1 :])
