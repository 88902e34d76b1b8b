"""Telling a word of another ruleset from a slip of the pen."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Any, get_args

from vehenv.errors import Problem
from vehenv.files.options import described_options
from vehenv.files.validation import Spec, keys_of
from vehenv.rulesets.ruleset import Ruleset, get_ruleset, ruleset_names


def _keys_within(hint: Any) -> set[str]:
    """The keys of a spec, and of the specs that it holds."""
    if isinstance(hint, type) and issubclass(hint, Spec):
        return set(keys_of(hint) | hint.other_keys()).union(
            *(_keys_within(field.annotation) for field in hint.model_fields.values())
        )
    return set[str]().union(*map(_keys_within, get_args(hint)))


def _words(ruleset: Ruleset, kind: str) -> Collection[str]:
    """Of the kinds in which rulesets differ."""
    if kind == "key":
        return _keys_within(ruleset.ship_spec)
    if kind == "option":
        return described_options(ruleset.options)
    return {"role": ruleset.terms.role_ids, "stock ship": ruleset.stock_ships}.get(kind, ())


def explain_wrong_ruleset(problem: Problem, ruleset: Ruleset) -> Problem:
    """The same problem, saying so if the key, option, role or stock ship at fault belongs to another ruleset."""
    if problem.unknown is None:
        return problem
    kind, word = problem.unknown
    if kind == "key" and (problem.key or "").partition(".")[0] == "options":
        kind = "option"
    if word in _words(ruleset, kind):
        return problem
    owners = [name for name in ruleset_names() if word in _words(get_ruleset(name), kind)]
    cause = f"this {kind} belongs to the {' and '.join(owners)} rules, and this encounter's ruleset is {ruleset.name}"
    return replace(problem, cause=cause) if owners else problem
