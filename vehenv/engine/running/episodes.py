"""What turns battles into episodes: a slot for each, starting new battles, and rewards."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Annotated, Final

from vehenv.engine import hooks
from vehenv.engine.codes import NONE, Code
from vehenv.engine.compiler import rule
from vehenv.engine.dice import derive, fraction, pick
from vehenv.engine.estimates import crew_health
from vehenv.engine.objectives import STANDING
from vehenv.engine.offers import WHOLE_MENU_ROWS
from vehenv.engine.primitives import overwrite_battle
from vehenv.engine.records import Float32, Float64, Int8, Int16, Int32, Int64, Record
from vehenv.engine.sets import has
from vehenv.engine.state import MAX_ABILITIES, Order, State, Status, Winner

MAX_OPPONENTS: Final = 64

# A ship's controller is the index of a playbook, or one of these, or below them for an agent that runs in Python.
FINISHED: Final = -1
LEARNER: Final = -2
NETWORK: Final = -3  # only as the `then` of a playbook, which holds it
FIRST_EXTERNAL: Final = -4


class Measure(Code):
    """What a side has left, each from 0 to 1."""

    HULL = 0
    HARDPOINTS = 1
    CREW = 2


MEASURES: Final = len(Measure)


class _Draw(Code):
    """What is drawn from an episode's key."""

    ENCOUNTER = 0
    SEED = 1
    SIDE = 2
    OPPONENT = 3


class EpisodeSettings(Record):
    """What a batch's episodes have in common."""

    has_learner: bool
    joint: bool
    is_v1: bool  # the learner gets whole menus and is rewarded by what it knows, and the round limit terminates
    side: Int8  # the learner's, or `NONE` to draw it for each episode
    reflex: Int16  # the playbook that answers a joint learner's reactions
    measure_all: bool
    win: Float64
    time: Float64
    opponent_count: Int16
    weights: Annotated[MutableSequence[Float64], MEASURES]
    opponents: Annotated[MutableSequence[Int16], MAX_OPPONENTS]
    cumulative_odds: Annotated[MutableSequence[Float64], MAX_OPPONENTS]


class Slot(Record):
    """All that belongs to one battle of a batch, apart from the battle."""

    waiting_for: Int16  # a controller
    order: Order  # given, and not yet carried out; its verb is `NONE` otherwise
    restart: bool
    side: Int8
    opponent: Int16
    encounter: Int32  # its place in the pool
    illegal: bool
    terminated: bool
    truncated: bool
    outcome: Int8  # 1, 0 or -1 for the learner
    round_rewarded: Int16
    horizon: Int32  # for a search: from this `moment` on, stop at a decision of `side`; 0 for never
    skipped: Int64  # the set of a joint action's seats that were not carried out
    ledger: Int64  # address of its `Ledger`, or 0
    stream: Int64
    episodes_started: Int64
    potential: Float64
    reward: Float64
    row_count: Int8
    standing: Annotated[MutableSequence[Float32], 2 * MEASURES]  # own side's measures, then the enemy's
    ids: Annotated[MutableSequence[Int16], WHOLE_MENU_ROWS]
    rows: Annotated[Sequence[Order], WHOLE_MENU_ROWS]


@rule
def copy_battle(battle: State, source: State) -> None:
    overwrite_battle(battle, source, source.ship_count, MAX_ABILITIES if source.has_powers else 0)


@rule
def start_episode(battle: State, slot: Slot, pool: Sequence[State], settings: EpisodeSettings) -> None:
    """Set up the slot's next episode: an encounter from the pool, a seed, the learner's side and an opponent."""
    key = derive(slot.stream, slot.episodes_started)
    slot.episodes_started += 1
    slot.encounter = pick(derive(key, _Draw.ENCOUNTER), len(pool))
    copy_battle(battle, pool[slot.encounter])
    battle.seed = derive(key, _Draw.SEED)
    slot.side = pick(derive(key, _Draw.SIDE), 2) if settings.side == NONE else settings.side
    slot.opponent = 0
    draw = fraction(derive(key, _Draw.OPPONENT))
    while slot.opponent < settings.opponent_count - 1 and draw >= settings.cumulative_odds[slot.opponent]:
        slot.opponent += 1
    for index in range(battle.ship_count):
        ship = battle.ships[index]
        ship.controller = LEARNER if ship.side == slot.side else settings.opponents[slot.opponent]
    slot.restart = slot.terminated = slot.truncated = False
    slot.order.verb = NONE
    slot.round_rewarded = NONE
    slot.potential = slot.reward = 0.0


@rule
def _measure(battle: State, side: int, measure: int, counts_waiting: bool) -> float:
    fleet = battle.fleets[side]
    left = whole = 0.0
    for index in range(fleet.first, fleet.end):
        ship = battle.ships[index]
        if ship.status == Status.WAITING and not (counts_waiting and ship.arrives):
            continue
        whole += ship.max_hp if measure == Measure.HULL else 1
        if not has(STANDING, ship.status):
            continue
        if measure == Measure.HULL:
            left += ship.hp
        else:
            left += crew_health(ship) if measure == Measure.CREW else hooks.hardpoint_health(battle, ship)
    return left / whole if whole else 1.0


@rule
def add_reward(battle: State, slot: Slot, settings: EpisodeSettings) -> None:
    """Reward the learner for all that has happened since its last decision.

    Shaping is the change in a potential that counts as 0 before the first step and after the last, so it sums to 0.
    """
    potential = 0.0
    if settings.is_v1:
        hooks.swap_sightings(battle, slot.side)
    for measure in range(MEASURES):
        if settings.weights[measure] != 0 or settings.measure_all:
            own = _measure(battle, slot.side, measure, True)
            enemy = _measure(battle, 1 - slot.side, measure, not settings.is_v1)
            slot.standing[measure], slot.standing[MEASURES + measure] = own, enemy
            potential += settings.weights[measure] * (own - enemy)
    if settings.is_v1:
        hooks.swap_sightings(battle, slot.side)
    if slot.round_rewarded == NONE:  # the episode has had no step yet, even if the opponent has already won
        slot.round_rewarded = 0
        return
    slot.reward -= settings.time * (battle.round_number - slot.round_rewarded)
    slot.round_rewarded = battle.round_number
    slot.outcome = 0
    if battle.winner != Winner.UNDECIDED:
        if battle.winner != Winner.DRAW:
            slot.outcome = 1 if battle.winner == slot.side else -1
        slot.truncated = battle.timed_out and not settings.is_v1
        slot.terminated = not slot.truncated
        slot.reward += settings.win * slot.outcome
        potential = 0.0
    slot.reward += potential - slot.potential
    slot.potential = potential
