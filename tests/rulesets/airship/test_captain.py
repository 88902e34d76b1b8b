"""AIR-14 to AIR-17: the Captain's actions."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    AT_WAYFARER,
    ENGINE,
    HULL,
    asked,
    bonus,
    duel,
    fleets,
    frigate,
    needed,
    next_round,
    of_crew,
    preview,
    rolls,
    state,
)

CALLED = {"weapon": 1, "ship": "Raider", "hardpoint": HULL}


def morale_edges(battle):
    return {roll.edge for roll in rolls(battle.copy().improvise(ship="Wayfarer", damage=125))}


@pytest.mark.rule("AIR-14")
@pytest.mark.parametrize(("d20", "edge"), [(6, None), (7, "advantage")])
@pytest.mark.parametrize(
    ("member", "verb", "parameters"),
    [("Pilot", "evade", {}), ("Gunner 2", "fire", AT_RAIDER), ("Engineer", "emergency_repair", {})],
)
def test_command_gives_one_member_advantage_on_one_roll(battle, d20, edge, member, verb, parameters):
    battle.play("command", crew=member, dice=[d20])
    assert preview(battle, "fire", by="Gunner 1", **AT_RAIDER).edge is None
    assert rolls(battle.play(verb, by=member, **parameters, dice=[2]))[0].edge == edge
    next_round(battle)
    assert preview(battle, verb, by=member, **parameters).edge is None


@pytest.mark.rule("AIR-14")
def test_command_reaches_a_reaction_and_is_spent_by_it(battle):
    battle.play("command", crew="engineer", dice=[7])
    battle.play("redline", dice=[2, 11])
    assert rolls(battle.play("brace", dice=[11]))[0].edge == "advantage"
    assert preview(battle, "emergency_repair").edge is None


@pytest.mark.rule("AIR-15")
@pytest.mark.parametrize(("d20", "edge"), [(6, "disadvantage"), (7, None)])
def test_target_lock_frees_a_called_shot_of_its_disadvantage(battle, d20, edge):
    battle.play("target_lock", ship="Raider", dice=[d20])
    next_round(battle)
    assert preview(battle, "called_shot", **CALLED).edge == edge
    assert preview(battle, "fire", **AT_RAIDER).edge is None


@pytest.mark.rule("AIR-15")
@pytest.mark.parametrize(("verb", "target"), [("fire", "Raider"), ("suppress", "Corsair")])
def test_a_lock_holds_for_one_ship_and_any_attack_spends_it(verb, target):
    battle = fleets([frigate("Wayfarer", [10, 10])], [frigate("Raider", [13, 10]), frigate("Corsair")])
    battle.play("target_lock", ship="Raider", dice=[7])
    assert preview(battle, "called_shot", **CALLED | {"ship": "Corsair"}).edge == "disadvantage"
    battle.play(verb, weapon=0, ship=target, dice=[2])
    assert preview(battle, "called_shot", **CALLED).edge == "disadvantage"


@pytest.mark.rule("AIR-15")
def test_a_lock_leaves_other_disadvantage(battle):
    battle.play("target_lock", ship="Raider", dice=[7])
    assert preview(battle, "suppress", **AT_RAIDER).edge == "disadvantage"
    battle.play("move", square=[5, 10])
    assert preview(battle, "called_shot", **CALLED).edge == "disadvantage"


@pytest.mark.rule("AIR-16")
@pytest.mark.parametrize("mode", ["hp", "morale"])
def test_rally_adds_ability_only(battle, mode):
    roll = preview(battle, "rally", mode=mode)
    assert (bonus(roll), roll.against) == (3, 12)


@pytest.mark.rule("AIR-16")
def test_rally_gives_everyone_one_roll_of_temporary_hp_and_keeps_the_higher(battle):
    roll = needed(battle, "rally", mode="hp", dice=[9])
    assert (roll.count, roll.sides) == (1, 4)
    for d4, kept in ((3, 3), (1, 3), (4, 4)):
        battle.play("rally", mode="hp", dice=[9, d4])
        assert (of_crew(battle, "temporary_hp"), morale_edges(battle)) == ([kept] * 5, {None})
        next_round(battle)


@pytest.mark.rule("AIR-16", "COM-25")
def test_rally_gives_morale_saves_advantage_for_one_round(battle):
    battle.play("rally", mode="morale", dice=[9])
    assert of_crew(battle, "temporary_hp") == [0] * 5
    assert preview(battle, "evade").edge is None
    for expected in ("advantage", "advantage", None):
        assert morale_edges(battle) == {expected}
        battle.play("end_turn")


@pytest.mark.rule("AIR-16")
def test_rallys_advantage_is_not_spent_by_a_save():
    battle = duel({"utility": [{"base": "standard", "state": "damaged"}]})
    battle.play("rally", mode="morale", dice=[9])
    battle.play("overload", **AT_RAIDER, dice=[2, *[20] * 5])
    assert morale_edges(battle) == {"advantage"}


@pytest.mark.rule("AIR-17")
@pytest.mark.parametrize("cause", ["called_shot", "critical_check", "redline"])
def test_emergency_orders_cancel_the_next_check_from_any_cause_before_it_is_rolled(battle, cause):
    battle.play("emergency_orders", dice=[11])
    if cause == "redline":
        battle.play("redline", dice=[2])
    battle.play("end_turn")
    if cause == "called_shot":
        battle.play("called_shot", **AT_WAYFARER, hardpoint=ENGINE, dice=[15])
    elif cause == "critical_check":
        battle.play("fire", **AT_WAYFARER, dice=[20, 10])
        battle.play("critical_check", hardpoint=ENGINE, dice=[])
    assert (asked(battle), state(battle, ENGINE)) == (None, "healthy")
    second = needed(battle, "called_shot", weapon=1, ship="Wayfarer", hardpoint=ENGINE, dice=[15])
    assert second.purpose == "Hardpoint Check"


@pytest.mark.rule("AIR-17", "COM-25")
def test_emergency_orders_guard_only_this_ship_this_round(battle):
    battle.play("emergency_orders", dice=[11])
    assert needed(battle, "called_shot", **CALLED, dice=[15]).purpose == "Hardpoint Check"
    next_round(battle)
    assert needed(battle, "redline", dice=[2]).purpose == "Hardpoint Check"
