"""Plugins: the only way in which a user's code is ever run."""

from __future__ import annotations

import importlib.util
import os
import sys
from pathlib import Path

from vehenv.errors import InputError, Problem


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Run a Python file, for it to call `register_agent`, `register_reward` or `register_policy`."""
    path = Path(path)
    spec = importlib.util.spec_from_file_location(f"vehenv_plugin_{path.stem}", path)
    if spec is None or spec.loader is None or not path.is_file():
        raise InputError(Problem("a plugin must be an existing .py file", key="plugin", value=str(path)))
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except SyntaxError as error:
        raise InputError(Problem(f"not valid Python: {error.msg}", error.filename, error.lineno)) from None
