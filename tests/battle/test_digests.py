"""A save that is damaged, or that no longer plays as it did, is named as such and never opens as another battle."""

import json
from random import Random

import pytest

import vehenv
from tests.scenes import AT_RAIDER, AT_WAYFARER, duel, sky
from vehenv.files.saves import dump_save, parse_save


@pytest.fixture
def played(battle):
    battle.play("fire", **AT_RAIDER)
    battle.play("move", square=[10, 12])
    battle.improvise(ship="Raider", damage=7, note="a stunt")
    battle.play("end_turn")
    battle.play("fire", **AT_WAYFARER, dice=[15, 30])
    battle.play("end_turn")
    battle.undo()
    return battle


def opened(data):
    return vehenv.Battle.from_save(parse_save(data, "save.json"), "save.json")


def edited(battle, **keys):
    return json.dumps(json.loads(dump_save(battle.to_save())) | keys).encode()


def test_no_flipped_bit_opens_as_another_battle(played):
    whole, random, refused = dump_save(played.to_save()), Random(0), 0
    for _ in range(150):
        data = bytearray(whole)
        data[random.randrange(len(data))] ^= 1 << random.randrange(8)
        try:
            assert dump_save(opened(bytes(data)).to_save()) == whole
        except vehenv.InputError:
            refused += 1
    assert refused > 100


def test_an_edited_save_is_named_and_opens_once_its_digest_is_gone(played):
    with pytest.raises(vehenv.InputError, match=r"damaged, or was edited.*remove its `digest`"):
        opened(edited(played, undone=2))
    assert opened(edited(played, undone=2, digest=None)).redoable == 2


def test_a_rule_that_has_drifted_is_named(played, monkeypatch):
    data, build = dump_save(played.to_save()), vehenv.battle.battle.build_encounter
    drifted = {"tier_proficiencies": [2, 3, 3, 4]}
    monkeypatch.setattr(vehenv.battle.battle, "build_encounter", lambda root, files, _: build(root, files, drifted))
    with pytest.raises(vehenv.InputError, match="lead to another battle"):
        opened(data)


def test_an_old_save_keeps_its_old_results_when_it_is_saved_again():
    battle = duel(map=sky({(11, 10): "~"}))
    battle.play("take_cover", dice=[11])
    battle.play("end_turn")
    battle.play("fire", **AT_WAYFARER, dice=[2])
    old = opened(edited(battle, format=1, digest=None))
    again = opened(dump_save(old.to_save()))
    assert [each.log[-1].roll.against for each in (battle, old, again)] == [16 + 2 + 2, 16 + 2, 16 + 2]
    assert again.to_save().format == 2
