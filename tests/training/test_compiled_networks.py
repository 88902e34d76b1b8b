"""The engine runs a scorer as torch does."""

import gymnasium
import numpy as np
import pytest
import torch

import vehenv
from tests.shipped import RULESETS
from vehenv.battle.batch import menu_spaces
from vehenv.crews.playbook import needs_python
from vehenv.rulesets.ruleset import get_ruleset
from vehenv.simulation import BySide, Positions, simulate
from vehenv_agents.scorer import ScorerAgent
from vehenv_training.networks import CrewNetwork


def twins(ruleset, widths, per_role):
    """A torch network with random weights, and the agent that the engine runs from them."""
    torch.manual_seed(0)
    network = CrewNetwork(menu_spaces(get_ruleset(ruleset)), "scorer", widths, per_role)
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=0.2)
    weights = {name: each.numpy() for name, each in network.state_dict().items()}
    return network, ScorerAgent("twin", get_ruleset(ruleset), weights, per_role)


def by_torch(network, ruleset):
    def policy(observations, masks):
        with torch.no_grad():
            logits = network.logits(torch.from_numpy(observations), torch.from_numpy(masks))
        return (logits >= logits.max(dim=1, keepdim=True).values - 1e-4).int().argmax(dim=1).numpy()

    return vehenv.as_agent(policy, gymnasium.make(f"vehenv/{ruleset.title()}-v0", actions="menu"))


def hulls_after(agent, opponent, ruleset):
    encounters = [vehenv.generate_encounter(ruleset, index, settings={"ships": [1, 2]}) for index in range(12)]
    return simulate(
        Positions.of_encounters(encounters), BySide(agent, opponent), np.arange(12), np.arange(12), most_rounds=6
    ).hp


@pytest.mark.parametrize(("widths", "per_role"), [((64, 32), False), ((3, 1), True), ((107, 70), True)])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_scorer_plays_whole_battles_as_torch_does(ruleset, widths, per_role):
    (network, agent), ace = twins(ruleset, widths, per_role), vehenv.load_agent("ace", ruleset)
    assert not needs_python(agent)
    np.testing.assert_array_equal(
        hulls_after(agent, ace, ruleset), hulls_after(by_torch(network, ruleset), ace, ruleset)
    )


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_shipped_networks_play_as_torch_does_and_never_return_to_python(ruleset, monkeypatch):
    ace, (network, _) = vehenv.load_agent("ace-1", ruleset), twins(ruleset, (64, 32), False)
    network.load(ace.weights)
    expected = hulls_after(by_torch(network, ruleset), by_torch(network, ruleset), ruleset)
    monkeypatch.delattr(vehenv.Decisions, "observe")
    np.testing.assert_array_equal(hulls_after(ace, ace, ruleset), expected)


@pytest.mark.parametrize("name", ["actors.0.row.weight", "actors.0.verb.weight", "actors.0.head.1.bias"])
def test_weights_that_do_not_fit_never_reach_the_engine(name):
    _, agent = twins("airship", (8, 8), False)
    agent.weights[name] = agent.weights[name][:-1]
    with pytest.raises(ValueError, match=r"fit together|broadcast"):
        vehenv.fight("airship/duel", agent, agent)
