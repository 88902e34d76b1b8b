"""`crew`: named enemy crews with character, each backed by a playbook that is fitted to a strength."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Final

from vehenv.battle.view import view_of
from vehenv.encounters.editing import EditableEncounter
from vehenv.encounters.loading import EncounterSource
from vehenv.files.source import Place, as_id
from vehenv.files.validation import blaming
from vehenv.files.values import parse_choice
from vehenv_agents.arena.trials import Trials
from vehenv_agents.arena.workers import Progress
from vehenv_agents.playbooks.wording import tactics_of
from vehenv_agents.statistics import Rate
from vehenv_agents.study.effort import effort_of
from vehenv_agents.study.enemies.fitting import TOLERANCE, Fitting
from vehenv_agents.study.enemies.naming import named_ships
from vehenv_agents.study.enemies.styles import Habits
from vehenv_agents.study.enemies.weaknesses import Weakness, weaknesses_of
from vehenv_agents.study.rewritten import Rewritten

HABITS: Final = ("Signature: ", "Weakness: ", "Flees: ")
"""How the lines of a ship's notes start that describe its crew's playbook."""
STRENGTHS: Final = ("rookie", "drilled", "ace")


@dataclass(frozen=True)
class Signature:
    """`uses` are of `order` in a battle, beside `drilled`'s in the same ship."""

    text: str
    order: str
    uses: Rate
    drilled_uses: Rate


@dataclass(frozen=True)
class Crew:
    """A signature or weakness that could not be measured is None."""

    ship: str
    style: str | None
    members: list[dict[str, Any]]
    captain: str
    temperament: str
    signature: Signature | None
    weakness: Weakness | None
    flees: str
    fled: Rate
    """The share of battles in which it leaves the map."""

    @property
    def notes(self) -> list[str]:
        notes = [f"{self.captain} is {self.temperament}."]
        notes += [f"Signature: {self.signature.text}."] if self.signature else []
        notes += [f"Weakness: {self.weakness.text}."] if self.weakness else []
        return [*notes, f"Flees: {self.flees}."]


@dataclass(frozen=True)
class Crews(Rewritten):
    """Chances are the enemies' against a `drilled` party, on the same fresh seeds."""

    crews: list[Crew]
    strength: str
    battles: int
    enemies_win: Rate
    strength_enemies_win: Rate
    """With the agent that was asked for in the same ships."""
    reached: bool
    manuscript: EditableEncounter = field(repr=False, compare=False)


def _crew(fitting: Fitting, ship: int, weakness: Weakness | None, habits: Sequence[Habits], random: Random) -> Crew:
    encounter, words, character = fitting.drilled.encounter, tactics_of(fitting.ruleset), fitting.characters[ship]
    name, signature = encounter.ships[ship].name, None
    typed = next(each for each in encounter.document["enemies"]["ships"] if each["name"] == name)
    members = [
        {"name": each["name"], "roles": each["roles"], "tier": as_id(own.get("tier") or typed.get("tier") or "regular")}
        for each, own in zip(view_of(encounter)["ships"][name]["crew"], typed["crew"], strict=True)
    ]
    leaders = [each for role in words["leaders"] for each in members if role in each["roles"]]
    style = words["styles"].get(character.style, {"temperaments": words["temperaments"]})
    if character.style and habits[0].stands_out(habits[1], fitting.ruleset, ship, character.style):
        uses = [each.uses(fitting.ruleset, ship, character.style) for each in habits]
        signature = Signature(style["signature"], style["counts"], *uses)
    return Crew(
        ship=name,
        style=character.style,
        members=members,
        captain=(leaders or members)[0]["name"],
        temperament=random.choice(style["temperaments"]),
        signature=signature,
        weakness=weakness,
        flees=words["nerves"][character.nerve]["says"],
        fled=habits[0].fled.rate(ship),
    )


def crew(
    encounter: EncounterSource | EditableEncounter,
    *,
    style: str | None = None,
    strength: str = "drilled",
    effort: float = 1.0,
    seed: int = 0,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Crews:
    """Give each enemy ship a crew. Together they win about as often as `strength`: `rookie`, `drilled` or `ace`.

    Without a `style`, each ship draws its own by `seed`. `effort` scales the fitting.
    """
    original, trials, random = EditableEncounter.open(encounter, options), Trials(seed, progress, threads), Random(seed)
    words = tactics_of(original.encounter.ruleset)
    with blaming(Place(strength, "strength")):
        strength = parse_choice(strength, {each: each for each in STRENGTHS}, "strength")
    with blaming(Place(style, "style")):
        styles = (
            [parse_choice(style, {each: each for each in words["styles"]}, "style")] if style else [*words["styles"]]
        )
    edits = named_ships(original, Random(f"{seed} {original.encounter.ruleset.name} {original.encounter.name}"))
    fitting = Fitting(original.edited(edits).encounter, strength, trials, effort_of(effort))

    fitting.strengthen("Drilling the crews", 0.04)
    for number, ship in enumerate(fitting.ships):
        taken = [each.style for each in fitting.characters.values()]
        drawn = sorted(random.sample(styles, len(styles)), key=taken.count)
        allowance = max(0.015, (fitting.surplus() + 0.04) / (len(fitting.ships) - number))
        fitting.characterise(ship, drawn, random.randrange(len(words["nerves"])), allowance)
    fitting.strengthen("Fitting the playbooks", 0.0)
    fitting.tone_down()
    fitting.weaken()

    matchup, battles = fitting.matchup(), fitting.battles
    weaknesses = weaknesses_of(matchup, fitting.ships, trials, battles)
    trials.report("Confirming on fresh seeds", 0)
    own, drilled, asked = fitting.habits([matchup, fitting.drilled, fitting.asked], "confirming", battles)
    crews = [
        _crew(fitting, *each, random=random, habits=(own, drilled))
        for each in zip(fitting.ships, weaknesses, strict=True)
    ]
    listed = [changes for copies in edits.values() for changes in copies]
    for changes, ship, made in zip(listed, fitting.ships, crews, strict=True):
        typed = [each for each in (matchup.encounter.ships[ship].notes or "").splitlines() if not _is_ours(each, made)]
        changes["notes"] = "".join(f"{line}\n" for line in (*typed, *made.notes))
        changes["agent"] = {"name": f"{made.style or 'plain'} crew of {made.ship}"[:60], "lines": fitting.lines(ship)}
    wins, goal = own.wins.rate(), asked.wins.rate()
    return Crews(
        crews, strength, battles, wins, goal, abs(wins.value - goal.value) <= TOLERANCE, original.edited(edits)
    )


def _is_ours(note: str, crew: Crew) -> bool:
    """Whether an earlier crew left this line in the ship's notes."""
    return note.startswith((f"{crew.captain} is ", *HABITS))
