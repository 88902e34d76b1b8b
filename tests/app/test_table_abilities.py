"""Abilities and creatures at the table, through its API."""

import json
from pathlib import Path

import pytest

import vehenv
from tests.app.test_table_api import Seat, connect, duel, upload
from tests.shipped import RULESETS
from vehenv.files.reading import parse
from vehenv.files.source import plain

DRAGON_FILE = Path("configs/encounters/storm-dragon.yaml")
END = {"verb": "end_turn"}
SIDES = ["players", "enemies"]
HULLS = {"airship": "escort_frigate", "saga": "corvette", "starship": "light_freighter"}
BLAST = {"name": "Blast", "uses": 2, "range": 5, "area": 1, "damage": "2d6", "save": 15, "notes": "A secret."}
BEAST = {
    "name": "Beast",
    "creature": True,
    "at": [11, 10],
    "hp": 100,
    "ac": 12,
    "speed": 5,
    "skills": {"save": 4},
    "weapons": [
        {"name": "Bite", "damage": "1d10", "attack": 6},
        {"name": "Spines", "damage": "1d4", "range": 3, "attack": 6, "shots": 1},
    ],
    "abilities": [{"name": "Breath", "recharge": 5, "range": 3, "damage": "3d6"}],
}
PET = BEAST | {"name": "Pet", "at": [10, 10], "abilities": [BLAST]}


@pytest.fixture
def client(tmp_path):
    return connect(tmp_path / "storage")


def use(ability, ship, **keys):
    return {"verb": "use", "ability": ability, "ship": ship, **keys}


def ours(ruleset="airship", **keys):
    return {"name": "Ours", "base": HULLS[ruleset], "at": [10, 10], **keys}


def named(things, name, key="name"):
    return next(each for each in things if each[key] == name)


def supplies(state, ship):
    card = named(state["ships"], ship)
    return {each["name"]: each["supply"]["text"] for each in card["weapons"] + card["abilities"] if each["supply"]}


def watched(client):
    return client.get("/api/watch").json()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_area_shows_whom_it_catches_and_asks_for_every_die(client, ruleset):
    players = [ours(ruleset, at=[8, 10], abilities=[BLAST]), PET | {"at": [12, 11]}]
    seat = Seat(client, duel(ruleset, players, [BEAST, BEAST | {"name": "Far", "at": [14, 10]}]), typed=SIDES)
    group = named(seat.get()["groups"], "Blast", "ability")
    (choice,) = group["choices"]
    assert group["range"] == [5]
    assert choice["footprint"].pop("squares") == [[x, y] for x in (10, 11, 12) for y in (9, 10, 11)]
    assert choice["footprint"] == {"at": [11, 10], "radius": 1, "caught": ["Pet", "Beast"], "allies": ["Pet"]}
    # COM-58: +4 saves against DC 15 half the time, and half of 2d6, rounded down, averages 3.25.
    assert (choice["damage"], choice["harm_to_allies"]) == pytest.approx([(7 + 3.25) / 2] * 2)
    asked = [seat.post("orders", order=choice["order"], dice=[9, 11][:given])["roll"]["text"] for given in range(3)]
    assert (asked[0].split()[-1], asked[1:]) == ("2d6", ["Pet: d20", "Beast: d20"])
    state = seat.post("orders", order=choice["order"], dice=[9, 11, 10])["state"]
    assert (seat.hull("Pet"), seat.hull("Beast"), supplies(state, "Ours")["Blast"]) == (96, 91, "1 of 2 left")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_person_plays_a_creature(client, ruleset):
    seat = Seat(client, duel(ruleset, [BEAST], [PET]))
    state = seat.get()
    card = named(state["ships"], "Beast")
    assert (card["crew"], card["hardpoints"], card["figures"]) == ([], [], ["AC 12", "speed 5", "2 attacks"])
    assert [group["label"] for group in state["groups"]] == ["Bite", "Spines", "Breath"]
    assert state["groups"][0]["choices"][0]["chance"] == pytest.approx(0.75)  # +6 hits AC 12 on a 6
    assert [order["verb"] for order in state["ship_orders"]] == ["end_turn", "surrender"]
    state = seat.post("orders", order=use("Spines", "Pet"), dice=[6, 3])["state"]
    assert (seat.hull("Pet"), named(state["ships"], "Beast")["to_act"]) == (97, ["1 more attack"])
    assert [group["label"] for group in state["groups"]] == ["Bite"]
    assert supplies(state, "Beast") == {"Spines": "empty", "Breath": "ready"}
    assert "empty" in named(state["unusable"], "Spines")["why"]


def test_a_recharge_is_a_real_die_that_says_what_it_is_for(client):
    seat = Seat(client, duel("airship", [BEAST], [PET]))
    assert supplies(seat.post("orders", order=use("Breath", "Pet"), dice=[10])["state"], "Beast")["Breath"] == (
        "recharging"
    )
    for face, then in ((4, "recharging"), (5, "ready")):
        seat.post("orders", order=END)
        roll = seat.post("orders", order=END)["roll"]
        assert (roll["text"], roll["purpose"]) == ("Beast: d6", "Breath, which returns on 5 or more")
        assert supplies(seat.post("orders", order=END, dice=[face])["state"], "Beast")["Breath"] == then


def test_a_member_stays_up_for_further_attacks_and_a_granted_action(client):
    crew = ["captain", {"name": "Brann", "role": "gunner", "attacks": 2, "abilities": ["action_surge"]}]
    seat = Seat(client, duel("airship", [ours(crew=crew)], [BEAST]))
    miss = {"order": {"verb": "fire", "by": "Brann", "weapon": 0, "ship": "Beast"}, "dice": [1]}
    state = seat.post("orders", **miss)["state"]
    assert (state["member"], state["ships"][0]["to_act"]) == ("Brann", ["Captain", "Brann (1 more attack)"])
    assert seat.post("orders", **miss)["state"]["ships"][0]["to_act"] == ["Captain"]
    state = seat.post("orders", order=use("action_surge", "Ours", by="Brann"))["state"]
    assert (state["member"], state["groups"][0]["verb"], state["groups"][0]["weapon"]) == ("Brann", "fire", 0)
    assert state["unusable"] == [{"name": "Action Surge", "why": "that ability has no uses left", "range": None}]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_uses_and_shots_are_overruled_through_the_forms_own_names(client, ruleset):
    gun = {"name": "Rack", "damage": "1d6", "shots": 3}
    rules = {"abilities": [{"name": "Trick", "uses": 2, "effect": "advantage"}]}
    seat = Seat(client, duel(ruleset, [ours(ruleset, weapons=[gun])], [BEAST], options=rules))
    for ship, expected in (("Ours", {"shots", "uses_left"}), ("Beast", {"shots", "recharging"})):
        offered = [each for each in seat.get("/settings", ship=ship) if each["part"].keys() & {"weapon", "ability"}]
        assert {each["key"] for each in offered} == expected
        for each in offered:
            seat.post("overrule", ship=ship, changes=each["part"] | {each["key"]: "yes" if each["choices"] else 0})
    state = seat.get()
    assert {each["supply"]["text"] for each in state["ships"][0]["abilities"]} == {"spent"}
    assert supplies(state, "Ours")["Rack"] == "empty"
    assert supplies(state, "Beast") == {"Spines": "empty", "Breath": "recharging"}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_creature_joins_and_agents_play_to_the_end(client, ruleset):
    party = ours(ruleset, abilities=["fireball", "bane", "bless"])
    seat = Seat(client, duel(ruleset, [party], [BEAST]), typed=[])
    seat.post("reinforce", side="enemies", ships=[{"base": "wyvern", "agent": "drilled"}])
    while not (state := seat.post("turn")["state"])["winner"]:
        assert seat.get("/proposal", revision=state["revision"])["text"]
        assert [ship["kind"] for ship in watched(client)["enemies"]] == ["Creature"] * 2
    assert "Wyvern moves" in seat.get("/markdown")["text"]


def test_the_players_learn_no_figure_of_an_enemys_abilities(client):
    hex_, hide = {"name": "Hex", "cost": "free", "target": "enemy", "effect": {"ac": -1}, "rounds": 7}, {"ac": 3}
    abilities = [*BEAST["abilities"], hex_, {"name": "Harden", "cost": "free", "effect": hide, "rounds": 7}]
    beast = BEAST | {"abilities": abilities, "damage_threshold": 13}
    seat = Seat(client, duel("airship", [PET | {"abilities": [BLAST | {"area": 0}, hex_]}], [beast]))
    seat.post("orders", order=use("Hex", "Beast"))
    seat.post("orders", order=use("Blast", "Beast"), dice=[12])
    assert "Breath" not in client.get("/api/watch").text
    seat.post("orders", order=END)
    for order in (use("Breath", "Pet"), use("Hex", "Pet"), use("Harden", "Beast"), END, END):
        seat.post("orders", order=order)
    assert "Recharge for Beast" in json.dumps(seat.get()["log"])
    screen = watched(client)
    told = [line["text"] for line in screen["log"]]
    assert {"Beast shrugs it off.", "Beast uses Breath on Pet."} <= set(told)
    assert not any(word in " ".join(told) for word in ("Recharge", "ready again", "threshold"))
    assert screen["ships"][0]["effects"] == [{"name": "Hex", "ends": "-1 AC"}]
    assert screen["enemies"][0]["effects"] == [{"name": "Hex", "ends": "-1 AC until Pet's turn in round 8"}]
    assert "secret" not in json.dumps(screen)
    seat.post("improvise", ship="Beast", damage=100)
    assert "Beast is slain." in json.dumps(watched(client)["log"])


def test_an_area_does_not_show_the_players_a_hidden_ship(client):
    ghost = {"name": "Ghost", "base": "interceptor", "traits": ["stealth"], "hidden": True, "at": [12, 11]}
    seat = Seat(client, duel("starship", [PET | {"at": [8, 10]}], [BEAST, ghost]), typed=[])
    seat.post("orders", order=use("Blast", "Beast"))
    assert "Ghost" in json.dumps(seat.get()["log"])
    assert "Ghost" not in client.get("/api/watch").text


def test_the_storm_dragon_is_downloaded_whole(client):
    draft = upload(client, {"dragon.yaml": DRAGON_FILE.read_bytes()}).json()["encounter"]
    again = plain(parse(client.post("/api/encounter-file", json={"encounter": draft}).json()["text"]).node)
    assert vehenv.load_encounter(again).record.tobytes() == vehenv.load_encounter(DRAGON_FILE).record.tobytes()
