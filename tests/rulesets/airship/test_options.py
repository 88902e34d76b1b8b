"""Every value in the rules page's table of options."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    ENGINE,
    FIRST_GUN,
    HULL,
    SAVES,
    asked,
    bonus,
    damaged,
    duel,
    lost,
    needed,
    of_crew,
    preview,
    refusal,
    rolls,
    ship,
    state,
)
from vehenv import InputError

WORN = {"utility": [damaged("standard")]}


@pytest.mark.rule("AIR-13")
@pytest.mark.parametrize(("value", "skill"), [(False, 0), (True, 5)])
def test_flat_checks_add_skill(value, skill):
    battle = duel(WORN, options={"flat_checks_add_skill": value})
    checks = [preview(battle, verb) for verb in ("emergency_orders", "emergency_repair", "take_cover", "redline")]
    checks += [preview(battle, "repair", hardpoint=FIRST_GUN), preview(battle, "boost", crew="pilot")]
    _, hardpoint_check = rolls(battle.play("redline", dice=[1, 11]))
    assert [bonus(roll) for roll in [*checks, preview(battle, "brace")]] == [skill] * 7
    assert bonus(hardpoint_check) == 0


@pytest.mark.rule("AIR-17")
@pytest.mark.parametrize(
    ("value", "as_action", "dice", "prompt"),
    [("action", None, [15, 2], None), ("reaction", "AIR-17", [15], ("emergency_orders", "Raider", "Captain"))],
)
def test_orders_timing(value, as_action, dice, prompt):
    battle = duel(options={"orders_timing": value})
    assert refusal(battle, "emergency_orders") == as_action
    battle.play("called_shot", **AT_RAIDER, hardpoint=HULL, dice=dice)
    assert asked(battle) == prompt


@pytest.mark.rule("AIR-17")
@pytest.mark.parametrize(
    ("answer", "dice", "after"),
    [("emergency_orders", [11], "healthy"), ("emergency_orders", [10, 11], "damaged"), ("pass", [11], "damaged")],
)
def test_orders_as_a_reaction_come_before_the_check_and_cost_the_reaction(answer, dice, after):
    battle = duel({"crew": ["captain", "pilot"]}, options={"orders_timing": "reaction"})
    battle.play("redline", dice=[2])
    battle.play(answer, dice=dice)
    assert (asked(battle), state(battle, ENGINE)) == (None, after)
    assert (of_crew(battle, "has_action")[0], of_crew(battle, "has_reaction")[0]) == (True, answer == "pass")


@pytest.mark.rule("AIR-20")
@pytest.mark.parametrize(("value", "dice", "damage"), [("none", [15], 0), ("full", [15, 20], 25)])
def test_suppress_damage(value, dice, damage):
    battle = duel(options={"suppress_damage": value})
    battle.play("suppress", **AT_RAIDER, dice=dice)
    battle.play("end_turn")
    assert (lost(battle), preview(battle, "fire", weapon=0, ship="Wayfarer").edge) == (damage, "disadvantage")


@pytest.mark.rule("AIR-21")
@pytest.mark.parametrize(("value", "dice", "damage"), [("none", [15, 11], 0), ("full", [15, 20, 11], 25)])
def test_called_shot_damage(value, dice, damage):
    battle = duel(foe={"crew": ["pilot"]}, options={"called_shot_damage": value})
    battle.play("called_shot", **AT_RAIDER, hardpoint=HULL, dice=dice)
    assert (lost(battle), state(battle, HULL, "Raider")) == (damage, "damaged")


@pytest.mark.rule("AIR-22")
@pytest.mark.parametrize(("value", "count"), [("plus_two_dice", 7), ("normal", 5), ("double_dice", 10)])
def test_overload_damage(value, count):
    battle = duel(options={"overload_damage": value})
    assert needed(battle, "fire", **AT_RAIDER, dice=[15]).count == 5
    battle.play("overload", **AT_RAIDER, dice=[15, [3] * count])
    assert lost(battle) == 3 * count + 5


@pytest.mark.rule("AIR-24")
@pytest.mark.parametrize(
    ("value", "saves", "after"), [("destroys", SAVES, "destroyed"), ("stays_damaged", [], "damaged")]
)
def test_overload_damaged_weapon(value, saves, after):
    battle = duel({"utility": [damaged("standard"), "standard"]}, options={"overload_damaged_weapon": value})
    battle.play("overload", **AT_RAIDER, dice=[2, *saves])
    battle.play("overload", weapon=1, ship="Raider", dice=[2])
    assert [weapon["state"] for weapon in ship(battle)["weapons"]] == [after, "damaged"]


@pytest.mark.rule("AIR-24")
def test_overload_damaged_weapon_illegal():
    battle = duel({"utility": [damaged("standard"), "standard"]}, options={"overload_damaged_weapon": "illegal"})
    assert [refusal(battle, "overload", weapon=weapon, ship="Raider") for weapon in (0, 1)] == ["AIR-24", None]
    assert refusal(battle, "fire", **AT_RAIDER) is None


@pytest.mark.rule("AIR-28")
@pytest.mark.parametrize(("value", "expected"), [("member", [7, 5]), ("role", [7, 7])])
def test_boost_scope(value, expected):
    battle = duel(options={"boost_scope": value})
    battle.play("boost", crew="Gunner 1", dice=[11])
    assert [bonus(preview(battle, "fire", by=by, **AT_RAIDER)) for by in ("Gunner 1", "Gunner 2")] == expected
    assert bonus(preview(battle, "evade")) == 5


@pytest.mark.rule("AIR-33", "AIR-34")
@pytest.mark.parametrize(
    ("value", "dice", "speed"), [("on_success", [10, 2], 7), ("always", [10, 2], 9), ("always", [11], 9)]
)
def test_redline_speed(value, dice, speed):
    battle = duel(options={"redline_speed": value})
    battle.play("redline", dice=dice)
    assert ship(battle)["speed"] == speed


@pytest.mark.rule("AIR-35")
@pytest.mark.parametrize("value", [False, True])
@pytest.mark.parametrize(
    ("hull", "suited"),
    [
        *[(hull, "light") for hull in ("scout_skiff", "escort_frigate")],
        *[(hull, "heavy") for hull in ("war_brigantine", "battlecruiser", "dreadnought", "sky_fortress")],
    ],
)
def test_mount_matchups(value, hull, suited):
    mounts = ["light", "standard", "heavy", "siege"]
    own = {"class": "sky_fortress", "utility": mounts}
    battle = duel(own, {"class": hull, "utility": []}, options={"mount_matchups": value})
    bonuses = [bonus(preview(battle, "fire", weapon=mount, ship="Raider")) for mount in mounts]
    assert bonuses == [7 if value and mount == suited else 5 for mount in mounts]


@pytest.mark.rule("AIR-36")
@pytest.mark.parametrize(("hull", "mounts"), [("scout_skiff", ["siege"]), ("war_brigantine", ["siege"])])
def test_mount_limits(hull, mounts):
    own = {"class": hull, "utility": mounts}
    assert [each["mount"] for each in ship(duel(own, options={"mount_limits": False}))["weapons"]] == mounts
    with pytest.raises(InputError, match="AIR-36"):
        duel(own, options={"mount_limits": True})


@pytest.mark.rule("AIR-39")
@pytest.mark.parametrize(("value", "edge", "damage"), [("half_damage", None, 15), ("disadvantage", "disadvantage", 30)])
def test_damaged_weapon(value, edge, damage):
    battle = duel(WORN, options={"damaged_weapon": value})
    attack, _ = rolls(battle.play("fire", **AT_RAIDER, dice=[15, 25]))
    assert (attack.edge, lost(battle)) == (edge, damage)


@pytest.mark.rule("AIR-39")
def test_damaged_weapon_unusable():
    battle = duel({"utility": [damaged("standard"), "standard"]}, options={"damaged_weapon": "unusable"})
    assert refusal(battle, "fire", **AT_RAIDER) == "AIR-39"
    assert {order.weapon for order in battle.orders()} == {None, 1}


@pytest.mark.rule("AIR-43")
@pytest.mark.parametrize(("value", "saves"), [(True, 10), (False, 0)])
def test_morale(value, saves):
    battle = duel(WORN, {"current_hp": 126}, options={"morale": value})
    events = battle.play("overload", **AT_RAIDER, dice=[15, 7, *[1] * saves])
    assert len(rolls(events)) == 2 + saves
    assert preview(battle, "evade").edge == ("disadvantage" if value else None)
