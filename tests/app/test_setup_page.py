"""Setting up a battle, in a real browser."""

from playwright.sync_api import expect

import vehenv
from tests.app.pages import HOSTILE, encounter
from tests.app.test_table_abilities import DRAGON_FILE
from vehenv.battle.view import view_of
from vehenv.files.reading import read
from vehenv.files.source import plain


def test_building_an_encounter_without_yaml(page, serve):
    page.goto(serve().link)
    page.get_by_role("region", name="Saga").get_by_role("button", name="Build a new").click()
    players = page.get_by_role("region", name="Players")
    players.get_by_label("name").first.fill(HOSTILE)
    players.get_by_label("stock ship").select_option("light_freighter")
    players.get_by_text("Stats, weapons and crew").click()
    players.get_by_label("HP", exact=True).first.fill("lots")
    expect(players.get_by_role("alert")).to_contain_text("expected a number")
    players.get_by_label("HP", exact=True).first.fill("1,050")
    players.get_by_role("button", name="Add to crew").click()
    newest = players.locator(".item[open]")
    newest.get_by_role("checkbox", name="gunner", exact=True).uncheck()
    newest.get_by_label("passenger").check()
    newest.get_by_label("name").fill("Brann")
    newest.get_by_text("Skill totals").click()
    newest.get_by_label("mechanics").fill("+9")
    expect(page.get_by_role("article", name=HOSTILE)).to_contain_text("mechanics +9")
    page.get_by_role("button", name="Cloud").click()
    page.get_by_role("application", name="Map").press("ArrowUp")
    page.keyboard.press("Enter")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    loaded = vehenv.load_encounter(download.value.path())
    ship = view_of(loaded)["ships"][HOSTILE]
    assert (ship["max_hp"], ship["crew"][-1]["name"], ship["crew"][-1]["skills"]["mechanics"]) == (1050, "Brann", 9)
    assert "".join(loaded.document["map"]["rows"]).count("~") == 1
    assert page.locator("img").count() == 0


def test_a_missing_file_is_explained_and_can_be_added(page, serve):
    page.goto(serve().link)
    text = "ruleset: airship\nplayers: {ships: [{from: ship.yaml}]}\nenemies: {ships: [scout skiff]}"
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": data.encode()}
        for name, data in (("a.yaml", text), ("ship.yaml", "name: Zoë"))
    ]
    page.locator("input[type=file]").set_input_files(files[:1])
    expect(page.get_by_role("region", name="Players").get_by_role("alert")).to_contain_text("no such file as ship.yaml")
    page.get_by_label("Add files").set_input_files(files[1:])
    expect(page.get_by_role("article", name="Zoë")).to_be_visible()
    page.get_by_role("button", name="Download", exact=True).click()
    expect(page.get_by_text("Keep these beside it: ship.yaml")).to_be_visible()


def test_prep_shows_progress_can_be_cancelled_and_changes_the_draft(page, serve):
    page.goto(serve(encounter("airship", {"base": "escort_frigate"}, {"base": "escort_frigate", "name": HOSTILE})).link)
    page.get_by_role("button", name="Tactics card").click()
    page.get_by_role("button", name="Go").click()
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("Tuning")
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("dialog").get_by_role("status")).to_have_text("Cancelled.")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Crews").click()
    page.get_by_label("care").select_option("quick")
    with page.expect_request("**/prep/crew") as asked:
        page.get_by_role("button", name="Go").click()
    assert asked.value.post_data_json["strength"] is None  # which keeps the balance
    expect(page.locator(".result")).to_contain_text(HOSTILE, timeout=300_000)  # a whole job, on any machine
    page.get_by_role("button", name="Use these enemies").click()
    expect(page.get_by_role("article", name=HOSTILE)).to_contain_text("Flees:")
    assert page.locator("img").count() == 0


def test_building_a_story(page, serve):
    document = encounter("starship", {"base": "light_freighter"}, {"base": "bomber", "traits": ["stealth"]})
    document["enemies"]["agent"] = {"lines": [{"do": "move", "stance": "keep", "range": 4}], "then": "drilled"}
    page.goto(serve(document).link)
    players, enemies = (page.get_by_role("region", name=side) for side in ("Players", "Enemies"))
    page.get_by_role("article", name="Ours").wait_for()
    players.get_by_label("objective").select_option("reach")
    players.get_by_role("button", name="Pick on the map").click()
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".zone")).to_have_text("The players: get any ship to [10, 8]")
    players.get_by_label("rounds in a row").fill("2")
    players.get_by_role("button", name="Add an objective").click()
    players.get_by_label("rounds", exact=True).fill("soon")
    expect(players.get_by_role("alert")).to_contain_text("expected a number")
    players.get_by_label("rounds", exact=True).fill("5")
    players.get_by_label("surprised").check()
    enemies.get_by_label("objective").select_option("capture")
    enemies.get_by_text("Motives of the whole side").click()
    enemies.get_by_label("flees at").first.fill("40")
    enemies.get_by_role("button", name="Add a ship").click()
    wave = enemies.locator(".ship-form").last
    wave.get_by_label("name", exact=True).fill(HOSTILE)
    wave.get_by_text("Arrival and motives").click()
    wave.get_by_label("arrives in round").fill("3")
    wave.get_by_label("enters hidden").check()
    wave.get_by_role("group", name="goes for").get_by_label("Ours").check()
    wave.get_by_label("stock ship").select_option("interceptor")
    first = enemies.locator(".ship-form").first
    first.get_by_text("Arrival and motives").click()
    first.get_by_role("group", name="flees once").get_by_label(HOSTILE).check()
    expect(page.get_by_role("article", name="Theirs")).to_contain_text(f"flees without {HOSTILE}")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    built = vehenv.load_encounter(download.value.path())
    view = view_of(built)
    assert view["sides"]["players"]["objective"] == [{"reach": [10, 8], "rounds": 2}, {"survive": 5}]
    assert (view["sides"]["enemies"]["objective"], view["surprised"]) == ({"capture": "Ours"}, ["players"])
    ship = view["ships"][HOSTILE]
    assert (ship["arrives"], ship["motives"]) == (3, {"flees_at": ship["max_hp"] * 4 // 10, "targets": ["Ours"]})
    theirs, late = built.document["enemies"]["ships"]
    assert (theirs["agent"]["then"], late["hidden"]) == ("drilled", "true")
    assert page.locator("img").count() == 0


def test_building_abilities_and_creatures(page, serve):
    document = plain(read(DRAGON_FILE).node)
    steam = {"name": "Vent steam", "role": "engineer", "check": 12, "effect": ["advantage", {"ac": 1}]}
    document["options"] = {"abilities": [steam, "bless"], "banned": ["bless"]}
    page.goto(serve(document).link)
    players, enemies = (page.get_by_role("region", name=side) for side in ("Players", "Enemies"))

    def item(title):
        summary = page.locator(".item > summary", has_text=title).last
        summary.click()
        return summary.locator("..")

    players.get_by_text("Stats, weapons and crew").click()
    players.get_by_label("damage threshold").fill("12")
    item("Ballista").get_by_label("shots").fill("4")
    pip = item("Pip")
    pip.get_by_label("attacks").fill("3")
    pip.get_by_label("Add to abilities").select_option("fireball")
    expect(pip.get_by_label("damage", exact=True).first).to_have_attribute("placeholder", "8d6")
    pip.get_by_label("save", exact=True).last.fill("hard")
    expect(pip.get_by_role("alert")).to_be_visible()
    pip.get_by_label("save", exact=True).last.fill("16")
    item("Vent steam").get_by_role("group", name="effect").get_by_label("speed").fill("2")
    enemies.get_by_text("Stats, weapons and abilities").click()
    item("Bite").get_by_label("piercing").fill("5")
    for base in ("creature: roc", "creature: your own"):
        enemies.get_by_role("button", name="Add a ship").click()
        enemies.get_by_label("stock ship").last.select_option(label=base)
    expect(page.get_by_role("article", name="Creature", exact=True)).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()

    wayfarer, dragon = (document[side]["ships"][0] for side in ("players", "enemies"))
    wayfarer["damage_threshold"], wayfarer["weapons"][1]["shots"], dragon["weapons"][0]["piercing"] = 12, 4, 5
    wayfarer["crew"][3] |= {"attacks": 3, "abilities": [{"base": "fireball", "save": 16}]}
    steam["effect"].append({"speed": 2})
    built, typed = (view_of(vehenv.load_encounter(each))["ships"] for each in (download.value.path(), document))
    assert {name: built[name] for name in typed} == typed
    assert [(ship["creature"], ship["max_hp"]) for ship in built.values()][2:] == [(True, 280), (True, 100)]
