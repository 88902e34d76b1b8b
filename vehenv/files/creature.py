"""The keys of a creature (COM-65), which are the same in every ruleset."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import Field, model_validator

from vehenv.files.encounter import Attacks, ShipSpec, Skills, WeaponSpec
from vehenv.files.source import Place, as_id
from vehenv.files.values import SWITCHES, Many, Misfit, Prose


def is_creature(fields: Mapping[str, Any]) -> bool:
    """Whether a ship, as it was typed, says that it is one."""
    return SWITCHES.get(as_id(str(Place(fields).get("creature"))), False)


class NaturalWeaponSpec(WeaponSpec):
    @model_validator(mode="before")
    @classmethod
    def _is_no_stock_gun(cls, value: Any) -> Any:
        if isinstance(value, str) or Place(value).get("base") is not None or Place(value).get("damage") is None:
            raise Misfit("a creature's weapon has its own `damage`, as in {name: Bite, damage: 2d10+5} (COM-65)")
        return value


class CreatureSpec(ShipSpec):
    LABELS: ClassVar = {**ShipSpec.LABELS, "multiattack": "attacks"}
    UNUSED: ClassVar = {
        **ShipSpec.UNUSED,
        **dict.fromkeys(("senses", "languages", "alignment", "type"), ""),
        **dict.fromkeys(("saves", "saving_throws"), "give the one bonus that counts as `skills: {save: +5}`"),
        **dict.fromkeys(("legendary_actions", "lair_actions", "reactions"), "the GM can rule on them with `improvise`"),
    }

    size: Prose | None = None
    attacks: Attacks | None = None
    skills: Skills = Field(default_factory=dict)
    weapons: Many[NaturalWeaponSpec] = ()

    @model_validator(mode="before")
    @classmethod
    def _has_no_crew(cls, value: Any) -> Any:
        if Place(value).get("crew") is not None:
            raise Misfit("a creature has no crew; give a rider's powers as its `abilities` (COM-65)", at=("crew",))
        return value

    @model_validator(mode="after")
    def _has_its_figures(self) -> Self:
        if missing := [f"`{key}`" for key in ("hp", "ac", "speed") if getattr(self, key) is None]:
            raise Misfit(f"a creature needs {' and '.join(missing)} (COM-65)")
        return self
