"""Run folders: each holds its config and a copy of every file that the config names, so it can be moved or sent."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path
from typing import Any, Final

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from vehenv import Encounter, InputError, Problem, load_agent
from vehenv.crews.lookup import RUN_AGENT, RUN_CONFIG, RUN_RESULT, is_agent_name
from vehenv.crews.playbook import Playbook
from vehenv.files.folders import DISK
from vehenv.files.layout import as_json_text, as_yaml
from vehenv.files.reading import read
from vehenv.files.source import Place, as_id, overlay, plain
from vehenv.files.validation import FORMAT
from vehenv.files.writing import write_file
from vehenv_training.config import TrainingConfig, load_config
from vehenv_training.records import TrainingResult
from vehenv_training.schema import JOINT_DEFAULTS, PpoSpec

_MAY_CHANGE: Final = ("device", "threads", "notes", "ppo.verbose")


def slug(text: str) -> str:
    return "".join(letter if letter.isalnum() else "-" for letter in as_id(text))[:60]


def write_json(path: Path, data: Mapping[str, Any]) -> None:
    write_file(path, json.dumps({"format": FORMAT, **data}, indent=2).encode() + b"\n")


def holds_anything(folder: Path) -> bool:
    """Hidden files, such as what a killed write leaves, do not count."""
    return folder.exists() and (not folder.is_dir() or any(not each.name.startswith(".") for each in folder.iterdir()))


def run_folder(config: TrainingConfig, out: str | os.PathLike[str] | None, resume: bool = False) -> Path:
    """`out`, if it may be used; by default the next free `runs/NAME-N`, or to resume, the last that was used."""
    numbered = (Path("runs", f"{slug(config.name)}-{number}") for number in count(1))
    if out is None:
        used = len(list(takewhile(Path.exists, numbered)))
        out = Path("runs", f"{slug(config.name)}-{max(1, used) if resume else used + 1}")
    folder = Path(out)
    is_run = (folder / RUN_CONFIG).is_file()
    if resume and is_run:
        _refuse_changes(as_begun(config, folder), folder)
    elif holds_anything(folder):
        hint = "Pass --resume to go on with it, or choose a new folder." if is_run else "Choose a new folder."
        raise InputError(Problem("already exists" + ", and is not a run folder" * (not is_run), str(folder), hint=hint))
    return folder


def _packed(config: TrainingConfig) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The config as a run folder holds it, and the files that it then names, each under a digest of its contents."""
    document, files = deepcopy(plain(config.document)), dict[str, bytes]()

    def keep(name: str, data: bytes) -> str:
        files[path := f"inputs/{hashlib.sha256(data).hexdigest()[:12]}/{name}"] = data
        return path

    def followed(playbook: Place, prefix: str) -> dict[str, Any] | None:
        """A playbook whose `then` leads to a file, made to lead to the copy. `prefix` leads to the run folder."""
        then = playbook.at("then")
        if isinstance(then.node, Mapping):
            copy: Any = followed(then, prefix)
        elif then.node is None or is_agent_name(then.node, config.ruleset.name):
            return None
        else:
            copy = prefix + agent(os.path.realpath(str(DISK.find(then))))
        return dict(plain(overlay(playbook.node, {"then": copy}))) if copy else None

    def agent(written: Any) -> Any:
        if isinstance(written, Mapping):
            return followed(Place(written), "") or written
        if not (isinstance(written, str) and (path := Path(written)).is_absolute()):
            return written
        if path.is_dir() or path.name == RUN_AGENT:
            folder = path if path.is_dir() else path.parent
            return keep(f"{folder.name}.safetensors", (folder / RUN_AGENT).read_bytes())
        is_playbook = isinstance(load_agent(path, config.ruleset.name), Playbook)
        moved = followed(read(path), "../../") if is_playbook else None
        return keep(path.name, as_json_text(moved, indent=1).encode() if moved else path.read_bytes())

    held_out = ((document["evaluation"]["encounters"][name], sources) for name, sources in config.held_out.items())
    for listed, sources in ((document["encounters"], config.sources), *held_out):
        for index, (written, source) in enumerate(zip(listed, sources, strict=True)):
            if isinstance(source, Encounter) and isinstance(written, str) and Path(written).is_absolute():
                text = as_json_text(source.document, indent=1, sort_keys=True)
                listed[index] = keep(f"{Path(written).stem}.json", text.encode())
    for opponent in document["opponents"]:
        opponent["agent"] = agent(opponent["agent"])
    return document | {"init": agent(document["init"])}, files


def write_config(config: TrainingConfig, folder: Path) -> None:
    document, files = _packed(config)
    # The config goes first, since it is what marks a run folder.
    for name, data in {RUN_CONFIG: as_yaml(document).encode(), **files}.items():
        write_file(folder / name, data)


def _flat(data: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Leaves out `format` at any depth, since an encounter or a playbook within a config has its own."""
    if isinstance(data, Mapping) and data:
        for name, each in data.items():
            if as_id(name) != "format":
                yield from _flat(each, f"{key}.{as_id(name)}".lstrip("."))
    elif isinstance(data, list) and any(isinstance(each, Mapping) for each in data):
        for index, each in enumerate(data):
            yield from _flat(each, f"{key}[{index}]")
    elif data != {}:
        yield key, ", ".join(map(str, data)) if isinstance(data, list) else str(data)


def as_begun(config: TrainingConfig, folder: Path) -> TrainingConfig:
    """A `joint` run that began before that mode had defaults of its own keeps those that it began with."""
    if config.spec.action_mode != "joint" or not (folder / RUN_CONFIG).is_file():
        return config
    begun, ppo = load_config(folder), config.spec.ppo
    keys = [
        key
        for key, default in JOINT_DEFAULTS.items()
        if getattr(ppo, key) == default and getattr(begun.spec.ppo, key) == getattr(PpoSpec(), key)
    ]
    ppo = ppo.model_copy(update={key: getattr(begun.spec.ppo, key) for key in keys})
    document = config.document | {"ppo": config.document["ppo"] | {key: begun.document["ppo"][key] for key in keys}}
    return replace(config, spec=config.spec.model_copy(update={"ppo": ppo}), document=document)


def _refuse_changes(config: TrainingConfig, folder: Path) -> None:
    now = _packed(config)[0]
    if as_yaml(now).encode() == (folder / RUN_CONFIG).read_bytes():
        return
    old, new = (dict(_flat(each)) for each in (_packed(load_config(folder))[0], now))
    problems = [
        Problem(
            f"was {old.get(key, 'not set')} when this run began, and is now {new.get(key, 'not set')}",
            str(folder / RUN_CONFIG),
            key=key,
            hint="The file that it names has changed." if "inputs/" in old.get(key, "") else None,
        )
        for key in old | new
        if old.get(key) != new.get(key) and key not in _MAY_CHANGE
    ]
    if problems:
        raise InputError(*problems, "a run goes on only with the config that it began with; or choose a new --out")


@contextmanager
def claiming(folder: Path) -> Iterator[None]:
    """Keep a second process out. The system drops the lock if this one is killed."""
    lock = FileLock(folder / ".lock", timeout=5)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(Problem("another process is at work in this folder", str(folder))) from None
    except OSError as error:
        raise InputError(Problem(f"cannot be written: {error.strerror}", str(folder))) from None
    try:
        yield
    finally:
        lock.release()


def write_result(result: TrainingResult) -> None:
    write_json(result.agent.with_name(RUN_RESULT), result.as_json() | {"agent": RUN_AGENT})


def read_result(folder: Path, config: TrainingConfig) -> TrainingResult | None:
    """None if the run has not finished. An older result does not say what it was scored on, but its config does."""
    path = folder / RUN_RESULT
    try:
        result = TypeAdapter(TrainingResult).validate_json(path.read_bytes())
        return replace(result, agent=folder / RUN_AGENT, scored_on=config.scored_on)
    except FileNotFoundError:
        return None
    except (OSError, ValueError):
        raise InputError(
            Problem("this is not the result of a run from a config, or it is damaged", str(path))
        ) from None
