"""Whatever we write must load, and say what it was given."""

from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import vehenv
from vehenv.files import writing
from vehenv.files.layout import as_json_text, as_typed, as_yaml
from vehenv.files.reading import parse
from vehenv.files.rewriting import rewritten
from vehenv.files.source import plain

AWKWARD = [
    *" \t\n\r\x1b\x7f\x85\xa0\u2007\u2028\u202f\ufeff\u2022#:-,'\"\\!&*|>~[{a1",
    "\n\xa0",
    ": ",
    "---",
    "null",
    "x" * 115,
]
texts = st.text() | st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join)
WRITERS = {
    "typed": as_typed,
    "yaml": as_yaml,
    "json": lambda data: as_json_text(data, indent=2),
    "rewritten": lambda data: rewritten(b"# Friday\nnotes: old\nships:\n  - name: A\n    crew: []\n", data),
}


@pytest.mark.fuzz
@pytest.mark.parametrize("writer", WRITERS)
@given(note=texts)
@example(note="Mind the captain.\n\xa0She lies.\n")
@example(note="?who")
@example(note=": *")
@example(note="An ESC: \x1b[2J\nand more")
def test_any_note_reads_back_as_it_was_given(writer, note):
    data = {"notes": note, "ships": [{"name": "A", "notes": note, "crew": [{"notes": note}], "known_as": [note]}]}
    assert plain(parse(WRITERS[writer](data).encode()).node) == data


def test_a_control_character_in_a_note_reaches_neither_the_log_nor_the_view():
    note, ship = (
        "boom\x1b[2J",
        {"base": "scout_skiff", "notes": "boom\x1b[2J", "crew": [{"role": "pilot", "notes": "\x9b"}]},
    )
    battle = vehenv.Battle(
        {"ruleset": "airship", "players": {"ships": [ship | {"name": "A"}]}, "enemies": {"ships": [ship]}}
    )
    battle.improvise(note=note)
    battle.overrule("A", hp=1, note=note)
    seen = battle.view()["ships"]["A"]
    assert vehenv.transcript(battle.log).count("boom [2J") == 2
    assert (seen["notes"], seen["crew"][0]["notes"]) == ("boom [2J", " ")


@pytest.mark.parametrize(("refusals", "left"), [(3, b"new"), (100, b"old")])
def test_a_file_that_another_program_is_reading_is_waited_for(tmp_path, monkeypatch, refusals, left):
    path, replace, tries = tmp_path / "save.json", Path.replace, []
    path.write_bytes(b"old")

    def as_on_windows(source, target):
        tries.append(source)
        if len(tries) <= refusals:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(writing.time, "sleep", lambda seconds: None)
    if left == b"new":
        writing.write_file(path, b"new")
    else:
        with pytest.raises(vehenv.InputError, match="Access is denied"):
            writing.write_file(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [left]
