"""A tiny ruleset from outside the package: rowers who throw stones. docs/adding-a-ruleset.md walks through it."""

from __future__ import annotations

from pathlib import Path
from random import Random
from typing import Annotated, Any

from rowboat.rules import VERBS, Label, Options, Role, Ship, State, Verb
from vehenv.engine import vocabulary
from vehenv.engine.attacks import rate_weapon
from vehenv.engine.codes import bits
from vehenv.engine.facts import Fact
from vehenv.engine.records import assign
from vehenv.engine.situation import Situation
from vehenv.engine.state import MAX_CREW, Duty
from vehenv.files import encounter
from vehenv.files.playbook import Terms
from vehenv.files.source import Place
from vehenv.files.values import DiceSpec, RangeSpec, whole
from vehenv.rulesets.crew import enlist, name_crew
from vehenv.rulesets.generator import GeneratorSettings, face_off
from vehenv.rulesets.ruleset import Manifest, Ruleset
from vehenv.rulesets.weapons import arm


class ShipSpec(encounter.ShipSpec):
    rowers: Annotated[int, whole(1, MAX_CREW)] = 2


def outfit(battle: State, ship: Ship, spec: ShipSpec, place: Place) -> Manifest:
    assign(ship, max_hp=spec.hp or 30, ac=spec.ac or 12, speed=spec.speed or 4, crew_count=spec.rowers)
    crew = [encounter.MemberSpec()] * spec.rowers
    for index, member in enumerate(crew):
        ship.to_hit = enlist(battle, ship.crew[index], index, member, spec.tier, place)
        assign(ship.crew[index], roles=bits(Role.ROWER), duty=Duty.GUNS)
    arm(ship.stones, encounter.WeaponSpec(base="stones"), DiceSpec(2, 6, 1, 0), RangeSpec(3, 6), ("stones", "stones"))
    rate_weapon(ship, ship.stones, spec.rowers * ship.stones.mean_damage)
    return Manifest("boat", name_crew(crew, [Role.ROWER] * spec.rowers, place), ())


def generate(random: Random, settings: GeneratorSettings) -> dict[str, Any]:
    def fleet(size: int) -> list[dict[str, Any]]:
        hulls = settings.hulls_among(list(RULESET.stock_ships))
        return [{"base": random.choice(hulls), "tier": random.choice(settings.tiers)} for _ in range(size)]

    return face_off(random, settings, fleet, [(5, 8)])


RULESET = Ruleset(
    name="rowboat",
    state=State,
    options=Options,
    terms=Terms((*vocabulary.Verb, *Verb), tuple(Fact), tuple(Situation), tuple(Role), role_verbs=[VERBS]),
    refusals=tuple(vocabulary.Refusal),
    events=tuple(vocabulary.Event),
    labels=(*vocabulary.Label, *Label),
    ship_spec=ShipSpec,
    outfit=outfit,
    view_ship=lambda battle, ship, manifest: {"crew": [{} for _ in manifest.crew], "weapons": []},
    generate=generate,
    stock=Path(__file__).parent / "stock",
)
