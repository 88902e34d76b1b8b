"""The orders that a playbook can name, and that no menu shows."""

import vehenv
from tests.rulesets.starship.scenes import armed, duel, turn_of, wing
from tests.scenes import of_crew, ship
from vehenv_agents import advise


def playbook(*lines):
    return vehenv.load_agent({"lines": list(lines)}, "starship")


def orders_of_turn(battle, agent):
    """What the agent does until another ship decides, and the verbs of the menus that it had."""
    name, given, shown = battle.deciding, [], set()
    while battle.deciding == name:
        shown |= {order.verb for order in battle.menu()}
        given.append(vehenv.propose(agent, battle))
        battle.play(given[-1])
    return [order for order in given if order.verb not in ("pass", "end_turn") and order.stance != "hold"], shown


def without_operator(*crew):
    battle = duel({"crew": ["operator", *crew]}, {"at": [20, 10]})
    battle.overrule("Wayfarer", member="operator", hp=0)
    return battle


def test_drilled_gives_the_controls_to_the_best_pilot_who_then_flies_and_fires():
    battle = without_operator("gunner", {"role": "passenger", "skills": {"pilot": 8}})
    given, shown = orders_of_turn(battle, vehenv.load_agent("drilled", "starship"))
    assert (given[0].verb, given[0].by, "take_role" in shown) == ("take_role", "Passenger", False)
    assert of_crew(battle, "role") == ["passenger", "gunner", "operator"]
    assert ship(battle)["at"] != [10, 10]
    assert "fire" in [order.verb for order in given]


def test_a_playbook_is_asked_even_if_the_turn_has_no_other_choice():
    battle = without_operator("passenger")
    assert [order.verb for order in battle.menu()] == ["end_turn"]
    assert vehenv.propose(playbook({"do": "take_role", "role": "pilot"}), battle).verb == "take_role"
    assert vehenv.propose(playbook({"do": "take_role", "if": "own_hp < 0.5"}, "wait", "any"), battle).verb == "end_turn"


def test_any_never_picks_the_rows_of_an_earlier_line():
    agent = playbook({"do": "leave_formation", "if": "chance < 0.5"}, "any")
    for steps in range(6):
        battle = wing([20, 20])
        for _ in range(steps):
            battle.play("step", dir="n")
        assert orders_of_turn(battle.copy(), agent) == orders_of_turn(battle, playbook({"do": "abandon"}, "any"))


def test_a_line_can_leave_a_formation_let_go_or_start_a_dogfight():
    holding = duel(armed("tractor"))
    holding.play("tractor", weapon=0, ship="Raider", dice=[20, 1])
    turn_of(holding, "Wayfarer")
    for verb, battle in (
        ("leave_formation", wing([20, 20])),
        ("release", holding),
        ("dogfight", duel(foe={"at": [10, 10]})),
    ):
        given, shown = orders_of_turn(battle, playbook(verb))
        assert ([order.verb for order in given], verb in shown) == ([verb], False)


def test_a_banned_verb_gets_no_rows():
    assert orders_of_turn(wing([20, 20], options={"banned": ["leave_formation"]}), playbook("leave_formation"))[0] == []


def test_advice_weighs_such_an_order_against_the_menu():
    battle = duel({"crew": ["operator", "gunner"]}, round_limit=1)
    battle.overrule("Wayfarer", member="operator", hp=0)
    advice = advise(vehenv.load_agent("drilled", "starship"), battle, rollouts=8)
    assert advice.proposal.text == "Gunner takes over as operator."
    assert advice.alternatives
