"""The smallest change to one option that removes a finding, even once its exploiter has been optimised again."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Final

from vehenv import InputError
from vehenv.encounters.encounter import objective_kinds
from vehenv.files.house_abilities import number_variants
from vehenv.files.option_variants import variants_of
from vehenv.files.options import STOCK_CHANGES, described_options, is_common, results_before_mends
from vehenv.files.source import as_id, plain
from vehenv_agents.statistics import Estimate
from vehenv_training.stress.claims import FORMS, Claim, Form, contest, is_gone
from vehenv_training.stress.hunts.hunt import Hunt
from vehenv_training.stress.options import is_choice, is_printable, is_ruling, rounded, rulings_on, size_of, stems_of
from vehenv_training.stress.testbeds import Rules, Testbed

_SCREEN: Final = 80  # battles
_MOST_OPTIONS: Final = 4
_WAYS: Final = 3  # of using a verb
_MOST_CONTESTS: Final = 4
_MARGIN: Final = 0.2  # of the bar: a change that barely clears it will not survive the exploiter's answer
_STEPS: Final = (0.85, 1.2, 0.7, 1.4, 0.6, 1.7, 0.5, 2)
_STEPS_BACK: Final = (*_STEPS, 0.33, 3, 0.2, 5, 0.1, 10)  # for a house rule, which may be far from the rule as written
_USEFUL_ENOUGH: Final = 0.15  # a useless verb that is made worth more than this is the next dominant one
_FAIR_ENOUGH: Final = 0.4  # the same for a build's score against one with, or without, a part
_MORE_DRAWS: Final = 0.1  # of battles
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
    """Those of ours, or the house rules, that it rests on."""


def adapted(hunt: Hunt, claim: Claim, rules: Rules) -> tuple[Claim, Estimate]:
    """A claim once both sides have adapted to other rules, and its effect under them."""
    testbed = Testbed(claim.scenes, rules)
    claim = contest(claim, hunt.search, testbed)
    return claim, claim.estimate(testbed, hunt.fresh(testbed.afford(1000)))


def retest(hunt: Hunt, claim: Claim, rules: Rules) -> Estimate:
    return adapted(hunt, claim, rules)[1]


def _idle_stems(testbed: Testbed) -> tuple[str, ...]:
    """How the options begin that belong to objectives which no scene has."""
    aims = {aim for each in testbed.encounters for aim in objective_kinds(each)}
    return tuple(stem for aim, stems in _OBJECTIVE_STEMS.items() if aim not in aims for stem in stems)


class _Levers:
    """The options that might bear on a claim, and its effect under each value with nobody adapting.

    Where the house rules brought it, only they may change.
    """

    def __init__(self, hunt: Hunt, claim: Claim, rules_met: Collection[str], is_new: bool) -> None:
        self._claims, self._form = [claim], FORMS[claim.form]
        ruleset, self._testbed = (
            hunt.testbed.ruleset,
            Testbed(claim.scenes[:: -(-len(claim.scenes) // 3)], hunt.plan.rules),
        )
        if self._form.below:  # what matters is whether a use appears
            ways = [lines for verb in claim.verbs for lines in hunt.lore.repertoire.plain.get(verb, [])[:_WAYS]]
            self._claims = [replace(claim, ours=lines + claim.ours) for lines in ways] or [claim]
        self.typed = {as_id(key): value for key, value in self._testbed.encounters[0].document["options"].items()}
        self.typed.pop("format", None)
        self.options, old_results = ruleset.options, results_before_mends(ruleset.options)
        unused = _idle_stems(self._testbed)
        described = {
            name: each
            for name, each in described_options(self.options).items()
            if name not in old_results and not (is_common(name) and name.startswith(unused))
        }
        self._seeds = hunt.search.dice_for(self._testbed, _SCREEN * (1 + self._form.below))
        verbs = [ruleset.terms.verb_ids[verb] for verb in claim.verbs if verb in ruleset.terms.verb_ids]
        numbers = [
            (ability, name, values)
            for ability, spec in self._testbed.abilities.items()
            for name, values in number_variants(ability, spec, _STEPS_BACK)
        ]
        self.of_abilities = {name: values for _, name, values in numbers}
        self._ability_of = {name: ability for ability, name, _ in numbers}
        stems, own_rules = stems_of(ruleset, (*claim.verbs, *claim.parts)), {verb.rule for verb in verbs}
        self.own = [name for name, each in described.items() if name.startswith(stems) or each.rule in own_rules]
        self.own += [name for name in self.of_abilities if name.startswith(stems)]
        if self._form.below:  # a verb may be idle because another of its role is too good
            rivals = stems_of(ruleset, (each for verb in claim.verbs for each in hunt.testbed.fellows(verb)))
            others = [name for name in (*described, *self.of_abilities) if name.startswith(rivals)]
        else:
            manifests = [sheet.manifest for each in self._testbed.encounters for sheet in each.ships]
            arms = stems_of(ruleset, (part.kind for each in manifests for part in (*each.weapons, *each.hardpoints)))
            others = [
                name
                for name, each in described.items()
                if each.rule in rules_met or name.startswith(arms) or is_choice(ruleset, name)
            ]
            others += self.of_abilities
        self.house = [name for name in (*described, STOCK_CHANGES) if name in self.typed and name != "banned"]
        self.house += self.of_abilities
        self.names = self.house if is_new else list(dict.fromkeys(self.own + others))
        self.before = self.excess({})

    def values(self, name: str) -> list[Any]:
        """Those that a designer would print, smallest change first. A house rule goes back toward the written one."""
        if name == STOCK_CHANGES:
            return [{}]
        if name in self.of_abilities:
            return [each for each in self.of_abilities[name] if is_printable(name, each)]
        values = variants_of(self.options, name, self.typed, _STEPS_BACK if name in self.typed else _STEPS)
        values = [each for each in map(rounded, values) if is_printable(name, each)]
        if name in self.typed:
            written = plain(described_options(self.options)[name].default)
            least, most = sorted(size_of(each) or 0 for each in (written, self.typed[name]))
            values = [*(each for each in values if least < (size_of(each) or 0) < most), written]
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

    def makes_draws(self, change: Mapping[str, Any]) -> bool:
        """Where nobody can win, no order or part matters, so such a change would seem to cure anything."""
        if self._form.kind == "stall":
            return False
        claim, changed = self._claims[0], Testbed(self._testbed.scenes, {**self._testbed.rules, **change})
        before, after = (
            each.play(claim.ours, claim.theirs, self._seeds).timed_out.mean() for each in (self._testbed, changed)
        )
        return bool(after >= max(FORMS["stall"].bar, before + _MORE_DRAWS))

    def as_typed(self, names: Iterable[str]) -> list[str]:
        """The house rules that hold these options: an ability stands for its numbers."""
        return list(dict.fromkeys(self._ability_of.get(name, name) for name in names))

    def look_closer(self, hunt: Hunt) -> None:
        self._seeds = hunt.search.dice_for(self._testbed, 4 * _SCREEN)

    def extremes(self, name: str) -> list[Any]:
        values = self.values(name)
        sizes = sorted(values, key=lambda each: size_of(each) or 0)
        return values[-1:] if name in self.typed else [*sizes[:1], *sizes[1:][-1:]]

    def reach(self, name: str) -> float:
        """The least excess that an option's largest changes leave."""
        return min((self.excess({name: value}) for value in self.extremes(name)), default=float("inf"))

    def strongest(self) -> dict[str, float]:
        """The options that lessen the effect, each with its reach."""
        reach = {name: self.reach(name) for name in self.names}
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


def _overshoots(form: Form, effect: Estimate) -> bool:
    return effect.value > _USEFUL_ENOUGH if form.below else form.kind == "build" and effect.value < _FAIR_ENOUGH


def _deciding(hunt: Hunt, claim: Claim, levers: _Levers, names: Iterable[str], margin: float) -> dict[str, Change]:
    """Those of the rulings whose strongest value removes it, where the same further search alone does not."""
    form = FORMS[claim.form]
    levers.look_closer(hunt)  # among so many options, some seem to remove it by luck
    found, control = {}, cache(lambda: retest(hunt, claim, hunt.plan.rules))
    for name in (each for each in names if is_ruling(hunt.testbed.ruleset, each) and levers.reach(each) < -margin):
        change = {name: min(levers.extremes(name), key=lambda each: levers.excess({name: each}))}
        effect = retest(hunt, claim, {**hunt.plan.rules, **change})
        if not form.passes(effect, -2) and is_gone(form, control(), effect):
            found[name] = Change(change, effect, True)
    return found


def inquire(hunt: Hunt, claim: Claim, rules_met: Collection[str], is_new: bool = False) -> Inquiry:
    """`rules_met` are the ids of the rules that came up in a battle that shows it. House rules brought a new one."""
    form, levers, ruleset = FORMS[claim.form], _Levers(hunt, claim, rules_met, is_new), hunt.testbed.ruleset
    reach, tested = levers.strongest(), list[Change]()

    def removes(change: dict[str, Any]) -> bool:
        effect = retest(hunt, claim, {**hunt.plan.rules, **change})
        if is_new or not _overshoots(form, effect):
            tested.append(Change(change, effect, not form.passes(effect, -2)))
        return any(each.removes for each in tested)

    margin = _MARGIN * (form.bar - 0.5 * (form.kind == "build"))  # two builds that are alike score a half
    promising = (
        each for each in _candidates(levers, reach) if levers.excess(each) < -margin and not levers.makes_draws(each)
    )
    for _, change in zip(range(round(_MOST_CONTESTS * max(1, hunt.plan.depth))), promising, strict=False):
        if removes(change):
            break
    # With nobody adapting, going back to the rule as written, or to one use of an ability, may seem to do nothing.
    suspects = sorted(levers.house, key=lambda name: (name not in reach, name not in levers.own)) if is_new else []
    for name in [each for each in suspects if each in levers.typed or each.endswith("_uses")][:_MOST_OPTIONS]:
        if not any(each.removes for each in tested):
            removes({name: levers.values(name)[-1]})
    mended = [name for each in tested if each.removes for name in each.options]
    decisive = [name for name in reach if reach[name] < 0 and (name in levers.own or is_choice(ruleset, name))]
    rulings = (
        {} if is_new else _deciding(hunt, claim, levers, (each for each in decisive if each not in mended), margin)
    )
    if not mended:
        tested += [each for name, each in rulings.items() if name in levers.own and not _overshoots(form, each.effect)]
    bannable = [verb for verb in claim.verbs if verb not in ("move", hunt.lore.repertoire.staple)]
    if not any(each.removes for each in tested) and bannable and not form.below and "banned" not in levers.typed:
        removes({"banned": bannable[:1]})
    fix = min(tested, key=lambda each: (not each.removes, each.effect.value * (-1 if form.below else 1)), default=None)
    strongest = sorted(reach, key=reach.__getitem__)[:_MOST_OPTIONS]
    if is_new or (hunt.plan.stock is None and levers.typed.keys() & mended):
        causes = [*mended, *(name for name in levers.house if reach.get(name, 0) < -margin)]
        return Inquiry(fix, strongest, "house rules", levers.as_typed(causes) or list(levers.typed))
    ours = [*rulings, *(name for name in mended if is_ruling(ruleset, name))] or rulings_on(ruleset, claim.parts)
    return Inquiry(fix, strongest, "rulings" if ours else "source rules", ours)
