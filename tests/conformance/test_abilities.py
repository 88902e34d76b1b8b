"""What must hold of abilities and creatures in every ruleset, whoever plays them."""

import numpy as np
import pytest

import vehenv
from tests.scenes import beast, begin, lost, rolls, ship
from vehenv.files.abilities import stock_abilities
from vehenv.rulesets.ruleset import get_ruleset, ruleset_names
from vehenv.simulation import BySide, Positions, battle_seeds, simulate

every_ruleset = pytest.mark.parametrize("ruleset", ruleset_names())
with_creatures = pytest.mark.parametrize("ruleset", [name for name in ruleset_names() if get_ruleset(name).creature])
A_CREATURES_VERBS = ("use", "move", "step", "escape", "end_turn", "pass", "wait")


def generated(ruleset, index):
    settings = {"ships": [1, 2], "abilities": 0.8, "creatures": 0.3}
    return vehenv.generate_encounter(ruleset, index, purpose="tests", settings=settings)


def stock_duel(ruleset, change=lambda own: None, foe=None):
    """The first ship of the ruleset's stock duel, as Wayfarer, against a creature that is two squares away."""
    document = vehenv.load_encounter(f"{ruleset}/duel").document
    own = document["players"]["ships"][0] | {"name": "Wayfarer", "at": [5, 5]}
    change(own)
    sides = {"players": {"ships": [own]}, "enemies": {"ships": [foe or beast(at=(7, 5), hp=5000)]}}
    return vehenv.load_encounter(document | sides | {"map": {"size": [16, 16]}})


def check_step(before, order, actor, after):
    for name, now in after["ships"].items():
        assert 0 <= now["hp"] <= now["max_hp"]
        assert all(0 <= member["hp"] <= member["max_hp"] for member in now["crew"])
        assert not now["creature"] or order.verb in A_CREATURES_VERBS or name != actor
        pairs = zip(before["ships"][name]["abilities"], now["abilities"], strict=True)
        spent = [was["uses_left"] - left["uses_left"] for was, left in pairs if was["uses"]]
        assert all(each in (0, 1) for each in spent)
        assert sum(spent) <= (name == actor and order.verb == "use")
        assert all((effect["ends"] or np.inf) >= after["round"] for effect in now["ability_effects"])


@every_ruleset
@pytest.mark.parametrize("index", range(6))
def test_random_play_keeps_the_books_and_replays(ruleset, index, tmp_path):
    battle, agent = vehenv.Battle(generated(ruleset, index), seed=index), vehenv.load_agent("random", ruleset)
    view = battle.view()
    while not battle.winner and view["round"] < 5:
        actor, order = battle.deciding, vehenv.propose(agent, battle)
        battle.play(order)
        before, view = view, battle.view()
        check_step(before, order, actor, view)
    battle.save(tmp_path / "save.json")
    assert vehenv.Battle.load(tmp_path / "save.json").view() == view


@with_creatures
def test_the_quoted_damage_is_what_the_dice_deal(ruleset):
    bolt = {"name": "Bolt", "damage": "6d10+2d6", "attack": 6, "save": 14, "piercing": 2, "range": 4}
    document = stock_duel(ruleset).document
    target = document["players"]["ships"][0]
    sides = {"players": {"ships": [beast(at=(7, 5), abilities=[bolt])]}, "enemies": {"ships": [target]}}
    encounter, order = vehenv.load_encounter(document | sides), {"ability": "Bolt", "ship": "Wayfarer"}
    harms = []
    for seed in range(600):
        battle = begin(encounter, seed)
        battle.play("use", **order)
        harms.append(lost(battle, "Wayfarer"))
    quoted = begin(encounter).facts("use", **order)["expected_damage"]
    assert quoted > 1
    assert abs(np.mean(harms) - quoted) < 4 * np.std(harms) / len(harms) ** 0.5


@with_creatures
def test_a_creature_has_the_figures_that_were_typed(ruleset):
    seen = ship(begin(stock_duel(ruleset)), "Raider")
    assert (seen["hp"], seen["ac"], seen["speed"], seen["crew"]) == (5000, 15, 6, [])


@with_creatures
@pytest.mark.rule("COM-64")
def test_twice_the_attacks_are_twice_the_shots(ruleset):
    def first_turns_shots(attacks):
        crew = [{"roles": member["roles"], "attacks": attacks} for member in ship(begin(stock_duel(ruleset)))["crew"]]
        battle = begin(stock_duel(ruleset, lambda own: own.update(crew=crew)))
        while battle.view()["active"] == "Wayfarer":
            battle.play(vehenv.propose(plain_shots, battle))
        return sum(roll.result in ("hit", "miss", "critical") for roll in rolls(battle.log))

    verbs = [verb for verb in ("full_attack", "fire") if verb in get_ruleset(ruleset).terms.verb_ids]
    plain_shots = vehenv.load_agent({"lines": verbs}, ruleset)
    assert first_turns_shots(4) == 2 * first_turns_shots(2) > 0


@with_creatures
@pytest.mark.parametrize("agent", ["drilled", "ace"])
def test_agents_spend_a_strong_ability_and_spare_their_own_ship(ruleset, agent):
    abilities = [
        {"name": "Ray", "damage": "30d10", "uses": 2, "range": 8},
        {"name": "Nova", "damage": "30d10", "area": 20, "range": 8},
    ]
    encounter, agent = (
        stock_duel(ruleset, lambda own: own.update(abilities=abilities)),
        vehenv.load_agent(agent, ruleset),
    )
    results = simulate(Positions.of_encounters([encounter]), BySide(agent, agent), battle_seeds(0, 20), details=True)
    assert results.details.uses[:, 0, :2].tolist() == [[2, 0]] * 20


@with_creatures
def test_every_stock_ability_and_creature_plays(ruleset):
    for creature in get_ruleset(ruleset).stock_creatures:
        foe = {"base": creature, "at": [9, 5]}
        encounter = stock_duel(ruleset, lambda own: own.update(abilities=list(stock_abilities())), foe)
        assert encounter.warnings == ()
        assert vehenv.fight(encounter, "drilled", "drilled", seed=1).winner
