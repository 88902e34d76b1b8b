"""The sets of the rules, beside Python's own."""

import numba
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vehenv.engine import sets
from vehenv.engine.codes import bits
from vehenv.engine.compiling.lowering import KernelCompiler
from vehenv.engine.records import blanks
from vehenv.engine.state import Ship

INDICES = st.integers(0, 62)


def exercise(one, other, ships):
    ship, digits = ships[0], 0
    for index in sets.indices_in(one):
        digits = digits % 10**12 * 100 + index
    return (
        sets.has(one, ship),
        sets.has(one, ship.index),
        sets.overlaps(one, other),
        sets.add(one, ship),
        sets.remove(one, ship),
        sets.intersection(one, other),
        sets.without(one, other),
        sets.span(ship.index // 2, ship.index),
        sets.count_of(one),
        sets.first_of(sets.add(one, ship)),
        digits,
    )


@pytest.mark.parametrize(
    "run", [exercise, numba.njit(exercise, pipeline_class=KernelCompiler)], ids=["python", "compiled"]
)
@given(one=st.sets(INDICES), other=st.sets(INDICES), index=INDICES)
def test_sets_behave_as_pythons_do(run, one, other, index):
    ships = blanks(Ship, 1)
    ships["index"] = index
    assert run(bits(*one), bits(*other), ships) == (
        index in one,
        index in one,
        not one.isdisjoint(other),
        bits(*one | {index}),
        bits(*one - {index}),
        bits(*one & other),
        bits(*one - other),
        bits(*range(index // 2, index)),
        len(one),
        min(one | {index}),
        int("0" + "".join(f"{each:02}" for each in sorted(one)[-7:])),
    )
