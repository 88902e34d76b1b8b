"""SAG-45 to SAG-47: the commander's actions."""

import pytest

from tests.rulesets.saga.scenes import MISS, RAMS, contact, crewed, duel, fleets, two_raiders, vehicle
from tests.scenes import (
    AT_RAIDER,
    AT_WAYFARER,
    asked,
    bonus,
    lost,
    next_round,
    of_crew,
    preview,
    refusal,
    rolls,
    ship,
    sky,
    verbs,
)


@pytest.mark.rule("SAG-45")
@pytest.mark.parametrize(("d20", "edge"), [(6, None), (7, "disadvantage")])
def test_analyze_hinders_that_enemys_next_attack_on_this_vehicle(d20, edge):
    players = [vehicle("Wayfarer", [10, 10], **crewed("commander", skills={"insight": 8})), vehicle("Consort")]
    battle = fleets(players, [vehicle("Raider", [13, 10]), vehicle("Corsair", [13, 11])])
    battle.play("analyze", ship="Raider", dice=[d20])
    battle.play("end_turn")
    battle.play("end_turn")
    assert rolls(battle.play("attack", weapon=0, ship="Consort", dice=MISS))[0].edge is None
    battle.play("end_turn")
    assert rolls(battle.play("attack", **AT_WAYFARER, dice=MISS))[0].edge is None
    while battle.deciding != "Raider":
        battle.play("end_turn")
    assert rolls(battle.play("attack", **AT_WAYFARER, dice=MISS))[0].edge == edge
    assert preview(battle, "attack", weapon=1, ship="Wayfarer").edge is None


@pytest.mark.rule("SAG-45")
def test_a_ram_suffers_and_spends_analyze():
    battle = contact()
    battle.play("analyze", ship="Raider", dice=[10])
    battle.play("end_turn")
    assert rolls(battle.play("ram", dir="w", dice=[2]))[0].edge == "disadvantage"
    battle.play("pass", dice=[4])
    assert preview(battle, "attack", **AT_WAYFARER).edge is None


@pytest.mark.rule("SAG-45", "SAG-47")
def test_evaluate_needs_a_line_of_sight_and_analyze_does_not():
    battle = duel(foe={"at": [30, 10]}, map=sky({(11, 10): "#"}))
    assert [refusal(battle, verb, ship="Raider") for verb in ("analyze", "evaluate")] == [None, "COM-16"]
    assert refusal(duel(foe={"at": [30, 10]}), "evaluate", ship="Raider") is None
    assert refusal(battle, "analyze", ship="Wayfarer") == "COM-35"


@pytest.mark.rule("SAG-46")
@pytest.mark.parametrize(
    ("crew", "offered"),
    [
        ("Pilot", {"dash", "fight_defensively", "ram"}),
        ("Copilot", {"help"}),
        ("System Operator", {"toggle_shields", "recharge"}),
        ("Chief Engineer", {"reroute"}),
        ("Gunner 2", {"attack", "aim"}),
        ("Other Crew", {"assist"}),
    ],
)
def test_coordinate_prompts_for_an_order_that_costs_only_an_action(crew, offered):
    battle = contact({"tier": "veteran"})
    assert rolls(battle.play("coordinate", crew=crew, dice=[])) == []
    assert (asked(battle)[1:], verbs(battle)) == (("Wayfarer", crew), offered | {"pass"})


@pytest.mark.rule("SAG-46")
@pytest.mark.parametrize(("answer", "movement"), [("dash", 8), ("pass", 4)])
def test_coordinate_spends_the_commanders_action_and_not_the_recipients(answer, movement):
    battle = duel()
    battle.play("coordinate", crew="pilot")
    battle.play(answer)
    assert (asked(battle), ship(battle)["movement_left"]) == (None, movement)
    assert of_crew(battle, "has_action")[:3] == [True, True, False]


@pytest.mark.rule("SAG-46", "COM-24")
@pytest.mark.parametrize(("refires", "rule"), [(True, None), (False, "COM-24")])
def test_a_coordinated_gunner_may_fire_again(refires, rule):
    battle = duel(options={"coordination_refires": refires})
    battle.play("attack", **AT_RAIDER, dice=MISS)
    battle.play("coordinate", crew="Gunner 1")
    assert refusal(battle, "attack", **AT_RAIDER) == rule


@pytest.mark.rule("SAG-46", "COM-24")
@pytest.mark.parametrize("refires", [True, False])
def test_a_coordinated_shot_that_comes_first_is_the_weapons_one_shot(refires):
    battle = duel(options={"coordination_refires": refires})
    battle.play("coordinate", crew="Gunner 1")
    battle.play("attack", **AT_RAIDER, dice=[10, 9])
    assert (lost(battle), refusal(battle, "attack", by="Gunner 1", **AT_RAIDER)) == (9, "COM-24")


@pytest.mark.rule("SAG-46", "COM-23")
def test_coordinating_a_member_with_nothing_to_do_wastes_the_action():
    battle = duel({"crew": ["commander", "passenger", {"role": "pilot", "current_hp": 0}]})
    assert [refusal(battle, "coordinate", by="Commander", crew=name) for name in ("Commander", "Pilot")] == [
        "COM-35"
    ] * 2
    battle.play("coordinate", crew="Passenger")
    assert (asked(battle), of_crew(battle, "has_action")[0]) == (None, False)


@pytest.mark.rule("SAG-26", "SAG-34", "SAG-46")
def test_a_coordinated_ram_prompts_its_target_in_turn():
    battle = contact()
    battle.play("dash")
    battle.play("coordinate", crew="pilot")
    battle.play("ram", dir="e", dice=[RAMS])
    assert asked(battle) == ("avoid_collision", "Raider", "Pilot")
    battle.play("pass", dice=[4])
    assert (asked(battle), lost(battle), ship(battle)["movement_left"]) == (None, 10, 7)


@pytest.mark.rule("SAG-47")
@pytest.mark.parametrize(("d20", "gain"), [(6, 0), (7, 2)])
def test_evaluating_an_enemy_adds_2_to_the_next_attack_on_it(d20, gain):
    battle = two_raiders(crewed("commander", skills={"mechanics": 8}))
    battle.play("evaluate", ship="Raider", dice=[d20])
    assert bonus(rolls(battle.play("attack", weapon=0, ship="Corsair", dice=MISS))[0]) == 5
    assert bonus(preview(battle, "ram", dir="e")) == -5
    next_round(battle)
    assert bonus(rolls(battle.play("attack", **AT_RAIDER, dice=MISS))[0]) == 5 + gain
    assert bonus(preview(battle, "attack", weapon=1, ship="Raider")) == 5


@pytest.mark.rule("SAG-47")
@pytest.mark.parametrize(("d20", "gain"), [(9, 0), (10, 2)])
def test_evaluating_the_own_vehicle_adds_2_to_another_members_next_check(d20, gain):
    battle = contact()
    battle.play("evaluate", ship="Wayfarer", dice=[d20])
    assert bonus(rolls(battle.play("attack", **AT_RAIDER, dice=MISS))[0]) == 5
    next_round(battle)
    assert bonus(rolls(battle.play("analyze", ship="Raider", dice=[2]))[0]) == 5
    assert bonus(preview(battle, "ram", dir="e")) == -5 + gain
    assert bonus(rolls(battle.play("recharge", dice=[2]))[0]) == 5 + gain
    assert bonus(preview(battle, "ram", dir="e")) == -5


@pytest.mark.rule("SAG-47", "COM-26")
def test_evaluations_do_not_stack():
    battle = duel()
    for _ in range(2):
        battle.play("evaluate", ship="Raider", dice=[10])
        next_round(battle)
    assert bonus(preview(battle, "attack", **AT_RAIDER)) == 7


@pytest.mark.rule("SAG-47")
def test_evaluating_an_ally_aids_its_next_check():
    sides = [vehicle("Wayfarer"), vehicle("Consort")], [vehicle("Raider")]
    assert refusal(fleets(*sides, options={"evaluate_allies": False}), "evaluate", ship="Consort") == "COM-35"
    battle = fleets(*sides)
    battle.play("evaluate", ship="Consort", dice=[10])
    battle.play("end_turn")
    assert bonus(rolls(battle.play("analyze", ship="Raider", dice=[1]))[0]) == 5 + 2
    assert bonus(preview(battle, "recharge")) == 5
