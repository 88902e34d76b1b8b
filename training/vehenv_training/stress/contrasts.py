"""What house rules have changed: which findings they brought, which they cured, and which are only symptoms."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from vehenv.rulesets.ruleset import Ruleset
from vehenv_training.stress.claims import FORMS, Verdict
from vehenv_training.stress.findings import Finding, confirmed
from vehenv_training.stress.hunts.hunt import SURE, HuntResult
from vehenv_training.stress.options import stems_of


def _names(verdict: Verdict) -> set[str]:
    return {*verdict.claim.verbs, *verdict.claim.parts, *filter(None, [verdict.claim.ban.role])}


@dataclass(frozen=True)
class Hunted:
    """All that one run's hunts have brought back."""

    results: Sequence[HuntResult]
    staple: str | None

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return confirmed(self.results)

    @cached_property
    def useful(self) -> set[str]:
        """The verbs and roles that are clearly worth having in the run's own scenes."""
        worth = (each for result in self.results for each in result.worth)
        names = {each.name for each in worth if each.cost and each.cost.rate(SURE).low > FORMS["idle"].bar}
        return names | {verb for each in self.verdicts if not each.form.below for verb in each.claim.verbs}

    def lacks(self, verdict: Verdict, lost_niches: Collection[str] = ()) -> bool | None:
        """Whether another run's verdict does not hold under this run's rules. None if only a retest can tell.

        A niche is found by chance, so it counts only if the other run has tried it and lost it.
        """
        if verdict.claim.form == "learned":  # which cannot be retested, since its network is not kept
            return all(each.claim.form != "learned" for each in self.verdicts)
        names = _names(verdict) - {self.staple, "move"}
        alike = [each for each in self.verdicts if each.form.kind == verdict.form.kind]
        if verdict.form.kind == "build":  # whose two forms say opposite things
            alike = [each for each in alike if each.form is verdict.form]
        if names and names <= {name for each in alike for name in _names(each)}:
            return False
        if not verdict.form.below:
            return None
        was_weighed = names <= {each.name for result in self.results for each in result.worth}
        return bool(names & {*self.useful, *lost_niches}) or not was_weighed


def _is_direct(finding: Finding, ruleset: Ruleset, house: Sequence[str]) -> bool:
    """Whether it names a verb or a part that a house rule has changed or added."""
    stems = stems_of(ruleset, finding.names)
    is_added = any(verb not in ruleset.terms.verb_ids for verb in finding.verbs)
    return is_added or any(name.startswith(stems) for name in (*house, *finding.evidence.rests_on_options))


def in_order(findings: Sequence[Finding], ruleset: Ruleset, house: Sequence[str]) -> list[int]:
    """Their places: the new first, led by those that a house rule itself names, and otherwise as they come."""

    def rank(place: int) -> tuple[bool, bool]:
        finding = findings[place]
        return not finding.new, finding.new and not _is_direct(finding, ruleset, house)

    return sorted(range(len(findings)), key=rank)


def is_cause_of(cause: Finding, finding: Finding, staple: str | None, ruleset: Ruleset, house: Sequence[str]) -> bool:
    """They name one verb; or the same house rule brought both, and only the first names what that rule changed."""
    if cause.same_cause_as or cause.new != finding.new:
        return False
    if finding.kind != "dominated" and (set(finding.verbs) - {staple, "move"}) & set(cause.verbs):
        return True
    own, others = (set(each.evidence.rests_on_options or house) for each in (finding, cause))
    is_direct = _is_direct(cause, ruleset, house) and not _is_direct(finding, ruleset, house)
    return finding.new and is_direct and bool(own & others)
