"""The jobs of a stress run. Each is a folder with a task in it, and what has come of it so far."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Final, Literal, TypeVar, cast

from pydantic import TypeAdapter

from vehenv import InputError, Problem
from vehenv.files.validation import FORMAT
from vehenv.files.writing import write_file
from vehenv_agents.arena.trials import Trials
from vehenv_training.stress.borrowing import borrowed
from vehenv_training.stress.claims import Claim
from vehenv_training.stress.evolving import evolve
from vehenv_training.stress.fix_sets import Remedy, check_together
from vehenv_training.stress.hunts.builds import hunt_builds
from vehenv_training.stress.hunts.hunt import Hunt, HuntResult, Lore
from vehenv_training.stress.hunts.matchups import hunt_matchups
from vehenv_training.stress.hunts.network import hunt_with_network
from vehenv_training.stress.hunts.niches import hunt_niches
from vehenv_training.stress.hunts.restrictions import hunt_restrictions
from vehenv_training.stress.investigating import Case, investigate
from vehenv_training.stress.plans import Plan
from vehenv_training.stress.searching import Search
from vehenv_training.stress.surveying import survey
from vehenv_training.stress.testbeds import Testbed

T = TypeVar("T")
TASK: Final = "task.json"
HUNT_RESULT: Final = "bag.json"
_BORROWING: Final = 500


@dataclass(frozen=True)
class Task:
    plan: Plan
    step: Literal["evolve", "restrictions", "matchups", "builds", "network", "niches", "dossiers", "together"]
    part: int = 0
    parts: int = 1
    lore: Lore | None = None
    kinds: tuple[str, ...] = ()
    cases: list[Case] = field(default_factory=list)
    other: Plan | None = None
    stock: Plan | None = None
    verbs: tuple[str, ...] = ()
    niches: list[Claim] = field(default_factory=list)
    remedies: list[Remedy] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.step}-{self.part + 1}"


_adapter = cast(Callable[[type[Any]], TypeAdapter[Any]], cache(TypeAdapter))


def keep(path: Path, data: object) -> None:
    write_file(path, b'{"format": %d, ' % FORMAT + _adapter(type(data)).dump_json(data)[1:])


def kept(path: Path, kind: type[T]) -> T | None:
    try:
        return cast(T, _adapter(kind).validate_json(path.read_bytes()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError):
        raise InputError(Problem("this is damaged", str(path), hint="Remove it, and it is made again.")) from None


def _evolve(task: Task) -> HuntResult:
    """Each part starts from its own share of the plain lines, and from lines that `ace` suggests."""
    plan, trials = task.plan, Trials(task.plan.seed)
    testbed = Testbed(plan.scenes, plan.rules)
    repertoire, base = survey(testbed, trials.seeds("survey", 64)), testbed.drilled
    search = Search(repertoire, (), plan.depth, trials.seeds(task.name, 4))
    ideas = [lines for each in repertoire.plain.values() for lines in each][task.part :: task.parts]
    if testbed.ace:
        ideas += [(line,) for line in borrowed(testbed.ace, base, testbed, search, round(_BORROWING * plan.depth))]
    evolved = evolve(search, testbed, ideas)
    gain = Claim("spam", plan.scenes, evolved.champion, base, base).estimate(
        testbed, trials.seeds("champions", testbed.afford(1500 * plan.depth))
    )
    return HuntResult(Lore(repertoire, evolved, gain), tried=search.tried)


def carry_out(folder: Path) -> None:
    task = kept(folder / TASK, Task)
    assert task is not None
    if task.lore is None:
        return keep(folder / HUNT_RESULT, _evolve(task))
    hunt = Hunt(task.plan, task.lore, task.name)
    if task.step == "restrictions":
        hunt_restrictions(hunt, task.part, task.parts)
    elif task.step == "matchups":
        hunt_matchups(hunt, task.kinds)
    elif task.step == "builds":
        hunt_builds(hunt, task.part, task.parts)
    elif task.step == "network":
        hunt_with_network(hunt, folder)
    elif task.step == "niches":
        hunt_niches(hunt, task.verbs, task.niches)
    elif task.step == "together":
        hunt.result.fix_set = check_together(hunt, task.remedies)
    for case in (each for each in task.cases if not (folder / each.file).exists()):
        own = Hunt(task.plan, task.lore, case.file)
        keep(folder / case.file, investigate(own, case, task.other, task.stock))
    return keep(folder / HUNT_RESULT, replace(hunt.result, tried=hunt.search.tried))
