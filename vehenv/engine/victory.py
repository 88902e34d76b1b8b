"""COM-29 to COM-31: who has won."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.journal import note
from vehenv.engine.state import Fleet, Objective, Side, State, Status, Winner
from vehenv.engine.vocabulary import Event


@rule
def active_ships(battle: State, fleet: Fleet) -> int:
    count = 0
    for index in range(fleet.first, fleet.end):
        count += 1 if battle.ships[index].status == Status.ACTIVE else 0
    return count


@rule
def _standing(battle: State, fleet: Fleet, round_over: bool) -> tuple[bool, bool]:
    """Whether a side has met an `escape` or `survive` objective, and whether it has lost.

    `destroy` needs no test of its own: it is met exactly when the other side has lost all its ships.
    """
    if fleet.objective == Objective.ESCAPE:
        status = battle.ships[fleet.runner].status
        return status == Status.ESCAPED, status != Status.ESCAPED and status != Status.ACTIVE
    if active_ships(battle, fleet) == 0:
        return False, True
    return fleet.objective == Objective.SURVIVE and round_over and battle.round_number >= fleet.survive_rounds, False


@rule
def judge(battle: State, round_over: bool) -> None:
    """End the battle if it is decided."""
    players_met, players_lost = _standing(battle, battle.fleets[Side.PLAYERS], round_over)
    enemies_met, enemies_lost = _standing(battle, battle.fleets[Side.ENEMIES], round_over)
    players_win, enemies_win = players_met or enemies_lost, enemies_met or players_lost
    if players_win and enemies_win:
        battle.winner = Winner.DRAW
        note(battle, Event.DRAW, NONE)
    elif players_win or enemies_win:
        battle.winner = Winner.PLAYERS if players_win else Winner.ENEMIES
        note(battle, Event.PLAYERS_WIN if players_win else Event.ENEMIES_WIN, NONE)
    elif round_over and battle.round_number >= battle.round_limit:
        battle.winner = Winner.DRAW
        battle.timed_out = True
        note(battle, Event.TIMED_OUT, NONE)
    if battle.winner != Winner.UNDECIDED:
        hooks.end_battle(battle)
