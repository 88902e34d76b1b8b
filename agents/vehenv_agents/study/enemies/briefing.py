"""What a GM who runs a ship from its card must know of the story, since the engine does it for a playbook."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from vehenv import Encounter
from vehenv.battle.story import in_a_list
from vehenv.battle.view import view_of


def _motives(motives: Mapping[str, Any], home: str) -> Iterator[str]:
    if "surrenders_at" in motives:
        yield f"It surrenders as its turn starts, if it is down to {motives['surrenders_at']} HP."
    causes = [f"it is down to {motives['flees_at']} HP"] if "flees_at" in motives else []
    if allies := motives.get("flees_without"):
        causes.append(f"{in_a_list(allies)} {'are all' if allies[1:] else 'is'} lost")
    if causes:
        yield (
            f"Once {' or '.join(causes)}, it flees for good, whatever its lines say: it attacks if that does not slow "
            f"it, and makes for the {home} edge as fast as it can, and off it."
        )
    if targets := motives.get("targets"):
        yield (
            f"It goes for {in_a_list(targets)}: it closes to normal range, and skips any line that would take it to "
            "another ship, or attack one while its quarry can be attacked."
        )


def story_of(encounter: Encounter, ships: Sequence[int]) -> Iterator[str]:
    """Sentences about enemy ships of one kind. There are none if the encounter has no story."""
    view, options = view_of(encounter), encounter.record["options"][0]
    own = [view["ships"][encounter.ships[index].name] for index in ships]
    if own[0]["arrives"]:
        squares = in_a_list(list(dict.fromkeys(str(list(each["at"])) for each in own)))
        yield f"It arrives as round {own[0]['arrives']} starts, at {squares} or in the nearest free square."
    if encounter.record["ships"]["starts_hidden"][0, ships[0]]:
        yield "It starts hidden."
    for side in view["surprised"]:
        yield f"The {side} are surprised: they take no turn and no reaction in round 1."
    yield from _motives(own[0]["motives"], view["sides"]["enemies"]["home_edge"])
    for aim in view["objectives"]["enemies"]:
        if isinstance(aim["objective"], Mapping) and "capture" in aim["objective"]:
            yield (
                f"It wants {in_a_list(aim['ships'])} in one piece. A prize is taken if it ends a round with at most "
                f"{options['capture_hull_percent']}% of its hull, within {options['capture_range']} of a captor. Skip "
                f"any attack whose hit would destroy it over {options['prize_risk_percent']}% of the time, and once it "
                "is that low, any that could."
            )
