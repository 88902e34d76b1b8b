"""Adding ships to a battle that has begun. Each side's ships are listed together, so the others may be renumbered."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from vehenv.encounters.deployment import middle_of, nearest_free
from vehenv.encounters.encounter import Encounter, with_pictures_of
from vehenv.encounters.loading import build_encounter
from vehenv.encounters.roster import Shipyard
from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.objectives import brief
from vehenv.engine.records import Record, Records, ShipIndex, ShipSet, as_bytes, as_records, copy_of
from vehenv.engine.state import MAX_MAP, MAX_SHIPS, Ship, Side, State, Status
from vehenv.files.folders import Files
from vehenv.files.source import Place, overlay
from vehenv.files.validation import blaming
from vehenv.files.values import parse_numbers


def _renumber(records: Any, declaration: type[Record], first: int, count: int) -> None:
    """Make room for `count` ships from index `first`, in every field that holds ships or names them."""
    for name, hint in get_type_hints(declaration, include_extras=True).items():
        field, inner = records[name], get_args(hint)[0] if get_args(hint) else hint
        item = get_args(inner)[0] if get_origin(inner) else inner
        if hint == ShipIndex:
            field[field >= first] += count
        elif hint == ShipSet:
            field[...] = field & ((1 << first) - 1) | (field >> first) << (first + count)
        elif isinstance(item, type) and issubclass(item, Record):
            _renumber(field, item, first, count)
            if issubclass(item, Ship):
                data = as_bytes(field[0])
                data[first + count :] = data[first:-count].copy()


def _berth(battle: State, ship: Ship, wanted: Place, taken: Sequence[tuple[int, int]]) -> tuple[int, int]:
    """The free square nearest to the one that was asked for, or else to the middle of the side's home edge."""
    width, height = int(battle.width), int(battle.height)
    x, y = middle_of(battle.fleets[ship.side].home, width, height)
    if wanted.node is not None:
        with blaming(wanted):
            x, y = parse_numbers(wanted.node, 2, 0, MAX_MAP - 1, "[x, y]")
        if x >= width or y >= height:
            raise wanted.error(f"off the map, which runs from [0, 0] to [{width - 1}, {height - 1}]")
    square = nearest_free(np.reshape(battle.terrain, (MAX_MAP, MAX_MAP))[:height, :width], taken, (x, y))
    if square is None:
        raise wanted.error("there is no room on the map for this ship (COM-39)")
    return square


def _take_turns(battle: State, arrivals: range, first: int, after: int) -> None:
    """A newcomer acts after its group, or else after a ship's group, or else last."""
    order = [int(each) + len(arrivals) * int(each >= first) for each in battle.turn_order[: battle.ship_count]]
    for index in arrivals:
        groups = [int(battle.ships[each].group) for each in order]
        own = int(battle.ships[index].group)
        behind = own if own in groups else groups[-1] if after == NONE else int(battle.ships[after].group)
        order.insert(len(groups) - groups[::-1].index(behind), index)
        after = NONE if after == NONE else index
    battle.turn_order[: len(order)] = order
    battle.turn, battle.ship_count = order.index(battle.active), len(order)


def reinforce(
    encounter: Encounter, record: Records, side: Side, ships: Place, after: int, files: Files
) -> tuple[Encounter, Records, range]:
    """The encounter and the record with more ships on a side, and the newcomers' indices."""
    if not 0 < len(ships.node) < MAX_SHIPS:
        raise ships.error(f"list at least one ship; a battle has at most {MAX_SHIPS} (COM-34)")
    house_rules = Place(encounter.document).at("options")
    shipyard = Shipyard(encounter.ruleset, Place({}), files, house_rules, encounter.feet_per_square)
    listings = [shipyard.resolve(ships.at(index)) for index in range(len(ships.node))]
    wanted = [listing.place.at("at") for listing in listings for _ in range(listing.spec.count)]
    unplaced = [overlay(each if isinstance(each, Mapping) else {"base": each}, {"at": None}) for each in ships.node]
    fleet = encounter.document[side.id]
    wider = build_encounter(Place(encounter.document | {side.id: fleet | {"ships": fleet["ships"] + unplaced}}), files)
    record, fresh = copy_of(record), as_records(wider.record, State)[0]
    (battle,) = as_records(record, State)
    first, count = int(battle.fleets[side].end), len(wider.ships) - len(encounter.ships)
    taken = [(int(each.x), int(each.y)) for each in battle.ships[: battle.ship_count] if each.status != Status.WAITING]
    _renumber(record, encounter.ruleset.state, first, count)
    for own, widened in zip(battle.fleets, fresh.fleets, strict=True):
        own.first, own.end = widened.first, widened.end
    arrivals = range(first, first + count)
    as_bytes(record["ships"][0])[first : first + count] = as_bytes(wider.record["ships"][0])[first : first + count]
    for newcomer, place in zip(battle.ships[first:], wanted, strict=False):
        leader = battle.ships[newcomer.group]
        follows = leader.index in arrivals and leader.index != newcomer.index
        newcomer.x, newcomer.y = (leader.x, leader.y) if follows else _berth(battle, newcomer, place, taken)
        taken.append((int(newcomer.x), int(newcomer.y)))
        if newcomer.starts_hidden and newcomer.status == Status.ACTIVE:
            hooks.start_hidden(battle, newcomer)
    battle.has_powers = battle.has_powers or fresh.has_powers
    if fresh.has_story:
        battle.has_story = True
        brief(battle, side)
    _take_turns(battle, arrivals, first, after + count * (after >= first))
    return with_pictures_of(encounter, wider), record, arrivals
