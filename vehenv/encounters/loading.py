"""`load_encounter`."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Final

from vehenv.encounters.abilities import HouseAbilities, typed_grants
from vehenv.encounters.deployment import (
    Berth,
    Square,
    default_home,
    deploy,
    middle_of,
    misplaced,
    nearest_free,
    terrain_of,
)
from vehenv.encounters.encounter import Encounter, ShipSheet, with_pictures_of
from vehenv.encounters.maps import BattleMap, map_of
from vehenv.encounters.outfitting import outfit
from vehenv.encounters.roster import Listing, Shipyard
from vehenv.encounters.scene_starts import Claimant, token_squares, within_reach
from vehenv.encounters.staging import Stage
from vehenv.encounters.wrong_ruleset import explain_wrong_ruleset
from vehenv.engine.hooks import can_share
from vehenv.engine.records import Records, as_records, assign, blanks
from vehenv.engine.state import MAX_SHIPS, SHIP_TAGS, Side, State, Winner
from vehenv.errors import InputError, Problem, hint_for
from vehenv.files.encounter import EncounterSpec, lost_rows
from vehenv.files.folders import DISK, Files
from vehenv.files.house_abilities import with_numbers_folded
from vehenv.files.lengths import feet_per_square_at
from vehenv.files.options import STOCK_CHANGES, described_options, options_record
from vehenv.files.playbook import compile_playbook, tag_of
from vehenv.files.printed import doubt_name
from vehenv.files.reading import all_errors_at_once, read
from vehenv.files.source import Place, as_id, located_at, overlay, plain
from vehenv.files.validation import FORMAT, Findings, validate
from vehenv.files.vtt.exports import read_typed
from vehenv.rulesets.crew import distinct_names, repeated_names, title_of
from vehenv.rulesets.ruleset import Manifest, Ruleset, get_ruleset, ruleset_names

EncounterSource = Encounter | Mapping[str, Any] | str | os.PathLike[str]

_FEET: Final = "feet_per_square"
_RESOLVED_KEYS: Final = ("base", "from", "token", "count", "agent", "known_as", "format")


def stock_encounters() -> dict[str, Path]:
    return {name: path for each in ruleset_names() for name, path in get_ruleset(each).stock_encounters.items()}


def open_encounter(source: EncounterSource) -> Place:
    if isinstance(source, Encounter):
        return Place(source.document)
    if isinstance(source, Mapping):
        return Place(source)
    if not isinstance(source, str | os.PathLike):
        raise Place(source, "encounter").error("expected an encounter's file, a stock id or a mapping")
    path = Path(source)
    if not os.path.exists(path):  # noqa: PTH110 (`Path.exists` raises for a name that is too long)
        stock = stock_encounters()
        if as_id(path.as_posix()) in stock:
            return read(stock[as_id(path.as_posix())])
        hint = hint_for(str(source), [*stock, *map(str, Path().glob("*.yaml"))])
        raise InputError(Problem("no such file or stock encounter", value=str(source), hint=hint))
    return read_typed(path, "an encounter")


@all_errors_at_once()
def load_encounter(source: EncounterSource, options: Mapping[str, Any] | None = None) -> Encounter:
    """Read and check an encounter: a path, a stock id such as `airship/duel`, or a mapping.

    `options` are house rules that replace the encounter's own. Raises `InputError`, with every problem found.
    """
    if isinstance(source, Encounter) and not options:
        return source
    changes = plain(Place(options).get(STOCK_CHANGES))
    if isinstance(source, Encounter) and changes and changes != Place(source.document["options"]).get(STOCK_CHANGES):
        raise InputError("this encounter's ships are built already; pass `ships` where it is first loaded")
    encounter = build_encounter(open_encounter(source), DISK, options)
    return with_pictures_of(source, encounter) if isinstance(source, Encounter) else encounter


def at_any_scale(
    sides: Mapping[str, Any], ruleset: Ruleset, options: Mapping[str, Any] | None = None, files: Files = DISK
) -> Encounter:
    """Load an encounter that names no ruleset or scale, at the first scale that suits its ships."""
    scales: Sequence[str | None] = ruleset.scales or (None,)
    *others, last = ({**sides, "ruleset": ruleset.name, "scale": scale} for scale in scales)
    load = all_errors_at_once()(build_encounter)
    for document in others:
        with suppress(InputError):
            return load(Place(document), files, options)
    return load(Place(last), files, options)


def build_encounter(root: Place, files: Files, options: Mapping[str, Any] | None = None) -> Encounter:
    """`load_encounter`, for a document whose paths lead to `files`."""
    if not any(get_close_matches(as_id(str(key)), ("players", "enemies"), cutoff=0.65) for key in root.node):
        raise root.error("this is not an encounter: it has no `players` and `enemies`")
    root.refuse_misspelt("ruleset")
    ruleset = get_ruleset(root.at("ruleset"))
    record = blanks(ruleset.state, 1)
    findings = Findings()
    typed = root.at("options")
    house_rules: Mapping[str, Any] = overlay(typed.node if isinstance(typed.node, Mapping) else {}, options or {})
    house_rules = with_numbers_folded(Place(house_rules, "options"))
    feet_per_square = feet_per_square_at(root.at(_FEET))
    with findings.collecting():
        # A ruleset whose own figures are in feet holds the scale as an option.
        scaled = {_FEET: feet_per_square} if feet_per_square and _FEET in described_options(ruleset.options) else {}
        in_force = Place(overlay(located_at(scaled, root.at(_FEET)), house_rules), "options")
        record["options"] = options_record(ruleset.options, ruleset.verbs, in_force)
    with findings.collecting():
        record["scale"] = _scale(root.at("scale"), ruleset)
    can_outfit = not findings.problems
    feet_per_square = ruleset.feet_per_square(as_records(record, State)[0]) or feet_per_square
    shipyard = Shipyard(ruleset, root.at("designs"), files, Place(house_rules, "options"), feet_per_square)
    listings = _list_ships(root, shipyard, ruleset, findings)
    house = HouseAbilities(ruleset, Place(house_rules, "options"), feet_per_square, findings)
    if not findings.problems:
        findings.problems += house.unknown_bans(
            grant for _, each in listings for grant in typed_grants(each.spec, each.place)
        )
    copies = _copies(listings)
    if len(copies) > MAX_SHIPS:
        cause = f"a battle has at most {MAX_SHIPS} ships (COM-34)"
        findings.problems.append(copies[MAX_SHIPS].listing.place.at("count").problem(cause))
    findings.problems += repeated_names([copy.name for copy in copies], [copy.listing.place for copy in copies])
    findings.problems += lost_rows(root)
    with findings.collecting():
        ground = map_of(root.at("map"), files)
        findings.problems += misplaced([(each.spec.at, each.place) for _, each in listings], ground.area)
    with findings.collecting():
        spec = validate(EncounterSpec, root)
    manifests = _outfit(ruleset, record, copies, house, findings) if can_outfit else []
    findings.problems = [explain_wrong_ruleset(problem, ruleset) for problem in findings.problems]
    findings.raise_any()

    sheets = _sheets(ruleset, record, copies, manifests, root)
    starts, unplaced = token_squares(list(map(_claimant, copies, sheets)), ground) if ground.tokens else ({}, [])
    _set_the_scene(record, spec, ground, copies, starts)
    stage = Stage(ruleset, as_records(record, State)[0], spec, root, [copy.listing for copy in copies], sheets)
    stage.set()
    name = spec.name or (Path(root.file).stem if root.file else "Encounter")
    doubts = [*doubt_name(root.at("name")), *(warning for _, listing in listings for warning in listing.warnings)]
    doubts += [*house.warnings, *stage.doubts(), *ground.warnings, *map(root.at("map").problem, unplaced)]
    warnings = dict.fromkeys([*doubts, *(warning for sheet in sheets for warning in sheet.manifest.warnings)])
    document = _document(root, name, house_rules, record, copies, sheets, files)
    if ground.is_imported:
        document["map"] = plain(ground.area.model_dump(exclude_defaults=True))
    elif isinstance(root.at("map").get("size"), str):
        document["map"] = plain(overlay(root.get("map"), {"size": spec.map.size}))
    return Encounter(name, ruleset, tuple(sheets), tuple(warnings), document, record, feet_per_square, ground.picture)


@dataclass(frozen=True)
class _Copy:
    """One of the ships that a listing's `count` makes."""

    side: Side
    listing: Listing
    number: int
    name: str | None


def _copies(listings: Sequence[tuple[Side, Listing]]) -> list[_Copy]:
    """Copies are numbered from 1, or on from the highest number if one of those names is taken."""
    taken = [as_id(each.spec.name) for _, each in listings if each.spec.name and each.spec.count == 1]
    copies = []
    for side, listing in listings:
        name, count = listing.spec.name, listing.spec.count
        names = [name] * count
        if name and count > 1:
            numbered = (re.fullmatch(rf"{re.escape(as_id(f'{name} _'))}([1-9][0-9]*)", each) for each in taken)
            used = [int(found[1]) for found in numbered if found]
            first = max(used) + 1 if any(number <= count for number in used) else 1
            names = [f"{name} {first + number}" for number in range(count)]
            taken += [as_id(str(each)) for each in names]
        copies += [_Copy(side, listing, number, each) for number, each in enumerate(names)]
    return copies


def _scale(place: Place, ruleset: Ruleset) -> int:
    if place.node is not None and as_id(str(place.node)) not in ruleset.scales:
        raise place.error(f"the {ruleset.name} rules have no such scale", ruleset.scales)
    return 0 if place.node is None else ruleset.scales.index(as_id(str(place.node)))


def _list_ships(root: Place, shipyard: Shipyard, ruleset: Ruleset, findings: Findings) -> list[tuple[Side, Listing]]:
    for name in shipyard.changes:
        with findings.collecting():
            shipyard.check_change(name)
    for name, design in shipyard.designs.items():
        with findings.collecting():
            shipyard.resolve(design, name)
    listings = []
    for side in Side:
        ships = root.at(side.id, "ships")
        for index in range(min(len(ships.node), MAX_SHIPS) if isinstance(ships.node, list | tuple) else 0):
            with findings.collecting():
                listings += [(side, each) for each in shipyard.resolve_all(ships.at(index))]
    for agent in [root.at(side.id, "agent") for side in Side] + [each.place.at("agent") for _, each in listings]:
        if isinstance(agent.node, Mapping):
            with findings.collecting():
                compile_playbook(agent, ruleset.name, ruleset.terms)
    return listings


def _outfit(
    ruleset: Ruleset, record: Records, copies: Sequence[_Copy], house: HouseAbilities, findings: Findings
) -> list[Manifest]:
    (battle,) = as_records(record, State)
    manifests = []
    for copy, ship in zip(copies, battle.ships, strict=False):
        spec, place = copy.listing.spec, copy.listing.place
        with findings.collecting():
            manifests.append(outfit(ruleset, battle, ship, copy.listing, house))
            ship.hp = spec.current_hp or ship.max_hp
            if ship.hp > ship.max_hp:
                raise place.at("current_hp").error(f"more than the ship's maximum of {ship.max_hp}; give `hp` too")
    return manifests


def _sheets(
    ruleset: Ruleset, record: Records, copies: Sequence[_Copy], manifests: Sequence[Manifest], root: Place
) -> list[ShipSheet]:
    (battle,) = as_records(record, State)
    kinds = [(*copy.listing.bases, manifest.hull) for copy, manifest in zip(copies, manifests, strict=True)]
    names = distinct_names(
        [copy.name for copy in copies], [title_of(kind[0]) for kind in kinds], [copy.listing.place for copy in copies]
    )
    sheets = []
    groups = [(copy.side, manifest.group) for copy, manifest in zip(copies, manifests, strict=True)]
    for index, (copy, name, ship) in enumerate(zip(copies, names, battle.ships, strict=False)):
        spec = copy.listing.spec
        known_as = tuple(
            each for each in dict.fromkeys((spec.name, *spec.known_as, *kinds[index])) if each and each != name
        )
        tags = [tag_of(each) for each in (name, *known_as)] + [0] * SHIP_TAGS
        assign(ship, index=index, side=copy.side, tags=tags[:SHIP_TAGS])
        ship.group = groups.index(groups[index]) if manifests[index].group else index
        if manifests[index].group and groups[:index].count(groups[index]) == ruleset.largest_group:
            raise copy.listing.place.error(f"at most {ruleset.largest_group} ships fly as {manifests[index].group!r}")
        agent = copy.listing.place.at("agent") if spec.agent is not None else root.at(copy.side.id, "agent")
        crewed_by, token = None if agent.node is None else agent, copy.listing.token
        sheets.append(ShipSheet(name, copy.side.id, known_as, spec.notes, manifests[index], crewed_by, token))
    return sheets


def _claimant(copy: _Copy, sheet: ShipSheet) -> Claimant:
    spec = copy.listing.spec
    shared = sheet.known_as if spec.name is None else [spec.name]
    return Claimant(sheet.name, shared, None if copy.number else spec.at, spec.at is not None)


def _set_the_scene(
    record: Records, spec: EncounterSpec, ground: BattleMap, copies: Sequence[_Copy], starts: Mapping[int, Square]
) -> None:
    """`starts` are the squares of ships' tokens."""
    (battle,) = as_records(record, State)
    width, height = ground.area.extent
    terrain = terrain_of(ground.area)
    berths = []
    for copy, ship in zip(copies, battle.ships, strict=False):
        typed, joins = copy.listing.spec, None if ship.group == ship.index else int(ship.group)
        token = starts.get(ship.index)
        at = token or (None if copy.number else typed.at)
        berths.append(Berth(copy.side, at, token or typed.at, joins, copy.listing.place, typed.arrives > 1))
    room = terrain[:height, :width]
    if ground.is_imported and room.any() and not all(berth.at for berth in berths):
        room = within_reach(room, (berth.at for berth in berths))
    squares = deploy(berths, room, lambda one, other: can_share(battle, battle.ships[one], battle.ships[other]))
    players = sum(copy.side == Side.PLAYERS for copy in copies)
    fleets = (range(players), range(players, len(copies)))
    players_x, enemies_x = (squares[min(fleet, key=lambda index: berths[index].waits)][0] for fleet in fleets)
    for side, typed_home, fleet in zip(Side, (spec.players.home_edge, spec.enemies.home_edge), fleets, strict=True):
        home = default_home(side, players_x, enemies_x) if typed_home is None else typed_home
        assign(battle.fleets[side], first=fleet.start, end=fleet.stop, home=home)
        for index in fleet:  # COM-13, COM-50
            x, y = squares[index]
            if berths[index].waits and berths[index].near is None:
                x, y = nearest_free(room, [], middle_of(home, width, height)) or (x, y)
            assign(battle.ships[index], x=x, y=y, heading=(home + 4) % 8, moved=1)
    assign(
        battle,
        ship_count=len(copies),
        width=width,
        height=height,
        terrain=terrain.ravel(),
        open_sky=not terrain.any(),
        winner=Winner.UNDECIDED,
    )


def _standing_alone(agent: Place, files: Files) -> Any:
    """An agent as it was typed, with any path made one that leads from anywhere."""
    if not isinstance(agent.node, Mapping):
        return (files.find(agent) if isinstance(agent.node, str) else None) or plain(agent.node)
    then = {} if agent.get("then") is None else {"then": _standing_alone(agent.at("then"), files)}
    return plain(overlay(agent.node, then))


def _document(
    root: Place,
    name: str,
    house_rules: Mapping[str, Any],
    record: Records,
    copies: Sequence[_Copy],
    sheets: Sequence[ShipSheet],
    files: Files,
) -> dict[str, Any]:
    def loose(node: Mapping[str, Any], dropped: Sequence[str]) -> dict[str, Any]:
        return {as_id(str(key)): plain(value) for key, value in node.items() if as_id(str(key)) not in dropped}

    document: dict[str, Any] = loose(root.node, ("designs",))
    document |= {"format": FORMAT, "name": name, "options": plain(house_rules)}
    for side in Side:
        document[side.id] = loose(root.get(side.id), ("agent",)) | {"ships": []}
    for copy, sheet, record_of_ship in zip(copies, sheets, record["ships"][0], strict=False):
        ship = loose(copy.listing.place.node, _RESOLVED_KEYS)
        ship |= {"name": sheet.name, "known_as": list(sheet.known_as)}
        ship["at"] = [int(record_of_ship["x"]), int(record_of_ship["y"])]
        if sheet.agent is not None:
            ship["agent"] = _standing_alone(sheet.agent, files)
        document[sheet.side]["ships"].append(ship)
    return document
