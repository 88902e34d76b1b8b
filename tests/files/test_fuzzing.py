"""Our own parsers, on any input: they give a result that holds, or an error meant for the user.

`make fuzz` runs a hundred times as many examples, on new seeds.
"""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import vehenv
from tests.shipped import RULESETS
from vehenv.files.reading import parse, read
from vehenv.files.saves import parse_save
from vehenv.files.source import plain
from vehenv.files.values import Misfit, parse_dice, parse_number, parse_range
from vehenv.rulesets.ruleset import get_ruleset

pytestmark = pytest.mark.fuzz

DUEL = {"ruleset": "airship", "players": {"ships": ["scout_skiff"]}, "enemies": {"ships": ["scout_skiff"]}}
SAVE = Path("tests/stored/1/save.json").read_bytes()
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
    starter = plain(read(get_ruleset(ruleset).stock / "starters/encounter.yaml").node)
    if encounter := or_none(vehenv.load_encounter, mutated(data, starter)):
        battle = vehenv.Battle(encounter, 0)
        assert vehenv.Battle.from_save(battle.to_save(), "save").view() == battle.view()


def replayed(text):
    return vehenv.Battle.from_save(parse_save(text, "save.json"), "save.json").view()


@given(st.data())
def test_a_save_with_any_value(data):
    or_none(replayed, json.dumps(mutated(data, json.loads(SAVE))).encode())


@given(st.integers(0, len(SAVE) - 3), st.binary(max_size=2))
def test_a_save_cut_short_is_refused_and_a_corrupt_one_does_no_harm(at, noise):
    assert or_none(replayed, SAVE[:at]) is None
    or_none(replayed, SAVE[:at] + noise + SAVE[at + 1 :])
