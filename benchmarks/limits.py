"""`python -m benchmarks.limits`: how long input past each stated limit takes to refuse, under a memory cap."""

from __future__ import annotations

import json
import resource
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from time import process_time

import vehenv
import vehenv_agents

HEADROOM = 300 << 20
"""Bytes of address space, beyond what the imports have taken."""
_SIDES = "ruleset: airship\nenemies: {ships: [scout_skiff]}\nplayers: "


def _file(name: str, text: str) -> Path:
    Path(name).write_text(text, "utf-8")
    return Path(name)


def _huge(name: str) -> Path:
    with _file(name, "").open("wb") as file:
        file.truncate(1 << 32)
    return Path(name)


def _encounter(text: str) -> Callable[[], object]:
    return lambda: vehenv.load_encounter(_file("encounter.yaml", text))


def _ship(keys: str) -> Callable[[], object]:
    return _encounter(f"{_SIDES}{{ships: [{{base: scout_skiff, {keys}}}]}}")


def _save(**keys: object) -> Callable[[], object]:
    save = {"kind": "vehenv battle", "format": 1, "seed": 0, "encounter": {}, "steps": []} | keys
    return lambda: vehenv.Battle.load(_file("save.json", json.dumps(save)))


CASES: dict[str, Callable[[], object]] = {
    "file size": lambda: vehenv.load_encounter(_huge("huge.yaml")),
    "nesting": _encounter("a: " + "[" * 100_000),
    "values": _encounter("a: [" + "1," * 120_000 + "]"),
    "keys": _encounter("".join(f"k{number}: 1\n" for number in range(25_000))),
    "aliases": _encounter("a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 99))),
    "an alias of itself": _encounter("a: &a [*a]"),
    "dice": _ship("utility: [{damage: 999999999d999999999}]"),
    "digits": _ship("hp: " + "9" * 200_000),
    "ships": _ship("count: 1e9"),
    "crew": _ship("crew: [" + "gunner, " * 5000 + "]"),
    "map": _encounter(f"{_SIDES}{{ships: [scout_skiff]}}\nmap: {{size: [1e6, 1e6]}}"),
    "battles": lambda: vehenv_agents.match("drilled", "drilled", ruleset="airship", battles=10**12),
    "battles to rate": lambda: vehenv_agents.rate("airship/duel", battles=10**12),
    "save size": lambda: vehenv.Battle.load(_huge("huge.json")),
    "steps in a save": _save(steps=[{}] * 1_000_000),
    "values in a save": _save(encounter={"players": [0] * 1_000_000}),
    "nesting in a save": lambda: vehenv.Battle.load(_file("save.json", "[" * 200_000)),
    "agent size": lambda: vehenv.load_agent(_huge("huge.safetensors"), "airship"),
}


def refusals() -> dict[str, tuple[float, str]]:
    """Seconds of processor time, and the message. Linux only."""
    vehenv.load_encounter("airship/duel")
    cap = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + HEADROOM
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    found = {}
    for name, case in CASES.items():
        started, message = process_time(), "NOT REFUSED"
        try:
            case()
        except vehenv.InputError as error:
            message = str(error)
        found[name] = (process_time() - started, message)
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        results = refusals()
    rows = (f"| {name} | {seconds:.2f} s | {message[-90:]} |" for name, (seconds, message) in results.items())
    print(json.dumps(results) if "--json" in sys.argv else "\n".join(rows))
