"""COM-18, COM-19 and COM-43: members, their skills and their loss."""

import pytest

from tests.scenes import AT_RAIDER, bonus, crew_with, duel, of_crew, preview, refusal, rolls, ship, verbs
from vehenv import Battle, InputError

BOARD = {"hardpoint": "boarding tools", "ship": "Raider"}
COMMAND = {"crew": "pilot"}


@pytest.mark.rule("COM-18")
@pytest.mark.parametrize(
    ("tier", "ability", "skill", "hp"),
    [("green", 1, 3, 12), ("regular", 3, 5, 30), (None, 3, 5, 30), ("veteran", 4, 7, 55), ("elite", 5, 9, 80)],
)
def test_a_tier_sets_ability_skill_and_hp(tier, ability, skill, hp):
    battle = duel({"tier": tier})
    assert of_crew(battle, "hp") == [hp] * 5
    assert bonus(preview(battle, "rally", mode="hp")) == ability
    assert bonus(preview(battle, "fire", **AT_RAIDER)) == bonus(preview(battle, "evade")) == skill


@pytest.mark.rule("COM-18")
@pytest.mark.parametrize(
    ("keys", "attack", "hp"),
    [
        ({"tier": "elite"}, 9, 80),
        ({"ability": -1}, 2, 55),
        ({"ability": 0, "proficiency": 0}, 0, 55),
        ({"proficiency": 6}, 10, 55),
        ({"hp": 41, "level": 3}, 7, 41),
        ({"ability": 1, "skills": {"attack": 12}}, 12, 55),
    ],
)
def test_a_members_own_figures_override_the_tier(keys, attack, hp):
    battle = duel({"tier": "veteran", "crew": crew_with("gunner", **keys)})
    assert [bonus(preview(battle, "fire", by=by, **AT_RAIDER)) for by in ("Gunner 1", "Gunner 2")] == [attack, 7]
    assert of_crew(battle, "hp") == [55, 55, hp, 55, 55]


@pytest.mark.rule("COM-19")
def test_a_member_at_0_hp_is_out_for_the_battle():
    battle = duel({"utility": ["boarding_tools"]}, {"at": [11, 10], "crew": crew_with("captain", hp=10)})
    battle.play("board", **BOARD, dice=[20, 1, 1, 24])
    battle.play("end_turn")
    assert of_crew(battle, "hp", "Raider")[0] == 0
    assert refusal(battle, "rally", mode="hp") == "COM-19"
    assert not any("Captain" in (order.by, order.crew) for order in battle.orders())
    assert "fire" in verbs(battle)


@pytest.mark.rule("COM-19")
def test_a_ship_with_no_crew_left_is_disabled():
    battle = duel({"utility": ["boarding_tools"]}, {"at": [11, 10], "crew": [{"role": "captain", "hp": 4}]})
    battle.play("board", **BOARD, dice=[20, 1, 1, 4])
    assert (ship(battle, "Raider")["status"], ship(battle, "Raider")["hp"]) == ("disabled", 250)
    assert battle.winner == "players"


@pytest.mark.rule("COM-43")
@pytest.mark.parametrize(
    ("role", "skills", "verb", "parameters", "expected"),
    [
        ("gunner", {"attack": 8}, "fire", AT_RAIDER, 8),
        ("gunner", {"attack": 8}, "board", BOARD, 8),
        ("gunner", {"athletics": 8, "acrobatics": 8, "save": 8, "insight": 8}, "board", BOARD, 5),
        *[("pilot", {name: 8}, "evade", {}, 8) for name in ("pilot", "piloting", "vehicle", "dexterity")],
        ("pilot", {"dexterity": 2, "vehicle": 8}, "attack_run", {}, 8),
        ("pilot", {"dexterity": 8, "vehicle": 2}, "attack_run", {}, 8),
        ("captain", {"persuasion": 8, "intimidation": 2}, "command", COMMAND, 8),
        ("captain", {"persuasion": 2, "intimidation": 8}, "command", COMMAND, 8),
        ("captain", {"persuasion": 2}, "command", COMMAND, 2),
        ("captain", {"perception": 8}, "target_lock", {"ship": "Raider"}, 8),
        ("captain", {"use_computer": 8, "computer_use": 8}, "target_lock", {"ship": "Raider"}, 5),
        ("captain", {"charisma": 8}, "rally", {"mode": "hp"}, 8),
        ("captain", {"persuasion": 8}, "rally", {"mode": "hp"}, 3),
        ("engineer", {"mechanics": 8}, "emergency_repair", {}, 0),
    ],
)
def test_each_skill_total_feeds_its_own_rolls(role, skills, verb, parameters, expected):
    own = {"utility": ["standard", "boarding_tools"], "crew": crew_with(role, skills=skills)}
    assert bonus(preview(duel(own, {"at": [11, 10]}), verb, **parameters)) == expected


@pytest.mark.rule("COM-43")
@pytest.mark.parametrize("name", ["mechanics", "engineering"])
def test_mechanics_counts_when_flat_checks_add_skill(name):
    battle = duel({"crew": crew_with("engineer", skills={name: 8})}, options={"flat_checks_add_skill": True})
    assert bonus(preview(battle, "emergency_repair")) == 8


@pytest.mark.rule("COM-43")
def test_the_defending_captain_uses_attack():
    foe = {"at": [11, 10], "crew": crew_with("captain", skills={"attack": 8})}
    _, defence = rolls(duel({"utility": ["boarding_tools"]}, foe).play("board", **BOARD, dice=[1, 10]))
    assert defence.total == 18


@pytest.mark.rule("COM-43")
def test_morale_and_initiative_replace_ability():
    loaded = duel({"crew": crew_with("pilot", skills={"morale": 7, "initiative": -2})}).encounter
    battle = Battle(loaded, dice=[10, 10])
    assert [roll.total for roll in rolls(battle.log)] == [8, 13]
    assert [bonus(roll) for roll in rolls(battle.improvise(ship="Wayfarer", damage=125))] == [3, 7, 3, 3, 3]


@pytest.mark.rule("COM-43")
def test_ship_modifiers_add_to_a_skill_total():
    battle = duel({"utility": ["standard", "sensors"], "crew": crew_with("gunner", skills={"attack": 8})})
    assert bonus(preview(battle, "fire", **AT_RAIDER)) == 10


@pytest.mark.rule("COM-43")
def test_other_skills_are_refused():
    with pytest.raises(InputError, match="stealth"):
        duel({"crew": crew_with("pilot", skills={"stealth": 4})})
