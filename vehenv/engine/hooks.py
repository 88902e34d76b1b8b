"""Where a ruleset meets the engine. It marks each function that it replaces with `@implements(hooks.name, State)`.

The bodies here are what a ruleset gets for a hook that it has no use for, and they compile to nothing.
"""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import TYPE_CHECKING

from vehenv.engine.codes import NONE
from vehenv.engine.compiler import hook
from vehenv.engine.harm import destroy, lose_hull
from vehenv.engine.state import Duty, Member, Order, Prompt, Ship, State, Weapon
from vehenv.engine.vocabulary import LEGAL, Refusal

if TYPE_CHECKING:
    from vehenv.engine.offers import Menu

# Turns


@hook
def initiative_bonus(battle: State, ship: Ship) -> int:
    """COM-20: what the ship adds to its d20."""
    return 0


@hook
def initiative_edge(battle: State, ship: Ship) -> int:
    """COM-20: any advantage or disadvantage on that d20."""
    return 0


@hook
def start_round(battle: State) -> None:
    """After any initiative rolls, and before the round's first turn."""


@hook
def start_turn(battle: State, ship: Ship) -> None:
    """COM-25: end the ship's one-round effects and ready its weapons."""


@hook
def refuse_end_turn(battle: State, ship: Ship) -> int:
    """Why the ship must take a step on its `course` before its turn ends, or `LEGAL`."""
    return LEGAL


@hook
def end_turn(battle: State, ship: Ship) -> None:
    """What happens as the ship's crew ends its turn. It may not raise a trigger."""


@hook
def lingers(battle: State, ship: Ship) -> bool:
    """COM-28: whether an inactive ship still takes turns."""
    return False


@hook
def end_battle(battle: State) -> None:
    """What happens once there is a winner, who stays the winner."""


# Orders


@hook
def refuse_order(battle: State, ship: Ship, order: Order) -> int:
    """Why one of the ruleset's verbs is illegal while no reaction is pending, or `LEGAL`."""
    return Refusal.BANNED


@hook
def apply_order(battle: State, ship: Ship, order: Order) -> None:
    """Carry out a legal order with one of the ruleset's verbs."""


@hook
def aftermath(battle: State) -> None:
    """Deal with what any order, reaction or turn has left unsettled, before anyone is asked anything."""


@hook
def damage_hull(battle: State, ship: Ship, amount: int) -> None:
    """Take HP from a ship, past any protection, with all that follows from the loss."""
    lose_hull(battle, ship, amount)
    if ship.hp == 0:
        destroy(battle, ship)


# Abilities


@hook
def refit(battle: State, ship: Ship) -> None:
    """Bring a ship's figures into line after an ability has changed its crew, its `ac_effect` or its `speed_effect`."""


@hook
def protection(battle: State, ship: Ship, piercing: int) -> int:
    """COM-59, COM-62: what the ship would take off a weapon's hit that has so much piercing."""
    return 0


@hook
def strike(battle: State, ship: Ship, amount: int, piercing: int, critical: bool) -> None:
    """COM-59: damage that meets the ship's protection, as a weapon's hit does."""
    damage_hull(battle, ship, amount)


@hook
def guard(battle: State, ship: Ship, cover: int) -> tuple[int, int]:
    """COM-58: against an ability's attack, the ship's cover, given the terrain's, and any edge that it imposes."""
    return cover, 0


@hook
def after_assault(battle: State, ship: Ship, target: Ship, was_attack: bool) -> None:
    """What using an ability on an enemy spends or gives away."""


@hook
def is_gunner(battle: State, ship: Ship, member: Member) -> bool:
    """Whether the member's action usually goes on a weapon."""
    return member.duty == Duty.GUNS


@hook
def weapon_of(battle: State, ship: Ship, index: int) -> Weapon:
    """COM-35: by its place among the ship's weapons."""
    return ship.weapons[index]  # type: ignore[attr-defined, no-any-return]


# Movement


@hook
def refuse_piloting(battle: State, ship: Ship) -> int:
    """Why the ship cannot be moved, whatever movement it has left, or `LEGAL`."""
    return LEGAL


@hook
def refuse_step(battle: State, ship: Ship, direction: int) -> int:
    """Why the ship's next step cannot be in that direction, or `LEGAL`."""
    return LEGAL


@hook
def course(battle: State, ship: Ship) -> int:
    """The one direction in which the ship can move, into whatever is in the way; or `NONE` if it can steer."""
    return NONE


@hook
def can_share(battle: State, ship: Ship, other: Ship) -> bool:
    """COM-11: whether two ships may be in one square."""
    return False


@hook
def intercept_step(battle: State, ship: Ship, direction: int) -> bool:
    """Do something else in place of a legal step, such as a collision, and say so."""
    return False


@hook
def enter_hazard(battle: State, ship: Ship) -> None:
    """COM-17."""


@hook
def after_step(battle: State, ship: Ship) -> None:
    """What a step along the ship's heading sets off."""


# Hidden ships


@hook
def is_hidden(battle: State, ship: Ship) -> bool:
    """COM-33."""
    return False


@hook
def start_hidden(battle: State, ship: Ship) -> None:
    """COM-52: hide a ship as it enters the battle. The other side must take it for one that has yet to arrive."""


@hook
def swap_sightings(battle: State, side: int) -> None:
    """COM-33: exchange the record of each ship that is hidden from `side` with a copy made when it was last seen.

    The engine calls it before and after all that it does for an agent, so no menu, fact or observation can leak.
    """


@hook
def assume_sightings(battle: State, side: int) -> None:
    """COM-33: for a search, put each ship that is hidden from `side` back as it was last seen, for good."""


# Reactions


@hook
def can_answer(battle: State, prompt: Prompt) -> bool:
    """Whether `prompt.member`, who is conscious, has a legal answer other than `pass`."""
    return False


@hook
def refuse_answer(battle: State, prompt: Prompt, order: Order) -> int:
    """Why an order by the prompted member does not answer the prompt, or `LEGAL`."""
    return Refusal.PROMPT_PENDING


@hook
def answer(battle: State, prompt: Prompt, order: Order) -> None:
    """Carry out a legal answer, and set `prompt.answered` if that is the end of the matter."""


@hook
def conclude(battle: State, prompt: Prompt) -> None:
    """Do what follows a trigger that nobody has stopped."""


# Agents


@hook
def lay_seats(battle: State, ship: Ship) -> bool:
    """Add a turn's seats with `add_seat`, and say so. Otherwise each member gets one seat, by `duty`.

    A ship must get the same duties every turn, since a joint action has an entry for each.
    """
    return False


@hook
def seat_verbs(battle: State, ship: Ship, duty: int, member: int) -> int:
    """The set of all verbs that a seat could ever offer."""
    return 0


@hook
def member_verbs(battle: State, ship: Ship, menu: Menu) -> int:
    """The set of verbs that the menu's member might use now."""
    return 0


@hook
def playbook_verbs(battle: State, ship: Ship, menu: Menu) -> int:
    """The set of further verbs that the seat might use now, which get rows only for a playbook line that names them."""
    return 0


@hook
def offer_orders(battle: State, ship: Ship, menu: Menu, verb: int) -> None:
    """Add the legal, useful and distinct orders with one verb, up to that verb's quota."""


@hook
def fits_equipment(battle: State, ship: Ship, order: Order, weapon_tag: int, hardpoint_kind: int) -> bool:
    """Whether the order's weapon has that tag (unless 0) and its hardpoint is of that kind (unless `NONE`)."""
    return False


@hook
def haste(battle: State, ship: Ship, order: Order) -> int:
    """COM-54: above 0 if a member's order speeds a fleeing ship home, the higher the better; below 0 if it hinders."""
    return 0


@hook
def wreck_chance(battle: State, facts: MutableSequence[float], kill_chance: float) -> float:
    """COM-55: the chance that an order with these facts leaves its target destroyed, and not just disabled."""
    return kill_chance


@hook
def volley(battle: State, ship: Ship, target: Ship, gap: int, cover: int, this_turn: bool) -> float:
    """A quick estimate of the damage of a turn's plain fire, or with `this_turn` of the fire that is still to come."""
    return float(ship.firepower) if gap <= ship.long_range else 0.0


@hook
def hardpoint_health(battle: State, ship: Ship) -> float:
    """The state of the ship's equipment, from 0 for ruined to 1 for whole."""
    return 1.0


@hook
def order_facts(battle: State, ship: Ship, order: Order, facts: MutableSequence[float]) -> None:
    """Fill in the facts of an order with one of the ruleset's verbs."""


@hook
def target_facts(battle: State, ship: Ship, target: Ship, facts: MutableSequence[float]) -> None:
    """Add the ruleset's facts about the target of any order, a move included, after `order_facts`."""


@hook
def situation_fact(battle: State, ship: Ship, menu: Menu, fact: int) -> float:
    """One of the ruleset's own facts about the situation."""
    return 0.0


@hook
def observe_ship(battle: State, ship: Ship, hardpoints: int, out: MutableSequence[float], at: int) -> int:
    """Write the ruleset's columns for a ship and that many hardpoints into zeroed `out`; return where they end."""
    return at


@hook
def observe_crew(battle: State, ship: Ship, members: int, out: MutableSequence[float], at: int) -> int:
    """Write the ruleset's columns for that many members into zeroed `out`; return where they end."""
    return at


@hook
def observe_hardpoint(battle: State, ship: Ship, index: int, out: MutableSequence[float], at: int) -> None:
    """For the v1 envs: if that hardpoint holds a weapon, pass it to `observe_weapon`."""


@hook
def hardpoint_of(battle: State, ship: Ship, weapon: int) -> int:
    """COM-35: a weapon's place among the ship's hardpoints."""
    return weapon
