"""The facts of an order against exact odds, worked out with icepool from the rules page."""

import pytest
from icepool import Die, d, d20

from tests.rulesets.saga.scenes import contact, crewed, duel, fleets, vehicle
from tests.scenes import AT_RAIDER, next_round, sky

KEPT = {0: d20, 1: d20.highest(2), -1: d20.lowest(2)}
PENALTIES = {1: 0, 2: -1, 3: -2, 4: -5, 5: -10}
NORMAL_APPROXIMATION = 0.025
"""How far a chance may be out where facts take a sum of dice for a bell curve."""


def succeeds(bonus, dc, edge=0):
    return float((KEPT[edge] + bonus >= dc).probability(True))


def laser_damage(bonus, ac, edge=0, extra=0, shields=0):
    """What one attack takes off the hull."""

    def damage(face):
        if face == 1 or (face < 20 and face + bonus < ac):
            return 0
        return ((8 if face == 20 else 4) @ d(10) + extra - shields).clip(0, None)

    return KEPT[edge].map(damage)


def collision_damage(dice, chance_in_20, shields):
    return Die(
        [(dice - shields).clip(0, None), (dice // 2 - shields).clip(0, None)], times=[chance_in_20, 20 - chance_in_20]
    )


def assert_facts(facts, **expected):
    assert {name: facts[name] for name in expected} == pytest.approx(
        {name: float(value) for name, value in expected.items()}, rel=1e-5
    )


@pytest.mark.parametrize(
    ("verb", "parameters", "dc", "aid"),
    [
        ("increase_speed", {}, 20, ("help", {})),
        ("analyze", {"ship": "Raider"}, 15, ("assist", {"crew": "commander"})),
        ("evaluate", {"ship": "Raider"}, 15, ("assist", {"crew": "commander"})),
        ("recharge", {}, 20, ("assist", {"crew": "system_operator"})),
        ("recover", {}, 20, ("assist", {"crew": "chief_engineer"})),
    ],
)
def test_a_checks_chance_counts_the_track_and_aid(verb, parameters, dc, aid):
    battle = duel({"tier": "veteran", "track": 3}, options={"track_recovery": True})
    assert_facts(battle.facts(verb, **parameters), chance=succeeds(7 - 2, dc))
    battle.play(aid[0], **aid[1])
    assert_facts(battle.facts(verb, **parameters), chance=succeeds(7 - 2, dc, 1))


def test_the_chance_to_avoid_a_collision_is_the_targets():
    battle = contact(foe={"track": 2, "tier": "elite"})
    battle.play("ram", dir="e", dice=[2])
    assert_facts(battle.facts("avoid_collision"), chance=succeeds(9 - 1, 15))


@pytest.mark.parametrize(("verb", "parameters"), [("dash", {}), ("help", {}), ("aim", AT_RAIDER)])
def test_an_order_without_a_roll_is_certain_and_harmless(verb, parameters):
    assert_facts(duel().facts(verb, **parameters), chance=1, expected_damage=0, kill_chance=0)


@pytest.mark.parametrize("shields", [0, 15, 25, 45])
@pytest.mark.parametrize(("gap", "aims", "edge"), [(3, False, 0), (3, True, 1), (5, False, -1), (5, True, 0)])
def test_an_attacks_odds(gap, aims, edge, shields):
    foe = {"at": [10 + gap, 10], "shields": shields, "track": 2}
    battle = duel({"track": 3}, foe, map=sky({(11, 10): "~"}), options={"track_penalises_damage": True})
    if aims:
        battle.play("aim", **AT_RAIDER)
        next_round(battle)
    battle.play("evaluate", ship="Raider", dice=[20])
    battle.play("reroute", source="engines", to="guns")
    bonus, ac = 5 - 2 + 2, 15 - 1 + 2
    damage, facts = laser_damage(bonus, ac, edge, 5 - 2, shields), battle.facts("attack", **AT_RAIDER)
    assert_facts(facts, chance=succeeds(bonus, ac, edge), advantage=edge, expected_damage=damage.mean())
    assert_facts(facts, weapon_damage=22, target_track=2, target_shields=shields, target_is_own=0)
    assert facts["track_steps"] == pytest.approx(float(damage.probability(">", 0)), abs=NORMAL_APPROXIMATION)


@pytest.mark.parametrize(("hp", "track", "needed"), [(200, 1, 200), (15, 1, 15), (200, 5, 1)])
def test_an_attack_kills_by_hull_or_by_track(hp, track, needed):
    facts = duel(foe={"current_hp": hp, "track": track, "shields": 10}).facts("attack", **AT_RAIDER)
    exact = laser_damage(5, 15 + PENALTIES[track], shields=10).probability(">=", needed)
    assert facts["kill_chance"] == pytest.approx(float(exact), abs=NORMAL_APPROXIMATION)


@pytest.mark.parametrize(("track", "shields"), [(1, 0), (1, 20), (3, 25), (4, 15), (5, 20)])
def test_a_full_attacks_second_shot_meets_what_the_first_left(track, shields):
    def after(first):
        """Damage and steps from both shots."""
        step = track + (first > 0)
        if step == 6:
            return first, 1
        second = laser_damage(7, 15 + PENALTIES[step], shields=max(0, shields - 5 * (first > 0)))
        return second.map(lambda damage: (first + damage, step - track + (damage > 0)))

    both = laser_damage(7, 15 + PENALTIES[track], shields=shields).map(after)
    damage, steps = both.marginals[0], both.marginals[1]
    facts = duel(crewed("gunner", tier="veteran"), {"track": track, "shields": shields}).facts(
        "full_attack", **AT_RAIDER
    )
    assert facts["expected_damage"] == pytest.approx(float(damage.mean()), rel=0.03)
    assert facts["track_steps"] == pytest.approx(float(steps.mean()), abs=2 * NORMAL_APPROXIMATION)
    assert facts["kill_chance"] == pytest.approx(float(steps.probability(">=", 6 - track)), abs=NORMAL_APPROXIMATION)


@pytest.mark.parametrize("stop", [True, False])
@pytest.mark.parametrize(("whose", "taken"), [("mover", 4 @ d(6) + 6), ("other_party", 2 @ d(6) + 9)])
def test_a_rams_odds(whose, taken, stop):
    foe = {"size": "large", "strength": 9, "ac": 10, "shields": 10}
    battle = contact({"shields": 5}, foe, options={"collision_dice": whose, "shields_stop_collisions": stop})
    dealt, facts = collision_damage(4 @ d(6) + 6, 6, 10 * stop), battle.facts("ram", dir="e")
    assert_facts(facts, chance=succeeds(5 - 10, 10), expected_damage=dealt.mean())
    assert_facts(facts, self_damage=collision_damage(taken, 6, 5 * stop).mean())
    assert facts["track_steps"] == pytest.approx(float(dealt.probability(">", 0)), abs=NORMAL_APPROXIMATION)


def test_ramming_an_obstacle_harms_only_the_rammer():
    facts = duel(map=sky({(10, 9): "#"})).facts("ram", dir="n")
    assert_facts(facts, chance=11 / 20, expected_damage=0, self_damage=collision_damage(4 @ d(6) + 6, 11, 0).mean())


@pytest.mark.parametrize(("option", "chance_in_20"), [("check", 1), ("automatic", 20)])
def test_an_all_out_heading_into_an_enemy_has_the_facts_of_that_ram(option, chance_in_20):
    battle = duel(foe={"shields": 10}, map=sky({(11, 10): "!"}), options={"all_out_ram": option})
    dice = (4 @ d(6) + 6) * 2
    assert_facts(
        battle.facts("all_out", dir="e"),
        lined_up=1,
        steps=2,
        hazards=1,
        chance=chance_in_20 / 20,
        expected_damage=collision_damage(dice, chance_in_20, 10).mean(),
        self_damage=collision_damage(dice, chance_in_20, 0).mean(),
    )


@pytest.mark.parametrize(("course", "steps"), [("s", 16), ("n", 10), ("w", 1), ("e", 16)])
def test_a_heading_that_reaches_no_enemy_is_not_lined_up(course, steps):
    battle = fleets([vehicle("Wayfarer", [10, 10]), vehicle("Consort", [8, 10])], [vehicle("Raider", [27, 10])])
    assert_facts(battle.facts("all_out", dir=course), lined_up=0, steps=steps, expected_damage=0)


def test_facts_about_posts_and_power():
    battle = duel({"shields": 15, "weapons": ["laser", "battery"]})
    assert_facts(battle.facts("reroute", source="shields", to="guns"), power_engines=0, power_shields=-1, power_guns=1)
    assert_facts(battle.facts("take_role", role="gun_1"), weapon_damage=44, crew_is_pilot=0)
    assert_facts(battle.facts("take_role", role="pilot"), weapon_damage=0, crew_is_pilot=1)
    assert_facts(battle.facts("assist", crew="system_operator"), crew_is_system_operator=1, crew_is_chief_engineer=0)
    assert_facts(battle.facts("evaluate", ship="Wayfarer"), target_is_own=1)


def test_situation_facts_are_those_of_the_battle():
    own = {"track": 2, "shields": 20, "current_shields": 15}
    battle = duel(own, {"track": 4, "shields": 8}, scale="character")
    for verb in ("help", "full_stop", "fight_defensively"):
        battle.play(verb)
    battle.play("aim", **AT_RAIDER)
    facts = battle.facts("recharge")
    assert_facts(facts, own_track=2, own_shields=15, shields_lost=5, shields_down=0, gunners_left=1, character_scale=1)
    assert_facts(facts, stationary=1, defensive=1, helped=1, all_out=0, inside=0)
    assert_facts(facts, nearest_track=4, nearest_shields=8, ram_lead=20 - 8, ram_cost=20 - 15)
    battle.play("toggle_shields")
    assert_facts(battle.facts("end_turn"), own_shields=0, shields_down=1)
