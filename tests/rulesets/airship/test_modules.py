"""AIR-41: what modules do."""

import pytest

from tests.scenes import AT_RAIDER, ENGINE, HULL, bonus, damaged, duel, fleets, frigate, lost, preview, ship

pytestmark = pytest.mark.rule("AIR-41")

STATES = ("healthy", "damaged", "destroyed")
ROLLS = {
    "command": {"crew": "pilot"},
    "target_lock": {"ship": "Raider"},
    "rally": {"mode": "hp"},
    "emergency_orders": {},
    "fire": AT_RAIDER,
    "suppress": AT_RAIDER,
    "overload": AT_RAIDER,
    "called_shot": {**AT_RAIDER, "hardpoint": 0},
    "repair": {"hardpoint": HULL},
    "boost": {"crew": "pilot"},
    "emergency_repair": {},
    "evade": {},
    "attack_run": {},
    "take_cover": {},
    "redline": {},
}


def fortress(**slots):
    return {"class": "sky_fortress", **slots}


def by_state(*figures):
    return list(zip(STATES, figures, strict=True))


def in_state(base, state):
    return {"base": base, "state": state}


def bonuses(engine=(), utility=()):
    battle = duel(fortress(hull=[damaged("plating")], engine=list(engine), utility=["standard", *utility]))
    return {verb: bonus(preview(battle, verb, **parameters)) for verb, parameters in ROLLS.items()}


def hits(battle, *totals):
    """The hull damage of successive hits on Raider with standard mounts."""
    losses = []
    for weapon, total in enumerate(totals):
        before = lost(battle)
        battle.play("fire", weapon=weapon, ship="Raider", dice=[19, total - 5])
        losses.append(lost(battle) - before)
    return losses


@pytest.mark.parametrize(("state", "change"), by_state(1, 0, -1))
def test_armor(state, change):
    battle = duel(foe={"hull": [in_state("armor", state)]})
    assert ship(battle, "Raider")["ac"] == preview(battle, "fire", **AT_RAIDER).against == 16 + change


@pytest.mark.parametrize(("state", "removed"), by_state(3, 1, 0))
def test_plating_works_on_each_hit(state, removed):
    assert hits(duel(foe={"hull": [in_state("plating", state)]}), 20, 20) == [20 - removed] * 2


@pytest.mark.parametrize(("state", "absorbed"), by_state(6, 3, 0))
def test_shielding_absorbs_a_total(state, absorbed):
    assert hits(duel(foe={"hull": [in_state("shielding", state)]}), 20, 20) == [20 - absorbed, 20]


def test_shielding_refills_only_with_its_ships_own_turn():
    players = [frigate("Wayfarer", [10, 10]), frigate("Consort")]
    battle = fleets(players, [frigate("Raider", [13, 10], hull=["shielding"])])
    assert hits(battle, 20) == [14]
    battle.play("end_turn")
    assert hits(battle, 20) == [20]
    battle.play("end_turn")
    battle.play("end_turn")
    assert hits(battle, 20) == [14]


@pytest.mark.parametrize(
    ("module", "changes"), [("thrusters", (2, 1, 0)), ("propulsion", (1, 0, 0)), ("fins", (0, 0, 0))]
)
def test_engines_add_speed(module, changes):
    speeds = [ship(duel(fortress(engine=[in_state(module, state)])))["speed"] for state in STATES]
    assert speeds == [4 + change for change in changes]


@pytest.mark.parametrize(
    ("slot", "module", "changes", "helped"),
    [
        ("engine", "fins", (2, 1, 0), {"evade", "attack_run", "take_cover", "redline"}),
        ("engine", "propulsion", (4, 2, 0), {"redline"}),
        ("engine", "thrusters", (0, 0, 0), set()),
        ("utility", "sensors", (2, 1, 0), {"fire", "suppress", "overload", "called_shot", "target_lock"}),
        ("utility", "support_system", (2, 1, 0), {"repair", "boost", "emergency_repair"}),
    ],
)
def test_a_module_helps_its_own_rolls_and_no_others(slot, module, changes, helped):
    bare = bonuses()
    for state, change in zip(STATES, changes, strict=True):
        expected = {verb: usual + change * (verb in helped) for verb, usual in bare.items()}
        assert bonuses(**{slot: [in_state(module, state)]}) == expected


@pytest.mark.parametrize(("state", "change"), by_state(2, 1, 0))
def test_a_support_system_helps_brace(state, change):
    battle = duel({"utility": [in_state("support_system", state)]})
    battle.play("redline", dice=[2, 11])
    assert bonus(preview(battle, "brace")) == change


def test_modules_stack():
    seen = ship(duel(fortress(hull=["armor"] * 3, engine=["thrusters", "propulsion"])))
    assert (seen["ac"], seen["speed"]) == (23, 7)
    hull = ["plating", damaged("plating"), "shielding", "shielding"]
    assert hits(duel(foe=fortress(hull=hull)), 10, 30) == [0, 30 - 2 - 4]
    stacked = bonuses(["fins", "propulsion"], ["sensors", damaged("sensors"), "support_system"])
    assert (stacked["redline"], stacked["fire"], stacked["boost"]) == (6, 8, 2)


def test_a_change_applies_at_once():
    battle = duel(
        {"engine": ["thrusters"], "crew": ["pilot", "gunner", "gunner"]}, {"hull": ["armor"], "crew": ["pilot"]}
    )
    battle.play("called_shot", **AT_RAIDER, hardpoint=HULL, dice=[15, 11])
    assert preview(battle, "fire", weapon=1, ship="Raider").against == 16
    battle.play("redline", dice=[2, 11])
    assert (ship(battle)["hardpoints"][ENGINE]["state"], ship(battle)["movement_left"]) == ("damaged", 8)
