"""Sensible changes to `drilled`, each played against it: the evidence that it is as good as we can write it."""

from __future__ import annotations

import numpy as np

from vehenv import generate_encounter, load_agent
from vehenv.files.source import parse
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents.arena.matches import battle_seeds, play_pairs, summarise

PAIRS = 2000

_WAIT = "{do: wait, by: engineer, if: damage_in_reach > 0}"
_OVERLOAD = "{do: overload, if: [not weapon_damaged, engineers_left > weapons_damaged], most: threat_removed}"
_CLOSE = "{do: move, stance: close, if: [distance_after <= own_range, hazards == 0], most: target_threat}"
_COVER = "{do: move, stance: cover, if: [last_move, cover_after > 0]}"
_WITHDRAW = "{do: move, stance: withdraw, if: last_move}"
_COMMAND = "{do: command, crew: engineer}"
_EVADE = "{do: evade}"

# Each names a line of the playbook, and the lines that take its place.
VARIATIONS: dict[str, tuple[str, list[str]]] = {
    "No overload-and-repair": (_OVERLOAD, []),
    "Overload every shot": (_OVERLOAD, ["{do: overload, most: threat_removed}"]),
    "Overload every healthy gun": (_OVERLOAD, ["{do: overload, if: not weapon_damaged, most: threat_removed}"]),
    "Engineers boost, and never wait": (_WAIT, []),
    "Spare engineers boost": (_WAIT, ["{do: boost, crew: gunner, if: engineers_left > weapons_healthy}", _WAIT]),
    "Command a gunner": (_COMMAND, []),
    "Command the pilot": (_COMMAND, ["{do: command, crew: pilot}"]),
    "Lock on and call shots": (
        _COMMAND,
        ["{do: target_lock, most: target_threat}", "{do: called_shot, if: has_lock, most: stake}", _COMMAND],
    ),
    "Suppress with light guns": (
        _OVERLOAD,
        ["{do: suppress, if: [weapon_damage < 25, target_firepower > 50]}", _OVERLOAD],
    ),
    "Attack run, not evasion": (_EVADE, ["{do: attack_run, if: damage_in_reach > 0}", _EVADE]),
    "Position for cover, not evasion": (_EVADE, ["{do: take_cover}"]),
    "Keep out of a shorter gun's range": (
        _CLOSE,
        ["{do: move, stance: standoff, if: [range_lead > 0, speed_lead >= 0], least: distance}", _CLOSE],
    ),
    "Close on the nearest ship": (_CLOSE, []),
    "Stay put after firing": (_WITHDRAW, ["{do: move, stance: hold, if: last_move}"]),
    "Ignore clouds": (_COVER, []),
    "Last move by least danger": (_COVER, ["{do: move, if: last_move, least: danger_after}"]),
    "Hurt ships fall back": (_COVER, ["{do: move, stance: withdraw, if: [own_hp < 0.25, allies > 1]}", _COVER]),
    "Run away to survive": (_COVER, ["{do: move, stance: withdraw, if: must_survive}", _COVER]),
}


def main() -> None:
    text = get_ruleset("airship").stock_playbooks["drilled"].read_text()
    drilled, seeds = load_agent("drilled", "airship"), battle_seeds(1, PAIRS)
    encounters = [generate_encounter("airship", index, purpose="variations") for index in range(PAIRS)]
    print("| Variation | Score against `drilled` |\n|---|---|")
    for name, (line, lines) in VARIATIONS.items():
        assert f"  - {line}\n" in text
        variant = load_agent(
            parse(text.replace(f"  - {line}\n", "".join(f"  - {each}\n" for each in lines))), "airship"
        )
        played = [
            play_pairs(variant, drilled, encounters[at : at + 250], seeds[at : at + 250]) for at in range(0, PAIRS, 250)
        ]
        score = summarise(variant, drilled, *map(np.concatenate, zip(*played, strict=True))).score
        print(f"| {name} | {score.value:.3f} ({score.low:.3f} to {score.high:.3f}) |", flush=True)


if __name__ == "__main__":
    main()
