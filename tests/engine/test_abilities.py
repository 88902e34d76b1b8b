"""COM-56 to COM-61."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    AT_WAYFARER,
    OWN_TRICK,
    TRICK,
    bonus,
    crew_with,
    duel,
    fleets,
    frigate,
    lost,
    needed,
    next_round,
    of_crew,
    preview,
    refusal,
    rolls,
    ship,
    sky,
    with_ability,
)

ARMOURED = {"hull": ["plating"]}  # stops 3


def melee(**ability):
    """Wayfarer and Friend against Raider and Far. Friend is next to Raider, and Far is two squares from it."""
    own = frigate("Wayfarer", [10, 10], crew=crew_with("engineer", abilities=[{"name": "Trick", **ability}]))
    return fleets([own, frigate("Friend", [12, 10])], [frigate("Raider", [13, 10]), frigate("Far", [15, 10])])


@pytest.mark.rule("COM-56")
@pytest.mark.parametrize(("cost", "keeps_action"), [("action", False), ("bonus_action", True), ("free", True)])
def test_each_cost_is_paid_once_a_turn(cost, keeps_action):
    battle = with_ability(damage="1d6", cost=cost)
    battle.play("use", dice=[4], **TRICK)
    assert (lost(battle), of_crew(battle, "has_action")[4]) == (4, keeps_action)
    assert refusal(battle, "use", **TRICK)
    next_round(battle)
    assert refusal(battle, "use", **TRICK) is None


@pytest.mark.rule("COM-56")
def test_a_members_ability_is_their_own_and_a_ships_is_anyones():
    assert refusal(with_ability(damage="1d6"), "use", by="Captain", **TRICK) == "COM-56"
    battle = duel({"abilities": [{"name": "Trick", "damage": "1d6"}]})
    battle.play("use", by="Captain", **TRICK)
    battle.play("use", by="Pilot", **TRICK)
    assert of_crew(battle, "has_action") == [False, False, True, True, True]


@pytest.mark.rule("COM-56")
def test_uses_run_out_and_can_be_overruled():
    battle = with_ability(damage="1d6", uses=2)
    for left in (1, 0):
        battle.play("use", **TRICK)
        assert ship(battle)["abilities"][0]["uses_left"] == left
        next_round(battle)
    assert refusal(battle, "use", **TRICK) == "COM-56"
    battle.overrule("Wayfarer", ability="Trick", uses_left=1)
    assert refusal(battle, "use", **TRICK) is None


@pytest.mark.rule("COM-56")
@pytest.mark.parametrize(("face", "returns"), [(4, False), (5, True), (6, True)])
def test_a_spent_ability_recharges_on_a_d6_as_the_turn_starts(face, returns):
    battle = with_ability(damage="1d6", recharge="5-6")
    battle.play("use", **TRICK)
    battle.play("end_turn")
    assert needed(battle, "end_turn").sides == 6
    battle.play("end_turn", dice=[face])
    assert (refusal(battle, "use", **TRICK) is None) == returns


@pytest.mark.rule("COM-57")
@pytest.mark.parametrize(
    ("target", "legal"), [("enemy", ["Raider"]), ("ally", ["Wayfarer", "Friend"]), ("own", ["Wayfarer"])]
)
def test_a_target_is_of_the_right_side_and_in_range(target, legal):
    battle = melee(target=target, range=4, effect={"ac": 1})
    names = ["Wayfarer", "Friend", "Raider", "Far"]
    assert [name for name in names if refusal(battle, "use", ability="Trick", ship=name) is None] == legal


@pytest.mark.rule("COM-57")
def test_an_obstacle_blocks_an_ability():
    own = {"crew": crew_with("engineer", abilities=[{"name": "Trick", "damage": "1d6"}])}
    assert refusal(duel(own, map=sky({(12, 10): "#"})), "use", **TRICK)


@pytest.mark.rule("COM-57")
@pytest.mark.parametrize(
    ("ability", "aim", "harm"),
    [
        ({"area": 1}, TRICK, [0, 5, 5, 0]),
        ({"area": 3}, TRICK, [5, 5, 5, 5]),
        ({"area": 3, "target": "own"}, OWN_TRICK, [0, 5, 5, 0]),
    ],
)
def test_an_area_catches_allies_too(ability, aim, harm):
    battle = melee(damage="1d6", **ability)
    battle.play("use", dice=[5], **aim)
    assert [lost(battle, name) for name in ("Wayfarer", "Friend", "Raider", "Far")] == harm


@pytest.mark.rule("COM-57")
def test_a_boon_with_an_area_reaches_only_allies():
    battle = melee(area=3, effect={"ac": 2})
    battle.play("use", **OWN_TRICK)
    assert [ship(battle, name)["ac"] for name in ("Wayfarer", "Friend", "Raider")] == [18, 18, 16]


@pytest.mark.rule("COM-58")
@pytest.mark.parametrize(("dice", "harm"), [([7], 0), ([8, 9], 9), ([20, 19], 19)])
def test_an_attack_has_its_whole_bonus_against_ac(dice, harm):
    battle = with_ability(damage="2d6", attack=8, uses=1)
    battle.play("use", dice=dice, **TRICK)
    assert (lost(battle), ship(battle)["abilities"][0]["uses_left"]) == (harm, 0)


@pytest.mark.rule("COM-58")
@pytest.mark.parametrize(("face", "harm", "ac"), [(10, 11, 14), (11, 5, 16)])
def test_the_pilots_save_halves_the_damage_and_avoids_the_effect(face, harm, ac):
    foe = {"crew": crew_with("pilot", skills={"save": 4})}
    battle = with_ability(foe, damage="2d6", save=15, effect={"ac": -2})
    battle.play("use", dice=[11, face], **TRICK)
    assert (lost(battle), ship(battle, "Raider")["ac"]) == (harm, ac)


@pytest.mark.rule("COM-58")
@pytest.mark.parametrize(("dice", "harm"), [([8], 0), ([9, 3], 3)])
def test_the_user_must_meet_a_check(dice, harm):
    battle = with_ability(damage="1d6", check=14)
    battle.play("use", dice=dice, **TRICK)
    assert lost(battle) == harm


@pytest.mark.rule("COM-58")
def test_own_figures_come_from_the_users_skill():
    (seen,) = ship(with_ability(damage="1d6", attack="own", save="own"))["abilities"]
    assert (seen["attack"], seen["save"]) == (5, 13)


@pytest.mark.rule("COM-59")
@pytest.mark.parametrize(("piercing", "harm"), [(0, 7), (2, 9), (9, 10)])
def test_damage_meets_protection(piercing, harm):
    battle = with_ability(ARMOURED, damage="2d6", piercing=piercing)
    battle.play("use", dice=[10], **TRICK)
    assert lost(battle) == harm


@pytest.mark.rule("COM-59")
@pytest.mark.parametrize(("area", "left"), [(0, [30, 30, 6, 30, 30]), (1, [26, 26, 6, 26, 26])])
def test_harm_to_a_crew_falls_on_the_weakest_or_on_all(area, left):
    crew = [each | {"hp": each.get("hp", 30)} for each in crew_with("gunner", hp=10)]
    battle = with_ability({"crew": crew}, damage="1d6", affects="crew", area=area)
    battle.play("use", dice=[4], **TRICK)
    assert (of_crew(battle, "hp", "Raider"), lost(battle)) == (left, 0)


@pytest.mark.rule("COM-59")
def test_healing_brings_round_a_member_who_is_out():
    battle = with_ability(heal="1d8+2", affects="crew")
    battle.overrule("Wayfarer", member="Captain", hp=1)
    battle.overrule("Wayfarer", member="Gunner 2", hp=0)
    battle.play("use", dice=[5], **OWN_TRICK)
    assert [of_crew(battle, "hp")[each] for each in (0, 3)] == [1, 7]


@pytest.mark.rule("COM-59")
def test_healing_a_hull_stops_at_its_maximum():
    battle = with_ability(own={"current_hp": 245}, heal="2d8")
    battle.play("use", dice=[12], **OWN_TRICK)
    assert ship(battle)["hp"] == 250


@pytest.mark.rule("COM-60")
def test_an_effect_on_attacks_is_for_the_users_next_one_alone():
    battle = with_ability(role="gunner", cost="free", effect={"attack": -5, "damage": 10})
    battle.play("use", **OWN_TRICK)
    assert bonus(preview(battle, "fire", by="Gunner 2", **AT_RAIDER)) == 5
    events = battle.play("fire", by="Gunner 1", dice=[16, 20], **AT_RAIDER)
    assert (bonus(rolls(events)[0]), lost(battle), ship(battle)["ability_effects"]) == (0, 35, [])


@pytest.mark.rule("COM-60")
@pytest.mark.parametrize(("rounds", "by_round"), [(None, [19, 16, 16]), (2, [19, 19, 16])])
def test_an_effect_lasts_until_a_later_turn_of_the_users_ship(rounds, by_round):
    battle, seen = with_ability(effect={"ac": 3, "speed": 2}, rounds=rounds), []
    battle.play("use", **OWN_TRICK)
    assert ship(battle)["speed"] == 9
    for _ in by_round:
        battle.play("end_turn")
        seen.append(preview(battle, "fire", **AT_WAYFARER).against)
        battle.play("end_turn")
    assert (seen, ship(battle)["speed"]) == (by_round, 7)


@pytest.mark.rule("COM-60")
@pytest.mark.parametrize(
    ("effect", "ours", "theirs"),
    [("disadvantage", None, "disadvantage"), ({"against": "advantage"}, "advantage", None)],
)
def test_an_edge_is_on_a_ships_attacks_or_on_those_against_it(effect, ours, theirs):
    battle = with_ability(target="enemy", effect=effect, rounds=1)
    battle.play("use", **TRICK)
    assert preview(battle, "fire", **AT_RAIDER).edge == ours
    battle.play("end_turn")
    assert preview(battle, "fire", **AT_WAYFARER).edge == theirs


@pytest.mark.rule("COM-60")
def test_an_effect_replaces_its_like_and_the_ninth_replaces_the_oldest():
    wards = [{"name": f"Ward {size}", "cost": "free", "effect": {"ac": size}, "rounds": 5} for size in range(1, 10)]
    battle = duel({"abilities": wards})
    battle.play("use", ability="Ward 1", ship="Wayfarer")
    next_round(battle)
    for ward in wards[:8]:
        battle.play("use", ability=ward["name"], ship="Wayfarer")
    assert ship(battle)["ac"] == 16 + 36
    battle.play("use", ability="Ward 9", ship="Wayfarer")
    assert ship(battle)["ac"] == 16 + 44


@pytest.mark.rule("COM-61")
@pytest.mark.parametrize("surge_first", [True, False])
def test_a_granted_action_fires_the_same_gun_again(surge_first):
    battle, fire = duel({"crew": crew_with("gunner", abilities=["action_surge"])}), {"by": "Gunner 1", **AT_RAIDER}
    surge = ("use", {"ability": "action_surge", "ship": "Wayfarer"})
    for verb, keys in (surge, ("fire", fire)) if surge_first else (("fire", fire), surge):
        battle.play(verb, **keys)
    assert refusal(battle, "fire", by="Gunner 2", **AT_RAIDER) == "COM-24"
    battle.play("fire", **fire)
    assert refusal(battle, "fire", **fire)
