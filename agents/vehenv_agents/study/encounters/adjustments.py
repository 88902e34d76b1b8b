"""The ways in which `balance` may change the enemies, and how unnatural each is."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Final, NamedTuple

from vehenv import InputError
from vehenv.encounters.editing import EditableEncounter, Entry
from vehenv.files.encounter import TIERS
from vehenv.files.source import Place, as_id, plain
from vehenv.files.values import listed, spelled_out
from vehenv_agents.study.encounters.story_dials import Dial, counts_allowed, dials_of, side_keys

KNOBS: Final = ("count", "tier", "loadout", "hp", "waves", "thresholds", "objectives")
HP_BOUNDS: Final = (0.5, 2.0)
# A step of tier costs 1. These are for one more or fewer of a kind, a twin for a lone ship, and the last of a kind.
_ONE_MORE, _TWIN, _LAST = 1.0, 2.0, 3.0
_SWAP, _ADD_OR_DROP = 1.2, 1.6
_BACK = 1.5  # more, for a step against the first one
_HP, _HP_BY_LOG = 0.25, 4.5


@dataclass(frozen=True)
class Change:
    """`ship` is as the GM named it, before any `count` numbered it; or a side, for a key of the side's own."""

    ship: str
    key: str
    before: Any
    after: Any
    text: str


class _Step(NamedTuple):
    key: str
    value: Any
    cost: float


def _name(item: Any) -> str:
    found = (Place(item).get("name") or Place(item).get("base")) if isinstance(item, Mapping) else item
    return str(found or "weapon").replace("_", " ")


def _refits(key: str, items: list[Any], ladders: list[list[str]], stronger: bool) -> Iterator[_Step]:
    """`ladders` run from weak to strong. Only a bare stock item is swapped, and a list is never emptied."""
    for index, item in enumerate(items):
        for ladder in (each for each in ladders if isinstance(item, str) and as_id(item) in each):
            if 0 <= (rung := ladder.index(as_id(item)) + (1 if stronger else -1)) < len(ladder):
                yield _Step(key, [*items[:index], ladder[rung], *items[index + 1 :]], _SWAP)
        if not stronger and len(items) > 1:
            yield _Step(key, items[:index] + items[index + 1 :], _ADD_OR_DROP)
    for ladder in ladders if stronger else ():
        yield _Step(key, [*items, ladder[0]], _ADD_OR_DROP)


def _round_hp(hp: float) -> int:
    step = 1 if hp < 250 else 5 if hp < 1000 else 10
    return max(1, round(hp / step) * step)


@dataclass(frozen=True, eq=False)
class Plan:
    """Changes to each entry of the enemies' list, and a factor on the HP of all that are not locked."""

    original: EditableEncounter
    locks: Collection[str]
    keys: Mapping[tuple[int, str], Any]
    price: float = 0.0
    hp: float = 1.0
    stronger: bool | None = None
    """Which way its first step went."""
    turned: Mapping[Dial, int] = field(default_factory=dict)

    def _title(self, entry: Entry) -> str:
        first = entry.sheets[0].name
        return first if len(entry.sheets) == 1 else first.rpartition(" ")[0]

    def _is_free(self, entry: Entry, knob: str) -> bool:
        names = {as_id(name) for sheet in entry.sheets for name in (sheet.name, *sheet.known_as)}
        return knob not in self.locks and not names & set(self.locks)

    def _before(self, index: int, key: str) -> Any:
        entry = self.original.entries[index]
        if key in ("count", "hp"):
            return len(entry.sheets) if key == "count" else int(self._first_ship(entry)["max_hp"])
        typed = plain(entry.whole.get(key))
        return as_id(typed or "regular") if key == "tier" else listed(typed or [])

    def _first_ship(self, entry: Entry) -> Any:
        encounter = self.original.encounter
        return encounter.record["ships"][0, encounter.ships.index(entry.sheets[0])]

    def _now(self, index: int, key: str) -> Any:
        return self.keys.get((index, key), self._before(index, key))

    def _steps(self, index: int, entry: Entry, counts: range, stronger: bool) -> Iterator[_Step]:
        sign, count, rank = 1 if stronger else -1, self._now(index, "count"), TIERS.index(self._now(index, "tier"))
        has_people = any(each.get("name") for each in spelled_out(plain(entry.whole.get("crew")), "role") or ())
        if self._is_free(entry, "count") and count + sign in counts and not (stronger and has_people):
            is_lone = len(entry.sheets) == 1 and entry.whole.get("name")
            yield _Step("count", count + sign, _LAST if count + sign == 0 else _TWIN if is_lone else _ONE_MORE)
        if count and self._is_free(entry, "tier") and 0 <= rank + sign < len(TIERS):
            yield _Step("tier", TIERS[rank + sign], 1.0)
        if count and self._is_free(entry, "loadout"):
            for key, ladders in self.original.encounter.ruleset.tactics["loadout"].items():
                yield from _refits(key, self._now(index, key), ladders, stronger)

    def _can_turn(self, dial: Dial) -> bool:
        """A side's threshold is every ship's, so it stays if any ship is locked."""
        entries = self.original.entries
        if isinstance(dial.owner, int):
            return bool(self._is_free(entries[dial.owner], dial.knob) and self._now(dial.owner, "count"))
        if dial.objective is None:
            return all(self._is_free(entry, dial.knob) for entry in entries)
        return dial.knob not in self.locks

    def neighbours(self, stronger: bool) -> Iterator[Plan]:
        """Each with one more step. Not all of them are sound."""
        first = stronger if self.stronger is None else self.stronger
        stepped = replace(self, price=self.price + _BACK * (first != stronger), stronger=first)
        for index, (entry, counts) in enumerate(zip(self.original.entries, counts_allowed(self.original), strict=True)):
            for key, value, cost in self._steps(index, entry, counts, stronger):
                yield replace(stepped, keys={**self.keys, (index, key): value}, price=stepped.price + cost)
        for dial in filter(self._can_turn, dials_of(self.original)):
            value = self.turned.get(dial, dial.start) + (dial.step if stronger else -dial.step)
            if value in dial.allowed and value != dial.start:
                yield replace(stepped, turned={**self.turned, dial: value}, price=stepped.price + dial.cost)

    @property
    def is_sound(self) -> bool:
        """Whether it gives an encounter with no new doubt about it, such as a wave that comes too late."""
        try:
            return len(self.editable.encounter.warnings) <= len(self.original.encounter.warnings)
        except InputError:
            return False

    @property
    def knobs(self) -> set[str]:
        """The kinds of step that it takes. HP only trim a plan that has any."""
        kinds = {key if key in KNOBS else "loadout" for _, key in self.settings} | {dial.knob for dial in self.turned}
        return kinds - {"hp"} or {"hp"}

    @property
    def identity(self) -> str:
        return str((self.settings, sorted(map(str, self.turned.items()))))

    @cached_property
    def settings(self) -> dict[tuple[int, str], Any]:
        """All that differs from the original."""
        settings = dict(self.keys)
        for index, entry in enumerate(self.original.entries):
            if self.hp != 1 and self._is_free(entry, "hp"):
                settings[index, "hp"] = _round_hp(self._before(index, "hp") * self.hp)
        gone = {index for (index, key), value in settings.items() if key == "count" and not value}
        return {
            (index, key): value
            for (index, key), value in sorted(settings.items())
            if value != self._before(index, key) and (index not in gone or key == "count")
        }

    @property
    def cost(self) -> float:
        scaled = sum(key == "hp" for _, key in self.settings)
        return self.price + (_HP * scaled + _HP_BY_LOG * abs(math.log(self.hp)) if scaled else 0)

    @cached_property
    def editable(self) -> EditableEncounter:
        edits: dict[int, dict[str, Any]] = {}
        for (index, key), value in self.settings.items():
            edits.setdefault(index, {})[key] = value
            entry = self.original.entries[index]
            if key == "hp" and entry.whole.get("current_hp"):
                was = self._first_ship(entry)
                edits[index]["current_hp"] = max(1, round(int(was["hp"]) * value / int(was["max_hp"])))
        for dial, value in self.turned.items():
            if isinstance(dial.owner, int):
                edits.setdefault(dial.owner, {})[dial.key] = dial.typed(value)
        edited = self.original.edited({index: [each] * (each.get("count") != 0) for index, each in edits.items()})
        for side in ("players", "enemies"):
            edited = edited.with_keys(side, side_keys(self.original, side, self.turned))
        return edited

    def _turn(self, dial: Dial, value: int) -> Change:
        before, after = dial.typed(dial.start), dial.typed(value)
        if isinstance(dial.owner, int):
            ship = title = self._title(self.original.entries[dial.owner])
        else:
            ship, title = dial.owner, f"The {dial.owner}" + "' objective" * (dial.objective is not None)
        wordings = {"arrives": "arrives in round {}", "survive": "survive {} rounds", "rounds": "rounds {}"}
        words = wordings.get(dial.key, dial.key.replace("_", " ") + " {}").format(after)
        return Change(ship, dial.key, before, after, f"{title}: {words}, in place of {before}")

    def changes(self) -> list[Change]:
        changes = []
        for (index, key), after in self.settings.items():
            title, before = self._title(self.original.entries[index]), self._before(index, key)
            was, now = (", ".join(map(_name, each)) if isinstance(each, list) else each for each in (before, after))
            was, now = (f"[{each}]" if isinstance(after, list) else each for each in (was, now))
            words = f"{key.replace('hp', 'HP')} {now}, in place of {was}" if after else "left out"
            changes.append(Change(title, key, before, after, f"{title}: {words}"))
        return changes + [self._turn(dial, value) for dial, value in self.turned.items()]
