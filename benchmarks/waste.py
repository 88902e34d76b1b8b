"""`python -m benchmarks.waste RULESET AGENT...`: orders that could only cost, in each 100 of an agent's turns.

Two kinds are counted: a check for more speed in a turn that covers no more squares than the ship's own speed, and power
for the guns in a turn that has no attack. The agent crews both sides of the yardstick's `choosing` half.

That counts a fair gamble on speed whenever it fails. So a second figure gives each such check a natural 20, and
counts it only if the speed then still goes unused.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import product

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


def _played(battle: vehenv.Battle, order: vehenv.Order, is_lucky: bool) -> list[vehenv.Event]:
    dice: list[int | None] | None = [] if is_lucky and order.verb in FOR_SPEED else None
    while True:
        try:
            return battle.play(order, dice=dice)
        except vehenv.RollNeeded:
            dice = [*dice, None] if dice else [20]


def waste_in(battle: vehenv.Battle, agent: vehenv.Agent, is_lucky: bool = False) -> Iterator[list[str]]:
    """Play it out. Each turn gives a list, unless it ends the battle and so is cut short."""
    orders, steps, speed = list[vehenv.Order](), 0, None
    while not battle.winner:
        order, view = vehenv.propose(agent, battle), battle.view()
        if not view["prompt"]:
            speed = view["ships"][view["active"]]["speed"] if speed is None else speed
            steps += 1 if order.verb == "step" else int(battle.facts(order)["steps"]) if order.stance else 0
            orders.append(order)
        if any(event.kind == "turn" for event in _played(battle, order, is_lucky)):
            yield list(_wasted(orders, steps, speed or 0))
            orders, steps, speed = [], 0, None


def main(ruleset: str, *names: str) -> None:
    for name, is_lucky in product(names, (False, True)):
        agent = vehenv.load_agent(name, ruleset)
        battles = (vehenv.Battle(each, seed) for each in encounters_of("choosing", ruleset) for seed in range(BATTLES))
        turns = [turn for battle in battles for turn in waste_in(battle, agent, is_lucky)]
        kinds = Counter(kind for turn in turns for kind in turn)
        share, label = 100 * kinds.total() / len(turns), f"{ruleset}, {name}{', with a 20' * is_lucky}"
        print(f"{label}: {share:.1f} in 100, of {len(turns):,} turns; {dict(kinds)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
