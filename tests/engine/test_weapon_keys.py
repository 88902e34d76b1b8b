"""COM-62 to COM-64."""

import pytest

from tests.scenes import AT_RAIDER, crew_with, duel, lost, needed, next_round, refusal, ship


def armed(foe=None, **gun):
    return duel({"utility": [{"name": "Ballista", "damage": "2d10", **gun}]}, foe)


@pytest.mark.rule("COM-62")
def test_an_empty_launcher_says_so_and_can_be_reloaded_by_a_ruling():
    battle = armed(shots=1)
    assert "The Ballista is empty." in [event.text for event in battle.play("fire", **AT_RAIDER)]
    next_round(battle)
    assert refusal(battle, "fire", **AT_RAIDER) == "COM-62"
    battle.overrule("Wayfarer", weapon="Ballista", shots=3)
    battle.play("fire", **AT_RAIDER)
    assert ship(battle)["weapons"][0]["shots"] == 2


@pytest.mark.rule("COM-62")
@pytest.mark.parametrize(("face", "is_ready"), [(5, False), (6, True)])
def test_a_weapon_recharges(face, is_ready):
    battle = armed(recharge=6)
    battle.play("fire", **AT_RAIDER)
    battle.play("end_turn")
    battle.play("end_turn", dice=[face])
    assert (refusal(battle, "fire", **AT_RAIDER) is None) == is_ready


@pytest.mark.rule("COM-62")
@pytest.mark.parametrize(("piercing", "harm"), [(0, 9), (2, 11), (20, 12)])
def test_piercing_ignores_some_protection(piercing, harm):
    battle = armed({"hull": ["plating"]}, piercing=piercing)
    battle.play("fire", dice=[15, 12], **AT_RAIDER)
    assert lost(battle) == harm


@pytest.mark.parametrize(
    ("damage", "second", "harm"), [("3d10+2d6", (2, 6), 22), ("3d10 + 9 piercing plus 2d8 fire", (2, 8), 31)]
)
def test_damage_of_several_dice_asks_for_each_kind(damage, second, harm):
    battle = armed(damage=damage)
    roll = needed(battle, "fire", dice=[15, 14], **AT_RAIDER)
    battle.play("fire", dice=[15, 14, 8], **AT_RAIDER)
    assert ((roll.count, roll.sides), lost(battle)) == (second, harm)


@pytest.mark.rule("COM-63")
@pytest.mark.parametrize(("rolled", "harm"), [(9, 0), (10, 7)])
def test_a_hit_below_the_threshold_does_nothing_and_another_counts_in_full(rolled, harm):
    battle = armed({"damage_threshold": 10, "hull": ["plating"]})
    battle.play("fire", dice=[15, rolled], **AT_RAIDER)
    assert lost(battle) == harm


@pytest.mark.rule("COM-64")
def test_further_attacks_are_plain_ones_by_the_same_member():
    battle, fire = duel({"crew": crew_with("gunner", attacks=2)}), {"by": "Gunner 1", **AT_RAIDER}
    battle.play("fire", **fire)
    assert refusal(battle, "overload", **fire)
    assert refusal(battle, "fire", by="Gunner 2", **AT_RAIDER) == "COM-24"
    battle.play("fire", **fire)
    assert refusal(battle, "fire", **fire)
