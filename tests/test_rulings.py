"""A GM overruling the rules, through `Battle`."""

from contextlib import suppress
from random import Random

import pytest

import vehenv
from tests.scenes import AT_RAIDER, asked, begin, duel, lost, needed, of_crew, rolls, ship, sky, state
from tests.shipped import RULESETS
from vehenv import Battle, IllegalOrder, InputError
from vehenv.battle.rulings import PARTS, allowed, part_record, settings_of


def starships(players, enemies):
    return begin(
        vehenv.load_encounter({"ruleset": "starship", "players": {"ships": players}, "enemies": {"ships": enemies}})
    )


def test_a_bonus_turns_a_miss_into_a_hit_and_is_logged(battle):
    events = battle.play("fire", **AT_RAIDER, dice=[9, 20], favours=[{"bonus": 2}])  # 9 + 5 + 2 against AC 16
    assert lost(battle) == 20 + 5
    assert "+2 the GM's ruling = 16" in events[1].text


def test_a_bonus_makes_no_critical_hit_and_saves_no_natural_one(battle):
    assert rolls(battle.copy().play("fire", **AT_RAIDER, dice=[18, 5], favours=[{"bonus": 5}]))[0].result == "hit"
    assert rolls(battle.play("fire", **AT_RAIDER, dice=[1], favours=[{"bonus": 50}]))[0].result == "miss"


def test_a_favour_is_for_one_roll(battle):
    battle.play("fire", **AT_RAIDER, dice=[11, 20], favours=[{"roll": 1, "bonus": -3}])
    assert lost(battle) == 20 + 5 - 3
    assert rolls(battle.play("fire", weapon=1, ship="Raider", dice=[10]))[0].total == 15


def test_advantage_is_asked_for_and_cancels_disadvantage(battle):
    lucky = [{"edge": "advantage"}]
    assert needed(battle, "fire", **AT_RAIDER, favours=lucky).edge == "advantage"
    assert needed(battle, "suppress", **AT_RAIDER, favours=lucky).edge is None
    assert rolls(battle.play("fire", **AT_RAIDER, dice=[[3, 12], 5], favours=lucky))[0].natural == 12


@pytest.mark.parametrize("favour", [{"edge": "lucky"}, {"bonus": 10**6}, {"roll": -1}, {"dice": 1}])
def test_a_bad_favour_changes_nothing(battle, favour):
    with pytest.raises(InputError, match="favours"):
        battle.play("fire", **AT_RAIDER, favours=[favour])
    assert len(battle.history) == 1


def test_none_leaves_one_roll_to_the_engine(battle):
    first = rolls(battle.copy().play("fire", **AT_RAIDER))[0].natural
    dice = [None, *[7] * (first + 5 >= 16)]
    assert [roll.natural for roll in rolls(battle.play("fire", **AT_RAIDER, dice=dice))] == [first, *dice[1:]]


def test_a_needed_roll_tells_what_has_happened_so_far(battle):
    assert [event.kind for event in needed(battle, "fire", dice=[15], **AT_RAIDER).events] == ["order", "roll"]


def test_setting_hp_position_and_a_hardpoint(battle):
    battle.overrule("Raider", hp="100", at=[3, 4], heading="N", note="a downdraft")
    battle.overrule("Raider", hardpoint=2, state="damaged")
    assert [ship(battle, "Raider")[key] for key in ("hp", "at", "heading")] == [100, [3, 4], "n"]
    assert state(battle, 2, "Raider") == "damaged"
    assert battle.history[1][0].text == "The GM sets Raider: hp 100, at [3, 4], heading n (a downdraft)."


def test_a_state_has_its_effect_at_once():
    battle = duel({"engine": ["thrusters"]})
    battle.overrule("Wayfarer", hardpoint="thrusters", state="destroyed")
    assert ship(battle)["speed"] == 7 // 2  # AIR-08


def test_an_action_can_be_given_back(battle):
    battle.play("evade", dice=[2])
    battle.overrule("Wayfarer", member="pilot", has_action=True)
    battle.play("evade", dice=[20])
    assert "evade" in ship(battle)["effects"]


def test_zero_hp_has_all_that_follows_from_it(battle):
    battle.overrule("Wayfarer", member="captain", hp=0)
    assert of_crew(battle, "hp")[0] == 0
    battle.overrule("Raider", hp=0)
    assert (ship(battle, "Raider")["status"], battle.winner) == ("destroyed", "players")


@pytest.mark.parametrize(("status", "words"), [("surrendered", "surrenders"), ("escaped", "leaves the battle")])
def test_a_ship_surrenders_or_leaves_and_can_come_back(status, words):
    battle = duel()
    battle.reinforce("players", ["scout_skiff"])
    assert f"Wayfarer {words}." in [event.text for event in battle.overrule("Wayfarer", status=status)]
    assert (ship(battle)["status"], battle.deciding) == (status, "Raider")
    battle.overrule("Wayfarer", status="active")
    battle.play("end_turn")
    battle.play("end_turn")
    assert battle.deciding == "Wayfarer"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"hp": 251}, "from 0 to 250"),
        ({"hull": 3}, "no such setting"),
        ({"at": [13, 10]}, "another ship"),
        ({"at": [5, 5]}, "obstacle"),
        ({"at": [40, 5]}, "off the map"),
        ({"hardpoint": 0, "state": "bent"}, "no such state"),
        ({"member": "cook", "hp": 1}, "no such member"),
        ({}, "say what to set"),
    ],
)
def test_a_bad_ruling_changes_nothing(changes, words):
    battle = duel(map=sky({(5, 5): "#"}))
    before = battle.view()
    with pytest.raises(InputError, match=words):
        battle.overrule("Wayfarer", **changes)
    assert battle.view() == before


def test_a_pending_reaction_keeps_its_ships_in_place(battle):
    battle.play("fire", **AT_RAIDER, dice=[20, 10])
    assert asked(battle)
    with pytest.raises(IllegalOrder, match="COM-23"):
        battle.overrule("Raider", at=[20, 20])
    battle.overrule("Raider", hp=200)
    assert asked(battle)


def test_reinforcements_take_their_place_in_the_round_and_on_the_map(battle):
    events = battle.reinforce(
        "enemies", [{"name": "Pup", "base": "scout_skiff", "count": 2, "at": [13, 10]}], after="Wayfarer"
    )
    assert [event.ship for event in events] == ["Pup 1", "Pup 2"]
    assert battle.view()["turn_order"] == ["Wayfarer", "Pup 1", "Pup 2", "Raider"]
    assert [ship(battle, name)["at"] for name in ("Pup 1", "Pup 2")] == [[13, 9], [13, 11]]  # COM-39
    battle.reinforce("players", ["scout_skiff"])
    assert ship(battle, "Scout Skiff")["at"] == [0, 16]
    assert battle.view()["turn_order"][-1] == "Scout Skiff"


def test_what_names_a_ship_still_names_it_after_the_players_are_reinforced():
    cruiser, bomber = (
        {"name": "Big", "base": "cruiser", "at": [10, 10]},
        {"name": "Prey", "base": "bomber", "at": [13, 10]},
    )
    ghost = {"name": "Ghost", "base": "interceptor", "traits": ["stealth"], "at": [20, 10]}
    battle = starships([cruiser], [bomber, ghost])
    battle.play("tractor", weapon="tractor beam", ship="Prey", dice=[20, 1])
    battle.overrule("Ghost", hidden=True)
    battle.overrule("Ghost", at=[25, 25])
    battle.reinforce("players", [{"name": "Late", "base": "interceptor", "at": [0, 0]}])
    battle.play("pull", weapon="tractor beam")
    assert [ship(battle, name)["at"] for name in ("Prey", "Late", "Ghost")] == [[12, 10], [0, 0], [25, 25]]
    assert battle.facts("move", stance="close", ship="Ghost")["distance"] == 10  # where it was last seen


@pytest.mark.parametrize(
    ("ships", "words"),
    [
        ([{"base": "scout_skiff", "count": 15}], "at most 16"),
        ([{"name": "Raider"}], "used twice"),
        (["yacht"], "no such"),
        ([], "at least one"),
    ],
)
def test_bad_reinforcements_change_nothing(battle, ships, words):
    with pytest.raises(InputError, match=words):
        battle.reinforce("enemies", ships)
    assert list(battle.view()["ships"]) == ["Wayfarer", "Raider"]


def test_redo_lasts_until_something_new_and_through_a_save(battle, tmp_path):
    battle.play("fire", **AT_RAIDER, dice=[15, 20])
    battle.reinforce("enemies", ["scout_skiff"])
    end = battle.view()
    battle.undo(2)
    assert (lost(battle), len(battle.encounter.ships), battle.redoable) == (0, 2, 2)
    battle.save(tmp_path / "save.json")
    for twin in (battle.copy(), Battle.load(tmp_path / "save.json")):
        twin.redo()
        twin.redo()
        assert twin.view() == end
    battle.play("end_turn")
    with pytest.raises(InputError, match="nothing to redo"):
        battle.redo()


def any_ruling(battle, random):
    rules, side = battle.encounter.ruleset, random.choice(["players", "enemies"])
    index = random.randrange(len(battle.encounter.ships))
    sheet, record = battle.encounter.ships[index], battle.as_batch().battles[0].ships[index]
    if random.random() < 0.15:
        return battle.reinforce(
            side, [random.choice(list(rules.stock_ships)[1:])], after=random.choice([None, sheet.name])
        )
    if random.random() < 0.2:
        return battle.overrule(sheet.name, at=[random.randrange(26), random.randrange(16)])
    settings = [each for each in settings_of(rules) if not each.of or getattr(sheet.manifest, each.of)]
    setting, part = random.choice(settings), {}
    if setting.of:
        number = random.randrange(len(getattr(sheet.manifest, setting.of)))
        record = part_record(battle.as_batch().battles[0], record, setting.of, number)
        part = {key: number for key in PARTS if PARTS[key] == setting.of}
    return battle.overrule(sheet.name, **part, **{setting.key: random.choice(allowed(setting, record))})


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_battle_full_of_rulings_ends_and_loads_exactly(ruleset, seed, tmp_path):
    random, agent = Random(seed), vehenv.load_agent("random" if seed % 2 else "drilled", ruleset)
    encounter = vehenv.generate_encounter(
        ruleset, seed, purpose="tests", settings={"ships": 3, "objectives": "destroy"}
    )
    battle = Battle(encounter.document | {"round_limit": 4}, seed)
    while not battle.winner:
        battle.play(vehenv.propose(agent, battle))
        if random.random() < 0.15:
            with suppress(vehenv.VehenvError):
                any_ruling(battle, random)
    assert any(event.rule == "GM" for event in battle.log)
    battle.save(tmp_path / "save.json")
    loaded = Battle.load(tmp_path / "save.json")
    assert (loaded.view(), loaded.log) == (battle.view(), battle.log)
