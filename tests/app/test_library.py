"""The library of encounters, battles and parties, through the table's API."""

import base64
import json
import shutil
from pathlib import Path

import pytest

from tests.app.test_table_api import RAIDER, WAYFARER, Seat, connect, duel
from tests.app.test_table_prep import finished
from tests.exports import picture
from vehenv import load_encounter
from vehenv.battle.view import view_of
from vehenv_agents import shipped
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.opening import first_page
from vehenv_app.table.storage import Storage

TEXT = """\
# Friday
name: Toll
ruleset: airship
players:
  objective: {escape: Courier}
  ships:
    - {name: Courier, base: escort_frigate, at: [2, 2]}  # a stand-in
    - {name: Barge, base: scout_skiff}
enemies:
  agent: drilled
  ships:
    - {name: Raider, base: scout skiff, tier: green, count: 2}  # cheap
"""
TIER = ["enemies", "ships", 0, "tier"]


@pytest.fixture
def client(tmp_path):
    return connect(tmp_path / "storage")


def encoded(files):
    return {name: base64.b64encode(each if isinstance(each, bytes) else each.encode()).decode() for name, each in files}


class Desk:
    """One encounter of the library, as a page would drive it."""

    def __init__(self, client, text=TEXT, files=(), entry=None):
        chosen = {"files": encoded([("toll.yaml", text), *dict(files).items()])}
        self.id = entry or client.post("/api/library/files", json=chosen).json()["id"]
        self.client, self.path = client, f"/api/library/encounters/{self.id}"

    sheet = property(lambda self: self.client.get(self.path).json())
    text = property(lambda self: self.client.get(f"{self.path}/file").json()["text"])

    def post(self, route, status=200, **body):
        answer = self.client.post(f"{self.path}/{route}", json=body)
        assert answer.status_code == status, answer.text
        return answer.json()

    def set(self, path, value, **body):
        patches = [{"op": "set", "path": path, "value": value}]
        return self.post("edits", **{"revision": self.sheet["revision"], "patches": patches} | body)


def test_edits_and_their_undos_outlast_the_server(client, tmp_path):
    desk = Desk(client)
    desk.set(TIER, "eli")
    desk.set(TIER, "elite", continues=True)
    desk.client = connect(tmp_path / "storage")
    assert desk.text == TEXT.replace("green", "elite")
    assert not desk.post("undo")["can_undo"]
    assert desk.text == TEXT
    desk.post("redo")
    on_disk = tmp_path / "storage" / "encounters" / f"Toll ({desk.id})"
    assert (on_disk / "toll.yaml").read_text() == TEXT.replace("green", "elite")
    assert json.loads((on_disk / "table.json").read_text())["format"] == 2


def test_an_edit_that_is_sent_twice_counts_once_and_another_tabs_can_be_had_back(client):
    desk = Desk(client)
    first = desk.sheet["revision"]
    insertion = {"op": "insert", "path": ["enemies", "ships", 1], "value": {"base": "dreadnought"}}
    for _ in range(2):
        assert not desk.post("edits", revision=first, patches=[insertion], writer="a")["overtook"]
    assert desk.text == TEXT + "    - {base: dreadnought}\n"
    assert desk.set(TIER, "elite", revision=first, writer="b")["overtook"]
    desk.post("undo")
    assert desk.text == TEXT + "    - {base: dreadnought}\n"
    desk.post("edits", 409, revision="unheard of")


@pytest.mark.parametrize(
    ("path", "value"),
    [(["ruleset"], "chess"), (["players"], 5), (["enemies", "ships", 7], {}), (["notes"], "x" * 300_000)],
)
def test_an_edit_that_the_builder_could_not_show_is_refused(client, path, value):
    desk = Desk(client)
    assert desk.set(path, value, status=422)["problems"]
    assert desk.text == TEXT


@pytest.mark.parametrize("key", ["designs", "options", "map"])
@pytest.mark.parametrize("value", [5, [1], {"a": None}, {"a": [[]]}])
def test_any_other_nonsense_is_kept_and_explained(client, key, value):
    sheet = Desk(client).set([key], value)["sheet"]
    assert sheet["problems"] or value == {"a": None}
    assert sheet["preview"]["terrain"]


def test_a_file_that_is_edited_by_hand_is_taken_up_and_damaged_notes_lose_no_text(client, tmp_path):
    desk = Desk(client)
    (folder,) = (tmp_path / "storage" / "encounters").iterdir()
    (folder / "toll.yaml").write_text(TEXT + "round_limit: 9\n")
    assert desk.sheet["document"]["round_limit"] == "9"
    (folder / "table.json").write_text("{")
    assert [row["name"] for row in client.get("/api/library").json()] == ["Toll"]
    assert desk.text == TEXT + "round_limit: 9\n"
    (folder / "table.json").write_text('{"format": 99}')
    assert "newer vehenv" in client.get(desk.path).text


def test_names_on_the_disk_are_readable_and_stay_in_the_folder(client, tmp_path):
    desk = Desk(client, files={"../../up.png": "x", "con.txt": "a: b"})
    desk.set(["name"], "../What: now?")
    folder = tmp_path / "storage" / "encounters" / f"_What_ now_ ({desk.id})"
    assert sorted(path.name for path in (folder / "files").iterdir()) == ["_con.txt", "up.png"]
    assert client.get(f"{desk.path}/files", params={"name": "../table.json"}).status_code == 404


def test_the_command_line_copies_the_files_that_are_named_even_if_their_names_clash(client, tmp_path):
    for name in ("Ours", "Theirs"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "ship.yaml").write_text(f"name: {name}\nbase: scout_skiff")
    text = "ruleset: airship # mine\nplayers: {ships: [{from: Ours/ship.yaml}]}\n"
    text += "enemies: {ships: [{from: Theirs/ship.yaml}]}\n"
    (tmp_path / "friday.yaml").write_text(text)
    games = OpenGames(Storage(tmp_path / "storage"))
    links = {first_page(str(tmp_path / "friday.yaml"), None, games)[0] for _ in range(2)}
    shutil.rmtree(tmp_path / "Ours")
    desk = Desk(client, entry=links.pop().removeprefix("#build/"))
    assert (links, desk.text) == (set(), text)
    assert [ship["name"] for ship in desk.set(["round_limit"], 5)["sheet"]["preview"]["ships"]] == ["Ours", "Theirs"]
    assert (tmp_path / "friday.yaml").read_text() == text


def test_a_battle_of_the_first_tables_can_be_renamed_archived_deleted_and_brought_back(tmp_path):
    folder, battle = shutil.copytree("tests/stored/1-table", tmp_path / "old"), "0d5ae6c262e6"
    client, path = connect(folder), f"/api/library/battles/{battle}"
    (row,) = (row for row in client.get("/api/library").json() if row["id"] == battle)
    assert ([ship["name"] for ship in row["sketch"]["ships"]], row["state"]) == (["Wayfarer", "Raider"], "Round 2")
    before = client.get(f"/api/battles/{battle}").json()
    assert client.post(f"{path}/erase").status_code == 422
    assert client.post(f"{path}/name", json={"name": " "}).status_code == 422
    client.post(f"{path}/shelf", json={"shelf": "archived"})
    client.post(f"{path}/name", json={"name": "Session 3"})
    assert [each.name for each in (folder / "archived").iterdir()] == [f"Session 3 ({battle}).json"]
    client.post(f"{path}/shelf", json={"shelf": "deleted"})
    assert battle not in client.get("/api/battles").text
    client.post(f"{path}/shelf", json={"shelf": "current"})
    after = connect(folder).get(f"/api/battles/{battle}").json()
    assert (after["name"], after["ships"], after["redoable"]) == ("Session 3", before["ships"], 1)
    client.post(f"{path}/shelf", json={"shelf": "deleted"})
    client.post(f"{path}/erase")
    assert not list(folder.rglob(f"*{battle}*"))


def test_a_party_takes_the_place_of_a_stand_in_and_then_of_itself(client):
    desk = Desk(client)
    for hp in (200, 90):
        seat = Seat(client, duel(name="Gate"))
        seat.post("overrule", ship="Wayfarer", changes={"hp": hp})
        assert client.post(f"{seat.path}/carry", json={"encounter": desk.id}).status_code == 200
        ships = desk.sheet["preview"]["ships"]
        assert [ship["name"] for ship in ships] == ["Wayfarer", "Barge", "Raider 1", "Raider 2"]
        assert ships[0]["gauges"][0]["value"] == hp
    listing = "{name: Wayfarer, at: [2, 2], from: 'Wayfarer, after Gate 2.yaml'}"
    assert desk.text == TEXT.replace("{name: Courier, base: escort_frigate, at: [2, 2]}", listing).replace(
        "Courier", "Wayfarer"
    )
    assert desk.post("undo")["preview"]["ships"][0]["gauges"][0]["value"] == 200


def test_a_ship_that_was_lost_leaves_the_next_encounter_with_the_old_party(client):
    fleet = [WAYFARER, {"name": "Kestrel", "base": "scout_skiff"}]
    first, second = (Seat(client, duel(players=fleet)) for _ in range(2))
    desk = Desk(client, entry=client.post(f"{first.path}/carry", json={}).json()["id"])
    assert [ship["name"] for ship in desk.sheet["preview"]["ships"]] == ["Wayfarer", "Kestrel", "Raider"]
    second.post("overrule", ship="Kestrel", changes={"hp": 0})
    client.post(f"{second.path}/carry", json={"encounter": desk.id})
    assert [ship["name"] for ship in desk.sheet["preview"]["ships"]] == ["Wayfarer", "Raider"]


@pytest.mark.parametrize(("tasks", "condition"), [((), "reeling"), (("reroute",), "normal")])
def test_repairs_after_the_battle_are_carried(client, tasks, condition):
    fighter = {"base": "interceptor"}
    seat = Seat(client, duel("starship", [WAYFARER | fighter | {"condition": "reeling"}], [RAIDER | fighter]))
    seat.post("overrule", ship="Raider", changes={"status": "surrendered"})
    for task in tasks:
        seat.post("downtime", task=task, ship="Wayfarer", dice=[12])
    sheet = Desk(client, entry=client.post(f"{seat.path}/carry", json={}).json()["id"]).sheet
    assert (sheet["problems"], sheet["inherited"]["players.0"]["keys"]["condition"]) == ([], condition)


def test_a_ships_picture_stays_with_the_party(client):
    files = {"ours.yaml": "party: [{name: Gull, base: scout_skiff, token: gull.png}]", "gull.png": picture(9, 9)}
    battle = Desk(client, files=files).post("start", 201)["id"]
    client.post(f"/api/battles/{battle}/carry", json={})
    party = next(row for row in client.get("/api/library").json() if row["name"] == "Gull and company, after Toll")
    desk = Desk(client, entry=client.post(f"/api/library/parties/{party['id']}/send", json={}).json()["id"])
    assert list(desk.sheet["preview"]["pictures"]["tokens"]) == ["Gull"]


def test_a_party_of_another_ruleset_changes_nothing(client):
    desk = Desk(client)
    party = "ruleset: saga\nparty: [{name: Long Haul, base: light_freighter}]"
    landing = client.post("/api/library/files", json={"files": encoded([("ours.yaml", party)])}).json()
    answer = client.post(f"/api/library/parties/{landing['id']}/send", json={"encounter": desk.id})
    assert ("cannot join" in answer.text, desk.text, desk.sheet["files"]) == (True, TEXT, [])


def test_the_command_writes_a_party_from_a_save(client, vehenv):
    seat = Seat(client, duel(players=[WAYFARER, {"name": "Kestrel", "base": "scout_skiff"}]))
    seat.post("overrule", ship="Kestrel", changes={"hp": 33})
    Path("save.json").write_text(seat.get("/save")["text"])
    vehenv("party", "save.json", "--out", "party.yaml")
    assert Path("party.yaml").read_text().startswith("format: 2\n")
    assert "already exists" in vehenv("party", "save.json", "--out", "party.yaml", status=2)
    assert "Kestrel" in vehenv("check", "party.yaml")
    ships = view_of(load_encounter(duel(players=[{"from": "party.yaml"}])))["ships"]
    assert {name: ship["hp"] for name, ship in ships.items()} == {"Wayfarer": 250, "Kestrel": 33, RAIDER["name"]: 250}


@pytest.mark.parametrize(("route", "keys"), [("balance", {"target": "70%"}), ("crew", {"effort": 0.02})])
def test_prep_keeps_comments_paths_and_what_was_typed_meanwhile(client, route, keys):
    text = TEXT.replace("base: escort_frigate", "from: ours.yaml").replace("drilled", "nets/mine.safetensors")
    network = (Path(shipped.__file__).parent / "airship/ace.safetensors").read_bytes()
    files = {"ours.yaml": "base: escort_frigate\nagent: calm.yaml", "calm.yaml": "lines: [evade]\nthen: drilled"}
    desk = Desk(client, text, files | {"mine.safetensors": network})
    job = finished(client, client.post(f"/api/prep/{route}", json={"entry": desk.id, **keys}))
    assert job["state"] == "done", job["problems"]
    desk.set(["name"], "Toll II")
    sheet = desk.post("enemies", revision=job["errand"]["revision"], text=job["product"]["files"][0]["text"])
    assert desk.text.startswith(text.partition("  ships:\n    - {name: Raider")[0].replace("Toll", "Toll II"))
    assert (sheet["problems"], "# cheap" in desk.text, desk.text.endswith(TEXT[-60:])) == ([], True, False)
