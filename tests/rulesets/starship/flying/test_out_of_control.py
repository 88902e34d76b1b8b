"""Drift, skids, falls, collisions and wrecks."""

import pytest

from tests.rulesets.starship.scenes import (
    PERSONAL,
    RESERVE,
    STUNNED,
    armed,
    craft,
    duel,
    effects,
    shape,
    stun,
    told,
    turn_of,
)
from tests.scenes import AT_WAYFARER, bonus, lost, needed, of_crew, refusal, rolls, ship, sky, verbs


def wreck(own=None, squares=2, **keys):
    """Wayfarer has flown north, and has been disabled in Raider's turn."""
    battle = duel({"current_hp": 1, **(own or {})}, allies=RESERVE, **keys)
    battle.play("move", square=[10, 10 - squares])
    turn_of(battle, "Raider")
    battle.improvise(ship="Wayfarer", damage=1)
    return battle


def north(battle, squares):
    for _ in range(squares):
        battle.play("step", dir="n")
    turn_of(battle, "Raider")


@pytest.mark.rule("STR-26")
def test_a_stunned_spacecraft_keeps_its_heading_and_speed_until_the_edge():
    battle = duel()
    battle.play("step", dir="w")
    north(battle, 3)
    stun(battle, "Wayfarer")
    path = []
    for _ in range(3):
        turn_of(battle, "Wayfarer")
        path.append(ship(battle)["at"])
    assert path == [[9, 3], [9, 0], [9, 0]]
    assert lost(battle, "Wayfarer") == 2 * 29


@pytest.mark.rule("STR-26", "STR-31")
def test_a_drifting_vehicle_collides_with_an_obstacle_and_stops():
    battle = duel(map=sky({(10, 4): "#"}))
    north(battle, 3)
    stun(battle, "Wayfarer")
    assert "Wayfarer collides with an obstacle." in told(turn_of(battle, "Wayfarer", [10, 20]))
    assert (ship(battle)["at"], lost(battle, "Wayfarer")) == ([10, 5], 58 + 10 * 2 - 5)
    assert not rolls(turn_of(battle, "Wayfarer"))


@pytest.mark.rule("STR-26")
def test_a_vehicle_that_a_collision_stopped_drifts_again_once_it_has_moved():
    battle = duel(map=sky({(10, 8): "#"}))
    north(battle, 1)
    stun(battle, "Wayfarer")
    turn_of(battle, "Wayfarer", [4])
    battle.play("reroute", mode="rushed", dice=[20])
    battle.play("move", square=[8, 9])
    battle.improvise(ship="Wayfarer", damage=29)
    turn_of(battle, "Wayfarer")
    assert ship(battle)["at"] == [6, 9]


@pytest.mark.rule("STR-08", "STR-26", "STR-31")
def test_only_a_vehicle_that_cannot_share_the_square_blocks_a_drift():
    battle = duel("frigate", {"base": "corvette", "at": [11, 10]} | STUNNED, allies=[craft("Escort", [20, 20])])
    turn_of(battle, "Raider", [70, 20, 20, 20, 20, 20])
    assert (ship(battle, "Raider")["at"], lost(battle), lost(battle, "Wayfarer")) == ([11, 10], 70 - 55, 0)
    assert ship(battle)["shields"] == 55

    battle = duel(foe={"base": "corvette", "at": [11, 10]} | STUNNED)
    turn_of(battle, "Raider", [])
    assert (ship(battle, "Raider")["at"], battle.view()["prompt"]) == ([10, 10], None)


@pytest.mark.rule("STR-27", "STR-30")
def test_a_ground_vehicle_that_fails_its_drive_check_crashes():
    battle = duel("speeder", **PERSONAL)
    north(battle, 4)
    drive, fall = rolls(stun(battle, "Wayfarer", [7, 11]))
    assert (drive.total, drive.against, drive.edge, shape(fall)) == (14, 15, "disadvantage", "2d6")
    assert (lost(battle, "Wayfarer"), of_crew(battle, "hp"), ship(battle)["status"]) == (44 + 11, [25], "active")
    turn_of(battle, "Wayfarer")
    assert ship(battle)["at"] == [10, 6]


@pytest.mark.rule("STR-28")
@pytest.mark.parametrize(("rounds", "path"), [(1, [4, 4, 4]), (4, [4, 3, 3])])
def test_otherwise_it_skids_half_as_far_each_round(rounds, path):
    battle = duel("speeder", **PERSONAL)
    north(battle, 4)
    assert shape(rolls(stun(battle, "Wayfarer", [8, rounds]))[1]) == "1d4"
    for y in path:
        turn_of(battle, "Wayfarer")
        assert ship(battle)["at"] == [10, y]


@pytest.mark.rule("STR-09", "STR-29", "STR-30")
@pytest.mark.parametrize("traits", [[], ["aircraft"]])
def test_a_flier_falls_at_once_and_again_as_its_turn_ends_in_the_next_round(traits):
    battle = duel(foe={"shields": 10, "traits": traits, "tier": "elite"}, **PERSONAL)
    assert "Raider falls, and is 500 feet above the ground." in told(stun(battle))
    turn_of(battle, "Raider")
    assert ship(battle, "Raider")["at"] == ([12, 10] if traits else [11, 10])
    assert "falls" not in told(turn_of(battle, "Raider"))
    assert shape(rolls(battle.play("end_turn", dice=[61]))[0]) == "20d6"
    assert (lost(battle), of_crew(battle, "hp", "Raider")) == (58 + 61 - 10 - 5, [80 - 30])
    assert (ship(battle, "Raider")["status"], battle.winner) == ("disabled", "players")


@pytest.mark.rule("STR-29")
def test_a_flier_that_has_had_its_turn_falls_again_in_its_next():
    battle = duel(**PERSONAL, options={"altitude": 5000})
    turn_of(battle, "Raider")
    assert "is 4500 feet above" in told(stun(battle, "Wayfarer"))
    turn_of(battle, "Wayfarer")
    assert "is 2500 feet above" in told(battle.play("end_turn"))


@pytest.mark.rule("STR-26", "STR-27")
def test_a_vehicle_at_speed_0_neither_drifts_nor_crashes_hard():
    battle = duel(foe=STUNNED | {"speed": 0})
    turn_of(battle, "Raider")
    assert ship(battle, "Raider")["at"] == [12, 10]
    battle = duel(foe={"base": "speeder", "speed": 0}, **PERSONAL, options={"mph_per_square": 50})
    stun(battle, dice=[1])
    assert lost(battle) == 2 * 22


@pytest.mark.rule("STR-21", "STR-29")
@pytest.mark.parametrize(
    ("surroundings", "shown"), [("normal", ["falling"]), ("toxic", ["falling", "venting"]), ("underwater", ["venting"])]
)
def test_a_wreck_vents_in_hostile_surroundings_and_nothing_falls_underwater(surroundings, shown):
    assert effects(wreck(**PERSONAL, options={"surroundings": surroundings})) == shown


@pytest.mark.rule("STR-29")
def test_reactivation_stops_a_fall():
    battle = duel(**PERSONAL)
    stun(battle, "Wayfarer")
    assert "falling" in effects(battle)
    battle.play("reroute", mode="rushed", dice=[15])
    battle.play("end_turn", dice=[])
    assert (effects(battle), ship(battle)["status"]) == ([], "active")


@pytest.mark.rule("STR-09")
def test_nothing_falls_in_space():
    battle = duel()
    stun(battle)
    turn_of(battle, "Wayfarer")
    assert (effects(battle, "Raider"), lost(battle)) == ([], 58)


@pytest.mark.rule("STR-31")
@pytest.mark.parametrize(
    ("keys", "times"),
    [
        ({"scale": "space"}, [1, 1, 2, 2, 2, 3]),
        ({"scale": "personal"}, [1, 2, 2, 2, 3, 3]),
        ({"options": {"collision_multipliers": [1, 2]}}, [1, 1, 1, 1, 1, 2]),
    ],
)
def test_collisions_grow_with_the_distance_moved(keys, times):
    for squares, multiplier in enumerate(times, 1):
        battle = duel(foe={"at": [10 + squares, 10]}, **keys)
        for _ in range(squares - 1):
            battle.play("step", dir="e")
        battle.play("ram", ship="Raider", dice=[20])
        battle.play("pass", dice=[10, 20, 20])
        assert [lost(battle, "Wayfarer"), lost(battle)] == [10 * multiplier - 5] * 2


@pytest.mark.rule("STR-32", "STR-33")
@pytest.mark.parametrize(("traits", "taken"), [([], [8, 4]), (["open"], [17, 8])])
def test_a_hazard_is_an_unmultiplied_collision_that_occupants_share(traits, taken):
    crew = ["operator", {"role": "passenger", "skills": {"save": 8}}]
    battle = duel({"traits": traits, "shields": 10, "crew": crew}, map=sky({(10, 6): "!"}))
    battle.play("move", square=[10, 7])
    collision, *saves = rolls(battle.play("step", dir="n", dice=[32, 12, 10]))
    assert (shape(collision), [(bonus(save), save.against) for save in saves]) == ("4d8", [(5, 18), (8, 18)])
    assert (lost(battle, "Wayfarer"), [30 - hp for hp in of_crew(battle, "hp")]) == (17, taken)
    assert ship(battle)["movement_left"] == 2


@pytest.mark.rule("STR-20", "STR-118")
def test_a_wreck_is_inactive_and_its_crew_can_only_patch_or_abandon_it():
    battle = wreck()
    assert refusal(battle, "fire", **AT_WAYFARER) == "COM-28"
    turn_of(battle, "Wayfarer")
    assert verbs(battle) == {"end_turn", "patch", "abandon", "take_role"}
    assert refusal(duel(), "abandon") == "STR-118"


@pytest.mark.rule("STR-118")
def test_a_wreck_drifts_through_ships_and_hazards_and_stops_at_an_obstacle():
    terrain = sky({(10, 6): "!", (10, 4): "#"})
    battle = wreck(
        {"base": "corvette"},
        enemies=[craft("Hulk", [10, 7], "corvette")],
        map=terrain,
        options={"banned": ["dogfight"]},
    )
    assert not rolls(turn_of(battle, "Wayfarer") + turn_of(battle, "Wayfarer"))
    assert (ship(battle)["at"], lost(battle, "Hulk")) == ([10, 5], 0)


@pytest.mark.rule("STR-21")
@pytest.mark.parametrize(("size", "turns"), [("medium", 1), ("huge", 2), ("gargantuan", 4)])
def test_a_wreck_in_space_vents_after_its_size_modifier_in_turns(size, turns):
    battle = wreck({"size": size})
    for _ in range(turns):
        turn_of(battle, "Wayfarer")
        assert of_crew(battle, "hp") == [30]
    assert "Wayfarer's air is gone." in told(battle.play("end_turn"))
    assert of_crew(battle, "hp") == [0]
    assert "Wayfarer's turn" not in told(turn_of(battle, "Reserve"))


@pytest.mark.rule("STR-21")
@pytest.mark.parametrize("condition", ["normal", "stunned"])
def test_the_log_warns_of_the_venting_at_once(condition):
    battle = duel({"current_hp": 1, "condition": condition}, allies=RESERVE)
    events = battle.improvise(ship="Wayfarer", damage=1)
    assert "Wayfarer is venting air; turns left to patch or abandon it: 2." in told(events)


@pytest.mark.rule("STR-21")
def test_a_wreck_at_personal_scale_does_not_vent():
    battle = wreck(options={"altitude": 100_000}, **PERSONAL)
    for _ in range(4):
        turn_of(battle, "Wayfarer")
    assert (of_crew(battle, "hp"), ship(battle)["air"]) == ([30], None)


@pytest.mark.rule("STR-21", "STR-107")
@pytest.mark.parametrize(("d20", "hp"), [(9, 0), (10, 30)])
def test_a_patch_stops_the_venting(d20, hp):
    battle = wreck()
    for dice in ([], [d20]):
        turn_of(battle, "Wayfarer")
        battle.play("patch", dice=dice)
    turn_of(battle, "Reserve")
    turn_of(battle, "Reserve")
    assert of_crew(battle, "hp") == [hp]


@pytest.mark.rule("STR-118")
def test_a_member_who_abandons_a_wreck_is_unharmed():
    battle = wreck({"crew": ["operator", "passenger"]})
    turn_of(battle, "Wayfarer")
    battle.play("abandon", by="passenger")
    turn_of(battle, "Wayfarer")
    assert refusal(battle, "abandon", by="passenger") == "STR-118"
    battle.play("end_turn")
    assert of_crew(battle, "hp") == [0, 30]


@pytest.mark.rule("STR-118")
def test_a_destroyed_vehicle_takes_turns_while_its_crew_are_conscious():
    battle = duel({"current_hp": 1}, allies=RESERVE)
    battle.improvise(ship="Wayfarer", damage=29, dice=[20])
    turn_of(battle, "Wayfarer")
    assert (ship(battle)["status"], refusal(battle, "abandon")) == ("destroyed", None)


@pytest.mark.rule("STR-118")
def test_tasks_locks_and_holds_end_at_0_hp():
    battle = duel(armed("laser", "missile", "tractor", current_hp=1), allies=RESERVE)
    battle.play("patch", dice=[])
    battle.play("lock", weapon=1, ship="Raider", dice=[20])
    battle.play("tractor", weapon=2, ship="Raider", dice=[20, 1])
    battle.improvise(ship="Wayfarer", damage=1)
    assert [each["effects"] for each in ship(battle)["weapons"]] == [[], [], []]
    assert (of_crew(battle, "task"), effects(battle, "Raider")) == ([None] * 3, [])
    turn_of(battle, "Wayfarer")
    assert "Turns of work left: 1." in told(battle.play("patch", dice=[]))


@pytest.mark.rule("STR-30", "STR-118")
def test_a_wreck_falls_and_its_occupants_take_half():
    battle = wreck({"tier": "elite"}, **PERSONAL)
    turn_of(battle, "Wayfarer")
    assert shape(needed(battle, "end_turn")) == "20d6"
    battle.play("end_turn", dice=[71])
    assert of_crew(battle, "hp") == [80 - 35]
