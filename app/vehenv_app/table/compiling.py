"""A ruleset's first use: the table plays it as Python, while another process compiles it."""

from __future__ import annotations

import subprocess
import sys
import threading

from vehenv.rulesets.ruleset import Ruleset

_compilers: dict[str, threading.Thread] = {}
_lock = threading.Lock()


def compile_apart(ruleset: Ruleset) -> None:
    """The compiler keeps hundreds of megabytes, so it gets a process of its own."""
    if not ruleset.is_compiled:
        code = "import sys; from vehenv.rulesets.ruleset import get_ruleset; get_ruleset(sys.argv[1]).kernels"
        subprocess.run([sys.executable, "-P", "-c", code, ruleset.name], check=False)


def _compile_and_load(ruleset: Ruleset) -> None:
    compile_apart(ruleset)
    ruleset.load_compiled()


def make_playable(ruleset: Ruleset) -> None:
    with _lock:
        if ruleset.name not in _compilers and ruleset.play_at_once():
            _compilers[ruleset.name] = threading.Thread(target=_compile_and_load, args=(ruleset,), daemon=True)
            _compilers[ruleset.name].start()


def is_compiling(ruleset: Ruleset) -> bool:
    return ruleset.name in _compilers and _compilers[ruleset.name].is_alive()
