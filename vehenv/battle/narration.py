"""The engine's journal, put into the words of a table's log."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from vehenv.battle.orders import Order
from vehenv.battle.story import ending_of
from vehenv.encounters.encounter import Encounter, ShipSheet
from vehenv.engine import vocabulary
from vehenv.engine.codes import NONE, Phrase
from vehenv.engine.journal import Edge, Entry, Result
from vehenv.engine.state import Cost, Ending
from vehenv.engine.vocabulary import Verb

_Kind = vocabulary.Event

_STANCES: Final = {
    "close": ", closing on {ship}",
    "standoff": ", to stand off from {ship}",
    "contact": ", to come alongside {ship}",
    "engage": ", to engage {ship}",
    "keep": ", keeping its distance from {ship}",
    "reach": ", making for its objective",
    "skirt": ", out of the reach of {ship}",
    "block": ", to cut {ship} off",
    "break_sight": ", to get out of sight",
    "peek": ", for a shot at {ship}",
    "cover": ", for cover",
    "withdraw": ", withdrawing",
    "escape": ", making for its home edge",
}
_INTENTS: Final = {
    "hold": "stays where it is",
    "close": "closes on {ship}",
    "standoff": "stands off from {ship}",
    "skirt": "stays out of the reach of {ship}",
    "block": "cuts {ship} off",
    "break_sight": "gets out of sight",
    "peek": "steps out for a shot at {ship}",
    "contact": "comes alongside {ship}",
    "engage": "flies straight at {ship}",
    "keep": "keeps its distance from {ship}",
    "reach": "makes for its objective",
    "cover": "makes for cover",
    "withdraw": "pulls away",
    "escape": "runs for its home edge",
}
_UNANNOUNCED: Final = {
    "end_turn": "{own} ends its turn.",
    "step": "{own} moves one square {dir}.",
    "move": "{own} moves to {square}.",
    "escape": "{own} leaves the map.",
    "surrender": "{own} surrenders.",
}
_ENDINGS: Final[dict[int, Ending]] = {
    _Kind.OBJECTIVE_MET: Ending.MET,
    _Kind.OBJECTIVE_FAILED: Ending.FAILED,
    _Kind.SIDE_BEATEN: Ending.BEATEN,
}
_DEPTHS: Final = {
    **dict.fromkeys(("round", "players_win", "enemies_win", "draw", "timed_out"), 0),
    **dict.fromkeys(("turn", "surprised", "holds_square", "objective_met", "objective_failed", "side_beaten"), 1),
    **dict.fromkeys(("order", "move", "ruling", "arrives", "surrenders", "leaves", "captured", "hunts", "yields"), 2),
}
_SPOKEN: Final = ("mode", "role", "source", "to")
_COMPASS: Final = {"n": "north", "e": "east", "s": "south", "w": "west"}
_VERDICTS: Final = {
    Result.FAILURE: "against DC {}: failure",
    Result.SUCCESS: "against DC {}: success",
    Result.MISS: "against AC {}: miss",
    Result.HIT: "against AC {}: hit",
    Result.CRITICAL: "against AC {}: critical hit",
}


@dataclass(frozen=True)
class Roll:
    """`natural` is the kept d20 or the dice's sum. `against` is the DC or AC, cover included."""

    purpose: str
    count: int
    sides: int
    edge: str | None
    natural: int
    modifiers: tuple[tuple[str, int], ...]
    total: int
    against: int | None = None
    result: str | None = None


@dataclass(frozen=True)
class Event:
    """One line of the log. `kind` is `round`, `turn`, `order`, `roll`, `move`, `ruling`, or what came of them."""

    kind: str
    rule: str
    text: str
    ship: str | None = None
    member: str | None = None
    amount: int | None = None
    roll: Roll | None = None
    unseen: bool = False
    """Whether its ship was hidden, or had yet to arrive, once the order was over (COM-33, COM-50)."""
    order: Order | None = field(default=None, repr=False, compare=False)
    """For an `order`, and for a `move` that was ordered."""
    left: int | None = field(default=None, repr=False, compare=False)
    """The text's second number, such as the HP that damage leaves."""

    def __str__(self) -> str:
        return self.text


def transcript(events: Sequence[Event]) -> str:
    """Events as indented text."""
    lines: list[str] = []
    for event in events:
        is_between_turns = event.rule == _Kind.ARRIVES.rule or (event.roll and event.roll.purpose == "initiative")
        depth = 1 if is_between_turns else _DEPTHS.get(event.kind, 3)
        lines.append(("\n" if depth == 0 and lines else "") + "  " * depth + event.text)
    return "\n".join(lines)


def _is_creature(encounter: Encounter, ship: int) -> bool:
    return bool(encounter.record["ships"]["creature"][0, ship])


def is_natural_attack(encounter: Encounter, own: ShipSheet, order: Order) -> bool:
    costs = encounter.record["ships"]["abilities"]["cost"][0, encounter.ships.index(own)]
    return any(
        part.name == order.ability and cost == Cost.ATTACK
        for part, cost in zip(own.manifest.abilities, costs, strict=False)
    )


def _use_in_words(encounter: Encounter, own: ShipSheet, order: Order) -> str:
    """COM-56, COM-65. A beast's two claws need no numbers."""
    if is_natural_attack(encounter, own, order):
        weapon = next(part.kind for part in own.manifest.abilities if part.name == order.ability)
        return f"{own.name} attacks {order.ship} with its {weapon}."
    return f"{order.by or own.name} uses {order.ability}" + ("." if order.ship == own.name else f" on {order.ship}.")


def spoken(encounter: Encounter, own: ShipSheet, word: str) -> str:
    """The value of an order's parameter, such as its `role`."""
    return encounter.ruleset.names_for(own.manifest).get(word, word.replace("_", " "))


def put_in_words(encounter: Encounter, own: ShipSheet, order: Order, wording: str | None = None) -> str:
    """An order of a ship's crew, as a sentence: its verb's own, unless another `wording` is given."""
    verb = encounter.ruleset.terms.verb_ids[order.verb]
    words = {key: spoken(encounter, own, each) if key in _SPOKEN else each for key, each in order.parameters.items()}
    words |= {"dir": "-".join(map(_COMPASS.__getitem__, order.dir or "")), "own": own.name}
    words["square"] = list(order.square) if order.square else f"{order.ship}'s square"
    if isinstance(order.weapon, int):
        words["weapon"] = own.manifest.weapons[order.weapon].name
    if isinstance(order.hardpoint, int):
        is_aimed = verb in encounter.ruleset.aimed_verbs
        owner = next(sheet for sheet in encounter.ships if sheet.name == order.ship) if is_aimed else own
        words["hardpoint"] = owner.manifest.hardpoints[order.hardpoint].name
    if verb == Verb.USE:
        return wording.format(**{"by": own.name} | words) if wording else _use_in_words(encounter, own, order)
    if order.stance:
        return f"{own.name} {_INTENTS[order.stance].format(ship=order.ship)}."
    return (wording or verb.text or _UNANNOUNCED[verb.id]).format(**{"by": own.name} | words)


class Narrator:
    """Tells the entries of one order."""

    def __init__(self, encounter: Encounter, order: Order | None = None) -> None:
        self._encounter, self._ruleset, self._order = encounter, encounter.ruleset, order
        self._actor: str | None = None

    def who(self, entry: Entry) -> tuple[str | None, str | None]:
        """The names of an entry's ship and member."""
        if entry.ship == NONE:
            return None, None
        sheet = self._encounter.ships[entry.ship]
        is_nobodys = entry.member == NONE or _is_creature(self._encounter, entry.ship)
        return sheet.name, None if is_nobodys else sheet.manifest.crew[entry.member].name

    def _ability(self, ship: int, number: int) -> str:
        return self._encounter.ships[ship].manifest.abilities[number].name

    def _label(self, entry: Entry) -> str:
        """Where a modifier or an edge comes from."""
        is_effect = entry.label == vocabulary.Label.EFFECT
        return self._ability(entry.ship, entry.detail) if is_effect else self._ruleset.labels[entry.label].text

    def tell(self, entries: Sequence[Entry]) -> Iterator[Event]:
        notes: list[Entry] = []
        steps: dict[int, list[Entry]] = {}
        for index, entry in enumerate(entries):
            following = entries[index + 1] if index + 1 < len(entries) else None
            if entry.event in (_Kind.MODIFIER, _Kind.EDGE, _Kind.COVER):
                notes.append(entry)
            elif entry.event == _Kind.ROLL:
                yield self._roll(entry, notes, following if following and following.event == _Kind.RESULT else None)
                notes = []
            elif entry.event == _Kind.STEP:
                steps.setdefault(int(entry.ship), []).append(entry)
                if following is None or following.event != _Kind.STEP:
                    yield from (self._move(each[-1], len(each)) for each in steps.values())
                    steps = {}
            elif entry.event == _Kind.ORDER:
                self._actor, _ = self.who(entry)
                yield from self._announcement(entry)
            elif entry.event != _Kind.RESULT:
                notes = []  # those of a fixed amount, for which nothing was rolled
                yield self._outcome(entry, self._ruleset.events[entry.event])

    def _outcome(self, entry: Entry, phrase: Phrase) -> Event:
        if entry.event in _ENDINGS:
            return Event(phrase.id, phrase.rule, ending_of(self._encounter, _ENDINGS[entry.event], entry.amount).text)
        ship, member = self.who(entry)
        words = {"ship": ship, "member": member or ship, "amount": entry.amount, "left": entry.detail}
        text = phrase.text if member else phrase.text.replace("{member} of {ship}", "{ship}")
        if "{effect}" in text or "{ability}" in text:
            source = entry.amount if "{effect}" in text else entry.ship
            words["effect"] = words["ability"] = self._ability(source, entry.detail)
        if "{weapon}" in text:
            words["weapon"] = self._encounter.ships[entry.ship].manifest.weapons[entry.detail].name
        if "{target}" in phrase.text:
            words["target"] = self._encounter.ships[entry.detail].name
        if entry.hardpoint != NONE:
            words["hardpoint"] = self._encounter.ships[entry.ship].manifest.hardpoints[entry.hardpoint].name
        amount = int(entry.amount) if "{amount}" in phrase.text else None
        left = int(entry.detail) if "{left}" in phrase.text else None
        return Event(phrase.id, phrase.rule, text.format(**words), ship, member, amount, left=left)

    def _announcement(self, entry: Entry) -> Iterator[Event]:
        order = self._order
        assert order is not None
        verb = self._ruleset.terms.verb_ids[order.verb]
        if not verb.text or (verb == Verb.PASS and order.seat is not None) or (verb == Verb.WAIT and not order.by):
            return
        own = self._encounter.ships[entry.ship]
        # An answer to a prompt may come out of turn.
        named = replace(order, by=f"{order.by} of {own.name}") if entry.detail else order
        yield Event("order", verb.rule, put_in_words(self._encounter, own, named), own.name, order.by, order=order)

    def _move(self, last: Entry, steps: int) -> Event:
        ship, _ = self.who(last)
        order = self._order
        aim = _STANCES.get(order.stance or "", "").format(ship=order.ship) if order and ship == self._actor else ""
        text = f"{ship} moves {steps} square{'s' * (steps > 1)} to [{last.amount}, {last.detail}]{aim}."
        return Event("move", _Kind.STEP.rule, text, ship, amount=steps, order=order if ship == self._actor else None)

    def _roll(self, entry: Entry, notes: Sequence[Entry], verdict: Entry | None) -> Event:
        labels = self._ruleset.labels
        ship, member = self.who(entry)
        modifiers = tuple((self._label(each), int(each.amount)) for each in notes if each.event == _Kind.MODIFIER)
        natural, multiplier = int(entry.amount), int(entry.multiplier)
        total = natural * multiplier + sum(amount for _, amount in modifiers)
        edge = Edge(entry.edge).id if entry.edge else None
        roll = Roll(labels[entry.label].text, int(entry.count), int(entry.sides), edge, natural, modifiers, total)

        text = f"{roll.count if roll.count > 1 else ''}d{roll.sides}{self._edge_clause(edge, notes)}"
        text += f" rolls {natural} and {entry.detail}, keeps {natural}" if entry.detail else f" rolls {natural}"
        terms = [f"x{multiplier}"] * (multiplier > 1)
        terms += [
            f"{amount:+}" + ("" if name == vocabulary.Label.BONUS.text else f" {name}") for name, amount in modifiers
        ]
        if terms:
            text += f", {', '.join(terms)} = {total}"
        if verdict is not None:
            roll = replace(roll, against=int(verdict.amount), result=Result(verdict.detail).id)
            cover = sum(int(each.amount) for each in notes if each.event == _Kind.COVER)
            target = f"{roll.against} ({cover:+} for cover)" if cover else roll.against
            text += " " + _VERDICTS[Result(verdict.detail)].format(target)
            if roll.result == Result.MISS.id and total >= verdict.amount:
                text += ", as a natural 1 always is"
        is_somebodys = entry.member != NONE
        is_actors = is_somebodys and self._order is not None and (ship, member) == (self._actor, self._order.by)
        roller = "" if is_actors and roll.purpose != "contest" else f" for {member + ' of ' if member else ''}{ship}"
        text = f"{roll.purpose[0].upper()}{roll.purpose[1:]}{roller}: {text}."
        return Event("roll", labels[entry.label].rule, text, ship, member, total, roll)

    def _edge_clause(self, edge: str | None, notes: Sequence[Entry]) -> str:
        reasons = {
            kind: " and ".join(self._label(each) for each in notes if each.event == _Kind.EDGE and each.amount == kind)
            for kind in (Edge.ADVANTAGE, Edge.DISADVANTAGE)
        }
        if all(reasons.values()):
            return f" (advantage from {reasons[Edge.ADVANTAGE]} cancels disadvantage from {reasons[Edge.DISADVANTAGE]})"
        return f" with {edge} ({''.join(reasons.values())})" if edge else ""
