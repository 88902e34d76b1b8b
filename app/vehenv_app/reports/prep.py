"""The results of game prep, in a few lines of plain text. The terminal, the table and the reports all use these."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from vehenv.battle.drawing import View
from vehenv.battle.view import view_of
from vehenv.crews.lookup import PARTIES
from vehenv_agents import Balanced, Crews, Rate, Rating, Review, TacticsCard
from vehenv_agents.study.battles.reviewing import Mistake
from vehenv_agents.study.encounters.rating import EndingShare, Verdict
from vehenv_agents.study.enemies.crews import Crew
from vehenv_agents.study.enemies.styles import Signature
from vehenv_app.reports.text import ability_line, objective_of, status_in_words

if TYPE_CHECKING:
    from vehenv_training import CoachingResult

_NEAR_ACE = 0.04  # how far a card's chance may fall short without a remark


def _span(rate: Rate, scale: float, digits: int, sign: str = "") -> tuple[str, str]:
    """The interval is rounded outward."""
    step = 10**digits * scale
    low, high = math.floor(rate.low * step + 1e-9) / 10**digits, math.ceil(rate.high * step - 1e-9) / 10**digits
    return f"{rate.value * scale:{sign}z,.{digits}f}", f"{low:{sign}z,.{digits}f} to {high:{sign}z,.{digits}f}"


def percent(rate: Rate) -> str:
    return "{}% ({})".format(*_span(rate, 100, 1))


def points(rate: Rate, sign: str = "+") -> str:
    """A difference between chances."""
    return "{} points ({})".format(*_span(rate, 100, 0, sign))


def amount(rate: Rate, digits: int = 1) -> str:
    """Of something that cannot be less than 0."""
    return "{} ({})".format(*_span(replace(rate, low=max(0, rate.low)), 1, digits))


def _odds(verdict: Verdict) -> str:
    return (
        f"The players win {percent(verdict.players_win)}, lose {percent(verdict.enemies_win)} "
        f"and draw {percent(verdict.draw)}."
    )


def assumed(verdict: Verdict) -> str:
    return (
        f"{verdict.battles:,} battles, with the players crewed by {verdict.players}, and the enemies by "
        f"{verdict.enemies}. Brackets hold 95% intervals."
    )


def party_title(name: str) -> str:
    return f"{PARTIES[name]} ({name})" if name in PARTIES else name


def _share(rate: Rate) -> str:
    return "under 1%" if 0 < rate.value < 0.01 else "over 99%" if 0.99 < rate.value < 1 else f"{rate.value:.0%}"


def graded(verdict: Verdict) -> str:
    """The difficulty with its cost, since a fight that is nearly always won may still be dear."""
    cost = verdict.cost
    if cost is None or not (cost.ship_lost.value or cost.character_lost.value):
        return verdict.difficulty + ", with no ship or character lost" * bool(cost)
    character, ship = _share(cost.character_lost), _share(cost.ship_lost)
    if not cost.character_lost.value:
        return f"{verdict.difficulty}, with a ship lost in {ship} of battles but no character"
    return f"{verdict.difficulty}, with a character lost in {character} of battles and a ship in {ship}"


def ending_title(ending: EndingShare) -> str:
    outcome = {"players": "Won", "enemies": "Lost", "draw": "Drawn"}[ending.winner]
    return f"{outcome}. {ending.text}"


def fates(rating: Rating) -> dict[str, str]:
    """By ship, the likeliest first. Those that are rarer than 1 in 100 are left out."""
    words = {"active": "still fighting", "waiting": "never arrives", "escaped": "gets away"}
    ships = view_of(rating.encounter)["ships"]
    return {
        name: ", ".join(
            f"{words.get(status) or status_in_words(ships[name], status)} {_share(rate)}"
            for status, rate in sorted(own.items(), key=lambda each: -each[1].value)
            if rate.value >= 0.01
        )
        for name, own in rating.fates.items()
    }


def _creatures(rating: Rating, side: str, role: str) -> list[bool]:
    """Which of a side's ships are creatures, if their orders are counted under this role: the one that moves."""
    is_theirs = len(rating.orders[side]) == 1 or any(order.startswith("move") for order in rating.orders[side][role])
    ships = view_of(rating.encounter)["ships"].values()
    return [ship["creature"] for ship in ships if ship["side"] == side and is_theirs]


def role_title(rating: Rating, side: str, role: str) -> str:
    creatures = _creatures(rating, side, role)
    if any(creatures):
        return "creatures" if all(creatures) else f"{role}, and creatures"
    return role.replace("_", " ")


def order_title(rating: Rating, side: str, role: str, order: str) -> str:
    if order == "use":
        return "attack or ability" if any(_creatures(rating, side, role)) else "an ability"
    return order.replace("move ", "move: ").replace("_", " ")


def cautions(rating: Rating) -> Iterator[str]:
    for each in rating.overlooked:
        when = "once their hull is battered" if "if" in each.line else "whenever they can"
        yield (
            f"Warning: your house rules have made {each.order} strong, and drilled overlooks it, so any odds with "
            f"drilled {each.side} mislead. If they use it {when}, and the other side plays as before, they score "
            f"{each.score_with.value:.0%} and not {each.score.value:.0%}, with a draw as half. "
            "`vehenv stress` shows what happens once both sides adapt."
        )


def rating_lines(rating: Rating) -> Iterator[str]:
    yield f"{rating.encounter.name}: {graded(rating)}."
    yield _odds(rating)
    yield assumed(rating)
    yield from cautions(rating)
    yield ""
    yield "How it ends:"
    yield from (f"  {percent(each.share)}: {ending_title(each)}" for each in rating.endings)
    yield ""
    yield f"Rounds: {amount(rating.rounds)}"
    yield f"The party's hull left: {percent(rating.hull_left)}"
    yield f"A party ship is lost: {percent(rating.ship_lost)}"
    yield f"A character is lost: {percent(rating.character_lost)}"
    yield ""
    yield "What becomes of each ship:"
    yield from (f"  {name}: {words}" for name, words in fates(rating).items())
    yield ""
    yield "Harm to the party, in HP a battle:"
    yield from (
        f"  {name}: {amount(harm)}" for name, harm in sorted(rating.harm.items(), key=lambda each: -each[1].value)
    )
    if rating.mishaps.value >= 0.05:
        yield f"  hazards and their own doing: {amount(rating.mishaps)}"
    if rating.parties:
        yield ""
        yield "By how the party plays:"
    for name, each in rating.parties.items():
        draws = f", and draws {each.draw.value:.0%}" * (each.draw.value >= 0.005)
        wins = f"wins {percent(each.players_win)} of {each.battles:,} battles{draws}"
        yield f"  {party_title(name)}: {graded(each)}; {wins}"


def _lasting(verdict: Verdict) -> str:
    return f"{verdict.cost.rounds.value:.1f} rounds" if verdict.cost else "some rounds"


def balanced_lines(result: Balanced) -> Iterator[str]:
    before, asked = result.before, result.rounds_asked
    length = f", in {' to '.join(map(str, dict.fromkeys(asked)))} rounds on average" if asked else ""
    yield f"The aim: the players win {result.target:.1%} of the time{length}."
    if result.changes:
        won = f"{percent(before.players_win)} of {before.battles:,} battles"
        yield f"Before: {graded(before)}. They won {won}, in {_lasting(before)}."
    if not result.reached:
        yield "The target cannot be reached by the changes that are allowed. This is the nearest that was found."
    number = f" (way {result.way} of {len(result.ways)})" if len(result.ways) > 1 else ""
    yield f"Changes{number}:" if result.changes else "Nothing was changed."
    yield from (f"  {change.text}" for change in result.changes)
    yield f"Now: {graded(result)}. It lasts {_lasting(result)}."
    yield _odds(result)
    yield f"On fresh seeds: {assumed(result)}"
    yield from (f"The file cannot name the {side}' agent: give it again when you play." for side in result.unwritten)
    for place, way in enumerate(result.ways, 1):
        if place != result.way:
            yield ""
            yield f"Way {place}, instead:"
            yield from (f"  {change.text}" for change in way.changes)
            won = f"{percent(way.players_win)} of {way.battles:,} battles"
            yield f"  That is {graded(way)}. The players win {won}, in {_lasting(way)}."


def card_score(card: TacticsCard) -> str:
    own, warning = card.enemies_win.value, ""
    if own < card.drilled_enemies_win.low:
        warning = " This card is weaker than drilled. Make it again with more --effort."
    elif own < card.ace_enemies_win.value - _NEAR_ACE:
        warning = " It misses some of what ace does, so the fight will be easier by hand than at the table."
    return (
        f"Against a drilled party, this card wins {percent(card.enemies_win)} of {card.battles:,} battles. On the same "
        f"dice, ace wins {percent(card.ace_enemies_win)} and drilled {percent(card.drilled_enemies_win)}.{warning}"
    )


def _lopsided(wins: Rate) -> Iterator[str]:
    if not 0.1 < wins.value < 0.9:
        yield "One side wins nine times in ten, which hides good and bad play alike. A closer fight shows more."


def standing_orders(ship: View) -> dict[str, str]:
    """By heading, what the stock lines for abilities do in front of a card's own."""
    orders, attacks = {}, ship.get("attacks", 1)
    if any(not each["banned"] for each in ship["abilities"]):
        usual = "its attacks" if ship["creature"] else "its user's usual order"
        orders["Abilities"] = (
            "Before moving and again after, use each one that does good, the best first. Harm to allies counts against "
            f"it, and one that costs an action must beat {usual}. Close to the range of a strong one."
        )
    if ship["creature"] and ship["weapons"]:
        orders["Attacks"] = (
            f"With its action, it makes {attacks} attack{'s' * (attacks != 1)} on whatever in reach it can hurt most."
            + " It uses each weapon once before it repeats one." * (attacks > 1 and len(ship["weapons"]) > 1)
        )
    return orders


def card_heading(role: str, is_creature: bool) -> str:
    return role.replace("firing", "attacking") if is_creature else role


def card_lines(card: TacticsCard) -> Iterator[str]:
    view = view_of(card.encounter)
    if card.encounter.record["has_story"][0]:
        yield f"The enemies must {objective_of(view, 'enemies')}. The party must {objective_of(view, 'players')}."
        yield ""
    for page in card.pages:
        yield ", ".join(page.ships)
        yield from (f"  {sentence}" for sentence in page.story)
        ship = view["ships"][page.ships[0]]
        for heading, sentence in standing_orders(ship).items():
            yield from (f"  {heading}", f"    {sentence}")
            if heading == "Abilities":
                yield from (f"    {ability_line(each)}" for each in ship["abilities"] if not each["banned"])
        for place, line in enumerate(page.lines):
            if place == 0 or page.lines[place - 1].role != line.role:
                yield f"  {card_heading(line.role, ship['creature'])}"
            yield f"    {line.text}"
        yield ""
    yield card_score(card)
    yield from _lopsided(card.ace_enemies_win)


def _signature(found: Signature | None) -> str:
    if not (found and found.early and found.plain_uses):
        return "none showed clearly in this ship and battle"
    payoff = f", and {found.payoff} follows {amount(found.payoffs)} times" if found.payoffs else ""
    return (
        f"{found.text}; {amount(found.uses)} times a battle, against {amount(found.plain_uses)} without the style"
        f"{payoff}. It shows within two rounds in {percent(found.early)} of battles"
    )


def _crew_lines(crew: Crew) -> Iterator[str]:
    for member in crew.members:
        roles, promoted = " and ".join(member["roles"]).replace("_", " "), " (promoted)" * member["promoted"]
        yield f"{member['name']}, {member['tier']} {roles}{promoted}"
    yield f"{crew.captain} is {crew.temperament}."
    yield f"Signature: {_signature(crew.signature)}."
    yield from [f"Habit: {crew.habit}."] if crew.habit else []
    if crew.weakness:
        yield f"Weakness: {crew.weakness.text}; the players gain {points(crew.weakness.gain)}."
    else:
        yield "Weakness: none was found."
    ends = {"leaves": crew.fled, "surrenders": crew.surrendered}
    shares = (f"; it {end} in {percent(share)} of battles" for end, share in ends.items() if share and share.value)
    yield f"Flees: {crew.flees}{''.join(shares)}."


def crews_lines(result: Crews) -> Iterator[str]:
    for crew in result.crews:
        yield f"{crew.ship}: {crew.style or 'no'} style"
        yield from (f"  {line}" for line in _crew_lines(crew))
        yield ""
    yield (
        f"With the party crewed by {result.party}, these crews win {percent(result.enemies_win)} of "
        f"{result.battles:,} battles. On the same dice, {result.strength} wins {percent(result.strength_enemies_win)}."
    )
    if any(member["promoted"] for crew in result.crews for member in crew.members):
        yield "Members were promoted to make up for what the crews' characters cost."
    if not result.reached:
        yield f"They could not be fitted to within 5 points of {result.strength}. Try another seed, or balance again."
    yield from _lopsided(result.strength_enemies_win)


def mistake_title(mistake: Mistake) -> str:
    return f"Round {mistake.round}, {mistake.ship} (step {mistake.step}): {points(mistake.cost, '')}"


def review_summary(review: Review) -> Iterator[str]:
    ending = {None: f"it now stands at {percent(review.end)}", "draw": "it ended in a draw"}
    end = ending.get(review.winner, f"the {review.winner} won")
    yield f"The players' chance began at {percent(review.start)}, and {end}."
    shares = {"the dice": review.luck, "the players' orders": review.skill["players"]}
    enemies = review.skill["enemies"]
    shares["the enemies' orders"] = Rate(-enemies.value, -enemies.high, -enemies.low)
    shares |= {"the GM's rulings": review.rulings} if review.rulings.high > review.rulings.low else {}
    yield "What moved it:"
    yield from (f"  {name}: {points(share)}" for name, share in shares.items())


def review_method(review: Review) -> str:
    return (
        f"{review.orders:,} orders, {review.rollouts:,} trial battles; brackets hold 95% intervals. Chances are of "
        f"winning, and assume that {review.assumes.replace('`', '')}. Orders are weighed against those agents' own."
    )


def review_lines(review: Review, turns: bool = True) -> Iterator[str]:
    yield from review_summary(review)
    yield ""
    yield "The costliest orders:" if review.mistakes else "No order cost more than the noise."
    for mistake in review.mistakes:
        yield f"  {mistake_title(mistake)}, over {mistake.rollouts:,} trials"
        yield f"    Given:  {mistake.order}"
        yield f"    Better: {mistake.better}"
    if turns:
        yield ""
        yield "The players' chance after each turn:"
        yield from (f"  round {each.round}, {each.ship}: {percent(each.players)}" for each in review.odds if each.ship)
    yield ""
    yield review_method(review)


def coaching_lines(result: CoachingResult) -> Iterator[str]:
    yield f"Trained for {result.steps:,} steps, at {result.steps_per_second:,.0f} a second."
    yield (
        f"Against a drilled party, the new crew wins {percent(result.score)} of {result.battles:,} fresh battles, and "
        f"ace {percent(result.ace_score)}: {points(result.gain)}."
    )
    if result.agent:
        yield f"Kept. Use it with --enemies, or as `agent` in the encounter: {result.agent}"
    else:
        yield "That is not clearly better, so nothing was kept. Use ace, or train for more --minutes."
        yield from _lopsided(result.ace_score)
