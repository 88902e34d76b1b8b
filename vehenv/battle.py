"""`Battle`, the Python handle on one battle."""

from __future__ import annotations

import copy
import os
import secrets
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, Self

import numpy as np

from vehenv.batch import Batch, menu_spaces
from vehenv.encounters.encounter import Encounter
from vehenv.encounters.loading import EncounterSource, load_encounter
from vehenv.engine.facts import MAX_ORDER_FACTS
from vehenv.engine.orders import refuse_action
from vehenv.engine.prompts import decider
from vehenv.engine.records import Records, as_records, copy_of
from vehenv.engine.state import State, Status, Winner
from vehenv.engine.vocabulary import LEGAL, Refusal
from vehenv.errors import IllegalOrder, InputError, Problem, VehenvError
from vehenv.files.encounter import MAX_HP
from vehenv.files.saves import Save, SavedStep, read_save, write_save
from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import Misfit, parse_choice, parse_whole
from vehenv.narration import Event, Narrator
from vehenv.orders import Order, Translator, pack, spell, unpack
from vehenv.tape import Dice, checked, record_entries
from vehenv.view import view_of

MAX_SEED: Final = 2**63 - 1
# When no reading of an order is legal, these say the least about why.
_DULL_REFUSALS: Final = (
    Refusal.MEMBER_OUT,
    Refusal.ACTION_SPENT,
    Refusal.BONUS_ACTION_SPENT,
    Refusal.WEAPON_USED,
    Refusal.TARGET_INACTIVE,
)


@dataclass(frozen=True)
class _Step:
    before: bytes  # the record, compressed
    saved: SavedStep
    events: tuple[Event, ...]


class Battle:
    """One encounter being played. A call that raises leaves the battle as it was.

    `initiative` lists every ship in turn order, in place of the first round's rolls; or `dice` gives those rolls.
    """

    def __init__(
        self,
        encounter: EncounterSource,
        seed: int | None = None,
        initiative: Sequence[str] | None = None,
        dice: Dice | None = None,
    ) -> None:
        self.encounter: Encounter = load_encounter(encounter)
        with blaming(Place(seed, "seed")):
            self.seed: int = secrets.randbelow(10**9) if seed is None else parse_whole(seed, 0, MAX_SEED)
        self._record = copy_of(self.encounter.record)
        self._state.seed = self.seed
        self._initiative = None if initiative is None else self._set_turn_order(initiative)
        self._opening_dice = checked(dice)
        entries = record_entries(self.encounter, self._record, self.encounter.ruleset.kernels.begin, self._opening_dice)
        self._opening = tuple(Narrator(self.encounter).tell(entries))
        self._steps: list[_Step] = []

    def _set_turn_order(self, names: Sequence[str]) -> list[str]:
        order: list[int] = []
        everyone = [sheet.name for sheet in self.encounter.ships]
        for name in [names] if isinstance(names, str) else names:
            with blaming(Place(name, "initiative")):
                order += self._translator().ships(name)
        if sorted(order) != list(range(len(everyone))):
            raise Place(list(names), "initiative").error(f"name every ship once: {', '.join(everyone)}")
        self._state.turn_order[: len(order)] = order
        self._state.turn_order_given = True
        return [everyone[index] for index in order]

    @property
    def _state(self) -> State:
        return as_records(self._record, State)[0]

    def _translator(self) -> Translator:
        return Translator(self.encounter, self._state)

    def as_batch(self) -> Batch:
        """A copy of the battle, in the form that agents and the engine's kernels take."""
        return Batch(self.encounter.ruleset, copy_of(self._record))

    # Looking

    @property
    def winner(self) -> str | None:
        """`players`, `enemies`, `draw`, or None while the battle goes on."""
        return None if self._state.winner == Winner.UNDECIDED else Winner(self._state.winner).id

    @property
    def deciding(self) -> str:
        """The ship whose crew must give the next order: the active one, unless a reaction is pending."""
        return self.encounter.ships[decider(self._state).index].name

    @property
    def log(self) -> list[Event]:
        """Every event so far."""
        return [*self._opening, *(event for step in self._steps for event in step.events)]

    def view(self) -> dict[str, Any]:
        """The whole battle as plain JSON data."""
        return view_of(self.encounter, self._record)

    def orders(self) -> list[Order]:
        """Every legal order now. It is empty only when the battle is over."""
        translator = self._translator()
        candidates = list(translator.every_candidate())
        refusals = self._refusals(pack(candidates))
        return [
            translator.named(order) for order, refusal in zip(candidates, refusals, strict=True) if refusal == LEGAL
        ]

    def menu(self) -> list[Order]:
        """The orders that an agent would be offered now. The first does nothing, unless the choice is compulsory."""
        if self.winner:
            return []
        batch = self.as_batch()
        batch.observe(batch.everyone, menu_spaces(batch.ruleset))
        return self.name_orders(batch.slots["rows"][0, : batch.slots["row_count"][0]])

    def name_orders(self, orders: Records) -> list[Order]:
        """Orders that an agent gave as records, in words."""
        return list(map(self._translator().named, unpack(orders)))

    def facts(self, order: Order | str, /, **parameters: Any) -> dict[str, float]:
        """The facts of a legal order, and of the situation, as playbooks and networks read them."""
        terms = self.encounter.ruleset.terms
        facts = np.zeros((1, MAX_ORDER_FACTS), np.float32)
        situation = np.zeros((1, len(terms.situation_facts)), np.float32)
        self.encounter.ruleset.kernels.explain(self._record, self._resolve(order, parameters), facts, situation)
        return {fact.id: float(facts[0, fact]) for fact in terms.order_facts} | {
            fact.id: float(situation[0, fact]) for fact in terms.situation_facts
        }

    # Playing

    def _refusals(self, orders: Records) -> list[int]:
        refusals = np.empty(len(orders), np.int64)
        self.encounter.ruleset.kernels.vet(self._record, np.zeros(len(orders), np.int64), orders, refusals)
        return list(refusals.tolist())

    def _illegal(self, order: str, refusal: int) -> IllegalOrder:
        phrase = self.encounter.ruleset.refusals[refusal]
        return IllegalOrder(order, phrase.rule, phrase.text)

    def _resolve(self, order: Order | str, parameters: dict[str, Any]) -> Records:
        """COM-41: the first legal reading of an order, as an array of one."""
        verb, given = (order.verb, order.parameters | parameters) if isinstance(order, Order) else (order, parameters)
        given = {key: value for key, value in given.items() if value is not None}
        candidates = pack(self._translator().candidates(verb, given))
        refusals = self._refusals(candidates)
        if LEGAL not in refusals:
            raise self._illegal(spell(verb, given), min(refusals, key=lambda refusal: refusal in _DULL_REFUSALS))
        return candidates[refusals.index(LEGAL) :][:1]

    def _commit(self, record: Records, saved: SavedStep, events: Sequence[Event]) -> list[Event]:
        self._steps.append(_Step(zlib.compress(self._record.tobytes(), 1), saved, tuple(events)))
        self._record = record
        return list(events)

    def play(self, order: Order | str, /, *, dice: Dice | None = None, **parameters: Any) -> list[Event]:
        """Carry out an `Order`, or a verb with its parameters, and return what happened.

        `dice` has one entry for each roll: the kept d20 or the dice's sum, or a list of the faces. Left out, the engine
        rolls. Raises `IllegalOrder`, `RollNeeded` if the dice run out, or `InputError`, which is a `ValueError`.
        """
        packed, typed, record = self._resolve(order, parameters), checked(dice), copy_of(self._record)
        kernel = self.encounter.ruleset.kernels.play
        entries = record_entries(self.encounter, record, lambda battles: kernel(battles, packed), typed)
        (named,) = self.name_orders(packed)
        saved = SavedStep(order={"verb": named.verb, **named.parameters}, dice=typed)
        return self._commit(record, saved, list(Narrator(self.encounter, named).tell(entries)))

    def improvise(
        self,
        *,
        by: str | None = None,
        ship: str | None = None,
        damage: int = 0,
        healing: int = 0,
        note: str = "",
        dice: Dice | None = None,
    ) -> list[Event]:
        """A GM's ruling on a stunt that the rules lack. It spends the action of `by`, if a member is named.

        `damage` and `healing` go straight to the hull of `ship`, on either side. `dice` are for what follows.
        """
        state, translator, sheets = self._state, self._translator(), self.encounter.ships
        if self.winner or state.prompt_count:
            raise self._illegal("improvise", Refusal.BATTLE_OVER if self.winner else Refusal.PROMPT_PENDING)
        amounts = {}
        for key, amount in (("damage", damage), ("healing", healing)):
            with blaming(Place(amount, key)):
                amounts[key] = parse_whole(amount, 0, MAX_HP)
        with blaming(Place(ship, "ship")):
            if ship is None and any(amounts.values()):
                raise Misfit("name the ship that is harmed or healed")
            target = int(state.active) if ship is None else translator.ships(ship)[0]
        if state.ships[target].status != Status.ACTIVE:
            raise self._illegal("improvise", Refusal.TARGET_INACTIVE)

        record, actor = copy_of(self._record), None
        if by is not None:
            with blaming(Place(by, "by")):
                crew = [
                    as_records(record, State)[0].ships[state.active].crew[index] for index in translator.members(by)
                ]
            member = min(crew, key=lambda each: refuse_action(each) != LEGAL)
            if refuse_action(member) != LEGAL:
                raise self._illegal(spell("improvise", {"by": by}), refuse_action(member))
            member.has_action = False
            actor = sheets[state.active].manifest.crew[member.index].name
        kernel, typed = self.encounter.ruleset.kernels.improvise, checked(dice)
        entries = record_entries(self.encounter, record, lambda each: kernel(each, target, *amounts.values()), typed)
        text = (f"{actor} improvises" if actor else "The GM rules") + (f": {note}" if note else "")
        ruling = Event("ruling", "GM", text if text[-1] in ".!?" else f"{text}.", sheets[state.active].name, actor)
        saved = SavedStep(ruling={"by": actor, "ship": sheets[target].name, **amounts, "note": str(note)}, dice=typed)
        return self._commit(record, saved, [ruling, *Narrator(self.encounter).tell(entries)])

    def downtime(self, task: str, /, *, ship: str, by: str | None = None, dice: Dice | None = None) -> list[Event]:
        """COM-37: once the battle is over, spend one period on a task such as `repair`, aboard any ship."""
        with blaming(Place(task, "task")):
            work = parse_choice(task, self.encounter.ruleset.downtime, "downtime task in these rules")
        with blaming(Place(ship, "ship")):
            index = self._translator().ships(ship)[0]
        sheet = self.encounter.ships[index]
        with blaming(Place(by, "by")):
            translator = Translator(self.encounter, self._state, index)
            members = range(len(sheet.manifest.crew)) if by is None else translator.members(by)
        if not self.winner:
            raise self._illegal(task, Refusal.BATTLE_GOES_ON)

        def attempt(records: Records, member: int) -> int:
            (battle,) = as_records(records, State)
            return work(battle, battle.ships[index], battle.ships[index].crew[member])

        refusals = [attempt(copy_of(self._record), member) for member in members]
        if LEGAL not in refusals:
            raise self._illegal(task, min(refusals, key=lambda refusal: refusal in _DULL_REFUSALS))
        member, record, typed = members[refusals.index(LEGAL)], copy_of(self._record), checked(dice)
        entries = record_entries(self.encounter, record, lambda records: attempt(records, member), typed)
        worker = sheet.manifest.crew[member].name
        saved = SavedStep(downtime={"task": task, "ship": sheet.name, "by": worker}, dice=typed)
        return self._commit(record, saved, list(Narrator(self.encounter).tell(entries)))

    def undo(self) -> None:
        """Take back the last order or ruling."""
        if not self._steps:
            raise InputError("there is nothing to undo")
        self._record = copy_of(np.frombuffer(zlib.decompress(self._steps.pop().before), self._record.dtype))

    def copy(self) -> Self:
        """An independent battle with the same past, and the same dice to come."""
        twin = copy.copy(self)
        twin._record, twin._steps = copy_of(self._record), list(self._steps)
        return twin

    # Keeping

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the battle to one self-contained file, replacing any that is there."""
        save = Save(
            encounter=self.encounter.document,
            seed=self.seed,
            initiative=self._initiative,
            dice=self._opening_dice,
            steps=[step.saved for step in self._steps],
        )
        write_save(Path(path), save)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a saved battle, with its log and all that can be undone."""
        save, key = read_save(Path(path)), "encounter"
        try:
            battle = cls(save.encounter, save.seed, save.initiative, save.dice)
            for index, step in enumerate(save.steps):
                key = f"steps[{index}]"
                if step.ruling is not None:
                    battle.improvise(**step.ruling, dice=step.dice)
                elif step.downtime is not None:
                    parameters = dict(step.downtime)
                    battle.downtime(parameters.pop("task", ""), dice=step.dice, **parameters)
                else:
                    parameters = dict(step.order or {})
                    battle.play(parameters.pop("verb", ""), dice=step.dice, **parameters)
        except (VehenvError, TypeError) as error:
            raise InputError(Problem(f"the save is damaged: {error}", str(path), key=key)) from None
        return battle
