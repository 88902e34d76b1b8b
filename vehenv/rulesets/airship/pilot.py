"""The Pilot's actions, and the Pilot's part in initiative and movement."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import implements, rule
from vehenv.engine.journal import modifier, note
from vehenv.engine.state import Skill
from vehenv.engine.vocabulary import LEGAL
from vehenv.engine.vocabulary import Label as CommonLabel
from vehenv.rulesets.airship.damage import force_check
from vehenv.rulesets.airship.modules import refit
from vehenv.rulesets.airship.options import RedlineSpeed
from vehenv.rulesets.airship.state import Condition, Ship, Slot, State
from vehenv.rulesets.airship.vocabulary import Event, Refusal, Verb


@implements(hooks.refuse_piloting, State)
def refuse_piloting(battle: State, ship: Ship) -> int:
    """AIR-07."""
    return LEGAL if ship.pilot != NONE and ship.crew[ship.pilot].hp > 0 else Refusal.NO_PILOT


@implements(hooks.initiative_bonus, State)
def initiative_bonus(battle: State, ship: Ship) -> int:
    """AIR-06."""
    if refuse_piloting(battle, ship) != LEGAL:
        return 0
    return modifier(battle, CommonLabel.ABILITY, ship.crew[ship.pilot].skills[Skill.INITIATIVE])


@rule
def refuse_maneuver(ship: Ship, verb: int) -> int:
    """AIR-08."""
    return Refusal.ENGINES_OUT if ship.engines_out and verb != Verb.TAKE_COVER else LEGAL


@rule
def _gain_speed(battle: State, ship: Ship) -> None:
    """AIR-33."""
    ship.redlined = True
    refit(battle, ship)
    note(battle, Event.REDLINED, ship.index, NONE, ship.speed)


@rule
def pilot_succeeds(battle: State, ship: Ship, verb: int) -> None:
    if verb == Verb.EVADE:  # AIR-30
        ship.evading = True
        note(battle, Event.EVADING, ship.index)
    elif verb == Verb.ATTACK_RUN:  # AIR-31
        ship.on_attack_run = True
        note(battle, Event.ON_ATTACK_RUN, ship.index)
    elif verb == Verb.TAKE_COVER:  # AIR-32
        ship.in_cover = True
        note(battle, Event.IN_COVER, ship.index, NONE, battle.options.take_cover_bonus)
    else:
        _gain_speed(battle, ship)


@rule
def redline_fails(battle: State, ship: Ship) -> None:
    """AIR-34: a Hardpoint Check on the first engine that is not Destroyed."""
    if battle.options.redline_speed == RedlineSpeed.ALWAYS:
        _gain_speed(battle, ship)
    for index in range(ship.hardpoint_count):
        hardpoint = ship.hardpoints[index]
        if hardpoint.slot == Slot.ENGINE and hardpoint.state != Condition.DESTROYED:
            force_check(battle, ship, index)
            return
