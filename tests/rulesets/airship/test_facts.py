"""For every verb, the facts of an order agree with what happens when the engine rolls it."""

import math
from statistics import fmean, pstdev

import pytest

from tests.scenes import AT_RAIDER, HULL, begin, damaged, duel, fleets, frigate, outcomes, rolls, sky

SEEDS = range(300)
ORDERS = {
    "command": {"crew": "pilot"},
    "target_lock": {"ship": "Raider"},
    "rally": {"mode": "hp"},
    "emergency_orders": {},
    "fire": AT_RAIDER,
    "suppress": AT_RAIDER,
    "called_shot": {**AT_RAIDER, "hardpoint": HULL},
    "overload": {"weapon": 1, "ship": "Raider"},
    "board": {"hardpoint": "boarding tools", "ship": "Raider"},
    "repair": {"hardpoint": "fins"},
    "boost": {"crew": "pilot"},
    "emergency_repair": {},
    "evade": {},
    "attack_run": {},
    "take_cover": {},
    "redline": {},
    "brace": {},
    "critical_check": {"hardpoint": HULL},
}
# The scripted order that raises each prompt.
TRIGGERS = {"brace": ("redline", {}, [1, 11]), "critical_check": ("suppress", AT_RAIDER, [20])}


def scene(hp):
    """Modules, cover and protection all count here. Raider has no Engineer to brace."""
    own = {
        "class": "sky_fortress",
        "engine": [damaged("fins"), "propulsion"],
        "utility": ["standard", damaged("heavy"), "boarding_tools", "support_system"],
    }
    foe = {"at": [11, 10], "class": "war_brigantine", "hull": ["plating", "shielding"], "ac": 14, "hp": hp}
    return duel(own, foe | {"crew": ["captain"]}, map=sky({(11, 10): "~"}), options={"morale": False}).encounter


def ready(loaded, verb, seed):
    battle = begin(loaded, seed)
    if verb in TRIGGERS:
        trigger, parameters, dice = TRIGGERS[verb]
        battle.play(trigger, **parameters, dice=dice)
    return battle


def sample(loaded, verb):
    return [ready(loaded, verb, seed).play(verb, **ORDERS[verb]) for seed in SEEDS]


def succeeded(events, verb):
    if verb in ("board", "critical_check"):
        return any(event.kind in ("contest_won", "hardpoint_damaged") for event in events)
    return rolls(events)[0].result in ("success", "hit", "critical")


def total(events, kind):
    return sum(event.amount for event in events if event.kind == kind)


def assert_mean(values, fact, slack=0.0):
    """Within four standard errors."""
    assert fmean(values) == pytest.approx(fact, abs=4 * pstdev(values) / math.sqrt(len(values)) + slack + 1e-9)


@pytest.mark.parametrize("verb", ORDERS)
def test_chance_is_the_share_of_d20s_that_succeed(verb):
    battle = ready(scene(1000), verb, 0)
    ends = outcomes(battle, verb, **ORDERS[verb])
    share = sum(chance for chance, after in ends if succeeded(after.log[len(battle.log) :], verb))
    assert 0 < share < 1
    assert battle.facts(verb, **ORDERS[verb])["chance"] == pytest.approx(float(share))


@pytest.mark.parametrize("verb", ORDERS)
def test_chance_and_damage_agree_with_the_engines_dice(verb):
    loaded = scene(1000)
    facts, played = ready(loaded, verb, 0).facts(verb, **ORDERS[verb]), sample(loaded, verb)
    assert_mean([succeeded(events, verb) for events in played], facts["chance"])
    assert_mean([total(events, "hull_damage") for events in played], facts["expected_damage"])
    assert_mean([total(events, "member_damage") for events in played], facts["crew_damage"])
    assert facts["kill_chance"] == 0


@pytest.mark.parametrize("verb", ["fire", "overload"])
def test_kill_chance_agrees_with_the_engines_dice(verb):
    loaded = scene(20)
    kills = [any(event.kind == "destroyed" for event in events) for events in sample(loaded, verb)]
    assert_mean(kills, ready(loaded, verb, 0).facts(verb, **ORDERS[verb])["kill_chance"], slack=0.015)


def test_target_and_situation_facts_are_those_of_the_battle():
    battle = duel({"current_hp": 200}, {"at": [15, 12], "current_hp": 50, "hull": ["plating"]}, round_limit=10)
    battle.play("step", dir="w")
    expected = {
        "distance": 6,
        "target_hp": 0.2,
        "target_hp_left": 50,
        "target_firepower": 2 * 32.5,
        "weapon_damage": 32.5,
        "own_hp": 0.8,
        "own_hp_left": 200,
        "own_ac": 16,
        "own_speed": 7,
        "own_range": 6,
        "movement_left": 6,
        "home_distance": 9,
        "round": 1,
        "rounds_left": 9,
        "gunners_left": 2,
        "weapons_ready": 2,
    }
    facts = battle.facts("fire", **AT_RAIDER)
    assert {name: facts[name] for name in expected} == pytest.approx(expected)


def test_the_facts_of_where_ships_stand():
    """Two standard mounts hit AC 16 half the time for 32.5, or a quarter of the time beyond 6 squares."""
    raiders = [frigate("Raider", [27, 10]), frigate("Far", [31, 10])]
    battle = fleets([frigate("Wayfarer", [10, 10]), frigate("Mate", [4, 10])], raiders)
    facts = battle.facts("move", stance="close", ship="Raider")  # 7 squares nearer
    expected = {
        "exposure_after": 2 * 32.5 / 4,
        "opening_after": 2 * 32.5 / 2,
        "ally_after": 13,
        "side_gap": (17 + 23) / 2,
        "enemy_gap": (17 + 21) / 2,
        "side_opening": (2 * 32.5 / 4 + 0) / 2,
        "gauntlet": 0,
    }
    assert {name: facts[name] for name in expected} == pytest.approx(expected)
