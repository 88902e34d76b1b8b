"""SAG-54 to SAG-57: rerouting power, repairs between battles, and assistance."""

from itertools import permutations

import pytest

from tests.rulesets.saga.scenes import MISS, contact, crewed, duel, figures, finish
from tests.scenes import AT_RAIDER, AT_WAYFARER, bonus, lost, next_round, preview, refusal, rolls, ship
from vehenv import IllegalOrder

AMOUNTS = {"engines": 1, "shields": 5, "guns": 5}
SHIELDED = {"shields": 15}


def power(battle):
    """How far each station of a `SHIELDED` Wayfarer is from normal."""
    twin = battle.copy()
    damage = {bonus(rolls(twin.play("attack", weapon=gun, ship="Raider", dice=[19, 20]))[1]) for gun in (0, 1)}
    assert len(damage) == 1
    return {"engines": ship(battle)["speed"] - 4, "shields": ship(battle)["shields"] - 15, "guns": damage.pop()}


def shifted(source, to):
    return dict.fromkeys(AMOUNTS, 0) | {source: -AMOUNTS[source], to: AMOUNTS[to]}


@pytest.mark.rule("SAG-54")
@pytest.mark.parametrize(("source", "to"), list(permutations(AMOUNTS, 2)))
def test_rerouting_changes_each_station_by_its_own_amount_for_one_round(source, to):
    battle = duel(SHIELDED)
    battle.play("reroute", source=source, to=to, dice=[])
    assert power(battle) == shifted(source, to)
    next_round(battle)
    assert power(battle) == dict.fromkeys(AMOUNTS, 0)


@pytest.mark.rule("SAG-54")
def test_the_two_stations_differ():
    assert refusal(duel(), "reroute", source="guns", to="guns") == "SAG-54"


@pytest.mark.rule("SAG-54")
@pytest.mark.parametrize(("duration", "ship_keeps"), [("one_round", False), ("until_changed", True)])
def test_rerouted_power_may_last_until_changed(duration, ship_keeps):
    battle = duel(SHIELDED, options={"reroute_duration": duration})
    battle.play("reroute", source="shields", to="guns")
    next_round(battle)
    next_round(battle)
    assert (power(battle) == shifted("shields", "guns")) == ship_keeps
    battle.play("reroute", source="engines", to="shields")
    assert power(battle) == shifted("engines", "shields")


@pytest.mark.rule("SAG-46", "SAG-54", "COM-26")
def test_a_second_reroute_replaces_the_first():
    battle = duel(SHIELDED)
    battle.play("reroute", source="shields", to="guns")
    battle.play("coordinate", crew="chief_engineer")
    battle.play("reroute", source="engines", to="guns")
    assert power(battle) == shifted("engines", "guns")


@pytest.mark.rule("SAG-52", "SAG-54")
@pytest.mark.parametrize(
    ("source", "to", "damage", "through", "after"),
    [("guns", "shields", 20, 0, 15), ("guns", "shields", 21, 1, 10), ("shields", "guns", 11, 1, 10)],
)
def test_rerouted_shields_are_a_modifier_on_the_rating(source, to, damage, through, after):
    battle = duel(SHIELDED)
    battle.play("reroute", source=source, to=to)
    battle.play("end_turn")
    battle.play("attack", **AT_WAYFARER, dice=[10, damage])
    battle.play("end_turn")
    assert (lost(battle, "Wayfarer"), ship(battle)["shields"]) == (through, after)


@pytest.mark.rule("SAG-54", "SAG-60", "COM-02", "COM-05")
@pytest.mark.parametrize(
    ("source", "to", "dice", "after"),
    [("guns", "engines", [10, 4], (0, 1)), ("engines", "guns", [20, [1] * 8], (13, 2))],
)
def test_rerouted_damage_is_a_flat_bonus(source, to, dice, after):
    battle = duel()
    battle.play("reroute", source=source, to=to)
    battle.play("attack", **AT_RAIDER, dice=dice)
    assert (lost(battle), ship(battle, "Raider")["track"]) == after


@pytest.mark.rule("SAG-55")
@pytest.mark.parametrize("needs_supply", [True, False])
@pytest.mark.parametrize(
    ("source", "own", "order", "has_power"),
    [
        ("engines", {}, ("move", {"square": [10, 13]}), True),
        ("engines", {}, ("move", {"square": [10, 14]}), False),
        ("engines", {}, ("full_stop", {}), False),
        ("shields", {"shields": 15, "current_shields": 5}, ("help", {}), True),
        ("shields", {"shields": 15, "current_shields": 4}, ("help", {}), False),
        ("shields", SHIELDED, ("toggle_shields", {}), False),
        ("guns", {}, ("aim", AT_RAIDER), True),
        ("guns", {}, ("attack", AT_RAIDER | {"dice": MISS}), False),
        ("guns", {"weapons": []}, ("help", {}), False),
    ],
)
def test_the_donor_must_have_power_to_give(source, own, order, has_power, needs_supply):
    battle = duel(own, options={"reroute_needs_supply": needs_supply})
    battle.play(order[0], **order[1])
    rule = refusal(battle, "reroute", by="Chief Engineer", source=source, to="engines" if source == "guns" else "guns")
    assert rule == ("SAG-55" if needs_supply and not has_power else None)


@pytest.mark.rule("SAG-55")
@pytest.mark.parametrize("needs_supply", [True, False])
@pytest.mark.parametrize(("own", "rule"), [({}, "SAG-55"), ({"shields": 15, "current_shields": 0}, None)])
def test_a_shieldless_vehicle_cannot_receive_shields(own, rule, needs_supply):
    battle = duel(own, options={"reroute_needs_supply": needs_supply})
    assert refusal(battle, "reroute", by="Chief Engineer", source="guns", to="shields") == rule


@pytest.mark.rule("SAG-56", "SAG-61")
@pytest.mark.parametrize(
    ("own", "dice", "after"),
    [
        ({"current_hp": 100}, [11], (100, 1)),
        ({"current_hp": 100}, [12, [8]], (108, 1)),
        ({"current_hp": 100, "track": 3}, [13], (100, 3)),
        ({"current_hp": 100, "track": 3}, [14, [3]], (103, 2)),
        ({"current_hp": 198, "track": 2}, [13, [8]], (200, 1)),
    ],
)
def test_an_hours_repair_restores_1d8_hp_and_a_step(own, dice, after):
    battle = finish(duel(own | crewed("chief_engineer", skills={"mechanics": 8})))
    battle.downtime("repair", ship="Wayfarer", dice=dice)
    assert figures(battle, "hp", "track") == after


@pytest.mark.rule("SAG-56")
def test_repairs_go_on_hour_after_hour():
    battle = finish(duel({"current_hp": 100, "track": 3}))
    for _ in range(3):
        battle.downtime("repair", ship="Wayfarer", dice=[20, 5])
    assert figures(battle, "hp", "track", "ac") == (115, 1, 15)


@pytest.mark.rule("SAG-56", "SAG-61", "SAG-62")
@pytest.mark.parametrize(("track", "damage", "after"), [(5, 1, (200, 5)), (3, 200, (6, 3))])
def test_a_disabled_vehicle_is_repaired_without_the_tracks_penalty(track, damage, after):
    battle = duel({"track": track})
    battle.improvise(ship="Wayfarer", damage=damage)
    battle.downtime("repair", ship="Wayfarer", dice=[15, 6])
    assert (figures(battle, "hp", "track", "status"), battle.winner) == ((*after, "active"), "enemies")


@pytest.mark.rule("SAG-56", "COM-37")
@pytest.mark.parametrize(
    ("own", "over", "by", "rule"),
    [
        ({}, False, None, "COM-37"),
        ({}, True, "Pilot", "SAG-01"),
        (crewed("chief_engineer", current_hp=0), True, "Chief Engineer", "COM-19"),
    ],
)
def test_repair_needs_a_conscious_chief_engineer_and_the_battle_over(own, over, by, rule):
    battle = finish(duel(own)) if over else duel(own)
    with pytest.raises(IllegalOrder) as caught:
        battle.downtime("repair", ship="Wayfarer", by=by)
    assert caught.value.rule == rule


@pytest.mark.rule("SAG-56", "SAG-57")
def test_assistance_in_the_last_round_does_not_last_into_the_repairs():
    battle = duel()
    battle.play("assist", crew="chief_engineer")
    assert rolls(finish(battle).downtime("repair", ship="Wayfarer", dice=[2]))[0].edge is None


@pytest.mark.rule("SAG-57")
def test_assist_gives_that_members_next_check_advantage():
    battle = duel()
    battle.play("assist", crew="system_operator")
    assert preview(battle, "analyze", ship="Raider").edge is None
    assert rolls(battle.play("recharge", dice=[2]))[0].edge == "advantage"
    battle.play("coordinate", crew="system_operator")
    assert preview(battle, "recharge").edge is None


@pytest.mark.rule("SAG-57")
def test_assist_aids_neither_pilot_checks_nor_attacks_and_lasts_one_round():
    kit = {"name": "Kit", "roles": ["pilot", "gunner", "commander"], "specialist": True}
    battle = contact({"crew": [kit, "other_crew"]})
    assert refusal(battle, "assist", by="Other Crew", crew="Other Crew") == "COM-35"
    battle.play("assist", crew="Kit")
    assert rolls(battle.play("increase_speed", dice=[2]))[0].edge is None
    assert preview(battle, "attack", **AT_RAIDER).edge is None
    assert preview(battle, "analyze", ship="Raider").edge == "advantage"
    next_round(battle)
    assert preview(battle, "analyze", ship="Raider").edge is None
