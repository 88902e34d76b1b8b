"""Stories at the table, through its API."""

import json
import re
from itertools import groupby
from pathlib import Path

import pytest

import vehenv
from tests.app.test_table_api import RAIDER, WAYFARER, Seat, connect, duel, upload
from vehenv.battle.drawing import as_picture, as_text
from vehenv.files.reading import parse
from vehenv.files.source import plain
from vehenv_app.table.sightings import Mentions

STORIES = ["cloudgate-toll", "ninety-seconds", "bounty-in-the-belt"]
END = {"verb": "end_turn"}
KESTREL = {"name": "Kestrel", "base": "light_freighter", "at": [10, 10]}
HULK = {"name": "Hulk", "base": "bomber", "at": [14, 10]}
GHOST = {"name": "Ghost", "base": "interceptor", "traits": ["stealth"], "at": [30, 30]}
WAVE = {"name": "Wave", "base": "scout_skiff", "at": [20, 3], "arrives": 2}


@pytest.fixture
def client(tmp_path):
    return connect(tmp_path / "storage")


def opened(client, story):
    return upload(client, {"story.yaml": Path(f"configs/encounters/{story}.yaml").read_bytes()}).json()


def watched(client):
    return client.get("/api/watch").json()


def screens(client, enemies, order, objective="destroy"):
    """Each new thing that the players are sent in 4 rounds, in which every ship moves and ends its turn."""
    encounter = duel("starship", [KESTREL], enemies)
    encounter["players"]["objective"] = objective
    totals = {name: 90 - place for place, name in enumerate(order) if name in json.dumps(enemies + [KESTREL])}
    seat, sent = Seat(client, encounter, typed=[], initiative=totals), []
    while (state := seat.get())["round"] < 5:
        sent.append(watched(client))
        if state["round"] < 3 or state["active"] == "Ghost":
            seat.post("orders", order={"verb": "step", "dir": "n"})
            sent.append(watched(client))
        seat.post("orders", order=END)
    return [screen for screen, _ in groupby(sent) if screen["round"] < 5]


@pytest.mark.parametrize(
    ("secret", "place"),
    [({"hidden": "yes"}, 0), ({"hidden": "yes"}, 1), ({"arrives": 25}, 0), ({"arrives": 2, "hidden": "yes"}, 2)],
)
def test_the_players_are_sent_the_same_with_and_without_a_secret_ship(client, secret, place):
    order = ["Kestrel", "Hulk"]
    order.insert(place, "Ghost")
    goal = {"reach": [2, 2]}
    without = screens(client, [HULK], order, [goal, {"destroy": "Hulk"}])
    assert len(without) == 2 * 4 + 2 * 2
    both = [goal, {"capture": "Ghost"}, {"destroy": ["Ghost", "Hulk"]}]
    assert screens(client, [GHOST | secret, HULK | {"flees_without": "Ghost"}], order, both) == without


def test_what_the_players_can_see_is_shown_even_in_a_secret_ships_turn(client):
    seat = Seat(client, duel("starship", [KESTREL], [GHOST | {"hidden": "yes"}, HULK]))
    seat.post("orders", order=END)
    seat.post("improvise", ship="Hulk", damage=5)
    assert (seat.get()["active"], watched(client)["active"]) == ("Ghost", "Kestrel")
    assert [ship["looks"] for ship in watched(client)["enemies"]] == ["damaged"]
    assert "Ghost" not in client.get("/api/watch").text


def test_a_name_is_not_found_inside_another():
    ships = [RAIDER | {"name": "Gull Queen"}, WAVE | {"name": "Gull"}, WAVE | {"name": "Gunner"}]
    mentions = Mentions(vehenv.load_encounter(duel(enemies=ships)))
    assert mentions.ships_in("Gunner 1 fires at Gull Queen, past the Gullet.") == {"Gull Queen"}
    assert (
        mentions.without({"Gull"}, "Gull Queen may avoid Gull's ram.") == "Gull Queen may avoid an unseen ship's ram."
    )


def test_a_wave_takes_the_next_letter_on_both_screens_as_it_arrives(client):
    late = WAVE | {"name": "Late", "arrives": 3}
    seat = Seat(client, duel(players=[WAYFARER, WAVE | {"name": "Ally", "arrives": 4}], enemies=[late, WAVE, RAIDER]))
    assert [(ship["name"], ship["arrives"]) for ship in watched(client)["ships"]] == [("Wayfarer", None), ("Ally", 4)]
    letters = {"Raider": "a", "Wave": "b", "Late": "c"}
    for number in (1, 2, 3):
        while seat.get()["round"] < number:
            seat.post("orders", order=END)
        assert {ship["name"]: ship["mark"] for ship in watched(client)["enemies"]} == dict(
            list(letters.items())[:number]
        )
        assert {ship["name"]: ship["mark"] for ship in seat.get()["ships"][2:]} == letters
    assert "Late arrives" in json.dumps(watched(client)["log"])


def test_rulings_on_a_wave_and_secret_reinforcements_leave_no_trace(client):
    seat = Seat(client, duel("starship", [KESTREL], [GHOST | {"name": "Wave", "arrives": 2}, HULK]))
    before = watched(client)
    seat.post("overrule", ship="Wave", changes={"arrives": 4})
    seat.post("reinforce", side="enemies", ships=[GHOST | {"hidden": True}, GHOST | {"name": "Late", "arrives": 3}])
    seat.post("overrule", ship="Wave", changes={"status": "escaped"})
    assert watched(client) == before
    seat.post("overrule", ship="Late", changes={"status": "active"})
    seat.post("overrule", ship="Ghost", changes={"hidden": "no"})
    assert {ship["name"]: ship["mark"] for ship in watched(client)["enemies"]} == {
        "Hulk": "a",
        "Late": "b",
        "Ghost": "c",
    }


@pytest.mark.parametrize("story", STORIES)
def test_a_story_is_played_out_and_keeps_its_secrets(client, tmp_path, story):
    seat = Seat(client, opened(client, story)["encounter"], typed=[], initiative={})
    seat.post("seating", crews=dict.fromkeys(seat.get()["crews"], "drilled"))
    while not (state := seat.post("turn")["state"])["winner"]:
        enemies = [ship for ship in state["ships"] if ship["side"] == "enemies"]
        secrets = [ship["name"] for ship in enemies if ship["unseen"]] + ["flees", "is after", "capture", "give up"]
        assert not re.search("|".join(secrets), client.get("/api/watch").text)
        assert {aim["side"] for aim in watched(client)["aims"]} <= {"players"}
    assert state["ending"] in [line["text"] for line in state["log"]]
    assert f"- **{state['ending']}**" in seat.get("/markdown")["text"].replace("\\", "")
    seat.client = connect(tmp_path / "storage")
    assert seat.get() == state
    assert seat.post("undo")["state"]["ending"] is None


def test_a_capture_ends_the_battle_and_only_the_gm_is_told_why(client):
    encounter = duel()
    encounter["enemies"]["objective"] = {"capture": "Wayfarer"}
    state = Seat(client, encounter).post("orders", order={"verb": "surrender"})["state"]
    assert (state["ships"][0]["status"], state["aims"][1]["progress"]) == ("captured", "met")
    assert state["ending"] == "The enemies meet their objective: capture Wayfarer."
    assert (watched(client)["winner"], watched(client)["ending"]) == ("enemies", None)
    assert "objective" not in json.dumps(watched(client)["log"])


def test_holding_a_square_is_counted(client):
    encounter = duel()
    encounter["players"]["objective"] = {"reach": [10, 11], "rounds": 3}
    seat = Seat(client, encounter)
    for _ in range(2):
        seat.post("orders", order=END)
    (aim,) = watched(client)["aims"]
    assert (aim["square"], aim["within"], aim["so_far"]) == ([10, 11], 1, "held 1 of 3")


@pytest.mark.parametrize("story", STORIES)
def test_a_story_is_downloaded_whole(client, story):
    draft, typed = opened(client, story), Path(f"configs/encounters/{story}.yaml").read_text("utf-8")
    same = client.post("/api/encounter-file", json={"encounter": draft["encounter"], "typed": draft["typed"]}).json()
    assert same["text"].splitlines()[0] == typed.splitlines()[0]
    written_out = client.post("/api/encounter-file", json={"encounter": draft["encounter"]}).json()
    original = vehenv.load_encounter(f"configs/encounters/{story}.yaml")
    for download in (same, written_out):
        again = vehenv.load_encounter(plain(parse(download["text"]).node))
        assert again.record.tobytes() == original.record.tobytes()
        assert again.document["enemies"]["ships"][0].get("agent") == original.document["enemies"]["ships"][0].get(
            "agent"
        )


def test_a_wave_rolls_as_it_arrives_unless_totals_were_typed(client):
    encounter = duel(enemies=[RAIDER, WAVE])
    seat = Seat(client, encounter, initiative={}, typed=["enemies"])
    seat.post("orders", order=END)
    assert seat.post("orders", order=END)["roll"]["purpose"] == "initiative"
    assert "Wave: d20 rolls 17" in json.dumps(seat.post("orders", order=END, dice=[17])["state"]["log"])
    seat = Seat(client, encounter, initiative={"Wayfarer": 50, "Raider": -50}, typed=["enemies"])
    seat.post("orders", order=END)
    assert seat.post("orders", order=END)["state"]["turn_order"] == ["Wayfarer", "Wave", "Raider"]


def test_rulings_are_offered_where_they_apply(client):
    seat = Seat(client, duel(enemies=[RAIDER, WAVE]))
    here, later = (
        {each["key"]: each for each in seat.get("/settings", ship=name) if not each["part"]}
        for name in ("Raider", "Wave")
    )
    assert ("arrives" in here, "fleeing" in here, "waiting" in here["status"]["choices"]) == (False, True, False)
    assert (later["arrives"]["low"], "fleeing" in later, later["status"]["value"]) == (2, False, "waiting")


def test_the_builder_warns_of_a_wave_that_is_too_late_or_gives_itself_away(client):
    gulls = [WAVE | {"name": "Gull 1", "arrives": 9}, RAIDER | {"name": "Gull 2"}]
    late, telltale = client.post("/api/check", json={"encounter": duel(enemies=gulls, round_limit=5)}).json()[
        "warnings"
    ]
    assert late.startswith("Gull 1: this ship never enters")
    assert telltale.startswith("Gull 2: its number tells the players")


def test_the_party_leaves_this_story_behind(client):
    ally = WAVE | {"name": "Ally", "targets": "Raider", "flees_without": "Wayfarer", "flees_at": "10%"}
    file = Seat(client, duel(players=[WAYFARER, ally])).get("/party")[1]
    assert plain(parse(file["text"]).node).keys() & ally.keys() == {"name", "flees_at"}


def test_drawings_show_waves_and_squares_to_reach():
    encounter = duel(enemies=[RAIDER, WAVE])
    encounter["players"]["objective"] = {"reach": [2, 1]}
    battle = vehenv.Battle(encounter, 1)
    lines = as_text(battle.encounter, battle.view()).splitlines()
    assert (lines[1 + 1][2], lines[1 + 3][20]) == ("*", ".")
    assert lines[-2].startswith("b Wave: arrives in round 2")
    assert lines[-1] == "* players: get any ship to [2, 1]"
    picture = as_picture(battle.encounter, battle.view())
    assert (picture[16:32, 32:48] != picture[16:32, 80:96]).any()
