"""Encounter files as people type them."""

import json
from pathlib import Path

import pytest

import vehenv
from vehenv.battle.view import view_of
from vehenv.files.reading import parse

EXAMPLE = Path("configs/encounters/shard-reach.yaml")
TEXT = """\
ruleset: airship
players:
  ships:
    - name: Wayfarer
      base: war brigantine
      hp: 1050
      utility: [{name: Gun, damage: 6d8-1, range: 3/6}]
enemies:
  ships:
    - {name: Raider, base: scout_skiff}
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "e.yaml").write_bytes(text.encode(encoding))
        return view_of(vehenv.load_encounter(tmp_path / "e.yaml"))["ships"]

    return load


def test_the_example_is_understood():
    ships = view_of(vehenv.load_encounter(EXAMPLE))["ships"]
    assert list(ships) == ["The Wayfarer", "Red Gull", "Raider 1", "Raider 2"]
    wayfarer, gull = ships["The Wayfarer"], ships["Red Gull"]
    assert [wayfarer[key] for key in ("hp", "max_hp", "ac", "speed", "at")] == [310, 350, 18, 9, [2, 5]]
    assert wayfarer["crew"][0]["skills"]["persuasion"] == 8
    assert wayfarer["crew"][4]["skills"]["pilot"] == 7
    assert [(gun["damage"], gun["range"]) for gun in gull["weapons"]] == [("6d10+10", "8/16"), ("3d12+4", "3/6")]
    assert [ships[name]["at"] for name in ("Raider 1", "Raider 2")] == [[20, 4], [20, 6]]


@pytest.mark.parametrize("path", sorted(Path("configs/encounters").glob("*.yaml")), ids=str)
def test_examples_play_to_the_end(path):
    assert vehenv.fight(path, seed=0).winner


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"),
        ("war brigantine", "WAR\u2013Brigantine"),
        ("war brigantine", "War\u00a0Brigantine"),
        ("ruleset: airship", "RuleSet: Airship"),
        ("hp: 1050", "HP: 1,050"),
        ("hp: 1050", "hp: +1.05e3"),
        ("6d8-1", "6D8 \u2212 1"),
        ("3/6", "3 / 6"),
        ("6d8-1", "6d8-1 fire damage"),
        ("hp: 1050", "hp:\t1\u202f050"),
        ("      hp:", "      notes:\n      hp:"),
    ],
)
def test_loose_typing_gives_the_same_ships(load, clean, typed):
    assert load(TEXT.replace(clean, typed)) == load(TEXT)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_encodings(load, encoding):
    assert "Zoë" in load(TEXT.replace("Raider", "Zoë"), encoding)


def test_spaces_between_a_maps_squares_are_ignored(tmp_path):
    (tmp_path / "e.yaml").write_text(TEXT + "map:\n  rows: |\n    . . # .\n    . . . .\n")
    assert view_of(vehenv.load_encounter(tmp_path / "e.yaml"))["map"] == [4, 2]


def test_json_is_read_too(load):
    assert load(json.dumps(vehenv.load_encounter(EXAMPLE).document, indent="\t")) == load(EXAMPLE.read_text("utf-8"))


@pytest.mark.parametrize("name", ["No", "007", "1e3", "夜明け", "[bold]x[/]", "{ship}"])
def test_a_name_stays_as_typed(load, tmp_path, name):
    assert list(load(TEXT.replace("name: Wayfarer", f"name: {name if name[0].isalnum() else repr(name)}"))) == [
        name,
        "Raider",
    ]
    assert f"{name}'s turn" in vehenv.transcript(vehenv.fight(tmp_path / "e.yaml", seed=0).log)


@pytest.mark.parametrize(
    ("clean", "typed", "line", "words"),
    [
        (
            "war brigantine",
            "War Brigantin",
            5,
            ["players.ships[0].base", "'War Brigantin'", "Did you mean 'war_brigantine'"],
        ),
        ("hp: 1050", "speeed: 7", 6, ["speeed", "no such key", "Did you mean 'speed'"]),
        ("hp: 1050", "hp: 1,5", 6, ["'1,5'", "expected a number"]),
        ("hp: 1050", "hp: 1.000", 6, ["'1.000'", "thousands"]),
        ("hp: 1050", "hp: 99999999999", 6, ["from 1 to 1,000,000"]),
        ("hp: 1050", "current_hp: 400", 6, ["'400'", "maximum of 350"]),
        ("hp: 1050", "Name: Again", 6, ["already given on line 4"]),
        ("hp: 1050", "at: [40, 2]", 6, ["'[40, 2]'", "off the map"]),
        ("hp: 1050", "tier: vetran", 6, ["Did you mean 'veteran'"]),
        ("hp: 1050", "hull: [thrusters]", 6, ["hull[0]", "belongs under `engine`"]),
        ("hp: 1050", "crew: [{role: gunner, skills: {atack: 3}}]", 6, ["skills.atack", "Did you mean 'attack'"]),
        ("hp: 1050", "from: nowhere.yaml", 6, ["no such file"]),
        ("hp: 1050", "from: e.yaml", 6, ["must hold one ship"]),
        ("hp: 1050", "agent: {lines: [{do: fier}]}", 6, ["agent.lines[0].do", "Did you mean 'fire'"]),
        ("6d8-1", "6d0", 7, ["'6d0'", "sides"]),
        ("6d8-1", "six dice", 7, ["expected dice"]),
        ("3/6", "6/3", 7, ["normal/long"]),
        ("scout_skiff}", "scout_skiff, hp: 1,050}", 10, ["put the number in quotes"]),
        ("scout_skiff}", "scout_skiff, count:3}", 10, ["a space must follow the colon"]),
        ("scout_skiff}", "scout_skiff, utility: standard, light}", 10, ["light", "[brackets]"]),
        ("base: scout_skiff", "base: dreadnought, class: scout skiff", 10, ["has room for 1"]),
        ("      hp", "      \u00a0\u00a0hp", 6, ["non-breaking"]),
        ("    - {name: Raider", "    \u2013 {name: Raider", 10, ["plain hyphen"]),
        ("    - name: Wayfarer", "    \u2022 name: Wayfarer", 5, ["line 4", "plain hyphen"]),
        ("airship\n", "airship\nmap:\n  rows:\n    ##..\n    ....\n", 3, ["rows: |"]),
        ("name: Raider", "name: wayfarer", 10, ["used twice"]),
        ("      hp", "\thp", 6, ["not tabs"]),
        ("airship\n", "airshp\n", 1, ["Did you mean 'airship'"]),
        ("airship\n", "airship\noptions: {morale: maybe}\n", 2, ["options.morale", "'maybe'"]),
        ("airship\n", "airship\nformat: 99\n", 2, ["newer vehenv"]),
        ("airship\n", "airship\nmap:\n  rows: |\n    ...\n\n    ..\n", 6, ["'..': row 2 has 2 squares"]),
        ("airship\n", "airship\nmap:\n  rows:\n    - ...\n    - .x.\n", 5, ["row 2 holds 'x'"]),
        ("ruleset", "rulset", 1, ["Did you mean 'ruleset'"]),
        ("hp: 1050", "agent: {line: [{do: fire}]}", 6, ["Did you mean 'lines'"]),
        ("hp: 1050", "agent: {lines: [{do: fire, if: own_hp < 0.2 and must_escape}]}", 6, ["list several"]),
        ("airship\n", "airship\ndesigns: {a: {base: b}, b: {base: a}}\n", 2, ["in a loop"]),
        ("enemies:\n", "enemies:\n  objective: {escape: Rader}\n", 9, ["Did you mean 'Raider'"]),
    ],
)
def test_a_mistake_is_named_with_its_line(load, clean, typed, line, words):
    with pytest.raises(vehenv.InputError) as caught:
        load(TEXT.replace(clean, typed))
    problem = caught.value.problems[0]
    assert (Path(problem.file).name, problem.line) == ("e.yaml", line)
    for word in words:
        assert word in str(problem)


@pytest.mark.parametrize(
    ("typed", "mends"),
    [
        ("{hp: 1,050,000}", ["in quotes"]),
        ('{hp: "1,050", 5}', ["with a point"]),
        ("{odds: 0,5}", ["with a point"]),
        ("{odds: 0,125}", ["with a point"]),
        ("[1,024]", ["in quotes"]),
        ("[0,001]", ["with a point"]),
        ("[1,500, 2,750]", ["in quotes", "in quotes"]),
        ("[100,000, 2e5]", ["in quotes"]),
        ("[own_hp < 0,2]", ["with a point"]),
    ],
)
def test_a_number_that_a_comma_cuts_in_two_is_reported_once(typed, mends):
    with pytest.raises(vehenv.InputError) as caught:
        parse(typed)
    assert len(caught.value.problems) == len(mends)
    assert all(problem.cause.endswith(mend) for problem, mend in zip(caught.value.problems, mends, strict=True))


@pytest.mark.parametrize("typed", ["[64,128,256]", "[3,0]", "[0,1, 2]", "[1, 024]", "[a1,007b]", '["1,024", 5]'])
def test_other_commas_part_the_items_of_a_list(typed):
    assert len(parse(typed).node) == typed.replace('1,024"', "").count(",") + 1


def test_all_of_a_files_mistakes_come_at_once(load):
    text = """\
    ruleset: airship
    round_limt: 3
    map: {rows: [".#", ".."]}
    players:
      ships:
        - {name: One, base: scout_skiff, hp: 1,050, current_hp: 900}
        - {name: Two, base: skif}
        - {name: one, base: scout_skiff, ac: 12, AC: 13}
    enemies:
      ships:
        - {base: scout_skiff, at: [1, 0]}
        - {base: scout_skiff, hull: [thrusters]}
        - {base: scout_skiff, utility: [{damage: 6d0}]}
    """
    with pytest.raises(vehenv.InputError) as caught:
        load(text)
    assert [problem.line for problem in caught.value.problems] == [2, 6, 7, 8, 8, 11, 12, 13]


def test_the_word_after_the_dice_is_a_starship_weapons_type(load):
    text = "{ruleset: starship, players: {ships: [{base: bomber, weapons: [WEAPON]}]}, enemies: {ships: [bomber]}}"
    typed, plain, energy = (
        load(text.replace("WEAPON", f"{{damage: {each}}}")) for each in ("3d10 ×2 Ion", "3d10 x2, type: ion", "3d10 x2")
    )
    assert typed == plain != energy
    with pytest.raises(vehenv.InputError, match="says that the type is ion"):
        load(text.replace("WEAPON", "{damage: 3d10 ion, type: blast}"))


def test_another_encoding_is_named(load):
    with pytest.raises(vehenv.InputError, match="line 10: this is not UTF-8"):
        load(TEXT.replace("Raider", "Zoë"), "cp1252")


def test_from_is_relative_to_the_file_that_names_it_and_keys_beside_it_win(load, tmp_path):
    (tmp_path / "party").mkdir()
    (tmp_path / "party/hull.yaml").write_text("class: dreadnought\nac: 25\n")
    (tmp_path / "party/ship.yaml").write_text("name: Ours\nfrom: hull.yaml\nhp: 500\nspeed: 9\n")
    ship = load(TEXT.replace("{name: Raider, base: scout_skiff}", "{from: party/ship.yaml, speed: 2}"))["Ours"]
    assert [ship[key] for key in ("class", "ac", "hp", "speed")] == ["dreadnought", 25, 500, 2]
    (tmp_path / "party/hull.yaml").write_text("from: ship.yaml\n")
    with pytest.raises(vehenv.InputError, match=r"hull\.yaml, line 1.*loop"):
        load(TEXT.replace("{name: Raider, base: scout_skiff}", "{from: party/ship.yaml}"))
