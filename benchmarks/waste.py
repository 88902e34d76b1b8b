"""`python -m benchmarks.waste RULESET AGENT...`: orders that could only cost, in each 100 of an agent's turns.

Two kinds are counted: a check for more speed in a turn that covers no more squares than the ship's own speed, and power
for the guns in a turn that has no attack. The agent crews both sides of the yardstick's `choosing` half.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator

import vehenv
from benchmarks.yardstick import encounters_of

BATTLES = 4  # of each encounter
FOR_SPEED = ("increase_speed", "redline")


def _wasted(orders: list[vehenv.Order], steps: int, speed: int) -> Iterator[str]:
    for order in orders:
        if order.verb in FOR_SPEED and steps <= speed:
            yield order.verb
        if order.verb == "reroute" and order.to == "guns" and all(each.weapon is None for each in orders):
            yield "reroute to the guns"


def waste_in(battle: vehenv.Battle, agent: vehenv.Agent) -> Iterator[list[str]]:
    """Play it out. Each turn gives a list, unless it ends the battle and so is cut short."""
    orders, steps, speed = list[vehenv.Order](), 0, None
    while not battle.winner:
        order, view = vehenv.propose(agent, battle), battle.view()
        if not view["prompt"]:
            speed = view["ships"][view["active"]]["speed"] if speed is None else speed
            steps += 1 if order.verb == "step" else int(battle.facts(order)["steps"]) if order.stance else 0
            orders.append(order)
        if any(event.kind == "turn" for event in battle.play(order)):
            yield list(_wasted(orders, steps, speed or 0))
            orders, steps, speed = [], 0, None


def main(ruleset: str, *names: str) -> None:
    for name in names:
        agent = vehenv.load_agent(name, ruleset)
        battles = (vehenv.Battle(each, seed) for each in encounters_of("choosing", ruleset) for seed in range(BATTLES))
        turns = [turn for battle in battles for turn in waste_in(battle, agent)]
        kinds = Counter(kind for turn in turns for kind in turn)
        print(
            f"{ruleset}, {name}: {100 * kinds.total() / len(turns):.1f} in 100, of {len(turns):,} turns; {dict(kinds)}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
