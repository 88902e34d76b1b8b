"""The prep commands, and the files that they write."""

import json
import re
import signal
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

HOSTILE = "<img src=x onerror=alert(1)>"
RATE = {"value", "low", "high"}


@pytest.fixture
def hostile(vehenv):
    ship = {"base": "scout_skiff", "notes": HOSTILE, "utility": [{"name": f"{HOSTILE} gun", "damage": "9d10"}]}
    crew = [{"role": "gunner", "name": f"{HOSTILE} Tom"}, "pilot"]
    sides = {side: {"ships": [ship | {"name": f"{HOSTILE} {side}", "crew": crew}]} for side in ("players", "enemies")}
    Path("e.json").write_text(json.dumps({"name": f"</title>{HOSTILE}", "ruleset": "airship", **sides}))
    return "e.json"


def text_of(path):
    """A page's text, once it is known to need no other file and to run nothing."""

    class Reader(HTMLParser):
        text = ""

        def handle_starttag(self, tag, attributes):
            assert tag not in ("img", "script", "iframe")
            assert {value for key, value in attributes if key in ("src", "href")} <= {"data:,"}

        def handle_data(self, data):
            self.text += data

    reader = Reader()
    reader.feed(Path(path).read_text("utf-8"))
    return reader.text


def test_rate(vehenv, hostile):
    data = vehenv("rate", hostile, "--battles", "200", "--report", "odds.html", "--json")
    assert all(data[key].keys() == RATE for key in ("players_win", "enemies_win", "draw", "rounds"))
    assert (data["players"], data["enemies"], list(data["parties"])) == ("drilled", "ace", ["rookie", "drilled", "ace"])
    assert f"{HOSTILE}: {data['difficulty']}" in text_of("odds.html")
    assert Path("odds.html").read_text("utf-8").count("<svg") == 3
    assert "already exists" in vehenv("rate", hostile, "--report", "odds.html", status=2)
    assert "cannot be written" in vehenv("rate", hostile, "--report", "e.json/odds.html", status=2)
    assert "careless" not in vehenv("rate", hostile, "--players", "ace", "--battles", "20")
    assert vehenv("rate", hostile, "--players", "careless", "--battles", "20", "--json")["players"] == "rookie"


def test_balance_and_crew(vehenv, hostile):
    data = vehenv("balance", hostile, "--target", "0.7", "--enemies", "drilled", "--out", "b.yaml", "--json")
    assert data["players_win"].keys() == RATE
    assert data["changes"][0]["ship"] == f"{HOSTILE} enemies"
    data = vehenv("crew", "b.yaml", "--out", "c.yaml", "--effort", "0.02", "--json")
    assert data["crews"][0].keys() >= {"ship", "style", "members", "signature", "weakness"}
    assert "crew of" in vehenv("fight", "c.yaml", "--json")["agents"][f"{HOSTILE} enemies"]
    assert "already exists" in vehenv("crew", "b.yaml", "--out", "b.yaml", status=2)


def test_card(vehenv, hostile):
    data = vehenv("card", hostile, "--out", "cards/c.html", "--effort", "0.01", "--json")
    text = text_of("cards/c.html")
    assert all(line["action"][1:] in text for line in data["pages"][0]["lines"])
    assert f"{HOSTILE} Tom" in text
    assert re.search(r"this card wins [\d.]+% \(", text)
    assert vehenv("fight", hostile, "--enemies", data["playbook"], "--json")["winner"]


def test_review(vehenv, hostile):
    vehenv("fight", hostile, "--players", "random", "--seed", "1", "--save", "s.json")
    assumed = vehenv("review", "s.json", "--effort", "0.01", "--json")["assumes"]
    assert assumed == "the players play as `random`, and the enemies as `ace`, from here on"
    crews = "--players", "careful", "--enemies", "drilled"
    data = vehenv("review", "s.json", *crews, "--effort", "0.1", "--report", "r.html", "--json")
    assert data["luck"].keys() == RATE
    assert data["mistakes"][0]["better"] in text_of("r.html")
    assert "not a" in vehenv("review", hostile, status=2)


def test_ctrl_c_leaves_no_file(tmp_path):
    # A background job ignores SIGINT, and its children inherit that.
    in_the_foreground = (
        "import runpy, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "runpy.run_module('vehenv_app', run_name='__main__')"
    )
    command = [sys.executable, "-c", in_the_foreground, "card", "airship/duel", "--out", "card.html"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "Tuning" in line)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode
    assert list(tmp_path.iterdir()) == []


def test_a_card_says_how_to_roll_and_leaves_out_a_crews_habits(vehenv):
    ship = {"base": "strike_fighter", "intelligence": 3, "notes": "Owes Brann money.\nFlees: at once."}
    Path("e.json").write_text(
        json.dumps({"ruleset": "starship", "players": {"ships": [ship]}, "enemies": {"ships": [ship]}})
    )
    vehenv("card", "e.json", "--out", "card.html", "--effort", "0.01")
    text = text_of("card.html")
    assert ("+3 for the vehicle's Intelligence" in text, "Owes Brann" in text, "Flees" in text) == (True, True, False)
    assert " shots" in text
    assert "web page" in vehenv("rate", "e.json", "--report", "odds.pdf", status=2)
