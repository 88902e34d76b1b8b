"""Game prep through the table's API."""

import time
from pathlib import Path

import pytest

import vehenv
from tests.app.test_table_api import FIRE, RAIDER, Seat, connect, duel, upload
from vehenv.files.reading import parse
from vehenv_agents import shipped
from vehenv_app.table.guard import Access


@pytest.fixture
def client(tmp_path):
    return connect(tmp_path / "storage")


def finished(client, answer):
    assert answer.status_code == 202, answer.text
    while (job := client.get(f"/api/jobs/{answer.json()['id']}").json())["state"] == "running":
        time.sleep(0.02)
    return job


def test_rate_with_an_uploaded_network(client):
    text = (
        "{ruleset: airship, players: {ships: [scout skiff]}, enemies: {agent: mine.safetensors, ships: [scout skiff]}}"
    )
    network = (Path(shipped.__file__).parent / "airship/ace.safetensors").read_bytes()
    draft = upload(client, {"e.yaml": text, "mine.safetensors": network}).json()["encounter"]
    job = finished(client, client.post("/api/prep/rate", json={"encounter": draft, "battles": 40}))
    assert job["product"]["data"]["enemies"].startswith("mine-")
    page = client.get(f"/reports/{job['id']}")
    assert page.text == job["product"]["page"]["text"]
    assert "default-src 'none'" in page.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("route", "keys"), [("balance", {"target": "70%", "lock": ["count"]}), ("crew", {"effort": 0.02})]
)
def test_a_changed_encounter_comes_as_a_draft_and_as_a_file(client, route, keys):
    draft = duel(enemies=[RAIDER | {"agent": "drilled"}])
    product = finished(client, client.post(f"/api/prep/{route}", json={"encounter": draft, **keys}))["product"]
    from_file, from_draft = (
        vehenv.load_encounter(each) for each in (parse(product["files"][0]["text"]).node, product["encounter"])
    )
    assert from_file.record.tobytes() == from_draft.record.tobytes()
    assert product["encounter"]["enemies"] != draft["enemies"]
    assert client.post("/api/battles", json={"encounter": product["encounter"]}).status_code == 201


def test_an_uploaded_file_keeps_its_comments_until_it_is_changed_on_the_page(client):
    text = (
        "# Friday\nruleset: airship\nplayers:\n  ships:\n    - from: ours.yaml  # the party\n"
        "enemies:\n  agent: drilled\n  ships:\n    - base: scout skiff  # cheap\n      count: 2\n"
    )
    step = upload(client, {"ours.yaml": "base: escort frigate", "friday.yaml": text}).json()
    kept = text.partition("    - base")[0].replace("enemies:", "  agent: drilled\nenemies:")
    for route, keys in (("balance", {"target": "70%"}), ("crew", {"effort": 0.02})):
        draft = {key: step[key] for key in ("encounter", "typed")}
        step = finished(client, client.post(f"/api/prep/{route}", json=draft | keys))["product"]
        assert step["files"][0]["text"].startswith(kept)
    draft = {key: step[key] for key in ("encounter", "typed")}
    assert client.post("/api/encounter-file", json=draft).json() == step["files"][0]
    draft["encounter"]["round_limit"] = 9
    assert "round_limit: 9" in client.post("/api/encounter-file", json=draft).json()["text"]


def test_reinforcements_are_crewed_as_their_side_is(client):
    seat = Seat(client, duel(enemies=[RAIDER | {"agent": "rookie"}]))
    state = seat.post("reinforce", side="enemies", ships=[{"base": "scout_skiff", "name": "Late"}])["state"]
    assert state["crews"]["Late"] == "rookie"


def test_one_job_at_a_time_and_cancelling(client):
    first = client.post("/api/prep/card", json={"encounter": duel(), "effort": 10})
    assert "another job" in client.post("/api/prep/rate", json={"encounter": duel()}).text
    assert client.post(f"/api/jobs/{first.json()['id']}/cancel").json()["state"] == "cancelled"
    seat = Seat(client, duel())
    seat.post("orders", order=FIRE, dice=[2])
    assert finished(client, client.post(f"{seat.path}/review", json={"effort": 0.02}))["product"]["data"]["orders"] == 1
    assert finished(client, first)["product"] is None


def test_bad_input_is_explained_and_no_path_is_followed(client, tmp_path):
    job = finished(client, client.post("/api/prep/balance", json={"encounter": duel(), "target": "hardish"}))
    assert (job["state"], "hard" in job["problems"][0]) == ("failed", True)
    (tmp_path / "mine.yaml").write_text("lines: [fire]")
    for agent in (str(tmp_path / "mine.yaml"), "../../mine.yaml"):
        assert (
            client.post("/api/prep/rate", json={"encounter": duel(enemies=[RAIDER | {"agent": agent}])}).status_code
            == 422
        )
    assert client.get("/reports/nothing").status_code == 404


def test_the_players_token_starts_no_job(tmp_path):
    client = connect(tmp_path, Access("127.0.0.1", "gm", "players"))
    assert (
        client.post(
            "/api/prep/rate", json={"encounter": duel()}, headers={"Authorization": "Bearer players"}
        ).status_code
        == 401
    )
