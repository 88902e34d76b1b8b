"""COM-09: the engine's own dice are fair, and keyed rather than streamed."""

from collections import Counter

import icepool
import pytest

from tests.scenes import AT_RAIDER, begin, duel, next_round, preview, rolls

pytestmark = pytest.mark.rule("COM-09")

# By degrees of freedom: the chi-square that fair dice exceed once in a thousand trials.
CHI_SQUARE_LIMITS = {2: 13.82, 3: 16.27, 5: 20.52, 7: 24.32, 9: 27.88, 10: 29.59, 15: 37.70, 19: 43.82}


def assert_fits(sample, die):
    counts = Counter(sample)
    assert set(counts) == set(die.outcomes())
    expected = {face: len(sample) * ways / die.denominator() for face, ways in die.items()}
    assert sum((counts[face] - mean) ** 2 / mean for face, mean in expected.items()) < CHI_SQUARE_LIMITS[len(die) - 1]


def storm_rolls(dice):
    """For each of many seeds, the rolls of one flight through 60 hazards."""
    own = {"at": [0, 0], "speed": 60, "hp": 100_000}
    storm = duel(own, {"at": [63, 0]}, map={"rows": ["." + "!" * 62 + "."]}, options={"hazard_dice": dice})
    flights = (begin(storm.encounter, seed).play("move", square=[60, 0]) for seed in range(40))
    return [[roll.natural for roll in rolls(events)] for events in flights]


@pytest.mark.parametrize(("count", "sides"), [(1, 3), (1, 4), (1, 6), (1, 8), (1, 10), (1, 20), (2, 6)])
def test_dice_are_uniform(count, sides):
    assert_fits([roll for flight in storm_rolls(f"{count}d{sides}") for roll in flight], count @ icepool.d(sides))


def test_successive_rolls_and_neighbouring_seeds_are_independent():
    flights, pairs = storm_rolls("1d4"), icepool.d(16)
    assert_fits([4 * flight[i] + flight[i + 1] - 4 for flight in flights for i in range(0, 60, 2)], pairs)
    assert_fits([4 * flights[s][i] + flights[s + 1][i] - 4 for s in range(0, 40, 2) for i in range(60)], pairs)


def test_crewmates_roll_fair_d20s_of_their_own():
    loaded = duel(foe={"current_hp": 126, "crew": ["gunner"] * 16}).encounter
    saves = [[roll.natural for roll in rolls(begin(loaded, s).improvise(ship="Raider", damage=1))] for s in range(100)]
    assert_fits([face for crew in saves for face in crew], icepool.d20)
    assert_fits([(crew[i] - crew[i + 1]) % 20 + 1 for crew in saves for i in range(0, 16, 2)], icepool.d20)


@pytest.mark.parametrize("seed", range(10))
def test_a_members_rolls_do_not_depend_on_what_others_did_first(battle, seed):
    alone, busy = begin(battle.encounter, seed), begin(battle.encounter, seed)
    busy.play("rally", mode="hp")
    busy.play("take_cover")
    busy.play("emergency_repair")
    busy.play("fire", by="Gunner 2", weapon=1, ship="Raider", dice=[2])
    assert rolls(busy.play("fire", **AT_RAIDER)) == rolls(alone.play("fire", **AT_RAIDER))


def test_each_round_has_its_own_luck_whatever_was_rolled_before(battle):
    idle, luck = battle.copy(), []
    for _ in range(12):
        luck.append(preview(idle, "take_cover").natural)
        assert rolls(battle.play("take_cover"))[0].natural == luck[-1]
        next_round(battle)
        next_round(idle)
    assert len(set(luck)) > 4


def test_twin_ships_have_their_own_luck(battle):
    luck = []
    for _ in range(12):
        luck.append(preview(battle, "take_cover").natural)
        battle.play("end_turn")
    assert luck[::2] != luck[1::2]
