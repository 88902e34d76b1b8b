"""What a v1 observation shows, in scenes that are worked out by hand."""

import gymnasium
import numpy as np
import pytest

import vehenv
from tests.scenes import crew_with, encounter, frigate, sky

CENTRE = 12
STILL = {"name": "still", "lines": ["pass"]}


def make(scene, ruleset="Airship", **keys):
    return gymnasium.make(
        f"vehenv/{ruleset}-v1", encounter=scene, **{"side": "players", "opponent": STILL} | keys
    ).unwrapped


def duel(own=None, foe=None, **keys):
    """The enemies are surprised, so the players act first."""
    enemies = {"ships": [frigate("Raider", [13, 12]) | (foe or {})], "surprised": True}
    return encounter(
        {"ships": [frigate("Wayfarer", [10, 10]) | (own or {})], **keys.pop("players", {})}, enemies, **keys
    )


def rows(env, seen, key):
    names = env.observation_names[key]
    return [dict(zip(names, row.tolist(), strict=True)) for row in seen[key][seen[f"{key}_mask"] == 1]]


def orders(env, seen, verb):
    return [row for row in rows(env, seen, "orders") if env.verb_names[int(row["verb"])] == verb]


def until(env, verb):
    """Does nothing until a verb is on the menu."""
    seen, _ = env.reset(seed=0)
    while not orders(env, seen, verb):
        seen, *_ = env.step(0)
    return seen


def squares(env, seen, plane):
    """As (ahead, across)."""
    found = np.argwhere(seen["map"][env.observation_names["map"].index(plane)])
    return {(column - CENTRE, row - CENTRE) for row, column in found.tolist()}


@pytest.mark.parametrize(
    ("home", "turned"),
    [
        ("west", lambda x, y: (x, y)),
        ("east", lambda x, y: (-x, y)),
        ("north", lambda x, y: (y, x)),
        ("south", lambda x, y: (-y, x)),
    ],
)
@pytest.mark.parametrize("terrain", [{}, {(11, 8): "#", (8, 11): "~", (10, 14): "!", (23, 10): "#"}])
def test_the_map_is_turned_so_that_home_is_behind(home, turned, terrain):
    scene = duel(map=sky(terrain, 30, 16), players={"home_edge": home, "objective": {"reach": [15, 9]}})
    env = make(scene)
    seen, _ = env.reset(seed=0)
    in_view = {(x, y): terrain.get((x, y), ".") for x in range(23) for y in range(16)}
    for plane, sign in {"open": ".", "cloud": "~", "hazard": "!", "obstacle": "#"}.items():
        assert squares(env, seen, plane) == {turned(x - 10, y - 10) for (x, y), each in in_view.items() if each == sign}
    marks = [squares(env, seen, plane) for plane in ("allies", "enemies", "goal", "enemy_goal")]
    assert marks == [{(0, 0)}, {turned(3, 2)}, {turned(5, -1)}, set()]
    situation = dict(zip(env.observation_names["situation"], seen["situation"], strict=True))
    assert (16 * situation["goal_ahead"], 16 * situation["goal_across"]) == turned(5, -1)
    raider = rows(env, seen, "ships")[1]
    assert (16 * raider["ahead"], 16 * raider["across"]) == turned(3, 2)


def test_the_deciding_ship_comes_first_then_its_allies_then_the_enemies():
    players = {"ships": [frigate("A", [3, 3], hp=64), frigate("B", [3, 5], hp=128, arrives=3)], "surprised": True}
    env = make(
        encounter(players, [frigate("C", [9, 3], hp=256, arrives=3), frigate("D", [9, 5], hp=512)]), side="enemies"
    )
    ships = rows(env, env.reset(seed=0)[0], "ships")
    assert [(ship["hp_left"] * 512, ship["is_own"], ship["is_enemy"], ship["arrives_in"] * 4) for ship in ships] == [
        (512, 1, 0, 0),
        (256, 0, 0, 2),
        (64, 0, 1, 0),
    ]


def test_a_shot_points_at_its_gunner_its_gun_and_its_target():
    env = make(duel())
    seen = until(env, "fire")
    (shot,) = orders(env, seen, "fire")
    gun, gunner = rows(env, seen, "hardpoints")[int(shot["part"])], rows(env, seen, "crew")[int(shot["actor"])]
    assert (shot["part"], shot["actor"], shot["target"], shot["ability"]) == (2, 2, 1, -1)
    assert (gun["is_weapon"], 8 * gun["normal_range"], 8 * gun["long_range"], 64 * gun["damage"]) == (1, 6, 12, 32.5)
    assert (gunner["is_deciding"], gunner["is_gunner"], 8 * gunner["attack_skill"]) == (1, 1, 5)
    assert shot["chance"] == 0.5  # +5 against AC 16
    assert {row["target_part"] for row in orders(env, seen, "called_shot")} == {0, 1, 2}


def test_each_move_leads_to_the_square_that_it_points_at():
    env = make(duel(map=sky({(12, y): "#" for y in range(9, 13)})))
    moves = orders(env, until(env, "move"), "move")
    assert len({(move["ahead"], move["across"]) for move in moves}) > 5
    for row, move in enumerate(rows(env, until(env, "move"), "orders")):
        until(env, "move")
        env.step(row)
        if env.verb_names[int(move["verb"])] == "move":
            x, y = env.view()["ships"]["Wayfarer"]["at"]
            assert (x - 10, y - 10) == (16 * move["ahead"], 16 * move["across"])
            assert (x - 10, y - 10) == (move["destination_column"] - CENTRE, move["destination_row"] - CENTRE)


def test_the_learner_spends_its_own_abilities():
    bolt = {"name": "Bolt", "damage": "40", "uses": 2, "range": 8}
    env = make(duel({"crew": crew_with("engineer", abilities=[bolt])}))
    seen, _ = env.reset(seed=0)
    (use,), (ability,) = orders(env, seen, "use"), rows(env, seen, "abilities")
    assert (use["actor"], use["ability"], use["target"], 50 * use["expected_damage"]) == (4, 0, 1, pytest.approx(40))
    assert (4 * ability["uses_left"], 32 * ability["damage"], 8 * ability["normal_range"]) == (2, 40, 8)
    assert env.view()["ships"]["Raider"]["hp"] == 250
    seen, *_ = env.step(1)
    assert env.view()["ships"]["Raider"]["hp"] == 210
    assert 4 * rows(env, seen, "abilities")[0]["uses_left"] == 1


def lurking(*others):
    hunter = {"name": "Hunter", "base": "corvette", "at": [20, 10]}
    players = {"ships": [{"name": "Hauler", "base": "light_freighter", "at": [5, 10]}]}
    return {"ruleset": "starship", "players": players, "enemies": {"ships": [hunter, *others], "surprised": True}}


@pytest.mark.parametrize(
    "unseen",
    [
        {"base": "frigate", "at": [9, 12], "arrives": 6},
        {"base": "interceptor", "at": [9, 12], "hidden": True, "traits": ["stealth"]},
    ],
)
def test_a_ship_that_has_never_been_seen_leaves_no_trace_in_observations_or_rewards(unseen):
    def first_turn(scene):
        env = make(scene, "Starship")
        steps = [env.reset(seed=0)[0]]
        while env.view()["round"] == 1:
            steps.append(env.step(env.ask("reckless"))[:2])
        return steps[:-1]

    alone = first_turn(lurking())
    assert len(alone) > 3
    np.testing.assert_equal(first_turn(lurking(unseen)), alone)


def test_the_round_limit_terminates_in_v1_and_truncates_in_v0():
    for version, expected in ((0, (False, True)), (1, (True, False))):
        env = gymnasium.make(
            f"vehenv/Airship-v{version}", encounter=duel(round_limit=2), side="players", opponent=STILL
        )
        env.reset(seed=0)
        while not any(ends := env.step(0)[2:4]):
            pass
        assert ends == expected


def test_max_ships_shrinks_the_space_and_refuses_a_larger_battle():
    env = make("airship/duel", max_ships=2)
    assert env.observation_space["ships"].shape[0] == len(env.reset(seed=0)[0]["ships_mask"]) == 2
    with pytest.raises(vehenv.InputError, match="ships, where `max_ships` is 2"):
        env.reset(options={"encounter": "airship/blockade"})
    with pytest.raises(vehenv.InputError, match="ships, where `max_ships` is 3"):
        make("airship/blockade", max_ships=3)


@pytest.mark.parametrize(
    ("version", "keys", "cause"),
    [
        (0, {"facts": False}, "only the v1 envs"),
        (1, {"actions": "joint"}, "action mode in v1"),
        (1, {"max_ships": 17}, "16"),
    ],
)
def test_an_argument_that_does_not_suit_the_version_is_refused(version, keys, cause):
    with pytest.raises(vehenv.InputError, match=cause):
        gymnasium.make(f"vehenv/Airship-v{version}", **keys)
