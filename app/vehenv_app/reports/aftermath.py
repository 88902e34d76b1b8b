"""What a battle leaves: its story in Markdown, the odds along the way, and the party with its damage."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final

from vehenv import Battle, InputError
from vehenv.battle.drawing import View
from vehenv.encounters.parties import PARTY
from vehenv.files.layout import as_typed
from vehenv.files.validation import FORMAT
from vehenv.files.values import MAX_NAME, spelled_out
from vehenv.rulesets.ruleset import Ruleset
from vehenv.rulesets.weapons import carry_shots
from vehenv_agents.study.battles.odds import Odds, odds_under
from vehenv_agents.study.battles.outlook import Outlook
from vehenv_agents.study.battles.reviewing import turn_ends
from vehenv_app.reports.cards import can_fight
from vehenv_app.reports.text import objective_of, status_in_words

_HEADLINES: Final = (
    "order",
    "move",
    "ruling",
    "arrives",
    "surrenders",
    "leaves",
    "captured",
    "objective_met",
    "objective_failed",
    "side_beaten",
)
_ON_THEIR_OWN: Final = ("surprised", "holds_square", "players_win", "enemies_win", "draw", "timed_out")
OF_ONE_BATTLE: Final = ("at", "agent", "arrives", "hidden", "flees_without", "targets")
_MOST_POINTS: Final = 48
_LEAST_ROLLOUTS: Final = 64
_PER_POINT: Final = 8  # each gets this fraction of the rollouts that advice does


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|#&~!]|^[-+]|(?<=^\d)[.)])", r"\\\1", " ".join(text.split()))


def _fate(view: View, ship: View) -> str:
    if ship["status"] == "waiting":
        return "never arrived" if view["winner"] else f"arrives in round {ship['arrives']}"
    return "fleeing" if ship["fleeing"] and ship["status"] == "active" else status_in_words(ship, ship["status"])


def as_markdown(battle: Battle) -> str:
    view = battle.view()
    lines = [f"# {_escaped(view['name'])}", ""]
    for side in view["objectives"]:
        lines += [f"The {side} must {_escaped(objective_of(view, side))}.", ""]
    for event in battle.log:
        text = _escaped(event.text)
        if event.kind in ("round", "turn"):
            lines += [*[""] * bool(lines[-1]), f"{'##' if event.kind == 'round' else '###'} {text}", ""]
        elif event.kind in _HEADLINES:
            lines.append(f"- **{text}**")
        else:
            is_detail = event.kind not in _ON_THEIR_OWN and lines[-1].startswith(("- **", "  - "))
            lines.append(f"{'  ' * is_detail}- {text}")
    lines += ["", f"## After round {view['round']}", "", "| Ship | Side | Hull | Status |", "|---|---|---|---|"]
    for name, ship in view["ships"].items():
        lines.append(f"| {_escaped(name)} | {ship['side']} | {ship['hp']}/{ship['max_hp']} | {_fate(view, ship)} |")
    return "\n".join(lines) + "\n"


def odds_by_turn(battle: Battle, outlook: Outlook) -> Iterator[tuple[int, int, Odds]]:
    """A step, its round and the odds after it: as each turn starts, thinned out in a long battle, and at the end."""
    *ends, last = turn_ends(battle)
    for step in [*ends[:: -(-len(ends) // _MOST_POINTS) or 1], last]:
        then = battle.rewound(step)
        rollouts = 0 if then.winner else max(_LEAST_ROLLOUTS, outlook.rollouts(then) // _PER_POINT)
        yield step, then.view()["round"], odds_under(outlook, then, rollouts, "gm")


def _spent(typed: dict[str, Any], ship: View, member: str | None) -> dict[str, Any]:
    """The abilities of a member, or of the ship itself, with their uses. Those of house rules come after these."""
    seen = (each for each in ship["abilities"] if each["member"] == member)
    abilities = [
        each | ({} if now["uses"] is None else {"uses": now["uses"], "uses_left": now["uses_left"]})
        for each, now in zip(spelled_out(typed.get("abilities"), "base"), seen, strict=False)
    ]
    return {"abilities": abilities} if abilities else {}


def _worn_crew(typed: dict[str, Any], ship: View) -> dict[str, Any]:
    if all(member["hp"] == member["max_hp"] for member in ship["crew"]) and "crew" not in typed:
        return {}
    listed = spelled_out(typed.get("crew"), "role") or [{"roles": member["roles"]} for member in ship["crew"]]
    return {
        "crew": [
            {key: value for key, value in each.items() if key != "current_hp"}
            | ({"current_hp": member["hp"]} if member["hp"] < member["max_hp"] else {})
            | _spent(each, ship, member["name"])
            for each, member in zip(listed, ship["crew"], strict=True)
        ]
    }


def _wear(ruleset: Ruleset, typed: dict[str, Any], ship: View) -> dict[str, Any]:
    if not ship["creature"]:
        return ruleset.wear(typed, ship) | _worn_crew(typed, ship)
    weapons = spelled_out(typed.get("weapons"), "base")
    return {"weapons": weapons} if carry_shots(weapons, ship) else {}


def party_of(battle: Battle) -> dict[str, dict[str, Any]]:
    """A ship file for each of the players' ships that can fight on, as it stands."""
    party, views = {}, battle.view()["ships"]
    for typed in battle.encounter.document["players"]["ships"]:
        ship = views[typed["name"]]
        if can_fight(ship) and ship["status"] not in ("destroyed", "captured"):
            kept = {key: value for key, value in typed.items() if key not in OF_ONE_BATTLE}
            worn = {
                "current_hp": ship["hp"],
                **_wear(battle.encounter.ruleset, typed, ship),
                **_spent(typed, ship, None),
            }
            party[typed["name"]] = {"format": FORMAT, "name": typed["name"], **kept, **worn}
    return party


def party_name(ships: Sequence[str], ending: str = "") -> str:
    return f"{ships[0]}{' and company' * (len(ships) > 1)}{ending}"[:MAX_NAME].strip()


def party_text(name: str, ruleset: str, ships: Iterable[Mapping[str, Any]]) -> str:
    """A party file."""
    listed = [{key: value for key, value in ship.items() if key not in ("format", *OF_ONE_BATTLE)} for ship in ships]
    return as_typed({"format": FORMAT, "name": name, "ruleset": ruleset, PARTY: listed})


def party_after(battle: Battle) -> tuple[str, str]:
    """The name and the text of a party file that holds all the ships of `party_of`."""
    ships = party_of(battle)
    if not ships:
        raise InputError("no ship of the party can fight on")
    name = party_name(list(ships), f", after {battle.encounter.name}")
    return name, party_text(name, battle.encounter.ruleset.name, ships.values())
