"""Odds, advice and reviews where the two sides know different things, or a motive rules."""

import pytest

import vehenv
from tests.scenes import duel, fleets, frigate
from vehenv_agents import advise, odds, review
from vehenv_agents.study.battles.advice import proposal
from vehenv_agents.study.battles.alternatives import alternatives_to

DRILLED = vehenv.load_agent("drilled", "airship")
DOOM = {"name": "Doom", "base": "sky_fortress", "tier": "elite", "at": [14, 14], "arrives": 3}


def before_the_wave(*wave):
    return fleets([frigate("Wayfarer", [10, 10])], [frigate("Raider", [13, 10], current_hp=100), *wave])


def test_only_the_enemies_and_the_gm_know_of_their_wave():
    battle = before_the_wave(DOOM)
    assert odds(battle, 200) == odds(before_the_wave(DOOM | {"base": "scout_skiff", "arrives": 2}), 200)
    assert odds(battle, 200).players.value > 0.8
    assert odds(battle, 200, known_to="gm").players.value < 0.05
    battle.play("end_turn")
    assert odds(battle, 200).players.value < 0.05
    assert odds(battle, 200, known_to="players").players.value > 0.7
    with pytest.raises(vehenv.InputError, match="known_to"):
        odds(battle, known_to="party")


def test_a_reviews_chart_knows_of_the_wave_all_along():
    battle = before_the_wave(DOOM)
    for _ in range(3):
        battle.play("end_turn")
    assert max(point.players.value for point in review(battle, effort=0.01).odds) < 0.1


def test_a_persons_move_is_not_compared_with_one_about_a_ship_to_come():
    battle = before_the_wave(DOOM)
    others = battle.name_orders(alternatives_to(battle, vehenv.Order("move", square=(9, 9)), DRILLED).others)
    assert {each.ship for each in others} == {None, "Raider"}
    assert "keep" not in {each.stance for each in others}


def turn_of(battle, agent=DRILLED):
    ship, told = battle.deciding, []
    while battle.deciding == ship and not battle.winner:
        told.append(proposal(agent, battle))
        battle.play(told[-1].order)
    return told


def test_a_surrender_is_explained_and_has_no_alternative():
    advice = advise(DRILLED, duel({"current_hp": 20, "surrenders_at": "10%"}), 20)
    assert (advice.proposal.reason, advice.alternatives) == ("It surrenders at 25 HP or less, and has 20.", ())
    assert "surrender" in advice.proposal.aloud


def test_flight_and_targets_are_named():
    battle = duel({"current_hp": 90, "flees_at": "40%"})
    battle.play("end_turn"), battle.play("end_turn")
    assert all(each.reason.startswith("It is fleeing, as it does at 100 HP") for each in turn_of(battle))
    shots = [each for each in turn_of(duel({"targets": "Raider"})) if each.order.weapon is not None]
    assert shots
    assert all(each.reason.startswith("It is after Raider") and "eyes only" in each.aloud for each in shots)


def test_a_spared_prize_is_named():
    captors = {"ships": [frigate("Wayfarer", [10, 10])], "objective": {"capture": "Raider"}}
    told = turn_of(fleets(captors, [frigate("Raider", [13, 10], current_hp=10)]))
    assert any("holds back a blow that might destroy Raider" in each.reason for each in told)


@pytest.mark.parametrize(
    ("line", "words"), [({"stance": "keep", "range": 6}, "circles"), ({"stance": "reach"}, "that square")]
)
def test_the_new_stances_have_reasons(line, words):
    seekers = {"ships": [frigate("Wayfarer", [10, 10])], "objective": {"reach": [0, 0]}}
    agent = vehenv.load_agent({"lines": [{"do": "move", **line}]}, "airship")
    assert words in advise(agent, fleets(seekers, [frigate("Raider", [13, 10])]), 40).proposal.reason
