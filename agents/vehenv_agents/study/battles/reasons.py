"""Why an order is worth giving, in words that come from its facts."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Final

from vehenv import Order
from vehenv.files.playbook import LineSpec
from vehenv.files.source import Place
from vehenv.files.validation import validate
from vehenv.rulesets.ruleset import Ruleset
from vehenv_agents.study.battles.motives import Motive

Facts = Mapping[str, float]

_APPROACHES: Final = "distance_after <= distance"
_OUT_OF_REACH: Final = "danger_after == 0"
_KEEPS_AWAY: Final = "it keeps out of the reach of the enemy's guns"
# Playbook lines, tried after the ruleset's own. The `notes` of the first that fits are the motive. A stance says what
# a move tries for, and only its facts say what it achieves, so each claim about a move rests on those.
_MOTIVES: Final = (
    {"do": "surrender", "notes": "it gives up the fight"},
    {"do": "move", "stance": "reach", "notes": "getting to that square, and staying there, wins the battle"},
    {"do": "escape", "if": "must_escape", "notes": "getting away wins the battle"},
    {"do": "escape", "notes": "it heads for its home edge"},
    {
        "do": "move",
        "if": [_APPROACHES, "target_is_takeable"],
        "notes": "that ship is weak enough to be captured from close by",
    },
    {"do": "move", "if": [_OUT_OF_REACH, "damage_after >= 0.5"], "notes": f"{_KEEPS_AWAY}, and has a shot itself"},
    {"do": "move", "if": [_OUT_OF_REACH, "danger > 0"], "notes": _KEEPS_AWAY},
    {"do": "move", "stance": "skirt", "if": _OUT_OF_REACH, "notes": _KEEPS_AWAY},
    {"do": "move", "stance": "keep", "range": 1, "if": _OUT_OF_REACH, "notes": _KEEPS_AWAY},
    {"do": "move", "stance": "keep", "range": 1, "notes": "it circles, and makes for the range that it likes"},
    {"do": "move", "stance": "block", "notes": "it tries to get in that ship's way"},
    {"do": "move", "if": [_APPROACHES, "target_is_prize"], "notes": "that ship must be captured"},
    {"do": "move", "if": [_APPROACHES, "target_is_quarry"], "notes": "the battle turns on that ship"},
    {"do": "move", "if": [_APPROACHES, "target_is_runner"], "notes": "that ship must not get away"},
    {"do": "move", "stance": "withdraw", "if": ["is_charge", "must_survive"], "notes": "it must last"},
    {
        "do": "move",
        "stance": "break_sight",
        "if": "exposure_after == 0",
        "notes": "no enemy can hit it there without moving",
    },
    {"do": "move", "stance": "peek", "if": "damage_after > 0", "notes": "it steps out for a shot"},
    {"do": "move", "if": ["damage_after > damage_now"], "notes": "it gets a better shot from there"},
    {"do": "move", "if": "cover_after > own_cover", "notes": "there is cover there"},
    {"do": "move", "if": "danger_after < danger", "notes": "it is safer there"},
    {"do": "move", "if": "distance_after < distance", "notes": "it closes the range"},
    {"do": "move", "if": "distance_after > distance", "notes": "it opens the range"},
    {"do": "move", "if": ["steps > 0", "distance_after == distance"], "notes": "it holds its range"},
    {"do": "wait", "if": "ability_in_reach > 0", "notes": "an ability will be in range once the ship has moved"},
    {"do": "wait", "notes": "this member lets the others act first"},
    {"do": "pass", "if": "reacting", "notes": "the reaction is not worth making"},
)


@cache
def _motives(ruleset: Ruleset) -> list[LineSpec]:
    lines = [*ruleset.glossary["reasons"], *_MOTIVES]
    return [validate(LineSpec, Place(line), ruleset.terms) for line in lines]


def _motive(ruleset: Ruleset, order: Order, facts: Facts) -> str:
    values = {number: facts[name] for name, number in ruleset.terms.facts.items()}
    stances = {int(stance): stance.id for stance in ruleset.terms.stances}
    for line in _motives(ruleset):
        fits = ruleset.verbs[line.do].id == order.verb and stances.get(line.stance, order.stance) == order.stance
        if fits and all(test.holds(values) for test in line.tests):
            return line.notes or ""
    if facts["kill_chance"] >= 0.3:
        return f"it may finish {order.ship or 'the target'} off"
    if facts["target_is_runner"]:
        return "that ship must not get away"
    if facts["target_is_quarry"]:
        return "that ship must be weakened for capture" if facts["target_is_prize"] else "the battle turns on that ship"
    summary = str(ruleset.glossary["verbs"].get(order.verb, "")).rstrip(".")
    return "" if facts["expected_damage"] >= 0.5 else summary[:1].lower() + summary[1:]


def _figures(order: Order, facts: Facts, rival: Facts | None) -> list[str]:
    def figure(fact: str, words: str, other: float | None) -> list[str]:
        is_news = other is not None and round(other) != round(facts[fact])
        return [f"{facts[fact]:.0f} {words}" + (f" against {other:.0f}" if is_news else "")]

    if order.stance:
        figures = figure("damage_after", "expected damage from there", facts["damage_now"]) * (
            facts["damage_after"] >= 0.5
        )
        is_exposed = max(facts["danger"], facts["danger_after"]) >= 0.5
        return figures + figure("danger_after", "expected harm to itself next round", facts["danger"]) * is_exposed
    figures = []
    if facts["expected_damage"] >= 0.5:
        other = rival["expected_damage"] if rival else 0
        if round(other) > round(facts["expected_damage"]):
            figures.append(f"{facts['expected_damage']:.0f} expected damage, though another order offers {other:.0f}")
        else:
            figures += figure("expected_damage", "expected damage", other if other >= 0.5 else None)
    figures += figure("healing", "HP healed", None) * (facts["healing"] >= 0.5)
    figures += [f"an effect worth about {facts['effect_worth']:.0f} HP"] * (facts["effect_worth"] >= 0.5)
    figures += figure("harm_to_allies", "expected harm to its own side", None) * (facts["harm_to_allies"] >= 0.5)
    if facts["kill_chance"] >= 0.05:
        figures.append(f"{facts['kill_chance']:.0%} to finish it")
    return figures + [f"{facts['chance']:.0%} to succeed"] * (facts["chance"] < 1)


def reason_for(ruleset: Ruleset, order: Order, facts: Facts, rival: Facts | None, motive: Motive | None = None) -> str:
    """`rival` holds the facts of the best other order. A story's `motive` comes before what the facts suggest."""
    usual = "" if motive and motive.is_enough else _motive(ruleset, order, facts)
    why = "; ".join(filter(None, (motive.reason if motive else "", usual)))
    text = ": ".join(filter(None, (why, ", ".join(_figures(order, facts, rival)))))
    return f"{text[:1].upper()}{text[1:]}." if text else "Nothing else is worth doing."
