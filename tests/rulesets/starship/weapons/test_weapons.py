"""The weapon table, direct fire, area fire and Autofire."""

import pytest

from tests.rulesets.starship.scenes import (
    ON_RAIDER,
    PERSONAL,
    armed,
    craft,
    duel,
    raider,
    saves,
    shape,
    told,
    turn_of,
)
from tests.scenes import AT_RAIDER, AT_WAYFARER, bonus, lost, needed, of_crew, preview, refusal, rolls, ship, sky

# Damage, type, range in feet and in space, area in feet and in space, notes.
TABLE = {
    "medium blaster": ("3d10 x2", "energy", (1000, 4000), "2/8", (20, 1), ""),
    "ion cannon": ("3d12 x2", "ion", (1800, 12000), "4/20", (0, 0), ""),
    "laser cannon": ("4d10 x2", "energy", (1000, 5000), "2/10", (0, 0), ""),
    "heavy laser": ("6d12 x2", "energy", (1500, 8000), "3/15", (10, 0), ""),
    "grenade launcher": ("5d6", "blast", (300, 1200), "0/0", (30, 0), ""),
    "missile launcher": ("8d10 x2", "blast", (2000, 10000), "6/30", (60, 2), "A"),
    "rocket launcher": ("8d12 x2", "blast", (2000, 10000), "5/25", (60, 2), "A"),
    "photon torpedo": ("10d10 x3", "energy", (2000, 10000), "6/30", (30, 1), "AB"),
    "tractor beam": (None, None, (1500, 10000), "5/25", (0, 0), ""),
    "turboblaster": ("5d8 x4", "energy", (1000, 4000), "2/10", (60, 2), "A"),
    "turboion": ("5d10 x4", "ion", (2000, 10000), "5/25", (15, 1), "AB"),
    "turbolaser": ("6d12 x4", "energy", (3000, 15000), "8/40", (20, 1), "AB"),
}
BLASTER = armed("medium blaster")


def capital(weapon, foe=None, **keys):
    return duel(armed(weapon, base="corvette"), foe, **keys)


@pytest.mark.rule("STR-09", "STR-34", "STR-35", "STR-36", "STR-42")
@pytest.mark.parametrize("name", TABLE)
def test_the_weapon_table_at_both_scales(name):
    damage, damage_type, feet, reach, area, notes = TABLE[name]
    space, personal = (ship(capital(name, scale=scale))["weapons"][0] for scale in ("space", "personal"))
    assert (space["type"], space["autofire"]) == (damage_type, name == "medium blaster")
    assert space["damage"] == personal["damage"] == (damage or "0")
    assert space["shots"] == (3 if name.split()[0] in ("missile", "rocket", "photon") else None)
    assert (space["range"], space["area"], space["minimum_range"]) == (reach, area[1], len(notes))
    assert personal["range"] == f"{feet[0] // 50}/{feet[1] // 50}"
    assert (personal["area"], personal["minimum_range"]) == (-(-area[0] // 50), 10 * len(notes))


@pytest.mark.rule("STR-34")
def test_grenades_are_unusable_in_space():
    battle = duel(armed("grenade"))
    assert [refusal(battle, "fire", **AT_RAIDER), refusal(battle, "fire_area", **ON_RAIDER)] == ["STR-34"] * 2
    assert "unusable in space" in str(battle.encounter.warnings[0])


@pytest.mark.rule("STR-34")
@pytest.mark.parametrize(("scale", "normal", "long"), [("space", 2, 8), ("personal", 6, 24)])
def test_range(scale, normal, long):
    def apart(squares):
        own = armed("medium blaster" if scale == "space" else "grenade", at=[0, 10])
        return duel(own, {"at": [squares, 10]}, scale=scale)

    edges = [preview(apart(squares), "fire", **AT_RAIDER).edge for squares in (normal, normal + 1, long)]
    assert edges == [None, "disadvantage", "disadvantage"]
    assert refusal(apart(long + 1), "fire", **AT_RAIDER) == "COM-16"


@pytest.mark.rule("STR-35", "STR-36")
@pytest.mark.parametrize(
    ("weapon", "foe", "edge", "ac"),
    [
        ("turboblaster", "bomber", "disadvantage", 14),
        ("turboblaster", "light_freighter", "disadvantage", 14),
        ("turboblaster", "corvette", None, 14),
        ("turboion", "bomber", "disadvantage", 19),
        ("turbolaser", "light_freighter", "disadvantage", 14),
        ("heavy laser", "bomber", None, 14),
    ],
)
def test_big_weapons_against_small_targets(weapon, foe, edge, ac):
    roll = preview(capital(weapon, foe), "fire", **AT_RAIDER)
    assert (roll.edge, roll.against) == (edge, ac)


@pytest.mark.rule("STR-36")
def test_note_b_does_not_add_to_other_cover():
    assert preview(capital("turbolaser", map=sky({(12, 10): "~"})), "fire", **AT_RAIDER).against == 16 + 5


@pytest.mark.rule("STR-35", "STR-36")
@pytest.mark.parametrize(
    ("weapon", "scale", "least", "rule"),
    [
        ("turboblaster", "space", 1, "STR-35"),
        ("turboblaster", "personal", 10, "STR-35"),
        ("turbolaser", "space", 2, "STR-36"),
        ("turbolaser", "personal", 20, "STR-36"),
    ],
)
def test_minimum_range(weapon, scale, least, rule):
    for gap, expected in ((least - 1, rule), (least, None)):
        battle = capital(weapon, {"at": [10 + gap, 10]}, scale=scale)
        assert refusal(battle, "fire", **AT_RAIDER) == expected
        assert refusal(battle, "fire_area", weapon=0, square=[10 + gap, 10]) == expected


@pytest.mark.rule("STR-40", "STR-41")
@pytest.mark.parametrize("role", ["operator", "gunner"])
def test_either_role_fires_with_its_own_skill_and_the_vehicles_intelligence(role):
    battle = duel(
        armed("laser", base="cruiser", crew=[{"role": each, "tier": "veteran"} for each in ("operator", "gunner")])
    )
    attack, damage = rolls(battle.play("fire", by=role, **AT_RAIDER, dice=[5, 10]))
    assert (attack.total, attack.result, shape(damage), damage.total) == (5 + 7 + 4, "hit", "4d10", 10 * 2 + 4)
    assert of_crew(battle, "has_action") == [role == "gunner", role == "operator"]
    assert refusal(battle, "fire", by="gunner" if role == "operator" else "operator", **AT_RAIDER) == "COM-24"


@pytest.mark.rule("STR-40")
def test_a_critical_hit_doubles_the_dice_and_not_the_ability():
    damage = rolls(duel().play("fire", **AT_RAIDER, dice=[20, 12]))[1]
    assert (shape(damage), damage.total) == ("10d10", 27)


@pytest.mark.rule("STR-42")
def test_ordnance_runs_out():
    battle = duel("strike_fighter")
    battle.play("fire_area", weapon=1, square=[20, 20], dice=[10])
    turn_of(battle, "Wayfarer")
    assert ship(battle)["weapons"][1]["shots"] == 0
    assert refusal(battle, "fire_area", weapon=1, square=[20, 20]) == "STR-42"


@pytest.mark.rule("STR-43", "STR-44")
@pytest.mark.parametrize(("d20", "edge"), [(2, "advantage"), (3, None), (20, None)])
def test_area_fire_attacks_ac_10_and_a_miss_helps_the_save(d20, edge):
    battle = duel(armed("missile"))
    attack, damage, save = rolls(battle.play("fire_area", **ON_RAIDER, dice=[d20, 10, 2]))
    assert (attack.against, shape(damage), save.edge, save.total, save.against) == (10, "8d10", edge, 14, 15)
    assert (attack.result, lost(battle)) == ("miss" if edge else "hit", 23 - 5)


@pytest.mark.rule("STR-43", "STR-44")
def test_an_area_reaches_east_and_south_and_hits_allies_with_one_roll():
    allies = [craft("Friend", [13, 11])]
    enemies = [craft(name, at) for name, at in (("West", [11, 10]), ("North", [12, 9]), ("Beyond", [14, 10]))]
    battle = duel(armed("missile"), allies=allies, enemies=enemies)
    battle.play("fire_area", **ON_RAIDER, dice=[15, 14, 3, 2])
    assert [lost(battle, name) for name in battle.view()["ships"]] == [0, 15 - 5, 31 - 5, 0, 0, 0]


@pytest.mark.rule("STR-35", "STR-43")
@pytest.mark.parametrize(("small", "edge"), [([13, 11], "disadvantage"), ([14, 11], None)])
def test_note_a_applies_if_the_area_covers_a_small_target(small, edge):
    battle = duel(armed("missile"), "corvette", enemies=[craft("Escort", small)])
    assert preview(battle, "fire_area", **ON_RAIDER).edge == edge


@pytest.mark.rule("STR-43")
def test_an_obstacle_on_the_line_is_total_cover_from_an_area():
    battle = duel(armed("missile"), {"at": [13, 11]}, map=sky({(12, 11): "#"}))
    assert "Nothing is caught in the area." in told(battle.play("fire_area", **ON_RAIDER, dice=[15]))


@pytest.mark.rule("STR-44")
def test_the_area_dc_follows_the_gunner_and_the_vehicle():
    battle = duel(armed("missile", intelligence=4, tier="elite"))
    assert saves(battle.play("fire_area", **ON_RAIDER, dice=[15, 8, 10]))[0].against == 8 + 4 + 9


@pytest.mark.rule("STR-45")
@pytest.mark.parametrize(("aim", "damage"), [(16, 123), (17, 61)])
def test_long_range_by_the_aim_square_gives_resistance_and_no_disadvantage(aim, damage):
    battle = duel(armed("missile"), {"base": "corvette", "at": [17, 10]})
    attack = rolls(battle.play("fire_area", weapon=0, square=[aim, 10], dice=[15, 60, 1]))[0]
    assert (attack.edge, lost(battle)) == (None, damage - 40 - 15)


@pytest.mark.rule("STR-47", "STR-52")
@pytest.mark.parametrize(
    ("weapon", "direct", "area"),
    [
        ("turboblaster", None, None),
        ("laser", None, "STR-47"),
        ("heavy laser", None, "STR-47"),
        ("medium blaster", None, "STR-47"),
        ("missile", "STR-52", None),
        ("tractor", "STR-47", "STR-47"),
    ],
)
def test_which_weapons_fire_directly_and_at_areas(weapon, direct, area):
    battle = capital(weapon)
    assert (refusal(battle, "fire", **AT_RAIDER), refusal(battle, "fire_area", **ON_RAIDER)) == (direct, area)


@pytest.mark.rule("STR-47")
def test_a_heavy_laser_has_an_area_at_personal_scale():
    assert refusal(capital("heavy laser", **PERSONAL), "fire_area", **ON_RAIDER) is None


@pytest.mark.rule("STR-48", "STR-50")
def test_autofire_takes_5_off_the_attack_for_two_more_dice():
    battle = duel(BLASTER)
    assert (bonus(preview(battle, "fire", **AT_RAIDER)), shape(needed(battle, "fire", [19], **AT_RAIDER))) == (
        7,
        "3d10",
    )
    attack, damage = rolls(battle.play("autofire", **AT_RAIDER, dice=[14, 10]))
    assert (bonus(attack), shape(damage), lost(battle), of_crew(battle, "has_action")) == (2, "5d10", 18, [False])
    assert refusal(duel(), "autofire", **AT_RAIDER) == "STR-48"


@pytest.mark.rule("STR-49")
def test_bracing_halves_speed_eases_autofire_and_exposes_until_the_next_turn():
    battle = duel(BLASTER)
    battle.play("brace", dice=[])
    assert (ship(battle)["movement_left"], bonus(preview(battle, "autofire", **AT_RAIDER))) == (3, 7 - 2)
    assert refusal(battle, "brace") == "COM-42"
    turn_of(battle, "Raider")
    assert preview(battle, "fire", **AT_WAYFARER).edge == "advantage"
    turn_of(battle, "Raider")
    assert (preview(battle, "fire", **AT_WAYFARER).edge, ship(battle)["speed"]) == (None, 6)


@pytest.mark.rule("STR-49")
@pytest.mark.parametrize(("squares", "rule"), [(3, None), (4, "STR-49")])
def test_bracing_is_illegal_after_moving_over_half_speed(squares, rule):
    battle = duel(BLASTER)
    battle.play("move", square=[10, 10 - squares])
    assert refusal(battle, "brace") == rule


@pytest.mark.rule("STR-51")
@pytest.mark.parametrize(("dice", "hull"), [([7], 0), ([8, 10, 2], 18), ([8, 10, 3], 6)])
def test_autofire_affects_its_area_on_a_total_of_10(dice, hull):
    battle = duel(BLASTER)
    events = battle.play("autofire_area", **ON_RAIDER, dice=dice)
    assert [shape(roll) for roll in rolls(events)] == ["1d20", "3d10", "1d20"][: len(dice)]
    assert (lost(battle), raider(battle)["condition"]) == (hull, "normal")
