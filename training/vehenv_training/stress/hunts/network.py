"""A network as best response to the champion, for what playbooks cannot say; and the lines that come nearest to it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import numpy as np

from vehenv import Agent, Decisions, InputError, load_agent
from vehenv.battle.batch import Batch, menu_spaces, stack
from vehenv.engine.records import Records
from vehenv_agents.arena.watching import Watched
from vehenv_agents.scorer import ScorerAgent, favourites
from vehenv_training.runs import train
from vehenv_training.stress.claims import Claim, focused
from vehenv_training.stress.hunts.hunt import Hunt, Learned
from vehenv_training.stress.hunts.restrictions import own_verbs
from vehenv_training.stress.measures import Estimate
from vehenv_training.stress.searching import trial_of
from vehenv_training.stress.tactics import Tactic, as_playbook, bound

_STEPS: Final = 2_000_000
_MOMENTS: Final = 3000
_CANDIDATES: Final = 3000
_MOST_LINES: Final = 10


@dataclass(eq=False)
class _Deprived(Agent):
    name: str
    network: ScorerAgent
    verb: int

    def choose(self, decisions: Decisions) -> Records:
        logits = self.network.logits(*decisions.observe())
        barred = decisions.batch.slots["rows"]["verb"][decisions.which] == self.verb
        return decisions.orders(favourites(np.where(barred, logits - 1000, logits)))


def _trained(hunt: Hunt, folder: Path) -> ScorerAgent:
    plan, ruleset = hunt.plan, hunt.ground.ruleset
    try:
        start = load_agent("ace", ruleset.name).name
    except InputError:
        start = "drilled"
    config = {
        "name": "best response",
        "ruleset": ruleset.name,
        "encounters": [json.loads(each) for each in dict.fromkeys(scene.document for scene in plan.scenes)],
        "options": plan.rules,
        "init": start,
        "imitation_steps": max(1000, round(_STEPS * plan.effort / 10)),
        "opponents": [as_playbook(hunt.champion, ruleset, "champion")],
        "steps": max(1000, round(_STEPS * plan.effort)),
        "ppo": {"learning_rate": {"linear": [1e-3, 5e-5]}},
        "evaluation": {"times": 1, "battles": 2, "final_battles": 2},
        "seed": plan.seed,
    }
    network = load_agent(train(config, folder, resume=True).agent.resolve(), ruleset.name)
    assert isinstance(network, ScorerAgent)
    return network


def _distil(hunt: Hunt, network: ScorerAgent) -> Tactic:
    """Lines to put in front of the champion: greedily, those that most raise the network's odds on its orders."""
    ground, search, ruleset = hunt.ground, hunt.search, hunt.ground.ruleset
    watched = Watched("watched", network, search.random, _MOMENTS)
    ground.play(watched, hunt.champion, search.dice_for(ground, 100))
    batch = Batch(ruleset, stack(watched.kept))
    everyone = batch.everyone
    observations, masks = batch.observe(everyone, menu_spaces(ruleset))
    logits = network.logits(observations, masks.view(np.bool_))
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))

    def rows(tactic: Tactic) -> np.ndarray[tuple[int], np.dtype[np.int64]]:
        return batch.rows_of(everyone, batch.advise(everyone, bound(tactic, ruleset).book))

    mutants = (search.mutant(search.mutant(())) for _ in range(round(_CANDIDATES * min(1, hunt.plan.effort))))
    lines = list(dict.fromkeys(line for each in mutants for line in each))
    chosen = np.array([rows((line,)) for line in lines])
    agreement, now, found = odds[everyone, chosen], odds[everyone, rows(hunt.champion)], list[str]()
    for _ in range(_MOST_LINES):
        gains = ((agreement - now) * (chosen > 0)).mean(axis=1)
        if gains[best := int(gains.argmax())] < 0.002:
            break
        found.insert(0, lines[best])
        now = np.where(chosen[best] > 0, agreement[best], now)
    return tuple(found)


def hunt_with_network(hunt: Hunt, folder: Path) -> None:
    ground, search, champion, network = hunt.ground, hunt.search, hunt.champion, _trained(hunt, folder / "network")
    lines = _distil(hunt, network)
    search.hints += lines
    distilled = search.climb(
        champion, trial_of(ground, champion), ground, 3, ideas=[lines, *((line,) for line in lines)]
    )
    seeds = hunt.fresh(ground.afford(1000))
    played, usual = ground.play(network, champion, seeds, ledgers=True), ground.play(champion, champion, seeds, True)
    costs = {
        verb.id: Estimate.of(played.score - ground.play(_Deprived("deprived", network, verb), champion, seeds).score)
        for verb in own_verbs(ground.ruleset)
        if played.verbs_a_round[verb] > 0.01
    }
    kept = Estimate.of(ground.play(distilled, champion, seeds).score - usual.score)
    hunt.bag.learned = Learned(Estimate.of(played.score - usual.score), kept, costs)
    habits = {
        verb.id: played.verbs_a_round[verb] / (usual.verbs_a_round[verb] + 0.05) for verb in own_verbs(ground.ruleset)
    }
    leaned_on = sorted(
        (verb for verb in costs if habits[verb] > 1.5 and costs[verb].rate().low > 0),
        key=lambda verb: -costs[verb].value,
    )
    verbs = tuple(leaned_on[:2]) or ("move",)
    claim = Claim("learned", ground.scenes, distilled, champion, champion, verbs=verbs, causes=verbs)
    if "dominant" in hunt.plan.kinds and (narrowed := focused(claim, ground, search.dice_for(ground, 800), network)):
        hunt.confirm(narrowed, network)
