"""Homebrew ships take the stats that they leave out from a stock one."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from vehenv.engine.records import cached
from vehenv.files.encounter import ShipSpec
from vehenv.files.reading import read
from vehenv.files.validation import validate

S = TypeVar("S", bound=ShipSpec)


@cached
def stock_specs(declaration: type[S], stock: Path) -> tuple[S, ...]:
    ships = read(stock / "ships.yaml")
    return tuple(validate(declaration, ships.at(name)) for name in ships.node)


def fill_stats(spec: S, model: S, keys: Iterable[str]) -> dict[str, int]:
    return {key: getattr(model if getattr(spec, key) is None else spec, key) for key in keys}
