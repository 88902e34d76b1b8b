"""COM-47 to COM-55: putting an encounter's objectives, openings and motives into its record."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from vehenv.encounters.encounter import ShipSheet
from vehenv.encounters.roster import Listing
from vehenv.engine import hooks
from vehenv.engine.codes import bits
from vehenv.engine.goals import ACTIVE, among, goal_of, ships_of
from vehenv.engine.objectives import brief
from vehenv.engine.records import assign
from vehenv.engine.sets import EMPTY, indices_in, remove
from vehenv.engine.state import Goal, Objective, Ship, Side, State, Status
from vehenv.engine.vocabulary import LEGAL
from vehenv.errors import Problem
from vehenv.files.encounter import EncounterSpec, SideSpec
from vehenv.files.source import Place, as_id
from vehenv.files.story import Motives, ObjectiveSpec
from vehenv.files.validation import Findings
from vehenv.rulesets.ruleset import Ruleset

_ABOUT_ENEMIES: Final = (Objective.DESTROY, Objective.CAPTURE)
_MOTIVES: Final = frozenset(Motives.model_fields)
_LASTING: Final = (Objective.SURVIVE, Objective.PROTECT)


def _item(place: Place, index: int) -> Place:
    """Of a list, or of the one value that stands for a list."""
    return place.at(index) if isinstance(place.node, list | tuple) else place


def _is_plain(objective: ObjectiveSpec, goal: Goal) -> bool:
    """Whether the engine can judge it without spending time on a story."""
    if objective.kind == Objective.ESCAPE:
        return int(goal.ships).bit_count() == 1
    return objective.kind == Objective.SURVIVE or (objective.kind == Objective.DESTROY and not goal.ships)


@dataclass(frozen=True)
class Stage:
    """A battle whose ships are outfitted and placed, and what was typed for it: a listing for each ship."""

    ruleset: Ruleset
    battle: State
    spec: EncounterSpec
    root: Place
    listings: Sequence[Listing]
    sheets: Sequence[ShipSheet]

    def _side(self, side: int) -> SideSpec:
        return self.spec.players if side == Side.PLAYERS else self.spec.enemies

    def _named(self, names: Sequence[str], side: int, place: Place) -> int:
        """The set of a side's ships that some names mean. As in COM-41, a ship's own name beats a shared one."""
        if not names:
            return EMPTY
        own = {index: sheet for index, sheet in enumerate(self.sheets) if sheet.side == Side(side).id}
        found = EMPTY
        for number, name in enumerate(names):
            meant = [index for index, sheet in own.items() if as_id(sheet.name) == as_id(name)]
            meant = meant or [index for index, sheet in own.items() if as_id(name) in map(as_id, sheet.known_as)]
            if not meant:
                is_others = any(as_id(name) in map(as_id, (each.name, *each.known_as)) for each in self.sheets)
                cause = f"the {Side(side).id} have no such ship" + ("; it is the other side's" if is_others else "")
                raise _item(place, number).error(cause, [sheet.name for sheet in own.values()])
            found |= bits(*meant)
        return found

    def _set_goal(self, side: Side, number: int, objective: ObjectiveSpec) -> None:
        battle, kind, goal = self.battle, objective.kind, goal_of(self.battle, side, number)
        place, owner = _item(self.root.at(side.id, "objective"), number), 1 - side if kind in _ABOUT_ENEMIES else side
        goal.objective = kind
        goal.ships = self._named(getattr(objective, objective.ships_key) or (), owner, place.at(objective.ships_key))
        goal.rounds = objective.survive or objective.rounds or (battle.round_limit if kind in _LASTING else 1)
        if objective.reach:
            goal.x, goal.y = objective.reach
            if goal.x >= battle.width or goal.y >= battle.height:
                corner = [int(battle.width) - 1, int(battle.height) - 1]
                raise place.at("reach").error(f"off the map, which runs from [0, 0] to {corner}")
        battle.has_story = battle.has_story or number > 0 or not _is_plain(objective, goal)

    def _set_motives(self, ship: Ship, listing: Listing) -> None:
        side = Side(ship.side)
        if _MOTIVES.isdisjoint(listing.spec.model_fields_set | self._side(side).model_fields_set):
            return
        typed = {
            key: (getattr(listing.spec, key), listing.place.at(key))
            if getattr(listing.spec, key) is not None
            else (getattr(self._side(side), key), self.root.at(side.id, key))
            for key in Motives.model_fields
        }
        for key in ("flees_at", "surrenders_at"):
            setattr(ship, key, int((typed[key][0] or 0) * int(ship.max_hp)))
        ship.never_flees = typed["flees_at"][0] == 0
        ship.targets = self._named(typed["targets"][0] or (), 1 - side, typed["targets"][1])
        allies = self._named(typed["flees_without"][0] or (), side, typed["flees_without"][1])
        if allies == bits(ship.index) and listing.spec.flees_without:
            raise typed["flees_without"][1].error("this is the ship itself; name an ally")
        ship.flees_without = remove(allies, ship)

    def _set_opening(self, ship: Ship, listing: Listing) -> None:
        if listing.spec.hidden and self.ruleset.refuse_hiding is None:
            mend = "give the ship `arrives: 2`, or the other side `surprised: yes`"
            raise listing.place.at("hidden").error(f"the {self.ruleset.name} rules have no hiding; {mend} (COM-52)")
        ship.starts_hidden = listing.spec.hidden
        if listing.spec.arrives > 1:
            assign(ship, status=Status.WAITING, arrives=listing.spec.arrives, unseen=True)

    def set(self) -> None:
        """Raises one error with all that is wrong."""
        battle, findings = self.battle, Findings()
        objectives = [each for side in Side for each in self._side(side).objective]
        battle.round_limit = max(self.spec.round_limit, *(each.survive or each.rounds or 0 for each in objectives))
        for side in Side:
            typed = self._side(side)
            assign(battle.fleets[side], surprised=typed.surprised, goal_count=len(typed.objective))
            battle.has_story = battle.has_story or typed.surprised
            for number, objective in enumerate(typed.objective):
                with findings.collecting():
                    self._set_goal(side, number, objective)
        for ship, listing in zip(battle.ships, self.listings, strict=False):
            for step in (self._set_opening, self._set_motives):
                with findings.collecting():
                    step(ship, listing)
            motives = (ship.flees_at, ship.never_flees, ship.surrenders_at, ship.flees_without, ship.targets)
            battle.has_story = battle.has_story or any((ship.arrives, ship.starts_hidden, *motives))
        findings.raise_any()
        for ship in battle.ships[: battle.ship_count]:
            if ship.starts_hidden and ship.status == Status.ACTIVE:
                hooks.start_hidden(battle, ship)
        for side in Side:
            brief(battle, side)

    def _last_round(self) -> int:
        """That in which the round limit, or a side that has lasted, ends the battle."""
        return int(min(fleet.survive_rounds or self.battle.round_limit for fleet in self.battle.fleets))

    def doubts(self) -> Iterator[Problem]:
        """What is allowed, and seldom meant."""
        battle, refuse_hiding = self.battle, self.ruleset.refuse_hiding
        for side in Side:
            ships = ships_of(battle.fleets[side])
            if not among(battle, ships, ACTIVE):
                first = min(indices_in(ships), key=lambda index: battle.ships[index].arrives)
                cause = f"the {side.id} have nobody on the map until round {battle.ships[first].arrives}"
                yield self.listings[first].place.at("arrives").problem(cause)
        for ship, listing in zip(battle.ships, self.listings, strict=False):
            if ship.arrives > self._last_round():
                cause = f"this ship never enters, since the battle ends by round {self._last_round()}"
                yield listing.place.at("arrives").problem(cause)
            if ship.starts_hidden and refuse_hiding and (refusal := refuse_hiding(battle, ship)) != LEGAL:
                reason = self.ruleset.refusals[refusal]
                cause = f"it will be seen at once: {reason.text} ({reason.rule})"
                yield listing.place.at("hidden").problem(cause)
