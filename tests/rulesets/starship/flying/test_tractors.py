"""Tractor beams. Wayfarer is a frigate (grapple +22); its fifth weapon is the beam."""

import pytest

from tests.rulesets.starship.scenes import (
    STUNNED,
    armed,
    craft,
    dogfight,
    duel,
    effects,
    raider,
    saves,
    stun,
    turn_of,
    wing,
)
from tests.scenes import AT_WAYFARER, bonus, of_crew, preview, refusal, rolls, ship, sky

BEAM = {"weapon": "tractor beam"}
GRAB = BEAM | {"ship": "Raider"}


def held(foe=None, own="frigate", **keys):
    battle = duel(own, foe, **keys)
    battle.play("tractor", by="Gunner 1", **GRAB, dice=[20, 1])
    return battle


@pytest.mark.rule("STR-59")
@pytest.mark.parametrize(("foe", "opposing"), [("interceptor", 7), ("bomber", 11), ("frigate", 22)])
@pytest.mark.parametrize("lead", [0, 1])
def test_a_beam_contests_the_better_of_grapple_and_control(foe, opposing, lead):
    battle = duel("frigate", foe)
    own, other = rolls(battle.play("tractor", **GRAB, dice=[1 + lead, 23 - opposing]))
    assert (bonus(own), bonus(other), "held" in effects(battle, "Raider")) == (22, opposing, lead == 1)


@pytest.mark.rule("STR-59")
def test_a_beam_needs_a_target_no_larger_and_in_range():
    assert refusal(duel("frigate", "cruiser"), "tractor", **GRAB) == "STR-59"
    assert refusal(duel("frigate"), "tractor", weapon=0, ship="Raider") == "STR-59"
    edges = [preview(duel("frigate", {"at": [x, 10]}), "tractor", **GRAB).edge for x in (15, 16)]
    assert edges == [None, "disadvantage"]


@pytest.mark.rule("STR-60")
def test_a_held_vehicle_is_restrained():
    battle = held()
    assert preview(battle, "fire", weapon="quad laser cannon", ship="Raider").edge == "advantage"
    assert saves(battle.play("fire_area", weapon=0, square=[12, 10], dice=[15, 6, 20]))[0].edge == "disadvantage"
    turn_of(battle, "Raider")
    assert (raider(battle)["speed"], refusal(battle, "step", dir="n")) == (0, "STR-60")
    assert preview(battle, "fire", **AT_WAYFARER).edge == "disadvantage"


@pytest.mark.rule("STR-60", "STR-70")
def test_a_held_vehicle_cannot_hide():
    battle = held({"traits": ["stealth"]})
    turn_of(battle, "Raider")
    assert refusal(battle, "hide") == "STR-60"


@pytest.mark.rule("STR-61")
def test_a_beam_pulls_one_square_a_turn_along_the_line_of_fire_for_free():
    battle = held({"at": [13, 11]})
    for square in ([12, 11], [11, 11], [10, 10]):
        battle.play("pull", by="operator", **BEAM, dice=[])
        assert (raider(battle)["at"], of_crew(battle, "has_action")[0]) == (square, True)
        assert refusal(battle, "pull", **BEAM) == "COM-42"
        turn_of(battle, "Wayfarer")
    assert refusal(battle, "pull", **BEAM) == "STR-61"


@pytest.mark.rule("STR-61")
def test_a_pull_needs_a_hold_and_a_square_that_the_target_can_enter():
    assert refusal(duel("frigate"), "pull", **BEAM) == "STR-61"
    battle = held({"base": "corvette"}, allies=[craft("Hulk", [11, 10], "corvette")])
    assert refusal(battle, "pull", **BEAM) == "STR-61"


@pytest.mark.rule("STR-62")
@pytest.mark.parametrize(("d20", "movement"), [(16, 0), (17, 6)])
def test_breaking_free_takes_an_action_and_a_won_contest(d20, movement):
    battle = held()
    turn_of(battle, "Raider")
    battle.play("break_free", dice=[d20, 1])
    assert (raider(battle)["movement_left"], of_crew(battle, "has_action", "Raider")) == (movement, [False])
    assert refusal(duel(), "break_free") == "STR-62"


@pytest.mark.rule("STR-62")
def test_breaking_free_is_one_contest_for_each_beam():
    battle = duel(armed("tractor", "tractor", base="frigate"))
    for beam in (0, 1):
        battle.play("tractor", weapon=beam, ship="Raider", dice=[20, 1])
    turn_of(battle, "Raider")
    battle.play("break_free", dice=[20, 1, 1, 20])
    assert ([each["effects"] for each in ship(battle)["weapons"]], effects(battle, "Raider")) == (
        [[], ["holding"]],
        ["held"],
    )


@pytest.mark.rule("STR-62")
@pytest.mark.parametrize(("x", "after"), [(25, ["held"]), (26, [])])
def test_a_hold_ends_beyond_long_range(x, after):
    battle = held({"at": [x, 10]}, {"base": "frigate", "at": [1, 10]})
    assert effects(battle, "Raider") == ["held"]
    battle.play("step", dir="w")
    assert effects(battle, "Raider") == after


@pytest.mark.rule("STR-62")
@pytest.mark.parametrize("cause", ["stunned", "escaped"])
def test_a_hold_ends_when_its_holder_loses_control_or_leaves(cause):
    battle = held(own={"base": "frigate", "at": [0, 10]}, allies=[craft("Escort", [0, 0])])
    stun(battle, "Wayfarer") if cause == "stunned" else battle.play("escape")
    assert (effects(battle, "Raider"), raider(battle)["speed"]) == ([], 6)


@pytest.mark.rule("STR-62")
def test_a_stunned_holder_keeps_no_hold_even_when_it_may_roll():
    battle = held(own={"base": "frigate"} | STUNNED, foe={"at": [15, 10]}, options={"stunned_helpless": False})
    assert effects(battle, "Raider") == []


@pytest.mark.rule("STR-62")
def test_a_beam_holds_one_target():
    battle = held(enemies=[craft("Escort", [12, 12])])
    turn_of(battle, "Wayfarer")
    battle.play("tractor", **BEAM, ship="Escort", dice=[20, 1])
    assert (effects(battle, "Raider"), effects(battle, "Escort")) == ([], ["held"])


@pytest.mark.rule("STR-62", "STR-91")
def test_a_held_vehicle_drops_out_of_its_dogfight():
    battle = dogfight(allies=[craft("Tug", [14, 10], "frigate")])
    turn_of(battle, "Tug")
    battle.play("tractor", **GRAB, dice=[20, 1])
    assert (effects(battle), effects(battle, "Raider")) == ([], ["held"])


@pytest.mark.rule("STR-62", "STR-94")
def test_a_held_vehicle_drops_out_of_its_formation():
    battle = wing([20] * 3, {"base": "frigate"})
    turn_of(battle, "Raider")
    battle.play("tractor", **BEAM, ship="Red 2", dice=[20, 1])
    assert [ship(battle, f"Red {number}")["formation"] for number in (1, 2, 3)] == [2, 0, 2]


@pytest.mark.rule("STR-26", "STR-33", "STR-60", "STR-61")
def test_a_hold_stops_a_drift_and_can_haul_the_vehicle_into_a_hazard():
    battle = duel("frigate", {"at": [15, 10]} | STUNNED, map=sky({(13, 10): "!"}))
    turn_of(battle, "Wayfarer")
    assert raider(battle)["at"] == [14, 10]
    battle.play("tractor", **GRAB, dice=[])
    turn_of(battle, "Wayfarer")
    assert raider(battle)["at"] == [14, 10]
    battle.play("pull", **BEAM, dice=[15, 20])
    assert (raider(battle)["at"], raider(battle)["hp"]) == ([13, 10], 190)


@pytest.mark.rule("STR-59", "STR-61")
def test_an_ally_or_a_disabled_vehicle_is_held_without_a_contest():
    battle = duel(
        "frigate", {"current_hp": 1}, allies=[craft("Friend", [10, 13])], enemies=[craft("Reserve", [30, 30])]
    )
    battle.improvise(ship="Raider", damage=1)
    assert refusal(battle, "tractor", **BEAM, ship="Wayfarer") == "STR-59"
    for name, square in (("Friend", [10, 12]), ("Raider", [11, 10])):
        towing = battle.copy()
        assert towing.facts("tractor", **BEAM, ship=name)["chance"] == 1
        towing.play("tractor", **BEAM, ship=name, dice=[])
        towing.play("pull", **BEAM, dice=[])
        turn_of(towing, "Wayfarer")
        assert (ship(towing, name)["at"], "held" in effects(towing, name)) == (square, True)


@pytest.mark.rule("STR-59", "STR-62")
@pytest.mark.parametrize(("damage", "is_held"), [(1, True), (29, False)])
def test_a_hold_outlasts_its_targets_disabling_but_not_its_destruction(damage, is_held):
    battle = held({"current_hp": 1}, enemies=[craft("Reserve", [30, 30])])
    battle.improvise(ship="Raider", damage=damage)
    assert ("held" in effects(battle, "Raider")) == is_held


@pytest.mark.rule("STR-62")
def test_letting_go_is_free():
    battle = held()
    actions = of_crew(battle, "has_action")
    battle.play("release", **BEAM, dice=[])
    assert (effects(battle, "Raider"), raider(battle)["speed"], of_crew(battle, "has_action")) == ([], 6, actions)
    assert refusal(battle, "release", **BEAM) == "STR-61"
