"""The starship keys of an encounter file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Final, NamedTuple

from pydantic import BeforeValidator, PlainValidator, model_validator

from vehenv.engine.state import MAX_MAP
from vehenv.errors import Problem
from vehenv.files import encounter as common
from vehenv.files.encounter import Rating
from vehenv.files.lengths import MapScale, length
from vehenv.files.printed import Ability, doubt_ability, size_among, words_of
from vehenv.files.source import Place, as_id, overlay
from vehenv.files.values import (
    Many,
    Misfit,
    Modifier,
    Name,
    Offering,
    Switch,
    as_text,
    one_of,
    parse_whole,
    short_for,
    split_damage,
    whole,
)
from vehenv.rulesets.shields import SHIELD_LABELS
from vehenv.rulesets.starship.state import Condition, Cover, DamageType, Role, Size, Trait

FULL_AGILITY: Final = 100
ROLE_ALIASES: Final = {"pilot": Role.OPERATOR}  # STR-119
_LINKINGS: Final = {"single": 0, "twin": 1, "quad": 2}  # STR-39
_DAMAGE_TYPES: Final = {each.id: each for each in DamageType}
_COVER_NAMES: Final = {"1/2": Cover.HALF, "3/4": Cover.THREE_QUARTERS, "total": Cover.FULL}
_ABILITIES: Final = ("strength", "dexterity", "intelligence")
_KIND_WORDS: Final = {
    **dict.fromkeys(("ground", "land", "landspeeder", "walker", "tank", "wheeled", "tracked"), Trait.GROUND),
    **dict.fromkeys(("air", "aircraft", "airspeeder"), Trait.AIRCRAFT),
}


class Make(NamedTuple):
    """STR-34: what the options do not hold of a stock weapon."""

    damage_type: DamageType = DamageType.ENERGY
    notes: str = ""
    ordnance: bool = False
    autofire: bool = False
    tractor: bool = False


MAKES: Final = {
    "medium_blaster": Make(autofire=True),
    "ion_cannon": Make(DamageType.ION),
    "laser_cannon": Make(),
    "heavy_laser": Make(),
    "grenade_launcher": Make(DamageType.BLAST),
    "missile_launcher": Make(DamageType.BLAST, "A", ordnance=True),
    "rocket_launcher": Make(DamageType.BLAST, "A", ordnance=True),
    "photon_torpedo": Make(notes="AB", ordnance=True),
    "tractor_beam": Make(tractor=True),
    "turboblaster": Make(notes="AC"),
    "turboion": Make(DamageType.ION, "ABC"),
    "turbolaser": Make(notes="ABC"),
}
_SHORT_NAMES: Final = {"blaster": "medium_blaster", "torpedo": "photon_torpedo"}


class StockWeapon(NamedTuple):
    kind: str
    linked: int


def _stem(weapon: str) -> str:
    """Without a plural's ending, or a last word that only says what sort of thing it is."""
    singular = re.sub("(?<=torpedo)es$|s$", "", weapon.replace("turbo_", "turbo"))
    return re.sub("_(cannon|launcher|beam|tube|projector)$", "", singular)


def _parse_weapon(value: object) -> StockWeapon:
    """STR-121."""
    found = re.fullmatch("(?:(twin|quad)_(?:linked_)?)?(.*)", as_id(as_text(value, "one weapon")))
    kinds = {_stem(kind): kind for kind in MAKES} | _SHORT_NAMES
    if not found or _stem(found[2]) not in kinds:
        raise Misfit("no such weapon", MAKES)
    return StockWeapon(kinds[_stem(found[2])], _LINKINGS[found[1] or "single"])


def _parse_agility(value: object) -> int:
    """STR-120."""
    try:
        return FULL_AGILITY if as_id(as_text(value)) == "full" else parse_whole(value, 0, 50)
    except Misfit:
        raise Misfit("expected `full`, or the most that the operator adds to AC, from 0 to 50") from None


class WeaponSpec(common.WeaponSpec):
    base: Annotated[StockWeapon, Offering(_parse_weapon, choices=tuple(MAKES))] | None = None
    linked: Annotated[int, one_of(_LINKINGS, "linking")] | None = None
    autofire: Switch | None = None
    type: Annotated[DamageType, one_of(_DAMAGE_TYPES, "damage type")] | None = None
    area: Annotated[int, length(0, MAX_MAP, round_up=True)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _type_follows_dice(cls, value: Any) -> Any:
        """STR-121: `damage: 4d10 ion` gives `type` too. A type that these rules do not know changes nothing."""
        damage, typed = Place(value).get("damage"), Place(value).get("type")
        named = split_damage(damage.partition(" plus ")[0])[1] if isinstance(damage, str) else None
        if named not in _DAMAGE_TYPES:
            return value
        if typed is not None and as_id(str(typed)) != named:
            raise Misfit(f"`damage` says that the type is {named}", at=("type",))
        return overlay(value, {"type": named})

    @property
    def linking(self) -> int:
        """0, 1 for twin or 2 for quad."""
        return self.linked if self.linked is not None else self.base.linked if self.base else 0

    @property
    def kind(self) -> str:
        return self.base.kind if self.base else "weapon"

    @property
    def title(self) -> str:
        return f"{list(_LINKINGS)[self.linking]}_{self.kind}" if self.linking else self.kind


RoleName = Annotated[Role, one_of({role.id: role for role in Role} | ROLE_ALIASES, "role")]


class MemberSpec(common.MemberSpec):
    role: Many[RoleName] = ()
    roles: Many[RoleName] = ()

    @property
    def jobs(self) -> list[Role]:
        return common.working_roles(self.role + self.roles, Role.PASSENGER)


class ShipSpec(common.ShipSpec):
    LABELS: ClassVar = {
        **common.ShipSpec.LABELS,
        **SHIELD_LABELS,
        **dict.fromkeys(("dr", "damage_reduction"), "hardness"),
        **dict.fromkeys(("hd", "hull_dice"), "hit_dice"),
        "armour": "armor",
        "grp": "grapple",
        **dict.fromkeys(("maneuver_rating", "manoeuvre"), "maneuver"),
    }
    SCORES: ClassVar = common.score_labels(*_ABILITIES)
    UNUSED: ClassVar = {
        **common.ShipSpec.UNUSED,
        "threshold": "it follows from size and Strength (STR-05), unless you give `damage_threshold`",
        **dict.fromkeys(("shield_points", "shield_dice"), "`shields` is a rating that comes off every hit"),
        "turning_speed": "",
    }

    size: Annotated[Size, size_among({size.id: size for size in Size} | {"dreadnought": Size.DREADNAUGHT})] = Size.HUGE
    hit_dice: Annotated[int, whole(1, 200)] | None = None
    armor: Modifier | None = None
    agility: Annotated[int, PlainValidator(_parse_agility)] | None = None
    shields: Rating = 0
    current_shields: Rating | None = None
    shields_up: Switch = True
    condition: Annotated[Condition, one_of({each.id: each for each in Condition}, "condition")] = Condition.NORMAL
    hardness: Rating | None = None
    strength: Ability | None = None
    dexterity: Ability | None = None
    intelligence: Ability | None = None
    maneuver: Modifier | None = None
    cover: Annotated[Cover, one_of({each.id: each for each in Cover} | _COVER_NAMES, "cover")] | None = None
    senses: Annotated[int, whole(0, 100)] | None = None
    grapple: Annotated[int, whole(-100, 100)] | None = None
    traits: Many[Annotated[Trait, one_of({trait.id: trait for trait in Trait}, "trait")]] = ()
    wing: Name | None = None
    weapons: Many[Annotated[WeaponSpec, BeforeValidator(short_for("base"))]] = ()
    crew: Many[Annotated[MemberSpec, BeforeValidator(short_for("role"))]] = ()

    def doubts(self, place: Place, scale: MapScale) -> Iterator[Problem]:
        yield from super().doubts(place, scale)
        for key in _ABILITIES:
            yield from doubt_ability(getattr(self, key), place, key)
        for word in words_of(place.get("size") or ""):
            if word in _KIND_WORDS and not {Trait.GROUND, Trait.AIRCRAFT} & set(self.traits):
                mend = f"add `traits: [{_KIND_WORDS[word].id}]`"
                yield place.at("size").problem(f"only the size is read, so this counts as a spacecraft; {mend}")
