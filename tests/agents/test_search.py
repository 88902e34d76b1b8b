"""`admiral`, odds and advice."""

import copy
from dataclasses import replace

import gymnasium
import numpy as np
import pytest

import vehenv
from tests.scenes import begin, duel, fleets, frigate
from tests.shipped import RULESETS
from vehenv import Battle, InputError, load_agent, propose
from vehenv.simulation import battle_seeds
from vehenv_agents import advise, match, odds
from vehenv_agents.arena.matches import play_pairs
from vehenv_agents.search.admiral import Admiral
from vehenv_agents.search.candidates import race_candidates
from vehenv_agents.study.battles.advice import next_order, proposal


def last_shot():
    """Wayfarer's one gunner has one shot at a ship on 1 HP. If that misses, the enemies have survived."""
    lone = frigate("Wayfarer", [10, 10], crew=["gunner"])
    enemies = {"objective": {"survive": 1}, "ships": [frigate("Raider", [13, 10], current_hp=1, utility=[])]}
    return fleets([lone], enemies)


def test_a_race_of_candidates_finds_the_best_within_its_budget():
    means, spent = np.array([[0.5, 0.4, 0.8, 0.5, 0.3], [0.5, 0.9, 0.0, 0.0, 0.0]]), np.zeros(2, int)

    def trial(decisions, candidates, numbers):
        np.add.at(spent, decisions, 1)
        luck = np.random.default_rng(0).random(1000)[numbers]
        return (luck < means[decisions, candidates]).astype(float)

    offered = np.array([[True] * 5, [True, True, False, False, False]])
    standings = race_candidates(trial, offered, 600, 3)
    assert (np.argwhere(offered[:, 1:])[standings.running] + [0, 1]).tolist() == [[0, 2], [1, 1]]
    assert standings.mean[standings.running] == pytest.approx([0.3, 0.4], abs=0.1)
    assert spent.max() <= 600


def test_advice_gives_the_exact_odds_within_its_margins_and_tells_better_from_worse():
    timid = load_agent({"lines": ["fire"]}, "airship")
    advice = advise(timid, last_shot(), rollouts=8000)
    best = advice.alternatives[0]
    assert advice.proposal.order.verb == "fire"
    assert advice.wins.low <= 10 / 20 <= advice.wins.high  # +5 against AC 16
    assert (best.order.verb, best.verdict) == ("overload", "better")
    assert best.gain.value == pytest.approx(best.wins.value - advice.wins.value)
    assert best.wins.low <= 1 - (10 / 20) ** 2 <= best.wins.high
    assert "drilled" in advice.assumes


def test_orders_that_change_nothing_are_too_close_to_tell():
    battle = duel(foe={"current_hp": 1, "utility": [], "crew": ["captain"]})
    advice = advise(load_agent("drilled", "airship"), battle, rollouts=400)
    assert {each.verdict for each in advice.alternatives} == {"too close to tell"}


def test_a_reason_quotes_the_facts_and_the_line_to_read_has_no_numbers():
    battle = duel({"current_hp": 5, "crew": ["gunner"], "utility": ["standard"]})
    found = proposal(load_agent("drilled", "airship"), battle)
    # Overload: 7d10+5 at advantage; fire: 5d10+5. Each adds its dice again on a natural 20.
    overload, fire = 0.75 * 43.5 + 0.0975 * 38.5, 0.5 * 32.5 + 0.05 * 27.5
    assert found.reason.startswith(
        f"The gun is about to be lost anyway: {overload:.0f} expected damage against {fire:.0f}"
    )
    assert "Raider" in found.aloud
    assert not any(character.isdigit() for character in found.aloud)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_order_of_a_battle_can_be_explained_and_played(ruleset):
    battle = Battle(vehenv.generate_encounter(ruleset, 3, purpose="tests", settings={"ships": 2}), 0)
    agents = [load_agent(name, ruleset) for name in ("ace", "random")]
    while not battle.winner and len(battle.history) < 120:
        advice = advise(agents[len(battle.history) % 2], battle, rollouts=16)
        assert advice.proposal.text.endswith(".") and advice.proposal.reason.endswith(".")
        assert "None" not in advice.proposal.text + advice.proposal.aloud + advice.proposal.reason
        for each in advice.alternatives:
            battle.copy().play(each.order)
        battle.play(advice.proposal.order)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_glossary_covers_every_verb(ruleset):
    rules = vehenv.load_encounter(f"{ruleset}/duel").ruleset
    assert set(rules.glossary["verbs"]) == {verb.id for verb in rules.verbs if not verb.rule.startswith("COM")}
    assert set(rules.glossary["aloud"]) <= set(rules.glossary["verbs"])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_skipping_idle_seats_plays_the_same_battle(ruleset):
    agent, encounter = load_agent("drilled", ruleset), vehenv.generate_encounter(ruleset, 1, settings={"ships": 2})
    battle = Battle(encounter, 5)
    while not battle.winner:
        battle.play(next_order(agent, battle)[0])
    assert battle.log == vehenv.fight(encounter, agent, agent, 5).log


@pytest.mark.parametrize("ruleset", RULESETS)
def test_odds_match_battles_played_as_they_assume(ruleset):
    encounter = vehenv.generate_encounter(ruleset, 2, settings={"ships": 1, "mirrored": False, "objectives": "destroy"})
    battle, drilled = begin(encounter), load_agent("drilled", ruleset)
    fixed = replace(encounter, record=battle.as_batch().battles)
    played = play_pairs(drilled, drilled, [fixed] * 1000, battle_seeds(0, 1000))[0][:, 0]
    found = odds(battle, 2000)
    assert found.players.value == pytest.approx((played == 1).mean(), abs=0.06)
    assert found.players.value + found.enemies.value + found.draw.value == pytest.approx(1)


def test_odds_are_the_players_whoever_is_deciding():
    battle = duel(foe={"current_hp": 10})
    battle.play("end_turn")
    assert odds(battle, 200).players.value > 0.9
    battle.overrule("Raider", hp=0)
    assert odds(battle).players.value == 1


def test_search_never_sees_the_real_dice():
    admiral, encounter = load_agent("admiral:60", "saga"), vehenv.load_encounter("saga/squadrons")
    one, other = begin(encounter, seed=1), begin(encounter, seed=2)
    assert advise(admiral, one, 200) == advise(admiral, other, 200)
    assert odds(one, 200) == odds(other, 200)


def test_search_never_sees_a_hidden_ship():
    ghost = {"name": "Ghost", "base": "bomber", "traits": ["stealth"], "at": [14, 10]}
    sides = {"players": {"ships": [{"base": "strike_fighter", "at": [10, 10]}]}, "enemies": {"ships": [ghost]}}
    one = begin(vehenv.load_encounter({"ruleset": "starship", **sides}))
    one.overrule("Ghost", hidden=True)
    other, admiral = one.copy(), load_agent("admiral:60", "starship")
    other.overrule("Ghost", at=[31, 31], hp=1)
    assert advise(admiral, one, 200) == advise(admiral, other, 200)
    assert odds(one, 300) == odds(other, 300)
    other.overrule("Ghost", hidden=False)
    assert odds(other, 300).players.value > odds(one, 300).players.value + 0.2


def test_admiral_overrides_a_network_that_blunders():
    admiral = load_agent("admiral", "airship")
    contrary = replace(admiral.ace)
    contrary.logits = lambda *seen: admiral.ace.logits(*seen) + 1000 * (np.arange(48) == 0)  # it always passes
    battle = fleets([frigate("Wayfarer", [10, 10], crew=["gunner"], utility=["standard"], current_hp=20)],
                    [frigate("Raider", [13, 10], current_hp=1)])  # fmt: skip
    assert battle.facts(propose(contrary, battle))["kill_chance"] == 0
    assert battle.facts(propose(Admiral("admiral", contrary, admiral.rollouts), battle))["kill_chance"] > 0


def test_admiral_is_an_agent_like_any_other():
    assert load_agent("Admiral: 40", "airship").name == "admiral:40"
    one, other = (match("admiral:30", "drilled", encounter="starship/duel", battles=6, threads=n) for n in (1, 2))
    assert one == other
    env = gymnasium.make("vehenv/Saga-v0", opponent="admiral:30")
    env.reset(seed=0)
    assert copy.deepcopy(env).step(0)[1:4] == env.step(0)[1:4]


@pytest.mark.parametrize(
    ("name", "words"), [("admiral:lots", "number"), ("admiral:1", "from 30"), ("ace:5", "nothing after")]
)
def test_a_bad_budget_is_refused(name, words):
    with pytest.raises(InputError, match=words):
        load_agent(name, "airship")


def test_a_battle_with_no_end_in_sight_gets_few_rollouts_and_is_called_a_draw():
    sturdy = {"ships": [{"base": "scout_skiff", "hp": 10**6}]}
    battle = vehenv.Battle({"ruleset": "airship", "round_limit": 1000, "players": sturdy, "enemies": sturdy})
    found = odds(battle)
    assert found.draw.value == 1
    assert found.rollouts == 5000 * 8 // 100
