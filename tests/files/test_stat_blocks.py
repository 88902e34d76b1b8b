"""Stat blocks as they are printed. The figures that are expected are worked out from the rules."""

import json
from itertools import product
from textwrap import indent

import pytest

import vehenv
from vehenv.battle.view import view_of
from vehenv.encounters.editing import EditableEncounter
from vehenv.files.layout import as_yaml
from vehenv_app.checking import check_file
from vehenv_app.reports.aftermath import party_of

FOES = {"airship": "scout_skiff", "saga": "interceptor", "starship": "interceptor"}
GUN = "weapons: [{name: Gun, damage: 3d10, %s}]"
each_ruleset = pytest.mark.parametrize("ruleset", FOES)


@pytest.fixture
def write(tmp_path):
    def write(block="", ruleset="airship", top=""):
        """The block starts on line 6 and describes Hero, which is otherwise a stock ship."""
        hero = f"    - name: Hero\n      base: {FOES[ruleset]}\n{indent(block, ' ' * 6)}"
        text = f"ruleset: {ruleset}\nplayers:\n  ships:\n{hero}\nenemies: {{ships: [{FOES[ruleset]}]}}\n{top}\n"
        (tmp_path / "e.yaml").write_text(text, "utf-8")
        return tmp_path / "e.yaml"

    return write


@pytest.fixture
def load(write):
    def load(*arguments, **keywords):
        encounter = vehenv.load_encounter(write(*arguments, **keywords))
        again = vehenv.load_encounter(json.loads(json.dumps(encounter.document)))
        assert again.record.tobytes() == encounter.record.tobytes()
        return encounter

    return load


def hero(encounter):
    return next(iter(view_of(encounter)["ships"].values()))


def refusal(load, *arguments, **keywords):
    with pytest.raises(vehenv.InputError) as caught:
        load(*arguments, **keywords)
    return str(caught.value)


def warnings(encounter):
    return "\n".join(str(each) for each in encounter.warnings if "AIR-11" not in each.cause)


@pytest.mark.rule("COM-44")
@each_ruleset
@pytest.mark.parametrize(
    ("typed", "squares"),
    [
        ("240 ft.", 8),
        ("269ft", 8),
        ("1,200 feet", 40),
        ("90'", 3),
        ("10 ft.", 1),
        ("0 ft.", 0),
        ("40 ft., fly 150 ft. (hover)", 5),
        ("fly 30 squares (max. velocity 1,200 km/h)", 30),
        ("7", 7),
    ],
)
def test_a_speed(load, ruleset, typed, squares):
    encounter = load(f"speed: {typed}", ruleset, "feet_per_square: 30")
    assert (hero(encounter)["speed"], warnings(encounter)) == (squares, "")


@pytest.mark.rule("COM-44")
@each_ruleset
@pytest.mark.parametrize(
    ("typed", "squares"),
    [("120/480 ft.", "4/16"), ("100 ft./400 ft.", "3/13"), ("reach 5 ft.", "1/1"), ("[60 ft, 90 ft]", "2/3")],
)
def test_a_range_in_feet(load, ruleset, typed, squares):
    assert hero(load(GUN % f"range: {typed}", ruleset, "feet_per_square: 30 ft."))["weapons"][0]["range"] == squares


@pytest.mark.rule("COM-44", "STR-09")
def test_starship_has_a_scale_of_its_own_at_personal_scale(load):
    block = "weapons: [laser, {damage: 3d10, range: 120/480 ft., area: 60 ft.}]"
    for top, expected in [
        ("", [("20/100", 0), ("2/9", 2)]),
        ("feet_per_square: 100", [("10/50", 0), ("1/4", 1)]),
        ("feet_per_square: 100\noptions: {feet_per_square: 25}", [("40/200", 0), ("4/19", 3)]),
    ]:
        weapons = hero(load(block, "starship", f"scale: personal\n{top}"))["weapons"]
        assert [(each["range"], each["area"]) for each in weapons] == expected


@each_ruleset
@pytest.mark.parametrize("block", ["speed: 30 ft.", GUN % "range: 120/480 ft."])
def test_feet_are_refused_without_a_scale(load, ruleset, block):
    assert "`feet_per_square`" in refusal(load, block, ruleset)


@each_ruleset
def test_figures_that_look_like_feet_stay_squares_with_a_warning(load, ruleset):
    encounter = load("speed: 30\n" + GUN % "range: 120/480", ruleset)
    assert (hero(encounter)["speed"], hero(encounter)["weapons"][0]["range"]) == (30, "120/480")
    assert all(words in warnings(encounter) for words in ("line 6", "`30 ft.`", "line 7", "`120/480 ft.`"))


def test_a_ship_in_feet_keeps_its_meaning_in_a_save_a_party_file_and_reinforcements(load, tmp_path):
    block = "speed: 240 ft.\ncrew: [captain, pilot, {role: gunner, count: 2}]\n" + GUN % "range: 90 ft., attack: +8"
    battle = vehenv.Battle(load(block, top="feet_per_square: 30"), seed=0)
    battle.reinforce("enemies", [{"name": "Late", "base": "scout_skiff", "Speed": "120 ft."}])
    battle.save(tmp_path / "save.json")
    assert vehenv.Battle.load(tmp_path / "save.json").view() == battle.view()
    assert battle.view()["ships"]["Late"]["speed"] == 4
    (tmp_path / "hero.yaml").write_text(as_yaml(party_of(battle)["Hero"]))
    sides = {"players": {"ships": [{"from": str(tmp_path / "hero.yaml")}]}, "enemies": {"ships": ["scout_skiff"]}}
    for scale, speed, reach in [(None, 8, "3/3"), (60, 4, "1/1")]:
        ship = hero(vehenv.load_encounter({"ruleset": "airship", "feet_per_square": scale, **sides}))
        assert (ship["speed"], len(ship["crew"])) == (speed, 4)
        assert [(each["range"], each["attack"]) for each in ship["weapons"]] == [(reach, 8)]


def chance_to_hit(encounter, by):
    battle = vehenv.Battle(encounter, seed=0, initiative=["Hero", encounter.ships[1].name])
    return next(facts["chance"] for order, facts in battle.choices(by) if order.verb in ("fire", "attack"))


@pytest.mark.rule("COM-46")
@pytest.mark.parametrize(
    ("ruleset", "extra", "ship_bonus", "foe_ac"),
    [
        ("airship", "class: escort frigate\nutility: [sensors]", 2, 15),
        ("saga", "", 0, 16),
        ("starship", "intelligence: +3", 3, 16),
    ],
)
@pytest.mark.parametrize("skill", [0, 5])
def test_the_bonus_that_is_shown_is_the_one_that_is_rolled(write, ruleset, extra, ship_bonus, foe_ac, skill):
    crew = f"crew: [pilot, {{name: Ann, role: gunner, skills: {{attack: {skill}}}}}]\n{extra}\n"
    for bonus, total in [("attack: +6 to hit", 6), ("to_hit: +1", skill + 1 + ship_bonus)]:
        path = write(crew + GUN % f"range: 19, {bonus}", ruleset)
        encounter = vehenv.load_encounter(path)
        assert hero(encounter)["weapons"][0]["attack_by"]["Ann"] == total
        assert f"{total:+} to " in check_file(str(path)).text
        assert chance_to_hit(encounter, "Ann") == pytest.approx((21 - (foe_ac - total)) / 20)


@pytest.mark.rule("COM-46")
def test_harm_to_the_ship_lowers_a_printed_attack(load):
    gun = GUN % "attack: +6"
    blinded = load(f"class: escort frigate\nutility: [{{base: sensors, state: destroyed}}]\n{gun}")
    assert hero(blinded)["weapons"][0]["attack"] == 6 - 2
    assert hero(load(f"track: 3\n{gun}", "saga"))["weapons"][0]["attack"] == 6 - 2


@pytest.mark.rule("COM-46")
def test_a_lock_ignores_a_printed_attack_and_an_area_takes_its_dc_from_it(load):
    def facts(keys, verb):
        encounter = load(f"weapons: [{{base: missile launcher, range: 19, {keys}}}]", "starship")
        battle = vehenv.Battle(encounter, seed=0, initiative=["Hero", "Interceptor"])
        return next(each for order, each in battle.choices("Operator") if order.verb == verb)

    # A regular operator's +5 and the interceptor's Intelligence of +2 make +7.
    assert facts("attack: +15", "lock")["chance"] == facts("", "lock")["chance"]
    assert facts("attack: +7", "fire_area") == facts("", "fire_area")
    assert facts("attack: +15", "fire_area")["expected_damage"] > facts("to_hit: +8", "fire_area")["expected_damage"]


def test_a_to_hit_that_looks_whole_is_still_added_with_a_warning(load):
    encounter = load(GUN % "to_hit: +6")
    assert [hero(encounter)["weapons"][0][key] for key in ("to_hit", "attack")] == [6, 11]
    assert "`attack: +6`" in warnings(encounter)
    assert "whole bonus" in refusal(load, GUN % "to_hit: +1, attack: +6")


@pytest.mark.rule("COM-45")
@pytest.mark.parametrize("ruleset", ["saga", "starship"])
@pytest.mark.parametrize(
    ("typed", "modifier", "warned"),
    [
        ("strength: score 47", 18, False),
        ("strength: 47 (+18)", 18, False),
        ("STR: 9 (\u22121)", -1, False),
        ("Str: 66", 28, False),
        ("Strength Score: 3", -4, False),
        ("Str: +4", 4, False),
        ("strength: +20", 20, False),
        ("strength: 6", 6, False),
        ("strength: 47", 47, True),
    ],
)
def test_abilities(load, ruleset, typed, modifier, warned):
    encounter = load(typed, ruleset)
    assert (hero(encounter)["strength"], "`score 47`" in warnings(encounter)) == (modifier, warned)


@pytest.mark.rule("COM-45")
def test_a_saga_stat_block(load):
    encounter = load(
        "Size: Colossal (frigate) capital ship\nInit: -2\nRef: 16 (flat-footed 12), +12 armor\nFort: 38\nhp: 1,200\n"
        "DR: 15\nSR: 100\nThreshold: 138\nSpeed: fly 3 squares (starship scale)\nStr: 66\nDex: 18\nCon: \u2014\n"
        "Int: 18\nMax. Velocity: 12 squares\nshields up: no\nweapons: [{name: Turbolaser, Atk: +4, Dmg: 3d10x5}]",
        "saga",
    )
    keys = ("size", "ac", "hp", "shields", "shields_up", "speed", "strength", "dexterity", "max_velocity")
    assert [hero(encounter)[key] for key in keys] == ["colossal_frigate", 16, 1200, 100, False, 3, 28, 4, 12]
    assert [hero(encounter)["weapons"][0][key] for key in ("damage", "attack")] == ["3d10 x5", 4]
    assert all(f"`{label}`" in warnings(encounter) for label in ("Init", "Fort", "DR", "Threshold", "Con", "Int"))


def test_a_starship_stat_block(load):
    block = "size: Gargantuan starfighter\nDR: 7\nSR: 15\nHD: 9\nInt: 16\nweapons: [{damage: 22 (4d10) ion damage}]"
    ship = hero(load(block, "starship"))
    assert [ship[key] for key in ("size", "hardness", "shields", "hit_dice")] == ["gargantuan", 7, 15, 9]
    assert (ship["intelligence"], ship["weapons"][0]["type"]) == (3, "ion")
    assert "`traits: [ground]`" in warnings(load("size: Huge ground vehicle (walker)", "starship"))


@each_ruleset
def test_a_fifth_edition_stat_block(load, ruleset):
    block = "Armor Class: 19 (metal)\nHit Points: 136 (16d12 + 32)\nweapons:\n  - Hit: 16 (3d10) piercing damage."
    encounter = load(block, ruleset)
    ship = hero(encounter)
    assert (ship["ac"], ship["hp"], ship["weapons"][0]["damage"], warnings(encounter)) == (19, 136, "3d10", "")
    assert "no effect" in warnings(load("Hit Points: 300 (damage threshold 15)", ruleset))


def test_labels_replace_what_a_design_or_a_house_rule_gives(load):
    top = "designs: {tub: {base: scout_skiff, Hit Points: 50}}\noptions: {ships: {scout_skiff: {Armor Class: 9}}}"
    document = load(top=top).document | {"designs": {"tub": {"base": "scout_skiff", "Hit Points": 50}}}
    ships = [{"base": "tub"}, {"base": "tub", "hp": 60, "Armour Class": 11}]
    seen = list(view_of(vehenv.load_encounter(document | {"players": {"ships": ships}}))["ships"].values())
    assert [(each["hp"], each["ac"]) for each in seen[:2]] == [(50, 9), (60, 11)]


@each_ruleset
@pytest.mark.parametrize(("count", "sides", "bonus"), [(1, 4, -3), (2, 6, -7), (1, 4, -9), (3, 4, 2)])
def test_mean_damage_counts_no_roll_below_zero(load, ruleset, count, sides, bonus):
    rolls = [max(0, sum(faces) + bonus) for faces in product(range(1, sides + 1), repeat=count)]
    ship = load(f"weapons: [{{damage: {count}d{sides}{bonus:+}}}]", ruleset).record["ships"][0, 0]
    weapon = ship["hardpoints"][ship["weapons"][0]] if ruleset == "airship" else ship["weapons"][0]
    assert weapon["mean_damage"] == pytest.approx(sum(rolls) / len(rolls))


@pytest.mark.rule("COM-45")
@each_ruleset
def test_count_repeats_a_member_or_a_weapon(load, ruleset):
    block = "crew: [pilot, {name: Hand, role: gunner, count: 2}, {role: gunner, count: 2}]\n" + GUN % "count: 2"
    ship = hero(load(block + "\nclass: escort frigate" * (ruleset == "airship"), ruleset))
    assert [each["name"] for each in ship["crew"]][1:] == ["Hand 1", "Hand 2", "Gunner 1", "Gunner 2"]
    assert [each["name"] for each in ship["weapons"]] == ["Gun 1", "Gun 2"]


@pytest.mark.rule("AIR-46")
@pytest.mark.parametrize(
    ("ship", "hull", "utility"),
    [
        ({"base": "sky_fortress", "weapons": "light"}, "sky_fortress", ["light", "sensors", "empty", "empty"]),
        ({"base": "war_brigantine", "weapons": "light", "utility": "heavy"}, "war_brigantine", ["light", "heavy"]),
        ({"weapons": ["light"]}, "escort_frigate", ["light", "empty"]),
        ({"weapons": ["heavy", {"base": "light", "count": 2}]}, "dreadnought", ["heavy", "light", "light"]),
    ],
)
def test_an_airships_weapons(ship, hull, utility):
    sides = {"players": {"ships": [ship]}, "enemies": {"ships": ["scout_skiff"]}}
    seen = hero(vehenv.load_encounter({"ruleset": "airship", **sides}))
    assert (seen["class"], [each["module"] for each in seen["hardpoints"] if each["slot"] == "utility"]) == (
        hull,
        utility,
    )


@pytest.mark.rule("AIR-36")
def test_a_second_siege_mount_warns(load):
    assert warnings(load("class: dreadnought\nweapons: [siege]")) == ""
    encounter = load("class: dreadnought\nweapons: [siege, siege]")
    assert len(hero(encounter)["weapons"]) == 2
    assert all(words in warnings(encounter) for words in ("weapons[1]", "usually", "AIR-36"))


def test_an_edit_goes_under_the_label_that_was_typed(tmp_path):
    ship = "    - name: !Kung\n      Hit Points: 90\t# sturdy\n      weapons: [light]\n"
    (tmp_path / "e.yaml").write_text(f"ruleset: airship\nplayers: {{ships: [scout_skiff]}}\nenemies:\n  ships:\n{ship}")
    edited = EditableEncounter.open(tmp_path / "e.yaml").edited({0: [{"hp": 120, "utility": ["heavy"]}]})
    assert "Hit Points: 120\t# sturdy" in edited.as_text()
    edited.write(tmp_path / "new.yaml")
    seen = view_of(vehenv.load_encounter(tmp_path / "new.yaml"))["ships"]["!Kung"]
    assert (seen["hp"], [each["mount"] for each in seen["weapons"]]) == (120, ["heavy"])


@pytest.mark.parametrize(
    ("ruleset", "block", "words"),
    [
        ("airship", "Armor Class: high", ["line 6", "ships[0].Armor Class: 'high'", "expected a number"]),
        ("airship", "Armor Clas: 12", ["Did you mean 'armor_class'"]),
        ("airship", "ac: 12\nArmor Class: 13", ["line 7", "already given as `ac`"]),
        ("airship", "guns: [light]", ["Choose from", "weapons"]),
        ("airship", "SR: 10", ["belongs to the saga and starship rules"]),
        ("airship", "weapons: [light, light]", ["ships[0].weapons: '[light, light]'", "room for 1"]),
        (
            "airship",
            "class: dreadnought\nweapons:\n- {base: light, count: 2}\n- lite",
            ["line 9", "weapons[1]: 'lite'"],
        ),
        ("airship", "crew: [{role: gunner, count: 0}]", ["crew[0].count: '0'", "from 1 to 16"]),
        ("airship", "crew: [{role: gunner, count: 9}, {role: engineer, count: 9}]", ["at most 16"]),
        ("airship", "speed: 240", ["'240'", "add `ft.`"]),
        ("airship", "speed: 8 mph", ["'8 mph'", "squares or feet"]),
        ("saga", "speed: fly 16 squares, fly 4 squares (starship scale)", ["one speed"]),
        ("saga", "strength: 66", ["'66'", "`score 18`"]),
        ("saga", "strength: 18 (+3)", ["has the modifier +4"]),
        ("saga", "size: Colossal (frigat)", ["Did you mean 'colossal_frigate'"]),
        ("starship", "size: Huge or Large", ["no such size"]),
        ("starship", "qwerty: 1", ["Choose from", "hardness"]),
    ],
)
def test_an_error_names_what_was_typed(load, ruleset, block, words):
    message = refusal(load, block, ruleset)
    assert all(each in message for each in words), message


@pytest.mark.parametrize("typed", ["48x27", "48 \u00d7 27", "48 by 27 squares", "[48, 27]"])
def test_the_size_of_a_map(load, typed):
    encounter = load(top=f"map:\n  size: {typed}")
    assert view_of(encounter)["map"] == list(map(int, encounter.document["map"]["size"])) == [48, 27]


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("  rows:\n    #...\n    #..#", 10),
        ("  #...\n  #..#", 9),
        ("  rows: |\n    ....\n    ....\n  #..#", 12),
        ("  rows: |\n    ....\n    ....\n#..#", 12),
        ("  rows: | #..#\n    ....", 9),
        ("  rows: ....\n    #..#", 10),
        ("  rows:\n    - ....\n    - #..#", 11),
        ("  rows:\n    - ....\n    #..#\n    - ....", 11),
        ("  rows:\n    - . . . #\n    - . . . #", 10),
        ("  size: [4, 2]\n  rows:\n    # . . .\n    # . . #", 11),
    ],
)
def test_no_part_of_a_map_vanishes_as_a_comment(load, rows, line):
    message = refusal(load, top=f"map:\n{rows}")
    assert any(f"line {line}:" in each and "for a comment" in each for each in message.splitlines()), message


@pytest.mark.parametrize(
    "rows",
    [
        "  rows: |  # . open  # obstacle\n    !..#\n    #...\n##########\n# the end",
        "  rows:\n    - !..#\n    # ....\n    - '#...'",
    ],
)
def test_a_map_may_have_comments_and_start_with_a_hazard(load, rows):
    assert load(top=f"map:\n{rows}").record["terrain"][0].reshape(64, 64)[:2, :4].astype(bool).tolist() == [
        [True, False, False, True],
        [True, False, False, False],
    ]


@pytest.mark.parametrize(
    ("typed", "name", "lost"),
    [
        ("!Kung Star", "!Kung Star", None),
        ("!Kung", "!Kung", None),
        ("!!! Boom", "!!! Boom", None),
        ("!!str 007", "007", None),
        ("Red\tGull\t\n\t\n\t# a comment", "Red Gull", None),
        ("\t Gull\t# a comment", "Gull", None),
        (json.dumps("Rocket \U0001f680"), "Rocket \U0001f680", None),
        ("Gull #2", "Gull", "#2"),
        ("&Co Star", "Star", "&Co"),
    ],
)
def test_a_name(write, typed, name, lost):
    path = write()
    path.write_text(path.read_text().replace("Hero", typed))
    encounter = vehenv.load_encounter(path)
    assert encounter.ships[0].name == name
    assert [repr(lost) in each.cause for each in encounter.warnings] == [True] * bool(lost)


def test_a_tab_stays_in_a_note(load):
    assert hero(load("notes: |\n  one\ttwo\nhp\t:\t90\t"))["notes"] == "one\ttwo\n"


def test_straight_and_curly_apostrophes_are_one_name():
    players = {"objective": {"escape": "Kael's Pride"}, "ships": [{"name": "Kael\u2019s Pride", "base": "scout_skiff"}]}
    encounter = vehenv.load_encounter({"ruleset": "airship", "players": players, "enemies": {"ships": ["scout_skiff"]}})
    assert view_of(encounter)["sides"]["players"]["objective"] == {"escape": "Kael\u2019s Pride"}


def test_reinforcements_number_on(tmp_path):
    raiders = {"name": "Raider", "base": "scout_skiff"}
    sides = {"players": {"ships": ["dreadnought"]}, "enemies": {"ships": [raiders | {"count": 3}]}}
    battle = vehenv.Battle({"ruleset": "airship", **sides}, seed=0)
    battle.reinforce("enemies", [raiders | {"count": 2}, raiders | {"count": 2}])
    battle.save(tmp_path / "save.json")
    for each in (battle, vehenv.Battle.load(tmp_path / "save.json")):
        assert list(each.view()["ships"])[1:] == [f"Raider {number}" for number in range(1, 8)]
