"""`python -m benchmarks.stress [planted] [fair] [leading] [NAME...]`: what `quick` finds, where we know the answer."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from vehenv_training import StressResult, stress

FAIR = Path(__file__).parents[1] / "tests/outside/fair.yaml"
SEEDS = 20
LEADING = {
    "airship": [("dominant", {"overload", "repair"})],
    "saga": [("lockout", {"fire"}), ("dominant", {"take_role", "coordinate"})],
    "starship": [("dominant", {"fire_area"}), ("build", {"photon_torpedo"})],
}
"""Each is found if one finding of its kind names all of it."""


class Fault(NamedTuple):
    """It is found if a finding of its kind names its verb or part. As the rules are written, none is."""

    target: str | dict[str, Any]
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
_PRIZE = {
    "name": "The prize",
    "ruleset": "airship",
    "players": {
        "objective": {"capture": "Galleon"},
        "ships": [{"base": "war_brigantine", "utility": ["standard", "boarding_tools"]}],
    },
    "enemies": {
        "ships": [{"name": "Galleon", "base": "war_brigantine"}, {"base": "escort_frigate", "arrives": 3}],
    },
}
_NANITES = {"name": "Nanites", "role": "operator", "cost": "free", "heal": "40d10"}
_STEEP_TRACK = {"track_penalties": [0, -10, -15, -20, -25], "track_penalises_damage": True}
CHOSEN_LAST = {
    "nanites": Fault("starship", {"abilities": [_NANITES]}, "stall", "nanites"),
    "long-grapnels": Fault(_PRIZE, {"board_range": 12, "board_dice": "20d6"}, "dominant", "board"),
    "deep-shielding": Fault("airship", {"shielding_effect": [60, 30, 0]}, "build", "shielding"),
    "sure-evaluate": Fault("saga", {"evaluate_dc": 1, "evaluate_bonus": 20}, "dominant", "evaluate"),
    "steep-track": Fault("saga", _STEEP_TRACK, "snowball", "fire"),
    "sniping-skiff": Fault("airship", {"light_range": "24/30"}, "lockout", "move"),
}
"""These were first run once the finder was finished."""


def _quick(target: str | Path | dict[str, Any], options: dict[str, Any], seed: int = 0) -> StressResult:
    """Neither the fixes nor the hunt under the stock rules bears on what is found."""
    with tempfile.TemporaryDirectory() as folder:
        result = stress(target, folder, settings={"fixes": False, "stock": False, "seed": seed}, options=options)
    assert result.complete, result.failures
    return result


def planted(faults: dict[str, Fault]) -> None:
    hits = 0
    for title, fault in faults.items():
        kinds = [each.kind for each in _quick(fault.target, fault.options).findings if fault.name in each.names]
        hits += fault.kind in kinds
        print(f"| {title} | {fault.kind}: {fault.name} | named as: {', '.join(kinds) or 'nothing'} |", flush=True)
    print(f"{hits} of {len(faults)} found")


def fair() -> None:
    found = [f"seed {seed}: {each.summary}" for seed in range(SEEDS) for each in _quick(FAIR, {}, seed).findings]
    print(*found, f"{len(found)} false findings in {SEEDS} seeds", sep="\n")


def leading(ruleset: str) -> None:
    results = [_quick(ruleset, {}, seed) for seed in range(1, 6)]
    for result in results:
        found = "; ".join(f"{each.kind}: {' '.join(each.names)}" for each in result.findings)
        print(f"{ruleset}, seed {result.seed}: {found}; niches: {' '.join(each.verb for each in result.niches)}")
    for kind, names in LEADING[ruleset]:
        seeds = sum(any(each.kind == kind and names <= set(each.names) for each in one.findings) for one in results)
        print(f"| {ruleset} | {kind}: {' and '.join(sorted(names))} | on {seeds} seeds of {len(results)} |", flush=True)


def main() -> None:
    faults, groups = KNOWN_EARLY | CHOSEN_AFTERWARDS | CHOSEN_LAST, ["planted", "fair", "leading"]
    asked = sys.argv[1:] or groups
    if unknown := set(asked) - {*faults, *groups, *LEADING}:
        sys.exit(f"no such group, fault or ruleset: {', '.join(unknown)}")
    if chosen := {title: fault for title, fault in faults.items() if title in asked or "planted" in asked}:
        planted(chosen)
    if "fair" in asked:
        fair()
    for ruleset in (each for each in LEADING if each in asked or "leading" in asked):
        leading(ruleset)


if __name__ == "__main__":
    main()
