"""Abilities and creatures for generated encounters, each sized to the ship that it is for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, Final

from vehenv.encounters.encounter import Encounter
from vehenv.engine.records import as_records
from vehenv.engine.state import MAX_DICE, Ship, State
from vehenv.files.abilities import stock_abilities
from vehenv.files.story import Motives

Keys = dict[str, Any]

_MOST_ABILITIES: Final = 4
_D6_MEAN: Final = 3.5
_KEPT_BY_A_CREATURE: Final = ("name", "at", "tier", "arrives", *Motives.model_fields)


def _dice(mean: float) -> str:
    return f"{min(MAX_DICE, max(1, round(mean / _D6_MEAN)))}d6"


@dataclass(frozen=True)
class _Dealer:
    random: Random
    ship: Ship

    @property
    def blow(self) -> float:
        """From a third of the ship's firepower to all of it."""
        return max(10.0, float(self.ship.firepower)) * self.random.uniform(1 / 3, 1)

    @property
    def reach(self) -> int:
        return self.random.randint(2, max(3, self.ship.normal_range))

    @property
    def limit(self) -> Keys:
        return self.random.choice([{"uses": self.random.randint(1, 3)}, {"recharge": self.random.randint(4, 6)}])

    @property
    def cost(self) -> str:
        return self.random.choice(("action", "action", "bonus_action", "free"))

    def blast(self) -> Keys:
        saving = {"area": self.random.randint(0, 2), "save": self.random.randint(12, 19)}
        return {"name": "Blast", "range": self.reach, "damage": _dice(self.blow), **saving, **self.limit}

    def ray(self) -> Keys:
        aim = {
            "range": self.reach,
            "attack": self.random.randint(4, 10),
            "affects": self.random.choice(("hull", "hull", "crew")),
        }
        return {"name": "Ray", "cost": self.cost, "damage": _dice(self.blow / 2), **aim}

    def mend(self) -> Keys:
        whom: Any = self.random.choice(
            [{}, {"target": "ally", "range": self.reach}, {"check": self.random.randint(8, 16)}]
        )
        heal = _dice(self.ship.max_hp * self.random.uniform(0.05, 0.2))
        return {"name": "Mend", "cost": self.cost, "heal": heal, "uses": self.random.randint(1, 3), **whom}

    def boon(self) -> Keys:
        size = self.random.randint(1, 4)
        effect = self.random.choice(
            ["advantage", {"ac": size}, {"attack": size}, {"damage": 2 * size}, {"speed": size, "ac": 1}]
        )
        return {"name": "Boon", "cost": self.cost, "effect": effect, "rounds": self.random.randint(1, 3), **self.limit}

    def curse(self) -> Keys:
        effect = self.random.choice(["disadvantage", {"ac": -3}, {"attack": -3}, {"against": "advantage"}])
        aim = {"target": "enemy", "range": self.reach, "save": self.random.randint(13, 19)}
        return {
            "name": "Curse",
            "cost": self.cost,
            "effect": effect,
            "rounds": self.random.randint(1, 3),
            **aim,
            **self.limit,
        }

    def gamble(self) -> Keys:
        return {"name": "Gamble", "cost": "free", "effect": {"attack": -5, "damage": self.random.randint(5, 15)}}

    def stock(self) -> Keys:
        return {"base": self.random.choice(list(stock_abilities()))}

    def abilities(self) -> list[Keys]:
        kinds: list[Callable[[], Keys]] = [
            self.blast,
            self.ray,
            self.mend,
            self.boon,
            self.curse,
            self.gamble,
            self.stock,
        ]
        return [kind() for kind in self.random.sample(kinds, self.random.randint(1, _MOST_ABILITIES))]

    def creature(self) -> Keys:
        """It has more HP and speed than the ship, to make up for its lack of protection and range."""
        ship, attacks = self.ship, self.random.randint(1, 3)
        blow = _dice(max(10.0, float(ship.firepower)) / attacks)
        bite = {"name": "Bite", "damage": blow, "range": self.random.randint(1, 2), "attack": ship.to_hit + 2}
        figures = {"hp": round(ship.max_hp * self.random.uniform(1, 1.8)), "ac": ship.ac, "speed": ship.speed + 3}
        breath = [self.blast() | {"name": "Breath"}] * self.random.randint(0, 1)
        return {"creature": "yes", **figures, "attacks": attacks, "weapons": [bite], "abilities": breath}


def add_powers(random: Random, encounter: Encounter, abilities: float, creatures: float) -> Keys:
    """The encounter's document, with those shares of its ships changed. A ship that flies in a group stays a ship."""
    document, (battle,) = encounter.document, as_records(encounter.record, State)
    typed = [*document["players"]["ships"], *document["enemies"]["ships"]]
    for keys, sheet, ship in zip(typed, encounter.ships, battle.ships, strict=False):
        dealer = _Dealer(random, ship)
        if random.random() < creatures and encounter.ruleset.creature and not sheet.manifest.group:
            kept = {key: keys[key] for key in _KEPT_BY_A_CREATURE if key in keys}
            keys.clear()
            keys |= kept | dealer.creature()
        elif random.random() < abilities:
            keys["abilities"] = dealer.abilities()
    return document
