"""What compiled code may hold, how Python reads its records, and what the cache is keyed on."""

import ast
import os
import subprocess
import sys
from collections.abc import MutableSequence
from pathlib import Path
from typing import Annotated

import pytest

import vehenv
from rowboat.rules import State
from vehenv.engine.compiling.caching import cache_folder
from vehenv.engine.records import Float32, Int8, Record, blank, dtype_of

FIGHTS = [("configs/encounters/shard-reach.yaml", "drilled", "raider"), ("airship/duel", "rookie", "ace")]
STORY = "import sys, vehenv; sys.stdout.buffer.write(vehenv.transcript(vehenv.fight(*{}, seed=2).log).encode())"


@pytest.mark.parametrize("fight", FIGHTS, ids=str)
def test_a_playthrough_is_the_same_without_the_compiler(fight):
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", STORY.format(fight)]
    done = subprocess.run(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True)
    assert done.stdout.decode() == vehenv.transcript(vehenv.fight(*fight, seed=2).log), done.stderr.decode()


def rules_that_use(operators):
    rules = [
        (path, node)
        for path in Path("vehenv").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef)
        and any(ast.unparse(each).startswith(("rule", "implements")) for each in node.decorator_list)
    ]
    assert len(rules) > 100
    return [(path, rule.name) for path, rule in rules if any(isinstance(each, operators) for each in ast.walk(rule))]


def test_rules_never_compare_with_is():
    assert rules_that_use(ast.Is | ast.IsNot) == []


def test_rules_leave_bit_arithmetic_to_sets_and_hashing():
    found = rules_that_use(ast.LShift | ast.RShift | ast.BitAnd | ast.BitXor | ast.Invert)
    assert [name for path, name in found if path.stem not in ("sets", "dice")] == ["_all_hold"]  # the interpreter's


class Narrow(Record):
    small: Int8
    share: Float32
    row: Annotated[MutableSequence[Int8], 2]


def test_python_works_on_narrow_fields_in_64_bits_and_cuts_what_it_stores():
    record = blank(Narrow)
    record.small, record.row[1], record.share = 100, 100, 1.0
    assert (record.small * 1000, record.row[1] * 1000, record.share / 3) == (100_000, 100_000, 1 / 3)
    record.small += 100
    assert record.small == 200 - 256


class Clashing(Record):
    round: Int8


def test_a_field_that_numpy_would_hide_is_refused():
    with pytest.raises(TypeError, match=r"Clashing\.round"):
        dtype_of(Clashing)


@pytest.mark.parametrize("source", ["callee.py", "gunnery/callee.py"])
@pytest.mark.parametrize("declared", [Record, State], ids=["engine", "ruleset"])
def test_editing_any_compiled_source_changes_the_cache(tmp_path, monkeypatch, declared, source):
    monkeypatch.setattr(sys.modules[declared.__module__], "__file__", str(tmp_path / "state.py"))
    (tmp_path / "gunnery").mkdir()
    (tmp_path / source).write_text("x = 1")
    before = cache_folder("test", State)
    assert cache_folder("test", State) == before
    (tmp_path / source).write_text("x = 2")
    assert cache_folder("test", State) != before
