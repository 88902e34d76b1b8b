"""COM-38, COM-56: putting a ship's abilities into its record: its own, its crew's, and those of the house rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple

from vehenv.engine.codes import NONE
from vehenv.engine.orders import has_role
from vehenv.engine.records import assign
from vehenv.engine.state import MAX_ABILITIES, Ability, Member, Ship
from vehenv.errors import Problem
from vehenv.files.abilities import OWN, AbilitySpec, EffectSpec, HouseAbilitySpec, stock_abilities
from vehenv.files.encounter import ShipSpec
from vehenv.files.house_abilities import keys_at
from vehenv.files.lengths import MapScale
from vehenv.files.options import HOUSE_ABILITIES, banned_names
from vehenv.files.playbook import tag_of
from vehenv.files.source import Place, as_id
from vehenv.files.stat_blocks import items_at
from vehenv.files.validation import Findings, blaming, validate
from vehenv.files.values import MAX_MODIFIER, RangeSpec, parse_choice
from vehenv.rulesets.ruleset import Part, Ruleset
from vehenv.rulesets.weapons import HOMEBREW_RANGE, stock_up

_BASE_DC: Final = 8  # COM-58
_USUAL_RANGE: Final = RangeSpec(HOMEBREW_RANGE.normal, HOMEBREW_RANGE.normal)


class Grant(NamedTuple):
    """An ability as it was typed, and whose it is: a member's index, or `NONE` for the ship."""

    spec: AbilitySpec
    place: Place
    member: int


def _names_of(spec: AbilitySpec) -> set[str]:
    return {as_id(name) for name in (spec.name, spec.base) if name}


def typed_grants(spec: ShipSpec, place: Place) -> Iterator[Grant]:
    for number, ability in enumerate(spec.abilities):
        yield Grant(ability, place.at("abilities", number), NONE)
    for index, member in enumerate(getattr(spec, "crew", ())):
        for number, ability in enumerate(member.abilities):
            yield Grant(ability, place.at("crew", index, "abilities", number), index)


class HouseAbilities:
    """What the house rules say of abilities."""

    def __init__(self, ruleset: Ruleset, house_rules: Place, feet_per_square: int | None, findings: Findings) -> None:
        self._verbs, self._bans = ruleset.terms.verb_ids, house_rules.at("banned")
        self.banned = {as_id(name) for name in banned_names(self._bans.node)} - set(self._verbs)
        self._given: list[tuple[HouseAbilitySpec, Place, list[int]]] = []
        self.warnings: list[Problem] = []
        for typed in items_at(house_rules.at(HOUSE_ABILITIES)):
            with findings.collecting():
                place, scale = keys_at(typed), MapScale(feet_per_square)
                spec = validate(HouseAbilitySpec, place, scale)
                if as_id(str(spec.name)) in self._verbs:
                    raise place.at("name").error("these rules have an order of that name; choose another")
                with blaming(place.at("role")):
                    roles = [parse_choice(role, ruleset.terms.role_ids, "role") for role in spec.role]
                self._given.append((spec, place, roles))
                self.warnings += spec.doubts(place, scale)

    def grants(self, crew: Sequence[Member]) -> Iterator[Grant]:
        for member in crew:
            for spec, place, roles in self._given:
                if not roles or any(has_role(member, role) for role in roles):
                    yield Grant(spec, place, member.index)

    def unknown_bans(self, typed: Iterable[Grant]) -> Iterator[Problem]:
        """A ban names a verb, a stock ability, or one that is in the encounter or the house rules."""
        if self.banned:
            specs = [*(grant.spec for grant in typed), *(spec for spec, _, _ in self._given)]
            known = sorted({*stock_abilities(), *(name for spec in specs for name in _names_of(spec))})
            for name in sorted(self.banned.difference(known)):
                yield self._bans.holding(name).problem("no such verb or ability", [*self._verbs, *known], name)


def _set_changes(ability: Ability, effect: EffectSpec) -> None:
    assign(ability.changes, attack=effect.attack, damage=effect.damage, ac=effect.ac, speed=effect.speed)
    assign(ability.changes, edge=effect.edge, edge_against=effect.against or 0)


def _fill(ability: Ability, grant: Grant, user: Member) -> None:
    spec = grant.spec
    amount, own_bonus = spec.damage or spec.heal, min(max(user.skill, 1 - _BASE_DC), MAX_MODIFIER)
    assign(
        ability,
        member=grant.member,
        cost=spec.cost,
        aim=spec.aim,
        affects=spec.affects,
        rolls_attack=spec.attack is not None,
        harms=spec.damage is not None,
        heals=spec.heal is not None,
        grants_action=spec.grants is not None,
        attack=own_bonus if spec.attack == OWN else spec.attack or 0,
        save=_BASE_DC + own_bonus if spec.save == OWN else spec.save or 0,
        check=spec.check or 0,
        area=spec.area,
        rounds=spec.rounds or 0,
        piercing=spec.piercing,
        range=spec.range or _USUAL_RANGE,
        tags=(tag_of(str(spec.name)), tag_of(spec.base or str(spec.name))),
    )
    stock_up(ability.supply, spec.uses if spec.uses_left is None else spec.uses_left, spec.recharge)
    ability.supply.most = spec.uses or 0
    if amount:
        added: Any = getattr(user, amount.plus) if amount.plus else 0
        assign(ability, dice=amount.dice._replace(bonus=amount.dice.bonus + added))
    if spec.effect:
        _set_changes(ability, spec.effect)


def _without_repeats(grants: Iterable[Grant]) -> list[Grant]:
    """No member may have two of one name, and one that is typed replaces the house rules' own."""
    kept: list[Grant] = []
    for grant in grants:
        rivals = [each for each in kept if each.member == grant.member or NONE in (each.member, grant.member)]
        twin = next((each for each in rivals if as_id(str(each.spec.name)) == as_id(str(grant.spec.name))), None)
        if twin is None:
            kept.append(grant)
        elif type(twin.spec) is type(grant.spec):
            raise (
                grant.place.at("name").holding(grant.spec.name).error("a member would have two abilities of this name")
            )
    return kept


def equip(ship: Ship, spec: ShipSpec, place: Place, house: HouseAbilities) -> tuple[Part, ...]:
    """Add abilities to those that a ship has. Its own take a user's figures from its most skilled member."""
    crew = ship.crew[: ship.crew_count]
    grants = _without_repeats([*typed_grants(spec, place), *house.grants(() if ship.creature else crew)])
    if ship.ability_count + len(grants) > MAX_ABILITIES:
        limit = f"a ship has at most {MAX_ABILITIES} abilities, its crew's included (COM-34)"
        raise grants[MAX_ABILITIES - ship.ability_count].place.holding(None).error(limit)
    for grant, ability in zip(grants, ship.abilities[ship.ability_count :], strict=False):
        _fill(ability, grant, max(crew, key=lambda each: each.skill) if grant.member == NONE else crew[grant.member])
        ability.banned = not house.banned.isdisjoint(_names_of(grant.spec))
    ship.ability_count += len(grants)
    return tuple(Part(str(each.spec.name), each.spec.base or str(each.spec.name), each.spec.notes) for each in grants)
