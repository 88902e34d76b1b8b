"""SAG-01 to SAG-07 and SAG-58: who may do what, and changing posts."""

import pytest

from tests.rulesets.saga.scenes import CREW, MISS, RAMS, contact, crewed, duel, ram, vehicle
from tests.scenes import AT_RAIDER, bonus, encounter, next_round, of_crew, refusal, rolls, ship
from vehenv import Battle, InputError

VERBS = {
    "pilot": {"dash", "full_stop", "increase_speed", "fight_defensively", "all_out", "ram"},
    "copilot": {"help"},
    "gunner": {"attack", "aim", "full_attack", "split_attack"},
    "commander": {"analyze", "coordinate", "evaluate"},
    "system_operator": {"toggle_shields", "recharge"},
    "chief_engineer": {"reroute", "recover"},
    "other_crew": {"assist"},
    "passenger": set(),
}


def verbs_of(battle, name):
    return {order.verb for order in battle.orders() if order.parameters.get("by") == name}


def roles(battle):
    return dict(zip(of_crew(battle, "name"), of_crew(battle, "roles"), strict=True))


def gunners(battle):
    return [weapon["gunner"] for weapon in ship(battle)["weapons"]]


@pytest.mark.rule("SAG-01", "SAG-48", "SAG-58")
@pytest.mark.parametrize("role", VERBS)
def test_a_role_decides_a_members_orders(role):
    crew = [{"name": "Kit", "role": role, "tier": "veteran"}, "other_crew"]
    battle = contact({"crew": crew, "shields": 10}, options={"track_recovery": True})
    assert verbs_of(battle, "Kit") == VERBS[role] | {"take_role"}


@pytest.mark.rule("SAG-01")
def test_another_roles_order_is_refused():
    assert refusal(duel(), "dash", by="copilot") == "SAG-01"


@pytest.mark.rule("SAG-02")
def test_several_roles_share_one_action():
    battle = duel({"crew": [{"name": "Kit", "roles": ["commander", "gunner", "copilot"]}, "pilot"]})
    assert verbs_of(battle, "Kit") == VERBS["commander"] | VERBS["gunner"] | {"help", "take_role"}
    battle.play("help")
    assert verbs_of(battle, "Kit") == {"take_role"}


@pytest.mark.rule("SAG-03")
@pytest.mark.parametrize("role", ["pilot", "copilot", "commander", "system_operator", "chief_engineer"])
def test_a_vehicle_has_one_of_each_officer(role):
    with pytest.raises(InputError, match="SAG-03"):
        duel({"crew": [role, {"roles": ["gunner", role]}]})


@pytest.mark.rule("SAG-03", "SAG-04")
@pytest.mark.parametrize("role", ["pilot", "copilot", "commander", "system_operator", "chief_engineer"])
def test_taking_a_role_is_free_and_displaces_its_holder(role):
    battle = duel({"crew": [{"name": "Old", "role": role}, {"name": "New", "role": "gunner"}]})
    battle.play("take_role", by="New", role=role)
    assert roles(battle) == {"Old": ["passenger"], "New": [role, "gunner"]}
    assert of_crew(battle, "has_action") == of_crew(battle, "has_bonus_action") == [True, True]


@pytest.mark.rule("SAG-03", "SAG-04")
def test_a_gun_has_one_gunner_and_a_gunner_one_gun():
    battle = duel()
    battle.play("take_role", by="Gunner 2", role="gun_0")
    assert gunners(battle) == ["Gunner 2", None]
    assert refusal(battle, "attack", by="Gunner 1", **AT_RAIDER) == "SAG-01"
    assert refusal(battle, "attack", by="Gunner 2", weapon=1, ship="Raider") == "SAG-41"
    assert refusal(battle, "attack", by="Gunner 2", **AT_RAIDER) is None
    assert refusal(battle, "take_role", by="Gunner 1", role="gun_2") == "SAG-04"


@pytest.mark.rule("SAG-03", "SAG-04")
def test_any_number_can_be_other_crew():
    battle = duel()
    battle.play("take_role", by="copilot", role="other_crew")
    assert [name for name, held in roles(battle).items() if "other_crew" in held] == ["Copilot", "Other Crew"]


@pytest.mark.rule("SAG-04")
def test_a_member_takes_one_role_a_turn():
    battle = duel()
    battle.play("take_role", by="Copilot", role="commander")
    assert refusal(battle, "take_role", by="Copilot", role="pilot") == "SAG-04"
    next_round(battle)
    assert refusal(battle, "take_role", by="Copilot", role="pilot") is None


@pytest.mark.rule("SAG-04")
@pytest.mark.parametrize(("handover", "next_turn"), [("next_turn", None), ("idle_turn", "SAG-04")])
@pytest.mark.parametrize(
    ("role", "verb", "parameters"),
    [
        ("pilot", "step", {"dir": "n"}),
        ("pilot", "dash", {}),
        ("copilot", "help", {}),
        ("commander", "analyze", {"ship": "Raider"}),
        ("system_operator", "toggle_shields", {}),
        ("chief_engineer", "reroute", {"source": "engines", "to": "guns"}),
        ("gun_0", "aim", AT_RAIDER),
    ],
)
def test_a_role_that_another_has_used_cannot_be_taken(role, verb, parameters, handover, next_turn):
    battle = duel(options={"role_handover": handover})
    battle.play(verb, **parameters)
    seen = []
    for _ in range(3):
        seen.append(refusal(battle, "take_role", by="Other Crew", role=role))
        next_round(battle)
    assert seen == ["SAG-04", next_turn, None]


@pytest.mark.rule("SAG-04")
def test_using_one_gun_leaves_the_other_free_to_take():
    battle = duel()
    battle.play("attack", **AT_RAIDER, dice=MISS)
    assert refusal(battle, "take_role", by="Copilot", role="gun_1") is None


@pytest.mark.rule("SAG-04", "SAG-34")
@pytest.mark.parametrize(("avoid", "rule"), [(None, None), (2, "SAG-04")])
def test_a_reaction_between_turns_uses_the_pilots_role(avoid, rule):
    battle = contact()
    ram(battle, RAMS, 4, avoid)
    battle.play("end_turn")
    assert refusal(battle, "take_role", by="Copilot", role="pilot") == rule


@pytest.mark.rule("SAG-04", "SAG-58")
@pytest.mark.parametrize("crew", [["passenger"], [{"role": "pilot", "current_hp": 0}, "passenger"]])
def test_a_vehicle_without_a_conscious_pilot_moves_once_a_passenger_takes_over(crew):
    battle = duel({"crew": crew})
    assert refusal(battle, "step", dir="n") == "SAG-04"
    battle.play("take_role", by="Passenger", role="pilot")
    battle.play("step", dir="n")
    assert (ship(battle)["at"], roles(battle)["Passenger"]) == ([10, 9], ["pilot"])


@pytest.mark.rule("SAG-04", "COM-19")
def test_a_member_who_is_out_takes_no_role():
    assert refusal(duel(crewed("copilot", current_hp=0)), "take_role", by="Copilot", role="pilot") == "COM-19"


@pytest.mark.rule("SAG-05")
def test_everyone_has_an_action_a_bonus_action_a_move_action_and_a_reaction_each_turn():
    def unspent():
        return [sum(of_crew(battle, f"has_{kind}")) for kind in ("action", "bonus_action", "move_action", "reaction")]

    battle, everyone = duel(), len(CREW)
    assert unspent() == [everyone] * 4
    battle.play("full_stop")
    battle.play("fight_defensively")
    battle.play("full_attack", **AT_RAIDER, dice=MISS)
    assert unspent() == [everyone - 2, everyone - 1, everyone - 1, everyone]
    assert [refusal(battle, "dash"), refusal(battle, "full_stop")] == ["COM-22"] * 2
    next_round(battle)
    assert unspent() == [everyone] * 4


@pytest.mark.rule("SAG-06")
@pytest.mark.parametrize(
    ("size", "modifier"),
    [
        ("Large", -1),
        ("Huge", -2),
        ("Gargantuan", -5),
        ("Colossal", -10),
        ("Colossal (Frigate)", -10),
        ("Colossal (Cruiser)", -10),
        ("Colossal (Station)", -10),
    ],
)
def test_initiative_adds_the_pilots_ability_the_track_size_and_dexterity(size, modifier):
    own = vehicle("Wayfarer", size=size, dexterity=3, track=4, **crewed("pilot", tier="elite"))
    battle = Battle(encounter([own], [vehicle("Raider")], ruleset="saga"), dice=[20, 1])
    assert bonus(rolls(battle.log)[0]) == 5 - 5 + modifier + 3


@pytest.mark.rule("SAG-06", "SAG-59")
@pytest.mark.parametrize(
    ("keys", "pilots", "total"), [({}, True, 13), ({"track": 3}, True, 11), ({"track": 3}, False, 8)]
)
def test_initiative_is_the_pilots_own_check(keys, pilots, total):
    own = vehicle("Wayfarer", size="huge", dexterity=0, **keys, **crewed("pilot", skills={"initiative": "+5"}))
    loaded = encounter([own], [vehicle("Raider")], ruleset="saga", options={"pilot_initiative": pilots})
    assert rolls(Battle(loaded, dice=[10, 1]).log)[0].total == total


@pytest.mark.rule("SAG-07")
@pytest.mark.parametrize(
    ("member", "specialist", "attacks", "mechanic"),
    [
        ({"tier": "green"}, False, 1, True),
        ({"tier": "regular"}, False, 1, True),
        ({"tier": "veteran"}, True, 2, True),
        ({"tier": "elite"}, True, 2, True),
        ({"specialist": True, "attacks": 3, "mechanic": False}, True, 3, False),
        ({"tier": "elite", "specialist": False, "attacks": 1}, False, 1, True),
    ],
)
def test_tiers_set_talents_and_a_member_overrides_them(member, specialist, attacks, mechanic):
    battle = duel({"crew": [{"roles": ["pilot", "commander", "gunner"], **member}]})
    assert refusal(battle, "increase_speed") == (None if specialist else "SAG-15")
    assert refusal(battle, "evaluate", ship="Raider") == (None if mechanic else "SAG-47")
    battle.play("full_stop")
    assert len(rolls(battle.play("full_attack", **AT_RAIDER, dice=MISS * attacks))) == attacks


@pytest.mark.rule("SAG-07")
def test_a_vehicles_tier_gives_its_whole_crew_the_talents():
    battle = duel({"tier": "veteran"})
    assert (set(of_crew(battle, "specialist")), set(of_crew(battle, "attacks"))) == ({True}, {2})
