"""The smallest change to one option that removes a finding, even once its exploiter has been optimised again."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from typing import Any, Final

from vehenv import InputError
from vehenv.encounters.encounter import objective_kinds
from vehenv.files.house_abilities import number_variants
from vehenv.files.option_variants import variants_of
from vehenv.files.options import choices_of, described_options, is_common, option_types, results_before_mends
from vehenv.files.source import as_id, plain
from vehenv.rulesets.ruleset import Ruleset
from vehenv_agents.statistics import Estimate
from vehenv_training.stress.claims import FORMS, Claim, contest
from vehenv_training.stress.hunts.hunt import Hunt
from vehenv_training.stress.testbeds import Rules, Testbed

_SCREEN: Final = 80  # battles
_MOST_OPTIONS: Final = 4
_WAYS: Final = 3  # of using a verb
_MOST_CONTESTS: Final = 4
_MARGIN: Final = 0.2  # of the bar: a change that barely clears it will not survive the exploiter's answer
_STEPS: Final = (0.85, 1.2, 0.7, 1.4, 0.6, 1.7, 0.5, 2, 0.33, 3, 0.2, 5, 0.1)
_FAR: Final = (0.5, 2)
_FARTHEST: Final = (0.2, 5)
_OBJECTIVE_STEMS: Final = {"capture": ("capture_", "prize_"), "reach": ("reach_",)}


@dataclass(frozen=True)
class Change:
    options: dict[str, Any]
    effect: Estimate
    """On fresh dice, after the exploiter was optimised again."""
    removes: bool


@dataclass(frozen=True)
class Inquiry:
    fix: Change | None
    """The smallest change that removes it, or else the one that did most."""
    levers: list[str]
    """The options that move it."""
    rests_on: str
    rulings: list[str]
    """Those of ours, or the house rules, that another value of would remove it."""


def stems_of(names: Iterable[str]) -> tuple[str, ...]:
    """How the options that belong to these verbs or parts begin."""
    return tuple(f"{name}_" for name in names)


def _is_choice(ruleset: Ruleset, name: str) -> bool:
    hint = option_types(ruleset.options).get(name)
    return hint is not None and (hint is bool or bool(choices_of(ruleset.options, name)))


def is_ruling(ruleset: Ruleset, name: str) -> bool:
    """Every choice between readings is ours, as are all the common rules, and some of a ruleset's numbers."""
    ruled = any(fnmatch(name, each) for each in ruleset.glossary.get("ruled_numbers", ()))
    return ruled or _is_choice(ruleset, name) or is_common(name)


def retest(hunt: Hunt, claim: Claim, rules: Rules) -> Estimate:
    """A claim's effect under other rules, once both sides have adapted to them."""
    testbed = Testbed(claim.scenes, rules)
    return contest(claim, hunt.search, testbed).estimate(testbed, hunt.fresh(testbed.afford(1000)))


def _idle_stems(testbed: Testbed) -> tuple[str, ...]:
    """How the options begin that belong to objectives which no scene has."""
    aims = {aim for each in testbed.encounters for aim in objective_kinds(each)}
    return tuple(stem for aim, stems in _OBJECTIVE_STEMS.items() if aim not in aims for stem in stems)


class _Levers:
    """The options that might bear on a claim, and its effect under each value with nobody adapting."""

    def __init__(self, hunt: Hunt, claim: Claim, rules_met: Collection[str]) -> None:
        self._claims, self._form = [claim], FORMS[claim.form]
        ruleset, self._testbed = (
            hunt.testbed.ruleset,
            Testbed(claim.scenes[:: -(-len(claim.scenes) // 3)], hunt.plan.rules),
        )
        if self._form.below:  # what matters is whether a use appears
            ways = [lines for verb in claim.verbs for lines in hunt.lore.repertoire.plain[verb][:_WAYS]]
            self._claims = [replace(claim, ours=lines + claim.ours) for lines in ways]
        self.typed = {as_id(key): value for key, value in self._testbed.encounters[0].document["options"].items()}
        self.options, old_results = ruleset.options, results_before_mends(ruleset.options)
        unused = _idle_stems(self._testbed)
        described = {
            name: each
            for name, each in described_options(self.options).items()
            if name not in old_results and not (is_common(name) and name.startswith(unused))
        }
        self._seeds = hunt.search.dice_for(self._testbed, _SCREEN * (1 + self._form.below))
        verbs = [ruleset.terms.verb_ids[verb] for verb in claim.verbs if verb in ruleset.terms.verb_ids]
        self.of_abilities = self._ability_variants(_STEPS)
        stems, own_rules = stems_of((*claim.verbs, *claim.parts)), {verb.rule for verb in verbs}
        self.own = [
            name
            for name, each in described.items()
            if name in self.typed or name.startswith(stems) or each.rule in own_rules
        ]
        self.own += [name for name in self.of_abilities if name.startswith(stems)]
        if self._form.below:  # a verb may be idle because another of its role is too good
            rivals = stems_of(each for verb in claim.verbs for each in hunt.testbed.fellows(verb))
            others = [name for name in (*described, *self.of_abilities) if name.startswith(rivals)]
        else:
            manifests = [sheet.manifest for each in self._testbed.encounters for sheet in each.ships]
            arms = stems_of(part.kind for each in manifests for part in (*each.weapons, *each.hardpoints))
            others = [
                name
                for name, each in described.items()
                if each.rule in rules_met or name.startswith(arms) or _is_choice(ruleset, name)
            ]
            others += self.of_abilities
        self.names, self.before = list(dict.fromkeys(self.own + others)), self.excess({})

    def _ability_variants(self, factors: Sequence[float]) -> dict[str, list[Any]]:
        abilities = self._testbed.abilities.items()
        return {name: values for ability, spec in abilities for name, values in number_variants(ability, spec, factors)}

    def values(self, name: str, factors: Sequence[float] = _STEPS) -> list[Any]:
        """Smallest change first. A house rule may also go back to the rule as written."""
        if name in self.of_abilities:
            return self._ability_variants(factors)[name]
        written = [plain(described_options(self.options)[name].default)] * (name in self.typed and name != "banned")
        values = (*variants_of(self.options, name, self.typed, factors), *written)
        return list({json.dumps(each): each for each in values}.values())

    def excess(self, change: Mapping[str, Any]) -> float:
        """How far the effect is on the wrong side of the bar."""
        with suppress(InputError):
            testbed, sign = (
                Testbed(self._testbed.scenes, {**self._testbed.rules, **change}),
                -1 if self._form.below else 1,
            )
            return min((each.estimate(testbed, self._seeds).value - self._form.bar) * sign for each in self._claims)
        return float("inf")

    def strongest(self) -> dict[str, float]:
        """The options that lessen the effect, each with the least excess that its larger changes reach."""
        reach = {}
        for name in self.names:
            far = self.values(name, _FARTHEST if name in self.own else _FAR)
            reach[name] = min((self.excess({name: value}) for value in far), default=float("inf"))
        return {name: each for name, each in reach.items() if each < self.before - min(0.05, abs(self.before) / 2)}


def _candidates(levers: _Levers, reach: Mapping[str, float]) -> Iterator[dict[str, Any]]:
    """An option of the finding's own comes before one that changes the whole game, and a ban comes last."""
    best = sorted(reach, key=lambda name: (reach[name] >= 0, name not in levers.own, reach[name]))[:_MOST_OPTIONS]
    changes = [
        (name not in levers.own, size // 2, reach[name], name, value)
        for name in best
        for size, value in enumerate(levers.values(name))
    ]
    yield from ({name: value} for *_, name, value in sorted(changes, key=lambda each: each[:4]))


def inquire(hunt: Hunt, claim: Claim, rules_met: Collection[str]) -> Inquiry:
    """`rules_met` are the ids of the rules that came up in a battle that shows it."""
    form, levers, ruleset = FORMS[claim.form], _Levers(hunt, claim, rules_met), hunt.testbed.ruleset
    reach, tested = levers.strongest(), list[Change]()

    def removes(change: dict[str, Any]) -> bool:
        effect = retest(hunt, claim, {**hunt.plan.rules, **change})
        tested.append(Change(change, effect, not form.passes(effect, -2)))
        return tested[-1].removes

    promising = (change for change in _candidates(levers, reach) if levers.excess(change) < -_MARGIN * form.bar)
    for _, change in zip(range(round(_MOST_CONTESTS * max(1, hunt.plan.depth))), promising, strict=False):
        if removes(change):
            break
    bannable = [verb for verb in claim.verbs if verb not in ("move", hunt.lore.repertoire.staple)]
    if not any(each.removes for each in tested) and bannable and not form.below and "banned" not in levers.typed:
        removes({"banned": bannable[:1]})
    fix = min(tested, key=lambda each: (not each.removes, each.effect.value * (-1 if form.below else 1)), default=None)
    decisive = [name for name in reach if reach[name] < 0 and (name in levers.own or _is_choice(ruleset, name))]
    decisive += [name for name in fix.options if name != "banned"] if fix and fix.removes else []
    house = [name for name in dict.fromkeys(decisive) if name in levers.typed or name in levers.of_abilities]
    rulings = [name for name in dict.fromkeys(decisive) if is_ruling(ruleset, name)]
    rests_on = "house rules" if house else "rulings" if rulings else "source rules"
    return Inquiry(fix, sorted(reach, key=reach.__getitem__)[:_MOST_OPTIONS], rests_on, house or rulings)
