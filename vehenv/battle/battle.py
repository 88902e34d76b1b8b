"""`Battle`, the Python handle on one battle."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mode
from typing import Any, Final, Self

import numpy as np
from numpy.typing import NDArray

from vehenv.battle.batch import KNOWERS, Batch, Knower, menu_spaces
from vehenv.battle.narration import Event, Narrator
from vehenv.battle.orders import Order, Translator, pack, spell, unpack
from vehenv.battle.rulings import Ruling
from vehenv.battle.timeline import Timeline
from vehenv.battle.typed_dice import Dice, Favours, checked, checked_favours, narrate
from vehenv.battle.view import view_of
from vehenv.encounters.encounter import Encounter
from vehenv.encounters.loading import EncounterSource, build_encounter, load_encounter
from vehenv.encounters.reinforcing import reinforce
from vehenv.engine.codes import NONE
from vehenv.engine.facts import MAX_ORDER_FACTS
from vehenv.engine.hooks import damage_hull
from vehenv.engine.journal import Entry
from vehenv.engine.orders import refuse_action
from vehenv.engine.prompts import decider
from vehenv.engine.records import Records, as_records, copy_of
from vehenv.engine.state import Side, State, Status, Winner
from vehenv.engine.vocabulary import LEGAL, Refusal, Verb
from vehenv.errors import IllegalOrder, InputError, Problem, VehenvError
from vehenv.files.encounter import MAX_HP
from vehenv.files.folders import DISK, NO_FILES, Files
from vehenv.files.options import results_before_mends
from vehenv.files.saves import Digest, Save, SavedStep, TypedDice, dump_save, read_save
from vehenv.files.source import Place, within_bounds
from vehenv.files.validation import blaming
from vehenv.files.values import listed, parse_choice, parse_prose, parse_whole
from vehenv.files.writing import write_file
from vehenv.rulesets.ruleset import get_ruleset

MAX_SEED: Final = 2**63 - 1
# When no reading of an order is legal, these say the least about why.
_DULL_REFUSALS: Final = (
    Refusal.MEMBER_OUT,
    Refusal.ACTION_SPENT,
    Refusal.BONUS_ACTION_SPENT,
    Refusal.WEAPON_USED,
    Refusal.TARGET_INACTIVE,
)


def _most_telling(refusals: Sequence[int]) -> int:
    return min(refusals, key=lambda refusal: (refusal == Refusal.NOT_THEIR_ABILITY, refusal in _DULL_REFUSALS))


def _saved_encounter(save: Save) -> Encounter:
    """A save from before a rule was mended gets the old result as a house rule, and keeps it when it is saved again."""
    root = Place(within_bounds(save.encounter))
    old_results = results_before_mends(get_ruleset(root.at("ruleset")).options) if save.format == 1 else {}
    unset = {name: value for name, value in old_results.items() if root.at("options").get(name) is None}
    return build_encounter(root, NO_FILES, unset)


def _mismatch(cause: str, name: str) -> InputError:
    return InputError(Problem(f"{cause}; remove its `digest` to open it as it plays now", name, key="digest"))


class Battle(Timeline):
    """One encounter being played. A call that raises leaves the battle as it was.

    `initiative` lists every ship in turn order, in place of the first round's rolls; or `dice` gives those rolls.
    A ship that has yet to arrive may be left out of the list, and then acts last.
    """

    def __init__(
        self,
        encounter: EncounterSource,
        seed: int | None = None,
        initiative: Sequence[str] | None = None,
        dice: Dice | None = None,
    ) -> None:
        super().__init__(load_encounter(encounter))
        with blaming(Place(seed, "seed")):
            self._first_seed = secrets.randbelow(10**9) if seed is None else parse_whole(seed, 0, MAX_SEED)
        self._state.seed = self._first_seed
        self._initiative = None if initiative is None else self._set_turn_order(initiative)
        events = narrate(self.encounter, self._record, self.encounter.ruleset.kernels.begin, checked(dice))
        self._commit(self._record, SavedStep(dice=checked(dice)), events)

    def _set_turn_order(self, names: Sequence[str]) -> list[str]:
        order: list[int] = []
        everyone = [sheet.name for sheet in self.encounter.ships]
        for name in [names] if isinstance(names, str) else names:
            with blaming(Place(name, "initiative")):
                order += self._translator().ships(name)
        waiting = [index for index in range(len(everyone)) if self._state.ships[index].status == Status.WAITING]
        order += [index for index in waiting if index not in order]
        if sorted(order) != list(range(len(everyone))):
            raise Place(list(names), "initiative").error(f"name every ship once: {', '.join(everyone)}")
        self._state.turn_order[: len(order)] = order
        self._state.turn_order_given = True
        return [everyone[index] for index in order]

    def _translator(self) -> Translator:
        return Translator(self.encounter, self._state)

    def as_batch(self) -> Batch:
        """A copy of the battle, in the form that agents and the engine's kernels take."""
        return Batch(self.encounter.ruleset, copy_of(self._record), id(self._steps[0]))

    def copy(self, seed: int | None = None, known_to: Knower | None = None) -> Self:
        """An independent battle with the same past. Without a `seed`, it has the same dice to come.

        With one, it is fit for a search. It has new dice, and holds only what is `known_to` a side, by default the
        deciding one: hidden enemies are where they were last seen, and no more arrive. `gm` keeps everything.
        """
        twin = super().copy()
        if seed is not None:
            twin._reseed(seed, known_to or "decider")
        elif known_to is not None:
            raise InputError("`known_to` needs a `seed`, since a copy with the same dice knows what is to come")
        return twin

    def _reseed(self, seed: int, known_to: str) -> None:
        with blaming(Place(seed, "seed")):
            seed = parse_whole(seed, 0, MAX_SEED)
        with blaming(Place(known_to, "known_to")):
            knower = parse_choice(known_to, KNOWERS, "side")
        batch = self.as_batch()
        batch.deal(self._record, batch.everyone, np.array([seed], np.int64), knower)
        if knower != KNOWERS["gm"]:
            side = Side(decider(self._state).side if knower == NONE else knower).id
            self._forget({sheet.name for sheet in self.encounter.ships if sheet.side != side})
        self._commit(batch.battles, SavedStep(reseed={"seed": seed, "known_to": known_to}), [])

    # Looking

    @property
    def seed(self) -> int:
        """That of the dice to come."""
        return self._state.seed

    @property
    def winner(self) -> str | None:
        """`players`, `enemies`, `draw`, or None while the battle goes on."""
        return None if self._state.winner == Winner.UNDECIDED else Winner(self._state.winner).id

    @property
    def deciding(self) -> str:
        """The ship whose crew must give the next order: the active one, unless a reaction is pending."""
        return self.encounter.ships[decider(self._state).index].name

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

    def choices(self, by: str | None = None) -> list[tuple[Order, dict[str, float]]]:
        """The legal orders of one member, each with its own facts; without `by`, the ship's, which have none.

        An area is given by the ship that it is to cover, as on a menu. A creature's attacks are among the ship's.
        """
        translator, terms = self._translator(), self.encounter.ruleset.terms
        with blaming(Place(by, "by")):
            candidates = pack(list(translator.every_candidate([NONE] if by is None else translator.members(by), True)))
        legal = candidates[np.equal(self._refusals(candidates), LEGAL)]
        has_facts = (legal["verb"] == Verb.USE) | (by is not None)
        facts, names = iter(self._explain(legal[has_facts], 0)[0].tolist()), [fact.id for fact in terms.order_facts]
        return [
            (order, dict(zip(names, next(facts), strict=False)) if is_explained else {})
            for order, is_explained in zip(self.name_orders(legal), has_facts, strict=True)
        ]

    def hindrance(self, by: str) -> str | None:
        """Why a member has no order to give: the reason for which most of theirs are refused. None if they have one."""
        translator = self._translator()
        with blaming(Place(by, "by")):
            refusals = self._refusals(pack(list(translator.every_candidate(translator.members(by), True))))
        return None if LEGAL in refusals or not refusals else self.encounter.ruleset.refusals[mode(refusals)].text

    def menu(self) -> list[Order]:
        """The orders that an agent would be offered now. The first does nothing, unless the choice is compulsory.

        Those that use an ability come last, and are for any member who has one.
        """
        if self.winner:
            return []
        batch = self.as_batch()
        batch.observe(batch.everyone, menu_spaces(batch.ruleset))
        seated = self.name_orders(batch.slots["rows"][0, : batch.slots["row_count"][0]])
        batch.ruleset.kernels.list_uses(batch.battles, batch.slots)
        return seated + self.name_orders(batch.slots["rows"][0, : batch.slots["row_count"][0]])

    def name_orders(self, orders: Records) -> list[Order]:
        """Orders that an agent gave as records, in words."""
        return list(map(self._translator().named, unpack(orders)))

    def as_record(self, order: Order | str, **parameters: Any) -> Records:
        """A legal order in the form that the engine's kernels take, as an array of one."""
        return self._resolve(order, parameters)

    def _explain(self, orders: Records, situation_facts: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        facts, situation = (
            np.zeros((len(orders), MAX_ORDER_FACTS), np.float32),
            np.zeros((1, situation_facts), np.float32),
        )
        self.encounter.ruleset.kernels.explain(copy_of(self._record), orders, facts, situation)
        return facts, situation

    def facts(self, order: Order | str, /, **parameters: Any) -> dict[str, float]:
        """The facts of a legal order, and of the situation, as playbooks and networks read them."""
        terms = self.encounter.ruleset.terms
        facts, situation = self._explain(self._resolve(order, parameters), len(terms.situation_facts))
        return {fact.id: float(facts[0, fact]) for fact in terms.order_facts} | {
            fact.id: float(situation[0, fact]) for fact in terms.situation_facts
        }

    # Playing

    def _refusals(self, orders: Records) -> list[int]:
        refusals = np.empty(len(orders), np.int64)
        self.encounter.ruleset.kernels.check_orders(self._record, np.zeros(len(orders), np.int64), orders, refusals)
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
            raise self._illegal(spell(verb, given), _most_telling(refusals))
        return candidates[refusals.index(LEGAL) :][:1]

    def play(
        self, order: Order | str, /, *, dice: Dice | None = None, favours: Favours | None = None, **parameters: Any
    ) -> list[Event]:
        """Carry out an `Order`, or a verb with its parameters, and return what happened.

        `dice` has one entry for each roll: the kept d20 or the dice's sum, a list of the faces, or None for the engine
        to roll. Left out, it rolls them all. `favours` are the GM's, such as `[{"roll": 0, "edge": "advantage"}]`.
        Raises `IllegalOrder`, `RollNeeded` if the dice run out, or `InputError`, which is a `ValueError`.
        """
        packed, typed, record = self._resolve(order, parameters), checked(dice), copy_of(self._record)
        kernel, given, named = self.encounter.ruleset.kernels.play, checked_favours(favours), Order("")

        def tell(entries: Sequence[Entry]) -> Iterator[Event]:
            nonlocal named
            (named,) = self.name_orders(packed)  # by now, a stance has its square
            return Narrator(self.encounter, named).tell(entries)

        events = narrate(self.encounter, record, lambda battles: kernel(battles, packed), typed, given, tell)
        saved = SavedStep(order={"verb": named.verb, **named.parameters}, dice=typed, favours=given)
        return self._commit(record, saved, events)

    def _ruled_on(self, ruling: str, ship: str | None, key: str = "ship") -> int:
        """The ship that a ruling names, if a ruling can be made now."""
        if self.winner:
            raise self._illegal(ruling, Refusal.BATTLE_OVER)
        with blaming(Place(ship, key)):
            return NONE if ship is None else self._translator().ships(ship)[0]

    def _carry_out(
        self, ruling: str, change: Callable[[State], None], dice: TypedDice | None, ship: int = 0, healing: int = 0
    ) -> tuple[Records, list[Event]]:
        """Make a ruling's change on a copy, and play on. A reaction that waits must find its ships as it left them."""
        record, before = copy_of(self._record), self._state
        waiting = before.prompts[: before.prompt_count]
        concerned = [before.ships[at] for each in waiting for at in (each.ship, each.target, before.active)]

        def run(records: Records) -> None:
            (state,) = as_records(records, State)
            change(state)
            for old, new in ((each, state.ships[each.index]) for each in concerned):
                if (old.x, old.y, old.status) != (new.x, new.y, new.status):
                    name = self.encounter.ships[old.index].name
                    cause = f"a reaction that concerns {name} is waiting; answer it before that ship moves or leaves"
                    raise IllegalOrder(ruling, Refusal.PROMPT_PENDING.rule, cause)
            self.encounter.ruleset.kernels.improvise(records, ship, 0, healing)

        return record, narrate(self.encounter, record, run, dice)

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
        state, sheets = self._state, self.encounter.ships
        translator = Translator(self.encounter, state, int(state.active))
        target, amounts = self._ruled_on("improvise", ship), {}
        for key, amount in (("damage", damage), ("healing", healing)):
            with blaming(Place(amount, key)):
                amounts[key] = parse_whole(amount, 0, MAX_HP)
        if ship is None and any(amounts.values()):
            raise Place(ship, "ship").error("name the ship that is harmed or healed")
        target = int(state.active) if ship is None else target
        if state.ships[target].status != Status.ACTIVE:
            raise self._illegal("improvise", Refusal.TARGET_INACTIVE)

        member, actor = None, None
        if by is not None:
            with blaming(Place(by, "by")):
                crew = [state.ships[state.active].crew[index] for index in translator.members(by)]
            member = min(crew, key=lambda each: refuse_action(each) != LEGAL)
            if refuse_action(member) != LEGAL:
                raise self._illegal(spell("improvise", {"by": by}), refuse_action(member))
            actor = sheets[state.active].manifest.crew[member.index].name

        def stunt(battle: State) -> None:
            if member is not None:
                battle.ships[battle.active].crew[member.index].has_action = False
            if amounts["damage"]:
                damage_hull(battle, battle.ships[target], amounts["damage"])

        typed = checked(dice)
        record, events = self._carry_out("improvise", stunt, typed, target, amounts["healing"])
        who = sheets[state.active].name if state.ships[state.active].creature else actor
        text = (f"{who} improvises" if actor else "The GM rules") + (f": {parse_prose(str(note))}" if note else "")
        ruling = Event("ruling", "GM", text if text[-1] in ".!?" else f"{text}.", sheets[state.active].name, actor)
        saved = SavedStep(ruling={"by": actor, "ship": sheets[target].name, **amounts, "note": str(note)}, dice=typed)
        return self._commit(record, saved, [ruling, *events])

    def overrule(self, ship: str, /, *, note: str = "", dice: Dice | None = None, **changes: Any) -> list[Event]:
        """Set a ship's `hp`, `at`, `heading`, `status` or one of its ruleset's states, by the GM's ruling.

        With `member`, `weapon`, `hardpoint` or `ability`, the changes are to that part. `dice` are for what follows.
        """
        ruling = Ruling(self.encounter, self._state, self._ruled_on("overrule", str(ship)), changes)
        typed = checked(dice)
        record, events = self._carry_out("overrule", ruling.apply, typed)
        saved = SavedStep(overrule=ruling.saved | {"note": str(note)}, dice=typed)
        return self._commit(record, saved, [*ruling.events(parse_prose(str(note))), *events])

    def reinforce(
        self, side: str, ships: Sequence[Mapping[str, Any] | str], *, after: str | None = None, files: Files = DISK
    ) -> list[Event]:
        """Bring in ships, listed as in an encounter. They act `after` another, or else last in each round.

        Each takes the free square nearest to its `at`, or to the middle of its side's home edge.
        """
        behind = self._ruled_on("reinforce", after, "after")
        if self._state.prompt_count:
            raise self._illegal("reinforce", Refusal.PROMPT_PENDING)
        with blaming(Place(side, "side")):
            own = parse_choice(side, {each.id: each for each in Side}, "side")
        encounter, record, arrivals = reinforce(
            self.encounter, self._record, own, Place(listed(ships), "ships"), behind, files
        )
        seen, events = view_of(encounter, record)["ships"], []
        for name in (encounter.ships[index].name for index in arrivals):
            when = f" in round {seen[name]['arrives']}" if seen[name]["arrives"] else ""
            events.append(Event("arrives", "GM", f"{name} joins the {own.id}{when}, at {seen[name]['at']}.", name))
        typed = encounter.document[own.id]["ships"][-len(arrivals) :]
        listings = [each | {"at": seen[each["name"]]["at"]} for each in typed]
        saved = SavedStep(reinforce={"side": own.id, "ships": listings, "after": after})
        return self._commit(record, saved, events, encounter)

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
            raise self._illegal(task, _most_telling(refusals))
        member, record, typed = members[refusals.index(LEGAL)], copy_of(self._record), checked(dice)
        events = narrate(self.encounter, record, lambda records: attempt(records, member), typed)
        worker = sheet.manifest.crew[member].name
        saved = SavedStep(downtime={"task": task, "ship": sheet.name, "by": worker}, dice=typed)
        return self._commit(record, saved, events)

    # Keeping

    def to_save(self) -> Save:
        opening, *steps = *self._steps, *reversed(self._undone)
        save = Save(
            encounter=opening.encounter.document,
            seed=self._first_seed,
            initiative=self._initiative,
            dice=opening.saved.dice,
            undone=len(self._undone) or None,
            steps=[step.saved for step in steps],
        )
        digest = Digest(inputs=save.hash_of_inputs(), outcome=[opening, *steps][-1].outcome)
        return save.model_copy(update={"digest": digest})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the battle to one self-contained file, replacing any that is there."""
        write_file(Path(path), dump_save(self.to_save()))

    def _repeat(self, step: SavedStep) -> None:
        if step.ruling is not None:
            self.improvise(**step.ruling, dice=step.dice)
        elif step.reinforce is not None:
            self.reinforce(**step.reinforce, files=NO_FILES)
        elif step.overrule is not None:
            changes = dict(step.overrule)
            self.overrule(changes.pop("ship", ""), dice=step.dice, **changes)
        elif step.reseed is not None:
            self._reseed(**step.reseed)
        elif step.downtime is not None:
            parameters = dict(step.downtime)
            self.downtime(parameters.pop("task", ""), dice=step.dice, **parameters)
        else:
            parameters = dict(step.order or {})
            self.play(parameters.pop("verb", ""), dice=step.dice, favours=step.favours, **parameters)

    @classmethod
    def from_save(cls, save: Save, name: str) -> Self:
        """Play a save again. It stands alone, so no path in it is followed."""
        if save.digest and save.digest.inputs != save.hash_of_inputs():
            raise _mismatch("the save is damaged, or was edited: it does not hold what was written", name)
        key, fault = "encounter", "the save is whole, but no longer plays" if save.digest else "the save is damaged"
        try:
            battle = cls(_saved_encounter(save), save.seed, save.initiative, save.dice)
            for index, step in enumerate(save.steps):
                key = f"steps[{index}]"
                battle._repeat(step)
            key, outcome = "undone", battle._steps[-1].outcome
            battle.undo(save.undone or 0)
        except (VehenvError, TypeError) as error:
            raise InputError(Problem(f"{fault}: {error}", name, key=key)) from None
        if save.digest and save.digest.outcome != outcome:
            raise _mismatch("the save's orders lead to another battle than the one that was saved", name)
        return battle

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a saved battle, with its log and all that can be undone or redone."""
        return cls.from_save(read_save(Path(path)), str(path))
