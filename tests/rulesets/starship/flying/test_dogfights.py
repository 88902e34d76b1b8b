"""Dogfights. Most are in the square [11, 10]."""

import pytest

from tests.rulesets.starship.scenes import (
    ADJACENT,
    PERSONAL,
    STUNNED,
    armed,
    craft,
    dogfight,
    duel,
    effects,
    engage,
    raider,
    shape,
    stun,
    turn_of,
)
from tests.scenes import AT_RAIDER, AT_WAYFARER, asked, bonus, lost, of_crew, preview, refusal, rolls, ship, sky

WON, LOST, TIED = [20, 1], [1, 20], [10, 10]
FRIEND = [craft("Friend", [11, 12])]


def meeting(own=None, foe=None, **keys):
    battle = duel(own, ADJACENT | (foe or {}), **keys)
    battle.play("step", dir="e")
    return battle


def edges(battle):
    """Of Wayfarer's attack on Raider now, and of Raider's on Wayfarer in its next turn."""
    later = battle.copy()
    turn_of(later, "Raider")
    return preview(battle, "fire", **AT_RAIDER).edge, preview(later, "fire", **AT_WAYFARER).edge


def contested(dice, own=None, foe=None, **keys):
    """Wayfarer's turn in the dogfight's second round."""
    battle = dogfight(own, foe, **keys)
    turn_of(battle, "Wayfarer", dice)
    return battle


@pytest.mark.rule("STR-81")
def test_a_step_that_brings_enemies_together_offers_each_operator_a_dogfight():
    battle = duel(foe=ADJACENT)
    battle.play("move", square=[13, 10])
    assert (ship(battle)["at"], asked(battle)) == ([11, 10], ("dogfight", "Wayfarer", "Operator"))
    battle.play("pass")
    assert asked(battle) == ("dogfight", "Raider", "Operator")
    battle.play("dogfight", ship="Wayfarer")
    battle.play("accept", dice=[])
    assert (effects(battle), effects(battle, "Raider"), asked(battle)) == (["dogfight"], ["dogfight"], None)
    assert (of_crew(battle, "has_reaction"), of_crew(battle, "has_reaction", "Raider")) == ([True], [False])


@pytest.mark.rule("STR-81", "STR-91")
@pytest.mark.parametrize("foe", [{"base": "speeder"}, STUNNED])
def test_no_dogfight_is_offered_with_a_ground_vehicle_or_one_out_of_control(foe):
    assert asked(meeting(foe=foe, **PERSONAL)) is None


@pytest.mark.rule("STR-81")
def test_a_newcomer_joins_by_its_own_reaction_or_is_challenged():
    battle = dogfight(allies=FRIEND)
    turn_of(battle, "Friend")
    battle.play("move", square=[11, 10])
    declined = battle.copy()
    battle.play("dogfight", ship="Raider", dice=[])
    assert (effects(battle, "Friend"), asked(battle)) == (["dogfight"], None)
    declined.play("pass")
    declined.play("dogfight", ship="Friend")
    assert asked(declined) == ("accept", "Friend", "Operator")


@pytest.mark.rule("STR-82", "STR-83")
@pytest.mark.parametrize(("d20", "forced"), [(14, False), (15, True)])
def test_an_unwilling_target_is_forced_by_a_contest_at_minus_1d6(d20, forced):
    battle = meeting()
    battle.play("dogfight", ship="Raider")
    assert [shape(roll) for roll in rolls(battle.play("pass", dice=[d20, 4, 10]))] == ["1d20", "1d6", "1d20"]
    if not forced:
        battle.play("pass")
    assert ("dogfight" in effects(battle), edges(battle)) == (forced, (None, "disadvantage" if forced else None))
    turn_of(battle, "Wayfarer", TIED if forced else [])
    assert edges(battle) == (None, None)


@pytest.mark.rule("STR-83")
def test_a_willing_target_has_no_disadvantage():
    assert edges(dogfight()) == (None, None)


@pytest.mark.rule("STR-85")
@pytest.mark.parametrize(
    ("dice", "expected"), [([11, 10], (None, "disadvantage")), ([10, 11], ("disadvantage", None)), (TIED, (None, None))]
)
def test_each_rounds_losers_have_disadvantage_against_its_winners(dice, expected):
    battle = contested(dice)
    assert (edges(battle), of_crew(battle, "has_action")) == (expected, [True])


@pytest.mark.rule("STR-85")
def test_each_sides_best_modifier_rolls_for_all():
    battle = dogfight(allies=[craft("Friend", [11, 11], tier="elite")])
    turn_of(battle, "Friend")
    battle.play("step", dir="n")
    battle.play("dogfight", ship="Raider")
    events = turn_of(battle, "Wayfarer", [7, 10])
    assert [(event.ship, bonus(event.roll)) for event in events if event.roll] == [("Friend", 11), ("Raider", 7)]
    assert edges(battle) == (None, "disadvantage")


@pytest.mark.rule("STR-86")
def test_the_winner_moves_the_group_up_to_half_its_base_speed():
    battle = contested(WON)
    battle.play("increase_speed", dice=[20])
    battle.play("move", square=[11, 7])
    assert (raider(battle)["at"], of_crew(battle, "has_action"), asked(battle)) == ([11, 7], [True], None)
    assert refusal(battle, "step", dir="n") == "STR-86"


@pytest.mark.rule("STR-86")
@pytest.mark.parametrize(("dice", "foe"), [(LOST, None), (TIED, None), (WON, "bomber")])
def test_nobody_else_steps(dice, foe):
    assert refusal(contested(dice, foe=foe), "step", dir="n") == "STR-86"
    assert refusal(dogfight(), "step", dir="n") == "STR-86"


@pytest.mark.rule("STR-86")
def test_not_even_the_winner_rams():
    assert refusal(contested(WON, enemies=[craft("Escort", [12, 10])]), "ram", ship="Escort") == "STR-86"


@pytest.mark.rule("STR-87")
def test_a_larger_craft_moves_normally_even_when_losing_and_the_group_follows():
    battle = contested(LOST, "bomber")
    battle.play("move", square=[11, 6])
    assert (raider(battle)["at"], ship(battle)["movement_left"]) == ([11, 6], 0)
    assert "dogfight" in effects(battle)


@pytest.mark.rule("STR-88", "STR-91")
def test_winning_a_contest_disengages():
    battle = contested(LOST)
    battle.play("disengage", dice=[11, 10])
    assert (effects(battle), effects(battle, "Raider"), of_crew(battle, "has_action")) == ([], [], [False])
    assert (ship(battle)["movement_left"], refusal(duel(), "disengage")) == (6, "STR-88")


@pytest.mark.rule("STR-89")
def test_after_a_failure_a_vehicle_may_stay_unharmed():
    battle = dogfight()
    battle.play("disengage", dice=TIED)
    assert asked(battle) == ("leave", "Wayfarer", "Operator")
    battle.play("pass", dice=[])
    assert (effects(battle), asked(battle)) == (["dogfight"], None)


@pytest.mark.rule("STR-89")
def test_or_leave_under_one_shot_from_each_enemy_ship_and_not_be_engaged_again():
    battle = dogfight(foe=armed("laser", "laser", {"damage": "9d6", "shots": 1}))
    battle.play("disengage", dice=LOST)
    battle.play("leave", dice=[])
    battle.play("pass")
    assert asked(battle) == ("fire", "Raider", "Gunner 1")
    assert refusal(battle, "fire", weapon=2, ship="Wayfarer") == "STR-89"
    battle.play("fire", **AT_WAYFARER, dice=[15, 10])
    assert (lost(battle, "Wayfarer"), effects(battle), asked(battle)) == (18, [], None)
    assert of_crew(battle, "has_reaction", "Raider") == [True, False, True]
    battle.play("step", dir="n")
    battle.play("step", dir="s")
    assert asked(battle) is None


@pytest.mark.rule("STR-90")
def test_a_massive_ship_leaves_without_an_action_but_is_shot_at():
    battle = dogfight("corvette")
    battle.play("leave", dice=[])
    battle.play("fire", **AT_WAYFARER, dice=[15, 30])
    assert (lost(battle, "Wayfarer"), effects(battle), of_crew(battle, "has_action")[0]) == (63 - 55, [], True)
    assert refusal(dogfight("light_freighter"), "leave") == "STR-90"


@pytest.mark.rule("STR-91")
@pytest.mark.parametrize("second", [False, True])
def test_a_ship_that_loses_control_drops_out_and_one_side_alone_is_no_dogfight(second):
    battle = dogfight(allies=FRIEND)
    if second:
        turn_of(battle, "Friend")
        battle.play("move", square=[11, 10])
        battle.play("dogfight", ship="Raider")
    stun(battle, "Wayfarer")
    assert (effects(battle), effects(battle, "Raider")) == ([], ["dogfight"] if second else [])


@pytest.mark.rule("STR-91")
def test_a_dogfight_ends_when_one_side_escapes_the_map():
    battle = duel({"base": "bomber", "at": [0, 10]}, {"at": [1, 10]}, allies=FRIEND)
    engage(battle)
    battle.play("step", dir="w")
    battle.play("escape")
    assert (raider(battle)["at"], effects(battle, "Raider")) == ([0, 10], [])
    assert not rolls(turn_of(battle, "Friend"))


@pytest.mark.rule("STR-92")
@pytest.mark.parametrize(("foe", "edge"), [("light_freighter", "disadvantage"), ("corvette", None)])
def test_outsiders_have_disadvantage_except_against_massive_ships(foe, edge):
    battle = dogfight(foe=foe, allies=FRIEND)
    turn_of(battle, "Friend")
    assert preview(battle, "fire", **AT_RAIDER).edge == edge


@pytest.mark.rule("STR-81")
def test_ships_in_one_square_can_start_one_on_their_own_turn_for_the_reaction():
    battle = duel(foe={"at": [10, 10]})
    resisted = battle.copy()
    battle.play("dogfight", ship="Raider", dice=[])
    battle.play("accept", dice=[])
    assert (effects(battle), of_crew(battle, "has_reaction"), of_crew(battle, "has_action")) == (
        ["dogfight"],
        [False],
        [True],
    )
    resisted.play("dogfight", ship="Raider", dice=[])
    resisted.play("pass", dice=[1, 6, 20])
    assert (effects(resisted), refusal(resisted, "dogfight", ship="Raider")) == ([], "STR-81")
    assert refusal(duel(foe=ADJACENT), "dogfight", ship="Raider") == "STR-81"


def side_by_side(own="corvette", **keys):
    """Wayfarer is at [11, 10] and Raider, a corvette, at [12, 10]."""
    battle = duel(own, "corvette", **keys)
    engage(battle)
    return battle


@pytest.mark.rule("STR-81", "STR-85", "STR-86")
def test_ships_too_large_to_share_a_square_dogfight_side_by_side_and_move_together():
    battle = side_by_side()
    turn_of(battle, "Wayfarer", dice=[20, 1])
    assert (effects(battle), effects(battle, "Raider")) == (["dogfight", "upper_hand"], ["dogfight", "outflown"])
    battle.play("step", dir="n", dice=[])
    assert [ship(battle, name)["at"] for name in ("Wayfarer", "Raider")] == [[11, 9], [12, 9]]
    assert refusal(battle, "step", dir="n") == "STR-86"


@pytest.mark.rule("STR-86", "STR-91")
def test_one_that_has_no_room_to_follow_drops_out():
    battle = side_by_side(map=sky({(12, 9): "#"}))
    turn_of(battle, "Wayfarer", dice=[20, 1])
    battle.play("step", dir="n", dice=[])
    assert (ship(battle, "Raider")["at"], effects(battle), effects(battle, "Raider")) == ([12, 10], [], [])


@pytest.mark.rule("STR-90")
@pytest.mark.parametrize(("own", "rule"), [("corvette", "STR-90"), ("frigate", None)])
def test_a_massive_ship_leaves_freely_only_a_smaller_one(own, rule):
    assert refusal(side_by_side(own), "leave") == rule
