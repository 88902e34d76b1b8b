"""AIR-42: boarding."""

from __future__ import annotations

from vehenv.engine import vocabulary as common
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.dice import roll
from vehenv.engine.harm import conscious_crew, wound
from vehenv.engine.journal import Edge, modifier, note
from vehenv.engine.map.grid import apart
from vehenv.engine.options import Dice
from vehenv.engine.rolls import roll_dice, roll_total, wins_contest
from vehenv.engine.state import Skill
from vehenv.engine.vocabulary import LEGAL
from vehenv.rulesets.airship.checks import boost_of, edge_of, spend_edge
from vehenv.rulesets.airship.modules import refit
from vehenv.rulesets.airship.state import Condition, Hardpoint, Member, Module, Ship, State
from vehenv.rulesets.airship.vocabulary import Event, Label, Refusal


@rule
def refuse_tools(tools: Hardpoint) -> int:
    if tools.module != Module.BOARDING_TOOLS:
        return Refusal.NOT_BOARDING_TOOLS
    if tools.state == Condition.DESTROYED:
        return Refusal.TOOLS_DESTROYED
    return Refusal.TOOLS_USED if tools.used else LEGAL


@rule
def refuse_crossing(battle: State, ship: Ship, target: Ship) -> int:
    return LEGAL if apart(ship, target) <= battle.options.board_range else Refusal.TOO_FAR_TO_BOARD


@rule
def boarding_dice(battle: State, tools: Hardpoint) -> Dice:
    """AIR-41."""
    return battle.options.board_dice if tools.state == Condition.HEALTHY else battle.options.board_damaged_dice


@rule
def defender_of(ship: Ship) -> int:
    """The Captain, if there is one to fight."""
    return ship.captain if ship.captain != NONE and ship.crew[ship.captain].hp > 0 else NONE


@rule
def contest_bonus(battle: State, ship: Ship, member: int) -> int:
    """COM-43: both sides use their attack skill."""
    if member == NONE:
        return 0
    skill = modifier(battle, common.Label.SKILL, ship.crew[member].skills[Skill.ATTACK])
    return skill + boost_of(battle, ship.crew[member])


@rule
def _conscious_member(ship: Ship, number: int) -> Member:
    """Counting from 1."""
    index = NONE
    while number:
        index += 1
        number -= 1 if ship.crew[index].hp > 0 else 0
    return ship.crew[index]


@rule
def board(battle: State, ship: Ship, gunner: Member, tools: Hardpoint, target: Ship) -> None:
    tools.used = True
    bonus, defender = contest_bonus(battle, ship, gunner.index), defender_of(target)
    total = roll_total(battle, ship, gunner.index, common.Label.CONTEST, bonus, edge_of(battle, gunner))
    spend_edge(gunner)
    bonus = contest_bonus(battle, target, defender)
    opposing = roll_total(battle, target, defender, common.Label.CONTEST, bonus, Edge.NEITHER)
    if not wins_contest(battle, ship, gunner.index, total, opposing):
        return
    victim = _conscious_member(target, roll(battle, ship, gunner.index, Label.VICTIM, 1, conscious_crew(target)))
    amount = roll_dice(battle, ship, gunner.index, common.Label.DAMAGE, boarding_dice(battle, tools))
    absorbed = min(amount, victim.temporary_hp)
    if absorbed:
        victim.temporary_hp -= absorbed
        note(battle, Event.TEMPORARY_HP_LOST, target.index, victim.index, absorbed)
    wound(battle, target, victim, amount - absorbed)
    refit(battle, target)
