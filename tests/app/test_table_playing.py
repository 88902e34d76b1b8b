"""Whole turns, the GM's bonus, overruling and the players' screen, through the table's API."""

import json
import os
import subprocess
import sys
from io import BytesIO

import httpx
import pytest
from PIL import Image

import vehenv
from tests.app.test_table_api import FIRE, RAIDER, WAYFARER, Seat, connect, duel, upload
from tests.browser import Server
from vehenv.files.pictures import Picture
from vehenv_app.table.gallery import Gallery

GUNNER = {"agent": {"lines": ["fire"]}, "crew": ["gunner"]}
FLAK = {"name": "Flak", "damage": "4d6", "range": "10/20", "area": 2}
WING = [{"name": f"Red {n}", "base": "interceptor", "wing": "Red", "at": [5, 5]} for n in (1, 2)]


@pytest.fixture
def client(tmp_path):
    return connect(tmp_path / "storage")


def texts(seat):
    return [line["text"] for line in seat.get()["log"]]


def enemy_to_play(client, raider=GUNNER, **keys):
    seat = Seat(client, duel(enemies=[RAIDER | raider]), **keys)
    seat.post("orders", order={"verb": "end_turn"})
    return seat


def test_a_whole_turn_is_told_drawn_and_taken_back_as_one(client):
    lines = [{"do": "move", "stance": "contact", "if": "not last_move"}, "fire"]
    seat = enemy_to_play(client, {"agent": {"lines": lines}, "crew": ["pilot", "gunner"]}, typed=["enemies"])
    before = seat.get()
    assert seat.post("turn")["roll"]["text"] == "Gunner: d20"
    assert seat.post("turn", dice=[15])["roll"]["text"] == "Gunner: 5d10"
    after = seat.post("turn", dice=[15, 20])["state"]
    assert after["recap"]["ship"] == "Raider"
    assert "25 damage" in after["recap"]["text"]  # AIR-19: the gunner adds 5
    move, shot = after["strokes"]
    assert (move["kind"], move["start"], move["end"][0]) == ("move", [13, 10], 11)
    assert (shot["kind"], shot["start"], shot["end"], shot["damage"]) == ("hit", move["end"], [10, 10], 25)
    assert [each["damage"] for each in client.get("/api/watch").json()["strokes"]] == [None, None]

    undone = seat.post("undo", steps=after["undo_steps"])["state"]
    assert (undone["ships"], undone["log"], undone["recap"]) == (before["ships"], before["log"], None)
    assert seat.post("redo", steps=undone["redo_steps"])["state"]["log"] == after["log"]


def test_a_turn_that_is_then_played_by_hand_is_undone_an_order_at_a_time(client):
    seat = enemy_to_play(client, typed=[])
    seat.post("undo", steps=seat.post("turn")["state"]["undo_steps"])
    seat.post("orders", order=FIRE | {"ship": "Wayfarer"})
    assert seat.post("orders", order={"verb": "end_turn"})["state"]["undo_steps"] == 1


@pytest.mark.parametrize("typed", [[], ["players"]])
def test_a_bonus_for_the_enemy_lands_on_its_own_roll_in_a_whole_turn(client, typed):
    seat = enemy_to_play(client, typed=typed)
    assert seat.post("turn", boons=[{"ship": "Raider", "bonus": -17}])["boons"] == []
    assert [text.split(":")[0] for text in texts(seat) if "-17" in text] == ["Attack"]


def test_a_bonus_waits_while_only_other_ships_roll(client):
    enemy = {"name": "Raider", "base": "bomber", "at": [20, 20]}
    seat = Seat(client, duel("starship", WING, [enemy]), typed=[])
    while seat.get()["deciding"] != "Raider":
        seat.post("orders", order={"verb": "end_turn"})
    boon = {"ship": "Raider", "bonus": 17, "edge": None}
    assert seat.post("orders", order={"verb": "end_turn"}, boons=[boon])["boons"] == [boon]
    assert "Wing check" in texts(seat)[-2]
    assert not any("+17" in text for text in texts(seat))


def test_the_openings_wing_checks_are_typed_in(client):
    seat = Seat(client, duel("starship", WING, [{"name": "Raider", "base": "bomber", "at": [20, 20]}]))
    assert seat.get()["opening_due"]
    assert not any("Wing check" in text for text in texts(seat))
    assert "aboard Red 2" in seat.post("opening", dice=[19])["roll"]["purpose"]
    assert not seat.post("opening", dice=[19, 1])["state"]["opening_due"]
    rolls = [text.split("rolls ")[1].split(",")[0] for text in texts(seat) if "Wing check" in text]
    assert rolls == ["19", "1"]
    seat.post("opening", 422)


def test_a_wreck_that_is_given_hp_fights_on(client):
    seat = Seat(client, duel(enemies=[RAIDER, RAIDER | {"name": "Other", "at": [15, 15]}]), typed=[])
    seat.post("overrule", ship="Raider", changes={"hp": 0})
    ships = seat.post("overrule", ship="Raider", changes={"hp": 40})["state"]["ships"]
    assert (ships[1]["status"], seat.hull("Raider")) == ("active", 40)
    seat.post("undo", steps=seat.get()["undo_steps"])
    assert seat.hull("Raider") == 0


def test_what_is_done_by_hand_after_agents_answered_a_reaction_is_undone_by_itself(client):
    seat = Seat(client, duel(enemies=[RAIDER | {"agent": "drilled"}]), typed=["players"])
    assert seat.post("orders", order=FIRE, dice=[20, 10])["state"]["prompt"]
    seat.post("seating", typed=[])
    while seat.get()["prompt"]:
        seat.post("turn")
    seat.post("overrule", ship="Raider", changes={"hp": 200})
    state = seat.post("orders", order={"verb": "end_turn"})["state"]
    assert (state["undo_steps"], state["recap"]) == (1, None)


def test_a_bonus_finds_a_roll_in_another_ships_turn(client):
    own = {"name": "Wayfarer", "base": "bomber", "weapons": [FLAK], "at": [10, 10]}
    seat = Seat(client, duel("starship", [own], [{"name": "Raider", "base": "bomber", "at": [13, 10]}]), typed=[])
    seat.post(
        "orders", order={"verb": "fire_area", "weapon": 0, "ship": "Raider"}, boons=[{"ship": "Raider", "bonus": -17}]
    )
    assert [text.split(" for ")[0] for text in texts(seat) if "-17" in text] == ["Area save"]


def test_a_refused_part_of_a_ruling_leaves_the_others_undone(client):
    seat = Seat(client, duel())
    seat.post("overrule", 422, ship="Raider", changes={"hp": "lots"}, more=[{"member": "pilot", "hp": 1}])
    assert seat.get()["steps"] == 0


def test_a_ruling_is_made_while_a_reaction_waits_but_cannot_remove_its_ships(client):
    seat = Seat(client, duel())
    prompt = seat.post("orders", order=FIRE, dice=[20, 10])["state"]["prompt"]
    assert prompt
    assert seat.post("overrule", ship="Raider", changes={"hp": 77})["state"]["prompt"] == prompt
    assert seat.post("improvise", ship="Raider", damage=7)["state"]["prompt"] == prompt
    for changes in ({"at": [20, 20]}, {"hp": 0}, {"status": "escaped"}):
        (problem,) = seat.post("overrule", 422, ship="Raider", changes=changes)["problems"]
        assert "answer it before" in problem["text"]
    assert seat.hull("Raider") == 70


def test_a_malformed_value_is_named_in_plain_words(client):
    (problem,) = Seat(client, duel()).post("orders", 422, order=FIRE, favours=[{"bonus": "two"}])["problems"]
    assert problem == {"text": "bonus: expected a whole number", "key": "favours.0.bonus"}


def test_sagas_guns_go_by_their_names(client):
    own = {"name": "Wayfarer", "base": "light_freighter", "weapons": ["laser", "laser"], "crew": ["pilot"]}
    seat = Seat(client, duel("saga", [own], [{"name": "Raider", "base": "interceptor"}]))
    (group,) = (each for each in seat.get()["groups"] if each["verb"] == "take_role")
    assert {each["order"]["role"]: each["label"] for each in group["choices"]}["gun_1"] == "gunner of the laser 2"
    seat.post("orders", order={"verb": "take_role", "role": "gun_1"})
    assert texts(seat)[-1] == "Pilot takes over as gunner of the laser 2."


def test_a_lone_pilot_who_has_fired_is_offered_the_bonus_action(client):
    ships = [[{"name": name, "base": "interceptor", "at": [x, 10]}] for name, x in (("Wayfarer", 10), ("Raider", 12))]
    seat = Seat(client, duel("starship", *ships))
    state = seat.post("orders", order=FIRE | {"by": "operator"}, dice=[1])["state"]
    assert "increase_speed" in [group["verb"] for group in state["groups"]]


def test_area_fire_has_its_footprint(client):
    own = {"name": "Wayfarer", "base": "bomber", "weapons": [FLAK], "at": [10, 10]}
    seat = Seat(client, duel("starship", [own], [{"name": "Raider", "base": "bomber", "at": [13, 10]}]))
    order = {"verb": "fire_area", "weapon": 0, "square": [12, 9]}
    footprint = seat.post("footprint", order=order)
    assert sorted(footprint["squares"]) == [[12, 9], [12, 10], [13, 9], [13, 10]]  # STR-43: from the north-west corner
    assert footprint["caught"] == ["Raider"]
    assert seat.post("footprint", order=order | {"square": [14, 9]})["caught"] == []


def test_the_gm_chooses_what_the_players_see_and_it_outlasts_the_table(client, tmp_path):
    def watched(client):
        return (client.get("/api/watch").json() or {}).get("name")

    old, new = (Seat(client, duel(name=name)) for name in ("Old", "New"))
    upload(client, {"old.json": old.get("/save")["text"]})
    assert watched(client) == "New"
    client.post("/api/screen", json={"battle": old.get()["id"]})
    new.get(), Seat(client, duel(name="A trial"))
    assert watched(client) == watched(connect(tmp_path / "storage")) == "Old"
    client.post("/api/screen", json={"battle": None})
    Seat(client, duel(name="A secret"))
    assert watched(client) is None


def test_a_picture_is_served_only_as_the_pixels_that_it_held(client, tmp_path):
    Image.new("RGB", (40, 20), "red").save(data := BytesIO(), "PNG")
    loaded = vehenv.load_encounter(duel(players=[WAYFARER]))
    pictured = vehenv.Encounter(**vars(loaded) | {"picture": Picture(data.getvalue() + b"<script>", (0, 0, 30, 20))})
    answer = client.get(f"/pictures/{Gallery(tmp_path / 'storage').keep(pictured).map}")
    assert (answer.headers["content-type"], answer.headers["x-content-type-options"]) == ("image/webp", "nosniff")
    assert (Image.open(BytesIO(answer.content)).size, b"<script>" in answer.content) == ((30, 20), False)
    assert client.get("/pictures/..%2F.gm-token").status_code == 404


def test_with_nothing_compiled_a_fight_and_the_table_play_at_once_and_alike(tmp_path, monkeypatch):
    warm = vehenv.fight("airship/duel", seed=3)
    monkeypatch.setenv("VEHENV_CACHE", str(tmp_path / "cache"))
    command = [sys.executable, "-m", "vehenv_app", "fight", "airship/duel", "--seed", "3", "--json"]
    assert json.loads(subprocess.check_output(command))["log"] == [event.text for event in warm.log]
    assert not (tmp_path / "cache").exists()

    server = Server(tmp_path / "storage")
    try:
        with httpx.Client(base_url=server.link, timeout=60) as table:
            seat = enemy_to_play(table, typed=[])
            assert seat.post("turn")["state"]["recap"]["ship"] == "Raider"
            assert seat.get("/compiling")
    finally:
        server.kill()


PHONE = """
set -e
ip link set lo up
ip link add table type veth peer name phone
ip address add 192.168.77.1/24 dev table && ip link set table up
unshare --net sleep 600 & PHONE=$!
while [ "$(readlink /proc/$PHONE/ns/net)" = "$(readlink /proc/self/ns/net)" ]; do sleep 0.05; done
ip link set phone netns $PHONE
nsenter -t $PHONE --net sh -c 'ip address add 192.168.77.2/24 dev phone && ip link set phone up'
exec 3< <("$PYTHON" -m vehenv_app table --host 0.0.0.0 --no-browser --folder "$FOLDER")
read -r gm <&3; read -r players <&3
echo "${players##* }"
nsenter -t $PHONE --net "$PYTHON" -c "$FETCH" "${players##* }" watch
"$PYTHON" -c "$FETCH" "${gm##* }" links
"""
FETCH = """
import httpx, sys
link = httpx.URL(sys.argv[1])
with httpx.Client(trust_env=False, headers={"Authorization": f"Bearer {link.params['token']}"}) as client:
    client.get(link).raise_for_status()
    print(client.get(link.join(f"/api/{sys.argv[2]}")).raise_for_status().text)
"""
ISOLATED = ["unshare", "--map-root-user", "--net", "--mount-proc", "--pid", "--fork", "--kill-child"]


def test_a_phone_on_the_network_reaches_the_printed_link(tmp_path):
    if subprocess.run(
        ["sh", "-c", f"{' '.join(ISOLATED)} ip link add one type veth peer name other"], check=False
    ).returncode:
        pytest.skip("this test needs Linux's `unshare` and `ip`, and leave to make network namespaces")
    variables = os.environ | {"PYTHON": sys.executable, "FOLDER": str(tmp_path), "FETCH": FETCH}
    printed = subprocess.check_output([*ISOLATED, "bash", "-c", PHONE], env=variables, text=True, timeout=120)
    link, watched, links = printed.splitlines()
    assert link.startswith("http://192.168.77.1:8741/watch?token=")
    assert (watched, json.loads(links)["players"]) == ("null", link)
    assert json.loads(links)["qr"].startswith("data:image/svg+xml")


def test_a_new_encounter_for_the_party_keeps_its_scale_and_leaves_a_captured_ship_behind(client):
    own = [{"name": name, "base": "speeder"} for name in ("Wayfarer", "Taken")]
    seat = Seat(client, duel("saga", own, [{"name": "Raider", "base": "speeder"}], scale="character"), typed=[])
    seat.post("overrule", ship="Taken", changes={"status": "captured"})
    entry = client.post(f"{seat.path}/carry", json={}).json()["id"]
    sheet = client.get(f"/api/library/encounters/{entry}").json()
    assert sheet["document"]["scale"] == "character"
    assert [ship["name"] for ship in sheet["preview"]["ships"]] == ["Wayfarer", "Raider"]
