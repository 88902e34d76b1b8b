"""The simulator: the one way to play many battles. Matches, game prep, search and `stress` are its clients."""

from vehenv.engine.state import Side, Winner
from vehenv.simulation.crewing import ByBattle, ByShip, BySide, Crewing
from vehenv.simulation.details import TRACKED_ROUNDS, Details, order_kinds
from vehenv.simulation.positions import Positions
from vehenv.simulation.results import Results, Scores
from vehenv.simulation.simulator import battle_seeds, battles_at_once, simulate

__all__ = [
    "TRACKED_ROUNDS",
    "ByBattle",
    "ByShip",
    "BySide",
    "Crewing",
    "Details",
    "Positions",
    "Results",
    "Scores",
    "Side",
    "Winner",
    "battle_seeds",
    "battles_at_once",
    "order_kinds",
    "simulate",
]
