"""COM-32 and COM-33: what can be known. Airships cannot hide, so only future dice are secret."""

import gymnasium
import numpy as np
import pytest

from tests.scenes import AT_RAIDER, begin, crew_with, damaged, duel, preview, ship


def first_sight(mode, seed, **foe):
    """The observation and mask of a learner whose ship is sure to go first."""
    loaded = duel({"crew": crew_with("pilot", skills={"initiative": 50})}, foe).encounter
    env = gymnasium.make("vehenv/Airship-v0", encounter=loaded, side="players", actions=mode)
    observation, _ = env.reset(seed=seed)
    return np.concatenate([observation, env.unwrapped.action_masks()])


@pytest.mark.rule("COM-32")
def test_a_ship_is_as_visible_in_the_enemys_turn_as_in_its_own():
    battle = duel({"hull": [damaged("plating")], "current_hp": 200})
    battle.play("command", crew="Gunner 1", dice=[20])
    battle.play("evade", dice=[20])
    battle.play("move", square=[3, 10])
    own_turn = ship(battle)
    battle.play("end_turn")
    assert ship(battle) == own_turn
    assert (own_turn["effects"], own_turn["crew"][2]["effects"]) == (["evade"], ["command"])


@pytest.mark.rule("COM-32")
@pytest.mark.parametrize("change", [{"current_hp": 200}, {"at": [14, 10]}, {"utility": [damaged("standard")] * 2}])
def test_observations_show_the_enemys_condition(change):
    assert not np.array_equal(first_sight("seat", 0), first_sight("seat", 0, **change))


@pytest.mark.rule("COM-33")
@pytest.mark.parametrize("mode", ["seat", "joint", "menu"])
def test_observations_and_masks_do_not_depend_on_dice_to_come(mode):
    first, *others = (first_sight(mode, seed) for seed in range(5))
    assert all(np.array_equal(first, other) for other in others)


@pytest.mark.rule("COM-33")
def test_views_menus_and_facts_do_not_depend_on_dice_to_come(battle):
    battles = [begin(battle.encounter, seed) for seed in range(5)]
    assert len({preview(each, "fire", **AT_RAIDER).natural for each in battles}) > 1
    known = [(each.view(), each.menu(), each.facts("fire", **AT_RAIDER), each.facts("redline")) for each in battles]
    assert known == known[:1] * 5
