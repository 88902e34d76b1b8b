"""Rams and pushes. Raider is in the next square, [11, 10], and a d20 of 9 rams the plain vehicle."""

import pytest

from tests.rulesets.starship.scenes import ADJACENT, STUNNED, craft, dogfight, duel, effects, raider, told, turn_of
from tests.scenes import asked, bonus, lost, of_crew, preview, refusal, rolls, ship, sky

SAVES = [20, 20]


def rammed(d20, own=None, foe=None, **keys):
    """Raider is asked whether to avoid it."""
    battle = duel(own, ADJACENT | (foe or {}), **keys)
    battle.play("ram", ship="Raider", dice=[d20])
    return battle


def landed(**keys):
    """Wayfarer is asked whether to push. Hardness has stopped the damage."""
    battle = rammed(20, **keys)
    battle.play("pass", dice=[5])
    return battle


@pytest.mark.rule("STR-72")
@pytest.mark.parametrize(
    ("own", "foe", "rule"),
    [
        ("huge", "huge", None),
        ("medium", "dreadnaught", None),
        ("colossal", "huge", None),
        ("massive", "huge", "STR-72"),
    ],
)
def test_a_rams_target_is_at_most_two_sizes_smaller(own, foe, rule):
    assert refusal(duel({"size": own}, {"size": foe} | ADJACENT), "ram", ship="Raider") == rule


@pytest.mark.rule("STR-72")
def test_a_ram_within_one_square_keeps_its_heading_and_costs_a_square():
    battle = duel(foe={"at": [10, 10]}, options={"banned": ["dogfight"]})
    heading = ship(battle)["heading"]
    battle.play("ram", ship="Raider", dice=[20])
    battle.play("pass", dice=[9, *SAVES])
    assert (lost(battle), lost(battle, "Wayfarer")) == (9 - 5, 9 - 5)
    assert [ship(battle)[key] for key in ("at", "heading", "movement_left")] == [[10, 10], heading, 5]


@pytest.mark.rule("STR-72")
def test_a_ram_starts_within_one_square_and_needs_movement():
    assert [refusal(duel(foe={"at": [x, 10]}), "ram", ship="Raider") for x in (10, 12)] == [None, "STR-72"]
    battle = duel(foe={"at": [17, 10]})
    battle.play("move", square=[16, 10])
    assert refusal(battle, "ram", ship="Raider") == "COM-12"


@pytest.mark.rule("STR-73")
def test_a_ram_is_a_control_check_at_disadvantage_against_ac():
    roll = preview(duel(foe=ADJACENT), "ram", ship="Raider")
    assert (bonus(roll), roll.edge, roll.against) == (7, "disadvantage", 16)


@pytest.mark.rule("STR-73", "STR-75", "STR-76")
@pytest.mark.parametrize(
    ("d20", "avoidance", "hull", "x"),
    [(9, None, 25, 11), (9, 9, 25, 11), (9, 10, 10, 11), (8, None, 10, 12), (8, 8, 10, 12), (8, 9, 0, 12)],
)
def test_failure_and_avoidance_each_halve_and_together_cancel(d20, avoidance, hull, x):
    battle = rammed(d20)
    assert asked(battle) == ("avoid_ram", "Raider", "Operator")
    dice = [30, *SAVES] if hull else []
    battle.play("avoid_ram", dice=[avoidance, *dice]) if avoidance else battle.play("pass", dice=dice)
    assert (lost(battle, "Wayfarer"), lost(battle), ship(battle)["at"]) == (hull, hull, [x, 10])
    assert of_crew(battle, "has_reaction", "Raider") == [not avoidance]


@pytest.mark.rule("STR-74")
def test_a_rammer_that_does_not_push_moves_on():
    battle = landed(options={"banned": ["dogfight"]})
    assert asked(battle) == ("push", "Wayfarer", "Operator")
    battle.play("pass")
    assert (ship(battle)["at"], ship(battle)["movement_left"]) == ([11, 10], 5)


@pytest.mark.rule("STR-74")
@pytest.mark.parametrize(("d20", "square"), [(13, [11, 10]), (14, [12, 9])])
def test_a_push_contests_the_better_modifiers_and_ends_movement(d20, square):
    battle = landed(own={"strength": 1}, foe={"base": "bomber"}, options={"banned": ["dogfight"]})
    assert [bonus(roll) for roll in rolls(battle.play("push", dir="ne", dice=[d20, 10]))] == [4, 7]
    assert (raider(battle)["at"], refusal(battle, "step", dir="s")) == (square, "STR-74")


@pytest.mark.rule("STR-15", "STR-74")
def test_an_unpowered_target_rolls_against_the_push_at_disadvantage():
    for helpless, d20, x in ((True, 11, 12), (True, 10, 11), (False, 11, 12)):
        battle = duel(foe=ADJACENT | STUNNED, options={"stunned_helpless": helpless})
        battle.play("ram", ship="Raider", dice=[20, 4])
        assert [roll.edge for roll in rolls(battle.play("push", dir="e", dice=[d20, 10]))] == [None, "disadvantage"]
        assert raider(battle)["at"] == [x, 10]


@pytest.mark.rule("STR-74")
@pytest.mark.parametrize(("size", "is_offered"), [("gargantuan", True), ("colossal", False)])
def test_a_push_is_of_a_vehicle_at_most_one_size_larger(size, is_offered):
    battle = landed(foe={"size": size}, options={"banned": ["dogfight"]})
    assert asked(battle) == (("push", "Wayfarer", "Operator") if is_offered else None)


@pytest.mark.rule("STR-74")
def test_a_push_cannot_go_into_an_obstacle_but_can_into_a_hazard():
    battle = landed(map=sky({(12, 10): "#", (11, 9): "!"}))
    assert refusal(battle, "push", dir="e") == "STR-74"
    battle.play("push", dir="n", dice=[20, 1, 15, 20])
    assert (raider(battle)["at"], lost(battle)) == ([11, 9], 10)


@pytest.mark.rule("STR-74")
def test_a_wrecked_rammer_does_not_push():
    battle = rammed(20, {"current_hp": 1}, allies=[craft("Escort", [0, 0])])
    battle.play("pass", dice=[6])
    assert (ship(battle)["status"], asked(battle)) == ("disabled", None)


@pytest.mark.rule("STR-75")
@pytest.mark.parametrize(
    ("keys", "x"), [({}, 12), ({"enemies": [craft("Escort", [12, 10])]}, 13), ({"map": sky({(12, 10): "#"})}, 10)]
)
def test_a_failed_ram_stops_in_the_next_empty_square_or_where_it_came_from(keys, x):
    battle = rammed(2, **keys)
    battle.play("pass", dice=[4])
    assert (ship(battle)["at"], ship(battle)["movement_left"], asked(battle)) == ([x, 10], 0, None)


@pytest.mark.rule("STR-08", "STR-75")
@pytest.mark.parametrize(
    ("answer", "x"), [({"order": "pass"}, 12), ({"order": "push", "dir": "n", "dice": [20, 1]}, 11)]
)
def test_a_rammer_that_cannot_share_moves_on_unless_it_clears_the_square(answer, x):
    battle = rammed(20, {"base": "corvette"}, {"base": "corvette"})
    battle.play("pass", dice=[8])
    battle.play(answer["order"], **{key: value for key, value in answer.items() if key != "order"})
    assert ship(battle)["at"] == [x, 10]


@pytest.mark.rule("STR-74", "STR-81", "STR-91")
@pytest.mark.parametrize("pushes", [False, True])
def test_a_ram_into_a_dogfight_joins_it_or_breaks_it_up(pushes):
    battle = dogfight(allies=[craft("Friend", [11, 11])])
    turn_of(battle, "Friend")
    battle.play("ram", ship="Raider", dice=[20])
    battle.play("pass", dice=[15, *SAVES])
    assert [lost(battle, name) for name in ("Wayfarer", "Friend", "Raider")] == [0, 10, 10]
    if pushes:
        assert "Raider is out of the dogfight." in told(battle.play("push", dir="n", dice=[20, 1]))
    else:
        battle.play("pass")
        assert asked(battle) == ("dogfight", "Friend", "Operator")
        battle.play("dogfight", ship="Raider", dice=[])
    assert [effects(battle, name) for name in ("Wayfarer", "Friend", "Raider")] == [[] if pushes else ["dogfight"]] * 3
    assert asked(battle) is None
