"""The worked examples of the rules page."""

from fractions import Fraction

import pytest

from tests.rulesets.starship.scenes import ADJACENT, duel, effects, raider, saves, shape, turn_of, wing
from tests.scenes import AT_RAIDER, bonus, lost, needed, of_crew, outcomes, preview, rolls, ship

MISSILE = {"weapon": 1, "square": [12, 10]}


def share(battle, verb, test, dice=(), **parameters):
    return sum(chance for chance, after in outcomes(battle, verb, dice=dice, **parameters) if test(after))


def hit(battle):
    return next(roll for roll in rolls(battle.log) if roll.purpose == "attack").result != "miss"


def test_1_an_interceptor_attacks_a_strike_fighter():
    battle = duel(foe="strike_fighter")
    roll = preview(battle, "fire", **AT_RAIDER)
    assert (bonus(roll), roll.against, share(battle, "fire", hit, **AT_RAIDER)) == (7, 15, Fraction(13, 20))


@pytest.mark.parametrize(("dice", "hull", "condition"), [(29, 36, "reeling"), (28, 34, "normal")])
def test_2_its_damage(dice, hull, condition):
    battle = duel(foe="strike_fighter")
    battle.play("fire", **AT_RAIDER, dice=[8, dice])
    assert (lost(battle), raider(battle)["shields"], raider(battle)["condition"]) == (hull, 15, condition)


def test_3_an_ion_cannon():
    battle = duel("bomber", "strike_fighter")
    assert [event.text for event in battle.play("fire", weapon="ion cannon", ship="Raider", dice=[8, 20])][2:] == [
        "Damage: 3d12 rolls 20, x2, +3 ability = 43.",
        "Raider's shields stop 20.",
        "Raider's shield rating drops to 15.",
        "Raider's Hardness stops 5.",
        "Raider takes 18 damage and has 212 HP left.",
        "As ion damage, that counts as 36 against the threshold.",
        "Raider is Reeling.",
    ]


def test_4_dodge():
    battle = duel()
    assert share(battle, "dodge", lambda after: effects(after) == ["dodge"]) == Fraction(13, 20)
    assert shape(needed(battle, "dodge", [7])) == "2d6"
    assert battle.facts("dodge")["self_damage"] == pytest.approx(49 / 20)


@pytest.mark.parametrize(("aim", "chance"), [(15, Fraction(9, 10)), (2, Fraction(99, 100))])
def test_5_an_area_save(aim, chance):
    def saved(after):
        (save,) = saves(after.log)
        assert (bonus(save), save.against) == (12, 15)
        return save.result == "success"

    assert share(duel("strike_fighter"), "fire_area", saved, [aim], **MISSILE) == chance


def test_6_a_missile_at_long_range():
    battle = duel("strike_fighter", {"base": "corvette", "at": [17, 10]})
    events = battle.play("fire_area", weapon=1, square=[17, 10], dice=[15, 45, 20])
    assert [event.amount for event in events if event.kind in ("saved", "resisted", "shields_stop")] == [46, 23, 23]
    assert (rolls(events)[1].total, lost(battle), raider(battle)["shields"]) == (93, 0, 40)


@pytest.mark.parametrize(
    ("lock", "chance"), [([], Fraction(3, 10)), (["partial_lock"], Fraction(1, 4)), (["full_lock"], Fraction(9, 20))]
)
def test_7_a_lock(lock, chance):
    def made(after):
        return ship(after)["weapons"][1]["effects"] == lock

    assert share(duel("strike_fighter", "corvette"), "lock", made, weapon=1, ship="Raider") == chance


def test_8_a_turbolaser_against_an_interceptor():
    battle = duel("frigate")
    roll = preview(battle, "fire", **AT_RAIDER)
    assert (bonus(roll), roll.edge, roll.against) == (8, "disadvantage", 21)
    assert share(battle, "fire", hit, **AT_RAIDER) == Fraction(4, 25)


def test_9_a_ram():
    battle = duel(foe={"at": [13, 10]})
    battle.play("move", square=[12, 10])
    battle.play("ram", ship="Raider", dice=[9])
    battle.play("pass", dice=[18, 12, 13])
    assert [(lost(battle, name), ship(battle, name)["condition"]) for name in ("Wayfarer", "Raider")] == [
        (31, "reeling")
    ] * 2
    assert of_crew(battle, "hp") + of_crew(battle, "hp", "Raider") == [30 - 15, 30 - 7]


def test_10_forcing_a_dogfight():
    battle = duel(foe=ADJACENT)
    battle.play("step", dir="e")
    assert battle.facts("dogfight", ship="Raider")["chance"] == pytest.approx(97 / 300)
    battle.play("dogfight", ship="Raider")
    wins = 0
    for lead in range(-19, 20):  # 20 - |lead| pairs of d20s differ by this much
        for penalty in range(1, 7):
            after = battle.copy()
            after.play("pass", dice=[max(lead, 0) + 1, penalty, max(-lead, 0) + 1])
            wins += (20 - abs(lead)) * (effects(after) == ["dogfight"])
    assert Fraction(wins, 20 * 6 * 20) == Fraction(97, 300)


@pytest.mark.parametrize(("saved", "gain", "rounds"), [(0, 15, 6), (1, 10, 5), (2, 5, 4)])
def test_11_restoring_shields(saved, gain, rounds):
    battle = duel({"base": "light_freighter", "current_shields": 5})
    battle.play("restore_shields", dice=[20])
    assert [order.count for order in battle.orders()] == [0, 1, 2]
    battle.play("allocate", count=saved)
    for _ in range(rounds - 1):
        assert ship(battle)["shields"] == 5
        turn_of(battle, "Wayfarer")
        battle.play("restore_shields", dice=[])
    assert ship(battle)["shields"] == 5 + gain


def test_12_a_wing_of_four():
    passing = sum(ship(wing([20, 20, 20, d20]), "Red 4")["formation"] == 4 for d20 in range(1, 21))
    battle = wing([5] * 4)
    assert {(bonus(roll), roll.against) for roll in rolls(battle.log)} == {(7, 12)}
    assert Fraction(passing, 20) ** 4 == Fraction(256, 625)
    attack, damage = rolls(battle.play("fire", **AT_RAIDER, dice=[7, 10]))
    assert (bonus(attack), shape(damage), damage.total) == (9, "7d10", 10 * 2 + 3)
