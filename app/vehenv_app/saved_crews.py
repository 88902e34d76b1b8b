"""Who crewed the ships of a saved battle. The table's saves and `fight`'s say so in their `table` key."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from vehenv import Agent, Battle, InputError
from vehenv.crews.lookup import AgentSource, is_agent_name
from vehenv.files.saves import dump_save, read_save
from vehenv.files.writing import write_file
from vehenv_app.table.game import DEFAULT_CREW, Position
from vehenv_app.table.shelves import home_of
from vehenv_app.table.storage import Storage


def save_with_crews(battle: Battle, crews: Mapping[str, Agent], path: Path) -> None:
    """Only those that have a stock name are noted."""
    named = {ship: each.name for ship, each in crews.items() if is_agent_name(each.name, battle.encounter.ruleset.name)}
    write_file(path, dump_save(battle.to_save().model_copy(update={"table": {"crews": named}})))


def load_with_crews(path: Path, players: str | None, enemies: str | None) -> tuple[Battle, dict[str, AgentSource]]:
    """A side that is given keeps that agent. So does the table's default, where a crew's file is not at hand."""
    position, storage = Position.from_save(read_save(path), str(path)), Storage(home_of(path))
    given, usual = (
        {"players": players, "enemies": enemies},
        {"players": position.seating.party, "enemies": DEFAULT_CREW},
    )
    encounter, crews = position.battle.encounter, dict[str, AgentSource]()
    for sheet in encounter.ships:
        crews[sheet.name] = given[sheet.side] or usual[sheet.side]
        if not given[sheet.side] and sheet.name in position.seating.crews:
            with suppress(InputError):
                crews[sheet.name] = storage.agent(position.seating.crews[sheet.name], encounter.ruleset.name)
    return position.battle, crews
