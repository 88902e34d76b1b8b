"""`python -m benchmarks.admiral RULESET [BATTLES] [AGENT] [OPPONENT]`: `admiral` and `ace`, seed for seed.

The search takes its opponent to be `drilled`, so by default it meets another.
"""

from __future__ import annotations

import sys
from time import process_time

import numpy as np

from vehenv import generate_encounter, load_agent
from vehenv.simulation import battle_seeds
from vehenv_agents.arena.matches import play_pairs
from vehenv_agents.statistics import Z

SEED = 20
AT_ONCE = 50


def main(ruleset: str, battles: str = "2000", agent: str = "admiral", opponent: str = "ace-1") -> None:
    pairs, started = int(battles) // 2, process_time()
    rival, seeds = load_agent(opponent, ruleset), battle_seeds(SEED, pairs)
    scores = np.empty((2, 0))
    for start in range(0, pairs, AT_ONCE):
        encounters = [generate_encounter(ruleset, index, seed=SEED) for index in range(pairs)[start : start + AT_ONCE]]
        played = [
            play_pairs(load_agent(name, ruleset), rival, encounters, seeds[start : start + AT_ONCE])[0].mean(axis=1)
            for name in (agent, "ace")
        ]
        scores = np.hstack([scores, played])
        gains, count = scores[0] - scores[1], scores.size
        print(
            f"{ruleset}, {count:,} battles each: {agent} {scores[0].mean():.3f}, ace {scores[1].mean():.3f},",
            f"gain {gains.mean():+.3f} ± {Z * gains.std(ddof=1) / len(gains) ** 0.5:.3f};",
            f"{(process_time() - started) / count:.2f} s a battle",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
