"""AIR-30 to AIR-34: the Pilot's actions."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    AT_WAYFARER,
    asked,
    damaged,
    destroyed,
    duel,
    fleets,
    frigate,
    next_round,
    preview,
    rolls,
    ship,
    sky,
)


@pytest.mark.rule("AIR-30")
@pytest.mark.parametrize(("d20", "edge"), [(6, None), (7, "disadvantage")])
def test_evading_hinders_the_next_attack_on_this_ship(d20, edge):
    battle = fleets([frigate("Wayfarer", [10, 10]), frigate("Consort")], [frigate("Raider", [13, 10])])
    battle.play("evade", dice=[d20])
    assert rolls(battle.play("fire", **AT_RAIDER, dice=[2]))[0].edge is None
    battle.play("end_turn")
    battle.play("end_turn")
    assert rolls(battle.play("fire", weapon=0, ship="Consort", dice=[2]))[0].edge is None
    next_round(battle)
    assert rolls(battle.play("fire", **AT_WAYFARER, dice=[2]))[0].edge == edge
    assert preview(battle, "fire", weapon=1, ship="Wayfarer").edge is None


@pytest.mark.rule("AIR-31")
@pytest.mark.parametrize(("d20", "edge"), [(6, None), (7, "advantage")])
def test_an_attack_run_gives_the_next_attack_advantage(battle, d20, edge):
    battle.play("attack_run", dice=[d20])
    assert rolls(battle.play("emergency_repair", dice=[2]))[0].edge is None
    assert rolls(battle.play("fire", by="Gunner 2", **AT_RAIDER, dice=[2]))[0].edge == edge
    assert preview(battle, "fire", weapon=1, ship="Raider").edge is None


@pytest.mark.rule("AIR-21", "AIR-31")
def test_an_attack_run_lifts_a_called_shots_disadvantage(battle):
    battle.play("attack_run", dice=[7])
    assert preview(battle, "called_shot", **AT_RAIDER, hardpoint=0).edge is None
    battle.play("target_lock", ship="Raider", dice=[7])
    assert preview(battle, "called_shot", **AT_RAIDER, hardpoint=0).edge == "advantage"


@pytest.mark.rule("AIR-14", "AIR-21", "AIR-31", "COM-16")
@pytest.mark.parametrize(("lifts", "commanded", "far"), [(True, "advantage", "disadvantage"), (False, None, None)])
def test_other_edges_stand_on_a_called_shot_that_an_attack_run_has_freed(lifts, commanded, far):
    near, distant = (duel(foe={"at": [x, 10]}, options={"attack_run_lifts": lifts}) for x in (13, 20))
    near.play("command", crew="Gunner 1", dice=[20])
    for battle, edge in ((near, commanded), (distant, far)):
        battle.play("attack_run", dice=[7])
        assert preview(battle, "called_shot", **AT_RAIDER, hardpoint=0).edge == edge


@pytest.mark.rule("AIR-32")
@pytest.mark.parametrize(("d20", "ac"), [(10, 16), (11, 18)])
def test_taking_cover_adds_2_ac_against_every_attack_until_the_next_turn(battle, d20, ac):
    battle.play("take_cover", dice=[d20])
    battle.play("end_turn")
    shots = [rolls(battle.play("fire", weapon=weapon, ship="Wayfarer", dice=[2]))[0] for weapon in (0, 1)]
    assert [ship(battle)["ac"], *(shot.against for shot in shots)] == [ac] * 3
    battle.play("end_turn")
    assert ship(battle)["ac"] == 16


@pytest.mark.rule("AIR-32", "COM-17")
@pytest.mark.parametrize(
    ("sign", "stacks", "ac"), [("~", True, 20), ("!", True, 23), ("~", False, 18), ("!", False, 21)]
)
def test_taking_cover_adds_to_terrain(sign, stacks, ac):
    battle = duel(map=sky({(11, 10): sign}), options={"take_cover_stacks": stacks})
    battle.play("take_cover", dice=[11])
    battle.play("end_turn")
    assert preview(battle, "fire", **AT_WAYFARER).against == ac


@pytest.mark.rule("AIR-33", "COM-25")
def test_redline_adds_2_speed_this_round(battle):
    battle.play("redline", dice=[11])
    assert (ship(battle)["speed"], ship(battle)["movement_left"]) == (9, 9)
    next_round(battle)
    assert (ship(battle)["speed"], ship(battle)["movement_left"]) == (7, 7)


@pytest.mark.rule("AIR-34")
@pytest.mark.parametrize(
    ("engine", "dice", "after"),
    [
        (["fins", "fins"], [10], ["healthy", "healthy"]),
        (["fins", "fins"], [11], ["damaged", "healthy"]),
        ([damaged("fins"), "fins"], [11, 20], ["destroyed", "healthy"]),
        ([destroyed("fins"), "fins"], [11], ["destroyed", "damaged"]),
        ([], [11], ["damaged", "healthy"]),
    ],
)
def test_a_failed_redline_checks_the_first_engine_left_and_gains_no_speed(engine, dice, after):
    battle = duel({"class": "battlecruiser", "engine": engine, "crew": ["pilot"]})
    battle.play("redline", dice=[2, *dice])
    assert [part["state"] for part in ship(battle)["hardpoints"] if part["slot"] == "engine"] == after
    assert (ship(battle)["speed"], asked(battle)) == (6, None)
