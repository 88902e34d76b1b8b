"""Telling a word of another ruleset from a slip of the pen."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Any, get_args

from vehenv.errors import Problem
from vehenv.files.options import described_options
from vehenv.files.source import as_id
from vehenv.files.validation import Spec, keys_of
from vehenv.rulesets.ruleset import Ruleset, get_ruleset, ruleset_names


def _keys_within(hint: Any) -> set[str]:
    """The keys of a spec, and of the specs that it holds."""
    if isinstance(hint, type) and issubclass(hint, Spec):
        return set(keys_of(hint)).union(*(_keys_within(field.annotation) for field in hint.model_fields.values()))
    return set[str]().union(*map(_keys_within, get_args(hint)))


def _words(ruleset: Ruleset, problem: Problem) -> tuple[str, Collection[str]]:
    """The kind of word that a problem is about, and the ruleset's words of that kind."""
    if problem.cause == "no such key":
        if (problem.key or "").startswith("options"):
            return "option", described_options(ruleset.options)
        return "key", _keys_within(ruleset.ship_spec)
    if problem.cause == "no such role":
        return "role", ruleset.terms.role_ids
    return "stock ship", ruleset.stock_ships if problem.cause == "no such stock ship or design" else ()


def explain_wrong_ruleset(problem: Problem, ruleset: Ruleset) -> Problem:
    """The same problem, saying so if the key, option, role or stock ship at fault belongs to another ruleset."""
    if not problem.cause.startswith("no such"):
        return problem
    word = as_id((problem.key or "").rpartition(".")[2] if problem.cause == "no such key" else problem.value or "")
    kind, own = _words(ruleset, problem)
    owners = [name for name in ruleset_names() if word not in own and word in _words(get_ruleset(name), problem)[1]]
    if not owners:
        return problem
    cause = f"this {kind} belongs to the {' and '.join(owners)} rules, and this encounter's ruleset is {ruleset.name}"
    return replace(problem, cause=cause)
