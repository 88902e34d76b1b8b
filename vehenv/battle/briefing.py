"""A battle's events in a few sentences that could be read aloud.

Attacks and moves are summed up by side and target. A turning point, such as a ship's loss, ends such a summary, so that
nothing is told before its cause. A common event that is not named here is told in its own words; a ruleset's own events
and orders are told if its glossary lists them under `brief`, and an order that the glossary does not know always is.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from string import digits
from typing import Final, cast

from vehenv.battle.narration import Event, is_natural_attack, put_in_words
from vehenv.battle.orders import Order
from vehenv.battle.story import in_a_list
from vehenv.battle.view import view_of
from vehenv.encounters.encounter import Encounter
from vehenv.encounters.loading import EncounterSource, load_encounter
from vehenv.engine import vocabulary

# A wording follows a plural subject, and `_Sentence` fits it to one ship.
_DEPARTURES: Final = {
    "destroyed": "are destroyed",
    "slain": "are slain",
    "disabled": "are left adrift, with nobody at the controls",
    "escaped": "get away",
    "captured": "are captured",
    "surrenders": "surrender",
}
_TURNING_POINTS: Final = {
    "arrives": "arrive",
    "flees": "have had enough, and break off",
    "flees_alone": "lose heart, and break off",
}
_OPENERS: Final = {"surprised": "are caught by surprise", "hunts": "have eyes only for {}"}
_MOVES: Final = {
    "close": "close on {}",
    "engage": "fly straight at {}",
    "contact": "bear down on {}",
    "standoff": "stand off from {}",
    "skirt": "stay out of the reach of {}",
    "block": "cut {} off",
    "break_sight": "get out of sight",
    "peek": "step out for a shot at {}",
    "keep": "circle {}",
    "reach": "press on toward the objective",
    "cover": "make for cover",
    "withdraw": "pull away",
    "escape": "run for it",
    None: "change position",
}
_PURPOSEFUL: Final = ("reach", "escape")
_ROUTINE: Final = {
    *("pass", "wait", "roll", "hull_healed", "member_damage", "contest_won", "contest_lost", "yields"),
    *("shields_weaken", "shields_restored", "shields_raised", "shields_lowered"),
    *("saves", "fizzles", "member_healed", "effect_starts", "effect_ends", "action_granted"),
    *("ability_recharges", "weapon_recharges"),
}
_COMMON: Final = frozenset(each.id for each in vocabulary.Event)
_VERB: Final = re.compile(r"(?:^|(?<=, )|(?<=, and )|(?<=, but ))(?!(?:and|but|with|out)\b)[a-z]+")
_SINGULAR: Final = {"are": "is", "have": "has", "fly": "flies"}
_COUNTS: Final = ("no", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_HULL_MARKS: Final = ((0.25, "barely holding together"), (0.5, "badly hurt"))
_BEAST_MARKS: Final = ((0.25, "near death"), (0.5, "badly wounded"))
_SCRATCH: Final = 0.1  # of a hull: mishaps that cost less are not told
_SLIGHT: Final = 2  # squares: an agent's move that is no longer, and has no purpose, is not told


def _named(ships: Iterable[str]) -> str:
    """Ships of one `count` share their name, as in "Gull 1 and 2"."""
    names = sorted(set(ships), key=lambda name: (name.rstrip(digits), len(name), name))
    stems = {name.rstrip(digits) for name in names}
    if len(stems) == 1 and (stem := stems.pop()).endswith(" "):
        return stem + in_a_list([name.removeprefix(stem) for name in names])
    return in_a_list(names)


def _singular(verb: re.Match[str]) -> str:
    return _SINGULAR.get(verb[0], verb[0] + ("es" if verb[0].endswith(("s", "sh", "ch", "o")) else "s"))


@dataclass
class _Sentence:
    """With no `ships`, the wording is the whole of it. Names go in `words`, since they may hold anything."""

    ships: set[str]
    wording: str
    words: tuple[str | None, ...] = ()

    def __str__(self) -> str:
        if not self.ships:
            return self.wording
        wording = _VERB.sub(_singular, self.wording) if len(self.ships) == 1 else self.wording
        return f"{_named(self.ships)} {wording.format(*self.words)}."

    def takes_in(self, other: _Sentence) -> bool:
        """Add the other's ships, if it says the same of them."""
        is_alike = (self.wording, self.words) == (other.wording, other.words)
        self.ships |= other.ships if is_alike else set()
        return is_alike


@dataclass(eq=False)
class _Assault:
    """All that one side does to one ship. With no `attackers`, it is what the ship does to itself."""

    target: str
    attackers: set[str] = field(default_factory=set)
    hits: int = 0
    criticals: int = 0
    damage: int = 0
    is_shielded: bool = False
    mark: str | None = None
    remarks: list[_Sentence] = field(default_factory=list)

    @property
    def outcome(self) -> str:
        if not self.damage and self.is_shielded:
            return "but fail to get through its shields"
        if not self.damage:
            return "but do no harm" if self.hits else "but miss"
        if not self.hits:
            return f"and deal {self.damage} damage"
        count = _COUNTS[self.hits] if self.hits < len(_COUNTS) else self.hits
        hits = f"{count} {'critical ' * (self.criticals == self.hits)}hit{'s' * (self.hits > 1)}"
        return f"and land {hits} for {self.damage} damage"


@dataclass
class _Stretch:
    """What happens between two turning points."""

    moves: dict[str, Event] = field(default_factory=dict)
    """By ship: the one that says most."""
    beats: list[_Assault | _Sentence] = field(default_factory=list)

    @property
    def assaults(self) -> list[_Assault]:
        return [beat for beat in self.beats if isinstance(beat, _Assault)]

    def assault_on(self, target: str, attacker: str | None) -> _Assault:
        known = (each for each in self.assaults if each.target == target and bool(each.attackers) == bool(attacker))
        if (found := next(known, None)) is None:
            self.beats.append(found := _Assault(target))
        found.attackers |= {attacker} if attacker else set()
        return found

    def lead_up_to(self, ship: str, is_lost: bool) -> None:
        """What was done to a ship is told last, and if it is lost, with no word of its lesser troubles."""
        own = [each for each in self.assaults if each.target == ship and each.attackers]
        self.beats.sort(key=lambda beat: beat in own)
        for assault in (each for each in self.assaults if is_lost and each.target == ship):
            assault.mark, assault.remarks = None, []

    def _intent(self, ship: str) -> tuple[str | None, str | None]:
        order = self.moves[ship].order if ship in self.moves else None
        return (order.stance, order.ship) if order and order.stance in _MOVES else (None, None)

    def _shared_intent(self, ships: set[str]) -> tuple[str | None, str | None]:
        first, *others = set(map(self._intent, ships))
        return (None, None) if others else first

    def _attacks(self, assaults: Sequence[_Assault], purpose: str) -> Iterator[_Sentence]:
        """By the same ships."""
        first, marked = assaults[0], [each for each in assaults if each.mark]
        purpose += "and " * bool(purpose and not any(each.damage for each in assaults))
        if len(assaults) == 1:
            stance, aim = self._shared_intent(first.attackers)
            wording = f"{purpose}{_MOVES[stance] if aim == first.target else 'attack {}'}, {first.outcome}{{}}"
            yield _Sentence(set(first.attackers), wording, (first.target, f", leaving it {first.mark}" * len(marked)))
        else:
            harm = [f"{each.damage} to {each.target}" for each in assaults if each.damage]
            wording = f"{purpose}attack {{}}, " + ("and deal {}" if harm else "but do no harm")
            words = _named(each.target for each in assaults), in_a_list(harm).replace(" to ", " damage to ", 1)
            yield _Sentence(set(first.attackers), wording, words)
            yield from (_Sentence({each.target}, f"are {each.mark}") for each in marked)
        yield from (remark for each in assaults for remark in each.remarks)

    def sentences(self, max_hp: Mapping[str, int]) -> Iterator[_Sentence]:
        fighting = {ship for each in self.assaults for ship in each.attackers}
        unsaid, told = dict(self.moves), list[_Sentence]()
        for attackers, alike in groupby(self.beats, lambda beat: isinstance(beat, _Assault) and beat.attackers):
            beats = list(alike)
            if attackers:
                stance, _ = self._shared_intent(attackers)
                is_news = stance in _PURPOSEFUL and attackers <= set(unsaid)
                unsaid = {ship: move for ship, move in unsaid.items() if not (is_news and ship in attackers)}
                told += self._attacks(cast(list[_Assault], beats), f"{_MOVES[stance]}, " * is_news)
                continue
            for beat in beats:
                if isinstance(beat, _Sentence):
                    told.append(beat)
                elif beat.damage >= _SCRATCH * max_hp[beat.target] or beat.hits:
                    told.append(_Sentence({beat.target}, f"take {beat.damage} damage"))
        for ship in sorted(unsaid, key=lambda ship: str(self._intent(ship))):
            stance, target = self._intent(ship)
            if stance in _PURPOSEFUL or (ship not in fighting and (not stance or (unsaid[ship].amount or 0) > _SLIGHT)):
                yield _Sentence({ship}, _MOVES[stance], (target,))
        yield from told


class _Teller:
    """Tells rounds, or parts of them, in turn."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter, self._glossary = encounter, encounter.ruleset.glossary
        self._sheets = {sheet.name: sheet for sheet in encounter.ships}
        self._max_hp = dict(zip(self._sheets, encounter.record["ships"]["max_hp"][0].tolist(), strict=False))
        self._is_creature = dict(zip(self._sheets, encounter.record["ships"]["creature"][0].tolist(), strict=False))
        self._listed = self._glossary.get("brief", {})
        self._departures = _DEPARTURES | self._listed.get("departures", {})
        self._turning_points = _TURNING_POINTS | self._listed.get("turning_points", {}) | self._departures
        self._told: list[_Sentence] = []
        self._stretch = _Stretch()
        self._gone: set[str] = set()
        self._remarked: dict[str, int] = {}
        """The last round, by our own count, in which each remark was due."""
        self._round = 0
        self._turn: str | None = None
        self._blow: Event | None = None
        """The order to which harm is put down."""

    def _say(self, *sentences: _Sentence) -> None:
        """After all that has gone before."""
        stretch, self._stretch = self._stretch, _Stretch()
        for sentence in (*stretch.sentences(self._max_hp), *sentences):
            if not (self._told and self._told[-1].takes_in(sentence)):
                self._told.append(sentence)

    def _open(self, ship: str, event: Event) -> None:
        """Said before the stretch, and once for all the ships of which it holds in this round."""
        ships = view_of(self._encounter)["ships"]
        targets = ships[ship]["motives"].get("targets", ()) if event.kind == "hunts" else ()
        known = [name for name in targets if name in event.text or not (ships[name]["unseen"] or name in self._gone)]
        sentence = _Sentence({ship}, _OPENERS[event.kind], (_named(known) or "its prey",))
        if not any(each.takes_in(sentence) for each in self._told):
            self._told.append(sentence)

    def _remark(self, ship: str | None, sentence: _Sentence) -> None:
        """It follows any assault on the ship. One that was made in the last round is no news."""
        is_news = self._remarked.get(str(sentence), -1) < self._round - 1
        self._remarked[str(sentence)] = self._round
        if is_news:
            own = (each.remarks for each in self._stretch.assaults if each.target == ship and each.attackers)
            next(own, self._stretch.beats).append(sentence)

    def _assault(self, target: str) -> _Assault:
        attacker = self._blow.ship if self._blow else None
        is_foe = attacker and self._sheets[attacker].side != self._sheets[target].side
        return self._stretch.assault_on(target, attacker if is_foe else None)

    def _aloud(self, event: Event) -> str:
        wording = event.order and self._glossary["aloud"].get(event.order.verb)
        if not (event.order and event.ship and wording):
            return f"Aboard {event.ship}, {event.text}" if event.member else event.text
        order = replace(event.order, square=None) if event.order.ship else event.order
        return put_in_words(self._encounter, self._sheets[event.ship], order, wording)

    def _use(self, event: Event, order: Order) -> None:
        """A creature's attack is not named, nor a boon that was used in the last round too."""
        ship = str(event.ship)
        if is_natural_attack(self._encounter, self._sheets[ship], order):
            return
        sentence = _Sentence(set(), f"Aboard {ship}, {event.text}" if event.member else event.text)
        if order.ship == ship:
            self._remark(None, sentence)
        else:
            self._stretch.beats.append(sentence)

    def _order(self, event: Event, order: Order) -> None:
        if self._turn in (None, event.ship) or order.weapon is not None:  # not one that only fends off a blow
            self._blow = event
        if order.verb == "use":
            self._use(event, order)
        elif order.verb in self._listed.get("orders", ()):
            self._remark(None, _Sentence(set(), self._aloud(event)))
        elif order.verb not in self._glossary["verbs"] and order.verb not in _ROUTINE:
            self._stretch.beats.append(_Sentence(set(), self._aloud(event)))

    def _shot(self, event: Event) -> None:
        target = self._blow and self._blow.ship == event.ship and self._blow.order and self._blow.order.ship
        if target and event.roll:
            assault = self._assault(target)
            assault.hits += event.roll.result != "miss"
            assault.criticals += event.roll.result == "critical"

    def _move(self, ship: str, event: Event) -> None:
        """A purpose counts for more than length. A ship that is only carried along has not moved."""
        self._blow, known = None, self._stretch.moves.get(ship)
        is_ordered = event.order and event.order.verb in ("step", "move", "escape")
        has_purpose = event.order and event.order.stance in _PURPOSEFUL
        if is_ordered and (not known or has_purpose or (event.amount or 0) > (known.amount or 0)):
            self._stretch.moves[ship] = event

    def _damage(self, ship: str, amount: int, left: int) -> None:
        assault, most = self._assault(ship), self._max_hp[ship]
        assault.damage += amount
        assault.hits += not (assault.attackers or left)  # a fatal mishap is told, however small
        marks = _BEAST_MARKS if self._is_creature[ship] else _HULL_MARKS
        assault.mark = next((words for share, words in marks if left <= share * most < left + amount), assault.mark)

    def _hear_of(self, ship: str, event: Event) -> bool:
        """Whether it is one of those things that ships do, or suffer, that are put in other words."""
        kind = event.kind
        if kind in self._turning_points and event.rule != "GM":
            self._stretch.lead_up_to(ship, kind in self._departures)
            self._gone |= {ship} if kind in self._departures else set()
            self._say(_Sentence({ship}, self._turning_points[kind]))
        elif ship in self._gone and event.rule != "GM":
            return True
        elif kind in _OPENERS:
            self._open(ship, event)
        elif kind == "move":
            self._move(ship, event)
        elif kind == "hull_damage":
            self._damage(ship, event.amount or 0, event.left or 0)
        elif kind == "shields_stop":
            self._assault(ship).is_shielded = True
        elif kind == "shrugs_off":
            self._assault(ship)
        elif kind == "last_shot":
            self._stretch.beats.append(_Sentence(set(), f"Aboard {ship}, t{event.text[1:]}"))
        elif kind == "member_out" or kind in self._listed.get("events", ()):
            wording = self._listed.get("events", {}).get(kind)
            self._remark(ship, _Sentence({ship}, wording) if wording else _Sentence(set(), event.text))
        else:
            return False
        return True

    def _hear(self, event: Event) -> None:
        if event.kind == "turn":
            self._turn, self._blow = event.ship, None
        elif event.kind == "order" and event.order:
            self._order(event, event.order)
        elif _is_shot(event):
            self._shot(event)
        elif event.kind in _ROUTINE or (event.ship and self._hear_of(event.ship, event)):
            return
        elif event.kind in _COMMON or event.rule == "GM":
            self._say(_Sentence(set(), event.text))
            if event.kind == "ruling":  # which may bring a ship back
                self._blow, self._gone = None, self._gone - {event.ship}

    def tell(self, events: Sequence[Event]) -> str:
        """Where nothing stands out, the last order is told."""
        self._round, self._told, ordered = self._round + 1, [], list(events)
        for at, (shot, then) in enumerate(pairwise(events)):
            if _is_shot(shot) and then.ship == shot.ship and then.kind in self._listed.get("turning_points", ()):
                ordered[at : at + 2] = then, shot  # a shot gives a ship away, and must not be parted from its damage
        for event in ordered:
            self._hear(event)
        self._say()
        orders = [each for each in events if each.kind == "order" and each.order and each.order.verb not in _ROUTINE]
        quiet = self._aloud(orders[-1]) if orders else "Nothing of note happens."
        return " ".join(map(str, self._told)) or quiet


def _is_shot(event: Event) -> bool:
    return bool(event.roll and event.roll.result in ("miss", "hit", "critical"))


def _rounds(events: Sequence[Event]) -> Iterator[tuple[int | None, Sequence[Event]]]:
    """What comes before the first round's start has no number. A round that has only begun is left out."""
    starts = [at for at, event in enumerate(events) if event.kind == "round"]
    if before := events[: starts[0]] if starts else events:
        yield None, before
    for start, end in zip(starts, [*starts[1:], len(events)], strict=False):
        if any(event.kind not in ("roll", "turn") for event in events[start + 1 : end]):
            yield events[start].amount, events[start + 1 : end]


def brief(encounter: EncounterSource, events: Iterable[Event]) -> str:
    """Any run of a battle's events, such as its log or one turn, with a paragraph for each round.

    It tells all that it is given, so for the players' ears leave out the events that are `unseen`.
    """
    teller = _Teller(load_encounter(encounter))
    told = [(number, teller.tell(each)) for number, each in _rounds(list(events))]
    paragraphs = []
    for (is_numbered, text), alike in groupby(told, lambda each: (each[0] is not None, each[1])):
        first, *rest = (number for number, _ in alike)
        title = f"Rounds {first} to {rest[-1]}. " if rest else f"Round {first}. "
        paragraphs.append(title * is_numbered + text)
    return "\n\n".join(paragraphs)
