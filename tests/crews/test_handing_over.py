"""A playbook's `then`, and the stance `keep`."""

import pytest

import vehenv
from tests.scenes import distance, duel, encounter, frigate, ship
from vehenv.simulation import BySide, Positions, battle_seeds, simulate

NEVER = {"do": "evade", "if": "round > 900"}


def results(agent, scene="airship/duel"):
    crews = BySide(vehenv.load_agent(agent, "airship"), vehenv.load_agent("drilled", "airship"))
    played = simulate(Positions.of_encounters([vehenv.load_encounter(scene)]), crews, battle_seeds(0, 30))
    return played.hp.tolist()


@pytest.mark.parametrize("then", ["drilled", "ace", {"lines": [NEVER], "then": "ace"}], ids=str)
def test_lines_that_never_fit_leave_the_agent_as_it_is(then):
    assert results({"lines": [NEVER], "then": then}) == results(then) != results({"lines": [NEVER]})


def test_a_line_that_fits_comes_first_both_in_the_engine_and_at_the_table():
    agent = {"lines": [{"do": "take_cover"}], "then": "ace"}
    battle = vehenv.fight("airship/duel", agent, "drilled", seed=int(battle_seeds(0, 30)[0]))
    own = battle.encounter.ships[0].name
    orders = " ".join(event.text for event in battle.log if event.kind == "order" and event.ship == own)
    assert ("cover" in orders, "evasive" in orders, "fires" in orders) == (True, False, True)
    assert [each["hp"] for each in battle.view()["ships"].values()] == results(agent)[0]


def test_then_is_found_beside_its_playbook_and_a_loop_is_named(tmp_path):
    (tmp_path / "one.yaml").write_text("lines: [evade]\nthen: other.yaml\n")
    (tmp_path / "other.yaml").write_text("lines: [fire]\n")
    assert results(tmp_path / "one.yaml") == results({"lines": ["evade", "fire"]})
    (tmp_path / "other.yaml").write_text("lines: [fire]\nthen: one.yaml\n")
    with pytest.raises(vehenv.InputError, match="loop"):
        vehenv.load_agent(tmp_path / "one.yaml", "airship")


def test_an_unknown_agent_after_then_is_named():
    with pytest.raises(vehenv.InputError, match=r"then.*Did you mean 'ace'"):
        vehenv.load_agent({"lines": [], "then": "acee"}, "airship")


@pytest.mark.parametrize(("start", "kept", "after"), [(3, 8, 8), (12, 8, 8), (3, 20, 10)])
def test_keep_holds_its_range_as_far_as_speed_7_allows(start, kept, after):
    battle = duel({"at": [15, 15]}, {"at": [15 + start, 15]})
    battle.play("move", stance="keep", ship="Raider", range=kept)
    assert distance(ship(battle)["at"], ship(battle, "Raider")["at"]) == after


def test_a_ship_that_keeps_its_range_is_not_cornered_by_a_slower_one():
    scene = encounter(
        [frigate("Wayfarer", [12, 20])], [frigate("Raider", [22, 20], speed=3, utility=[])], map={"size": [40, 40]}
    )
    chaser = {"lines": [{"do": "move", "stance": "contact"}]}
    battle = vehenv.Battle(scene, seed=1, initiative=["Wayfarer", "Raider"])
    crews = {"Wayfarer": {"lines": [{"do": "move", "stance": "keep", "range": 10}]}, "Raider": chaser}
    crews = {name: vehenv.load_agent(each, "airship") for name, each in crews.items()}
    while not battle.winner:
        battle.play(vehenv.propose(crews[battle.deciding], battle))
        assert distance(ship(battle)["at"], ship(battle, "Raider")["at"]) >= 10 - 3


def test_range_needs_keep():
    with pytest.raises(vehenv.InputError, match="stance: keep"):
        vehenv.load_agent({"lines": [{"do": "move", "stance": "close", "range": 4}]}, "airship")
