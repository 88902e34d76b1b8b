"""AIR-10 to AIR-13 and AIR-25: roles, crew sizes and what all actions share."""

from collections import Counter

import pytest

from tests.scenes import AT_RAIDER, CREW, bonus, crew_with, damaged, duel, of_crew, preview, refusal, rolls, ship
from vehenv import InputError

ACTIONS = {
    "captain": {"command": {"crew": "pilot"}, "target_lock": {"ship": "Raider"}, "rally": {"mode": "hp"}}
    | {"emergency_orders": {}},
    "gunner": {"fire": AT_RAIDER, "suppress": AT_RAIDER, "overload": AT_RAIDER}
    | {"called_shot": {**AT_RAIDER, "hardpoint": 0}, "board": {"hardpoint": 3, "ship": "Raider"}},
    "engineer": {"repair": {"hardpoint": 0}, "boost": {"crew": "pilot"}, "emergency_repair": {}},
    "pilot": {"evade": {}, "attack_run": {}, "take_cover": {}, "redline": {}},
}
EVERY_ACTION = [(role, verb, parameters) for role, verbs in ACTIONS.items() for verb, parameters in verbs.items()]
FLAT = ("emergency_orders", "repair", "boost", "emergency_repair", "take_cover", "redline")


def ready(**own):
    """A duel in which every action is legal, and would change something."""
    keys = {"hull": [damaged("plating")], "utility": ["standard", "boarding_tools"], "current_hp": 200}
    return duel(keys | own, {"at": [11, 10]})


@pytest.mark.rule("AIR-10")
@pytest.mark.parametrize(("role", "verb", "parameters"), EVERY_ACTION)
def test_an_action_belongs_to_one_role(role, verb, parameters):
    battle = ready()
    refusals = {each: refusal(battle, verb, by=each, **parameters) for each in ACTIONS}
    assert refusals == {each: None if each == role else "AIR-10" for each in ACTIONS}


@pytest.mark.rule("AIR-10")
@pytest.mark.parametrize("member", [{"roles": ["pilot", "gunner"]}, {"name": "Ada"}, {"role": "cook"}])
def test_a_member_has_exactly_one_of_the_four_roles(member):
    with pytest.raises(InputError, match="role"):
        duel({"crew": [member]})


@pytest.mark.rule("AIR-11")
@pytest.mark.parametrize("role", ["captain", "pilot"])
def test_a_second_captain_or_pilot_is_refused(role):
    with pytest.raises(InputError, match="AIR-11"):
        duel({"crew": [*CREW, role]})


@pytest.mark.rule("AIR-01", "AIR-11")
@pytest.mark.parametrize(
    ("hull", "least", "most"),
    [
        ("scout_skiff", 4, 5),
        ("escort_frigate", 5, 6),
        ("war_brigantine", 6, 7),
        ("battlecruiser", 7, 8),
        ("dreadnought", 8, 9),
        ("sky_fortress", 9, 16),
    ],
)
def test_a_crew_outside_its_classs_range_is_allowed_with_a_warning(hull, least, most):
    for size in {least - 1, least, most, min(most + 1, 16)}:
        battle = duel({"class": hull, "utility": ["light"], "crew": ["pilot"] + ["gunner"] * (size - 1)})
        assert len(ship(battle)["crew"]) == size
        assert len(battle.encounter.warnings) == (not least <= size <= most)


@pytest.mark.rule("AIR-11")
@pytest.mark.parametrize(
    ("hull", "utility", "gunners", "engineers"),
    [
        ("scout_skiff", [], 0, 2),
        ("escort_frigate", ["light", "light"], 2, 1),
        ("war_brigantine", ["light", "sensors"], 1, 3),
        ("sky_fortress", ["light"] * 4, 4, 3),
    ],
)
def test_a_ship_given_no_crew_gets_a_working_one(hull, utility, gunners, engineers):
    battle = duel({"class": hull, "utility": utility, "crew": None})
    assert Counter(of_crew(battle, "role")) == Counter(captain=1, pilot=1, gunner=gunners, engineer=engineers)


@pytest.mark.rule("AIR-12")
@pytest.mark.parametrize(("role", "verb", "parameters"), EVERY_ACTION)
def test_a_failed_action_costs_the_action_and_does_nothing(role, verb, parameters):
    battle = ready()
    expected = battle.view()
    wayfarer = expected["ships"]["Wayfarer"]
    wayfarer["crew"][CREW.index(role)]["has_action"] = False
    wayfarer["weapons"][0]["fired"] = "weapon" in parameters
    if verb == "overload":  # AIR-23
        wayfarer["weapons"][0]["state"] = wayfarer["hardpoints"][2]["state"] = "damaged"
    battle.play(verb, **parameters, dice=[2, 2] if verb in ("board", "redline") else [2])
    assert battle.view() == expected


@pytest.mark.rule("AIR-12")
@pytest.mark.parametrize(("role", "verb", "parameters"), EVERY_ACTION)
def test_after_an_action_its_member_has_no_order_left(role, verb, parameters):
    battle = ready(crew=list(ACTIONS))
    battle.play(verb, **parameters)
    while battle.view()["prompt"]:
        battle.play("pass")
    assert {order.by for order in battle.orders()} == {None, *(each.title() for each in ACTIONS if each != role)}


@pytest.mark.rule("AIR-13", "AIR-25")
@pytest.mark.parametrize(("role", "verb", "parameters"), [each for each in EVERY_ACTION if each[1] in FLAT])
def test_d20_vs_11_adds_no_skill(role, verb, parameters):
    roll = preview(ready(crew=crew_with(role, tier="elite")), verb, **parameters)
    assert (roll.sides, bonus(roll), roll.against) == (20, 0, 11)


@pytest.mark.rule("AIR-13")
@pytest.mark.parametrize(("faces", "result"), [([2, 6], "failure"), ([2, 7], "success")])
def test_d20_vs_11_takes_advantage_boost_and_modules(faces, result):
    battle = duel({"engine": ["fins"]})
    battle.play("command", crew="pilot", dice=[20])
    battle.play("boost", crew="pilot", dice=[20])
    assert rolls(battle.play("take_cover", dice=[faces]))[0].result == result
