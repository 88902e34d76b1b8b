"""Sizes, the figures that follow from them, crews, and the stock vehicles."""

from collections import Counter

import pytest

from tests.rulesets.starship.scenes import ADJACENT, PERSONAL, armed, craft, duel, fleets, raider, saves, turn_of
from tests.scenes import AT_RAIDER, bonus, encounter, of_crew, preview, refusal, rolls, ship, sky
from vehenv import Battle

SIZES = [
    ("medium", 0, 5, "2d6"),
    ("large", 1, 10, "3d6"),
    ("huge", 2, 15, "4d8"),
    ("gargantuan", 4, 20, "5d10"),
    ("colossal", 6, 30, "7d10"),
    ("massive", 8, 40, "8d10"),
    ("behemoth", 10, 50, "10d10"),
    ("leviathan", 12, 75, "12d20"),
    ("dreadnaught", 15, 100, "20d20"),
]
FIGURES = ("size", "hp", "hit_dice", "ac", "threshold", "shields", "hardness")
FIGURES += ("strength", "dexterity", "intelligence", "speed", "senses", "grapple")
STAT_LINES = {
    "speeder": ("large", 110, 4, 14, 22, 0, 0, 2, 3, 0, 5, 10, 3),
    "interceptor": ("huge", 200, 8, 16, 29, 0, 5, 4, 4, 2, 6, 14, 6),
    "strike_fighter": ("gargantuan", 230, 10, 15, 36, 20, 5, 6, 4, 2, 5, 14, 10),
    "bomber": ("gargantuan", 280, 12, 14, 37, 20, 5, 7, 2, 2, 4, 14, 11),
    "light_freighter": ("colossal", 360, 16, 14, 48, 25, 10, 8, 3, 1, 4, 13, 14),
    "corvette": ("massive", 900, 24, 14, 60, 40, 15, 10, 2, 2, 3, 15, 18),
    "frigate": ("behemoth", 1600, 32, 14, 72, 60, 20, 12, 1, 3, 2, 16, 22),
    "cruiser": ("leviathan", 2400, 48, 14, 100, 80, 25, 15, 0, 4, 2, 18, 27),
}
LOAD_OUTS = {
    "speeder": ("medium blaster, grenade launcher", {}),
    "interceptor": ("twin laser cannon", {}),
    "strike_fighter": ("quad laser cannon, missile launcher (1)", {"droid": 1}),
    "bomber": ("laser cannon, ion cannon, photon torpedo (2)", {"gunner": 1}),
    "light_freighter": ("quad laser cannon, laser cannon", {"gunner": 1, "system_operator": 1}),
    "corvette": ("turboblaster 1, turboblaster 2, heavy laser", {"gunner": 3, "system_operator": 1}),
    "frigate": (
        "turbolaser 1, turbolaser 2, turboion, quad laser cannon, tractor beam",
        {"gunner": 4, "system_operator": 1},
    ),
    "cruiser": (
        "twin turbolaser 1, twin turbolaser 2, twin turbolaser 3, turboion, quad laser cannon, tractor beam",
        {"gunner": 5, "system_operator": 2},
    ),
}


@pytest.mark.rule("STR-02", "STR-03", "STR-04", "STR-05", "STR-06")
@pytest.mark.parametrize(("size", "modifier", "threshold_bonus", "collision"), SIZES)
def test_what_follows_from_size(size, modifier, threshold_bonus, collision):
    battle = duel({"size": size, "armor": 9, "agility": 0, "strength": 7, "dexterity": 1})
    seen = ship(battle)
    assert (seen["ac"], seen["threshold"], seen["collision"]) == (19 - modifier, 17 + threshold_bonus, collision)
    assert bonus(preview(battle, "dodge")) == 5 + 1 - modifier


@pytest.mark.rule("STR-03")
def test_initiative_is_the_operators_ability_less_size():
    loaded = encounter([craft("Wayfarer", tier="elite")], [craft("Raider", base="frigate")], ruleset="starship")
    battle = Battle(loaded, dice=[8, 17])
    assert [roll.total for roll in rolls(battle.log)] == [8 + 5 - 2, 17 + 3 - 10]
    assert battle.view()["turn_order"] == ["Wayfarer", "Raider"]


@pytest.mark.rule("STR-04", "STR-116")
@pytest.mark.parametrize(
    ("base", "green", "elite"),
    [
        ("speeder", 12, 16),
        ("interceptor", 14, 18),
        ("strike_fighter", 13, 17),
        ("bomber", 13, 14),
        ("light_freighter", 13, 14),
        ("corvette", 14, 14),
        ("frigate", 14, 14),
        ("cruiser", 14, 14),
    ],
)
def test_agility_caps_what_the_operator_adds_to_ac(base, green, elite):
    battle = duel({"base": base, "tier": "green"}, {"base": base, "tier": "elite"}, **PERSONAL)
    assert (ship(battle)["ac"], raider(battle)["ac"]) == (green, elite)


@pytest.mark.rule("STR-116", "STR-117")
@pytest.mark.parametrize("base", STAT_LINES)
def test_stock_vehicles(base):
    battle = duel(base, **PERSONAL)
    seen, (weapons, crew) = ship(battle), LOAD_OUTS[base]
    assert tuple(seen[key] for key in FIGURES) == STAT_LINES[base]
    assert seen["traits"] == (["ground", "open"] if base == "speeder" else [])
    listed = [each["name"] + (f" ({each['shots']})" if each["shots"] else "") for each in seen["weapons"]]
    assert ", ".join(listed) == weapons
    assert Counter(of_crew(battle, "role")) == {"operator": 1, **crew}
    assert not battle.encounter.warnings


@pytest.mark.rule("STR-07", "STR-46")
@pytest.mark.parametrize(
    ("foe", "scale", "save"),
    [("bomber", "space", 3 + 5), ("light_freighter", "space", 2), ("bomber", "personal", 3)],
)
def test_only_a_starfighter_in_space_has_cover_from_areas(foe, scale, save):
    battle = duel("strike_fighter", {"base": foe, "at": [22, 10]}, scale=scale)
    (roll,) = saves(battle.play("fire_area", weapon=1, square=[22, 10], dice=[15, 8, 10]))
    assert bonus(roll) == save


@pytest.mark.rule("STR-08")
@pytest.mark.parametrize("scale", ["space", "personal"])
@pytest.mark.parametrize(
    ("own", "foe", "rule"),
    [
        ("interceptor", "interceptor", None),
        ("light_freighter", "cruiser", None),
        ("corvette", "light_freighter", None),
        ("corvette", "corvette", "COM-11"),
    ],
)
def test_only_two_massive_vehicles_cannot_share_a_square(own, foe, rule, scale):
    assert refusal(duel(own, {"base": foe, **ADJACENT}, scale=scale), "step", dir="e") == rule


@pytest.mark.rule("STR-08")
def test_a_shared_square_is_range_0():
    battle = duel(foe={"at": [10, 10]})
    assert battle.facts("fire", **AT_RAIDER)["distance"] == 0
    assert preview(battle, "fire", **AT_RAIDER).edge is None


@pytest.mark.rule("STR-09", "STR-63")
@pytest.mark.parametrize(("keys", "scale"), [({}, "space"), (PERSONAL, "personal")])
def test_a_vehicle_moves_its_speed_each_round_at_either_scale(keys, scale):
    battle = duel(**keys)
    assert battle.view()["scale"] == scale
    assert refusal(battle, "move", square=[3, 10]) == "COM-12"
    battle.play("move", square=[4, 10])
    assert refusal(battle, "step", dir="w") == "COM-12"
    turn_of(battle, "Wayfarer")
    assert ship(battle)["movement_left"] == 6


@pytest.mark.rule("STR-01")
def test_the_operator_stands_in_only_for_a_missing_system_operator():
    assert refusal(duel(), "scan", by="operator") is None
    battle = duel({"crew": ["operator", {"role": "system_operator", "hp": 1}]}, map=sky({(10, 9): "!"}))
    assert refusal(battle, "scan", by="operator") == "STR-01"
    battle.play("step", dir="n", dice=[10, 1, 1])
    assert of_crew(battle, "hp") == [28, 0]
    assert refusal(battle, "scan", by="operator") is None


@pytest.mark.rule("STR-01", "STR-40", "STR-115", "STR-119")
@pytest.mark.parametrize(
    ("role", "allowed"),
    [
        ("gunner", "fire autofire autofire_area lock fire_area tractor"),
        ("system_operator", "toggle_shields reroute restore_shields jury_rig patch scan"),
        ("droid", "dash dodge increase_speed hide toggle_shields reroute restore_shields jury_rig patch scan aid"),
        ("passenger", ""),
    ],
)
def test_what_each_role_may_do(role, allowed):
    own = armed("medium_blaster", "missile", "tractor", shields=10, traits=["stealth"], crew=["pilot", role])
    battle = duel(own, ADJACENT, map=sky({}, 13, 13))
    name = of_crew(battle, "name")[1]
    assert {order.verb for order in battle.orders() if order.by == name} == {"take_role", *allowed.split()}


@pytest.mark.rule("STR-115", "STR-119")
@pytest.mark.parametrize(("mate", "rule", "dice"), [("droid", None, [15, 8, 20]), ("gunner", "STR-119", [15, 8])])
def test_only_a_droid_flies_on_when_the_operator_is_out(mate, rule, dice):
    battle = duel(armed("missile", **ADJACENT), {"crew": [{"role": "operator", "hp": 1}, mate]})
    battle.play("ram", ship="Raider", dice=[20])
    battle.play("pass", dice=[10, 20, 1, 20])
    while battle.view()["prompt"]:
        battle.play("pass")
    battle.play("move", square=[10, 10])
    turn_of(battle, "Raider")
    assert refusal(battle, "step", dir="n") == rule
    turn_of(battle, "Wayfarer")
    assert len(saves(battle.play("fire_area", weapon=0, square=[12, 10], dice=dice))) == len(dice) - 2


@pytest.mark.rule("STR-114")
def test_a_droid_can_be_the_operator():
    battle = fleets([craft("Wayfarer", crew=[{"name": "R4", "roles": ["operator", "droid"]}])], [craft("Raider")])
    assert [refusal(battle, "fire", by="R4", **AT_RAIDER), refusal(battle, "scan", by="R4")] == [None, None]


@pytest.mark.rule("STR-03", "STR-13", "STR-14")
def test_reeling_and_stunned_count_for_initiative():
    ships = [craft(name, condition=name) for name in ("normal", "reeling", "stunned")]
    battle = Battle(encounter(ships[:1], ships[1:], ruleset="starship"), dice=[15, 10, 5])
    assert [(roll.total, roll.edge) for roll in rolls(battle.log)] == [(16, None), (9, None), (6, "disadvantage")]
