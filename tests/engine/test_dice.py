"""COM-01 to COM-09: what dice mean, and typing them in."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    SAVES,
    crew_with,
    damaged,
    duel,
    lost,
    needed,
    next_round,
    of_crew,
    preview,
    rolls,
    ship,
)
from vehenv import Battle, InputError


def armed(damage, **foe):
    return duel({"utility": [{"damage": damage}]}, foe)


@pytest.mark.rule("COM-01")
@pytest.mark.parametrize(
    ("damage", "faces", "expected"),
    [("3d6", [1, 4, 6], 11), ("2d8+3", [5, 7], 15), ("2d8-3", [5, 7], 9), ("3d10 x2", [1, 2, 9], 24)],
)
def test_dice_notation(damage, faces, expected):
    battle = armed(damage)
    battle.play("fire", **AT_RAIDER, dice=[15, faces])
    assert lost(battle) == expected


@pytest.mark.rule("COM-01")
@pytest.mark.parametrize(("verb", "faces", "expected"), [("fire", [2, 3], 19), ("overload", [2, 3, 4, 5], 46)])
def test_a_multiplier_covers_added_dice_but_not_the_bonus(verb, faces, expected):
    battle = armed("2d6x3+4")
    battle.play(verb, **AT_RAIDER, dice=[15, faces])
    assert lost(battle) == expected


@pytest.mark.rule("COM-02", "COM-08")
@pytest.mark.parametrize(("dice_sum", "expected"), [(25, 15), (26, 15), (27, 16)])
def test_halving_rounds_down(dice_sum, expected):
    """Airships have no resistance. Their one halving of damage is a Damaged weapon's."""
    battle = duel({"utility": [damaged("standard")]})
    battle.play("fire", **AT_RAIDER, dice=[15, dice_sum])
    assert lost(battle) == expected


@pytest.mark.rule("COM-02")
@pytest.mark.parametrize(("damage", "hull"), [("1d4-9", []), ("1d4", ["plating"])])
def test_damage_never_goes_below_zero(damage, hull):
    battle = armed(damage, hull=hull, current_hp=200)
    battle.play("fire", **AT_RAIDER, dice=[15, 1])
    assert ship(battle, "Raider")["hp"] == 200


@pytest.mark.rule("COM-02")
def test_hp_never_goes_below_zero():
    battle = duel(foe={"current_hp": 3})
    battle.play("fire", **AT_RAIDER, dice=[15, 40])
    assert ship(battle, "Raider")["hp"] == 0


@pytest.mark.rule("COM-02")
def test_healing_stops_at_the_maximum():
    battle = duel({"current_hp": 247})
    battle.play("emergency_repair", dice=[11, 8])
    assert ship(battle)["hp"] == 250


@pytest.mark.rule("COM-03")
@pytest.mark.parametrize(
    ("skill", "d20", "result"), [(5, 6, "failure"), (5, 7, "success"), (11, 1, "success"), (-9, 20, "failure")]
)
def test_a_check_needs_its_dc_and_has_no_special_faces(skill, d20, result):
    battle = duel({"crew": crew_with("pilot", skills={"pilot": skill})})
    (roll,) = rolls(battle.play("evade", dice=[d20]))
    assert (roll.total, roll.against, roll.result) == (d20 + skill, 12, result)


@pytest.mark.rule("COM-03")
@pytest.mark.parametrize(("morale", "d20", "result"), [(9, 1, "success"), (-11, 20, "failure")])
def test_a_save_has_no_special_faces(morale, d20, result):
    battle = duel(foe={"current_hp": 126, "crew": [{"role": "pilot", "skills": {"morale": morale}}]})
    assert rolls(battle.play("fire", **AT_RAIDER, dice=[15, 5, d20]))[-1].result == result


@pytest.mark.rule("COM-04")
@pytest.mark.parametrize(
    ("ac", "dice", "result"),
    [
        (16, [10], "miss"),
        (16, [11, 5], "hit"),
        (2, [1], "miss"),
        (2, [2, 5], "hit"),
        (2, [19, 5], "hit"),
        (40, [19], "miss"),
        (40, [20, 10], "critical"),
    ],
)
def test_an_attack_needs_the_ac_unless_it_is_a_natural_1_or_20(ac, dice, result):
    battle = duel(foe={"ac": ac})
    assert rolls(battle.play("fire", **AT_RAIDER, dice=dice))[0].result == result
    assert (lost(battle) > 0) == (result != "miss")


@pytest.mark.rule("COM-05")
def test_a_critical_hit_rolls_twice_the_dice_and_adds_the_bonus_once(battle):
    roll = needed(battle, "fire", **AT_RAIDER, dice=[20])
    assert (roll.count, roll.sides) == (10, 10)
    battle.play("fire", **AT_RAIDER, dice=[20, 61])
    assert lost(battle) == 66


@pytest.mark.rule("COM-06")
@pytest.mark.parametrize("faces", [[3, 9], [9, 3]])
@pytest.mark.parametrize(("verb", "kept"), [("overload", 9), ("suppress", 3)])
def test_advantage_keeps_the_higher_die_and_disadvantage_the_lower(battle, verb, kept, faces):
    assert rolls(battle.play(verb, **AT_RAIDER, dice=[faces]))[0].natural == kept


@pytest.mark.rule("COM-06")
@pytest.mark.parametrize(("verb", "x", "helped"), [("overload", 13, True), ("suppress", 18, False)])
def test_edges_do_not_stack(verb, x, helped):
    battle = duel(foe={"at": [x, 10]})
    if helped:
        battle.play("attack_run", dice=[20])
    with pytest.raises(InputError, match="impossible"):
        battle.play(verb, **AT_RAIDER, dice=[[2, 3, 4]])
    assert rolls(battle.play(verb, **AT_RAIDER, dice=[[2, 3]]))[0].natural == (3 if helped else 2)


@pytest.mark.rule("COM-06")
@pytest.mark.parametrize("verb", ["fire", "overload", "suppress"])
def test_any_mix_of_advantage_and_disadvantage_gives_one_die(verb):
    battle = duel(foe={"at": [18, 10]})
    battle.play("attack_run", dice=[20])
    assert preview(battle, verb, **AT_RAIDER).edge is None


@pytest.mark.rule("COM-07")
@pytest.mark.parametrize(("dice", "hp"), [([11, 10, 1, 9], 21), ([10, 10], 30), ([9, 10], 30)])
def test_only_the_higher_total_wins_a_contest(dice, hp):
    battle = duel({"utility": ["boarding_tools"]}, {"at": [11, 10]})
    battle.play("board", hardpoint="boarding tools", ship="Raider", dice=dice)
    assert of_crew(battle, "hp", "Raider") == [hp, 30, 30, 30, 30]
    assert of_crew(battle, "hp") == [30] * 5


@pytest.mark.rule("COM-09")
def test_rolls_come_in_order_attack_damage_then_saves_by_crew_index():
    battle = duel(foe={"current_hp": 130})
    events = [event for event in battle.play("fire", **AT_RAIDER, dice=[15, 30, 11, 12, 13, 14, 16]) if event.roll]
    assert [(event.ship, event.member, event.roll.natural) for event in events] == [
        ("Wayfarer", "Gunner 1", 15),
        ("Wayfarer", "Gunner 1", 30),
        ("Raider", "Captain", 11),
        ("Raider", "Pilot", 12),
        ("Raider", "Gunner 1", 13),
        ("Raider", "Gunner 2", 14),
        ("Raider", "Engineer", 16),
    ]


@pytest.mark.rule("COM-09")
def test_rolls_after_a_prompt_belong_to_its_answer():
    battle = duel(foe={"hull": [damaged("armor")]})
    with pytest.raises(InputError, match="too many"):
        battle.play("called_shot", **AT_RAIDER, hardpoint="armor", dice=[15, 11, *SAVES])
    battle.play("called_shot", **AT_RAIDER, hardpoint="armor", dice=[15, 11])
    assert [roll.natural for roll in rolls(battle.play("brace", dice=[2, *SAVES]))] == [2, *SAVES]


@pytest.mark.rule("COM-09")
def test_rolls_that_open_a_round_belong_to_the_preceding_end_turn():
    battle = duel(options={"initiative_mode": "each_round"})
    battle.play("end_turn", dice=[])
    assert needed(battle, "end_turn").purpose == "initiative"


@pytest.mark.rule("COM-09")
@pytest.mark.parametrize("dice", [[0], [21], [15, 4], [15, 51], [15, [1, 2, 3]], [15, [1, 1, 1, 1, 11]], [2, 30]])
def test_impossible_or_spare_dice_are_refused_and_change_nothing(battle, dice):
    before = battle.view()
    with pytest.raises(InputError):
        battle.play("fire", **AT_RAIDER, dice=dice)
    assert battle.view() == before


@pytest.mark.rule("COM-09")
def test_a_missing_roll_is_asked_for_and_changes_nothing(battle):
    before = battle.view()
    roll = needed(battle, "fire", **AT_RAIDER, dice=[15])
    assert (roll.count, roll.sides, roll.purpose, roll.ship) == (5, 10, "damage", "Wayfarer")
    assert battle.view() == before


@pytest.mark.rule("COM-09")
def test_the_seed_fixes_the_dice(battle):
    def luck(seed):
        played = Battle(battle.encounter, seed=seed)
        for _ in range(6):
            played.play("take_cover")
            next_round(played)
        return [roll.natural for roll in rolls(played.log)]

    assert luck(7) == luck(7) != luck(8)
