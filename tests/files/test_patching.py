"""A patch changes only the line that it leads to."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vehenv import InputError
from vehenv.encounters.patching import Patch, patched, standard_form
from vehenv.files.reading import parse

TEXT = """\
# Friday
ruleset: airship
map:
  rows: |   # the reef
    ..#
    ...
players:
  ships:
    - name: Wayfarer   # ours
      Hit Points: 300    # sturdy
      crew:
        - captain  # Zoë
        - {role: gunner,   skills: {attack: +7}}   # Brann
        - pilot  # Vane
      hull: armor

enemies:
  ships:
    - {name: Raider, base: Scout Skiff, tier: green, count: 2}  # cheap
    - scout skiff   # spare
"""
OURS, RAIDER, SPARE = ("players", "ships", 0), ("enemies", "ships", 0), ("enemies", "ships", 1)


@pytest.mark.parametrize(
    ("op", "path", "value", "old", "new"),
    [
        ("set", (*RAIDER, "tier"), "elite", "tier: green", "tier: elite"),
        ("set", (*RAIDER, "name"), "Gull, the", "name: Raider", "name: 'Gull, the'"),
        ("set", (*RAIDER, "at"), [1, 0], "count: 2}", "count: 2, at: [1, 0]}"),
        ("set", (*RAIDER, "hidden"), True, "count: 2}", "count: 2, hidden: true}"),
        ("remove", (*RAIDER, "name"), None, "name: Raider, ", ""),
        ("remove", (*RAIDER, "tier"), None, "tier: green, ", ""),
        ("remove", (*RAIDER, "count"), None, ", count: 2", ""),
        ("set", (*SPARE, "tier"), "elite", "- scout skiff ", "- {base: scout skiff, tier: elite} "),
        ("set", (*OURS, "hp"), 310, "Points: 300", "Points: 310"),
        ("set", (*OURS, "crew", 1, "skills", "attack"), "+9", "+7", "+9"),
        ("set", (*OURS, "crew", 0, "hp"), 9, "- captain ", "- {role: captain, hp: 9} "),
        ("insert", (*OURS, "crew", 3), {"role": "gunner"}, "# Vane\n", "# Vane\n        - gunner\n"),
        ("insert", (*OURS, "hull", 1), {"base": "plating"}, "hull: armor", "hull: [armor, plating]"),
        ("remove", (*OURS, "crew", 0), None, "- captain  # Zoë", "# Zoë"),
        ("remove", (*OURS, "name"), None, "- name: Wayfarer   # ours\n      ", "# ours\n    - "),
        ("set", (*OURS, "notes"), "One\ntwo", "armor\n", "armor\n      notes: |-\n        One\n        two\n"),
        ("set", ("map", "rows"), "..#\n#~.\n", "    ...\n", "    #~.\n"),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_one_patch(op, path, value, old, new, ending):
    expected = TEXT.replace(old, new).replace("\n", ending)
    assert patched(TEXT.replace("\n", ending), [Patch(op, path, value)]) == expected


def test_the_standard_form_has_no_labels_or_bare_words():
    assert standard_form(parse(TEXT))["players"]["ships"] == [
        {
            "name": "Wayfarer",
            "hp": "300",
            "crew": [{"role": "captain"}, {"role": "gunner", "skills": {"attack": "+7"}}, {"role": "pilot"}],
            "hull": [{"base": "armor"}],
        }
    ]


@pytest.mark.parametrize("path", [("enemies", "ships", 2, "tier"), ("enemies", 0), ("ruleset", "x"), (*RAIDER, -1)])
def test_a_patch_that_leads_nowhere_is_refused(path):
    with pytest.raises(InputError, match="no such place"):
        patched(TEXT, [Patch("set", path, "elite")])


@pytest.mark.fuzz
@given(
    st.lists(
        st.tuples(
            st.sampled_from([OURS, RAIDER, SPARE]),
            st.sampled_from(["name", "notes", "tier", "count"]),
            st.none() | st.text(" \n#:,{}[]'\"|-a1", min_size=1),
        ),
        max_size=5,
    )
)
def test_any_patches_are_read_back_and_keep_every_comment(changes):
    expected = standard_form(parse(TEXT))
    for (side, _, index), key, value in changes:
        ship = expected[side]["ships"][index]
        ship.pop(key, None) if value is None else ship.update({key: value})
    text = patched(TEXT, [Patch("set" if value else "remove", (*path, key), value) for path, key, value in changes])
    assert standard_form(parse(text)) == expected
    assert all(f"# {word}" in text for word in ("Friday", "the reef", "ours", "sturdy", "Zoë", "cheap", "spare"))
    assert "        - {role: gunner,   skills: {attack: +7}}   # Brann\n" in text
