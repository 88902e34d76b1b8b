"""Routes for a battle that is under way or over."""

from __future__ import annotations

import threading
from typing import Annotated, Any, Final, cast

from fastapi import APIRouter, Depends
from pydantic import Field
from typing_extensions import TypedDict

from vehenv import Battle, Event
from vehenv.crews.lookup import is_agent_name
from vehenv.files.folders import NO_FILES
from vehenv.files.layout import as_yaml
from vehenv.files.saves import Favour, TypedDice
from vehenv.files.source import Place, within_bounds
from vehenv_agents import Odds, Rate, advise, odds
from vehenv_agents.study.battles.advice import Proposal, proposal
from vehenv_agents.study.battles.outlook import Outlook
from vehenv_app.reports.aftermath import as_markdown, odds_by_turn, party_of
from vehenv_app.reports.cards import Card, Line, Scene, can_fight, cards_of, lines_of, scene_of
from vehenv_app.table.compiling import is_compiling
from vehenv_app.table.gallery import Pictures
from vehenv_app.table.game import DEFAULT_CREW, Game, Party, Position, SideName
from vehenv_app.table.gm_view import LOG_STEPS, BattleState, label_of, purpose_of, state_of
from vehenv_app.table.order_menu import Footprint, as_json, footprint_of
from vehenv_app.table.rolling import Boon, Dealer, WantedRoll
from vehenv_app.table.routing import Body, Download, TheGames
from vehenv_app.table.settings_form import SettingForm, settings_form
from vehenv_app.table.sightings import first_sightings
from vehenv_app.table.spans import Span, step_of
from vehenv_app.table.strokes import Stroke, strokes_of

router = APIRouter(prefix="/battles/{battle_id}", tags=["A battle"])
_SEARCHING: Final = threading.Lock()  # one search at a time leaves a core for orders


def _game(battle_id: str, games: TheGames) -> Game:
    return games.game(battle_id)


TheGame = Annotated[Game, Depends(_game)]


class Change(Body):
    revision: int = Field(description="The battle's, as last seen. With any other, the answer is 409.")


class Rolled(Change):
    dice: TypedDice = Field([], description="The typed sides' rolls so far; null leaves one to the engine.")


class Favoured(Rolled):
    favours: list[Favour] = Field([], description="The GM's bonus or edge for some rolls of the first order.")
    boons: list[Boon] = Field([], max_length=16)


class OrderBody(Favoured):
    order: dict[str, Any] = Field(description="`verb` and its parameters, as `Battle.play` takes them.")


class Aiming(Change):
    order: dict[str, Any]


class Steps(Change):
    steps: int = Field(1, ge=1, le=10_000)


class Improvisation(Rolled):
    by: str | None = None
    ship: str | None = None
    damage: int | str = 0
    healing: int | str = 0
    note: str = Field("", max_length=2000)


class Overruling(Rolled):
    ship: str
    changes: dict[str, Any] = Field(description="As `Battle.overrule` takes them.")
    more: list[dict[str, Any]] = Field([], max_length=64, description="Changes to other parts, which are made first.")
    note: str = Field("", max_length=2000)


class Task(Rolled):
    task: str = Field(description="One of the battle's `downtime`.")
    ship: str
    by: str | None = None


class Reinforcements(Change):
    side: SideName
    ships: list[dict[str, Any]]
    after: str | None = None


class Reseating(Change):
    typed: list[SideName] | None = None
    crews: dict[str, str] = Field({}, description="An agent's name by ship.")
    party: Party | None = Field(None, description="How the odds take the human players to play.")


class Roll(TypedDict):
    """A die to ask for. Send the same request again, or else `order`, with it added to `dice`."""

    text: str
    count: int
    sides: int
    edge: str | None
    purpose: str
    index: int
    favours: list[Favour]
    so_far: list[Line]
    order: dict[str, Any] | None


class Outcome(TypedDict):
    state: BattleState
    roll: Roll | None
    boons: list[Boon]
    """Those that were sent, less any that has found its roll, and so is among the `favours`."""


class Proposed(TypedDict):
    ship: str
    agent: str
    order: dict[str, Any]
    text: str
    reason: str
    aloud: str
    footprint: Footprint | None


class Option(TypedDict):
    order: dict[str, Any]
    text: str
    wins: Rate
    gain: Rate
    """Over the proposal, on the same dice. The verdict rests on this."""
    verdict: str


class Advised(TypedDict):
    proposal: Proposed
    wins: Rate
    alternatives: list[Option]
    rollouts: int
    assumes: str


class Moment(Scene):
    ships: list[Card]
    log: list[Line]
    strokes: list[Stroke]
    pictures: Pictures


class Point(TypedDict):
    step: int
    round: int
    odds: Odds


def _outcome(game: Game, wanted: WantedRoll | None = None, dealer: Dealer | None = None) -> Outcome:
    state, boons = state_of(game.id, game.position), dealer.boons if dealer else []
    if wanted is None:
        return Outcome(state=state, roll=None, boons=boons)
    needed = wanted.needed
    roll = Roll(
        text=f"{needed.member or needed.ship}: {needed.dice}",
        count=needed.count,
        sides=needed.sides,
        edge=needed.edge,
        purpose=purpose_of(game.position.battle, needed),
        index=wanted.index,
        favours=list(wanted.favours),
        so_far=lines_of(cast(list[Event], needed.events)),
        order=as_json(wanted.order) if wanted.order else None,
    )
    return Outcome(state=state, roll=roll, boons=boons)


def _keywords(given: dict[str, Any], *reserved: str) -> dict[str, Any]:
    for key in given.keys() & reserved:
        raise Place(key, "order").error("no such parameter")
    return within_bounds(given)


@router.get("")
def state(game: TheGame, member: str | None = None) -> BattleState:
    """The whole battle, with the orders of one member of the deciding ship."""
    return state_of(game.id, game.position, member)


@router.post("/orders")
def give_order(body: OrderBody, game: TheGame) -> Outcome:
    """Carry out an order, or learn which die it needs."""
    parameters = _keywords(body.order, "dice", "favours")
    verb = str(parameters.pop("verb", ""))
    with game.changing(body.revision) as draft:
        dealer = draft.dealer(body.dice, body.favours, body.boons)
        wanted = dealer.roll(lambda dice, favours: draft.battle.play(verb, dice=dice, favours=favours, **parameters))
    return _outcome(game, wanted, dealer)


@router.post("/footprint")
def footprint(body: Aiming, game: TheGame) -> Footprint | None:
    """Where an order would fall. It changes nothing."""
    battle, parameters = game.at(body.revision).battle, _keywords(body.order, "dice", "favours")
    (order,) = battle.name_orders(battle.as_record(str(parameters.pop("verb", "")), **parameters))
    return footprint_of(battle, order)


@router.post("/opening")
def opening(body: Rolled, game: TheGame) -> Outcome:
    """Give the dice that the opening needs, while the battle has `opening_due`."""
    return _outcome(game, game.open_again(body.revision, body.dice))


@router.post("/turn")
def play_turn(body: Favoured, game: TheGame) -> Outcome:
    """Let the deciding side's agents play until the turn ends, the other side must react, or a die must be typed."""
    with game.changing(body.revision) as draft:
        dealer = draft.dealer(body.dice, body.favours, body.boons)
        wanted = game.play_turn(draft, dealer)
    return _outcome(game, wanted, dealer)


@router.post("/improvise")
def improvise(body: Improvisation, game: TheGame) -> Outcome:
    """A stunt that the rules lack."""
    ruling = body.model_dump(exclude={"revision", "dice"})
    with game.changing(body.revision) as draft:
        wanted = draft.dealer(body.dice).roll(lambda dice, _: draft.battle.improvise(**ruling, dice=dice))
    return _outcome(game, wanted)


@router.get("/settings")
def settings(ship: str, game: TheGame) -> list[SettingForm]:
    """What `overrule` can set on a ship, beside its `at`."""
    battle = game.position.battle
    names = [sheet.name for sheet in battle.encounter.ships]
    if ship not in names:
        raise Place(ship, "ship").error("no such ship", names)
    return list(settings_form(battle, names.index(ship)))


@router.post("/overrule")
def overrule(body: Overruling, game: TheGame) -> Outcome:
    """Set HP, a state or a position. A `status` of `surrendered` or `escaped` takes a ship out of the battle.

    A wreck that is given HP, or a conscious member, is active again.
    """
    *first, last = (_keywords(each, "dice", "note") for each in (*body.more, body.changes))

    def rule(battle: Battle, dice: TypedDice | None) -> None:
        for changes in first:
            battle.overrule(body.ship, **changes)
        ruled = battle.overrule(body.ship, note=body.note, dice=dice, **last)[0].ship
        ship = battle.view()["ships"][ruled]
        is_mended = "status" not in last and any("hp" in each for each in (*first, last))
        if is_mended and can_fight(ship) and ship["status"] in ("destroyed", "disabled") and not battle.winner:
            battle.overrule(body.ship, status="active")

    def attempt(dice: TypedDice | None, _: object) -> None:
        rule(draft.battle.copy(), dice)  # so that a missing die leaves none of its steps behind
        rule(draft.battle, dice)

    with game.changing(body.revision) as draft:
        began, wanted = step_of(draft.battle), draft.dealer(body.dice).roll(attempt)
        draft.seating.spans += [Span(began, step_of(draft.battle))] * (step_of(draft.battle) > began + 1)
    return _outcome(game, wanted)


@router.post("/reinforce")
def reinforce(body: Reinforcements, game: TheGame) -> Outcome:
    """Bring in ships, listed as in an encounter."""
    with game.changing(body.revision) as draft:
        events = draft.battle.reinforce(body.side, within_bounds(body.ships), after=body.after, files=NO_FILES)
        encounter = draft.battle.encounter
        new = [sheet for sheet in encounter.ships if sheet.name in [event.ship for event in events]]
        first, *others = (
            draft.crew_of(each.name) for each in encounter.ships if each.side == body.side and each not in new
        )
        # A file's agent may be fitted to its own ship, so only a stock one that the whole side shares is passed on.
        is_shared = all(each == first for each in others) and is_agent_name(first, encounter.ruleset.name)
        for sheet in new:
            draft.seating.crews.pop(sheet.name, None)  # of an earlier ship of that name, since undone
            if sheet.agent:
                draft.seating.crews[sheet.name] = game.storage.adopt(sheet.agent, encounter, NO_FILES)
            elif is_shared and first != DEFAULT_CREW:
                draft.seating.crews[sheet.name] = first
    return _outcome(game)


@router.post("/downtime")
def downtime(body: Task, game: TheGame) -> Outcome:
    """Once the battle is over, spend one period on a task aboard a ship."""
    with game.changing(body.revision) as draft:
        dealer = draft.dealer(body.dice)
        wanted = dealer.roll(lambda dice, _: draft.battle.downtime(body.task, ship=body.ship, by=body.by, dice=dice))
    return _outcome(game, wanted)


@router.post("/undo")
def undo(body: Steps, game: TheGame) -> Outcome:
    """Take back the last orders or rulings."""
    with game.changing(body.revision, is_replay=True) as draft:
        draft.battle.undo(body.steps)
    return _outcome(game)


@router.post("/redo")
def redo(body: Steps, game: TheGame) -> Outcome:
    """Bring back what was last undone."""
    with game.changing(body.revision, is_replay=True) as draft:
        for _ in range(body.steps):
            draft.battle.redo()
    return _outcome(game)


@router.post("/seating")
def reseat(body: Reseating, game: TheGame) -> Outcome:
    """Change whose dice are typed in, who crews a ship, or how well the party plays."""
    with game.changing(body.revision) as draft:
        seating, encounter = draft.seating, draft.battle.encounter
        seating.typed = seating.typed if body.typed is None else body.typed
        seating.party = body.party or seating.party
        known = {label_of(ref): ref for ref in (*seating.bench, *seating.crews.values())}
        for ship, label in body.crews.items():
            if ship not in draft.ships:
                raise Place(ship, "crews").error("no such ship")
            seating.crews[ship] = game.storage.adopt(Place(known.get(label, label), "agent"), encounter, NO_FILES)
        seating.bench = list(known.values())
    return _outcome(game)


def _proposed(position: Position, found: Proposal) -> Proposed:
    agent, order = label_of(position.crew_of(found.ship)), as_json(found.order)
    return Proposed(
        ship=found.ship,
        agent=agent,
        order=order,
        text=found.text,
        reason=found.reason,
        aloud=found.aloud,
        footprint=footprint_of(position.battle, found.order),
    )


@router.get("/proposal")
def get_proposal(revision: int, game: TheGame) -> Proposed:
    """The next order of the deciding ship's agent, with its reason and a line to read aloud."""
    position = game.at(revision)
    return _proposed(position, proposal(game.agent(position.crew_of(position.battle.deciding)), position.battle))


@router.get("/compiling")
def compiling(game: TheGame) -> bool:
    """Whether the rules are being compiled. Orders work meanwhile; advice, odds and prep wait."""
    return is_compiling(game.position.battle.encounter.ruleset)


@router.get("/advice")
def get_advice(revision: int, game: TheGame) -> Advised:
    """The same, with the best alternatives and each order's chance of winning. It gives up if the battle moves on."""
    # Searches that nobody waits for would fill the browser's few connections, and so hold up the next order.
    with _SEARCHING:
        position = game.at(revision)
        agent = game.agent(position.crew_of(position.battle.deciding))
        advice = advise(agent, position.battle, check=lambda: game.at(revision), **game.crewing(position))
    options = [
        Option(order=as_json(each.order), text=each.text, wins=each.wins, gain=each.gain, verdict=each.verdict)
        for each in advice.alternatives
    ]
    proposed = _proposed(position, advice.proposal)
    return Advised(
        proposal=proposed, wins=advice.wins, alternatives=options, rollouts=advice.rollouts, assumes=advice.assumes
    )


@router.get("/odds")
def get_odds(game: TheGame) -> Odds:
    """Each side's chance of winning from here."""
    with _SEARCHING:
        position = game.position
        return odds(position.battle, **game.crewing(position))


@router.get("/odds-by-turn")
def get_odds_by_turn(game: TheGame) -> list[Point]:
    """The odds as each turn started."""
    position = game.position
    points = odds_by_turn(position.battle, Outlook.of(position.battle, **game.crewing(position)))
    return [Point(step=step, round=number, odds=then) for step, number, then in points]


@router.get("/steps/{step}")
def get_step(step: int, game: TheGame) -> Moment:
    """The battle as it was after so many orders and rulings."""
    battle = game.position.battle
    if not 0 <= step < len(battle.history):
        raise Place(step, "step").error(f"must be from 0 to {len(battle.history) - 1}")
    then = battle.rewound(step)
    view, log = then.view(), lines_of(event for events in then.history[-LOG_STEPS:] for event in events)
    ships = cards_of(then.encounter, view, first_sightings(then, view))
    return Moment(
        **scene_of(then.encounter, view),
        ships=ships,
        log=log,
        strokes=strokes_of(then),
        pictures=game.position.seating.pictures,
    )


@router.get("/markdown")
def markdown(game: TheGame) -> Download:
    """The log, as Markdown."""
    return Download(name=f"{game.position.battle.encounter.name}.md", text=as_markdown(game.position.battle))


@router.get("/save")
def save(game: TheGame) -> Download:
    """A file for `vehenv replay`, or another table."""
    position = game.position
    return Download(name=f"{position.battle.encounter.name}.json", text=position.dump().decode())


@router.get("/party")
def party(game: TheGame) -> list[Download]:
    """A file for each of the players' ships that can fight on, with its damage, for another encounter's `from`."""
    return [Download(name=f"{name}.yaml", text=as_yaml(ship)) for name, ship in party_of(game.position.battle).items()]
