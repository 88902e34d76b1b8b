"""The keys of an ability (COM-56 to COM-61), and the stock ones."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Final, NamedTuple, Self

from pydantic import BeforeValidator, PlainValidator, ValidationInfo, model_validator

from vehenv.engine.journal import Edge
from vehenv.engine.state import MAX_MAP, MAX_ROUNDS, Affects, Aim, Cost
from vehenv.errors import Problem
from vehenv.files.lengths import MapScale, RangeValue, doubt_range, length, parse_length
from vehenv.files.printed import Attack, Piercing, Recharge
from vehenv.files.reading import read
from vehenv.files.source import Place, as_id, overlay, plain
from vehenv.files.stat_blocks import StatBlock
from vehenv.files.validation import Spec
from vehenv.files.values import (
    MAX_MODIFIER,
    Bounded,
    DiceSpec,
    Many,
    Misfit,
    Name,
    Offering,
    Prose,
    Switch,
    as_text,
    one_of,
    parse_choice,
    parse_dice,
    parse_whole,
    short_for,
    symbols,
    whole,
)

MAX_USES: Final = 1000
MAX_DC: Final = 100
OWN: Final = "own"
"""As an `attack` or a `save`: worked out from the user's skill."""
STOCK_FEET_PER_SQUARE: Final = 30
"""For stock abilities, in an encounter that has no scale."""
_MAX_DAMAGE_CHANGE: Final = 1000
_IMPROVISE: Final = "the GM can rule on anything else with `improvise`"
_STATS: Final = "str|dex|con|int|wis|cha"
_COSTS: Final = {
    **{cost.id: cost for cost in Cost if cost != Cost.ATTACK},
    "bonus": Cost.BONUS_ACTION,
    "1_action": Cost.ACTION,
    "1_bonus_action": Cost.BONUS_ACTION,
    "none": Cost.FREE,
}
_AIMS: Final = {aim.id: aim for aim in Aim} | {"self": Aim.OWN, "foe": Aim.ENEMY, "friend": Aim.ALLY}
_EDGES: Final = {"advantage": Edge.ADVANTAGE, "disadvantage": Edge.DISADVANTAGE}


@cache
def stock_abilities() -> Mapping[str, Mapping[str, Any]]:
    """By id, as they are typed."""
    stock: Mapping[str, Any] = plain(read(Path(__file__).parent / "stock_abilities.yaml").node)
    return stock


class Amount(NamedTuple):
    """Dice, and perhaps a figure of the user's that is added to them: `level` or `ability`."""

    dice: DiceSpec
    plus: str | None = None

    def __str__(self) -> str:
        return f"{self.dice}+{self.plus}" if self.plus else str(self.dice)


def parse_amount(value: object) -> Amount:
    text = " ".join(symbols(value, "dice, such as 2d8+4").split())
    found = re.fullmatch(r"(.*?) ?\+ ?(level|ability)", text)
    return Amount(parse_dice(found[1]), found[2]) if found else Amount(parse_dice(value))


def _parse_cost(value: object) -> Cost:
    if "reaction" in as_id(as_text(value, "one cost")):
        raise Misfit(f"an ability is used in its ship's own turn, and never as a reaction; {_IMPROVISE}")
    return parse_choice(value, _COSTS, "cost")


def _parse_uses(value: object) -> int:
    """`3` or `3/day`."""
    text = re.sub(r" ?(?:/|per |a )(?:day|battle|encounter|(?:short |long )?rest)$", "", symbols(value, "a number"))
    return parse_whole(text, 1, MAX_USES)


def _parse_dc(value: object) -> int:
    """`17`, or `DC 17 Dexterity`: every save is the pilot's, whatever it is called."""
    words = rf"\bdc ?|\b(?:{_STATS})[a-z]*|\bsav(?:e|ing throw)\b"
    return parse_whole(re.sub(words, "", symbols(value, "a DC")), 1, MAX_DC)


def _or_own(number: Any) -> Bounded:
    (validator,) = number.__metadata__

    def parse(value: object) -> object:
        return OWN if as_id(str(value)) == OWN else validator.func(value)

    return Bounded(parse, low=validator.low, high=validator.high, takes_words=True)


def _parse_change(value: object, most: int) -> int:
    """`+2`; or `+1d4`, which counts as its mean, rounded towards 0."""
    text = symbols(value, "a number")
    if "d" in text:
        mean = int(parse_dice(text.lstrip("+- ")).mean)
        return parse_whole(-mean if text.startswith("-") else mean, -most, most)
    return parse_whole(value, -most, most)


def _change(most: int) -> Bounded:
    return Bounded(lambda value: _parse_change(value, most), low=-most, high=most, takes_words=True)


def _parse_speed_change(value: object, info: ValidationInfo) -> int:
    """`+3` or `-30 ft.`"""
    text = symbols(value, "squares or feet")
    squares = parse_length(text.lstrip("+- ")).squares(info.context)
    return parse_whole(-squares if text.startswith("-") else squares, -MAX_MAP, MAX_MAP)


class EffectSpec(Spec):
    """COM-60. `advantage` and `disadvantage` are on the ship's own attacks, and `against` is on those aimed at it."""

    attack: Annotated[int, _change(MAX_MODIFIER)] = 0
    damage: Annotated[int, _change(_MAX_DAMAGE_CHANGE)] = 0
    ac: Annotated[int, _change(MAX_MODIFIER)] = 0
    speed: Annotated[int, Bounded(_parse_speed_change, low=-MAX_MAP, high=MAX_MAP, takes_words=True)] = 0
    advantage: Switch = False
    disadvantage: Switch = False
    against: Annotated[Edge, one_of(_EDGES, "edge")] | None = None

    @property
    def edge(self) -> Edge:
        return Edge.ADVANTAGE if self.advantage else Edge.DISADVANTAGE if self.disadvantage else Edge.NEITHER

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if self.advantage and self.disadvantage:
            raise Misfit("advantage and disadvantage cancel out, so give one", at=("disadvantage",))
        if not any(vars(self).values()):
            raise Misfit("this changes nothing; write changes such as {attack: +2}")
        return self


def effect_in_full(value: object) -> dict[str, Any]:
    """`advantage` stands for `{advantage: yes}`, in a list too, and so does the bare key in `{ac: +2, advantage}`."""
    changes: dict[str, Any] = {}
    for item in value if isinstance(value, list | tuple) else [value]:
        if not isinstance(item, Mapping) and as_id(as_text(item, "changes, such as {ac: +2}")) not in _EDGES:
            keys = "attack, damage, ac and speed, as in {ac: +2}"
            raise Misfit(f"an effect is advantage, disadvantage, or changes to {keys}; {_IMPROVISE}", _EDGES)
        changes |= item if isinstance(item, Mapping) else {str(item): None}
    return {key: "yes" if each is None and as_id(str(key)) in _EDGES else each for key, each in changes.items()}


def _radius(value: object) -> object:
    """`20-foot radius`."""
    text = symbols(value, "a radius")
    if re.search(r"cone|line|cube", text):
        raise Misfit("an area is a radius round the target; give one of about the same size, or none for one target")
    return re.sub(r"[ -]radius(?: sphere)?$", "", text).replace("-foot", " foot")


def _touching(value: object) -> object:
    return 1 if as_id(str(value)) in ("touch", "self") else value


def _stock_keys(name: object, scale: MapScale | None) -> dict[str, Any]:
    try:
        keys = dict(parse_choice(name, stock_abilities(), "stock ability"))
    except Misfit as misfit:
        raise Misfit(
            f"{misfit}; write one of your own as {{name: ..., damage: ...}}", misfit.choices, ("base",)
        ) from None
    if scale is None or scale.feet_per_square is None:
        usual = MapScale(STOCK_FEET_PER_SQUARE)
        keys |= {key: parse_length(keys[key]).squares(usual) for key in ("range", "area") if key in keys}
    return keys


Dc = Annotated[int, Bounded(_parse_dc, low=1, high=MAX_DC, takes_words=True)]


class AbilitySpec(StatBlock):
    LABELS: ClassVar = {
        **dict.fromkeys(("dmg", "hit"), "damage"),
        **dict.fromkeys(("to_hit", "attack_bonus"), "attack"),
        **dict.fromkeys(("dc", "save_dc", "saving_throw"), "save"),
        **dict.fromkeys(("healing", "heals"), "heal"),
        "casting_time": "cost",
        "radius": "area",
        "slots": "uses",
        "effects": "effect",
    }

    name: Name | None = None
    base: Annotated[str, Offering(lambda value: as_id(value), choices=tuple(stock_abilities()))] | None = None
    cost: Annotated[Cost, Offering(_parse_cost, choices=("action", "bonus_action", "free"))] = Cost.ACTION
    uses: Annotated[int, Bounded(_parse_uses, low=1, high=MAX_USES, takes_words=True)] | None = None
    uses_left: Annotated[int, whole(0, MAX_USES)] | None = None
    recharge: Recharge | None = None
    target: Annotated[Aim, one_of(_AIMS, "target")] | None = None
    range: Annotated[RangeValue, BeforeValidator(_touching)] | None = None
    area: Annotated[int, length(0, MAX_MAP), BeforeValidator(_radius)] = 0
    attack: Annotated[int | str, _or_own(Attack)] | None = None
    save: Annotated[int | str, _or_own(Dc)] | None = None
    check: Dc | None = None
    damage: Annotated[Amount, PlainValidator(parse_amount)] | None = None
    heal: Annotated[Amount, PlainValidator(parse_amount)] | None = None
    affects: Annotated[Affects, one_of({each.id: each for each in Affects}, "thing to affect")] = Affects.HULL
    piercing: Piercing = 0
    effect: Annotated[EffectSpec, BeforeValidator(effect_in_full)] | None = None
    rounds: Annotated[int, whole(1, MAX_ROUNDS)] | None = None
    grants: Annotated[str, one_of(["action"], "thing to grant")] | None = None
    notes: Prose | None = None

    @property
    def aim(self) -> Aim:
        return self.target if self.target is not None else Aim.ENEMY if self.damage else Aim.OWN

    @model_validator(mode="before")
    @classmethod
    def _over_its_base(cls, value: Any, info: ValidationInfo) -> Any:
        base = Place(value).get("base")
        return value if base is None else overlay(_stock_keys(base, info.context), value)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.name is None:
            raise Misfit("give the ability a `name`, or a `base` to start from")
        if not (self.damage or self.heal or self.effect or self.grants):
            raise Misfit(f"it does nothing without `damage`, `heal`, `effect` or `grants`; {_IMPROVISE}")
        is_rolled = self.attack is not None or self.save is not None
        faults = {
            "heal": (self.damage and self.heal, "an ability harms or heals, so make this a second one"),
            "rounds": (self.rounds and not self.effect, "this is how long an `effect` lasts, and there is none"),
            "uses_left": (
                (self.uses_left or 0) > (self.uses or 0) or (self.uses_left == 0 and not self.uses),
                "give `uses` too, at least as many",
            ),
            "attack": (self.attack is not None and self.aim != Aim.ENEMY, "an attack needs `target: enemy`"),
            "save": (
                is_rolled and not self.damage and self.aim != Aim.ENEMY,
                "a save needs `target: enemy`; a DC for the user is `check`",
            ),
            "affects": (self.affects == Affects.USER and self.aim != Aim.OWN, "this needs `target: own`"),
            "grants": (
                self.grants and self.cost == Cost.ACTION,
                "it would only give back the action that it costs; give `cost: free` or `bonus_action`",
            ),
        }
        for key, (is_faulty, cause) in faults.items():
            if is_faulty:
                raise Misfit(cause, at=(key,))
        return self

    def doubts(self, place: Place, scale: MapScale) -> Iterator[Problem]:
        if not isinstance(place.node, Mapping):
            return
        yield from super().doubts(place, scale)
        if place.get("range") is not None and self.range:
            if self.aim != Aim.OWN:
                yield from doubt_range(self.range, place, scale)
            elif self.range.long > 1 and self.target is None:
                yield place.at("range").problem("without `target: ally` or `enemy`, it is used on the user's own ship")
        if self.effect and self.effect.advantage and self.aim == Aim.ENEMY:
            mend = "for advantage on attacks aimed at it, write {against: advantage}"
            yield place.at("effect").problem(f"this gives the enemy's own attacks advantage; {mend}")


Abilities = Many[Annotated[AbilitySpec, BeforeValidator(short_for("base"))]]


class HouseAbilitySpec(AbilitySpec):
    """COM-38: one that every member of some roles has, or with no `role` every member."""

    role: Many[Name] = ()
