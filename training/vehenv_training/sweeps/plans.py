"""From a config's `seeds` and `grid` to its runs, all checked before any starts."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from pathlib import PurePosixPath
from typing import Any, Final

from vehenv.files.reading import all_errors_at_once
from vehenv.files.source import Fields, Place, Text, as_id, plain
from vehenv.files.validation import Findings, blaming
from vehenv.files.values import parse_whole
from vehenv_training.config import SWEEP_KEYS, ConfigSource, TrainingConfig, load_config, open_config

MAX_RUNS: Final = 1000


@dataclass(frozen=True)
class PlannedRun:
    variant: str
    """Its settings in words, which its runs on other seeds share."""
    settings: dict[str, Any]
    config: TrainingConfig
    folder: PurePosixPath
    """Within the sweep's. It depends on this run's settings alone, so a longer list of values or seeds keeps it."""


def _seeds(root: Place) -> list[int]:
    """A list, or how many to count up from `seed`."""
    place = root.at("seeds")
    if not isinstance(place.node, list | tuple):
        with blaming(root.at("seed")):
            first = parse_whole(root.get("seed") or 0, 0, 2**32 - 1)
        with blaming(place):
            return list(range(first, first + parse_whole(1 if place.node is None else place.node, 1, MAX_RUNS)))
    seeds = []
    for index, seed in enumerate(place.node):
        with blaming(place.at(index)):
            seeds.append(parse_whole(seed, 0, 2**32 - 1))
    if not seeds or len(set(seeds)) < len(seeds):
        raise place.error("expected one or more seeds, each once")
    return seeds


def _axes(place: Place, prefix: str = "") -> dict[str, list[Any]]:
    """Keys may be dotted or nested."""
    if not isinstance(place.node, Mapping):
        raise place.error("expected a list of values for each key, as in `ppo.n_epochs: [1, 4]`")
    axes: dict[str, list[Any]] = {}
    for name, values in place.node.items():
        inner, key = place.at(name), Text(prefix + ".".join(map(as_id, name.split("."))))
        key.file, key.line = inner.file, inner.line
        if key in ("seed", *SWEEP_KEYS):
            raise inner.error("this cannot be varied here; seeds go in `seeds`, beside `grid`")
        if not isinstance(values, list | tuple):
            axes |= _axes(inner, f"{key}.")
        elif not values or len({word_for(each).casefold() for each in values}) < len(values):
            raise inner.error("expected one or more values, each once")
        else:
            axes[key] = list(values)
    return axes


def word_for(value: Any) -> str:
    data = plain(value)
    return json.dumps(data, ensure_ascii=False).replace('"', "") if isinstance(data, dict | list) else str(data)


def _folder(settings: Mapping[str, Any]) -> str:
    """As it reads, unless that is no safe name on every system."""
    name = ",".join(f"{key}={word_for(value)}" for key, value in sorted(settings.items())) or "base"
    safe = "".join(letter if letter.isalnum() or letter in "=,._-" else "_" for letter in name)[:80].rstrip(".")
    return name if safe == name else f"{safe}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


@all_errors_at_once()
def plan_sweep(
    source: ConfigSource, settings: Mapping[str, Any] | None = None, options: Mapping[str, Any] | None = None
) -> list[PlannedRun]:
    """Seed by seed, so that a sweep that is stopped early has met every variant."""
    root = open_config(source, settings, options)
    seeds, axes = _seeds(root), {} if root.get("grid") is None else _axes(root.at("grid"))
    if len(seeds) * prod(map(len, axes.values())) > MAX_RUNS:
        raise root.at("grid").error(f"a sweep has at most {MAX_RUNS:,} runs")
    base = root.holding(Fields({key: value for key, value in root.node.items() if as_id(key) not in SWEEP_KEYS}))
    findings, variants = Findings(), []
    for values in product(*axes.values()):
        chosen = dict(zip(axes, values, strict=True))
        with findings.collecting():
            variants.append((plain(chosen), load_config(base, chosen)))
    findings.raise_any()
    return [
        PlannedRun(
            ", ".join(f"{key}={word_for(value)}" for key, value in chosen.items()) or config.name,
            chosen,
            replace(
                config, spec=config.spec.model_copy(update={"seed": seed}), document=config.document | {"seed": seed}
            ),
            PurePosixPath(_folder(chosen), f"seed-{seed}"),
        )
        for seed in seeds
        for chosen, config in variants
    ]
