"""COM-53 to COM-55."""

import gymnasium
import numpy as np
import pytest

import vehenv
from tests.scenes import duel, encounter, fleets, frigate, refusal, ship

AGENTS = ["random", "drilled", "reckless", "ace", "admiral:30", {"lines": []}]


def turn_of(battle, agent):
    """The orders that the agent gives in the active ship's turn."""
    agent, name, given = vehenv.load_agent(agent, battle.view()["ruleset"]), battle.deciding, []
    number = battle.view()["round"]
    while not battle.winner and (battle.view()["active"], battle.view()["round"]) == (name, number):
        order = vehenv.propose(agent, battle)
        given += [order] * (battle.deciding == name)
        battle.play(order)
    return given


def kinds(battle):
    return [event.kind for event in battle.log]


@pytest.mark.rule("COM-53")
def test_a_person_may_surrender_in_any_battle():
    battle = duel()
    battle.play("surrender")
    assert (ship(battle)["status"], battle.winner) == ("surrendered", "enemies")


@pytest.mark.rule("COM-54")
@pytest.mark.parametrize(("hp", "flees"), [(101, False), (100, True)])
def test_a_ship_flees_at_its_share_of_hull_and_never_stops(hp, flees):
    battle = duel(foe={"flees_at": "40%"})
    battle.improvise(ship="Raider", damage=250 - hp, dice=None)
    battle.improvise(ship="Raider", healing=100)
    assert (ship(battle, "Raider")["fleeing"], "flees" in kinds(battle)) == (flees, flees)


@pytest.mark.rule("COM-54")
@pytest.mark.parametrize("agent", AGENTS, ids=str)
def test_every_agent_runs_for_home_at_full_speed(agent):
    battle = duel({"flees_at": "100%", "at": [20, 10]}, {"at": [23, 10]})
    given = turn_of(battle, agent)
    redlined = "redlined" in kinds(battle)
    assert "redline" in [order.verb for order in given]
    assert ship(battle)["at"][0] == 20 - 7 - 3 * redlined
    while not battle.winner:
        turn_of(battle, agent if battle.deciding == "Wayfarer" else {"lines": []})
    assert ship(battle)["status"] == "escaped"


@pytest.mark.rule("COM-54")
def test_a_fleeing_ship_fires_before_it_moves_and_a_person_need_not_flee():
    battle = duel({"flees_at": "100%"})
    assert refusal(battle, "move", square=[12, 10]) is None
    verbs = [order.verb for order in turn_of(battle, {"lines": ["fire"]})]
    assert [verb for verb in verbs if verb in ("fire", "escape")] == ["fire", "fire", "escape"]


@pytest.mark.rule("COM-54")
def test_a_ship_flees_once_the_last_of_its_leaders_is_lost():
    enemies = {"flees_without": "Queen", "ships": [frigate("Queen", count=2), frigate("Drone")]}
    battle = fleets([frigate("Wayfarer")], enemies)
    battle.overrule("Queen 1", hp=0)
    assert [ship(battle, name)["fleeing"] for name in ("Queen 2", "Drone")] == [True, False]
    battle.overrule("Queen 2", status="escaped")
    assert ship(battle, "Drone")["fleeing"]
    battle.overrule("Drone", fleeing="no")
    assert not ship(battle, "Drone")["fleeing"]


@pytest.mark.rule("COM-54")
@pytest.mark.parametrize("agent", AGENTS, ids=str)
def test_every_agent_surrenders_as_its_turn_starts(agent):
    battle = duel(foe={"surrenders_at": "20%", "current_hp": 50})
    battle.play("end_turn")
    assert [order.verb for order in turn_of(battle, agent)] == ["surrender"]
    assert ship(battle, "Raider")["status"] == "surrendered"


def hunt(distance):
    enemies = [frigate("Decoy", [2, 10], current_hp=5), frigate("Prey", [1 + distance, 20])]
    return encounter([frigate("Wayfarer", [1, 10], targets="Prey")], enemies)


@pytest.mark.rule("COM-54")
@pytest.mark.parametrize("agent", AGENTS, ids=str)
def test_every_agent_closes_on_its_target_and_attacks_nothing_else(agent):
    battle = vehenv.Battle(hunt(12), seed=1, initiative=["Wayfarer", "Decoy", "Prey"])
    given = turn_of(battle, agent)
    assert {order.ship for order in given} == {None, "Prey"}
    assert "hunts" in kinds(battle)


@pytest.mark.rule("COM-54")
def test_another_ship_may_be_attacked_while_no_target_can_be():
    battle = vehenv.Battle(hunt(30), seed=1, initiative=["Wayfarer", "Decoy", "Prey"])
    assert "Decoy" in [order.ship for order in turn_of(battle, {"lines": ["fire"]})]


@pytest.mark.rule("COM-54")
@pytest.mark.parametrize("actions", ["menu", "seat", "joint"])
def test_a_learner_that_does_nothing_still_flees(actions):
    scene = encounter([frigate("Wayfarer", [20, 10], flees_at="100%", hp=9000)], [frigate("Raider", [31, 31])])
    env = gymnasium.make("vehenv/Airship-v0", encounter=scene, actions=actions, opponent={"lines": []})
    env.reset(seed=0)
    steps, is_over = 0, False
    while not is_over:
        masks = env.unwrapped.action_masks()
        idle = np.zeros(env.action_space.shape, np.int64) if actions == "joint" else int(masks.argmax())
        _, _, is_over, truncated, _ = env.step(idle)
        steps += 1
        assert not truncated
    assert steps <= 4 * 5  # at most four turns of five members


@pytest.mark.rule("COM-55")
@pytest.mark.parametrize(
    ("hp", "objective", "offered"),
    [
        (250, {"capture": "Raider"}, {"fire", "overload"}),
        (20, {"capture": "Raider"}, set()),  # 5d10+5 is nearly always 20 or more
        (20, "destroy", {"fire", "overload"}),
    ],
)
def test_agents_spare_a_prize(hp, objective, offered):
    battle = fleets(
        {"objective": objective, "ships": [frigate("Wayfarer", [10, 10])]}, [frigate("Raider", [13, 10], current_hp=hp)]
    )
    assert refusal(battle, "fire", weapon=0, ship="Raider") is None
    while battle.menu()[0].by != "Gunner 1":
        battle.play(battle.menu()[0])
    assert {order.verb for order in battle.menu()} & {"fire", "overload"} == offered


@pytest.mark.rule("COM-54")
@pytest.mark.parametrize(
    ("own", "objective", "leaves"),
    [
        ({}, {}, True),
        ({"flees_at": "never"}, {}, False),
        ({"flees_at": "never"}, {"objective": {"escape": "Boss"}}, True),
    ],
)
def test_a_ship_that_never_flees_leaves_only_if_it_must_escape(own, objective, leaves):
    battle = fleets({"ships": [frigate("Boss", [1, 10], **own)], **objective}, [frigate("Raider", [30, 10])])
    while not battle.winner and battle.view()["round"] < 3:
        turn_of(battle, {"lines": ["escape"] if battle.deciding == "Boss" else []})
    assert (ship(battle, "Boss")["status"] == "escaped") is leaves
