"""How hard a study works: the `effort` that a user asks for, as a factor on its budget."""

from __future__ import annotations

from vehenv.files.source import Place
from vehenv.files.validation import blaming
from vehenv.files.values import Misfit, parse_number


def effort_of(typed: object) -> float:
    with blaming(Place(typed, "effort")):
        effort = float(parse_number(typed))
        if not 0.01 <= effort <= 100:
            raise Misfit("must be from 0.01 to 100")
    return effort
