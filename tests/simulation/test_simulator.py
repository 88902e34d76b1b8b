"""The simulator's rows, against the same battles played one at a time."""

import numpy as np
import pytest

import vehenv
from tests.shipped import RULESETS
from vehenv.simulation import ByShip, BySide, Positions, Side, simulate


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_row_is_the_battle_that_its_seed_and_crews_give(ruleset):
    encounters = [vehenv.generate_encounter(ruleset, 0, settings={"ships": count}) for count in (2, 1)]
    first, second = (vehenv.load_agent(name, ruleset) for name in ("drilled", "reckless"))
    seeds, origins, sides = np.array([5, 6, 7]), np.array([0, 1, 1]), np.array([0, 1, 0])
    results = simulate(Positions.of_encounters(encounters), BySide(first, second, sides), seeds, origins, details=True)
    for row, (seed, origin, side) in enumerate(zip(seeds.tolist(), origins, sides, strict=True)):
        view = vehenv.fight(encounters[origin], *[first, second][:: -1 if side else 1], seed).view()
        ships, absent = list(view["ships"].values()), [0] * (4 - len(view["ships"]))
        assert results.score(Side.PLAYERS)[row] == {"players": 1, "draw": 0.5, "enemies": 0}[view["winner"]]
        assert results.rounds[row] == view["round"]
        assert results.hp[row].tolist() == [ship["hp"] for ship in ships] + absent
        assert results.ships_that_are("active")[row].tolist() == [ship["status"] == "active" for ship in ships] + absent
        assert results.details.opener[row] == (view["ships"][view["turn_order"][0]]["side"] == "enemies")


def test_a_row_does_not_depend_on_the_battles_beside_it():
    duel = Positions.of_encounters([vehenv.load_encounter("airship/duel")])
    crews = ByShip([vehenv.load_agent(name, "airship") for name in ("drilled", "raider")])
    many, few = (simulate(duel, crews, np.arange(start, 300), details=True) for start in (0, 290))
    assert (many.hp[290:] == few.hp).all()
    assert (many.details.harm[290:] == few.details.harm).all()
    assert len(simulate(duel, crews, np.arange(0))) == 0


def test_a_horizon_stops_at_the_deciders_turn_and_gives_its_situation():
    battle = vehenv.Battle("airship/duel", initiative=["Raider", "Wayfarer"])
    idle = vehenv.load_agent({"lines": []}, "airship")
    results = simulate(Positions.of_battles([battle]), BySide(idle, idle), np.arange(2), horizon=3)
    assert (results.unfinished.all(), results.rounds.tolist(), len(results.situations)) == (True, [4, 4], 2)
    assert (results.decider == Side.ENEMIES).all()


@pytest.mark.parametrize("origins", [[0], [0, -1], [0, 1]])
def test_positions_that_are_not_there_are_refused(origins):
    drilled, duel = vehenv.load_agent("drilled", "airship"), vehenv.load_encounter("airship/duel")
    with pytest.raises((ValueError, IndexError)):
        simulate(Positions.of_encounters([duel]), BySide(drilled, drilled), np.arange(2), np.array(origins))
