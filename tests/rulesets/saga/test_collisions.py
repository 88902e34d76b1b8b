"""SAG-26 to SAG-36: rams and hazards."""

import pytest

from tests.rulesets.saga.scenes import GLANCES, RAMS, contact, crewed, duel, figures, fleets, ram, vehicle, wounds
from tests.scenes import AT_RAIDER, asked, bonus, lost, needed, next_round, preview, refusal, rolls, ship, sky, verbs

D6S = {
    "large": 2,
    "huge": 4,
    "gargantuan": 6,
    "colossal": 8,
    "colossal_frigate": 10,
    "colossal_cruiser": 15,
    "colossal_station": 20,
}
HAZARD_NORTH = sky({(10, 9): "!"})
OBSTACLE_NORTH = sky({(10, 9): "#"})


def losses(battle):
    return lost(battle, "Wayfarer"), lost(battle)


@pytest.mark.rule("SAG-26")
def test_a_ram_is_a_pilot_check_at_minus_10_against_ac():
    roll = preview(contact(crewed("pilot", skills={"pilot": 8}), {"ac": 12}), "ram", dir="e")
    assert (bonus(roll), roll.against) == (-2, 12)


@pytest.mark.rule("SAG-26")
def test_a_ram_needs_an_adjacent_target_the_action_and_a_point_of_movement():
    assert refusal(duel(), "ram", dir="e") == "SAG-26"
    assert refusal(duel({"at": [0, 0]}), "ram", dir="n") == "SAG-26"
    spent = duel({"speed": 2})
    spent.play("move", square=[12, 10])
    assert refusal(spent, "ram", dir="e") == "COM-12"
    battle = contact()
    ram(battle, RAMS, 4)
    assert (*figures(battle, "at", "movement_left"), ship(battle)["crew"][0]["has_action"]) == ([11, 10], 3, False)


@pytest.mark.rule("SAG-14", "SAG-26")
def test_a_vehicle_cannot_ram_in_the_turn_it_stops():
    battle = contact()
    battle.play("full_stop")
    assert refusal(battle, "ram", dir="e") == "SAG-14"


@pytest.mark.rule("SAG-26", "SAG-29", "SAG-31")
@pytest.mark.parametrize("dice", ["mover", "other_party"])
@pytest.mark.parametrize(("d20", "damage"), [(9, 10), (10, 21)])
def test_an_obstacle_has_ac_5_and_cannot_be_passed(d20, damage, dice):
    battle = duel(map=OBSTACLE_NORTH, options={"collision_dice": dice})
    assert rolls(battle.play("ram", dir="n", dice=[d20, 15]))[0].against == 5
    assert (lost(battle, "Wayfarer"), wounds(battle), ship(battle)["at"]) == (damage, {damage}, [10, 10])
    assert refusal(battle, "step", dir="e") == "SAG-29"
    next_round(battle)
    assert refusal(battle, "step", dir="n") == "COM-11"


@pytest.mark.rule("SAG-26")
def test_an_ally_can_be_rammed():
    battle = fleets([vehicle("Wayfarer", [10, 10]), vehicle("Consort", [11, 10])], [vehicle("Raider")])
    ram(battle, RAMS, 4)
    assert lost(battle, "Consort") == 10


@pytest.mark.rule("SAG-27")
def test_cover_and_fighting_defensively_do_not_hinder_a_ram():
    battle = contact(map=sky({(11, 10): "~"}))
    battle.play("end_turn")
    battle.play("fight_defensively")
    battle.play("end_turn")
    roll = preview(battle, "ram", dir="e")
    assert (roll.against, roll.edge) == (15, None)


@pytest.mark.rule("SAG-27", "COM-03")
@pytest.mark.parametrize(("d20", "skill", "ac", "damage"), [(20, 5, 15, 30), (20, 5, 16, 15), (1, 14, 5, 30)])
def test_a_natural_1_or_20_is_nothing_special_in_a_ram(d20, skill, ac, damage):
    battle = contact(crewed("pilot", skills={"pilot": skill}), {"ac": ac})
    ram(battle, d20, [6, 6, 6, 6])
    assert lost(battle) == damage


@pytest.mark.rule("SAG-28", "SAG-60")
def test_a_ram_harms_both_vehicles_and_everyone_aboard():
    battle = contact()
    ram(battle, RAMS, 15)
    assert (losses(battle), wounds(battle), wounds(battle, "Raider")) == ((21, 21), {21}, {21})
    assert [ship(battle, name)["track"] for name in ("Wayfarer", "Raider")] == [2, 2]


@pytest.mark.rule("SAG-28", "COM-19", "COM-29")
@pytest.mark.parametrize(("tier", "winner"), [("regular", "draw"), ("veteran", "players")])
def test_a_ram_can_leave_a_vehicle_without_crew(tier, winner):
    battle = contact({"tier": tier})
    ram(battle, RAMS, 24)
    assert (ship(battle, "Raider")["status"], battle.winner) == ("disabled", winner)


@pytest.mark.rule("SAG-29")
def test_a_rammer_may_continue_through():
    battle = contact()
    ram(battle, RAMS, 4)
    assert verbs(battle) <= {"step", "move", "end_turn", "surrender"}
    assert (refusal(battle, "attack", **AT_RAIDER), refusal(battle, "step", dir="w")) == ("SAG-29", "SAG-10")
    battle.play("step", dir="e")
    assert figures(battle, "at", "movement_left") == ([12, 10], 2)
    assert refusal(battle, "attack", **AT_RAIDER) is None


@pytest.mark.rule("SAG-29")
def test_ending_the_turn_inside_pushes_the_rammer_out():
    battle = duel()
    battle.play("move", square=[12, 10])
    ram(battle, RAMS, 4)
    battle.play("end_turn")
    assert (ship(battle)["at"], battle.deciding) == ([12, 10], "Raider")


@pytest.mark.rule("SAG-29")
@pytest.mark.parametrize("own", [{"speed": 1}, crewed("pilot", current_hp=10)], ids=["no movement", "no pilot"])
def test_a_rammer_that_cannot_continue_is_pushed_out_and_its_gunners_act(own):
    battle = contact(own)
    ram(battle, RAMS, 4)
    assert (ship(battle)["at"], losses(battle)) == ([10, 10], (10, 10))
    assert verbs(battle).isdisjoint({"step", "full_stop"})
    assert refusal(battle, "attack", **AT_RAIDER) is None


@pytest.mark.rule("SAG-29", "SAG-35")
@pytest.mark.parametrize(
    ("own", "at", "rule"),
    [
        ({}, [11, 10], "SAG-29"),
        (crewed("pilot", current_hp=12), [10, 10], None),
        ({"speed": 2, "track": 3} | crewed("pilot", skills={"pilot": 7}), [10, 10], None),
    ],
    ids=["unhindered", "pilot out", "speed halved"],
)
def test_a_hazard_in_the_targets_square_strikes_next_and_may_stop_the_rammer(own, at, rule):
    battle = contact(own, map=sky({(11, 10): "!"}))
    ram(battle, RAMS, 4)
    battle.play("pass", dice=[2])
    assert (losses(battle), ship(battle)["at"]) == ((12, 10), at)
    assert refusal(battle, "attack", **AT_RAIDER) == rule


@pytest.mark.rule("SAG-29", "COM-28")
def test_a_rammer_may_stay_in_the_square_of_a_vehicle_that_it_disables():
    enemies = [vehicle("Raider", [11, 10], current_hp=1), vehicle("Corsair")]
    battle = fleets([vehicle("Wayfarer", [10, 10])], enemies)
    ram(battle, RAMS, 4)
    battle.play("end_turn")
    assert ship(battle)["at"] == [11, 10]


@pytest.mark.rule("SAG-30")
def test_a_failed_ram_deals_half_and_ends_the_pilots_turn():
    battle = contact()
    ram(battle, GLANCES, 15)
    assert (losses(battle), wounds(battle), wounds(battle, "Raider")) == ((10, 10), {10}, {10})
    assert (ship(battle)["at"], refusal(battle, "step", dir="n")) == ([10, 10], "SAG-29")
    assert (ship(battle)["crew"][0]["has_bonus_action"], refusal(battle, "attack", **AT_RAIDER)) == (False, None)
    next_round(battle)
    assert refusal(battle, "step", dir="n") is None


@pytest.mark.rule("SAG-31")
@pytest.mark.parametrize(("size", "count"), D6S.items())
def test_collision_damage_is_the_movers_dice_and_strength(size, count):
    battle = contact({"size": size, "strength": 3}, {"size": "large", "strength": 9})
    ram(battle, RAMS, [1] * count)
    assert losses(battle) == (count + 3, count + 3)
    assert ship(battle)["collision"] == f"{count}d6+3"


@pytest.mark.rule("SAG-31", "COM-02")
def test_a_collision_never_deals_less_than_nothing():
    battle = contact({"strength": -5})
    ram(battle, RAMS, 4)
    assert (losses(battle), ship(battle)["track"]) == ((0, 0), 1)


@pytest.mark.rule("SAG-31")
@pytest.mark.parametrize(("d20", "damage"), [(RAMS, (12, 26)), (GLANCES, (6, 13))])
def test_each_party_may_take_the_others_roll(d20, damage):
    battle = contact(foe={"size": "large", "strength": 9}, options={"collision_dice": "other_party"})
    battle.play("ram", dir="e", dice=[d20])
    battle.play("pass", dice=[[5, 5, 5, 5], [1, 2]])
    assert (losses(battle), wounds(battle), wounds(battle, "Raider")) == (damage, {damage[0]}, {damage[1]})


@pytest.mark.rule("SAG-32", "SAG-33")
@pytest.mark.parametrize(("d20", "avoid", "damage"), [(RAMS, 9, 22), (GLANCES, 9, 11), (GLANCES, 10, 5)])
def test_an_all_out_step_into_a_vehicle_is_a_ram_doubled_before_halving(d20, avoid, damage):
    battle = contact()
    battle.play("all_out", dir="e")
    battle.play("step", dir="e", dice=[d20])
    battle.play("avoid_collision", dice=[avoid, 5])
    assert losses(battle) == (damage, damage)


@pytest.mark.rule("SAG-33")
@pytest.mark.parametrize(("option", "check", "damage"), [("check", [2], 10), ("automatic", [], 20)])
def test_an_all_out_ram_may_be_automatic(option, check, damage):
    battle = contact(map=OBSTACLE_NORTH, options={"all_out_ram": option})
    assert needed(battle, "ram", dir="e").sides == 20
    wall = battle.copy()
    battle.play("all_out", dir="e")
    battle.play("step", dir="e", dice=check)
    battle.play("pass", dice=[4])
    wall.play("all_out", dir="n")
    wall.play("step", dir="n", dice=[*check, 4])
    assert (losses(battle), losses(wall), ship(wall)["at"]) == ((damage, damage), (damage, 0), [10, 10])


@pytest.mark.rule("SAG-29", "SAG-33")
def test_a_second_ram_from_inside_the_first_target_pushes_back_to_the_last_free_square():
    enemies = [vehicle("Raider", [11, 10]), vehicle("Corsair", [12, 10])]
    battle = fleets([vehicle("Wayfarer", [10, 10], tier="veteran")], enemies)
    battle.play("all_out", dir="e")
    for d20 in (20, 2):
        battle.play("step", dir="e", dice=[d20])
        battle.play("pass", dice=[4])
    assert (ship(battle)["at"], losses(battle), lost(battle, "Corsair")) == ([10, 10], (30, 20), 10)


@pytest.mark.rule("SAG-33", "COM-38")
def test_banning_rams_bars_the_all_out_step_too():
    battle = contact(options={"banned": ["ram"]})
    battle.play("all_out", dir="e")
    assert refusal(battle, "step", dir="e") == "COM-38"


@pytest.mark.rule("SAG-34")
@pytest.mark.parametrize(("d20", "avoid", "damage"), [(RAMS, 9, 23), (RAMS, 10, 11), (GLANCES, 10, 5)])
def test_avoiding_a_collision_halves_it_for_everyone(d20, avoid, damage):
    battle = contact()
    ram(battle, d20, 17, avoid)
    assert (losses(battle), wounds(battle), wounds(battle, "Raider")) == ((damage, damage), {damage}, {damage})


@pytest.mark.rule("SAG-34")
def test_only_the_rammed_pilot_may_try_to_avoid_and_once_a_round():
    players = [vehicle("Wayfarer", [10, 10]), vehicle("Consort", [12, 10])]
    battle = fleets(players, [vehicle("Raider", [11, 10])])
    assert refusal(battle, "avoid_collision") == "COM-23"
    battle.play("ram", dir="e", dice=[2])
    assert asked(battle) == ("avoid_collision", "Raider", "Pilot")
    battle.play("avoid_collision", dice=[2, 4])
    assert asked(battle) is None
    battle.play("end_turn")
    battle.play("ram", dir="w", dice=[2, 4])
    assert (asked(battle), lost(battle)) == (None, 10)


@pytest.mark.rule("SAG-34")
@pytest.mark.parametrize("foe", [{"crew": ["gunner"]}, crewed("pilot", current_hp=0)])
def test_a_vehicle_without_a_conscious_pilot_cannot_avoid(foe):
    battle = contact(foe=foe)
    battle.play("ram", dir="e", dice=[RAMS, 4])
    assert losses(battle) == (10, 10)


@pytest.mark.rule("SAG-34", "SAG-35")
@pytest.mark.parametrize(("avoid", "damage"), [(9, 11), (10, 5)])
def test_a_hazard_is_a_collision_without_strength_and_movement_continues(avoid, damage):
    battle = duel(map=HAZARD_NORTH)
    battle.play("step", dir="n")
    battle.play("avoid_collision", dice=[avoid, [5, 6]])
    assert (lost(battle, "Wayfarer"), wounds(battle)) == (damage, {damage})
    battle.play("step", dir="n")
    assert figures(battle, "at", "movement_left", "track") == ([10, 8], 2, 2)


@pytest.mark.rule("SAG-35")
@pytest.mark.parametrize(("size", "count"), D6S.items())
def test_a_hazard_may_be_any_size(size, count):
    battle = duel(map=HAZARD_NORTH, options={"hazard_size": size})
    battle.play("step", dir="n")
    roll = needed(battle, "pass")
    assert (roll.count, roll.sides) == (count, 6)


@pytest.mark.rule("SAG-35")
def test_halving_one_collision_does_not_halve_the_next():
    battle = contact(map=sky({(12, 10): "!"}))
    ram(battle, RAMS, 4, avoid=20)
    battle.play("step", dir="e")
    battle.play("pass", dice=[8])
    assert lost(battle, "Wayfarer") == 5 + 8


@pytest.mark.rule("SAG-36", "SAG-52")
@pytest.mark.parametrize(("stop", "own", "foe"), [(True, (6, 10, 2), (0, 25, 1)), (False, (21, 15, 2), (21, 25, 2))])
def test_shields_reduce_a_collision_for_hull_and_occupants(stop, own, foe):
    battle = contact({"shields": 15}, {"shields": 25}, options={"shields_stop_collisions": stop})
    ram(battle, RAMS, 15)
    for name, expected in (("Wayfarer", own), ("Raider", foe)):
        assert (lost(battle, name), *figures(battle, "shields", "track", name=name)) == expected
        assert wounds(battle, name) == {expected[0]}


@pytest.mark.rule("SAG-29", "SAG-30", "SAG-35")
def test_a_failed_ram_meets_neither_the_targets_hazard_nor_the_one_it_is_pushed_into():
    battle = duel(map=sky({(12, 10): "!", (13, 10): "!"}))
    battle.play("step", dir="e")
    battle.play("step", dir="e")
    battle.play("pass", dice=[2])
    ram(battle, 2, 4)
    assert (asked(battle), ship(battle)["at"], lost(battle, "Wayfarer")) == (None, [12, 10], 2 + 5)


@pytest.mark.rule("SAG-19", "SAG-30")
def test_a_failed_ram_counts_as_a_square_moved():
    battle = contact()
    ram(battle, GLANCES, 4)
    next_round(battle)
    assert refusal(battle, "all_out", dir="n") is None


@pytest.mark.rule("SAG-29", "SAG-46")
def test_a_pilot_who_is_pushed_out_can_be_handed_an_action_but_no_movement():
    battle = contact()
    ram(battle, GLANCES, 4)
    battle.play("coordinate", crew="pilot")
    assert (refusal(battle, "fight_defensively"), refusal(battle, "ram", dir="e")) == (None, "SAG-29")
    battle.play("dash")
    assert ship(battle)["movement_left"] == 0
