"""COM-29 to COM-31, COM-47: who has won, and why."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.goals import goal_of
from vehenv.engine.journal import note
from vehenv.engine.objectives import Progress, brief, count_streaks, progress_of, take_prizes
from vehenv.engine.state import MAX_GOALS, Ending, Fleet, Objective, Side, State, Status, Winner
from vehenv.engine.vocabulary import Event


@rule
def active_ships(battle: State, fleet: Fleet) -> int:
    count = 0
    for index in range(fleet.first, fleet.end):
        count += 1 if battle.ships[index].status == Status.ACTIVE else 0
    return count


@rule
def _has_ships(battle: State, fleet: Fleet) -> bool:
    """Present or to come."""
    for index in range(fleet.first, fleet.end):
        ship = battle.ships[index]
        if ship.status == Status.ACTIVE or (ship.status == Status.WAITING and ship.arrives > 0):
            return True
    return False


@rule
def _standing(battle: State, side: int, round_over: bool) -> tuple[Ending, int]:
    """COM-29, COM-47: the ending that one side's own affairs call for, and the number of the objective behind it."""
    fleet, has_hope = battle.fleets[side], False
    for number in range(fleet.goal_count):
        progress = progress_of(battle, side, goal_of(battle, side, number), round_over)
        if progress == Progress.MET:
            return Ending.MET, number
        has_hope = has_hope or progress == Progress.OPEN
    if not has_hope:
        return Ending.FAILED, 0
    return Ending.NOT_YET if _has_ships(battle, fleet) else Ending.BEATEN, 0


@rule
def _plain_destroy(battle: State, side: int) -> int:
    """The number of a side's `destroy` that names no ship, or `NONE`."""
    for number in range(battle.fleets[side].goal_count):
        goal = goal_of(battle, side, number)
        if goal.objective == Objective.DESTROY and not goal.ships:
            return number
    return NONE


@rule
def _record_ending(battle: State, side: int, ending: Ending, number: int) -> None:
    """To be beaten by a side that set out to do so is to let it meet that objective."""
    if ending == Ending.BEATEN and battle.winner == 1 - side and _plain_destroy(battle, 1 - side) != NONE:
        side, ending, number = 1 - side, Ending.MET, _plain_destroy(battle, 1 - side)
    battle.ending, battle.ending_goal = ending, side * MAX_GOALS + number
    if battle.has_story:
        failure = Event.OBJECTIVE_FAILED if ending == Ending.FAILED else Event.SIDE_BEATEN
        note(battle, Event.OBJECTIVE_MET if ending == Ending.MET else failure, NONE, NONE, battle.ending_goal)


@rule
def _decide(battle: State, round_over: bool) -> None:
    """Where both sides' affairs end it, the ending is the more telling: met, then failed, then beaten."""
    players, players_goal = _standing(battle, Side.PLAYERS, round_over)
    enemies, enemies_goal = _standing(battle, Side.ENEMIES, round_over)
    players_win = players == Ending.MET or enemies == Ending.FAILED or enemies == Ending.BEATEN
    enemies_win = enemies == Ending.MET or players == Ending.FAILED or players == Ending.BEATEN
    if players_win or enemies_win:
        battle.winner = Winner.ENEMIES if not players_win else Winner.DRAW if enemies_win else Winner.PLAYERS
        by_players = enemies == Ending.NOT_YET or Ending.NOT_YET < players <= enemies
        side, ending = (Side.PLAYERS, players) if by_players else (Side.ENEMIES, enemies)
        _record_ending(battle, side, ending, players_goal if by_players else enemies_goal)
        note(battle, Event.ENEMIES_WIN if not players_win else Event.DRAW if enemies_win else Event.PLAYERS_WIN, NONE)
    elif round_over and battle.round_number >= battle.round_limit:
        battle.winner, battle.ending, battle.timed_out = Winner.DRAW, Ending.TIMED_OUT, True
        note(battle, Event.TIMED_OUT, NONE)


@rule
def judge(battle: State, round_over: bool) -> None:
    """End the battle if it is decided."""
    for side in range(2 if battle.has_story else 0):
        take_prizes(battle, battle.fleets[side], round_over)
    for side in range(2 if battle.has_story and round_over else 0):
        count_streaks(battle, side)
    _decide(battle, round_over)
    if battle.winner != Winner.UNDECIDED:
        hooks.end_battle(battle)
    elif battle.has_story:
        for side in range(2):
            brief(battle, side)
