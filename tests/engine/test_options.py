"""The options that every ruleset has. `declare_first` is tested with COM-27."""

import pytest

from tests.scenes import AT_RAIDER, HULL, asked, bonus, duel, lost, of_crew, preview, refusal, sky, state, verbs
from vehenv import InputError


@pytest.mark.rule("COM-20")
@pytest.mark.parametrize(
    ("mode", "dice", "order"), [("once", [], ["Wayfarer", "Raider"]), ("each_round", [4, 15], ["Raider", "Wayfarer"])]
)
def test_initiative_mode(mode, dice, order):
    battle = duel(options={"initiative_mode": mode})
    battle.play("end_turn", dice=[])
    battle.play("end_turn", dice=dice)
    assert (battle.view()["turn_order"], battle.deciding) == (order, order[0])


@pytest.mark.rule("COM-05")
@pytest.mark.parametrize(("mode", "faces", "damage"), [("roll_twice", [3] * 10, 35), ("double_sum", [4] * 5, 45)])
def test_critical_dice(mode, faces, damage):
    battle = duel(options={"critical_dice": mode})
    battle.play("fire", **AT_RAIDER, dice=[20, faces])
    assert lost(battle) == damage


@pytest.mark.rule("COM-17", "COM-38")
@pytest.mark.parametrize(("option", "sign"), [("half_cover_bonus", "~"), ("three_quarters_cover_bonus", "!")])
def test_cover_bonuses(option, sign):
    battle = duel(map=sky({(12, 10): sign}), options={option: 3})
    assert preview(battle, "fire", **AT_RAIDER).against == 19


@pytest.mark.rule("COM-38")
def test_nobody_may_use_a_banned_verb():
    free, bound = duel(), duel(options={"banned": ["overload", "rally"]})
    for _ in range(2):
        assert verbs(free) - verbs(bound) == {"overload", "rally"}
        assert refusal(bound, "rally", mode="hp") == "COM-38"
        assert "rally" not in {order.verb for order in bound.menu()}
        free.play("end_turn")
        bound.play("end_turn")


@pytest.mark.rule("COM-38", "COM-23")
def test_a_banned_reaction_is_not_offered():
    battle = duel(options={"banned": ["brace", "critical_check"]})
    battle.play("called_shot", **AT_RAIDER, hardpoint=HULL, dice=[20, 11])
    assert (asked(battle), state(battle, HULL, "Raider")) == (None, "damaged")


@pytest.mark.rule("COM-38", "COM-35", "COM-14")
def test_banning_step_bans_the_orders_that_are_made_of_steps():
    battle = duel({"at": [0, 10]}, options={"banned": ["step"]})
    assert not verbs(battle) & {"step", "move", "escape"}


@pytest.mark.rule("COM-38")
@pytest.mark.parametrize("verb", ["end_turn", "pass", "teleport"])
def test_end_turn_pass_and_unknown_verbs_cannot_be_banned(verb):
    with pytest.raises(InputError, match=verb):
        duel(options={"banned": [verb]})


@pytest.mark.rule("COM-38", "COM-18")
def test_the_numbers_of_a_tier():
    battle = duel(
        options={"tier_abilities": [0, 7, 0, 0], "tier_proficiencies": [0, 4, 0, 0], "tier_hp": [1, 44, 1, 1]}
    )
    assert (bonus(preview(battle, "fire", **AT_RAIDER)), of_crew(battle, "hp")) == (11, [44] * 5)
