"""SAG-59 to SAG-63: the condition track."""

import pytest

from tests.rulesets.saga.scenes import contact, crewed, duel, figures, fleets, run_all_out, vehicle, wounds
from tests.scenes import AT_RAIDER, AT_WAYFARER, bonus, lost, next_round, preview, refusal, ship

PENALTIES = {1: 0, 2: -1, 3: -2, 4: -5, 5: -10}


@pytest.mark.rule("SAG-59")
@pytest.mark.parametrize(("step", "penalty"), PENALTIES.items())
def test_each_step_lowers_ac_and_the_fifth_halves_speed(step, penalty):
    battle = duel({"track": step, "speed": 5})
    speed = 2 if step == 5 else 5
    assert figures(battle, "ac", "speed", "movement_left") == (15 + penalty, speed, speed)
    battle.play("end_turn")
    assert preview(battle, "attack", **AT_WAYFARER).against == 15 + penalty


@pytest.mark.rule("SAG-59", "SAG-61")
@pytest.mark.parametrize(("step", "penalty"), PENALTIES.items())
def test_the_penalty_applies_once_to_every_d20_of_the_crew(step, penalty):
    battle = contact({"track": step} | crewed("pilot", specialist=True), options={"track_recovery": True})
    orders = {
        "attack": AT_RAIDER,
        "increase_speed": {},
        "analyze": {"ship": "Raider"},
        "evaluate": {"ship": "Raider"},
        "recharge": {},
        "recover": {},
    }
    assert {bonus(preview(battle, verb, **parameters)) for verb, parameters in orders.items()} == {5 + penalty}
    assert bonus(preview(battle, "ram", dir="e")) == -5 + penalty
    battle.play("end_turn")
    battle.play("ram", dir="w", dice=[2])
    assert bonus(preview(battle, "avoid_collision")) == 5 + penalty


@pytest.mark.rule("SAG-59")
@pytest.mark.parametrize(("penalises", "damage"), [(False, 20), (True, 15)])
def test_the_penalty_may_apply_to_weapon_damage_but_never_to_collisions(penalises, damage):
    battle = contact({"track": 4}, options={"track_penalises_damage": penalises})
    battle.play("attack", **AT_RAIDER, dice=[15, 20])
    assert lost(battle) == damage
    battle.play("ram", dir="e", dice=[2])
    battle.play("pass", dice=[14])
    assert lost(battle) == damage + 10


@pytest.mark.rule("SAG-23", "SAG-54", "SAG-59", "COM-12")
def test_speed_is_halved_after_additions_and_maximum_velocity_is_not():
    battle = duel({"track": 5, "speed": 5}, scale="character")
    run_all_out(battle)
    battle.play("reroute", source="guns", to="engines")
    twin = battle.copy()
    battle.play("all_out", dir="s")
    twin.play("max_velocity", dir="s")
    assert [ship(each)["movement_left"] for each in (battle, twin)] == [4 * 3, 30]


@pytest.mark.rule("SAG-59", "SAG-60", "SAG-62")
def test_five_hits_of_any_size_disable_a_vehicle():
    battle, steps = duel(), []
    assert ship(battle, "Raider")["track"] == 1
    for dice in ([19, 4], [19, 40], [20, 80], [19, 4], [19, 4]):
        next_round(battle)
        battle.play("attack", **AT_RAIDER, dice=dice)
        steps.append(figures(battle, "track", "status", name="Raider"))
    assert steps == [(2, "active"), (3, "active"), (4, "active"), (5, "active"), (6, "disabled")]
    assert (lost(battle), battle.winner) == (132, "players")


@pytest.mark.rule("SAG-60")
def test_a_gms_damage_passes_the_shields_and_costs_a_step_that_healing_does_not_restore():
    battle = duel({"shields": 15})
    battle.improvise(ship="Wayfarer", damage=3)
    assert figures(battle, "hp", "shields", "track") == (197, 15, 2)
    battle.improvise(ship="Wayfarer", healing=3)
    assert figures(battle, "hp", "track") == (200, 2)


@pytest.mark.rule("SAG-62", "COM-28")
@pytest.mark.parametrize("weakness", [{"current_hp": 4}, {"track": 5}])
def test_a_disabled_vehicle_does_nothing_and_its_crew_do_not_suffocate(weakness):
    battle = fleets([vehicle("Wayfarer", [10, 10])], [vehicle("Raider", [11, 10], **weakness), vehicle("Corsair")])
    battle.play("attack", **AT_RAIDER, dice=[19, 4])
    assert ship(battle, "Raider")["status"] == "disabled"
    assert refusal(battle, "step", dir="e") is None
    battle.play("end_turn")
    assert battle.deciding == "Corsair"
    next_round(battle)
    assert wounds(battle, "Raider") == {0}


@pytest.mark.rule("SAG-63")
def test_by_default_there_is_no_way_back_up_the_track():
    battle = duel({"track": 3})
    assert refusal(battle, "recover", by="Chief Engineer") == "SAG-63"
    next_round(battle)
    assert ship(battle)["track"] == 3


@pytest.mark.rule("SAG-63")
@pytest.mark.parametrize(
    ("track", "d20", "after"), [(3, 9, (3, 13, 4)), (3, 10, (2, 14, 4)), (5, 18, (4, 10, 4)), (1, 20, (1, 15, 4))]
)
def test_recover_climbs_one_step(track, d20, after):
    own = {"track": track, "current_hp": 100} | crewed("chief_engineer", skills={"mechanics": 12})
    battle = duel(own, options={"track_recovery": True})
    battle.play("recover", dice=[d20])
    assert figures(battle, "track", "ac", "speed", "hp") == (*after, 100)
    assert refusal(battle, "recover", by="Chief Engineer") == "COM-22"
