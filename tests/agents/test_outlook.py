"""Odds, advice and reviews with the crews that really play."""

import pytest

import vehenv
from vehenv_agents import advise, odds, review
from vehenv_agents.study.battles.advice import proposal

IDLE = {"name": "idle", "lines": ["pass"]}


def mirror(**keys):
    sides = {
        side: {"ships": [{"name": name, "base": "escort_frigate", "at": [x, 10]}]}
        for side, name, x in (("players", "Wayfarer", 10), ("enemies", "Raider", 13))
    }
    return vehenv.Battle({"ruleset": "airship", **sides, **keys}, seed=1)


def test_a_side_that_does_nothing_cannot_win():
    battle = mirror()
    assert odds(battle, 200, players=IDLE).players.value == 0
    assert odds(battle, 200, enemies=IDLE, players="expert").enemies.value == 0
    assert odds(battle, 200, crews={"Wayfarer": IDLE}, players="expert").players.value == 0


@pytest.mark.parametrize(("word", "agent"), [("careless", "rookie"), ("Careful", "drilled"), ("expert", "ace")])
def test_a_party_is_played_as_the_gm_says(word, agent):
    assert odds(mirror(), 100, players=word) == odds(mirror(), 100, players=agent)


def test_the_odds_say_what_they_assume_and_search_is_left_out():
    assert odds(mirror(), 10).assumes == "both sides play as `drilled` from here on"
    searching = odds(mirror(), 50, enemies="admiral")
    assert searching.assumes == "the players play as `drilled`, and the enemies as `ace`, from here on"
    assert searching == odds(mirror(), 50, enemies="ace")
    behind = (odds(mirror(), 50, enemies={"lines": ["evade"], "then": name}) for name in ("admiral", "ace"))
    assert next(behind) == next(behind)


@pytest.mark.parametrize(
    ("keys", "cause"), [({"players": "carful"}, "players"), ({"crews": {"Rader": "ace"}}, "Raider")]
)
def test_an_unknown_crew_or_ship_is_refused(keys, cause):
    with pytest.raises(vehenv.InputError, match=cause):
        odds(mirror(), 10, **keys)


def test_advice_gives_the_same_odds_as_odds_does():
    battle, crews = mirror(), {"players": "careless", "enemies": "ace"}
    side = battle.view()["ships"][battle.deciding]["side"]
    advice = advise(vehenv.load_agent("ace" if side == "enemies" else "rookie", "airship"), battle, 2000, **crews)
    assert advice.wins.value == pytest.approx(getattr(odds(battle, 1000, **crews), side).value, abs=0.07)
    for each in advice.alternatives:
        assert each.wins.value == pytest.approx(min(1, max(0, advice.wins.value + each.gain.value)))


def test_a_review_counts_a_draw_as_no_win_as_the_odds_do():
    """Neither frigate can sink the other in one round."""
    battle = mirror(round_limit=1)
    assert odds(battle, 50).draw.value == 1
    while not battle.winner:
        battle.play("end_turn")
    result = review(battle, effort=0.01)
    assert [each.players.value for each in result.odds] == [0] * len(result.odds)


def test_a_review_follows_each_ship_when_reinforcements_renumber_them():
    battle = mirror()
    battle.play("end_turn")
    battle.reinforce("players", [{"name": "Late", "base": "scout_skiff"}])
    result = review(battle, effort=0.01, crews={"Raider": IDLE})
    assert (result.start.value, result.end.value) == (1, 1)


def test_a_crew_has_no_skill_beside_itself():
    battle = vehenv.fight("airship/duel", "drilled", "ace", seed=3)
    result = review(battle, effort=0.01, enemies="ace")
    assert [each.value for each in result.skill.values()] == [0, 0]


@pytest.mark.parametrize(("speed", "is_safe"), [(12, True), (1, False)])
def test_a_ship_is_said_to_keep_out_of_reach_only_if_it_gets_there(speed, is_safe):
    hulk = {"name": "Hulk", "base": "escort_frigate", "speed": 1, "utility": ["light"], "at": [20, 20]}
    own = {"name": "Wayfarer", "base": "escort_frigate", "speed": speed, "at": [14, 20]}
    encounter = {
        "ruleset": "airship",
        "map": {"size": [40, 40]},
        "players": {"ships": [own]},
        "enemies": {"ships": [hulk]},
    }
    battle = vehenv.Battle(encounter, 0, ["Wayfarer", "Hulk"])
    said = proposal(vehenv.load_agent({"lines": [{"do": "move", "stance": "skirt"}]}, "airship"), battle)
    assert ("out of the reach" in said.reason) == is_safe
