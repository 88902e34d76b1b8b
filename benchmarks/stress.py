"""`python -m benchmarks.stress [planted] [fair] [NAME...]`: what `quick` finds, where the right answer is known."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from vehenv_training import StressResult, stress

FAIR = Path(__file__).parents[1] / "tests/outside/fair.yaml"
SEEDS = 20


class Fault(NamedTuple):
    """It is found if a finding of its kind names its verb or part. As the rules are written, none is."""

    ruleset: str
    options: dict[str, Any]
    kind: str
    name: str


_RAMMER = {"ram_bonus": 10, "huge_collision_dice": "50d20", "ships": {"interceptor": {"speed": 16}}}
_SOFT_TARGETS = {"collision_dice": "other_party", "colossal_frigate_collision_dice": "1d4"}
_ARC_BOLT = {"name": "Arc bolt", "role": "engineer", "range": 10, "damage": "12d10"}
_MIRROR_IMAGE = {"name": "Mirror image", "role": "pilot", "cost": "free", "effect": {"ac": 10}}
KNOWN_EARLY = {
    "huge-repair": Fault("airship", {"emergency_repair_dice": "20d10"}, "stall", "emergency_repair"),
    "perfect-cover": Fault("airship", {"take_cover_bonus": 30, "take_cover_dc": 1}, "dominant", "take_cover"),
    "thick-plating": Fault("airship", {"plating_effect": [30, 10, 0]}, "build", "plating"),
    "deadly-ram": Fault("saga", _RAMMER | _SOFT_TARGETS, "upset", "ram"),
    "idle-reroute": Fault(
        "saga", {"reroute_speed": 0, "reroute_shields": 0, "reroute_damage": 0}, "dominated", "reroute"
    ),
    "miracle-rig": Fault("starship", {"jury_rig_dc": 1, "jury_rig_dice": "40d10"}, "dominant", "jury_rig"),
}
CHOSEN_AFTERWARDS = {
    "paper-hulls": Fault("airship", {"class_hp": [20] * 6}, "snowball", "fire"),
    "mighty-boost": Fault("airship", {"boost_bonus": 20, "boost_dc": 1}, "dominant", "boost"),
    "hopeless-evade": Fault("airship", {"evade_dc": 40}, "dominated", "evade"),
    "surging-guns": Fault("saga", {"reroute_damage": 100}, "dominant", "reroute"),
    "bullet-storm": Fault("starship", {"autofire_dice": 20, "autofire_bonus": 5}, "dominant", "autofire"),
    "arc-bolt": Fault("airship", {"abilities": [_ARC_BOLT]}, "dominant", "arc_bolt"),
    "mirror-image": Fault("saga", {"abilities": [_MIRROR_IMAGE]}, "dominant", "mirror_image"),
    "wall-of-shields": Fault("starship", {"shield_loss": 0, "ships": {"bomber": {"shields": 300}}}, "lockout", "fire"),
}
"""These were first run once the finder was finished."""


def _quick(target: str | Path, options: dict[str, Any], seed: int = 0) -> StressResult:
    with tempfile.TemporaryDirectory() as folder:
        result = stress(target, folder, settings={"fixes": False, "seed": seed}, options=options)
    assert result.complete, result.failures
    return result


def planted(faults: dict[str, Fault]) -> None:
    hits = 0
    for title, fault in faults.items():
        kinds = [each.kind for each in _quick(fault.ruleset, fault.options).findings if fault.name in each.names]
        hits += fault.kind in kinds
        print(
            f"| {title} | {fault.ruleset} | {fault.kind}: {fault.name} | named as: {', '.join(kinds) or 'nothing'} |",
            flush=True,
        )
    print(f"{hits} of {len(faults)} found")


def fair() -> None:
    found = [f"seed {seed}: {each.summary}" for seed in range(SEEDS) for each in _quick(FAIR, {}, seed).findings]
    print(*found, f"{len(found)} false findings in {SEEDS} seeds", sep="\n")


def main() -> None:
    faults, asked = KNOWN_EARLY | CHOSEN_AFTERWARDS, sys.argv[1:] or ["planted", "fair"]
    if unknown := set(asked) - {*faults, "planted", "fair"}:
        sys.exit(f"no such group or fault: {', '.join(unknown)}")
    if chosen := {title: fault for title, fault in faults.items() if title in asked or "planted" in asked}:
        planted(chosen)
    if "fair" in asked:
        fair()


if __name__ == "__main__":
    main()
