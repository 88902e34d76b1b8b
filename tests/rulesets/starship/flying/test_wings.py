"""Wings of interceptors, which pass the wing check on a d20 of 5."""

import pytest

from tests.rulesets.starship.scenes import ADJACENT, craft, effects, engage, fleets, shape, stun, told, turn_of, wing
from tests.scenes import AT_RAIDER, asked, bonus, encounter, lost, needed, preview, refusal, rolls, ship, sky
from vehenv import Battle

PASS, FAIL = 5, 4


def of_wing(battle, key):
    return [seen[key] for name, seen in battle.view()["ships"].items() if name.startswith("Red")]


@pytest.mark.rule("STR-93")
def test_a_wing_starts_together_and_acts_on_its_leaders_initiative():
    players = [craft("Red 1", [3, 3], wing="Red"), craft("Loner"), craft("Red 2", wing="Red")]
    enemies = [craft("Raider", wing="Red")]
    battle = Battle(encounter(players, enemies, ruleset="starship"), dice=[10, 15, 5])
    assert battle.view()["turn_order"] == ["Loner", "Red 1", "Red 2", "Raider"]
    assert of_wing(battle, "at") == [[3, 3]] * 2
    assert ship(battle, "Raider")["at"] != [3, 3]


@pytest.mark.rule("STR-93")
def test_the_first_active_fighter_leads():
    battle = wing([PASS] * 3)
    turn_of(battle, "Raider")
    battle.improvise(ship="Red 1", damage=200, dice=[1])
    assert "Red 2 leads a formation of 2." in told(turn_of(battle, "Red 2", [PASS] * 2))


@pytest.mark.rule("STR-64", "STR-94")
@pytest.mark.parametrize(
    ("checks", "formation"),
    [([PASS] * 3, [3, 3, 3]), ([PASS, FAIL, PASS], [2, 0, 2]), ([FAIL, PASS, PASS], [0] * 3), ([PASS, FAIL], [0, 0])],
)
def test_those_who_pass_form_up_if_the_leader_does_and_failure_is_harmless(checks, formation):
    battle = wing(checks)
    assert (of_wing(battle, "formation"), set(of_wing(battle, "hp"))) == (formation, {200})
    assert ("has no formation" in told(battle.log)) == (formation[0] == 0)


@pytest.mark.rule("STR-94")
def test_only_those_in_the_leaders_square_form_up():
    players = [craft(f"Red {index}", at, wing="Red") for index, at in enumerate([[5, 5], [5, 6], [5, 5]], 1)]
    assert of_wing(fleets(players, [craft("Raider")], dice=[20] * 3), "formation") == [2, 0, 2]


@pytest.mark.rule("STR-94")
def test_a_formation_follows_its_leader_at_the_slowest_speed_and_spends_its_movement():
    players = [craft("Red 1", [10, 10], wing="Red"), craft("Red 2", None, "bomber", wing="Red")]
    battle = fleets(
        [*players, craft("Red 3", wing="Red"), craft("Red 4", wing="Red")], [craft("Raider")], [20, 20, 20, 1]
    )
    assert ship(battle, "Red 1")["movement_left"] == 4
    battle.play("move", square=[10, 7])
    assert of_wing(battle, "at") == [[10, 7]] * 3 + [[10, 10]]
    for name, left in (("Red 2", 1), ("Red 3", 3), ("Red 4", 6)):
        turn_of(battle, name)
        assert ship(battle, name)["movement_left"] == left


@pytest.mark.rule("STR-94")
def test_a_leader_is_offered_more_speed():
    seats, verbs = wing([20, 20]), set()
    while seats.deciding == "Red 1":
        verbs |= {order.verb for order in seats.menu()}
        seats.play(seats.menu()[0])
    assert {"dash", "increase_speed"} <= verbs


@pytest.mark.rule("STR-94")
@pytest.mark.parametrize(
    ("speed", "verb", "d20", "squares"),
    [
        (6, "dash", 20, 12),
        (6, "increase_speed", 8, 9),
        (6, "increase_speed", 13, 12),
        (4, "dash", 20, 8),
        (9, "dash", 20, 12),
    ],
)
def test_a_leaders_gain_counts_for_the_wing_at_its_slowest_base_speed(speed, verb, d20, squares):
    battle = wing([20, 20], first={"speed": speed})
    battle.play(verb, dice=[d20])
    assert ship(battle, "Red 1")["movement_left"] == squares
    battle.play("move", square=[10, 10 + squares])
    assert of_wing(battle, "at") == [[10, 10 + squares]] * 2


@pytest.mark.rule("STR-94")
def test_a_pilot_may_leave_the_formation_for_free():
    battle = wing([PASS] * 3, first={"speed": 9})
    follower = battle.copy()
    battle.play("leave_formation", dice=[])
    assert (of_wing(battle, "formation"), ship(battle, "Red 1")["movement_left"]) == ([0, 0, 0], 9)
    assert (refusal(battle, "leave_formation"), refusal(battle, "fire", **AT_RAIDER)) == ("STR-94", None)
    turn_of(follower, "Red 2")
    follower.play("leave_formation", dice=[])
    assert of_wing(follower, "formation") == [2, 0, 2]


@pytest.mark.rule("STR-94")
def test_a_step_of_its_own_takes_a_fighter_out_of_formation():
    battle = wing([PASS] * 3)
    turn_of(battle, "Red 2")
    assert "ends the formation" not in told(battle.play("step", dir="n"))
    assert (of_wing(battle, "formation"), of_wing(battle, "at")) == ([2, 0, 2], [[10, 10], [10, 9], [10, 10]])
    turn_of(battle, "Red 3")
    assert "Red 3 is out of formation. That ends the formation." in told(battle.play("step", dir="s"))
    assert of_wing(battle, "ac") == [16] * 3


@pytest.mark.rule("STR-33", "STR-94")
def test_followers_share_the_leaders_hazards():
    battle = wing([PASS] * 2, map=sky({(10, 9): "!"}))
    battle.play("step", dir="n", dice=[10, 20, 15, 20])
    assert of_wing(battle, "hp") == [195, 190]


@pytest.mark.rule("STR-26", "STR-93", "STR-94")
def test_a_stunned_leader_drifts_off_alone_and_its_wing_cannot_form():
    battle = wing([PASS] * 3)
    battle.play("move", square=[10, 8])
    turn_of(battle, "Raider")
    stun(battle, "Red 1")
    assert (of_wing(battle, "formation"), of_wing(battle, "ac")) == ([0] * 3, [16] * 3)
    turn_of(battle, "Red 1", [20, 20])
    assert (of_wing(battle, "formation"), of_wing(battle, "at")) == ([0] * 3, [[10, 6], [10, 8], [10, 8]])
    turn_of(battle, "Red 2", [])
    assert (ship(battle, "Red 2")["movement_left"], refusal(battle, "fire", **AT_RAIDER)) == (6, None)


@pytest.mark.rule("STR-71", "STR-94")
def test_a_fighter_that_hides_leaves_its_formation():
    battle = wing([PASS] * 2, first={"traits": ["stealth"]})
    battle.play("hide", dice=[20])
    assert of_wing(battle, "formation") == [0, 0]
    turn_of(battle, "Red 1", [20])
    assert of_wing(battle, "formation") == [0, 0]


@pytest.mark.rule("STR-95")
def test_once_a_formed_fighter_attacks_the_rest_cannot_that_round():
    battle = wing([PASS, PASS, FAIL])
    battle.play("fire", **AT_RAIDER, dice=[2])
    turn_of(battle, "Red 2")
    battle.play("step", dir="n")
    assert (refusal(battle, "fire", **AT_RAIDER), refusal(battle, "dodge")) == ("STR-95", None)
    turn_of(battle, "Red 3")
    assert refusal(battle, "fire", **AT_RAIDER) is None
    turn_of(battle, "Red 2")
    assert refusal(battle, "fire", **AT_RAIDER) is None


@pytest.mark.rule("STR-95", "STR-96")
@pytest.mark.parametrize(("fighters", "plus"), [(2, 1), (3, 1), (4, 2)])
@pytest.mark.parametrize("attacker", ["Red 1", "Red 2"])
def test_a_formation_adds_to_ac_attack_and_dice(fighters, plus, attacker):
    battle = wing([PASS] * fighters)
    if attacker != "Red 1":
        turn_of(battle, attacker)
    assert of_wing(battle, "ac") == [16 + plus] * fighters
    assert bonus(preview(battle, "fire", **AT_RAIDER)) == 7 + plus
    assert shape(needed(battle, "fire", [15], **AT_RAIDER)) == f"{5 + plus}d10"


@pytest.mark.rule("STR-96")
def test_the_bonus_is_for_the_formations_first_attack():
    battle = wing([20, 20], first={"base": "bomber"})
    first = rolls(battle.play("fire", **AT_RAIDER, dice=[2]))[0]
    assert (bonus(first), bonus(preview(battle, "fire", weapon=1, ship="Raider"))) == (8, 7)


@pytest.mark.rule("STR-84", "STR-88")
def test_a_formation_dogfights_and_disengages_as_a_group():
    battle = wing([PASS] * 3, ADJACENT)
    engage(battle)
    assert (of_wing(battle, "effects"), asked(battle)) == ([["dogfight", "formation"]] * 3, None)
    contest = rolls(turn_of(battle, "Red 1", [1, 20, PASS, PASS, PASS]))[:2]
    assert [bonus(roll) for roll in contest] == [7 + 2, 7]
    battle.play("disengage", dice=[9, 10])
    assert (of_wing(battle, "effects"), effects(battle, "Raider")) == ([["formation"]] * 3, [])


@pytest.mark.rule("STR-84", "STR-89", "STR-94")
def test_a_fighter_leaves_alone_and_does_not_form_up_with_those_still_in_the_dogfight():
    battle = wing([PASS] * 2, ADJACENT)
    engage(battle)
    battle.play("disengage", dice=[1, 20])
    battle.play("leave")
    battle.play("fire", weapon=0, ship="Red 1", dice=[15, 10])
    assert (of_wing(battle, "effects"), lost(battle, "Red 1")) == ([[], ["dogfight"]], 18)
    turn_of(battle, "Red 1", [10, 10, 20, 20])
    battle.play("step", dir="n")
    assert (of_wing(battle, "at"), of_wing(battle, "effects")) == ([[11, 9], [11, 10]], [[], ["dogfight"]])
