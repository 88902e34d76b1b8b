"""`review`, on duels whose odds can be worked out: one gun each, that hits on an 11, and any hit ends a ship."""

from random import Random

import pytest

import vehenv
from tests.scenes import AT_RAIDER, AT_WAYFARER, duel
from tests.shipped import RULESETS
from vehenv_agents import review

BARE = {"crew": ["gunner"], "utility": ["standard"], "current_hp": 1, "speed": 0}
RULES = {"options": {"banned": ["overload"]}}


def test_a_wasted_turn_costs_a_third():
    """Who shoots first wins 1/2 + 1/4 * 2/3 = 2/3."""
    battle = duel(BARE, BARE, **RULES)
    battle.play("end_turn")
    battle.play("fire", **AT_WAYFARER, dice=[15, 30])
    found = review(battle, effort=0.3)
    (mistake,) = found.mistakes
    assert (mistake.step, mistake.round, mistake.side, mistake.ship) == (1, 1, "players", "Wayfarer")
    assert mistake.better == "Gunner fires the standard mount at Raider."
    assert [
        each.value for each in (found.start, mistake.cost, found.skill["players"], found.skill["enemies"], found.luck)
    ] == pytest.approx([2 / 3, 1 / 3, -1 / 3, 0, -1 / 3], abs=0.04)
    assert [point.players.value for point in found.odds] == pytest.approx([2 / 3, 1 / 3, 0], abs=0.04)


def test_bad_luck_is_no_mistake_and_a_ruling_is_no_luck():
    battle = duel(BARE, BARE, **RULES)
    battle.play("fire", **AT_RAIDER, dice=[2])
    battle.overrule("Raider", status="surrendered")
    found = review(battle, effort=0.3)
    assert found.mistakes == []
    assert [found.luck.value, found.rulings.value, found.end.value] == pytest.approx([-1 / 3, 2 / 3, 1], abs=0.04)


def test_a_battle_that_has_only_begun():
    found = review(duel(), effort=0.05)
    assert (found.mistakes, found.luck.value, found.winner, len(found.odds)) == ([], 0, None, 1)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_order_that_a_person_can_give_is_weighed(ruleset, tmp_path):
    battle, random = vehenv.Battle(vehenv.generate_encounter(ruleset, 2, settings={"ships": 2}), seed=1), Random(1)
    while not battle.winner and len(battle.history) < 45:
        orders = battle.orders() if random.random() < 0.7 else battle.menu()
        verb = random.choice(sorted({order.verb for order in orders}))
        battle.play(random.choice([order for order in orders if order.verb == verb]))
    battle.save(tmp_path / "save.json")
    found = review(tmp_path / "save.json", effort=0.02)
    parts = found.luck.value + found.skill["players"].value - found.skill["enemies"].value
    assert found.orders == len(battle.history) - 1
    assert parts == pytest.approx(found.end.value - found.start.value)
    assert all(mistake.cost.low > 0 for mistake in found.mistakes)
