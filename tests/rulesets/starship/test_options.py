"""Every value of every named option, and some of the numbers (COM-38)."""

import pytest

from tests.rulesets.starship.scenes import (
    ADJACENT,
    ON_RAIDER,
    PERSONAL,
    REELING,
    STUNNED,
    armed,
    deal,
    dogfight,
    duel,
    exact,
    raider,
    saves,
    shape,
    stun,
    told,
    turn_of,
    wing,
)
from tests.scenes import AT_RAIDER, AT_WAYFARER, bonus, lost, needed, preview, refusal, rolls, ship, sky


@pytest.mark.rule("STR-02")
@pytest.mark.parametrize(
    ("value", "rows"), [("interpolate", [(60, "8d10"), (72, "10d10")]), ("shift", [(70, "10d10"), (82, "12d12")])]
)
def test_massive_row(value, rows):
    battle = duel("corvette", "frigate", options={"massive_row": value})
    assert [(each["threshold"], each["collision"]) for each in (ship(battle), raider(battle))] == rows


@pytest.mark.rule("STR-09", "STR-30")
@pytest.mark.parametrize(("altitude", "dice"), [(35, "3d6"), (500, "20d6"), (501, None)])
def test_altitude(altitude, dice):
    battle = duel(foe=REELING, options={"altitude": altitude}, **PERSONAL)
    falls = [shape(roll) for roll in rolls(battle.improvise(ship="Raider", damage=29)) if roll.sides == 6]
    assert falls == ([dice] if dice else [])


@pytest.mark.rule("STR-12")
@pytest.mark.parametrize(
    ("value", "damage", "condition"),
    [("net", 56, "normal"), ("before_hardness", 55, "normal"), ("before_hardness", 56, "reeling")],
)
def test_threshold_basis(value, damage, condition):
    battle = duel(exact(), "strike_fighter", options={"threshold_basis": value})
    deal(battle, damage)
    assert (lost(battle), raider(battle)["condition"]) == (damage - 25, condition)


@pytest.mark.rule("STR-13")
@pytest.mark.parametrize(("value", "expected"), [("minus_two", (5, None)), ("disadvantage", (7, "disadvantage"))])
@pytest.mark.parametrize(("verb", "parameters"), [("fire", AT_RAIDER), ("dodge", {})])
def test_reeling_effect(value, expected, verb, parameters):
    roll = preview(duel(REELING, options={"reeling_effect": value}), verb, **parameters)
    assert (bonus(roll), roll.edge) == expected


@pytest.mark.rule("STR-15")
@pytest.mark.parametrize(("value", "attack", "theirs"), [(True, "advantage", []), (False, None, ["disadvantage"])])
def test_stunned_helpless(value, attack, theirs):
    battle = duel(armed("laser", "missile", "tractor"), STUNNED, options={"stunned_helpless": value})
    assert preview(battle, "fire", **AT_RAIDER).edge == attack
    assert [save.edge for save in saves(battle.play("fire_area", weapon=1, square=[12, 10]))] == theirs
    assert [roll.edge for roll in rolls(battle.play("tractor", weapon=2, ship="Raider"))[1:]] == theirs


@pytest.mark.rule("STR-31")
@pytest.mark.parametrize(
    ("value", "dice", "shapes", "own", "words"),
    [
        ("mover", [12], ["4d8"], 1, "That is halved, to 6."),
        ("other_party", [12, 15], ["4d8", "5d10"], 2, "The damage to Wayfarer is halved, to 7."),
    ],
)
def test_collision_dice(value, dice, shapes, own, words):
    battle = duel(foe=ADJACENT | {"size": "gargantuan"}, options={"collision_dice": value})
    battle.play("ram", ship="Raider", dice=[1])
    events = battle.play("pass", dice=dice + [20] * (own - 1))
    assert [shape(roll) for roll in rolls(events)][: len(shapes)] == shapes
    assert (lost(battle, "Wayfarer"), lost(battle), words in told(events)) == (own, 1, True)


@pytest.mark.rule("STR-38")
@pytest.mark.parametrize(("value", "hull"), [("none", 15), ("ignores_hardness", 20)])
def test_heavy_damage_is_for_weapons_and_not_collisions(value, hull):
    battle = duel(exact(), map=sky({(10, 9): "!"}), options={"heavy_damage": value})
    deal(battle, 20)
    battle.play("step", dir="n", dice=[20] * 4)
    assert (lost(battle), lost(battle, "Wayfarer")) == (hull, 15)


@pytest.mark.rule("STR-40")
@pytest.mark.parametrize(("value", "damage"), [("after_multiplier", 23), ("before_multiplier", 26)])
def test_damage_bonus(value, damage):
    battle = duel(options={"damage_bonus": value})
    battle.play("fire", **AT_RAIDER, dice=[15, 10])
    assert lost(battle) == damage - 5


@pytest.mark.rule("STR-42")
@pytest.mark.parametrize(("value", "rule"), [(True, "STR-42"), (False, None)])
def test_limited_ammunition(value, rule):
    battle = duel(armed({"base": "rocket", "shots": 1}), options={"limited_ammunition": value})
    battle.play("fire_area", weapon=0, square=[20, 20])
    turn_of(battle, "Wayfarer")
    assert refusal(battle, "fire_area", **ON_RAIDER) == refusal(battle, "lock", **AT_RAIDER) == rule


@pytest.mark.rule("STR-47")
@pytest.mark.parametrize(
    ("value", "direct", "area"), [("both", None, None), ("area_only", "STR-47", None), ("direct_only", None, "STR-47")]
)
def test_area_weapon_modes(value, direct, area):
    own = armed("turboblaster", "missile", "grenade", "medium blaster", "laser", base="corvette")
    battle = duel(own, {"at": [20, 10]}, options={"area_weapon_modes": value}, **PERSONAL)

    def tried(verb, weapon):
        return refusal(battle, verb, weapon=weapon, **{"square": [20, 10]} if "area" in verb else {"ship": "Raider"})

    assert (tried("fire", 0), tried("fire_area", 0)) == (direct, area)
    unaffected = [
        ("fire_area", 1),
        ("lock", 1),
        ("fire", 2),
        ("fire_area", 2),
        ("fire", 3),
        ("autofire_area", 3),
        ("fire", 4),
    ]
    assert {tried(*each) for each in unaffected} == {None}


@pytest.mark.rule("STR-49")
@pytest.mark.parametrize(("value", "edge"), [("when_braced", None), ("always", "advantage")])
def test_autofire_exposes(value, edge):
    battle = duel(armed("medium blaster"), options={"autofire_exposes": value})
    events = battle.play("autofire", **AT_RAIDER, dice=[2])
    assert ("Attacks on Wayfarer have advantage" in told(events)) == bool(edge)
    turn_of(battle, "Raider")
    assert preview(battle, "fire", **AT_WAYFARER).edge == edge


@pytest.mark.rule("STR-64")
@pytest.mark.parametrize(("value", "after"), [(False, (12, 10)), (True, (2, 5))])
def test_shields_stop_maneuver_damage(value, after):
    battle = duel({"shields": 10}, options={"shields_stop_maneuver_damage": value})
    battle.play("dodge", dice=[1, 12])
    assert (lost(battle, "Wayfarer"), ship(battle)["shields"]) == after


@pytest.mark.rule("STR-67")
@pytest.mark.parametrize(("value", "edge"), [("actor", "disadvantage"), ("actor_and_operator", None)])
def test_maneuver_penalty_spares(value, edge):
    battle = duel({"crew": ["operator", "gunner", "droid"]}, options={"maneuver_penalty_spares": value})
    battle.play("dodge", by="droid", dice=[20])
    assert [preview(battle, "fire", by=role, **AT_RAIDER).edge for role in ("operator", "gunner")] == [
        edge,
        "disadvantage",
    ]


@pytest.mark.rule("STR-96")
@pytest.mark.parametrize(("value", "plus"), [("as_two", 1), ("as_four", 2)])
def test_three_ship_wing(value, plus):
    battle = wing([20] * 3, options={"three_ship_wing": value})
    assert (ship(battle, "Red 3")["ac"], bonus(preview(battle, "fire", **AT_RAIDER))) == (16 + plus, 7 + plus)


@pytest.mark.rule("COM-38")
@pytest.mark.parametrize(
    ("option", "verb", "parameters"),
    [
        ("dash_dc", "dash", {}),
        ("dodge_dc", "dodge", {}),
        ("increase_speed_dc", "increase_speed", {}),
        ("fire_area_dc", "fire_area", {"weapon": 1, "square": [12, 10]}),
        ("autofire_area_dc", "autofire_area", ON_RAIDER),
        ("spotter_dc", "attack_run", {"weapon": 1, "dir": "e"}),
        ("reroute_dc", "reroute", {}),
        ("rushed_dc", "reroute", {"mode": "rushed"}),
        ("restore_shields_dc", "restore_shields", {}),
        ("jury_rig_dc", "jury_rig", {}),
        ("patch_dc", "patch", {}),
    ],
)
def test_dcs(option, verb, parameters):
    own = armed("medium blaster", "rocket", size="large", shields=10, traits=["spotter"])
    assert preview(duel(own, options={option: 23}), verb, **parameters).against == 23


@pytest.mark.rule("COM-38")
def test_the_numbers_of_sizes_and_weapons():
    options = {
        "base_ac": 12,
        "base_threshold": 20,
        "size_modifiers": [0, 1, 3, 4, 6, 8, 10, 12, 15],
        "huge_collision_dice": "9d4",
        "laser_cannon_dice": "2d6 x3",
        "laser_cannon_feet": [400, 900],
        "feet_per_square": 100,
        "linked_dice": [3, 5],
    }
    seen = ship(duel(options=options, **PERSONAL))
    assert (seen["ac"], seen["threshold"], seen["collision"]) == (12 - 3 + 5 + 3, 20 + 4 + 15, "9d4")
    assert (seen["weapons"][0]["damage"], seen["weapons"][0]["range"]) == ("5d6 x3", "4/9")


@pytest.mark.rule("COM-38")
def test_the_numbers_of_damage():
    battle = duel(exact("ion"), {"shields": 10}, options={"shield_loss": 7, "ion_multiplier": 3, "reeling_penalty": 4})
    deal(battle, 25)
    turn_of(battle, "Raider")
    assert (raider(battle)["shields"], bonus(preview(battle, "dodge"))) == (3, 7 - 4)


@pytest.mark.rule("COM-38")
def test_the_numbers_of_autofire_and_maneuvers():
    options = {"autofire_bonus": -1, "autofire_dice": 4, "hit_dice_per_strain_die": 2, "strain_die_sides": 4}
    battle = duel(armed("medium blaster"), options=options)
    assert bonus(preview(battle, "autofire", **AT_RAIDER)) == 6
    assert [shape(needed(battle, "autofire", [15], **AT_RAIDER)), shape(needed(battle, "dash", [1]))] == ["7d10", "4d4"]


@pytest.mark.rule("COM-38")
def test_the_numbers_of_movement():
    battle = dogfight(options={"dogfight_speed_percent": 100})
    turn_of(battle, "Wayfarer", [20, 1])
    assert ship(battle)["movement_left"] == 6
    assert "800 feet above" in told(stun(duel(options={"fall_feet": [200, 300]}, **PERSONAL)))
