"""Gymnasium environments. They know no rules: docs/environments.md gives their spaces, rewards and endings."""

import gymnasium

from vehenv.rulesets.ruleset import ruleset_names


def register_envs() -> None:
    """Register `vehenv/<Ruleset>-v0` for each installed ruleset."""
    for name in ruleset_names():
        gymnasium.register(
            f"vehenv/{name.title()}-v0",
            entry_point="vehenv.envs.single:BattleEnv",
            vector_entry_point="vehenv.envs.vector:BattleVectorEnv",
            kwargs={"ruleset": name},
        )
