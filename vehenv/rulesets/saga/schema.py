"""The saga keys of an encounter file."""

from __future__ import annotations

import re
from typing import Annotated, Final

from pydantic import BeforeValidator

from vehenv.files import encounter as common
from vehenv.files.encounter import Rating
from vehenv.files.values import Many, Modifier, Offering, Switch, as_text, one_of, parse_choice, short_for, whole
from vehenv.rulesets.saga.options import Size
from vehenv.rulesets.saga.state import CRIPPLED, MAX_ATTACKS, Role

WEAPONS: Final = ("blaster", "laser", "heavy_laser", "battery")  # SAG-64
ROLE_ALIASES: Final = {"co_pilot": Role.COPILOT, "engineer": Role.CHIEF_ENGINEER, "crew": Role.OTHER_CREW}
_SIZES: Final = {size.id: size for size in Size} | {size.id.removeprefix("colossal_"): size for size in Size}


def _parse_size(value: object) -> Size:
    """COM-40: `Colossal (Frigate)` is `colossal_frigate`."""
    return parse_choice(re.sub(r"[()]", " ", as_text(value, "one size")), _SIZES, "size")


class WeaponSpec(common.WeaponSpec):
    base: Annotated[str, one_of(WEAPONS, "weapon")] | None = None


RoleName = Annotated[Role, one_of({role.id: role for role in Role} | ROLE_ALIASES, "role")]


class MemberSpec(common.MemberSpec):
    role: Many[RoleName] = ()
    roles: Many[RoleName] = ()
    mechanic: Switch = True  # SAG-07
    specialist: Switch | None = None
    attacks: Annotated[int, whole(1, MAX_ATTACKS)] | None = None

    @property
    def jobs(self) -> list[Role]:
        """SAG-58, SAG-66."""
        return common.working_roles(self.role + self.roles, Role.PASSENGER)


class ShipSpec(common.ShipSpec):
    size: Annotated[Size, Offering(_parse_size, choices=tuple(size.id for size in Size))] = Size.HUGE  # SAG-66
    shields: Rating = 0
    current_shields: Rating | None = None
    track: Annotated[int, whole(1, CRIPPLED)] = 1
    strength: Modifier | None = None
    dexterity: Modifier | None = None
    max_velocity: Annotated[int, whole(0, 1000)] | None = None
    weapons: Many[Annotated[WeaponSpec, BeforeValidator(short_for("base"))]] = ()
    crew: Many[Annotated[MemberSpec, BeforeValidator(short_for("role"))]] = ()
