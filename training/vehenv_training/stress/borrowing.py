"""Turning what a network does into playbook lines."""

from __future__ import annotations

from typing import Final

import numpy as np

from vehenv import Agent
from vehenv.battle.batch import Batch, stack
from vehenv_agents.playbooks.distilling import Candidates, distil
from vehenv_agents.playbooks.scripts import Script, compiled
from vehenv_agents.playbooks.watching import Demonstration, Watched
from vehenv_training.stress.searching import Search
from vehenv_training.stress.testbeds import Testbed

_MOST_LINES: Final = 10
_MOMENTS_A_BATTLE: Final = 30


def borrowed(network: Agent, script: Script, testbed: Testbed, search: Search, size: int) -> Script:
    """Lines to put in front of a script, so that it plays more like the network. `size` lines meet `size` moments."""
    ruleset, watched = testbed.ruleset, Watched(network.name, network, search.random, size)
    testbed.play(watched, script, search.dice(max(len(testbed.scenes), size / _MOMENTS_A_BATTLE)))
    if not watched.kept:
        return ()
    shown = Demonstration(network, Batch(ruleset, stack(watched.kept)))
    everyone, mutants = shown.moments.everyone, (search.mutant(search.mutant(())) for _ in range(size))
    lines = list(dict.fromkeys(line for each in mutants for line in each))
    rows = np.array([shown.rows_chosen(compiled((line,), ruleset), everyone) for line in lines])
    usual = shown.rows_chosen(compiled(script, ruleset), everyone)
    candidates = Candidates(rows > 0, shown.liking[everyone, rows], shown.liking[everyone, usual])
    return tuple(lines[each.line] for each in distil(candidates, _MOST_LINES))
