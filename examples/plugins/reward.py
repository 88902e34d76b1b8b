"""A reward of your own: `vehenv train CONFIG --set reward=harm_dealt --plugin examples/plugins/reward.py`."""

from numpy.typing import ArrayLike

import vehenv


def harm_dealt(step: vehenv.Transitions) -> ArrayLike:
    """The result, and the share of the enemy's hull that each step takes."""
    return step.outcome + step.before["enemy_hull"] - step.after["enemy_hull"]


vehenv.register_reward("harm_dealt", harm_dealt)
