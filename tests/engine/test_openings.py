"""COM-50 to COM-52."""

import numpy as np
import pytest

import vehenv
from tests.scenes import encounter, fleets, frigate, next_round, refusal, ship
from vehenv.simulation import BySide, Positions, Side, battle_seeds, simulate

WAYFARER = frigate("Wayfarer", [10, 10])


def with_wave(**keys):
    return [frigate("Raider", [13, 10]), frigate("Wave", [20, 5], arrives=2) | keys]


def seen_by_agents(battle):
    decisions = vehenv.Decisions(battle.as_batch(), np.zeros(1, np.int64))
    return decisions.observe()[0].tolist(), battle.menu()


def rollouts(battle, **keys):
    drilled = vehenv.load_agent("drilled", battle.view()["ruleset"])
    return simulate(Positions.of_battles([battle]), BySide(drilled, drilled), battle_seeds(1, 60), **keys)


@pytest.mark.rule("COM-50")
def test_a_wave_waits_until_its_round_starts():
    battle = fleets([WAYFARER], with_wave(at=[12, 10]))
    assert (ship(battle, "Wave")["status"], refusal(battle, "fire", weapon=0, ship="Wave")) == ("waiting", "COM-28")
    battle.play("move", square=[12, 10])
    next_round(battle)
    assert (ship(battle, "Wave")["status"], ship(battle, "Wave")["at"]) == ("active", [12, 9])


@pytest.mark.rule("COM-50")
def test_a_wave_with_no_square_comes_from_its_home_edge():
    enemies = {"home_edge": "north", "ships": with_wave(at=None, count=2)}
    battle = fleets([WAYFARER], enemies)
    next_round(battle)
    assert [ship(battle, name)["at"] for name in ("Wave 1", "Wave 2")] == [[16, 0], [16, 1]]


@pytest.mark.rule("COM-50")
@pytest.mark.parametrize(("roll", "place"), [(20, 0), (10, 1), (1, 2)])
def test_a_wave_rolls_for_its_place_as_it_arrives(roll, place):
    battle = vehenv.Battle(encounter([WAYFARER], with_wave()), dice=[15, 5])
    battle.play("end_turn")
    battle.play("end_turn", dice=[roll])
    assert battle.view()["turn_order"].index("Wave") == place


@pytest.mark.rule("COM-50", "COM-29")
def test_a_side_with_a_ship_to_come_has_not_lost():
    battle = fleets([WAYFARER], with_wave(arrives=3))
    battle.overrule("Raider", hp=0)
    battle.play("end_turn")
    battle.play("end_turn")
    assert (battle.winner, battle.view()["round"], ship(battle, "Wave")["status"]) == (None, 3, "active")


@pytest.mark.rule("COM-50")
def test_the_other_side_knows_nothing_of_a_wave():
    alone, followed = fleets([WAYFARER], with_wave()[:1]), fleets([WAYFARER], with_wave())
    assert seen_by_agents(alone) == seen_by_agents(followed)
    assert rollouts(alone).winner.tolist() == rollouts(followed).winner.tolist()
    for knower in ("gm", Side.ENEMIES):
        assert (
            rollouts(followed, known_to=knower).wins(Side.PLAYERS).mean()
            < rollouts(alone).wins(Side.PLAYERS).mean() / 2
        )


@pytest.mark.rule("COM-50")
def test_the_gm_may_put_a_wave_off_and_add_one():
    battle = fleets([WAYFARER], with_wave())
    battle.overrule("Wave", arrives=3)
    (event,) = battle.reinforce("enemies", [frigate("Late", [25, 5], arrives=2)])
    next_round(battle)
    assert event.unseen
    assert [ship(battle, name)["status"] for name in ("Wave", "Late")] == ["waiting", "active"]
    with pytest.raises(vehenv.InputError, match="yet to arrive"):
        battle.overrule("Raider", status="waiting")


@pytest.mark.rule("COM-51")
def test_a_surprised_side_has_no_turn_and_no_reaction_in_round_1():
    def prompt_after_a_critical_hit(battle):
        battle.play("fire", weapon=0, ship="Wayfarer", dice=[20, 10])
        battle.play("critical_check", hardpoint=2, dice=[11])
        return battle.view()["prompt"]

    caught, ready = (fleets({"surprised": each, "ships": [WAYFARER]}, with_wave()[:1]) for each in ("yes", "no"))
    assert (caught.deciding, ready.deciding) == ("Raider", "Wayfarer")
    ready.play("end_turn")
    assert prompt_after_a_critical_hit(ready)["verb"] == "brace"
    assert prompt_after_a_critical_hit(caught) is None
    caught.play("end_turn")
    assert (caught.deciding, caught.view()["round"]) == ("Wayfarer", 2)


HUNTER = {"name": "Hunter", "base": "bomber", "traits": ["stealth"], "hidden": "yes", "at": [14, 10]}


def ambush(*others):
    kestrel, drone = (
        {"name": "Kestrel", "base": "light_freighter", "at": [10, 10]},
        {"base": "interceptor", "at": [16, 12]},
    )
    return fleets([kestrel], [drone, *others], ruleset="starship")


@pytest.mark.rule("COM-52")
@pytest.mark.parametrize("is_reinforcement", [False, True])
def test_the_other_side_knows_nothing_of_a_ship_that_starts_hidden(is_reinforcement):
    battle = ambush() if is_reinforcement else ambush(HUNTER)
    if is_reinforcement:
        battle.reinforce("enemies", [HUNTER])
    assert seen_by_agents(battle) == seen_by_agents(ambush())
    assert refusal(battle, "fire", weapon=0, ship="Hunter") == "COM-33"
    assert all(event.unseen for event in battle.log if "Hunter" in event.text)
    battle.play("end_turn")
    battle.play("end_turn")
    assert ship(battle, "Hunter")["unseen"]
    battle.play("fire", weapon=0, ship="Kestrel", dice=[1])
    assert not ship(battle, "Hunter")["unseen"]


@pytest.mark.rule("COM-52")
def test_a_ship_with_nowhere_to_hide_is_seen_at_once_after_a_warning():
    battle = ambush(HUNTER | {"traits": []})
    assert "seen at once" in str(battle.encounter.warnings[0])
    assert not ship(battle, "Hunter")["unseen"]


@pytest.mark.rule("COM-52")
def test_rules_without_hiding_point_to_the_other_openings():
    with pytest.raises(vehenv.InputError, match=r"no hiding.*arrives.*surprised"):
        encounter([WAYFARER], [frigate("Raider", hidden="yes")])
