"""Compiled and uncompiled runs must not differ."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

import vehenv
from rowboat.rules import State
from vehenv.engine.compiling.caching import cache_folder
from vehenv.engine.records import Int8, Record, dtype_of

FIGHTS = [("configs/encounters/shard-reach.yaml", "drilled", "raider"), ("airship/duel", "rookie", "ace")]


def story(encounter, players, enemies):
    return vehenv.transcript(vehenv.fight(encounter, players, enemies, seed=2).log)


@pytest.mark.parametrize("fight", FIGHTS, ids=str)
def test_a_playthrough_is_the_same_without_the_compiler(fight):
    code = (
        f"import sys; from tests.engine.test_compiling import story; sys.stdout.buffer.write(story(*{fight}).encode())"
    )
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", code]
    done = subprocess.run(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True)
    assert done.stdout.decode() == story(*fight), done.stderr.decode()


def test_rules_never_compare_with_is():
    rules = [
        (path, node)
        for path in Path("vehenv").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef)
        and any(ast.unparse(each).startswith(("rule", "implements")) for each in node.decorator_list)
    ]
    assert len(rules) > 100
    assert [
        (path, rule.name)
        for path, rule in rules
        if any(isinstance(each, ast.Is | ast.IsNot) for each in ast.walk(rule))
    ] == []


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
