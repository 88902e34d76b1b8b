"""The table's JSON API."""

import base64
import json
import re
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import vehenv
from tests.shipped import RULESETS
from vehenv.files.reading import parse
from vehenv.files.source import plain
from vehenv_agents.search import rollouts
from vehenv_app.table.guard import Access
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.server import create_app
from vehenv_app.table.storage import Storage

WAYFARER = {"name": "Wayfarer", "base": "escort_frigate", "at": [10, 10]}
RAIDER = {"name": "Raider", "base": "escort_frigate", "at": [13, 10]}
FIRE = {"verb": "fire", "by": "gunner", "weapon": 0, "ship": "Raider"}


def duel(ruleset="airship", players=(WAYFARER,), enemies=(RAIDER,), **keys):
    return {"ruleset": ruleset, "players": {"ships": list(players)}, "enemies": {"ships": list(enemies)}, **keys}


def connect(folder, access=None):
    return TestClient(create_app(OpenGames(Storage(folder)), access), base_url="http://127.0.0.1:8741")


@pytest.fixture
def client(tmp_path):
    return connect(tmp_path / "storage")


class Seat:
    """One battle, as a page would drive it. The ships act in listed order."""

    def __init__(self, client, encounter, **keys):
        names = [ship["name"] for side in ("players", "enemies") for ship in encounter[side]["ships"]]
        initiative = {name: 100 - place for place, name in enumerate(names)}
        answer = client.post("/api/battles", json={"encounter": encounter, "seed": 1, "initiative": initiative, **keys})
        assert answer.status_code == 201, answer.text
        self.client, self.path = client, f"/api/battles/{answer.json()['battle']}"

    def get(self, route="", **query):
        answer = self.client.get(f"{self.path}{route}", params=query)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def post(self, route, status=200, **body):
        answer = self.client.post(f"{self.path}/{route}", json={"revision": self.get()["revision"], **body})
        assert answer.status_code == status, answer.text
        return answer.json()

    def hull(self, name):
        return next(ship for ship in self.get()["ships"] if ship["name"] == name)["gauges"][0]["value"]


def upload(client, files):
    encoded = {
        name: base64.b64encode(data if isinstance(data, bytes) else data.encode()).decode()
        for name, data in files.items()
    }
    return client.post("/api/files", json={"files": encoded})


def test_one_prompt_for_each_roll_and_nothing_changes_until_the_last(client):
    seat = Seat(client, duel())
    first = seat.post("orders", order=FIRE | {"verb": "overload"})["roll"]
    second = seat.post("orders", order=FIRE, dice=[15])["roll"]
    assert (first["text"], second["text"]) == ("Gunner 1: d20 with advantage", "Gunner 1: 5d10")
    assert second["so_far"][-1]["text"].endswith("hit.")
    assert seat.post("orders", 422, order=FIRE, dice=[15, 51])["problems"][0]["text"].startswith("'51': impossible")
    assert seat.get()["revision"] == 0
    assert seat.post("orders", order=FIRE, dice=[15, 20])["roll"] is None
    assert seat.hull("Raider") == 250 - 25


def test_each_side_has_its_own_dice_within_one_order(client):
    sides = (
        [{"name": "Kestrel", "base": "strike_fighter", "at": [10, 10]}],
        [{"name": "Prey", "base": "bomber", "at": [13, 10]}],
    )
    seat, order = Seat(client, duel("starship", *sides)), {"verb": "fire_area", "weapon": 1, "ship": "Prey"}
    assert seat.post("orders", order=order, dice=[10, 40])["roll"] is None  # the engine rolled the bomber's save
    seat.post("undo")
    seat.post("seating", typed=["enemies"])
    roll = seat.post("orders", order=order)["roll"]
    assert (roll["purpose"], roll["index"]) == ("area save, aboard Prey", 2)


def test_orders_show_their_chance_and_rule(client):
    group = Seat(client, duel()).get(member="Gunner 1")["groups"][0]
    assert (group["label"], group["rule"], group["about"]) == (
        "Fire: standard mount",
        "AIR-19",
        "An attack on the hull.",
    )
    assert group["choices"][0]["chance"] == pytest.approx(9 / 20)  # +5 against AC 17


def test_typed_initiative_is_mixed_with_the_engines(client):
    pack = duel(enemies=[{"name": "Pup", "base": "scout_skiff", "count": 3}])
    for total, place in ((50, 0), (-50, 3)):
        answer = client.post("/api/battles", json={"encounter": pack, "initiative": {"Wayfarer": total}})
        assert client.get(f"/api/battles/{answer.json()['battle']}").json()["turn_order"].index("Wayfarer") == place


def test_an_order_sent_twice_or_from_a_stale_tab_is_refused(client):
    seat, body = Seat(client, duel()), {"revision": 0, "order": {"verb": "step", "dir": "n"}}
    assert [client.post(f"{seat.path}/orders", json=body).status_code for _ in range(2)] == [200, 409]
    seat.post("undo")
    assert client.post(f"{seat.path}/orders", json=body).status_code == 409
    assert seat.get()["ships"][0]["at"] == [10, 10]


def test_a_new_server_comes_back_to_the_same_state(client, tmp_path):
    seat = Seat(client, duel())
    seat.post("orders", order=FIRE, dice=[15, 20])
    seat.post("reinforce", side="enemies", ships=[{"base": "scout_skiff", "agent": "raider"}])
    seat.post("seating", crews={"Raider": "rookie"}, typed=[])
    seat.post("overrule", ship="Raider", changes={"hp": 9})
    before = seat.post("undo")["state"]
    seat.client = connect(tmp_path / "storage")
    assert seat.get() == before
    assert before["crews"] == {"Wayfarer": "ace", "Raider": "rookie", "Scout Skiff": "raider"}
    seat.post("redo")
    assert seat.hull("Raider") == 9
    (listed,) = seat.client.get("/api/battles").json()
    assert (
        vehenv.Battle.load(tmp_path / "storage" / f"Encounter ({listed['id']}).json").view()["ships"]["Raider"]["hp"]
        == 9
    )


def test_an_order_that_cannot_be_saved_does_not_count(client, monkeypatch):
    seat = Seat(client, duel())

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert "No space left" in seat.post("orders", 422, order=FIRE, dice=[15, 20])["problems"][0]["text"]
    assert seat.hull("Raider") == 250


def test_a_damaged_save_is_listed_and_says_what_is_wrong(client, tmp_path):
    seat = Seat(client, duel())
    (path,) = (tmp_path / "storage").glob("*.json")
    path.write_bytes(path.read_bytes()[:200])
    again = connect(tmp_path / "storage")
    assert "damaged" in again.get("/api/battles").json()[0]["name"]
    assert "cut short" in again.get(seat.path).json()["problems"][0]["text"]


def test_a_whole_turn_stops_for_typed_dice_and_at_its_end(client):
    seat = Seat(client, duel(), typed=["players", "enemies"])
    seat.post("orders", order={"verb": "end_turn"})
    roll = seat.post("turn")["roll"]
    assert roll["order"]["verb"] == seat.get("/proposal", revision=seat.get()["revision"])["order"]["verb"]
    seat.post("seating", typed=[])
    assert seat.post("turn")["state"]["active"] == "Wayfarer"


def test_a_search_gives_up_once_the_battle_moves_on(client, monkeypatch):
    seat, simulate, calls = Seat(client, duel()), rollouts.simulate, []

    def overtaken(*arguments, **settings):
        calls.append(len(calls) == 1 and seat.post("seating", typed=[]))
        return simulate(*arguments, **settings)

    monkeypatch.setattr(rollouts, "simulate", overtaken)
    assert client.get(f"{seat.path}/advice", params={"revision": 0}).status_code == 409
    assert len(calls) == 2  # one to size the budget, and one that was under way


def test_advice_is_for_one_revision(client):
    seat = Seat(client, duel())
    advice = seat.get("/advice", revision=0)
    assert advice["wins"]["low"] < advice["wins"]["value"] < advice["wins"]["high"]
    seat.post("orders", order=advice["alternatives"][0]["order"], dice=[])
    seat.post("seating", typed=[])
    assert client.get(f"{seat.path}/advice", params={"revision": 0}).status_code == 409


@pytest.mark.parametrize("ruleset", [*RULESETS, "rowboat"])
def test_any_ruleset_gets_a_table_and_its_party_goes_on_with_its_damage(client, ruleset):
    encounter = client.get(f"/api/encounters/{ruleset}/duel").json()["encounter"]
    seat, name = Seat(client, encounter, typed=[]), encounter["players"]["ships"][0]["name"]
    seat.post("seating", crews={encounter["enemies"]["ships"][0]["name"]: "random"})
    seat.post("overrule", ship=name, changes={"hp": seat.hull(name) - 3})
    while seat.get()["round"] < 3 and not seat.get()["winner"]:
        seat.post("turn")
    assert seat.get("/settings", ship=name)[0]["value"] == seat.hull(name)
    (file,) = seat.get("/party")
    rematch = json.dumps(encounter | {"players": {"ships": [{"from": "party/ship.yaml"}]}})
    opened = upload(client, {"next.yaml": rematch, "ship.yaml": file["text"]}).json()["encounter"]
    now, then = client.post("/api/check", json={"encounter": opened}).json()["ships"][0], seat.get()["ships"][0]
    assert now["gauges"][0] == then["gauges"][0]
    assert [part["state"] for part in now["hardpoints"] + now["crew"]] == [
        part["state"] for part in then["hardpoints"] + then["crew"]
    ]


@pytest.mark.parametrize(
    ("ruleset", "base", "rulings"),
    [
        ("airship", "escort_frigate", [{"hardpoint": 1, "state": "destroyed"}, {"member": "pilot", "hp": 4}]),
        ("saga", "light_freighter", [{"track": 3, "shields": 10}]),
        ("starship", "bomber", [{"condition": "reeling", "shields": 5}, {"weapon": 2, "shots": 1}]),
    ],
)
def test_the_party_keeps_its_rulesets_own_damage(client, ruleset, base, rulings):
    seat = Seat(client, duel(ruleset, [WAYFARER | {"base": base}], [RAIDER | {"base": base}]))
    for changes in rulings:
        seat.post("overrule", ship="Wayfarer", changes=changes)
    again = duel(
        ruleset, [plain(parse(seat.get("/party")[0]["text"]).node) | {"at": [10, 10]}], [RAIDER | {"base": base}]
    )
    assert client.post("/api/check", json={"encounter": again}).json()["ships"][0] == seat.get()["ships"][0]


def test_a_finished_battle_has_steps_odds_and_markdown(client):
    seat = Seat(client, duel(enemies=[RAIDER | {"name": "<b>Rai*der|"}]), typed=[])
    while not seat.get()["winner"]:
        seat.post("turn")
    state, points = seat.get(), seat.get("/odds-by-turn")
    assert 0.3 < points[0]["odds"]["players"]["value"] < 0.8
    assert (points[-1]["step"], points[-1]["odds"][state["winner"]]["value"]) == (state["steps"], 1)
    assert seat.get("/steps/0")["ships"][1]["gauges"][0]["value"] == 250
    text = seat.get("/markdown")["text"]
    assert "## Round 1" in text
    assert r"\<b\>Rai\*der\|" in text
    assert "<b>" not in text


def test_the_players_see_no_hidden_ship_and_no_enemy_number(client):
    kestrel = {"name": "Kestrel", "base": "strike_fighter", "at": [10, 10], "notes": "secretly bugged"}
    hulk = {"name": "Hulk", "base": "bomber", "at": [12, 10], "hp": 7777, "ac": 13, "shields": 33, "notes": "secret"}
    ghost = {"name": "Ghost", "base": "interceptor", "traits": ["stealth"], "at": [30, 30]}
    seat = Seat(client, duel("starship", [kestrel], [hulk, ghost]), typed=["players", "enemies"])
    seat.post("overrule", ship="Ghost", changes={"hidden": "yes"}, note="secret")
    seat.post("orders", order={"verb": "fire", "weapon": 0, "ship": "Hulk"}, dice=[15, 40])
    seat.post("orders", order={"verb": "end_turn"})
    seat.post("orders", order={"verb": "end_turn"})
    seat.post("orders", order={"verb": "move", "square": [27, 29]})
    answer = client.get("/api/watch")
    assert [ship["looks"] for ship in answer.json()["enemies"]] == ["damaged"]
    assert "Attack (Kestrel): hit." in answer.text
    for secret in ("Ghost", "7777", "7732", "AC 13", "33", "28", "secret", "27", "ace"):
        assert not re.search(rf"\b{secret}", answer.text)
    seat.post("overrule", ship="Ghost", changes={"hidden": "no"})
    assert [ship["at"] for ship in client.get("/api/watch").json()["enemies"]] == [[12, 10], [27, 29]]


def test_uploaded_files_find_each_other(client):
    ace = Path("agents/vehenv_agents/shipped/airship/ace.safetensors").read_bytes()
    encounter = "ruleset: airship\nplayers: {ships: [{from: 'party\\Ship.yaml'}], agent: net.safetensors}\n"
    encounter += "enemies: {ships: [scout_skiff], agent: ../books/pirates.yaml}"
    files = {
        "ship.yaml": "name: Zoë\nbase: battlecruiser",
        "a.yaml": encounter.encode("utf-16"),
        "pirates.yaml": "lines: [evade]",
    }
    opened = upload(client, files | {"net.safetensors": ace}).json()["encounter"]
    seat = Seat(client, opened)
    assert seat.get()["crews"]["Scout Skiff"] == "pirates (playbook)"
    assert seat.get("/proposal", revision=0)["agent"].startswith("net-")
    for agent in ("drilled", "pirates (playbook)"):
        assert seat.post("seating", crews={"Scout Skiff": agent})["state"]["crews"]["Scout Skiff"] == agent


@pytest.mark.parametrize("key", ["from", "agent"])
def test_no_path_leads_to_the_servers_disk(client, tmp_path, key):
    path = tmp_path / "real.yaml"
    path.write_text("base: scout_skiff" if key == "from" else "lines: [evade]")
    ship = RAIDER | {key: str(path)}
    vehenv.fight(duel(enemies=[ship], round_limit=1))  # the path is good
    seat = Seat(client, duel())
    answers = [
        upload(client, {"a.yaml": json.dumps(duel(enemies=[ship]))}),
        client.post("/api/check", json={"encounter": duel(enemies=[ship])}),
        client.post("/api/battles", json={"encounter": duel(enemies=[ship])}),
        client.post(
            f"{seat.path}/reinforce", json={"revision": 0, "side": "enemies", "ships": [ship | {"name": "Late"}]}
        ),
        client.post(f"{seat.path}/seating", json={"revision": 0, "crews": {"Raider": str(path)}}),
    ]
    assert [(answer.status_code, "no such" in answer.text) for answer in answers] == [(422, True)] * 5


def test_an_uploaded_save_goes_on_and_follows_no_path(client, tmp_path):
    seat = Seat(client, duel())
    seat.post("orders", order=FIRE, dice=[15, 20])
    save = json.loads(seat.get("/save")["text"])
    (tmp_path / "real.yaml").write_text("lines: [evade]")
    save["table"]["crews"] = {"Raider": str(tmp_path / "real.yaml")}
    seat.path = f"/api/battles/{upload(client, {'save.json': json.dumps(save)}).json()['battle']}"
    assert (seat.hull("Raider"), seat.get()["crews"]["Raider"]) == (225, "ace")
    save["encounter"]["enemies"]["ships"][0]["from"] = str(tmp_path / "real.yaml")
    del save["digest"]
    assert "no such file" in upload(client, {"save.json": json.dumps(save)}).text


def test_the_downloaded_encounter_is_the_one_that_was_built(client, tmp_path):
    built = duel(
        players=[WAYFARER | {"name": "No", "notes": "a: b\n#c"}],
        enemies=[RAIDER | {"name": "007"}],
        map={"rows": ["#" + "." * 19] * 12},
    )
    (tmp_path / "built.yaml").write_text(
        client.post("/api/encounter-file", json={"encounter": built}).json()["text"], "utf-8"
    )
    assert vehenv.Battle(tmp_path / "built.yaml", 1).view() | {"name": ""} == vehenv.Battle(built, 1).view() | {
        "name": ""
    }


def test_a_problem_names_its_field(client):
    answer = client.post("/api/check", json={"encounter": duel(players=[WAYFARER | {"hp": "lots"}])})
    assert [problem["key"] for problem in answer.json()["problems"]] == ["players.ships[0].hp"]


@pytest.mark.parametrize(
    "order",
    [
        {},
        {"verb": "fly"},
        FIRE | {"weapon": [1]},
        FIRE | {"dice": [1]},
        FIRE | {"self": 1},
        {"verb": "move", "square": "here"},
        FIRE | {"by": {}},
    ],
)
def test_a_bad_order_gets_a_message(client, order):
    assert Seat(client, duel()).post("orders", 422, order=order)["problems"][0]["text"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example:8741"},
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:9"},
        {"Host": "10.0.0.5"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert [client.get(path, headers=headers).status_code for path in ("/", "/api/battles")] == [403, 403]
    assert client.get("/api/battles", headers={"Origin": "http://127.0.0.1:8741"}).status_code == 200


def test_on_a_network_the_players_token_opens_only_their_view(tmp_path):
    client = connect(tmp_path, Access("0.0.0.0", "gm-secret", "players-secret"))
    routes = [
        (method, re.sub("{.*?}", "0", path))
        for path, methods in client.get("/openapi.json").json()["paths"].items()
        for method in methods
    ]
    assert len(routes) > 20
    for token, opens in (("", set()), ("players-secret", {"/api/watch"}), ("gm-secret", {path for _, path in routes})):
        headers = {"Authorization": f"Bearer {token}".strip(), "Host": "192.168.1.7:8741"}
        assert {
            path for method, path in routes if client.request(method, path, headers=headers).status_code != 401
        } == opens
    assert client.get("/", headers={"Host": "evil.example"}).status_code == 403


def test_too_much_is_refused(client):
    deep = []
    for _ in range(40):
        deep = [deep]
    assert "levels" in client.post("/api/check", json={"encounter": duel(notes=deep)}).text
    assert client.post("/api/files", headers={"Content-Length": str(10**9)}).status_code == 413


def test_the_page_needs_nothing_from_elsewhere(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    for path in Path("app/vehenv_app/table/page").iterdir():
        assert set(re.findall(r"https?://[^\s\"]+", path.read_text("utf-8"))) <= {"http://www.w3.org/2000/svg"}
        assert "innerHTML" not in path.read_text("utf-8")


def test_downtime_asks_for_its_dice_and_mends_the_partys_file(client):
    fighter = {"base": "interceptor"}
    seat = Seat(client, duel("starship", [WAYFARER | fighter | {"condition": "reeling"}], [RAIDER | fighter]))
    seat.post("overrule", ship="Raider", changes={"status": "surrendered"})
    assert "reroute" in seat.get()["downtime"]
    assert seat.post("downtime", task="reroute", ship="Wayfarer")["roll"]["purpose"] == "Mechanics, aboard Wayfarer"
    seat.post("downtime", task="reroute", ship="Wayfarer", dice=[12])
    assert plain(parse(seat.get("/party")[0]["text"]).node)["condition"] == "normal"


def test_the_odds_assume_the_crews_at_the_table(client):
    seat = Seat(client, duel())
    assert seat.get("/odds")["assumes"] == "the players play as `drilled`, and the enemies as `ace`, from here on"
    assert seat.post("seating", party="careless", crews={"Raider": "cautious"})["state"]["party"] == "careless"
    assumed = "the players play as `rookie`, and the enemies as `cautious`, from here on"
    assert seat.get("/advice", revision=seat.get()["revision"])["assumes"] == assumed
    assert seat.get("/odds-by-turn")[0]["odds"]["assumes"] == assumed
