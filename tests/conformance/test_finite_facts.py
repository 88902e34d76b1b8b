"""No fact is ever NaN or infinite, however odd the ships."""

import math
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import vehenv
from vehenv.battle.batch import menu_spaces

ARMOURIES = {"airship": "utility", "saga": "weapons", "starship": "weapons"}
DAMAGE = ["1d4-3", "1d4-100", "0", "1", "1d1", "200d1000 x100 + 10000", "200d2-10000", "2d6"]

ships = st.fixed_dictionaries(
    {
        "hp": st.sampled_from([1, 40, 1_000_000]),
        "ac": st.sampled_from([0, 15, 100]),
        "speed": st.sampled_from([0, 5, 64]),
        "guns": st.lists(
            st.fixed_dictionaries({"damage": st.sampled_from(DAMAGE), "to_hit": st.sampled_from([-50, 0, 50])}),
            max_size=2,
        ),
    }
)


@pytest.mark.parametrize("ruleset", ARMOURIES)
@settings(max_examples=40)
@given(own=ships, foe=ships, seed=st.integers(0, 99))
def test_every_fact_and_observation_is_finite(ruleset, own, foe, seed):
    own, foe = ({ARMOURIES[ruleset] if key == "guns" else key: each[key] for key in each} for each in (own, foe))
    sides = {"players": {"ships": [own | {"at": [2, 2]}]}, "enemies": {"ships": [foe | {"at": [5, 2]}]}}
    battle, random = vehenv.Battle({"ruleset": ruleset, "round_limit": 2, **sides}, seed), Random(seed)
    while True:
        batch = battle.as_batch()
        assert math.isfinite(batch.observe(batch.everyone, menu_spaces(batch.ruleset))[0].sum())
        if battle.winner:
            return
        order = random.choice(battle.menu())
        assert [name for name, value in battle.facts(order).items() if not math.isfinite(value)] == []
        battle.play(order)
