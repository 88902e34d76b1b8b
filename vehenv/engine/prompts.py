"""COM-23: reactions, as a stack of pending triggers in the record."""

from __future__ import annotations

from vehenv.engine import hooks
from vehenv.engine.codes import NONE
from vehenv.engine.compiler import rule
from vehenv.engine.openings import is_surprised
from vehenv.engine.primitives import overwrite, scratch_maker
from vehenv.engine.state import MAX_PROMPTS, Prompt, Ship, State

_new_prompt = scratch_maker(Prompt)


@rule
def push_prompt(battle: State, kind: int, ship: Ship, target: Ship, hardpoint: int = NONE) -> None:
    """Raise a trigger for the crew of `ship`. The newest trigger is settled first."""
    assert battle.prompt_count < MAX_PROMPTS
    prompt = battle.prompts[battle.prompt_count]
    battle.prompt_count += 1
    prompt.kind, prompt.ship, prompt.target, prompt.hardpoint = kind, ship.index, target.index, hardpoint
    prompt.member, prompt.last_member = 0, ship.crew_count - 1
    prompt.answered = prompt.compulsory = False


@rule
def ask_member(battle: State, kind: int, ship: Ship, member: int, target: Ship, compulsory: bool = False) -> None:
    """Raise a trigger for one member, who may be `NONE` to have it concluded unanswered."""
    push_prompt(battle, kind, ship, target)
    prompt = battle.prompts[battle.prompt_count - 1]
    prompt.member, prompt.last_member, prompt.compulsory = max(member, 0), member, compulsory


@rule
def top_prompt(battle: State) -> Prompt:
    assert battle.prompt_count > 0
    return battle.prompts[battle.prompt_count - 1]


@rule
def decider(battle: State) -> Ship:
    """The ship whose crew must give the next order."""
    return battle.ships[top_prompt(battle).ship if battle.prompt_count else battle.active]


@rule
def settle_prompts(battle: State) -> None:
    """Stop at the next member who can react, and carry out the triggers that nobody is left to answer."""
    closed = _new_prompt()
    while True:
        hooks.aftermath(battle)
        if not battle.prompt_count:
            return
        prompt = top_prompt(battle)
        ship = battle.ships[prompt.ship]
        while (
            not (prompt.answered or ship.creature or is_surprised(battle, ship)) and prompt.member <= prompt.last_member
        ):
            if ship.crew[prompt.member].hp > 0 and hooks.can_answer(battle, prompt):
                return
            prompt.member += 1
        overwrite(closed, prompt)
        battle.prompt_count -= 1
        if not closed.answered:
            hooks.conclude(battle, closed)
