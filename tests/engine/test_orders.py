"""COM-35 to COM-37 and COM-41: giving orders."""

import pytest

from tests.scenes import (
    AT_RAIDER,
    CREW,
    crew_with,
    damaged,
    duel,
    fleets,
    frigate,
    lost,
    of_crew,
    refusal,
    ship,
    state,
    verbs,
)
from vehenv import IllegalOrder, InputError

ACTIONS = {
    *("command", "target_lock", "rally", "emergency_orders"),
    *("fire", "suppress", "called_shot", "overload", "board"),
    *("repair", "boost", "emergency_repair"),
    *("evade", "attack_run", "take_cover", "redline"),
}
ACTORLESS = {"step", "move", "escape", "end_turn", "surrender"}


@pytest.fixture
def crowded():
    """A duel in which every verb is legal."""
    return duel({"at": [0, 10], "utility": [damaged("standard"), "boarding_tools"]}, {"at": [1, 10]})


def actor(events):
    return next(event.member for event in events if event.roll)


@pytest.mark.rule("COM-35")
def test_only_movement_and_end_turn_have_no_actor(crowded):
    assert {order.verb for order in crowded.orders() if order.by is None} == ACTORLESS


@pytest.mark.rule("COM-35")
@pytest.mark.parametrize("name", ["Wayfarer", "Consort"])
def test_a_target_is_an_enemy(name):
    battle = fleets([frigate("Wayfarer", [10, 10]), frigate("Consort")], [frigate("Raider")])
    assert refusal(battle, "fire", weapon=0, ship=name) == refusal(battle, "target_lock", ship=name) == "COM-35"


@pytest.mark.rule("COM-35")
def test_crew_is_another_conscious_member():
    battle = duel({"crew": crew_with("gunner", current_hp=0)})
    assert refusal(battle, "command", crew="Captain") == refusal(battle, "boost", crew="Gunner 1") == "COM-35"
    assert {order.crew for order in battle.orders() if order.verb == "command"} == {"Pilot", "Gunner 2", "Engineer"}


@pytest.mark.rule("COM-35")
@pytest.mark.parametrize(("weapon", "faces", "damage"), [(0, [1] * 4, 6), (1, [1] * 6, 16)])
def test_weapons_are_counted_alone_in_listed_order(weapon, faces, damage):
    battle = duel({"class": "dreadnought", "utility": ["sensors", "light", "heavy"]})
    battle.play("fire", weapon=weapon, ship="Raider", dice=[15, faces])
    assert lost(battle) == damage


@pytest.mark.rule("COM-35")
@pytest.mark.parametrize(("index", "module"), list(enumerate(["armor", "empty", "fins", "sensors", "empty"])))
def test_a_called_shot_counts_the_targets_hardpoints_in_hull_engine_utility_order(index, module):
    foe = {"class": "war_brigantine", "utility": ["sensors"], "engine": ["fins"], "hull": ["armor"], "crew": ["pilot"]}
    battle = duel(foe=foe)
    battle.play("called_shot", **AT_RAIDER, hardpoint=index, dice=[19, 11])
    parts = ship(battle, "Raider")["hardpoints"]
    assert [(at, part["module"]) for at, part in enumerate(parts) if part["state"] == "damaged"] == [(index, module)]


@pytest.mark.rule("COM-35")
def test_a_prompt_fixes_its_own_actor():
    battle = duel({"crew": [*CREW, "engineer"]})
    battle.play("redline", dice=[2, 11])
    assert refusal(battle, "brace", by="Engineer 2") == "COM-35"
    assert actor(battle.play("brace", dice=[11])) == "Engineer 1"


@pytest.mark.rule("COM-35", "COM-41")
@pytest.mark.parametrize(
    ("verb", "parameters"),
    [
        ("fire", {"weapon": 2, "ship": "Raider"}),
        ("fire", {"weapon": -1, "ship": "Raider"}),
        ("fire", {"weapon": 0, "ship": "Nobody"}),
        ("fire", {"weapon": 0}),
        ("fire", {"weapon": 0, "target": "Raider"}),
        ("called_shot", {**AT_RAIDER, "hardpoint": 4}),
        ("evade", {"ship": "Raider"}),
        ("rally", {"mode": "song"}),
        ("step", {"dir": "up"}),
        ("move", {"square": [1, 2, 3]}),
    ],
)
def test_an_order_outside_its_signature_is_bad_input(battle, verb, parameters):
    with pytest.raises(InputError):
        battle.play(verb, **parameters)


@pytest.mark.rule("COM-36")
@pytest.mark.parametrize(
    ("verb", "parameters"),
    [("fire", AT_RAIDER), ("move", {"square": [10, 20]}), ("repair", {"hardpoint": 0}), ("escape", {}), ("brace", {})],
)
def test_an_illegal_order_changes_nothing_not_even_the_dice_to_come(verb, parameters):
    battle = duel(foe={"at": [30, 10]})
    twin = battle.copy()
    with pytest.raises(IllegalOrder):
        battle.play(verb, **parameters)
    assert (battle.view(), battle.log) == (twin.view(), twin.log)
    assert battle.play("emergency_repair") == twin.play("emergency_repair")


@pytest.mark.rule("COM-36")
def test_end_turn_or_pass_is_always_legal(battle):
    """Airships have no compulsory choice."""
    assert verbs(battle) & {"end_turn", "pass"} == {"end_turn"}
    battle.play("fire", **AT_RAIDER, dice=[20, 10])
    assert verbs(battle) == {"critical_check", "pass"}
    battle.play("critical_check", hardpoint=0, dice=[11])
    assert verbs(battle) == {"brace", "pass"}


@pytest.mark.rule("COM-36")
def test_a_pointless_order_is_legal(battle):
    battle.play("fire", by="Gunner 1", **AT_RAIDER, dice=[2])
    battle.play("emergency_repair", dice=[11, 8])
    battle.play("take_cover", dice=[2])
    battle.play("command", crew="Gunner 1", dice=[20])
    assert of_crew(battle, "has_action") == [False, False, False, True, False]
    assert ship(battle)["hp"] == 250


@pytest.mark.rule("COM-36")
def test_every_listed_order_can_be_played(crowded):
    for order in crowded.orders():
        assert refusal(crowded, order) is None, order


@pytest.mark.rule("COM-37", "AIR-12")
def test_the_battle_has_the_verbs_of_the_rules_page_and_no_others(crowded):
    """No airship rule is marked downtime, so no verb may lie outside the page's lists."""
    assert verbs(crowded) == ACTIONS | ACTORLESS


@pytest.mark.rule("COM-41")
def test_a_name_beats_a_role():
    battle = duel({"crew": ["captain", {"name": "Ada", "role": "gunner"}, {"name": "Gunner", "role": "pilot"}]})
    assert refusal(battle, "fire", by="gunner", **AT_RAIDER) == "AIR-10"
    assert actor(battle.play("evade", by="gunner")) == "Gunner"


@pytest.mark.rule("COM-41")
@pytest.mark.parametrize("by", ["gunner", None])
def test_a_role_or_no_actor_means_the_first_member_for_whom_the_order_is_legal(by):
    crew = [{"name": name, "role": "gunner", "current_hp": hp} for name, hp in (("Zed", 0), ("Yve", 9), ("Xan", 9))]
    battle = duel({"crew": ["pilot", *crew]})
    shots = [battle.play("fire", by=by, weapon=weapon, ship="Raider", dice=[2]) for weapon in (0, 1)]
    assert list(map(actor, shots)) == ["Yve", "Xan"]


@pytest.mark.rule("COM-41")
def test_a_name_that_fits_several_means_the_first_that_is_legal():
    own = frigate("Wayfarer", [10, 10], utility=["standard", damaged("standard")])
    far_and_near = [frigate("Far", [30, 10], base="escort_frigate"), frigate("Near", [13, 10], base="escort_frigate")]
    battle = fleets([own], far_and_near)
    for _ in range(2):
        battle.play("fire", weapon="standard", ship="escort_frigate", dice=[15, 15])
    assert (lost(battle, "Far"), lost(battle, "Near")) == (0, 20 + 10)
    battle.play("repair", hardpoint="standard mount", dice=[11])
    assert state(battle, 3) == "healthy"


@pytest.mark.rule("COM-35", "COM-38")
def test_a_stance_is_no_way_round_the_rules_of_a_move():
    assert refusal(duel(options={"banned": ["move"]}), "move", stance="hold", square=[10, 12]) == "COM-38"
    assert refusal(duel(), "move", stance="hold", square=[10, 30]) == "COM-12"
    assert refusal(duel(options={"banned": ["move"]}), "move", stance="hold", square=[10, 10]) is None
