"""Stat blocks, battle reports and tables, as plain text."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size

from vehenv import Battle, Encounter, brief, transcript
from vehenv.battle.abilities import recharge_in_words
from vehenv.battle.drawing import View, map_rows, marks
from vehenv.battle.story import motives_in_words
from vehenv.battle.view import view_of
from vehenv.rulesets.crew import title_of

_NARROWEST_TEXT = 30
_ABILITY_SKILLS = ("charisma", "morale", "initiative")


def table(rows: Sequence[Mapping[str, Any]], indent: str = "  ") -> str:
    """Aligned columns under their keys. The last column wraps to the terminal."""
    cells = [list(rows[0]), *([str("" if value is None else value) for value in row.values()] for row in rows)]
    widths = [max(cell_len(line[column]) for line in cells) + 2 for column in range(len(cells[0]) - 1)]
    margin = len(indent) + sum(widths)
    room = max(_NARROWEST_TEXT, shutil.get_terminal_size((160, 24)).columns - margin)
    lines = []
    for *first, last in cells:
        start = indent + "".join(set_cell_size(cell, width) for cell, width in zip(first, widths, strict=True))
        lines.append((start + ("\n" + " " * margin).join(textwrap.wrap(last, room))).rstrip())
    return "\n".join(lines)


def _remarks(part: View) -> str:
    remarks = [part["state"]] if part.get("state", "healthy") != "healthy" else []
    remarks += [" ".join(part["notes"].split())] if part["notes"] else []
    return f" ({'; '.join(remarks)})" if remarks else ""


def figures_of(part: View, keys: Sequence[str]) -> list[str]:
    """The ruleset's own figures that are set. One with a `max_` twin is shown out of that."""
    figures = []
    for key in keys:
        name, value, most = key.replace("_", " "), part.get(key), part.get(f"max_{key}")
        if value is True:
            figures.append(name)
        elif isinstance(value, list):
            figures += [each.replace("_", " ") for each in value]
        elif value or most:
            figures.append(f"{name} {value}".replace("_", " ") + (f"/{most}" if most else ""))
    return figures


def _attacks(fighter: View) -> list[str]:
    return [f"{fighter['attacks']} attacks"] if fighter.get("attacks", 1) > 1 else []


def member_figures(member: View, keys: Sequence[str]) -> str:
    special = [
        f"{skill} {total:+}"
        for skill, total in member["skills"].items()
        if total != member["ability" if skill in _ABILITY_SKILLS else "skill"]
    ]
    hp = f"{member['hp']}/{member['max_hp']}" if member["hp"] != member["max_hp"] else member["hp"]
    roles = " and ".join(member["roles"]).replace("_", " ")
    figures = [*special, *_attacks(member), *figures_of(member, keys)]
    return ", ".join([roles, f"skill {member['skill']:+}", *figures, f"{hp} HP"])


def _to_hit(weapon: View) -> list[str]:
    """The whole bonus, which may depend on who fires."""
    best = weapon.get("attack")
    if best is None:
        return [f"{weapon['to_hit']:+} on top of a gunner's bonus"] if weapon["to_hit"] else []
    worst = min(weapon["attack_by"].values(), default=best)
    return [f"{best:+} to hit" if worst == best else f"{worst:+} to {best:+} to hit by gunner"]


def _supply(weapon: View) -> list[str]:
    shots = [] if weapon["shots"] is None else [f"shots {weapon['shots']}" if weapon["shots"] else "empty"]
    return shots + ([recharge_in_words(weapon["recharge"])] if weapon["recharge"] else [])


def weapon_figures(weapon: View, keys: Sequence[str]) -> str:
    reach = "1" if weapon["range"] == "1/1" else weapon["range"]
    figures = [weapon["damage"] if weapon["damage"] != "0" else "no damage", f"range {reach}"]
    return ", ".join(figures + _to_hit(weapon) + _supply(weapon) + figures_of(weapon, ["piercing", *keys]))


def ship_figures(ship: View, keys: Sequence[str]) -> list[str]:
    """All but its HP, AC and speed. A creature's body has none of the ruleset's own that a GM typed."""
    return _attacks(ship) + figures_of(ship, ["damage_threshold", *(() if ship["creature"] else keys), "states"])


def status_in_words(ship: View, status: str) -> str:
    return "slain" if ship["creature"] and status == "destroyed" else status


def ability_line(ability: View) -> str:
    owner = f" ({ability['member']})" if ability["member"] else ""
    return f"{ability['name']}{owner}: {ability['text']}{_remarks(ability)}"


def stat_block(name: str, ship: View, keys: Sequence[str]) -> str:
    """`keys` are the ruleset's `figures`."""
    figures = [
        f"{ship['hp']}/{ship['max_hp']} HP",
        f"AC {ship['ac']}",
        f"speed {ship['speed']}",
        *ship_figures(ship, keys),
    ]
    armed = {weapon["name"] for weapon in ship["weapons"]}
    modules = [part["name"] + _remarks(part) for part in ship.get("hardpoints", ()) if part["name"] not in armed]
    sections = {
        "": textwrap.wrap(", ".join(figures), 100),
        "Modules": [", ".join(modules)] if modules else [],
        "Weapons": [f"{each['name']}: {weapon_figures(each, keys)}{_remarks(each)}" for each in ship["weapons"]],
        "Crew": [f"{each['name']}: {member_figures(each, keys)}{_remarks(each)}" for each in ship["crew"]],
        "Abilities": [ability_line(each) for each in ship["abilities"]],
        "Notes": (ship["notes"] or "").splitlines(),
    }
    lines = [f"{name} ({title_of(ship['class'])})"]
    width = 2 + max(len("Weapons"), *(len(title) for title, entries in sections.items() if entries))
    for title, entries in sections.items():
        lines += [f"  {'' if index else title:{width if title else 0}}{entry}" for index, entry in enumerate(entries)]
    return "\n".join(lines)


def objective_of(view: View, side: str) -> str:
    """Words that follow "must"."""
    tasks = ", or ".join(each["text"] for each in view["objectives"][side])
    return tasks.replace(" off the map", f" off the {view['sides'][side]['home_edge']} edge")


def _part_played(ship: View) -> str:
    opening = f" from round {ship['arrives']}" if ship["arrives"] else ", hidden" * ship["unseen"]
    return opening + "".join(f", {words}" for words in motives_in_words(ship["motives"]))


def _scene(encounter: Encounter, agents: Mapping[str, str]) -> list[str]:
    view = view_of(encounter)
    lines = [f"  {row}" for row in map_rows(encounter, view)] if not encounter.record["open_sky"][0] else []
    lines.append("  (~ cloud, ! hazard, # obstacle)" if lines else "  Open sky, {} by {} squares.".format(*view["map"]))
    for side in view["sides"]:
        surprise = " They are caught by surprise." * (side in view["surprised"])
        lines.append(f"The {side} must {objective_of(view, side)}.{surprise}")
        for name, mark in marks(view).items():
            if view["ships"][name]["side"] == side:
                crew = f", crewed by {agents[name]}" if name in agents else ""
                lines.append(
                    f"  {mark}  {name}, at {view['ships'][name]['at']}{_part_played(view['ships'][name])}{crew}"
                )
    return lines


def encounter_report(encounter: Encounter, agents: Mapping[str, str]) -> str:
    rules = [f"{key}: {value}" for key, value in encounter.document["options"].items()]
    head = [f"{encounter.name} ({encounter.ruleset.name})", *_scene(encounter, agents)]
    head += [f"House rules: {'; '.join(rules)}"] if rules else []
    blocks = [stat_block(name, ship, encounter.ruleset.figures) for name, ship in view_of(encounter)["ships"].items()]
    return "\n\n".join(["\n".join(head), *blocks])


def _in_brief(battle: Battle) -> str:
    width = min(100, max(_NARROWEST_TEXT, shutil.get_terminal_size((100, 24)).columns))
    return "\n".join(textwrap.fill(each, width) for each in brief(battle.encounter, battle.log).splitlines())


def battle_report(battle: Battle, agents: Mapping[str, str], is_brief: bool = False) -> str:
    view, encounter = battle.view(), battle.encounter
    head = [f"{encounter.name} ({encounter.ruleset.name}, seed {battle.seed})", *_scene(encounter, agents)]
    rows = [
        {
            "ship": name,
            "side": ship["side"],
            "hull": f"{ship['hp']}/{ship['max_hp']}",
            "status": status_in_words(ship, ship["status"]),
        }
        for name, ship in view["ships"].items()
    ]
    ending = (
        f"After round {view['round']}:" if view["winner"] else f"The battle goes on, with {battle.deciding} to act:"
    )
    told = _in_brief(battle) if is_brief else transcript(battle.log)
    return "\n\n".join(["\n".join(head), told, f"{ending}\n{table(rows)}"])
