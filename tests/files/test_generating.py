"""The generator's settings for training. The yardstick pins its defaults."""

import pytest

from vehenv import Battle, InputError, generate_encounter
from vehenv.files.option_variants import variants_of
from vehenv.rulesets.ruleset import get_ruleset


def drawn(**settings):
    return [generate_encounter("airship", index, settings=settings) for index in range(12)]


def columns(encounter, side):
    return [ship["at"][0] for ship in Battle(encounter).view()["ships"].values() if ship["side"] == side]


def test_uneven_fleets_draw_their_own_numbers():
    sizes = {
        (len(columns(each, "players")), len(columns(each, "enemies"))) for each in drawn(uneven=True, ships=[1, 3])
    }
    assert {(1, 3), (3, 1)} <= sizes <= {(1, 1), (1, 3), (3, 1), (3, 3)}


def test_width_and_gap():
    for each in drawn(width=[61, 61], gap=[40, 40], ships=1):
        (west,), (east,) = columns(each, "players"), columns(each, "enemies")
        assert west + east == 60
        assert 40 <= east - west <= 44  # each starts up to 2 squares behind its line


def test_scattered_enemies_sometimes_start_behind_the_players():
    behind = {columns(each, "enemies")[0] < columns(each, "players")[0] for each in drawn(scattered=True, ships=1)}
    assert behind == {True, False}


def test_homebrew_hulls_are_within_a_factor_of_two():
    ships = [each.record["ships"][0, 0] for each in drawn(homebrew=1, hulls="escort_frigate")]
    hulls = {int(ship["max_hp"]) for ship in ships}
    assert len(hulls) > 6
    assert 125 <= min(hulls) < 250 < max(hulls) <= 500


def test_house_rules():
    counts = [len(each.document["options"]) for each in drawn(house_rules=2)]
    assert max(counts) == 2


def test_a_span_runs_upwards():
    with pytest.raises(InputError, match="least, most"):
        drawn(width=[40, 20])


@pytest.mark.parametrize(
    ("name", "typed", "values"),
    [
        ("evade_dc", {}, [6, 24]),
        ("evade_dc", {"Evade DC": "20"}, [10, 40]),
        ("heavy_dice", {}, ["3d10+5", "12d10+20"]),
        ("light_range", {}, ["2/4", "8/16"]),
        ("shielding_effect", {}, [[3, 2, 0], [12, 6, 0]]),
        ("morale", {"morale": "no"}, [True]),
        ("critical_dice", {}, ["double_sum"]),
        ("banned", {}, []),
    ],
)
def test_an_option_halved_and_doubled(name, typed, values):
    assert variants_of(get_ruleset("airship").options, name, typed, (0.5, 2)) == values
