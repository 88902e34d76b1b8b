"""Asking any agent which action it would take in an env."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import Batch, Indices, Orders
from vehenv.crews.agent import Agent, Decisions
from vehenv.crews.checking import ask
from vehenv.crews.lookup import AgentSource, load_agent
from vehenv.crews.playbook import as_scripted
from vehenv.engine.codes import NONE, bits
from vehenv.engine.deciding.layout import Layout, Mode, id_within_verb
from vehenv.engine.facts import MAX_ORDER_FACTS
from vehenv.engine.records import as_records, stack
from vehenv.engine.state import Order, Stance, State, Winner
from vehenv.engine.vocabulary import Verb
from vehenv.envs.episodes import Episodes
from vehenv.files.source import plain


def _nearest_move(batch: Batch, index: int, move: Orders, menu: Orders) -> int:
    """The row of the menu that ends nearest to where a move would."""
    orders = stack([move, np.ascontiguousarray(menu)])
    facts, situation = np.empty((len(orders), MAX_ORDER_FACTS), np.float32), np.empty((1, 0), np.float32)
    batch.ruleset.kernels.explain(batch.battles[index : index + 1], orders, facts, situation)  # which finds the squares
    x, y = orders["x"].astype(np.int64), orders["y"].astype(np.int64)
    gaps = (x[1:] - x[0]) ** 2 + (y[1:] - y[0]) ** 2
    return int(np.where(menu["verb"] == Verb.MOVE, gaps, gaps.max() + 1).argmin())


def seat_actions(agent: Agent, episodes: Episodes, which: Indices) -> Indices:
    """An agent that wants a verb which the env does not offer is asked again, with that verb banned."""
    slots, copy = episodes.slots, episodes.batch.copies(which, episodes.batch.battles["seed"][which])
    seats = slots["rows"]["seat"][which, 0]
    copy.battles["seat"] = np.where(seats == NONE, copy.battles["seat"], seats)
    rows, asked = np.zeros(len(which), np.int64), copy.everyone
    while len(asked):
        orders = ask(agent, Decisions(copy, asked))
        found = episodes.batch.rows_of(which[asked], orders, NONE)
        found[orders["seat"] != seats[asked]] = 0  # it would pass this seat over
        for place in np.flatnonzero((found == NONE) & (orders["verb"] == Verb.MOVE)).tolist():
            index = which[asked[place]]
            menu = slots["rows"][index, : slots["row_count"][index]]
            found[place] = _nearest_move(copy, asked[place], orders[place : place + 1], menu)
        rows[asked] = found.clip(0)
        again = (found == NONE) & (orders["verb"] > Verb.ESCAPE)
        asked = asked[again]
        copy.battles["options"]["banned"][asked] |= 1 << orders["verb"][again].astype(np.int64)
    return slots["ids"][which, rows].astype(np.int64)


def _entry_of(battle: State, order: Order, layout: Layout, mask: NDArray[np.int8]) -> int:
    """What stands for an order in its seat's entry of a joint action, or 0 if nothing that is allowed does."""
    entry = layout.entries[order.seat]
    is_known = order.stance == NONE or Stance(order.stance).in_v0 or order.stance == Stance.REACH
    if entry.starts[order.verb] == NONE or not is_known:
        return 0
    choice = entry.starts[order.verb] + id_within_verb(battle, battle.ships[battle.active], layout, order)
    return choice if mask[entry.mask_offset + choice] else 0


def _turn_actions(agent: Agent, episodes: Episodes, which: Indices) -> NDArray[np.int64]:
    """The agent plays the turn through on a copy with other dice, in which `drilled` gives the reactions."""
    ruleset, (layout,) = episodes.batch.ruleset, as_records(episodes.spaces.layout, Layout)
    copy = episodes.batch.copies(which, episodes.batch.battles["seed"][which] ^ 1, NONE)
    battles, actions = copy.battles, np.zeros((len(which), layout.entry_count), np.int64)
    battles["options"]["banned"] |= bits(Verb.WAIT, *(verb for verb in ruleset.own_verbs if not verb.in_v0))
    rounds, turns, playing = battles["round_number"].copy(), battles["turn"].copy(), copy.everyone
    while len(playing):
        reacting = battles["prompt_count"][playing] > 0
        for crew, asked in ((agent, playing[~reacting]), (load_agent("drilled", ruleset.name), playing[reacting])):
            if not len(asked):
                continue
            orders = ask(crew, Decisions(copy, asked))
            for place, (index, order) in enumerate(zip(asked.tolist(), as_records(orders, Order), strict=True)):
                if order.seat != NONE and not actions[index, order.seat]:
                    mask = episodes.masks[which[index]]
                    actions[index, order.seat] = _entry_of(as_records(battles, State)[index], order, layout, mask)
                ruleset.kernels.play(battles[index : index + 1], orders[place : place + 1])
        goes_on = (battles["round_number"] == rounds) & (battles["turn"] == turns)
        playing = np.flatnonzero(goes_on & (battles["winner"] == Winner.UNDECIDED))
    return actions


class Teachers:
    """Remembers the last agent that was asked, since loading one takes longer than a step."""

    def __init__(self) -> None:
        self._last: tuple[AgentSource, Agent] | None = None

    def actions(self, source: AgentSource, episodes: Episodes) -> NDArray[np.int64]:
        """A row for each episode. One whose battle is over gets the action that does nothing."""
        ruleset, choices = episodes.batch.ruleset, episodes.spaces.choices
        if self._last is None or self._last[0] != source:
            agent = load_agent(source, ruleset.name)
            for encounter in episodes.task.encounters:
                agent.check(encounter)
            self._last = plain(source) if isinstance(source, Mapping) else source, agent  # the caller may edit it
        agent, which = self._last[1], np.flatnonzero(episodes.batch.battles["winner"] == Winner.UNDECIDED)
        for encounter in dict.fromkeys(map(episodes.encounter, np.flatnonzero(episodes.slots["encounter"] == NONE))):
            agent.check(encounter)
        actions = np.zeros((len(episodes.slots), len(choices)), np.int64)
        if episodes.spaces.mode == Mode.JOINT:
            actions[which] = _turn_actions(as_scripted(agent, ruleset), episodes, which)
        else:
            actions[which, 0] = seat_actions(as_scripted(agent, ruleset), episodes, which)
        return actions
