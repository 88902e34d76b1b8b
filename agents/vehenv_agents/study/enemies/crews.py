"""`crew`: named enemy crews with character, each a motive and a few lines over `ace`, fitted to a strength."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Final

from vehenv import Agent, load_agent
from vehenv.battle.story import motives_in_words
from vehenv.battle.view import view_of
from vehenv.encounters.editing import EditableEncounter
from vehenv.encounters.loading import EncounterSource
from vehenv.files.source import Place, as_id, overlay, plain
from vehenv.files.validation import blaming
from vehenv.files.values import parse_choice
from vehenv.simulation import Results, Side
from vehenv_agents.arena.trials import Matchup, Trials
from vehenv_agents.arena.workers import Progress
from vehenv_agents.playbooks.wording import tactics_of
from vehenv_agents.search.admiral import Admiral
from vehenv_agents.statistics import Rate, rate_of
from vehenv_agents.study.effort import effort_of
from vehenv_agents.study.enemies.characters import HOW_OFTEN
from vehenv_agents.study.enemies.fitting import TOLERANCE, Fitting
from vehenv_agents.study.enemies.naming import named_ships
from vehenv_agents.study.enemies.styles import Signature, choose_nerve, choose_style, signature_of
from vehenv_agents.study.enemies.weaknesses import Counter, Weakness, choose_habit, weakness_of
from vehenv_agents.study.rewritten import Rewritten

HABITS: Final = ("Signature: ", "Habit: ", "Weakness: ", "Flees: ")
"""How the lines of a ship's notes start that describe its crew's playbook."""
STRENGTHS: Final = ("rookie", "drilled", "ace")
_OUR_PLAYBOOK: Final = re.compile(r"\w+ crew of ")
# What the side's styles may cost its chance of winning, and its nerves. Promotions then make up for it.
_FOR_STYLES: Final = 0.08
_FOR_NERVES: Final = 0.1
_STEADFAST: Final = 0.3  # the odds that a crew never leaves


@dataclass(frozen=True)
class Crew:
    """A signature or weakness that could not be measured is None."""

    ship: str
    style: str | None
    members: list[dict[str, Any]]
    """Each with its `name`, `roles` and `tier`, and whether it was `promoted` to keep the balance."""
    captain: str
    temperament: str
    signature: Signature | None
    weakness: Weakness | None
    flees: str
    fled: Rate
    """The share of battles in which it leaves the map."""
    habit: str | None = None
    """What the `weakness` punishes."""
    surrendered: Rate | None = None

    @property
    def notes(self) -> list[str]:
        said = (self.signature and self.signature.text, self.habit, self.weakness and self.weakness.text, self.flees)
        described = (f"{start}{text}." for start, text in zip(HABITS, said, strict=True) if text)
        return [f"{self.captain} is {self.temperament}.", *described]


@dataclass(frozen=True)
class Crews(Rewritten):
    """Chances are the enemies' against the `party`, on the same fresh seeds."""

    crews: list[Crew]
    strength: str
    battles: int
    enemies_win: Rate
    strength_enemies_win: Rate
    """With the agent that was asked for in the same ships."""
    reached: bool
    manuscript: EditableEncounter = field(repr=False, compare=False)
    party: str = "drilled"


def _affordable(matchup: Matchup) -> Matchup:
    """`admiral` is too slow to fit anything to, so `ace` stands in for it."""
    searching = [index for index, agent in enumerate(matchup.crews) if isinstance(agent, Admiral)]
    return matchup.recrewed({index: load_agent("ace", matchup.encounter.ruleset.name) for index in searching})


def _beneath(original: EditableEncounter, ship: int) -> Place:
    """What a crew's lines go over: the GM's own playbook or trained agent, or else `ace`."""
    encounter, agent = original.encounter, original.encounter.ships[ship].agent
    if agent and isinstance(agent.node, Mapping) and _OUR_PLAYBOOK.match(str(agent.get("name"))):
        agent = agent.at("then")
    stock = ("random", *encounter.ruleset.stock_playbooks)
    return Place("ace") if not agent or agent.node is None or as_id(str(agent.node)) in stock else agent


def _named(original: EditableEncounter, seed: int) -> EditableEncounter:
    """With every member named, and without the motives that an earlier crew's notes own up to."""
    encounter = original.encounter
    edits = named_ships(original, Random(f"{seed} {encounter.ruleset.name} {encounter.name}"))
    for index, entry in enumerate(original.entries):
        for nerve in tactics_of(encounter.ruleset)["nerves"].values():
            ((key, value),), typed = nerve["motive"].items(), entry.own if isinstance(entry.own.node, Mapping) else None
            leader = typed and typed.get(key)
            is_ours = f"Flees: {nerve['says'].format(leader=leader)}." in (entry.sheets[0].notes or "").splitlines()
            if is_ours and str(leader) == value.format(leader=leader):
                edits[index] = [each | {key: None} for each in edits[index]]
    return original.edited(edits)


def _flees(fitting: Fitting, ship: int) -> str:
    nerve, post = fitting.cast.characters[ship].nerve, fitting.posts[ship]
    if nerve:
        return str(tactics_of(fitting.encounter.ruleset)["nerves"][nerve]["says"].format(leader=post.leader))
    typed = view_of(fitting.encounter)["ships"][post.name]["motives"]
    words = motives_in_words({key: value for key, value in typed.items() if key != "targets"})
    return f"as the encounter says: it {', and '.join(words)}" if words else "never"


def _crew(fitting: Fitting, ship: int, counter: Counter | None, results: Results, random: Random) -> Crew:
    cast, words, name = fitting.cast, tactics_of(fitting.encounter.ruleset), fitting.posts[ship].name
    character, seeds = cast.characters[ship], fitting.trials.seeds("signatures", max(200, fitting.battles // 6))
    members: list[dict[str, Any]] = [
        {key: each[key] for key in ("name", "roles")}
        | {"tier": fitting.tier((ship, member), cast.promotions), "promoted": (ship, member) in cast.promotions}
        for member, each in enumerate(view_of(fitting.encounter)["ships"][name]["crew"])
    ]
    leaders = [each for role in words["leaders"] for each in members if role in each["roles"]]
    style = words["styles"].get(character.style, {"temperaments": words["temperaments"]})
    habit = character.habit and f"{words['habits'][character.habit]['says']}, {HOW_OFTEN[character.habit_odds]}"
    signature = signature_of(fitting, fitting.matchup(cast), ship, character.style, seeds) if character.style else None
    if signature and character.only_opens:
        signature = replace(signature, text=f"{signature.text}, in its first two rounds")
    return Crew(
        ship=name,
        style=character.style,
        members=members,
        captain=(leaders or members)[0]["name"] if members else name,  # a creature is its own
        temperament=random.choice(style["temperaments"]),
        signature=signature,
        weakness=weakness_of(fitting, ship, counter) if counter else None,
        flees=_flees(fitting, ship),
        fled=rate_of(results.ships_that_are("escaped")[:, ship].astype(float)),
        habit=habit,
        surrendered=rate_of(results.ships_that_are("surrendered")[:, ship].astype(float)),
    )


def _characterise(fitting: Fitting, styles: list[str], goal: float, random: Random) -> dict[int, Counter | None]:
    """Habits come last, in a fight that is as close as it will be, since only there can they be weighed."""
    words, ships, counters = tactics_of(fitting.encounter.ruleset), fitting.ships, {}
    allowance = max(0.03, _FOR_STYLES / len(ships))
    for number, ship in enumerate(ships):
        fitting.trials.report("Choosing styles", number / len(ships))
        choose_style(fitting, ship, random.sample(styles, len(styles)), allowance)
        nerves = random.sample([*words["nerves"]], len(words["nerves"])) * (random.random() > _STEADFAST)
        choose_nerve(fitting, ship, nerves, max(0.03, _FOR_NERVES / len(ships)))
    fitting.fit(goal, 0.3)
    for number, ship in enumerate(ships):
        fitting.trials.report("Choosing habits", number / len(ships))
        taken = [each.habit for each in fitting.cast.characters.values()]
        habits = sorted(random.sample([*words["habits"]], len(words["habits"])), key=taken.count)
        counters[ship] = choose_habit(fitting, ship, habits)
        others = [each for each in random.sample(styles, len(styles)) if not words["styles"][each].get("closes")]
        if not counters[ship] and others and fitting.cast.characters[ship].style not in others:
            fitting.cast = fitting.cast.with_character(ship, style=None, only_opens=False)
            choose_style(fitting, ship, others, allowance)
            counters[ship] = choose_habit(fitting, ship, habits)
    fitting.trials.report("Keeping the balance", 0)
    fitting.fit(goal)
    return counters


def crew(
    encounter: EncounterSource | EditableEncounter,
    *,
    style: str | None = None,
    strength: str | None = "drilled",
    effort: float = 1.0,
    seed: int = 0,
    options: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Crews:
    """Give each enemy ship a crew. Together they win about as often as `strength`: `rookie`, `drilled` or `ace`.

    With a `strength` of None they keep the balance, as the command does: they win as often as the encounter's own
    agents. Without a `style`, each ship draws its own by `seed`. `effort` scales the number of battles.
    """
    original, trials, random = EditableEncounter.open(encounter, options), Trials(seed, progress, threads), Random(seed)
    loaded = original.encounter
    words = tactics_of(loaded.ruleset)
    with blaming(Place(strength, "strength")):
        level = None if strength is None else parse_choice(strength, {each: each for each in STRENGTHS}, "strength")
    with blaming(Place(style, "style")):
        styles = (
            [parse_choice(style, {each: each for each in words["styles"]}, "style")] if style else [*words["styles"]]
        )
    asked = _affordable(Matchup.of(loaded, level and "drilled", level))
    enemies = (index for index, sheet in enumerate(loaded.ships) if sheet.side == "enemies")
    beneath = {ship: Place("ace") if level else _beneath(original, ship) for ship in enemies}
    agents: dict[int, Agent] = {ship: load_agent(place, loaded.ruleset.name) for ship, place in beneath.items()}
    fitting = Fitting(_named(original, seed), _affordable(asked.recrewed(agents)).crews, trials, effort_of(effort))
    counters = _characterise(fitting, styles, fitting.wins(asked), random)

    seeds = trials.seeds("confirming", fitting.battles)
    own, wanted = trials.play([fitting.matchup(fitting.cast), asked], seeds, "Confirming on fresh seeds")
    crews, keys = list[Crew](), {}
    for ship, counter in counters.items():
        trials.report("Measuring each crew", len(crews) / len(counters))
        crews.append(made := _crew(fitting, ship, counter, own, random))
        typed = [each for each in (loaded.ships[ship].notes or "").splitlines() if not _is_ours(each, made)]
        lines, then = fitting.lines(fitting.cast, ship), _as_typed(beneath[ship], original)
        playbook = {"name": f"{made.style or 'plain'} crew of {made.ship}"[:60], "lines": lines, "then": then}
        notes = "".join(f"{line}\n" for line in (*typed, *made.notes))
        keys[ship] = {"notes": notes, "agent": playbook if lines else then}
    wins, goal = (rate_of(each.wins(Side.ENEMIES)) for each in (own, wanted))
    reached, manuscript = abs(wins.value - goal.value) <= TOLERANCE, fitting.edited(fitting.cast, keys)
    return Crews(crews, asked.agents("enemies"), len(seeds), wins, goal, reached, manuscript, asked.agents("players"))


def _as_typed(agent: Place, original: EditableEncounter) -> Any:
    """One that was typed in a file elsewhere has its paths made to lead from anywhere."""
    if isinstance(agent.node, Mapping):
        then = {} if agent.get("then") is None else {"then": _as_typed(agent.at("then"), original)}
        return plain(overlay(agent.node, then))
    return (agent.folder != original.root.folder and agent.file and original.files.find(agent)) or plain(agent.node)


def _is_ours(note: str, crew: Crew) -> bool:
    """Whether an earlier crew left this line in the ship's notes."""
    return note.startswith((f"{crew.captain} is ", *HABITS))
