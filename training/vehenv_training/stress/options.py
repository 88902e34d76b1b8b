"""What `stress` needs to know of an option: whose it is, whether it is our ruling, and which values look sane."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatch
from typing import Any, Final

from vehenv.files.options import choices_of, described_options, is_common, option_types
from vehenv.files.values import Misfit, parse_dice, parse_range
from vehenv.rulesets.ruleset import Ruleset

_DIFFICULTIES: Final = ("*_dc", "*_check", "*_save")
_PRINTED_DCS: Final = range(5, 26)
_ROUNDED_FROM: Final = 20


def stems_of(ruleset: Ruleset, names: Iterable[str]) -> tuple[str, ...]:
    """How the options that belong to these verbs or parts begin."""
    return tuple(f"{ruleset.glossary.get('option_stems', {}).get(name, name)}_" for name in names)


def is_choice(ruleset: Ruleset, name: str) -> bool:
    hint = option_types(ruleset.options).get(name)
    return hint is not None and (hint is bool or bool(choices_of(ruleset.options, name)))


def is_ruling(ruleset: Ruleset, name: str) -> bool:
    """Every choice between readings is ours, as are all the common rules, and some of a ruleset's numbers."""
    ruled = any(fnmatch(name, each) for each in ruleset.glossary.get("ruled_numbers", ()))
    return ruled or is_choice(ruleset, name) or is_common(name)


def rulings_on(ruleset: Ruleset, parts: Iterable[str]) -> list[str]:
    """The options of these parts, if all that they do is our ruling."""
    own = [name for name in described_options(ruleset.options) if name.startswith(stems_of(ruleset, parts))]
    return own if all(is_ruling(ruleset, name) for name in own) else []


def size_of(value: Any) -> float | None:
    """Of a number, dice, a range or a list of numbers; None for a choice."""
    if isinstance(value, list | tuple):
        return sum(abs(size_of(each) or 0) for each in value)
    with suppress(Misfit):
        return float(sum(parse_range(value)) if "/" in str(value) else parse_dice(value).mean)
    return float(value) if isinstance(value, int) and not isinstance(value, bool) else None


def rounded(value: Any) -> Any:
    """A large number goes to a multiple of five."""
    if isinstance(value, list):
        return list(map(rounded, value))
    return 5 * round(value / 5) if isinstance(value, int) and abs(value) > _ROUNDED_FROM + 5 else value


def is_printable(name: str, value: Any) -> bool:
    """A check that nobody can pass, or an effect of nothing, is a ban in disguise."""
    if any(fnmatch(name, each) for each in _DIFFICULTIES) and isinstance(value, int):
        return value in _PRINTED_DCS
    return not (isinstance(value, list) and not any(value))
