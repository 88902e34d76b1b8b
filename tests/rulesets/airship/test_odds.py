"""The odds that facts quote, against icepool's exact figures."""

import icepool
import pytest

from tests.scenes import AT_RAIDER, crew_with, duel, sky

D20S = {-1: icepool.d20.lowest(2), 0: icepool.d20, 1: icepool.d20.highest(2)}
# Count, sides, multiplier and bonus.
WEAPONS = [
    (5, 10, 1, 5),
    (4, 8, 1, 2),
    (1, 3, 1, 0),
    (3, 5, 1, 1),
    (2, 7, 3, 0),
    (3, 4, 2, 1),
    (2, 6, 1, -5),
    (1, 4, 1, -9),
]
# A target's hull modules, and the damage that they stop.
PROTECTIONS = [([], 0), (["plating"], 3), (["plating", "shielding"], 9), (["plating", "shielding"] * 2, 18)]


def exactly(figure):
    return pytest.approx(float(figure), rel=1e-5, abs=1e-6)


def hit_damage(count, sides, multiplier, flat, halved=False, stopped=0):
    return (count @ icepool.d(sides)).map(
        lambda total: max(0, max(0, total * multiplier + flat) // (2 if halved else 1) - stopped)
    )


def attack(edge, needs, normal, critical):
    """The damage of an attack whose d20 needs to show `needs`."""
    return D20S[edge].map(lambda face: critical if face == 20 else normal if face >= max(2, needs) else 0)


def gun(count, sides, multiplier, flat, **keys):
    return {"utility": [{"damage": f"{count}d{sides}x{multiplier}{flat:+}", **keys}]}


@pytest.mark.parametrize(("sign", "cover"), [(".", 0), ("~", 2), ("!", 5)])
@pytest.mark.parametrize(("ac", "skill"), [(16, 5), (2, 9), (30, 5), (12, -4), (21, 3)])
def test_the_chance_to_hit(sign, cover, ac, skill):
    own = {"crew": crew_with("gunner", skills={"attack": skill})}
    battle = duel(own, {"ac": ac}, map=sky({(12, 10): sign}))
    for verb, edge in (("fire", 0), ("overload", 1), ("suppress", -1)):
        facts = battle.facts(verb, **AT_RAIDER)
        assert facts["chance"] == exactly(attack(edge, ac + cover - skill, 1, 1).mean())
        assert facts["advantage"] == edge


@pytest.mark.parametrize("weapon", WEAPONS, ids=str)
@pytest.mark.parametrize("state", ["healthy", "damaged"])
@pytest.mark.parametrize("critical_dice", ["roll_twice", "double_sum"])
def test_expected_damage(weapon, state, critical_dice):
    count, sides, multiplier, flat = weapon
    for hull, stopped in PROTECTIONS:
        foe = {"class": "sky_fortress", "hull": hull, "ac": 16}
        battle = duel(gun(*weapon, state=state), foe, options={"critical_dice": critical_dice})
        for verb, edge, dice in (("fire", 0, count), ("overload", 1, count + 2)):
            doubled = (2 * dice, sides, multiplier) if critical_dice == "roll_twice" else (dice, sides, 2 * multiplier)
            normal = hit_damage(dice, sides, multiplier, flat, state == "damaged", stopped)
            critical = hit_damage(*doubled, flat, state == "damaged", stopped)
            expected = attack(edge, 11, normal, critical).mean()
            assert battle.facts(verb, **AT_RAIDER)["expected_damage"] == exactly(expected), (verb, hull)


@pytest.mark.parametrize(
    ("options", "state", "verb", "edge", "count"),
    [
        ({"overload_damage": "normal"}, "healthy", "overload", 1, 5),
        ({"overload_damage": "double_dice"}, "healthy", "overload", 1, 10),
        ({"overload_dice": 3}, "healthy", "overload", 1, 8),
        ({"damaged_weapon": "disadvantage"}, "damaged", "fire", -1, 5),
        ({"damaged_weapon": "disadvantage"}, "damaged", "overload", 0, 7),
        ({"suppress_damage": "full"}, "healthy", "suppress", -1, 5),
        ({"called_shot_damage": "full"}, "healthy", "called_shot", -1, 5),
        ({"called_shot_damage": "full"}, "healthy", "suppress", -1, 0),
        ({"suppress_damage": "full"}, "healthy", "called_shot", -1, 0),
    ],
)
def test_expected_damage_follows_house_rules(options, state, verb, edge, count):
    battle = duel(gun(5, 10, 1, 5, state=state), options=options)
    facts = battle.facts(verb, **AT_RAIDER, hardpoint=0 if verb == "called_shot" else None)
    expected = count and attack(edge, 11, hit_damage(count, 10, 1, 5), hit_damage(2 * count, 10, 1, 5)).mean()
    assert facts["expected_damage"] == exactly(expected)


def test_expected_damage_counts_every_effect_in_force():
    own = {"class": "dreadnought", "utility": [{"damage": "1d4"}, {"base": "light", "to_hit": 1}, "sensors"]}
    battle = duel(own, {"at": [15, 10], "hull": ["shielding"]})
    battle.play("end_turn")
    battle.play("take_cover", dice=[11])
    battle.play("end_turn")
    battle.play("boost", crew="Gunner 2", dice=[11])
    battle.play("fire", **AT_RAIDER, dice=[19, 4])
    hits = [hit_damage(count, 8, 1, 2, stopped=6 - 4) for count in (4, 8)]
    expected = attack(-1, 16 + 2 - (5 + 1 + 2 + 2), *hits).mean()
    assert battle.facts("fire", weapon=1, ship="Raider")["expected_damage"] == exactly(expected)


@pytest.mark.parametrize("weapon", [(5, 10, 1, 5), (4, 8, 1, 2), (8, 10, 1, 15)], ids=str)
@pytest.mark.parametrize("state", ["healthy", "damaged"])
def test_kill_chance_is_within_its_approximation(weapon, state):
    count, *rest = weapon
    damage = attack(0, 11, *(hit_damage(dice, *rest, state == "damaged", 3) for dice in (count, 2 * count)))
    for hp in (1, 8, 15, 25, 35, 55, 100, 200):
        battle = duel(gun(*weapon, state=state), {"current_hp": hp, "hull": ["plating"]})
        expected = float(damage.probability(">=", hp))
        assert battle.facts("fire", **AT_RAIDER)["kill_chance"] == pytest.approx(expected, abs=0.015), hp


@pytest.mark.parametrize("edge", [-1, 0, 1])
@pytest.mark.parametrize("skill", [-12, -8, 0, 5, 10, 11, 15])
def test_the_chance_of_a_check(edge, skill):
    battle = duel({"crew": crew_with("pilot", skills={"pilot": skill})})
    if edge == 1:
        battle.play("command", crew="pilot", dice=[20])
    elif edge == -1:
        battle.improvise(ship="Wayfarer", damage=125, dice=[1] * 5)
    assert battle.facts("evade")["chance"] == exactly((D20S[edge] + skill).probability(">=", 12))


@pytest.mark.parametrize(("state", "count"), [("healthy", 4), ("damaged", 2)])
@pytest.mark.parametrize("commanded", [False, True])
@pytest.mark.parametrize(
    ("captain", "defence"), [({}, 5), ({"tier": "elite"}, 9), ({"current_hp": 0}, 0), ({"skills": {"attack": 30}}, 30)]
)
def test_the_odds_of_boarding(state, count, commanded, captain, defence):
    own = {"utility": [{"base": "boarding_tools", "state": state}]}
    battle = duel(own, {"at": [11, 10], "crew": crew_with("captain", **captain)})
    if commanded:
        battle.play("command", crew="Gunner 1", dice=[20])
    facts = battle.facts("board", hardpoint=2, ship="Raider")
    chance = (D20S[commanded] + 5 - icepool.d20 - defence).probability(">", 0)
    assert (facts["chance"], facts["expected_damage"]) == (exactly(chance), 0)
    assert facts["crew_damage"] == exactly(chance * (count @ icepool.d6).mean())
