"""Dash, Dodge, Increase Speed and attack runs."""

import pytest

from tests.rulesets.starship.scenes import PERSONAL, REELING, armed, craft, duel, saves, shape, turn_of
from tests.scenes import AT_RAIDER, AT_WAYFARER, bonus, lost, of_crew, preview, refusal, rolls, ship

GUNBOAT = armed("laser", "laser", crew=["operator", "gunner", "droid"])


def run_catches(weapon, squares, scale="space", base="interceptor", **order):
    """Which of the vehicles in these squares, none of which moved last turn, a run from [10, 10] harms."""
    others = [craft(f"Target {index}", list(at), base) for index, at in enumerate(squares)]
    battle = duel(armed(weapon), {"at": [30, 30]}, enemies=others, scale=scale)
    turn_of(battle, "Wayfarer")
    events = battle.play("attack_run", weapon=0, **order)
    caught = {event.ship for event in events if event.roll and event.roll.purpose == "area save"}
    return [at for at, other in zip(squares, others, strict=True) if other["name"] in caught]


@pytest.mark.rule("STR-64")
@pytest.mark.parametrize("verb", ["dash", "dodge", "increase_speed"])
@pytest.mark.parametrize(("hit_dice", "dice", "harm", "shields"), [(8, 2, 0, 15), (9, 3, 3, 10), (48, 12, 57, 10)])
def test_a_failed_maneuver_deals_damage_that_only_shields_reduce_and_no_condition(verb, hit_dice, dice, harm, shields):
    battle = duel({"hit_dice": hit_dice, "shields": 15})
    assert shape(rolls(battle.play(verb, dice=[1, 6 * dice]))[1]) == f"{dice}d6"
    assert (lost(battle, "Wayfarer"), ship(battle)["shields"], ship(battle)["condition"]) == (harm, shields, "normal")


@pytest.mark.rule("STR-65")
@pytest.mark.parametrize(("dice", "movement"), [([4, 2], 6), ([5], 12)])
def test_dash(dice, movement):
    battle = duel()
    battle.play("dash", dice=dice)
    assert (ship(battle)["movement_left"], of_crew(battle, "has_action")) == (movement, [False])
    turn_of(battle, "Wayfarer")
    assert ship(battle)["movement_left"] == 6


@pytest.mark.rule("STR-65", "STR-68")
def test_dash_adds_base_speed_whatever_the_speed_now():
    battle = duel()
    battle.play("increase_speed", dice=[13])
    battle.play("dash", dice=[5])
    assert ship(battle)["movement_left"] == 12 + 6


@pytest.mark.rule("STR-66")
@pytest.mark.parametrize(("dice", "edge"), [([7, 2], None), ([8], "disadvantage")])
def test_dodge_hinders_direct_attacks_until_the_next_turn(dice, edge):
    battle = duel(foe=armed("laser", "medium blaster"))
    battle.play("dodge", dice=dice)
    turn_of(battle, "Raider")
    assert rolls(battle.play("fire", **AT_WAYFARER, dice=[2]))[0].edge == edge
    assert preview(battle, "fire", weapon=1, ship="Wayfarer").edge == edge
    assert preview(battle, "autofire_area", weapon=1, square=[10, 10]).edge is None
    turn_of(battle, "Raider")
    assert preview(battle, "fire", **AT_WAYFARER).edge is None


@pytest.mark.rule("STR-67")
@pytest.mark.parametrize("verb", ["dash", "dodge"])
@pytest.mark.parametrize(("dice", "edge"), [([1, 2], None), ([20], "disadvantage")])
def test_a_successful_maneuver_hinders_everyone_else_this_turn(verb, dice, edge):
    battle = duel(GUNBOAT)
    battle.play(verb, by="operator", dice=dice)
    assert [preview(battle, "fire", **AT_RAIDER).edge, preview(battle, "jury_rig", by="droid").edge] == [edge] * 2
    assert preview(battle, "increase_speed", by="operator").edge is None
    turn_of(battle, "Wayfarer")
    assert preview(battle, "fire", by="gunner", **AT_RAIDER).edge is None


@pytest.mark.rule("STR-67", "COM-27")
@pytest.mark.parametrize(("declare_first", "rule"), [(True, "COM-27"), (False, None)])
def test_a_dodge_comes_before_the_rolls_that_it_hinders_but_a_dash_need_not(declare_first, rule):
    battle = duel(GUNBOAT, options={"declare_first": declare_first})
    battle.play("fire", by="gunner", **AT_RAIDER, dice=[2])
    assert [refusal(battle, verb) for verb in ("dash", "dodge", "increase_speed")] == [None, rule, None]


@pytest.mark.rule("STR-67")
@pytest.mark.parametrize(
    ("verb", "x", "edge"), [("dash", 21, "disadvantage"), ("dash", 22, None), ("dodge", 16, "disadvantage")]
)
def test_a_dash_hinders_only_until_its_movement_is_used(verb, x, edge):
    battle = duel(GUNBOAT, {"at": [10, 20]})
    battle.play(verb, by="operator", dice=[20])
    battle.play("move", square=[x, 10])
    assert preview(battle, "jury_rig", by="droid").edge == edge


@pytest.mark.rule("STR-68")
@pytest.mark.parametrize(("dice", "speed"), [([9, 3], 2), ([10], 7), ([14], 7), ([15], 10)])
def test_increase_speed(dice, speed):
    battle = duel("strike_fighter")
    battle.play("increase_speed", dice=dice)
    assert (ship(battle)["movement_left"], of_crew(battle, "has_action")[0]) == (speed, True)
    turn_of(battle, "Wayfarer")
    battle.play("step", dir="n")
    assert (ship(battle)["speed"], refusal(battle, "increase_speed")) == (5, "STR-68")


@pytest.mark.rule("STR-115")
@pytest.mark.parametrize("verb", ["dash", "dodge", "increase_speed"])
def test_a_vehicle_tries_each_maneuver_once_a_turn(verb):
    battle = duel(GUNBOAT)
    battle.play(verb, by="droid", dice=[1, 2])
    assert refusal(battle, verb, by="operator") == "STR-115"


@pytest.mark.rule("STR-77", "STR-78")
def test_a_gun_run_needs_no_attack_roll_hinders_saves_and_exposes_the_craft():
    battle = duel(armed("medium blaster"))
    damage, save = rolls(battle.play("attack_run", weapon=0, dir="e", dice=[10, 2]))
    assert (shape(damage), save.edge, bonus(save), lost(battle)) == ("3d10", "disadvantage", 12, 18)
    turn_of(battle, "Raider")
    assert preview(battle, "fire", **AT_WAYFARER).edge == "advantage"
    turn_of(battle, "Raider")
    assert preview(battle, "fire", **AT_WAYFARER).edge is None


@pytest.mark.rule("STR-77", "STR-79")
@pytest.mark.parametrize(
    ("own", "order", "rule"),
    [
        (armed("laser"), {}, "STR-77"),
        ({"base": "speeder"}, {}, "STR-77"),
        (armed("medium blaster", traits=["aircraft"]), {"dir": "ne"}, None),
        (armed("medium blaster"), {"count": 2}, "STR-79"),
        (armed("rocket"), {"dir": "ne"}, "STR-79"),
        (armed("rocket"), {"count": 3}, None),
        (armed({"base": "rocket", "shots": 2}), {"count": 3}, "STR-42"),
        (armed("rocket", "rocket"), {"by": "gunner"}, "STR-119"),
    ],
)
def test_who_can_make_a_run(own, order, rule):
    assert refusal(duel(own, **PERSONAL), "attack_run", **{"weapon": 0, "dir": "e", **order}) == rule


@pytest.mark.rule("STR-77", "STR-78")
@pytest.mark.parametrize(("scale", "length"), [("space", 3), ("personal", 2)])
@pytest.mark.parametrize(("heading", "dx", "dy"), [("e", 1, 0), ("n", 0, -1), ("sw", -1, 1)])
def test_a_gun_run_is_a_line_that_starts_in_the_next_square(scale, length, heading, dx, dy):
    line = [(10 + dx * along, 10 + dy * along) for along in range(-1, 5)]
    squares = [*line, (11, 9), (11, 11), (9, 12), (9, 10)]
    assert run_catches("medium blaster", squares, scale, dir=heading) == line[2 : 2 + length]


@pytest.mark.rule("STR-79")
@pytest.mark.parametrize(("scale", "count", "length"), [("personal", 3, 4), ("personal", 1, 2), ("space", 3, 6)])
def test_ordnance_lays_one_area_for_each_shot_and_widens_east_or_south(scale, count, length):
    rockets = {"base": "rocket", "shots": 3}
    inside, outside = [(9, 10), (10 - length, 11)], [(9 - length, 10), (9, 9), (9, 12), (10, 11)]
    assert run_catches(rockets, inside + outside, scale, dir="w", count=count) == inside
    inside, outside = ([(y, x) for x, y in squares] for squares in (inside, outside))
    assert run_catches(rockets, inside + outside, scale, dir="n", count=count) == inside


@pytest.mark.rule("STR-79")
@pytest.mark.parametrize(("foe", "dice"), [("interceptor", []), ("speeder", [8, 20])])
def test_ordnance_harms_a_moving_target_only_on_the_ground(foe, dice):
    battle = duel(armed({"base": "rocket", "shots": 3}), foe, **PERSONAL)
    events = battle.play("attack_run", weapon=0, dir="e", count=2, dice=dice)
    assert ([save.edge for save in saves(events)], lost(battle)) == (([None], 9) if dice else ([], 0))
    assert ship(battle)["weapons"][0]["shots"] == 1


@pytest.mark.rule("STR-79")
def test_a_vehicle_at_speed_0_is_stationary_before_its_first_turn():
    battle = duel(armed("rocket"), {"speed": 0})
    battle.play("attack_run", weapon=0, dir="e", dice=[8, 1])
    assert lost(battle) == 8 * 2 + 3 - 5


@pytest.mark.rule("STR-60", "STR-79")
def test_so_is_one_that_a_beam_holds():
    battle = duel(armed("rocket", "tractor"))
    battle.play("tractor", by="gunner", weapon=1, ship="Raider", dice=[20, 1])
    battle.play("attack_run", weapon=0, dir="e", dice=[8, 1])
    assert lost(battle) == 8 * 2 + 3 - 5


@pytest.mark.rule("STR-80")
@pytest.mark.parametrize(("d20", "edge"), [(12, None), (13, "disadvantage")])
def test_a_spotter_lets_insight_hinder_the_saves(d20, edge):
    battle = duel(armed("rocket", traits=["spotter"]), "speeder", **PERSONAL)
    assert saves(battle.play("attack_run", weapon=0, dir="e", dice=[d20, 8, 20]))[0].edge == edge


@pytest.mark.rule("STR-13", "STR-67", "STR-80")
def test_that_insight_check_is_hindered_like_any_other():
    battle = duel(armed("rocket", traits=["spotter"], crew=["operator", "droid"]) | REELING, "speeder", **PERSONAL)
    late = battle.copy()
    battle.play("dodge", by="droid", dice=[20])
    insight = preview(battle, "attack_run", weapon=0, dir="e")
    assert (bonus(insight), insight.edge) == (3, "disadvantage")
    late.play("attack_run", weapon=0, dir="w", dice=[10])
    assert refusal(late, "dodge", by="droid") == "COM-27"
