"""COM-20 to COM-27 and COM-42: initiative, actions, reactions and how long effects last."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    AT_WAYFARER,
    CREW,
    HULL,
    asked,
    bonus,
    crew_with,
    duel,
    encounter,
    fleets,
    frigate,
    next_round,
    of_crew,
    preview,
    refusal,
    ship,
    state,
    verbs,
)
from vehenv import Battle

SECOND_SHOT = {"weapon": 1, "ship": "Raider"}


def strike_hull_slot(battle, weapon=0):
    """A Called Shot that hits Raider, and whose Hardpoint Check shows 11."""
    battle.play("called_shot", weapon=weapon, ship="Raider", hardpoint=HULL, dice=[15, 11])


@pytest.mark.rule("COM-20")
@pytest.mark.parametrize(
    ("dice", "order"),
    [
        ([3, 18, 9, 12], "BDCA"),
        ([10, 10, 15, 2, 1, 20], "CBAD"),
        ([10, 10, 15, 2, 7, 7, 9, 8], "CABD"),
        ([10, 10, 10, 2, 5, 9, 5, 1, 2], "BCAD"),
    ],
)
def test_the_highest_initiative_goes_first_and_ties_reroll_among_themselves(dice, order):
    battle = Battle(encounter([frigate("A"), frigate("B")], [frigate("C"), frigate("D")]), dice=dice)
    turns = []
    for _ in range(8):
        turns.append((battle.view()["round"], battle.view()["active"]))
        battle.play("end_turn", dice=[])
    assert turns == [(number, name) for number in (1, 2) for name in order]


@pytest.mark.rule("COM-20")
def test_a_tie_is_between_totals():
    loaded = duel({"crew": crew_with("pilot", ability=5)}).encounter
    assert Battle(loaded, dice=[10, 10]).deciding == "Wayfarer"
    assert Battle(loaded, dice=[10, 12, 1, 20]).deciding == "Raider"


@pytest.mark.rule("COM-21")
@pytest.mark.parametrize("direction", [1, -1])
def test_the_crew_act_in_any_order_until_end_turn(battle, direction):
    orders = [("fire", AT_RAIDER), ("evade", {}), ("emergency_repair", {}), ("rally", {"mode": "hp"})]
    for verb, parameters in [*orders, ("fire", SECOND_SHOT)][::direction]:
        battle.play(verb, **parameters, dice=[2])
    battle.play("move", square=[3, 10])
    assert (battle.deciding, verbs(battle)) == ("Wayfarer", {"end_turn", "surrender"})
    battle.play("end_turn")
    assert battle.deciding == "Raider"


@pytest.mark.rule("COM-22")
def test_a_member_has_one_action_a_turn_and_nothing_carries_over(battle):
    """Airships have no bonus actions."""
    next_round(battle)
    assert ship(battle)["movement_left"] == 7
    for _ in range(2):
        battle.play("fire", by="Gunner 1", **AT_RAIDER, dice=[2])
        assert refusal(battle, "fire", by="Gunner 1", **SECOND_SHOT) == "COM-22"
        assert refusal(battle, "fire", by="Gunner 2", **SECOND_SHOT) is None
        next_round(battle)


@pytest.mark.rule("COM-22")
def test_a_reaction_is_there_from_the_start_and_returns_with_the_ships_own_turn():
    battle = fleets([frigate("Wayfarer", [10, 10]), frigate("Consort", [10, 11])], [frigate("Raider", [13, 10])])
    strike_hull_slot(battle)
    battle.play("brace", dice=[2])
    battle.play("end_turn")
    battle.play("called_shot", **AT_RAIDER, hardpoint=1, dice=[15, 11])
    assert (asked(battle), state(battle, 1, "Raider")) == (None, "damaged")
    battle.play("end_turn")
    battle.play("redline", dice=[2, 11])
    assert asked(battle) == ("brace", "Raider", "Engineer")


@pytest.mark.rule("COM-22")
def test_actions_reactions_and_movement_are_separate(battle):
    battle.play("emergency_repair", dice=[2])
    battle.play("redline", dice=[2, 11])
    battle.play("brace", dice=[11])
    assert ship(battle)["movement_left"] == 7
    next_round(battle)
    battle.play("redline", dice=[2, 11])
    battle.play("brace", dice=[11])
    assert refusal(battle, "emergency_repair") is None


@pytest.mark.rule("COM-23")
def test_a_trigger_suspends_play_until_it_is_answered(battle):
    strike_hull_slot(battle)
    assert (battle.view()["active"], battle.deciding) == ("Wayfarer", "Raider")
    assert (verbs(battle), state(battle, HULL, "Raider")) == ({"brace", "pass"}, "healthy")
    for verb, parameters in (("end_turn", {}), ("step", {"dir": "n"}), ("fire", SECOND_SHOT), ("evade", {})):
        assert refusal(battle, verb, **parameters) == "COM-23"
    battle.play("pass", dice=[])
    assert (battle.deciding, state(battle, HULL, "Raider")) == ("Wayfarer", "damaged")


@pytest.mark.rule("COM-23", "COM-42")
def test_a_trigger_prompts_each_eligible_member_once_by_crew_index():
    """No airship order outside a prompt is free, so this is all of COM-42 that applies."""
    crew = [{"name": name, "role": "engineer", "current_hp": hp} for name, hp in zip("ZYXW", (9, 0, 9, 9), strict=True)]
    battle = duel(foe={"crew": ["pilot", *crew]})
    strike_hull_slot(battle)
    for name in "ZXW":
        assert asked(battle) == ("brace", "Raider", name)
        battle.play("pass")
    assert asked(battle) is None
    assert all(of_crew(battle, "has_reaction", "Raider"))
    strike_hull_slot(battle, weapon=1)
    assert asked(battle) == ("brace", "Raider", "Z")


@pytest.mark.rule("COM-23")
def test_there_is_no_prompt_if_nothing_is_legal():
    battle = duel(foe={"crew": CREW[:-1]})
    strike_hull_slot(battle)
    assert (asked(battle), state(battle, HULL, "Raider")) == (None, "damaged")
    assert refusal(battle, "brace") == "COM-23"


@pytest.mark.rule("COM-24")
@pytest.mark.parametrize("first", ["fire", "suppress", "overload"])
def test_a_weapon_fires_once_a_turn(battle, first):
    battle.play(first, **AT_RAIDER, dice=[2])
    assert {order.weapon for order in battle.orders()} == {None, 1}
    assert refusal(battle, "fire", by="Gunner 2", **AT_RAIDER) == "COM-24"
    next_round(battle)
    assert refusal(battle, "fire", by="Gunner 2", **AT_RAIDER) is None


@pytest.mark.rule("COM-25")
def test_an_effect_for_a_round_ends_with_the_ships_next_turn_and_not_with_the_round(battle):
    battle.play("end_turn")
    battle.play("take_cover", dice=[11])
    battle.play("end_turn")
    assert (battle.view()["round"], preview(battle, "fire", **AT_RAIDER).against) == (2, 18)
    battle.play("end_turn")
    assert ship(battle, "Raider")["ac"] == 16


@pytest.mark.rule("COM-26")
def test_a_next_roll_effect_waits_for_that_roll_and_does_not_stack(battle):
    for _ in range(2):
        battle.play("command", crew="Gunner 1", dice=[20])
        battle.play("attack_run", dice=[20])
        next_round(battle)
    next_round(battle)
    assert preview(battle, "fire", **AT_RAIDER).edge == "advantage"
    battle.play("fire", **AT_RAIDER, dice=[2])
    next_round(battle)
    assert preview(battle, "fire", **AT_RAIDER).edge is None


@pytest.mark.rule("COM-26")
def test_a_roll_spends_an_effect_even_when_it_cancels_out(battle):
    battle.play("evade", dice=[20])
    battle.play("end_turn")
    battle.play("attack_run", dice=[20])
    battle.play("fire", **AT_WAYFARER, dice=[2])
    assert preview(battle, "overload", weapon=1, ship="Wayfarer").edge == "advantage"
    assert preview(battle, "suppress", weapon=1, ship="Wayfarer").edge == "disadvantage"


@pytest.mark.rule("COM-26")
def test_two_boosts_do_not_stack():
    battle = duel({"crew": [*CREW, "engineer"]})
    battle.play("boost", crew="pilot", dice=[11])
    battle.play("boost", crew="pilot", dice=[11])
    assert bonus(preview(battle, "evade")) == 7


@pytest.mark.rule("COM-27")
@pytest.mark.parametrize("declare_first", [True, False])
def test_a_crewmates_roll_bars_no_airship_action(declare_first):
    """No airship action hinders crewmates' rolls, so neither the rule nor its option may bar one."""
    battle = duel(options={"declare_first": declare_first})
    others = [order for order in battle.orders() if order.by != "Gunner 1" and order.weapon != 0]
    battle.play("fire", **AT_RAIDER, dice=[2])
    assert battle.orders() == others
