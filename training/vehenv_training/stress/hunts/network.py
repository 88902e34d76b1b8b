"""A network as best response to the champion, for what playbooks cannot say; and the lines that come nearest to it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import numpy as np

from vehenv import Agent, Decisions, load_agent
from vehenv.battle.batch import Orders
from vehenv.crews.playbook import sees_whole_menus
from vehenv.crews.scoring import favourites
from vehenv_agents.playbooks.scripts import as_playbook
from vehenv_agents.scorer import ScorerAgent
from vehenv_agents.statistics import Estimate
from vehenv_training.runs import train
from vehenv_training.stress.borrowing import borrowed
from vehenv_training.stress.claims import Claim, focused
from vehenv_training.stress.hunts.hunt import Hunt, Learned
from vehenv_training.stress.searching import trial_of

_STEPS: Final = 1_500_000
_MOMENTS: Final = 3000


@dataclass(eq=False)
class _Deprived(Agent):
    name: str
    network: ScorerAgent
    verb: int

    @property
    def sees_whole_menus(self) -> bool:
        return self.network.sees_whole_menus

    def choose(self, decisions: Decisions) -> Orders:
        logits = self.network.logits(*decisions.observe(self.network.spaces))
        barred = decisions.batch.slots["rows"]["verb"][decisions.which, : logits.shape[1]] == self.verb
        return decisions.orders(favourites(np.where(barred, logits - 1000, logits)))


def _trained(hunt: Hunt, folder: Path) -> ScorerAgent:
    plan, ruleset = hunt.plan, hunt.testbed.ruleset
    config = {
        "name": "best response",
        "ruleset": ruleset.name,
        "encounters": [json.loads(each) for each in dict.fromkeys(scene.document for scene in plan.scenes)],
        "options": plan.rules,
        "policy": "entity" if hunt.testbed.ace and sees_whole_menus(hunt.testbed.ace) else "scorer",
        "init": "ace" if hunt.testbed.ace else "drilled",
        "imitation_steps": max(1000, round(_STEPS * plan.effort / 10)),
        "opponents": [as_playbook(hunt.champion, ruleset, "champion")],
        "steps": max(1000, round(_STEPS * plan.effort)),
        "ppo": {"learning_rate": {"linear": [5e-4, 5e-5]}},
        "evaluation": {"times": 1, "battles": 2, "final_battles": 2},
        "seed": plan.seed,
    }
    network = load_agent(train(config, folder, resume=True).agent.resolve(), ruleset.name)
    assert isinstance(network, ScorerAgent)
    return network


def hunt_with_network(hunt: Hunt, folder: Path) -> None:
    testbed, search, champion, network = hunt.testbed, hunt.search, hunt.champion, _trained(hunt, folder / "network")
    lines = borrowed(network, champion, testbed, search, max(100, round(_MOMENTS * min(1, hunt.plan.effort))))
    search.hints += lines
    distilled = search.climb(
        champion, trial_of(testbed, champion), testbed, 3, ideas=[lines, *((line,) for line in lines)]
    )
    seeds = hunt.fresh(testbed.afford(1000))
    played, usual = testbed.play(network, champion, seeds, details=True), testbed.play(champion, champion, seeds, True)
    costs = {
        verb.id: Estimate.of(played.score - testbed.play(_Deprived("deprived", network, verb), champion, seeds).score)
        for verb in testbed.ruleset.own_verbs
        if played.verbs_a_round[verb] > 0.01
    }
    kept = Estimate.of(testbed.play(distilled, champion, seeds).score - usual.score)
    hunt.result.learned = Learned(Estimate.of(played.score - usual.score), kept, costs)
    habits = {
        verb.id: played.verbs_a_round[verb] / (usual.verbs_a_round[verb] + 0.05) for verb in testbed.ruleset.own_verbs
    }
    leaned_on = sorted(
        (verb for verb in costs if habits[verb] > 1.5 and costs[verb].rate().low > 0),
        key=lambda verb: -costs[verb].value,
    )
    verbs = tuple(leaned_on[:2]) or ("move",)
    claim = Claim("learned", testbed.scenes, distilled, champion, champion, verbs=verbs, causes=verbs)
    if "dominant" in hunt.plan.kinds and (narrowed := focused(claim, testbed, search.dice_for(testbed, 800), network)):
        hunt.confirm(narrowed, network)
