"""The saga keys of an encounter file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, ClassVar, Final

from pydantic import BeforeValidator

from vehenv.errors import Problem
from vehenv.files import encounter as common
from vehenv.files.encounter import Rating
from vehenv.files.lengths import MapScale, length
from vehenv.files.printed import Ability, doubt_ability, size_among
from vehenv.files.source import Place
from vehenv.files.values import Many, Switch, one_of, short_for, whole
from vehenv.rulesets.saga.options import Size
from vehenv.rulesets.saga.state import CRIPPLED, Role
from vehenv.rulesets.shields import SHIELD_LABELS

WEAPONS: Final = ("blaster", "laser", "heavy_laser", "battery")  # SAG-64
ROLE_ALIASES: Final = {"co_pilot": Role.COPILOT, "engineer": Role.CHIEF_ENGINEER, "crew": Role.OTHER_CREW}
_ABILITIES: Final = ("strength", "dexterity")
_SIZES: Final = {size.id: size for size in Size} | {size.id.removeprefix("colossal_"): size for size in Size}


class WeaponSpec(common.WeaponSpec):
    base: Annotated[str, one_of(WEAPONS, "weapon")] | None = None


RoleName = Annotated[Role, one_of({role.id: role for role in Role} | ROLE_ALIASES, "role")]


class MemberSpec(common.MemberSpec):
    role: Many[RoleName] = ()
    roles: Many[RoleName] = ()
    mechanic: Switch = True  # SAG-07
    specialist: Switch | None = None

    @property
    def jobs(self) -> list[Role]:
        """SAG-58, SAG-66."""
        return common.working_roles(self.role + self.roles, Role.PASSENGER)


class ShipSpec(common.ShipSpec):
    LABELS: ClassVar = {
        **common.ShipSpec.LABELS,
        **SHIELD_LABELS,
        **dict.fromkeys(("ref", "reflex", "ref_defense", "reflex_defense", "reflex_defence"), "ac"),
        "maximum_velocity": "max_velocity",
    }
    SCORES: ClassVar = common.score_labels(*_ABILITIES)
    UNUSED: ClassVar = {
        **common.ShipSpec.UNUSED,
        **dict.fromkeys(("dr", "damage_reduction"), "only `shields` comes off a hit"),
        **dict.fromkeys(("base_atk", "base_attack", "bab"), "give each weapon its `attack`"),
        **dict.fromkeys(("grp", "fighting_space", "perception", "carried_craft"), ""),
    }

    size: Annotated[Size, size_among(_SIZES)] = Size.HUGE  # SAG-66
    shields: Rating = 0
    current_shields: Rating | None = None
    shields_up: Switch = True
    track: Annotated[int, whole(1, CRIPPLED)] = 1
    strength: Ability | None = None
    dexterity: Ability | None = None
    max_velocity: Annotated[int, length(0, 1000)] | None = None
    weapons: Many[Annotated[WeaponSpec, BeforeValidator(short_for("base"))]] = ()
    crew: Many[Annotated[MemberSpec, BeforeValidator(short_for("role"))]] = ()

    def doubts(self, place: Place, scale: MapScale) -> Iterator[Problem]:
        yield from super().doubts(place, scale)
        for key in _ABILITIES:
            yield from doubt_ability(getattr(self, key), place, key)
