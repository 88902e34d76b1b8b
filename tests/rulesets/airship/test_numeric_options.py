"""COM-38: every number that an airship rule fixes can be changed."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    HULL,
    SAVES,
    asked,
    bonus,
    damaged,
    destroyed,
    duel,
    lost,
    needed,
    of_crew,
    preview,
    refusal,
    rolls,
    ship,
    sky,
)
from vehenv import InputError

pytestmark = pytest.mark.rule("COM-38")

CHECKS = {
    "command": {"crew": "pilot"},
    "target_lock": {"ship": "Raider"},
    "rally": {"mode": "hp"},
    "emergency_orders": {},
    "repair": {"hardpoint": HULL},
    "boost": {"crew": "pilot"},
    "emergency_repair": {},
    "evade": {},
    "attack_run": {},
    "take_cover": {},
    "redline": {},
}
MOUNTS = ["light", "standard", "heavy", "siege"]
BOARD = {"hardpoint": 2, "ship": "Raider"}


def dcs(**options):
    battle = duel({"hull": [damaged("plating")]}, options=options)
    found = {verb: preview(battle, verb, **parameters).against for verb, parameters in CHECKS.items()}
    battle.play("called_shot", **AT_RAIDER, hardpoint=HULL, dice=[15, 11])
    found["brace"] = rolls(battle.play("brace", dice=[20]))[0].against
    return found | {"morale": rolls(battle.improvise(ship="Raider", damage=125))[0].against}


def plating_or_shielding(battle):
    battle.play("end_turn")
    battle.play("fire", weapon=0, ship="Wayfarer", dice=[19, 25])
    return 30 - lost(battle, "Wayfarer")


@pytest.mark.parametrize("name", [*CHECKS, "brace", "morale"])
def test_each_dc_is_its_own_option(name):
    assert dcs(**{f"{name}_dc": 17}) == dcs() | {name: 17}


@pytest.mark.parametrize(("d20", "worsens"), [(16, False), (17, True)])
def test_hardpoint_check_dc(d20, worsens):
    battle = duel(options={"hardpoint_check_dc": 17})
    battle.play("redline", dice=[2, d20])
    assert bool(asked(battle)) == worsens


@pytest.mark.parametrize(
    ("option", "verb", "parameters", "before", "result"),
    [
        ("hazard_dice", "step", {"dir": "n"}, [], lambda battle: 200 - ship(battle)["hp"]),
        ("rally_dice", "rally", {"mode": "hp"}, [20], lambda battle: of_crew(battle, "temporary_hp")[0]),
        ("emergency_repair_dice", "emergency_repair", {}, [20], lambda battle: ship(battle)["hp"] - 200),
        ("board_dice", "board", BOARD, [20, 1, 1], lambda battle: 30 - of_crew(battle, "hp", "Raider")[0]),
        (
            "board_damaged_dice",
            "board",
            BOARD | {"hardpoint": 3},
            [20, 1, 1],
            lambda battle: 30 - of_crew(battle, "hp", "Raider")[0],
        ),
    ],
)
def test_dice_options(option, verb, parameters, before, result):
    own = {"current_hp": 200, "utility": ["boarding_tools", damaged("boarding_tools")]}
    battle = duel(own, {"at": [11, 10]}, map=sky({(10, 9): "!"}), options={option: "3d12+4"})
    battle.play(verb, **parameters, dice=[*before, [12, 1, 2]])
    assert result(battle) == 19


@pytest.mark.parametrize("mount", MOUNTS)
def test_a_mounts_dice_and_range(mount):
    def armed(gap):
        own, options = (
            {"class": "sky_fortress", "utility": MOUNTS},
            {f"{mount}_dice": "3d12+4", f"{mount}_range": "2/3"},
        )
        return duel(own, {"at": [10 + gap, 10]}, options=options)

    shot = {"weapon": mount, "ship": "Raider"}
    assert [preview(armed(gap), "fire", **shot).edge for gap in (2, 3)] == [None, "disadvantage"]
    assert [each for each in MOUNTS if refusal(armed(4), "fire", weapon=each, ship="Raider")] == [mount]
    battle = armed(2)
    battle.play("fire", **shot, dice=[15, [12, 1, 2]])
    assert lost(battle) == 19


@pytest.mark.parametrize(
    ("option", "verb", "parameters", "gain"),
    [
        ("boost_bonus", "boost", {"crew": "pilot"}, lambda battle: bonus(preview(battle, "take_cover"))),
        ("take_cover_bonus", "take_cover", {}, lambda battle: ship(battle)["ac"] - 16),
        ("redline_bonus", "redline", {}, lambda battle: ship(battle)["speed"] - 7),
    ],
)
def test_bonus_options(option, verb, parameters, gain):
    battle = duel(options={option: 6})
    battle.play(verb, **parameters, dice=[11])
    assert gain(battle) == 6


@pytest.mark.parametrize(
    ("option", "slot", "module", "effect"),
    [
        ("armor_effect", "hull", "armor", lambda battle: ship(battle)["ac"] - 18),
        ("plating_effect", "hull", "plating", plating_or_shielding),
        ("shielding_effect", "hull", "shielding", plating_or_shielding),
        ("thrusters_effect", "engine", "thrusters", lambda battle: ship(battle)["speed"] - 6),
        ("fins_effect", "engine", "fins", lambda battle: bonus(preview(battle, "take_cover"))),
        ("propulsion_effect", "engine", "propulsion", lambda battle: ship(battle)["speed"] - 6),
        ("propulsion_redline_effect", "engine", "propulsion", lambda battle: bonus(preview(battle, "redline"))),
        (
            "sensors_effect",
            "utility",
            "sensors",
            lambda battle: bonus(preview(battle, "target_lock", ship="Raider")) - 5,
        ),
        (
            "support_system_effect",
            "utility",
            "support_system",
            lambda battle: bonus(preview(battle, "emergency_repair")),
        ),
    ],
)
def test_module_effects(option, slot, module, effect):
    fitted = [{"class": "battlecruiser", slot: [each]} for each in (module, damaged(module), destroyed(module))]
    assert [effect(duel(own, options={option: [9, 7, 5]})) for own in fitted] == [9, 7, 5]


def test_overload_dice():
    assert needed(duel(options={"overload_dice": 4}), "overload", **AT_RAIDER, dice=[15]).count == 9


def test_engines_out_speed_percent():
    assert ship(duel({"engine": [destroyed("fins")]}, options={"engines_out_speed_percent": 80}))["speed"] == 5


def test_mount_matchup_bonus():
    battle = duel({"utility": ["light"]}, options={"mount_matchups": True, "mount_matchup_bonus": 6})
    assert bonus(preview(battle, "fire", **AT_RAIDER)) == 11


def test_siege_limit():
    battle = duel({"class": "dreadnought", "utility": ["siege"] * 2}, options={"siege_limit": 2})
    assert len(ship(battle)["weapons"]) == 2
    assert not any("AIR-36" in warning.cause for warning in battle.encounter.warnings)
    battle = duel({"class": "dreadnought", "utility": ["siege"] * 3}, options={"siege_limit": 2})
    assert len(ship(battle)["weapons"]) == 3
    assert [each.key for each in battle.encounter.warnings if "AIR-36" in each.cause] == ["players.ships[0].utility[2]"]


@pytest.mark.parametrize(("x", "rule"), [(13, None), (14, "AIR-42")])
def test_board_range(x, rule):
    battle = duel({"utility": ["boarding_tools"]}, {"at": [x, 10]}, options={"board_range": 3})
    assert refusal(battle, "board", **BOARD) == rule


@pytest.mark.parametrize(("damage", "saves"), [(49, []), (50, SAVES)])
def test_morale_hp_percent(damage, saves):
    events = duel(options={"morale_hp_percent": 80}).improvise(ship="Raider", damage=damage)
    assert len(rolls(events)) == len(saves)


def test_the_numbers_of_a_class():
    options = {"class_hp": [1, 333, 1, 1, 1, 1], "class_ac": [1, 12, 1, 1, 1, 1], "class_speed": [1, 9, 1, 1, 1, 1]}
    options |= {"class_hull_slots": [1, 2, 2, 2, 3, 4], "class_engine_slots": [1, 3, 1, 2, 2, 2]}
    seen = ship(duel(options=options))
    assert (seen["max_hp"], seen["ac"], seen["speed"], len(seen["hardpoints"])) == (333, 12, 9, 2 + 3 + 2)
    with pytest.raises(InputError, match="utility"):
        duel(options={"class_utility_slots": [1] * 6})
