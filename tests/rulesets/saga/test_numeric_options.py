"""COM-38: every number that a saga rule fixes can be changed."""

import pytest

from tests.rulesets.saga.scenes import MISS, RAMS, contact, crewed, duel, figures, finish, ram, vehicle
from tests.scenes import AT_RAIDER, bonus, encounter, lost, needed, preview, refusal, rolls, ship, sky
from vehenv import Battle

pytestmark = pytest.mark.rule("COM-38")

CHECKS = {
    "increase_speed": {},
    "analyze": {"ship": "Raider"},
    "evaluate": {"ship": "Raider"},
    "recharge": {},
    "recover": {},
}
DCS = {"increase_speed": 20, "analyze": 15, "evaluate": 15, "recharge": 20, "recover": 20}
DCS |= {"avoid_collision": 15, "repair": 20}
SIZES = ["large", "huge", "gargantuan", "colossal", "colossal_frigate", "colossal_cruiser", "colossal_station"]
WEAPONS = ["blaster", "laser", "heavy_laser", "battery"]


@pytest.mark.parametrize("name", DCS)
def test_each_dc_is_its_own_option(name):
    battle = contact({"tier": "veteran"}, options={f"{name}_dc": 17, "track_recovery": True})
    found = {verb: preview(battle, verb, **parameters).against for verb, parameters in CHECKS.items()}
    found["avoid_collision"] = rolls(ram(battle, 2, 4, avoid=2))[1].against
    found["repair"] = rolls(finish(battle).downtime("repair", ship="Wayfarer", dice=[1]))[0].against
    assert found == DCS | {name: 17}


@pytest.mark.parametrize(("size", "modifier"), list(zip(SIZES, [4, 3, 2, 1, 1, 1, 1], strict=True)))
def test_size_modifiers(size, modifier):
    sides = [vehicle("Wayfarer", size=size, dexterity=0)], [vehicle("Raider")]
    battle = Battle(encounter(*sides, ruleset="saga", options={"size_modifiers": [4, 3, 2, 1]}), dice=[20, 1])
    assert bonus(rolls(battle.log)[0]) == modifier + 3  # a regular pilot's own


def test_extra_attack_count():
    battle = duel(crewed("gunner", tier="elite"), options={"extra_attack_count": 4})
    assert len(rolls(battle.play("full_attack", **AT_RAIDER, dice=MISS * 4))) == 4


@pytest.mark.parametrize(
    ("options", "d20", "speed"),
    [
        ({"increase_speed_bonus": 3}, 15, 7),
        ({"increase_speed_bonus": 3}, 20, 10),
        ({"increase_speed_margin": 2}, 20, 7),
        ({"increase_speed_penalty": 3}, 14, 1),
        ({"increase_speed_penalty": 9}, 14, 0),
    ],
)
def test_increase_speeds_numbers(options, d20, speed):
    battle = duel(crewed("pilot", specialist=True), options=options)
    battle.play("increase_speed", dice=[d20])
    assert ship(battle)["speed"] == speed


def test_all_out_multipliers():
    battle = duel(map=sky({(10, 11): "!"}), options={"all_out_multiplier": 5, "all_out_collision_multiplier": 3})
    battle.play("all_out", dir="s")
    battle.play("step", dir="s", dice=[7])
    assert (ship(battle)["movement_left"], lost(battle, "Wayfarer")) == (19, 21)


def test_ram_bonus_and_obstacle_ac():
    roll = preview(duel(map=sky({(10, 9): "#"}), options={"ram_bonus": -3, "obstacle_ac": 9}), "ram", dir="n")
    assert (bonus(roll), roll.against) == (2, 9)


@pytest.mark.parametrize("size", SIZES)
def test_a_sizes_collision_dice_serve_vehicles_and_hazards(size):
    options = {f"{size}_collision_dice": "3d4+2", "hazard_size": size}
    battle = contact({"size": size}, map=sky({(12, 10): "!"}), options=options)
    ram(battle, RAMS, [1, 1, 2])
    battle.play("step", dir="e")
    battle.play("pass", dice=[[1, 1, 1]])
    assert (lost(battle), lost(battle, "Wayfarer")) == (4 + 2 + 6, 12 + 3 + 2)


@pytest.mark.parametrize(
    ("target", "verb", "parameters"), [("Raider", "attack", AT_RAIDER), ("Wayfarer", "recharge", {})]
)
def test_evaluate_bonus(target, verb, parameters):
    battle = duel(options={"evaluate_bonus": 6})
    battle.play("evaluate", ship=target, dice=[10])
    assert bonus(preview(battle, verb, **parameters)) == 11


def test_recharge_bonus_and_bleed():
    options = {"recharge_bonus": 8, "recharge_bleed": "hull", "recharge_bleed_hp": 3}
    battle = duel({"shields": 15, "current_shields": 0}, options=options)
    battle.play("recharge", dice=[15])
    assert figures(battle, "shields", "hp") == (8, 197)


@pytest.mark.parametrize("loss", [0, 8])
def test_shield_loss(loss):
    battle = duel(foe={"shields": 15}, options={"shield_loss": loss})
    battle.play("attack", **AT_RAIDER, dice=[10, 20])
    assert ship(battle, "Raider")["shields"] == 15 - loss


@pytest.mark.parametrize(
    ("source", "to", "after"),
    [("engines", "shields", (2, 22, 20)), ("shields", "guns", (4, 8, 29)), ("guns", "engines", (6, 15, 11))],
)
def test_reroutes_amounts(source, to, after):
    battle = duel({"shields": 15}, options={"reroute_speed": 2, "reroute_shields": 7, "reroute_damage": 9})
    battle.play("reroute", source=source, to=to)
    battle.play("attack", **AT_RAIDER, dice=[10, 20])
    assert (*figures(battle, "speed", "shields"), lost(battle)) == after


def test_repair_dice():
    battle = finish(duel({"current_hp": 100}, options={"repair_dice": "3d12+4"}))
    battle.downtime("repair", ship="Wayfarer", dice=[15, [12, 1, 2]])
    assert ship(battle)["hp"] == 119


@pytest.mark.parametrize(("track", "penalty", "speed"), [(1, 1, 4), (2, -3, 4), (3, -4, 4), (4, -6, 4), (5, -7, 3)])
def test_the_tracks_penalties_and_speed(track, penalty, speed):
    battle = duel({"track": track}, options={"track_penalties": [1, -3, -4, -6, -7], "crippled_speed_percent": 80})
    assert figures(battle, "ac", "speed") == (15 + penalty, speed)
    assert bonus(preview(battle, "attack", **AT_RAIDER)) == 5 + penalty


@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_weapons_dice_and_range(weapon):
    def armed(gap):
        own, options = {"weapons": WEAPONS, "crew": ["gunner"] * 4}, {f"{weapon}_dice": "3d12+4"}
        return duel(own, {"at": [10 + gap, 10]}, options=options | {f"{weapon}_range": "1/2"})

    shot = {"weapon": weapon, "ship": "Raider"}
    assert [preview(armed(gap), "attack", **shot).edge for gap in (1, 2)] == [None, "disadvantage"]
    far = armed(3)
    assert [each for each in WEAPONS if refusal(far, "attack", weapon=each, ship="Raider")] == [weapon]
    battle = armed(1)
    battle.play("attack", **shot, dice=[15, [12, 1, 2]])
    assert lost(battle) == 19


@pytest.mark.rule("COM-05")
@pytest.mark.parametrize(("critical_dice", "count", "damage"), [("roll_twice", 8, 15), ("double_sum", 4, 25)])
def test_a_critical_hit_counts_rerouted_damage_once_either_way(critical_dice, count, damage):
    battle = duel(options={"critical_dice": critical_dice})
    battle.play("reroute", source="engines", to="guns")
    assert needed(battle, "attack", **AT_RAIDER, dice=[20]).count == count
    battle.play("attack", **AT_RAIDER, dice=[20, 10])
    assert lost(battle) == damage


def test_banning_avoid_collision_skips_its_prompt():
    battle = contact(options={"banned": ["avoid_collision"]})
    battle.play("ram", dir="e", dice=[RAMS, 4])
    assert lost(battle) == 10


def test_velocity_per_speed():
    assert ship(duel(options={"velocity_per_speed": 9}))["max_velocity"] == 36
