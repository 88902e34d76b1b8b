"""AIR-01 to AIR-09: hulls, hardpoints and movement."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    CREW,
    HULL,
    SAVES,
    asked,
    bonus,
    crew_with,
    damaged,
    destroyed,
    duel,
    lost,
    needed,
    next_round,
    of_crew,
    refusal,
    rolls,
    ship,
    sky,
    state,
    verbs,
)
from vehenv import Battle, InputError

SLOTS = {
    "hull": ["armor", "plating", "shielding"],
    "engine": ["thrusters", "fins", "propulsion"],
    "utility": ["light", "sensors", "boarding_tools", "support_system"],
}
PILOT_ACTIONS = {"evade", "attack_run", "take_cover", "redline"}


@pytest.mark.rule("AIR-01", "AIR-03")
@pytest.mark.parametrize(
    ("hull", "hp", "ac", "speed", "slots"),
    [
        ("scout_skiff", 150, 15, 8, (1, 1, 1)),
        ("escort_frigate", 250, 16, 7, (1, 1, 2)),
        ("war_brigantine", 350, 17, 7, (2, 1, 2)),
        ("battlecruiser", 450, 18, 6, (2, 2, 2)),
        ("dreadnought", 600, 19, 5, (3, 2, 3)),
        ("sky_fortress", 900, 20, 4, (4, 2, 4)),
    ],
)
def test_a_class_fixes_the_figures_and_every_slot_is_a_healthy_hardpoint(hull, hp, ac, speed, slots):
    seen = ship(duel({"class": hull, "utility": []}))
    assert (seen["hp"], seen["max_hp"], seen["ac"], seen["speed"], seen["movement_left"]) == (hp, hp, ac, speed, speed)
    expected = [(slot, "healthy") for slot, count in zip(SLOTS, slots, strict=True) for _ in range(count)]
    assert [(part["slot"], part["state"]) for part in seen["hardpoints"]] == expected


@pytest.mark.rule("AIR-02", "AIR-46")
@pytest.mark.parametrize(("home", "module"), [(slot, each) for slot, modules in SLOTS.items() for each in modules])
def test_a_module_fits_only_its_own_kind_of_slot(home, module):
    assert (home, module) in [(part["slot"], part["module"]) for part in ship(duel({home: [module]}))["hardpoints"]]
    for slot in SLOTS.keys() - {home}:
        with pytest.raises(InputError, match="AIR-02"):
            duel({slot: [module]})


@pytest.mark.rule("AIR-03", "AIR-04")
@pytest.mark.parametrize(
    ("hull", "dice", "after"),
    [
        ([], [10], "healthy"),
        ([], [11], "damaged"),
        (["plating"], [20], "damaged"),
        ([damaged("plating")], [10], "damaged"),
        ([damaged("plating")], [11, 20], "destroyed"),
    ],
)
def test_a_hardpoint_check_worsens_one_step_on_11_or_more(hull, dice, after):
    battle = duel(foe={"hull": hull, "crew": ["pilot"]})
    battle.play("called_shot", **AT_RAIDER, hardpoint=HULL, dice=[15, *dice])
    assert [part["state"] for part in ship(battle, "Raider")["hardpoints"]] == [after, *["healthy"] * 3]


@pytest.mark.rule("AIR-04")
def test_the_checks_die_is_never_modified():
    battle = duel({"engine": ["fins"], "utility": ["sensors", "support_system"]})
    battle.play("boost", crew="pilot", dice=[20])
    battle.play("command", crew="pilot", dice=[20])
    _, check = rolls(battle.play("redline", dice=[1, 10]))
    assert (check.total, check.edge, asked(battle)) == (10, None, None)


@pytest.mark.rule("AIR-04")
def test_a_destroyed_hardpoint_cannot_be_chosen():
    battle = duel(foe={"hull": [destroyed("plating")]})
    assert refusal(battle, "called_shot", **AT_RAIDER, hardpoint=HULL) == "AIR-04"
    battle.play("fire", **AT_RAIDER, dice=[20, 10])
    assert refusal(battle, "critical_check", hardpoint=HULL) == "AIR-04"
    assert {order.hardpoint for order in battle.orders()} == {None, 1, 2, 3}


@pytest.mark.rule("AIR-05")
@pytest.mark.parametrize(("verb", "parameters"), [("fire", {}), ("called_shot", {"hardpoint": HULL})])
def test_a_ship_at_0_hp_is_destroyed_and_no_check_or_save_follows(verb, parameters):
    battle = duel(foe={"hp": 40, "count": 2}, options={"called_shot_damage": "full"})
    battle.play(verb, weapon=0, ship="Raider 1", **parameters, dice=[20, 35])
    assert (ship(battle, "Raider 1")["status"], asked(battle), battle.winner) == ("destroyed", None, None)


@pytest.mark.rule("AIR-05")
def test_a_ship_at_1_hp_fights_on():
    battle = duel(foe={"hp": 41})
    battle.play("fire", **AT_RAIDER, dice=[15, 35, *SAVES])
    assert (ship(battle, "Raider")["hp"], ship(battle, "Raider")["status"]) == (1, "active")


@pytest.mark.rule("AIR-06")
@pytest.mark.parametrize(
    ("crew", "expected"),
    [
        (CREW, 3),
        (crew_with("pilot", ability=-1, skills={"pilot": 9}), -1),
        (crew_with("captain", ability=9), 3),
        (crew_with("pilot", current_hp=0), 0),
        (["captain"], 0),
    ],
)
def test_initiative_adds_the_pilots_ability(crew, expected):
    battle = Battle(duel({"crew": crew, "engine": ["fins"]}).encounter, dice=[20, 1])
    assert bonus(rolls(battle.log)[0]) == expected


@pytest.mark.rule("AIR-07")
def test_moving_costs_no_action(battle):
    battle.play("step", dir="n")
    assert all(of_crew(battle, "has_action"))


@pytest.mark.rule("AIR-07")
@pytest.mark.parametrize("crew", [["captain", "gunner"], crew_with("pilot", current_hp=0)])
def test_moving_needs_a_conscious_pilot(crew):
    battle = duel({"at": [0, 10], "crew": crew})
    for verb, parameters in (("step", {"dir": "n"}), ("move", {"square": [2, 10]}), ("escape", {})):
        assert refusal(battle, verb, **parameters) == "AIR-07"


@pytest.mark.rule("AIR-08")
@pytest.mark.parametrize(
    ("hull", "engine", "speed", "actions"),
    [
        ("escort_frigate", [destroyed("thrusters")], 3, {"take_cover"}),
        ("dreadnought", [destroyed("fins"), destroyed("fins")], 2, {"take_cover"}),
        ("dreadnought", [destroyed("fins"), damaged("fins")], 5, PILOT_ACTIONS),
        ("dreadnought", [destroyed("fins")], 5, PILOT_ACTIONS),
    ],
)
def test_losing_every_engine_halves_speed_and_bars_maneuvers(hull, engine, speed, actions):
    battle = duel({"class": hull, "engine": engine})
    assert (ship(battle)["speed"], verbs(battle) & PILOT_ACTIONS) == (speed, actions)
    assert all(refusal(battle, verb) == "AIR-08" for verb in PILOT_ACTIONS - actions)


@pytest.mark.rule("AIR-09")
def test_each_hazard_entered_deals_2d10_past_shielding_and_plating():
    own = {"class": "war_brigantine", "hull": ["shielding", "plating"]}
    battle = duel(own, map=sky({(10, 9): "!", (10, 8): "!"}))
    roll = needed(battle, "step", dir="n")
    assert (roll.count, roll.sides) == (2, 10)
    battle.play("step", dir="n", dice=[[1, 2]])
    battle.play("step", dir="n", dice=[[10, 7]])
    assert (lost(battle, "Wayfarer"), ship(battle)["shielding"]) == (20, 6)
    next_round(battle)
    battle.play("step", dir="n", dice=[])
    assert (lost(battle, "Wayfarer"), state(battle, HULL)) == (20, "healthy")
