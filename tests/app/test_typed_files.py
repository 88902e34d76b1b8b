"""Every format that people type, as they save it and as they get it wrong, on the command line and on the page."""

import base64
import re
from pathlib import Path

import pytest

from tests.app.test_table_api import connect

FILES = {
    "encounter": "ruleset: airship\nround_limit: 12\nplayers:\n  ships:\n    - from: ship.yaml\n"
    "enemies:\n  agent: playbook.yaml\n  ships: [scout_skiff]\n",
    "ship": "name: Zoë 夜\ncurrent_hp: 120\nbase: war_brigantine\ncrew:\n  - {role: gunner, ability: -1}\n",
    "playbook": "name: Zoë 夜\nruleset: airship\nlines:\n  - {do: called_shot, if: [own_hp < 0.5]}\n  - fire\n",
    "rules": "repair_dc: 12\nheavy_dice: 6d8-1\nbanned:\n  - called_shot\n",
    "config": "ruleset: airship\nship_turns: 1000\nppo:\n  n_envs: 8\n",
    "stress": "ruleset: airship\nbudget: full\nkinds:\n  - stall\n",
}
FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "capitals": lambda text: re.sub(
        r"\b[a-z_]{2,}\b(?!\.yaml)(?<!\.yaml)", lambda word: word[0].upper(), text
    ).encode(),
    "hard spaces": lambda text: re.sub(r"(?<=\S)[ _]", "\u00a0", text).encode(),
    "dashes": lambda text: re.sub(r"-(?=\d)", "\u2212", text.replace("_", "\u2013")).encode(),
}
SLIPS = {
    "another encoding": (lambda text: (text + "# Zoë\n").encode("cp1252", "ignore"), "not UTF-8"),
    "tabs": (lambda text: text.replace("\n  ", "\n\t").encode(), "not tabs"),
    "hard indentation": (lambda text: text.replace("\n  ", "\n\u00a0\u00a0").encode(), "non-breaking"),
    "a repeated key": (lambda text: (text + text.partition("\n")[0]).encode(), "already given on line 1"),
    "an unknown key": (lambda text: (text + "formatt: 1").encode(), "Did you mean 'format'"),
    "a newer version": (lambda text: (text + "format: 99").encode(), "newer vehenv"),
}
ON_THE_PAGE = ("encounter", "ship", "playbook")


def saved(changed=None, form=None):
    return {f"{kind}.yaml": form(text) if kind == changed else text.encode() for kind, text in FILES.items()}


@pytest.fixture
def check(vehenv):
    def check(files, kind, status=0):
        for name, data in files.items():
            Path(name).write_bytes(data)
        if kind == "rules" and not status:
            return vehenv("check", "airship/line_of_battle", "--rules", "rules.yaml", "--json")["ships"]
        return vehenv("check", f"{kind}.yaml", status=status)

    return check


@pytest.fixture
def upload(tmp_path):
    client = connect(tmp_path / "storage")

    def upload(files):
        chosen = {f"{kind}.yaml": base64.b64encode(files[f"{kind}.yaml"]).decode() for kind in ON_THE_PAGE}
        opened = client.post("/api/files", json={"files": chosen}).json()
        if "problems" in opened:
            return opened
        return client.post("/api/check", json={"encounter": opened["encounter"]}).json()["ships"]

    return upload


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kind", FILES)
def test_a_file_as_it_is_saved_is_the_clean_one(check, upload, kind, form):
    assert check(saved(kind, FORMS[form]), kind) == check(saved(), kind)
    if kind in ON_THE_PAGE:
        assert upload(saved(kind, FORMS[form])) == upload(saved())


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("kind", FILES)
def test_a_slip_is_named_with_its_line(check, upload, kind, slip):
    form, cause = SLIPS[slip]
    named = rf"{kind}\.yaml, line \d+: .*{cause}"
    assert re.search(named, check(saved(kind, form), kind, status=2))
    if kind in ON_THE_PAGE:
        assert re.search(named, upload(saved(kind, form))["problems"][0]["text"])


@pytest.mark.parametrize("kind", FILES)
def test_slips_of_two_kinds_come_together(check, kind):
    errors = check(saved(kind, lambda text: f"{text}formatt: 1\n{text.splitlines()[0]}".encode()), kind, status=2)
    assert ("no such key" in errors, "already given" in errors) == (True, True)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fight playbook.yaml", "not an encounter"),
        ("fight airship/duel --enemies encounter.yaml", "not a playbook"),
        ("fight airship/duel --rules encounter.yaml", "not a file of house rules"),
        ("train playbook.yaml", "not a training config"),
        ("fight airship/duel --rules config.yaml", "not a file of house rules"),
        ("train ship.yaml", "is a ship, and not a training config"),
        ("train stress.yaml", "is a stress config, and not a training config"),
        ("sweep rules.yaml", "is a file of house rules, and not a training config"),
        ("stress config.yaml", "is a training config, and not a stress config"),
        ("stress playbook.yaml", "is a playbook, and not a stress config"),
        ("replay encounter.yaml", "not a saved battle"),
    ],
)
def test_a_file_of_the_wrong_kind(vehenv, check, command, cause):
    check(saved(), "encounter")
    errors = vehenv(*command.split(), status=2)
    assert (cause in errors, errors.count("\n")) == (True, 1)


@pytest.mark.parametrize("typed", ["1,000", "1e3"])
def test_a_number_of_battles_is_typed_as_in_a_file(vehenv, typed):
    assert "1,000 battles" in vehenv("match", "drilled", "rookie", "--encounter", "airship/duel", "--battles", typed)
