"""Which folder a stress run works in. Each holds a file that says what was asked, and serves only that request."""

from __future__ import annotations

import hashlib
import logging
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from vehenv import InputError, Problem
from vehenv.files.source import Place
from vehenv.files.validation import FORMAT, blaming, parse_format
from vehenv_training.folders import holds_anything, slug
from vehenv_training.stress.plans import Plan
from vehenv_training.stress.scenes import with_keys
from vehenv_training.stress.tasks import keep, kept


@dataclass(frozen=True)
class Request:
    """All that decides a run's result."""

    plan: Plan
    other: Plan | None
    version: str

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:8]

    @property
    def file(self) -> str:
        return f"request-{self.digest}.json"


@dataclass(frozen=True)
class _Release:
    """What wrote a request."""

    format: int
    version: str


def _as_asked(plan: Plan | None) -> Plan | None:
    """Without what depends on the release: the method, the scenes' format, and the choice of stock scenes."""
    if plan is None:
        return None
    scenes = () if plan.is_stock else tuple(with_keys(each, format=None) for each in plan.scenes)
    return replace(plan, scenes=scenes, method=1, stock=None, hunts_stock=False)


def _begun(folder: Path, asked: Request) -> tuple[Request, bool] | None:
    """The folder's own request, if it is the same one, and whether another release wrote it."""
    for path in folder.glob("request-*.json"):
        release = kept(path, _Release)
        assert release is not None
        with blaming(Place(release.format, "format", str(path))):
            parse_format(release.format)
        stored = kept(path, Request)
        assert stored is not None
        is_old = release != _Release(FORMAT, asked.version) or stored.plan.method < asked.plan.method
        pairs = ((stored.plan, asked.plan), (stored.other, asked.other))
        is_alike = is_old and all(_as_asked(then) == _as_asked(now) for then, now in pairs)
        if is_alike or path.name == asked.file:
            return stored, is_old
    return None


def _default_folder(asked: Request) -> Path:
    """Each version of vehenv hunts afresh."""
    stem = f"{slug(asked.plan.name)}-stress-"
    for folder in sorted(Path("runs").glob(f"{stem}*")):
        with suppress(InputError):  # a damaged folder may be another request's
            if (begun := _begun(folder, asked)) and begun[0].version == asked.version:
                return folder
    return Path("runs", stem + asked.digest)


def take_up(plan: Plan, other: Plan | None, out: str | os.PathLike[str] | None) -> tuple[Path, Request]:
    """The folder to work in, and the request to carry out. A run that has begun goes on with its own."""
    asked = Request(plan, other, version("vehenv"))
    folder = Path(out or _default_folder(asked))
    if not holds_anything(folder):
        return folder, asked
    if not (begun := _begun(folder, asked)):
        raise InputError(
            Problem("already exists, and is not from this very run", str(folder), hint="Choose a new one.")
        )
    stored, is_old = begun
    if is_old:
        logging.getLogger("vehenv").warning(
            "%s was begun by another release of vehenv, whose rules may differ. What it found is kept. "
            "To hunt afresh, choose a new --out.",
            folder,
        )
    return folder, stored


def mark(folder: Path, request: Request) -> None:
    """A folder keeps the mark of the release that began it."""
    if not any(folder.glob("request-*.json")):
        keep(folder / request.file, request)
