"""COM-33: what a hidden ship does changes nothing that its opponent is shown."""

import numpy as np
import pytest

import vehenv
from tests.rulesets.starship.scenes import armed, craft, duel, turn_of
from tests.scenes import ship, sky
from vehenv import load_agent, propose
from vehenv.battle.entity_spaces import EntitySpaces
from vehenv.battle.spaces import MODES, Spaces, shape_of
from vehenv.engine.vocabulary import LEGAL
from vehenv_agents.arena.matches import play_pairs

pytestmark = pytest.mark.rule("COM-33")

PLAYBOOK = {
    "ruleset": "starship",
    "lines": [
        {"do": "scan", "if": "nearest_protection < 50"},
        {"do": "move", "stance": "close", "least": "distance"},
        {"do": "fire_area", "most": "expected_damage"},
        {"do": "fire", "most": "expected_damage"},
    ],
}
HUNTERS = {
    "fighter": armed("medium blaster", "missile", "tractor", traits=["stealth"]),
    "capital": {"base": "corvette", "speed": 6},
}
SECRETS = {
    "flies off": [("move", {"square": [10, 15]})],
    "comes alongside": [("move", {"square": [12, 11]})],
    "joins the other target": [("move", {"square": [9, 8]})],
    "lowers its shields": [("toggle_shields", {})],
    "fails a maneuver": [("dash", {"dice": [1, 20]})],
    "dodges and braces": [("dodge", {"dice": [20]}), ("brace", {})],
    "locks on": [("lock", {"weapon": 0, "ship": "Raider", "dice": [20]})],
}


def hunt(hunter, secret=(), hides=True):
    """Raider's turn, after one in which Wayfarer, a stealthy corvette, has given these orders."""
    own = armed("missile", "laser", base="corvette", traits=["stealth"], speed=6)
    terrain = sky({(13, 12): "#", (14, 9): "~"}, 18, 18)
    battle = duel(own, HUNTERS[hunter], allies=[craft("Decoy", [8, 8])], map=terrain)
    if hides:
        battle.play("hide", dice=[20])
    turn_of(battle, "Wayfarer")
    for verb, parameters in secret:
        battle.play(verb, **parameters)
    turn_of(battle, "Raider")
    assert ship(battle)["hidden"] == hides
    return battle


def shown(battle, agent):
    """All that the deciding side is given at each seat of its turn, if it does nothing at any."""
    shape, seen = shape_of([battle.encounter]), [battle.orders()]
    spaces = [Spaces(battle.encounter.ruleset, mode, shape) for mode in MODES.values()]
    spaces.append(EntitySpaces(battle.encounter.ruleset))
    while battle.deciding == "Raider":
        batch, menu = battle.as_batch(), battle.menu()
        arrays = [array.tolist() for each in spaces for array in batch.observe(batch.everyone, each)]
        seen.append((arrays, menu, [battle.facts(order) for order in menu], propose(agent, battle)))
        battle.play(menu[0])
    return seen


@pytest.fixture(scope="module")
def agent():
    return load_agent(PLAYBOOK, ruleset="starship")


@pytest.fixture(scope="module", params=HUNTERS)
def unsuspecting(request, agent):
    return request.param, shown(hunt(request.param), agent)


@pytest.mark.parametrize("secret", SECRETS)
def test_observations_masks_menus_facts_and_choices_are_the_same(unsuspecting, agent, secret):
    hunter, expected = unsuspecting
    assert len(expected) > 3
    assert shown(hunt(hunter, SECRETS[secret]), agent) == expected


def test_the_same_move_shows_when_the_ship_is_not_hidden(agent):
    assert shown(hunt("fighter", SECRETS["flies off"], False), agent) != shown(hunt("fighter", (), False), agent)


def test_a_stance_makes_for_where_the_ship_was_last_seen():
    ends = []
    for secret in ((), SECRETS["flies off"]):
        battle = hunt("fighter", secret)
        battle.improvise(ship="Decoy", damage=200)
        while not (closing := [order for order in battle.menu() if order.ship == "Wayfarer" and order.stance]):
            battle.play(battle.menu()[0])
        ends.append([order.square for order in closing])
    assert ends[0] == ends[1]
    assert all(square is None or square[1] < 13 for square in ends[1])


def test_the_gms_view_shows_where_it_is():
    assert ship(hunt("fighter", SECRETS["flies off"]))["at"] == [10, 15]


class Scrupulous(vehenv.Agent):
    """Picks at random, hides when it can, and checks every row of every menu against the real battle."""

    name, random = "scrupulous", np.random.default_rng(0)

    def choose(self, decisions):
        batch, (_, masks) = decisions.batch, decisions.observe()
        owners, rows = np.nonzero(masks)
        orders = batch.slots["rows"][decisions.which[owners], rows]
        assert not orders[batch.check_orders(decisions.which[owners], orders) != LEGAL].tolist()
        hides = batch.menu_verbs(decisions.which) == batch.ruleset.terms.verb_ids["hide"]
        return decisions.orders(np.where(masks, self.random.random(masks.shape) + 0.3 * hides, -1).argmax(axis=1))


def test_no_order_on_a_menu_is_aimed_at_where_a_hidden_ship_used_to_be():
    wing = {"base": "strike_fighter", "count": 3, "traits": ["stealth"], "wing": "A"}
    sides = {side: {"ships": [wing, {"base": "light_freighter"}]} for side in ("players", "enemies")}
    encounter = vehenv.load_encounter({"ruleset": "starship", "map": {"size": [5, 5]}, "round_limit": 8, **sides})
    _, rounds = play_pairs(Scrupulous(), Scrupulous(), [encounter] * 150, np.arange(150))
    assert rounds.mean() > 4
