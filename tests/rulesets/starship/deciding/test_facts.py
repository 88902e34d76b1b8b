"""The facts of orders, against exact odds that are worked out here from the rules page."""

import pytest
from icepool import d, d20

from tests.rulesets.starship.scenes import (
    ADJACENT,
    ON_RAIDER,
    PERSONAL,
    REELING,
    STUNNED,
    armed,
    craft,
    dogfight,
    duel,
    turn_of,
    wing,
)
from tests.scenes import AT_RAIDER, outcomes, rolls, sky

BEST, WORST = d20.highest(2, 1), d20.lowest(2, 1)


def odds(event):
    return float(event.probability(True))


def through(damage, stopped):
    """The mean of what is left."""
    return float(damage.map(lambda amount: max(0, amount - stopped)).mean())


def shot(die, plus, ac, count, sides, times, stopped):
    """The chance and mean damage of a direct attack by a regular."""
    hit, critical = odds(die.map(lambda face: face == 20 or (face > 1 and face + plus >= ac))), odds(die == 20)
    ordinary, doubled = (through((dice @ d(sides)) * times + 3, stopped) for dice in (count, 2 * count))
    return hit, (hit - critical) * ordinary + critical * doubled


def burst(damage, saved, stopped, far=False):
    divisor = 2 if far else 1
    return saved * through(damage // 2 // divisor, stopped) + (1 - saved) * through(damage // divisor, stopped)


def quoted(battle, verb, *names, **parameters):
    facts = battle.facts(verb, **parameters)
    return pytest.approx(tuple(facts[name] for name in names or ("chance", "expected_damage")), rel=1e-5, abs=1e-6)


@pytest.mark.parametrize(
    ("own", "foe", "verb", "keys", "terms"),
    [
        ({}, "strike_fighter", "fire", {}, (d20, 7, 15, 5, 10, 2, 25)),
        (REELING, {"at": [13, 10]}, "fire", {}, (WORST, 5, 16, 5, 10, 2, 5)),
        ({}, STUNNED | {"base": "frigate"}, "fire", {}, (BEST, 7, 14, 5, 10, 2, 80)),
        ("frigate", {}, "fire", {}, (WORST, 8, 21, 6, 12, 4, 5)),
        (armed("medium blaster"), "bomber", "autofire", {"map": sky({(11, 10): "~"})}, (d20, 2, 16, 5, 10, 2, 25)),
        ({}, "corvette", "fire", {"options": {"heavy_damage": "ignores_hardness"}}, (d20, 7, 14, 5, 10, 2, 40)),
        ("speeder", {"base": "speeder", "at": [30, 10]}, "fire", PERSONAL, (d20, 5, 14, 3, 10, 2, 0)),
    ],
)
def test_direct_fire(own, foe, verb, keys, terms):
    assert shot(*terms) == quoted(duel(own, foe, **keys), verb, **AT_RAIDER)


def test_a_wings_attack():
    assert shot(d20, 9, 16, 7, 10, 2, 5) == quoted(wing([20] * 4), "fire", **AT_RAIDER)


def test_ion_damage_to_a_vulnerable_target():
    hit, damage = shot(d20, 7, 16, 3, 12, 2, 5)
    assert (hit, 2 * damage) == quoted(duel(armed("ion"), {"traits": ["ion_vulnerable"]}), "fire", **AT_RAIDER)


def test_the_chances_of_a_shock_and_a_kill_are_close():
    def reaches(least):
        return 12 / 20 * odds((5 @ d(10)) * 2 + 3 >= least) + 1 / 20 * odds((10 @ d(10)) * 2 + 3 >= least)

    facts = duel(foe={"base": "strike_fighter", "current_hp": 45}).facts("fire", **AT_RAIDER)
    assert (facts["shock_chance"], facts["kill_chance"]) == pytest.approx((reaches(61), reaches(70)), abs=0.025)


@pytest.mark.parametrize(("x", "far"), [(12, False), (17, True)])
@pytest.mark.parametrize(("foe", "aim", "save", "stopped"), [("bomber", WORST, 8, 25), ("corvette", d20, -1, 55)])
def test_area_fire(x, far, foe, aim, save, stopped):
    hit = odds(aim + 7 >= 10)
    saved = hit * odds(d20 + save >= 15) + (1 - hit) * odds(BEST + save >= 15)
    battle = duel(armed("missile"), {"base": foe, "at": [x, 10]})
    assert (hit, burst((8 @ d(10)) * 2 + 3, saved, stopped, far)) == quoted(
        battle, "fire_area", weapon=0, square=[x, 10]
    )


def test_an_area_adds_up_enemies_and_counts_allies_apart():
    hit = odds(d20 + 2 >= 10)
    each = hit * burst((3 @ d(10)) * 2 + 3, odds(d20 + 12 >= 15), 5)
    battle = duel(armed("medium blaster"), allies=[craft("Friend", [12, 10])], enemies=[craft("Escort", [12, 10])])
    names = ("chance", "expected_damage", "ally_damage", "caught")
    assert (hit, 2 * each, each, 2) == quoted(battle, "autofire_area", *names, **ON_RAIDER)


@pytest.mark.parametrize(("lock", "die", "explodes"), [(7, d20, True), (12, BEST, False)])
def test_a_guided_missile(lock, die, explodes):
    battle = duel(armed("missile"), "corvette")
    battle.play("lock", **AT_RAIDER, dice=[lock])
    turn_of(battle, "Wayfarer")
    hit, damage = shot(die, 7, 14, 8, 10, 2, 55)
    stray = (1 - hit) * burst((8 @ d(10)) * 2 + 3, odds(BEST - 1 >= 15), 55)
    assert (hit, damage + stray * explodes) == quoted(battle, "fire", **AT_RAIDER)


@pytest.mark.parametrize(
    ("weapon", "count", "sides", "hindered"), [("medium blaster", 3, 10, 1), ("rocket", 8, 12, 8 / 20)]
)
def test_an_attack_run(weapon, count, sides, hindered):
    saved = hindered * odds(WORST + 7 >= 15) + (1 - hindered) * odds(d20 + 7 >= 15)
    battle = duel(armed(weapon, traits=["spotter"]), "speeder", **PERSONAL)
    damage = burst((count @ d(sides)) * 2 + 3, saved, 0)
    assert (damage,) == quoted(battle, "attack_run", "expected_damage", weapon=0, dir="e")


@pytest.mark.parametrize(("whose", "own_dice"), [("mover", 4 @ d(8)), ("other_party", 5 @ d(10))])
def test_a_ram(whose, own_dice):
    battle = duel(foe={"base": "bomber", "at": [13, 10]}, options={"collision_dice": whose})
    battle.play("move", square=[12, 10])
    hit = odds(WORST + 7 >= 14)
    expected = hit, burst((4 @ d(8)) * 2, 1 - hit, 25), burst(own_dice * 2, 1 - hit, 5)
    assert expected == quoted(battle, "ram", "chance", "expected_damage", "self_damage", ship="Raider")


@pytest.mark.parametrize(
    ("verb", "parameters"),
    [
        ("dash", {}),
        ("dodge", {}),
        ("increase_speed", {}),
        ("hide", {}),
        ("lock", AT_RAIDER),
        ("jury_rig", {}),
        ("patch", {}),
        ("reroute", {"mode": "rushed"}),
        ("restore_shields", {}),
    ],
)
def test_the_chance_of_a_check_is_the_share_of_d20s_that_succeed(verb, parameters):
    battle = duel(armed("missile", size="large", shields=20, traits=["stealth"], crew=["operator", "droid"]) | REELING)
    battle.play("aid", crew="operator")
    ends = outcomes(battle, verb, by="operator", **parameters)
    share = sum(chance for chance, after in ends if rolls(after.log)[0].result == "success")
    assert 0 < share < 1
    assert (float(share),) == quoted(battle, verb, "chance", by="operator", **parameters)


def test_the_chances_of_a_beam_and_of_breaking_free():
    battle = duel("frigate", {"base": "light_freighter", "at": [16, 10]})
    assert (odds(d20 + 14 < WORST + 22),) == quoted(battle, "tractor", "chance", weapon=4, ship="Raider")
    battle.play("tractor", weapon=4, ship="Raider", dice=[20, 1])
    turn_of(battle, "Raider")
    assert (odds(d20 + 14 > WORST + 22),) == quoted(battle, "break_free", "chance")


def test_the_chances_of_avoiding_a_ram_and_of_a_push():
    battle = duel(foe=ADJACENT | {"base": "bomber"})
    battle.play("ram", ship="Raider", dice=[10])
    assert (odds(d20 + 3 > 17),) == quoted(battle, "avoid_ram", "chance")
    battle.play("pass", dice=[4])
    assert (odds(d20 + 4 > d20 + 7),) == quoted(battle, "push", "chance", dir="n")


def test_the_chance_and_cost_of_avoiding_a_missile():
    battle = duel(armed("missile"), {"base": "bomber", "shields": 0})
    battle.play("lock", **AT_RAIDER, dice=[20])
    turn_of(battle, "Wayfarer")
    battle.play("fire", **AT_RAIDER, dice=[8])
    chance = odds(d20 + 3 > 15)
    assert (chance, (1 - chance) * 10.5) == quoted(battle, "avoid_missile", "chance", "self_damage")


def test_the_chance_of_disengaging():
    assert (odds(d20 + 7 > d20 + 3), 4) == quoted(dogfight(foe="bomber"), "disengage", "chance", "flying_lead")
