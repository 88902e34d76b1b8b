"""The builder never loses what was typed. In a real browser."""

import base64
import json

import pytest
from playwright.sync_api import expect

import vehenv
from tests import exports
from tests.app.building import chosen, click_square, downloaded, open_files, saved, ship_form
from tests.app.pages import encounter
from tests.browser import Server
from vehenv.battle.view import view_of
from vehenv.files.reading import parse
from vehenv.files.source import plain

TEXT = """\
# Session 12
name: Ambush
ruleset: airship
notes: |
  They come at dawn.
  Read this aloud.

map:
  rows: |   # the reef
    ............
    .......~~..#
    ............
    ............

designs:
  corsair: {class: Escort Frigate, engine: [fins]}   # ours alone

players:
  objective: {escape: Wayfarer}
  ships:
    - from: party.yaml   # typed once
      at: [1, 1]

enemies:
  objective: {destroy: Wayfarer}
  ships:
    - name: Red Gull
      base: corsair
      Hit Points: 200
      crew: [captain, pilot, {name: Brann, role: gunner}]
      weapons:
        - {name: Harpoon, damage: 3d12+4}  # barbed
      at: [10, 0]
    - {name: Raider, base: Scout Skiff, tier: green, count: 2, at: [9, 3]}  # cheap
"""
FILES = {"ambush.yaml": TEXT, "party.yaml": "name: Wayfarer\nbase: war_brigantine\n"}


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("storage"))
    yield server
    server.kill()


@pytest.fixture
def link(shared_server, page):
    """Of a table with nothing on its current shelf."""
    for row in page.request.get(f"{shared_server.link}api/library").json():
        page.request.post(f"{shared_server.link}api/library/{row['kind']}/{row['id']}/shelf", data={"shelf": "deleted"})
    return shared_server.link


@pytest.fixture
def builder(page, link):
    open_files(page, link, FILES)
    return page


def data_of(page):
    return plain(parse(downloaded(page)).node)


def test_changing_one_tier_changes_only_that_line_and_can_be_undone(builder):
    ship_form(builder, "enemies", 1).get_by_label("tier").select_option("elite")
    assert downloaded(builder) == TEXT.replace("tier: green", "tier: elite")
    builder.get_by_label("encounter name").press_sequentially("Big ", delay=200)
    builder.keyboard.press("Control+z")
    expect(builder.get_by_label("encounter name")).to_have_value("Ambush")
    builder.reload()
    builder.get_by_role("button", name="Undo").click()
    expect(ship_form(builder, "enemies", 1).get_by_label("tier")).to_have_value("green")
    assert downloaded(builder) == TEXT
    builder.get_by_role("button", name="Redo").click()
    assert downloaded(builder) == TEXT.replace("tier: green", "tier: elite")


def test_a_labelled_figure_and_a_listed_weapon_are_edited_where_they_stand(builder):
    gull = ship_form(builder, "enemies", 0)
    gull.get_by_text("Stats, weapons and crew").click()
    gull.get_by_label("HP", exact=True).fill("210")
    gull.get_by_text("Harpoon: 3d12+4").click()
    gull.get_by_label("damage", exact=True).fill("4d12")
    assert downloaded(builder) == TEXT.replace("Points: 200", "Points: 210").replace("3d12+4", "4d12")


def test_another_stock_ship_keeps_the_typed_crew_and_guns(builder):
    base = ship_form(builder, "enemies", 0).get_by_label("stock ship")
    base.select_option("dreadnought")
    base.press("ArrowUp")
    assert downloaded(builder) == TEXT.replace("base: corsair", "base: battlecruiser")
    base.select_option("roc")
    expect(builder.get_by_role("article", name="Red Gull")).to_contain_text("280/280")
    base.select_option("corsair")
    assert data_of(builder) == plain(parse(TEXT.replace("Hit Points", "hp")).node)


def test_opening_another_encounter_keeps_this_one_even_in_mid_word(builder):
    builder.get_by_label("encounter name").fill("Ambush at dusk")
    builder.get_by_role("link", name="Library").click()
    builder.get_by_role("button", name="Blockade").click()
    expect(builder.get_by_role("article", name="Warden")).to_be_visible()
    builder.get_by_role("link", name="Library").click()
    builder.get_by_role("link", name="Ambush at dusk").click()
    assert downloaded(builder) == TEXT.replace("name: Ambush", "name: Ambush at dusk")


def test_what_is_typed_while_the_table_does_not_answer_is_saved_later(builder):
    builder.route("**/edits", lambda route: route.abort())
    builder.get_by_label("round limit").fill("12")
    expect(builder.locator(".saved")).to_have_text("Not saved yet")
    address = builder.url
    builder.goto("about:blank")
    builder.unroute("**/edits")
    builder.goto(address)
    assert downloaded(builder) == TEXT + "round_limit: 12\n"


def test_a_narrower_map_on_the_way_to_a_wider_one_keeps_its_terrain(builder):
    for width in ("3", "13"):
        builder.get_by_label("width").fill(width)
        builder.get_by_label("width").press("Enter")
        saved(builder)
    assert data_of(builder)["map"]["rows"].split() == ["." * 13, ".......~~..#.", "." * 13, "." * 13]


def test_a_reload_and_a_rename_keep_initiative_dice_and_notes(builder):
    builder.locator("[data-path='initiative.Red Gull'] input").fill("77")
    builder.locator("[data-path='initiative.Raider 2'] input").fill("88")
    builder.get_by_role("checkbox", name="the enemies").check()
    builder.get_by_role("checkbox", name="the players").uncheck()
    ship_form(builder, "enemies", 0).get_by_label("name", exact=True).fill("Black Gull")
    builder.get_by_label("your notes").press("Control+End")
    builder.keyboard.type("Then run.")
    builder.reload()
    expect(builder.locator("[data-path='initiative.Black Gull'] input")).to_have_value("77")
    expect(builder.get_by_role("checkbox", name="the enemies")).to_be_checked()
    assert "notes: |-\n  They come at dawn.\n  Read this aloud.\n  Then run.\n" in downloaded(builder)
    builder.get_by_role("button", name="Start the battle").click()
    builder.wait_for_url("**/#battle/*")
    battle = builder.request.get(builder.url.replace("#battle", "api/battles")).json()
    assert (battle["turn_order"][:2], battle["typed"]) == (["Raider 2", "Black Gull"], ["enemies"])


def test_an_invalid_encounter_reloads_with_its_map_which_can_still_be_painted(builder):
    ship_form(builder, "enemies", 1).get_by_label("count").fill("many")
    builder.reload()
    expect(ship_form(builder, "enemies", 1).get_by_role("alert")).to_contain_text("expected a number")
    builder.get_by_role("button", name="Hazard").click()
    click_square(builder, 4, 2)
    saved(builder)
    builder.reload()
    expect(builder.locator(".legend")).to_contain_text("hazard")
    assert data_of(builder)["map"]["rows"].split()[1:3] == [".......~~..#", "....!......."]


def test_placing_the_second_ship_of_a_count_leaves_the_first(builder):
    builder.get_by_role("region", name="Players").get_by_label("objective").select_option("destroy")
    targets = builder.get_by_role("group", name="ships to destroy").first
    targets.get_by_label("Raider", exact=True).check()
    saved(builder)
    builder.locator(".token[data-ship='Raider 2']").click()
    click_square(builder, 5, 2)
    expect(ship_form(builder, "enemies", 2).get_by_label("at", exact=True)).to_have_value("5, 2")
    document = data_of(builder)
    document["players"]["ships"] = [{"name": "Wayfarer", "at": [1, 1]}]
    view = view_of(vehenv.load_encounter(document))
    assert [list(view["ships"][name]["at"]) for name in ("Raider 1", "Raider 2")] == [[9, 3], [5, 2]]
    assert view["objectives"]["players"][0]["ships"] == ["Red Gull", "Raider 1", "Raider 2"]


def test_rules_that_are_lists_can_be_added(builder):
    builder.get_by_label("Add a house rule").select_option("banned")
    builder.get_by_role("group", name="The rule banned").get_by_label("overload").check()
    builder.get_by_label("Add a house rule").select_option("tier_hp")
    builder.get_by_role("textbox", name="tier hp").fill("11, 22, 33, 44")
    assert downloaded(builder) == TEXT + "options: {banned: [overload], tier_hp: [11, 22, 33, 44]}\n"
    expect(builder.get_by_role("alert").filter(has_text="⚠")).to_have_count(0)


def test_a_new_member_is_no_second_captain_and_open_sections_stay_open(builder):
    raider = ship_form(builder, "enemies", 1)
    raider.get_by_text("Stats, weapons and crew").click()
    raider.get_by_role("button", name="Add to crew").click()
    raider.locator(".item[open]").get_by_label("name").fill("Pip")
    raider.get_by_role("button", name="Add to crew").click()
    saved(builder)  # changes that are saved together are undone together
    builder.get_by_role("region", name="Players").get_by_role("button", name="Add a ship").click()
    saved(builder)
    builder.get_by_role("button", name="Undo").click()
    expect(ship_form(builder, "players", 1)).to_have_count(0)
    expect(raider.locator(".item[open]").first.get_by_label("name")).to_have_value("Pip")
    crew = ["captain", "pilot", "gunner", "engineer", {"role": "gunner", "name": "Pip"}, "gunner"]
    assert data_of(builder)["enemies"]["ships"][1]["crew"] == crew


def test_an_objective_starts_with_a_ship_and_follows_it_through_another_ships_name(page, link):
    text = "ruleset: airship\nplayers: {ships: [scout_skiff]}\nenemies: {ships: [scout_skiff, {name: Gull}]}\n"
    open_files(page, link, {"a.yaml": text})
    players = page.get_by_role("region", name="Players")
    players.get_by_label("objective").select_option("capture")
    expect(players.get_by_role("checkbox", name="Scout Skiff 2")).to_be_checked()
    players.get_by_role("button", name="Add an objective").click()
    players.get_by_role("combobox", name="or", exact=True).select_option("destroy")
    players.get_by_role("group", name="ships to destroy").get_by_label("Gull").check()
    ship_form(page, "enemies", 0).get_by_label("name", exact=True).press_sequentially("Gull Queen", delay=60)
    assert data_of(page)["players"]["objective"] == [{"capture": "Gull Queen"}, {"destroy": ["Gull Queen", "Gull"]}]


@pytest.mark.parametrize("is_sound", [True, False])
def test_a_draft_of_the_first_page_is_taken_into_the_library(page, link, is_sound):
    text = "# mine\nname: Old\nruleset: airship\nplayers: {ships: [scout_skiff]}\nenemies: {ships: [dreadnought]}\n"
    typed = {"old.yaml": base64.b64encode(text.encode()).decode()}
    draft = page.request.post(f"{link}api/files", data={"files": typed}).json()["encounter"]
    draft |= {} if is_sound else {"round_limit": "soon"}
    page.goto(f"{link}watch")
    kept = {"vehenv draft": json.dumps(draft), "vehenv draft's files": json.dumps(typed)}
    page.evaluate("(kept) => Object.assign(localStorage, kept) && 0", kept)
    page.goto(f"{link}#build")
    assert downloaded(page) == text if is_sound else data_of(page)["round_limit"] == "soon"
    assert page.evaluate("Object.keys(localStorage)") == []


def test_a_job_outlasts_back_and_a_reload_and_can_be_cancelled_there(page, serve):
    server = serve(encounter("airship", {"base": "escort_frigate"}, {"base": "escort_frigate"}))
    page.goto(server.link.partition("#")[0])
    page.get_by_role("link", name="Friday").click()
    page.get_by_role("button", name="Tactics card").click()
    page.get_by_label("care").select_option("thorough")
    page.get_by_role("button", name="Go").click()
    page.get_by_role("dialog").get_by_role("progressbar").wait_for()
    page.go_back()
    page.reload()
    bar = page.get_by_role("complementary", name="Game prep")
    expect(bar).to_contain_text("Tactics card: Friday")
    expect(bar.get_by_role("progressbar")).to_be_visible()
    bar.get_by_role("button", name="Cancel").click()
    expect(bar).to_be_hidden()
    page.get_by_role("link", name="Friday").click()
    page.get_by_role("button", name="Crews").click()
    page.get_by_label("care").select_option("quick")
    page.get_by_role("button", name="Go").click()
    bar.get_by_text("Crews: Friday").wait_for()
    page.go_back()
    bar.get_by_role("button", name="Show").click(timeout=300_000)  # a whole job, on any machine
    page.get_by_role("button", name="Use these enemies").click()
    expect(page.get_by_role("article", name="Theirs")).to_contain_text("Flees:")
    expect(bar).to_be_hidden()


def test_a_large_map_is_sent_once_coarsened_painted_and_played_on(page, link):
    page.goto(link)
    page.get_by_role("region", name="Airship").get_by_role("button", name="Build a new").click()
    sent = []
    page.on("request", lambda request: sent.append(len(request.post_data_buffer or b"")))
    export = exports.universal(100, 20, [[(50, 0), (50, 8)]], padding="x" * 100_000)
    page.get_by_label("Map from a file").set_input_files(chosen(exports.encoded({"keep.dd2vtt": export})))
    expect(page.get_by_role("region", name="The map").get_by_role("alert").first).to_contain_text("100 by 20 squares")
    expect(page.get_by_role("button", name="Crop to 64 by 20")).to_be_visible()
    page.get_by_role("button", name="Coarsen").click()
    expect(page.locator(".map image").first).to_be_visible()
    page.get_by_role("button", name="Cloud").click()
    click_square(page, 3, 9)
    area = data_of(page)["map"]
    rows = area.pop("rows").split()
    assert (area, len(rows), len(rows[0])) == ({"from": "keep.dd2vtt", "coarsen": "2"}, 10, 50)
    assert ("#" in rows[0], rows[9][3]) == (True, "~")
    token = chosen({"ours.png": exports.picture(40, 40)})
    ship_form(page, "players", 0).get_by_label("Picture for its token").set_input_files(token)
    expect(page.locator(".token[data-ship=Wayfarer] image")).to_have_count(1)
    page.get_by_role("button", name="Start the battle").click()
    page.wait_for_url("**/#battle/*")
    expect(page.locator(".battle .map image")).to_have_count(2)
    assert sum(size > 100_000 for size in sent) == 1


def test_a_file_that_is_no_map_is_explained_and_undone(builder):
    builder.get_by_label("Map from a file").set_input_files(chosen({"cut.dd2vtt": '{"resolution": {'}))
    expect(builder.get_by_role("alert").first).to_contain_text("cut short or damaged")
    builder.get_by_role("button", name="Undo").click()
    assert downloaded(builder) == TEXT
