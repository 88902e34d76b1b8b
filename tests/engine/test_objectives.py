"""COM-47 to COM-49, on plain frigates of 250 HP."""

import pytest

from tests.scenes import fleets, frigate, ship


def scene(players="destroy", enemies="destroy", raider=None, **keys):
    own = {"objective": players, "ships": [frigate("Wayfarer", [10, 10]), frigate("Tender", [0, 0])]}
    foes = [frigate("Raider", [11, 10]) | (raider or {}), frigate("Picket", [31, 20])]
    return fleets(own, {"objective": enemies, "ships": foes}, **keys)


def end_round(battle):
    number = battle.view()["round"]
    while not battle.winner and battle.view()["round"] == number:
        battle.play("end_turn")


def ending(battle):
    found = battle.view()["ending"]
    return found and (battle.winner, found["kind"], found["side"], found["objective"])


@pytest.mark.rule("COM-47")
@pytest.mark.parametrize("status", ["destroyed", "disabled", "surrendered"])
def test_a_named_ship_is_beaten_in_any_of_three_ways(status):
    battle = scene({"destroy": "Raider"})
    battle.overrule("Raider", status=status)
    assert ending(battle) == ("players", "met", "players", {"destroy": "Raider"})
    assert [str(each) for each in battle.log[-2:]] == [
        "The players meet their objective: destroy Raider.",
        "The players win.",
    ]


@pytest.mark.rule("COM-47")
def test_a_side_loses_only_when_all_its_objectives_are_impossible():
    objectives = [{"destroy": "Raider"}, {"protect": "Tender", "rounds": 4}]
    battle = scene(objectives)
    battle.overrule("Raider", status="escaped")
    assert [each["progress"] for each in battle.view()["objectives"]["players"]] == ["impossible", "open"]
    assert not battle.winner
    battle.overrule("Tender", hp=0)
    assert ending(battle) == ("enemies", "failed", "players", objectives)


@pytest.mark.rule("COM-47")
def test_a_protected_ship_must_see_the_round_out():
    battle = scene({"protect": "Tender", "rounds": 2})
    end_round(battle)
    assert not battle.winner
    end_round(battle)
    assert (battle.view()["round"], *ending(battle)[:2]) == (2, "players", "met")


@pytest.mark.rule("COM-47")
def test_both_sides_meeting_an_objective_together_is_a_draw():
    battle = scene({"protect": "Tender", "rounds": 1}, {"reach": [31, 21]})
    end_round(battle)
    assert battle.winner == "draw"


@pytest.mark.rule("COM-47")
def test_an_objective_about_several_ships_needs_them_all():
    battle = scene({"destroy": ["Raider", "Picket"]}, raider={"count": 2, "at": [20, 10]})
    for name in ("Raider 1", "Picket"):
        battle.overrule(name, hp=0)
    assert not battle.winner
    battle.overrule("Raider 2", hp=0)
    assert ending(battle)[:2] == ("players", "met")


@pytest.mark.rule("COM-48")
@pytest.mark.parametrize(
    ("hp", "at", "options", "is_taken"),
    [
        (62, [11, 11], {}, True),
        (63, [11, 11], {}, False),
        (62, [12, 10], {}, False),
        (125, [13, 10], {"capture_hull_percent": 50, "capture_range": 3}, True),
    ],
)
def test_a_weak_ship_beside_a_captor_is_taken_as_the_round_ends(hp, at, options, is_taken):
    battle = scene({"capture": "Raider"}, raider={"current_hp": hp, "at": at}, options=options)
    battle.play("end_turn")
    assert not battle.winner
    end_round(battle)
    assert (battle.winner, ship(battle, "Raider")["status"]) == (
        ("players", "captured") if is_taken else (None, "active")
    )


@pytest.mark.rule("COM-48")
@pytest.mark.parametrize(
    ("status", "after", "winner"),
    [
        ("disabled", "captured", "players"),
        ("surrendered", "captured", "players"),
        ("destroyed", "destroyed", "enemies"),
        ("escaped", "escaped", "enemies"),
    ],
)
def test_how_a_prize_leaves_the_battle_decides_it(status, after, winner):
    battle = scene({"capture": "Raider"})
    battle.overrule("Raider", status=status)
    assert (ship(battle, "Raider")["status"], battle.winner) == (after, winner)


@pytest.mark.rule("COM-49")
def test_the_rounds_at_a_square_must_come_in_a_row():
    battle = scene({"reach": [9, 9], "ship": "Wayfarer", "rounds": 2})
    for square in ([10, 10], [7, 9], [8, 9]):
        battle.overrule("Wayfarer", at=square)
        end_round(battle)
        assert not battle.winner
    end_round(battle)
    assert (battle.view()["round"], battle.winner) == (4, "players")


@pytest.mark.rule("COM-49")
@pytest.mark.parametrize(
    ("keys", "options", "winner"),
    [({}, {}, "players"), ({"ship": "Wayfarer"}, {}, None), ({}, {"reach_range": 0}, None)],
)
def test_any_ship_may_reach_a_square_unless_one_is_named(keys, options, winner):
    battle = scene({"reach": [1, 1], **keys}, options=options)
    end_round(battle)
    assert battle.winner == winner


@pytest.mark.rule("COM-49")
def test_losing_the_named_ship_makes_reaching_impossible():
    battle = scene({"reach": [20, 20], "ship": "Tender"})
    battle.overrule("Tender", hp=0)
    assert ending(battle)[:3] == ("enemies", "failed", "players")
