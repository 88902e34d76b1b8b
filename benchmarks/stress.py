"""`python -m benchmarks.stress [planted] [fair] [leading] [NAME...]`: what `quick` finds, where we know the answer."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from vehenv_agents.statistics import z_for
from vehenv_training import StressResult, stress
from vehenv_training.stress.claims import KINDS

Target = str | Path | dict[str, Any]
FAIR = Path(__file__).parents[1] / "tests/outside/fair.yaml"
SEEDS = 20
CLAIMS_OF_A_WHOLE_RUN = 150  # at the most
LEADING = {
    "airship": [("dominant", {"overload", "repair"})],
    "saga": [("lockout", {"attack"}), ("dominant", {"take_role", "coordinate"})],
    "starship": [("dominant", {"fire_area"}), ("build", {"photon_torpedo"})],
}
"""Each is found if one finding of its kind names all of it."""


class Fault(NamedTuple):
    """It is found if a finding of its kind names its verb or part. As the rules are written, none is."""

    target: Target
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
    "steep-track": Fault("saga", _STEEP_TRACK, "snowball", "attack"),
    "sniping-skiff": Fault("airship", {"light_range": "24/30"}, "lockout", "move"),
}
"""These were first run once the finder was finished."""


def _quick(target: Target, options: dict[str, Any], seed: int = 0, kinds: Sequence[str] = KINDS) -> StressResult:
    """Neither the fixes nor the hunt under the stock rules bears on what is found."""
    settings = {"fixes": False, "stock": False, "seed": seed, "kinds": list(kinds)}
    with tempfile.TemporaryDirectory() as folder:
        result = stress(target, folder, settings=settings, options=options)
    assert result.complete, result.failures
    return result


def _finds(result: StressResult, kind: str, names: set[str]) -> bool:
    """Each hunt has its own dice, so a kind can be hunted alone. It must then pass as among a whole run's claims."""
    widening = z_for(CLAIMS_OF_A_WHOLE_RUN) / z_for(result.claims)
    for finding in (each for each in result.findings if each.kind == kind and names <= set(each.names)):
        effect, bar = finding.evidence.effect, finding.evidence.bar
        if kind == "dominated" or effect.value - widening * (effect.value - effect.low) >= bar:
            return True
    return False


def _named(result: StressResult) -> str:
    return "; ".join(f"{each.kind} {' '.join(each.names)} {each.evidence.effect.value:.2f}" for each in result.findings)


def planted(faults: dict[str, Fault]) -> None:
    hits = 0
    for title, fault in faults.items():
        kinds = KINDS if fault.kind == "dominated" else [fault.kind]  # a use may turn up in any other hunt
        is_found = _finds(result := _quick(fault.target, fault.options, 0, kinds), fault.kind, {fault.name})
        hits += is_found
        print(f"| {title} | {'found' if is_found else 'missed'} | {_named(result)} |", flush=True)
    print(f"{hits} of {len(faults)} found")


def fair() -> None:
    found = [f"seed {seed}: {each.summary}" for seed in range(SEEDS) for each in _quick(FAIR, {}, seed).findings]
    print(*found, f"{len(found)} false findings in {SEEDS} seeds", sep="\n")


def leading(ruleset: str) -> None:
    results = [_quick(ruleset, {}, seed, [kind for kind, _ in LEADING[ruleset]]) for seed in range(1, 6)]
    print(*(f"{ruleset}, seed {each.seed}: {_named(each)}" for each in results), sep="\n")
    for kind, names in LEADING[ruleset]:
        seeds = sum(_finds(each, kind, names) for each in results)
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
