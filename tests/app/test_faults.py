"""Damaged files and a full disk: a message that names the cause, and nothing lost."""

import errno
import json
import os
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from vehenv_agents.agent_file import read_network, write_network
from vehenv_app.table.compiling import compile_apart

STORED = Path("tests/stored/1").resolve()


def full(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def newer(data):
    return re.sub(rb'(format\\?": ?)\d', rb"\g<1>9", data)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"", "cut short"),
        (lambda data: bytes(64) + data[64:], "damaged"),
        (newer, "newer vehenv"),
    ],
)
@pytest.mark.parametrize(
    ("file", "command"), [("save.json", "replay"), ("scorer-run/best.safetensors", "fight airship/duel --enemies")]
)
def test_a_damaged_file_is_named_and_left_alone(vehenv, file, command, damage, cause):
    path, data = Path(Path(file).name), damage((STORED / file).read_bytes())
    path.write_bytes(data)
    error = vehenv(*command.split(), path.name, status=2)
    assert (path.name in error, cause in error, path.read_bytes()) == (True, True, data)


def test_an_agent_whose_weights_have_rotted_is_refused(vehenv):
    write_network(Path("agent.safetensors"), *read_network(STORED / "scorer-run/best.safetensors"))
    vehenv("check", "agent.safetensors")
    data = bytearray(Path("agent.safetensors").read_bytes())
    data[-4] ^= 1
    Path("agent.safetensors").write_bytes(data)
    assert "damaged" in vehenv("check", "agent.safetensors", status=2)


def test_a_full_disk_keeps_the_old_save(vehenv, monkeypatch):
    vehenv("fight", "airship/duel", "--seed", "1", "--save", "friday.json")
    monkeypatch.setattr(os, "fsync", full)
    error = vehenv("fight", "airship/duel", "--seed", "2", "--save", "friday.json", "--force", status=2)
    assert "friday.json: cannot be written: No space left" in error
    assert [(path.name, json.loads(path.read_bytes())["seed"]) for path in Path().iterdir()] == [("friday.json", 1)]


def test_a_full_disk_anywhere_else_is_no_traceback(vehenv, monkeypatch):
    monkeypatch.setattr("vehenv_app.catalogue.catalogue", full)
    assert vehenv("list", status=2) == "error: No space left on device\n"


def test_a_plugins_order_out_of_range_exits_2_with_one_line(vehenv, monkeypatch):
    monkeypatch.setattr("vehenv.crews.lookup._REGISTERED", {})
    Path("wild.py").write_text(
        "import vehenv\n"
        "class Wild(vehenv.Agent):\n"
        "    name = 'wild'\n"
        "    def choose(self, decisions):\n"
        "        orders = decisions.orders(decisions.observe()[1].sum(axis=1) - 1)\n"
        "        orders['ship'] = -100\n"
        "        return orders\n"
        "vehenv.register_agent('wild', lambda ruleset: Wild())\n"
    )
    error = vehenv("match", "wild", "drilled", "--encounter", "airship/duel", "--plugin", "wild.py", status=2)
    (line,) = (each for each in error.splitlines() if not each.startswith("Playing"))
    assert line.startswith("error: wild gave an order")


def test_the_tables_first_compile_runs_no_file_of_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gymnasium.py").write_text("open('ran', 'w')")
    compile_apart(SimpleNamespace(name="airship", is_compiled=False))
    assert not Path("ran").exists()
