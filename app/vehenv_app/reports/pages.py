"""Reports and cards as single HTML files, with no script and nothing to fetch. Templates escape all text."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Final, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from vehenv.battle.drawing import marks, terrain_rows
from vehenv.battle.view import view_of
from vehenv.files.layout import as_yaml
from vehenv.files.options import described_options
from vehenv.files.validation import FORMAT
from vehenv.rulesets.crew import title_of
from vehenv_agents import BenchmarkResult, Ladder, Rate, Rating, Review, TacticsCard
from vehenv_agents.study.encounters.difficulty import GRADES
from vehenv_agents.study.enemies.cards import CardLine
from vehenv_agents.study.enemies.crews import HABITS
from vehenv_app.reports import prep, research, stress
from vehenv_app.reports.cards import Card, card_of
from vehenv_app.reports.text import objective_of
from vehenv_training import StressResult

_MOST_BOXES = 40
_FULL_SIZE, _ROWS = 10.5, 52
_PARTS: Final = ("crew", "weapons", "hardpoints", "abilities")


class Series(NamedTuple):
    side: str
    points: Sequence[tuple[float, Rate]]


class Tally(NamedTuple):
    label: str
    boxes: int


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"percent": prep.percent, "amount": prep.amount, "points": prep.points, "titled": title_of}
    templates.globals |= {"prep": prep, "research": research, "format_version": FORMAT}
    return templates


def rating_page(rating: Rating) -> str:
    view = view_of(rating.encounter)
    return (
        _templates()
        .get_template("rating.html")
        .render(
            rating=rating,
            view=view,
            parties={rating.players: rating} | rating.parties
            if rating.players not in rating.parties
            else rating.parties,
            grades=GRADES,
            hull=[Series(side, list(enumerate(rates))) for side, rates in rating.hull_by_round.items()],
            terrain=terrain_rows(rating.encounter, view),
            visits={
                side: ((each / (each.max() or 1)) ** 0.5).round(2).tolist() for side, each in rating.visits.items()
            },
            marks=marks(view),
            objectives={side: objective_of(view, side) for side in view["sides"]},
        )
    )


def _per_box(most: int) -> int:
    steps: list[int] = [each * 10**power for power in range(7) for each in (1, 2, 5)]
    return next(step for step in steps if most <= step * _MOST_BOXES)


def _tallies(ship: Card) -> list[Tally]:
    """The boxes for each weapon and ability that can run out. One that recharges has a box to rub out."""
    owned = [
        (each["name"] + f" ({each['member']})" * bool(each["member"]), each["supply"])
        for each in ship["abilities"]
        if not each["banned"]
    ]
    tallies = []
    for name, supply in (*((f"{each['name']} shots", each["supply"]) for each in ship["weapons"]), *owned):
        if supply and supply["left"]:
            per_box = _per_box(2 * supply["left"])
            tallies.append(Tally(name + f" ({per_box} a box)" * (per_box > 1), -(-supply["left"] // per_box)))
        if supply and supply["recharge"]:
            tallies.append(Tally(f"{name.removesuffix(' shots')} recharging", 1))
    return tallies


def _type_size(
    lines: Sequence[CardLine], ships: Sequence[Card], story: Sequence[str], orders: Mapping[str, str]
) -> float:
    """In points, so that the card fits one sheet. Its length is reckoned in rows at full size."""
    rows = 20 + sum(1 + len(line.condition + line.action) // 70 for line in lines) * 1.2
    rows += 2 * bool(story) + sum(1 + len(sentence) // 100 for sentence in story)
    rows += sum(1 + len(sentence) // 70 for sentence in orders.values()) * 1.2
    rows += len(ships) * len(_tallies(ships[0])) / 3
    rows += sum(len(part["name"] + part["text"]) // 42 + 1 for key in _PARTS for part in ships[0][key]) / 2
    rows += sum(3.3 + len(ship["name"]) / 60 + min(len(ship["notes"] or ""), 400) / 100 for ship in ships)
    return round(_FULL_SIZE * min(1, (_ROWS / rows) ** 0.62), 1)


def _rolls(card: TacticsCard, ship: int) -> str:
    """How a ship's attacks are rolled, and the DC of each order on the card that has one."""
    record, ruleset = card.encounter.record[0], card.encounter.ruleset
    own, options = record["ships"][ship], described_options(ruleset.options)
    if own["creature"]:
        save = view_of(card.encounter)["ships"][card.encounter.ships[ship].name]["skills"]["save"]
        return f"To hit, roll d20 + the weapon's bonus. It saves at {save:+}, and is slain at 0 HP."
    keys = dict.fromkeys(f"{line['do']}_dc" for line in card.playbook["lines"])
    checks = [
        f"{options[key].text[:1].upper()}{options[key].text[1:]}: {record['options'][key]}."
        for key in keys
        if key in options
    ]
    figures = {key: own[key] for key in own.dtype.names}
    sentences = [each for each in ruleset.tactics["rolls"] if all(figures[key] for key in re.findall(r"{(\w+)", each))]
    return " ".join([*(each.format_map(figures) for each in sentences), *checks])


def card_page(card: TacticsCard) -> str:
    view, ruleset = view_of(card.encounter), card.encounter.ruleset
    for ship in view["ships"].values():  # a crew's habits belong to its own playbook, which the card is not
        ship["notes"] = " ".join(line for line in (ship["notes"] or "").splitlines() if not line.startswith(HABITS))
    pages: list[dict[str, Any]] = [
        {
            "lines": page.lines,
            "story": page.story,
            "ships": [card_of(card.encounter, name, view["ships"][name], "") for name in page.ships],
            "rolls": _rolls(card, list(view["ships"]).index(page.ships[0])),
            "orders": prep.standing_orders(view["ships"][page.ships[0]]),
        }
        for page in card.pages
    ]
    pages = [page | {"size": _type_size(page["lines"], page["ships"], page["story"], page["orders"])} for page in pages]
    return (
        _templates()
        .get_template("card.html")
        .render(
            card=card,
            pages=pages,
            aim=objective_of(view, "enemies"),
            party_aim=objective_of(view, "players"),
            has_story=card.encounter.record["has_story"][0],
            per_box=_per_box,
            tallies=_tallies,
            tracks=ruleset.tactics["tracks"],
        )
    )


def review_page(review: Review) -> str:
    odds = review.odds
    rounds = {each.round: before.step for before, each in reversed(list(pairwise(odds)))}
    return (
        _templates()
        .get_template("review.html")
        .render(
            review=review,
            name=review.battle.encounter.name,
            series=[Series("players", [(each.step, each.players) for each in odds])],
            ticks=sorted((step, number) for number, step in rounds.items()),
        )
    )


def ladder_page(ladder: Ladder) -> str:
    return _templates().get_template("ladder.html").render(ladder=ladder)


def benchmark_page(result: BenchmarkResult) -> str:
    return _templates().get_template("benchmark.html").render(result=result)


def _embedded(path: str) -> str:
    return "data:application/octet-stream;base64," + b64encode(Path(path).read_bytes()).decode()


def stress_page(result: StressResult) -> str:
    """It carries each finding's playbook and battle, so that it can be sent on alone."""
    page = _templates().get_template("stress.html")
    return page.render(result=result, words=stress, embedded=_embedded, as_yaml=as_yaml)
