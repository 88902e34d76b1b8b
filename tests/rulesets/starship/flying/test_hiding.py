"""Hiding and scanning. The plain vehicle has Senses 14, so a d20 of 8 hides from it."""

import pytest

from tests.rulesets.starship.scenes import RESERVE, armed, craft, duel, raider, told, turn_of
from tests.scenes import AT_RAIDER, AT_WAYFARER, asked, bonus, lost, preview, refusal, ship, sky

STEALTH = {"traits": ["stealth"]}


def hidden(own=None, foe=None, d20=13, **keys):
    battle = duel(STEALTH | (own or {}), foe, **keys)
    battle.play("hide", dice=[d20])
    assert ship(battle)["hidden"]
    return battle


@pytest.mark.rule("STR-70")
@pytest.mark.parametrize(
    ("own", "terrain", "enemies", "rule"),
    [
        ({}, {}, [], "STR-70"),
        (STEALTH, {}, [], None),
        ({}, {(10, 10): "~"}, [], None),
        ({}, {(11, 10): "~"}, [], "STR-70"),
        ({}, {(11, 10): "#"}, [], None),
        ({}, {(11, 10): "#"}, [craft("Escort", [10, 20])], "STR-70"),
        (STEALTH, {}, [craft("Escort", [10, 10])], "STR-71"),
    ],
)
def test_hiding_needs_stealth_a_cloud_or_no_enemy_line_of_fire(own, terrain, enemies, rule):
    assert refusal(duel(own, enemies=enemies, map=sky(terrain)), "hide") == rule


@pytest.mark.rule("STR-70", "STR-111")
@pytest.mark.parametrize(("d20", "hides"), [(11, False), (12, True)])
def test_the_check_must_be_above_every_enemys_senses(d20, hides):
    battle = duel(STEALTH, enemies=[craft("Picket", [30, 30], "cruiser")])
    battle.play("hide", dice=[d20])
    assert (ship(battle)["hidden"], lost(battle, "Wayfarer")) == (hides, 0)


@pytest.mark.rule("STR-111")
def test_a_ship_that_is_not_hiding_is_detected_anywhere():
    battle = duel({"base": "frigate", "at": [0, 0]}, STEALTH | {"at": [31, 31]}, map=sky({(31, 31): "~"}))
    assert refusal(battle, "fire", **AT_RAIDER) is None


@pytest.mark.rule("STR-71")
def test_a_hidden_ship_cannot_be_targeted_but_an_area_catches_it():
    battle = hidden(foe=armed("laser", "missile", "tractor"))
    turn_of(battle, "Raider")
    orders = {"fire": 0, "lock": 1, "tractor": 2}
    assert {refusal(battle, verb, weapon=weapon, ship="Wayfarer") for verb, weapon in orders.items()} == {"COM-33"}
    battle.play("fire_area", weapon=1, square=[10, 10], dice=[15, 10, 1])
    assert (lost(battle, "Wayfarer"), ship(battle)["hidden"]) == (18, True)


@pytest.mark.rule("STR-71")
@pytest.mark.parametrize(
    ("verb", "parameters"), [("fire", AT_RAIDER), ("autofire_area", {"weapon": 0, "square": [12, 10]})]
)
def test_a_hidden_ship_attacks_with_advantage_and_is_revealed(verb, parameters):
    battle = hidden(armed("medium blaster"))
    turn_of(battle, "Wayfarer")
    assert preview(battle, verb, **parameters).edge == "advantage"
    assert "Wayfarer is revealed, at [10, 10]." in told(battle.play(verb, **parameters, dice=[2]))


@pytest.mark.rule("STR-71")
def test_scanning_reveals_the_scanner():
    battle = hidden({"crew": ["operator", "droid"]})
    battle.play("scan", by="droid", dice=[2])
    assert not ship(battle)["hidden"]


@pytest.mark.rule("STR-71", "STR-81")
@pytest.mark.parametrize("mover", ["Wayfarer", "Raider"])
def test_sharing_a_square_with_an_enemy_reveals(mover):
    battle = hidden()
    turn_of(battle, mover)
    battle.play("move", square=[12 if mover == "Wayfarer" else 10, 10])
    assert (ship(battle)["hidden"], asked(battle)[0]) == (False, "dogfight")


@pytest.mark.rule("STR-71")
def test_blocking_a_step_reveals_and_the_step_is_lost():
    battle = hidden({"base": "corvette"}, {"base": "corvette", "at": [11, 10]}, 20)
    turn_of(battle, "Raider")
    battle.play("step", dir="w", dice=[])
    assert (ship(battle)["hidden"], raider(battle)["at"], raider(battle)["movement_left"]) == (False, [11, 10], 2)


@pytest.mark.rule("STR-71")
@pytest.mark.parametrize("traits", [[], ["stealth"]])
@pytest.mark.parametrize(("mover", "sign", "square"), [("Wayfarer", "~", [10, 9]), ("Raider", "#", [12, 6])])
def test_losing_cover_reveals_a_ship_without_stealth(traits, mover, sign, square):
    battle = hidden({"traits": traits}, map=sky({(10 if sign == "~" else 11, 10): sign}))
    turn_of(battle, mover)
    battle.play("move", square=square)
    assert ship(battle)["hidden"] == bool(traits)


@pytest.mark.rule("STR-70", "STR-71")
def test_a_hidden_enemys_line_of_fire_counts_only_once_it_is_revealed():
    battle = hidden(map=sky({(0, 0): "#"}))
    turn_of(battle, "Raider")
    battle.play("hide", dice=[20])
    turn_of(battle, "Wayfarer")
    assert raider(battle)["hidden"]
    battle.play("scan", dice=[1])
    assert not raider(battle)["hidden"]


@pytest.mark.rule("STR-71")
def test_a_ship_that_escapes_is_no_longer_hidden():
    battle = hidden({"at": [0, 10]}, allies=RESERVE)
    battle.play("escape")
    turn_of(battle, "Raider")
    assert (battle.facts("dodge")["hidden_enemies"], refusal(battle, "fire", **AT_WAYFARER)) == (0, "COM-28")


@pytest.mark.rule("STR-112")
@pytest.mark.parametrize(("d20", "found"), [(12, False), (13, True)])
def test_a_scan_reveals_ships_whose_hide_total_it_reaches(d20, found):
    battle = hidden()
    turn_of(battle, "Raider")
    roll = preview(battle, "scan")
    assert (bonus(roll), roll.edge) == (5 + 2, "advantage")
    battle.play("scan", dice=[d20])
    assert ship(battle)["hidden"] != found


@pytest.mark.rule("STR-113")
def test_scanning_raises_senses_against_the_scanner_for_one_round():
    battle = duel(STEALTH | {"crew": ["operator", "droid"]})
    battle.play("scan", by="droid")
    assert preview(battle, "hide").against == 14 + 5 + 1
    turn_of(battle, "Wayfarer")
    assert preview(battle, "hide").against == 14 + 1
