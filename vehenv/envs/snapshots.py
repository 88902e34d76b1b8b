"""Snapshots of episodes for a search. They hold neither the dice to come nor what the deciding side cannot know."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Battles, Indices
from vehenv.encounters.encounter import Encounter
from vehenv.engine.codes import NONE
from vehenv.engine.deciding.layout import Mode
from vehenv.envs.episodes import Episodes
from vehenv.errors import InputError

_OF_THE_EPISODE: Final = (
    *("waiting_for", "side", "opponent", "terminated", "truncated", "outcome"),
    *("round_rewarded", "potential", "standing"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Snapshot:
    """Moments of one episode or of several. Index it as an array to pick or repeat some, which copies nothing."""

    _mode: Mode
    _encounters: Sequence[Encounter]
    _battles: Battles
    _slots: dict[str, NDArray[Any]]
    _picks: Indices

    def __len__(self) -> int:
        return len(self._picks)

    def __getitem__(self, key: int | slice | Sequence[int] | NDArray[Any]) -> Snapshot:
        return replace(self, _picks=np.array(self._picks[key], ndmin=1))

    def __repr__(self) -> str:
        return f"<snapshot of {len(self)}>"


def take_snapshot(episodes: Episodes, which: Indices) -> Snapshot:
    known = episodes.batch.copies(which, np.zeros(len(which), np.int64), NONE)
    slots = {name: episodes.slots[name][which] for name in _OF_THE_EPISODE}
    encounters = [episodes.encounter(index) for index in which.tolist()]
    return Snapshot(episodes.spaces.mode, encounters, known.battles, slots, known.everyone)


def restore_snapshot(episodes: Episodes, snapshot: Snapshot, dice: np.random.Generator) -> None:
    """Into every episode: the one moment, or each its own."""
    everyone = episodes.batch.everyone
    if not isinstance(snapshot, Snapshot):
        raise InputError("expected what an env's `snapshot()` returned")
    if len(snapshot) not in (1, len(everyone)):
        raise InputError(f"a snapshot of {len(snapshot)} episodes cannot fill {len(everyone)}; index it to pick some")
    if snapshot._mode != episodes.spaces.mode:
        raise InputError("this snapshot is from an env of another version or action mode")
    picks = np.broadcast_to(snapshot._picks, everyone.shape).copy()
    encounters = [snapshot._encounters[pick] for pick in picks.tolist()]
    for encounter in dict.fromkeys(encounters):
        episodes.check(encounter)
    episodes.batch.deal(snapshot._battles, picks, dice.integers(2**63, size=len(picks)))
    for name, values in snapshot._slots.items():
        episodes.slots[name] = values[picks]
    episodes.host(everyone, encounters)
    episodes.rows = episodes.batch.observe(everyone, episodes.spaces)
