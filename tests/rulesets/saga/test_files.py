"""Saga encounter files: the example, and words that belong to another ruleset."""

import hashlib
from pathlib import Path

import pytest

from tests.rulesets.saga.scenes import figures
from tests.scenes import begin, bonus, encounter, of_crew, preview, refusal, ship
from vehenv import InputError, load_encounter

BLOCKADE_RUN = Path(__file__).parents[3] / "configs" / "encounters" / "blockade-run.yaml"
STATS = ("size", "hp", "ac", "shields", "speed", "max_velocity", "strength", "dexterity")
PLAIN = {"saga": {"base": "speeder"}, "airship": {"base": "scout_skiff"}}


@pytest.fixture
def blockade():
    return begin(load_encounter(BLOCKADE_RUN))


def test_the_blockade_run_is_the_file_as_it_was_given():
    digest = hashlib.sha256(BLOCKADE_RUN.read_bytes()).hexdigest()
    assert digest == "9ed713c915b39c6cee5357552405ff9d36d63c8f1b85148e40937e4f75436624"


def test_the_blockade_runs_setting(blockade):
    view = blockade.view()
    assert (view["name"], view["ruleset"], view["scale"], view["map"]) == ("Blockade run", "saga", "space", [60, 16])
    assert view["sides"]["players"] == {"objective": {"escape": "Lucky Star"}, "home_edge": "east"}
    assert {name: each["at"] for name, each in view["ships"].items()} == {
        "Lucky Star": [1, 8],
        "Picket 1": [30, 7],
        "Picket 2": [30, 9],
        "Picket 3": [29, 7],
        "Customs cutter": [30, 8],
    }
    assert refusal(blockade, "recover") is None


def test_the_blockade_runner(blockade):
    assert figures(blockade, *STATS, name="Lucky Star") == ("colossal", 120, 14, 20, 4, 24, 10, 1)
    assert dict(zip(*(of_crew(blockade, key, "Lucky Star") for key in ("name", "roles")), strict=True)) == {
        "Dax": ["pilot", "commander"],
        "Moro": ["copilot", "gunner"],
        "Ilsa": ["gunner"],
        "R9": ["system_operator", "chief_engineer"],
    }
    assert [weapon["gunner"] for weapon in ship(blockade, "Lucky Star")["weapons"]] == ["Moro", "Ilsa"]
    assert [skills["attack"] for skills in of_crew(blockade, "skills", "Lucky Star")] == [7, 5, 7, 5]
    assert [bonus(preview(blockade, verb)) for verb in ("increase_speed", "recharge", "recover")] == [7, 10, 9]


def test_the_blockade(blockade):
    assert figures(blockade, *STATS, name="Picket 3") == ("huge", 90, 16, 0, 6, 36, 6, 4)
    assert figures(blockade, *STATS, name="Customs cutter") == ("colossal", 140, 13, 15, 3, 18, 11, 0)
    (gun,) = ship(blockade, "Customs cutter")["weapons"]
    assert (gun["name"], gun["damage"], gun["range"], gun["gunner"]) == ("Deck gun", "5d10", "5/10", "Gunner")
    assert of_crew(blockade, "name", "Customs cutter") == ["Pilot", "Gunner", "System Operator"]


def test_the_runner_wins_by_leaving_the_east_edge(blockade):
    """It flies along y = 4, clear of a blockade that does nothing."""
    blockade.play("move", square=[5, 4])
    for x in (21, 37, 53, 59):
        for _ in blockade.view()["ships"]:
            blockade.play("end_turn")
        blockade.play("all_out", dir="e")
        blockade.play("move", square=[x, 4])
    blockade.play("escape")
    assert blockade.winner == "players"


@pytest.mark.parametrize(
    ("ruleset", "own", "options", "kind", "owner"),
    [
        ("saga", {"hull": ["armor"]}, {}, "key", "airship"),
        ("saga", {"class": "dreadnought"}, {}, "key", "airship"),
        ("saga", {}, {"morale_dc": 12}, "option", "airship"),
        ("saga", {"crew": ["captain"]}, {}, "role", "airship"),
        ("saga", {"base": "War Brigantine"}, {}, "stock ship", "airship"),
        ("airship", {"max_velocity": 30}, {}, "key", "saga"),
        ("airship", {"crew": [{"role": "pilot", "specialist": True}]}, {}, "key", "saga"),
        ("airship", {}, {"Track Recovery": True}, "option", "saga"),
        ("airship", {"crew": ["system operator"]}, {}, "role", "saga"),
        ("airship", {"base": "light_freighter"}, {}, "stock ship", "saga"),
    ],
)
def test_a_word_of_another_ruleset_is_named_as_such(ruleset, own, options, kind, owner):
    cause = rf"this {kind} belongs to the .*{owner}.* rules, and this encounter's ruleset is {ruleset}"
    with pytest.raises(InputError, match=cause):
        encounter([PLAIN[ruleset] | own], [PLAIN[ruleset]], ruleset=ruleset, options=options)


@pytest.mark.parametrize(
    ("own", "options", "hint"),
    [
        ({"sheilds": 10}, {}, "shields"),
        ({}, {"track_recovry": True}, "track_recovery"),
        ({"crew": ["comander"]}, {}, "commander"),
        ({"base": "corvete"}, {}, "corvette"),
        ({"specialist": True}, {}, "no such key"),
    ],
)
def test_a_slip_of_the_pen_is_not_blamed_on_another_ruleset(own, options, hint):
    with pytest.raises(InputError, match=hint) as caught:
        encounter([PLAIN["saga"] | own], [PLAIN["saga"]], ruleset="saga", options=options)
    assert "belongs to" not in str(caught.value)
