"""The keys that give an encounter a story: objectives and motives."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any, Final, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from vehenv.engine.state import MAX_GOALS, MAX_MAP, MAX_ROUNDS, Objective
from vehenv.files.source import as_id
from vehenv.files.validation import Spec
from vehenv.files.values import Many, Misfit, Name, as_text, listed, numbers, parse_number, whole

Square = Annotated[tuple[int, int], numbers(2, 0, MAX_MAP - 1, "[x, y]")]
Rounds = Annotated[int, whole(1, MAX_ROUNDS)]
Ships = Annotated[Many[Name], Field(min_length=1)]
"""Each is one ship's name, or stands for all that share it, as those of a `count` do."""

_FORMS: Final = (
    "destroy, {destroy: SHIP}, {escape: SHIP}, {survive: ROUNDS}, {protect: SHIP, rounds: N}, {capture: SHIP} "
    "or {reach: [x, y], ship: SHIP, rounds: N}"
)
_KINDS: Final = {kind.id: kind for kind in Objective}
_DETAILS: Final = {"ship": (Objective.REACH,), "rounds": (Objective.REACH, Objective.PROTECT)}


class ObjectiveSpec(Spec):
    """COM-30, COM-47 to COM-49. With no key it is a plain `destroy`."""

    destroy: Ships | None = None
    escape: Ships | None = None
    survive: Rounds | None = None
    protect: Ships | None = None
    capture: Ships | None = None
    reach: Square | None = None
    ship: Ships | None = None
    rounds: Rounds | None = None

    @property
    def _kinds(self) -> list[Objective]:
        return [kind for key, kind in _KINDS.items() if getattr(self, key) is not None]

    @property
    def kind(self) -> Objective:
        return next(iter(self._kinds), Objective.DESTROY)

    @property
    def ships_key(self) -> str:
        """The key that names its ships, if any does."""
        return "ship" if self.kind in (Objective.REACH, Objective.SURVIVE) else self.kind.id

    @model_validator(mode="after")
    def _is_one_objective(self) -> Self:
        if len(self._kinds) > 1:
            mend = "list them, as in [{escape: A}, {survive: 5}]"
            raise Misfit(f"these are two objectives, so {mend}", at=(self._kinds[1].id,))
        for key, kinds in _DETAILS.items():
            if getattr(self, key) is not None and self.kind not in kinds:
                raise Misfit(f"`{key}` goes with {' or '.join(kind.id for kind in kinds)}", at=(key,))
        return self


def _spelled_out(value: object) -> object:
    if not isinstance(value, Mapping):
        if as_id(as_text(value, _FORMS)) != Objective.DESTROY.id:
            raise Misfit(f"expected {_FORMS}")
        return {}
    for key, detail in value.items():
        if detail is None and as_id(str(key)) in _KINDS:
            raise Misfit(f"expected {_FORMS}", at=(key,))
    if not value:
        raise Misfit(f"expected {_FORMS}")
    return value


def _few(value: object) -> Any:
    objectives: Any = listed(value)
    if not 0 < len(objectives) <= MAX_GOALS:
        raise Misfit(f"a side has 1 to {MAX_GOALS} objectives (COM-34)")
    return objectives


Objectives = Annotated[tuple[Annotated[ObjectiveSpec, BeforeValidator(_spelled_out)], ...], BeforeValidator(_few)]


def parse_hull_share(value: object) -> Decimal:
    """`40%` or `0.4`. `never` is 0, for a ship that does not share its side's motive."""
    form = "a share of the hull, such as 40%, or never"
    if as_id(as_text(value, form)) in ("never", "no", "false"):
        return Decimal(0)
    try:
        share = parse_number(value)
    except Misfit:
        raise Misfit(f"expected {form}") from None
    if not 0 <= share <= 1:
        raise Misfit(f"expected {form}; it runs from 0% to 100%")
    return share


HullShare = Annotated[Decimal, PlainValidator(parse_hull_share)]


class Motives(Spec):
    """COM-54. A ship's own motive replaces the same one of its side."""

    flees_at: HullShare | None = None
    flees_without: Many[Name] | None = None
    surrenders_at: HullShare | None = None
    targets: Many[Name] | None = None
