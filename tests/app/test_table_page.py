"""The table's page, in a real browser."""

import json
import os
import re

import pytest
from playwright.sync_api import expect, sync_playwright

import vehenv
from tests.app.test_table_abilities import BEAST, BLAST, DRAGON_FILE
from tests.browser import FLAGS, Server, chromium_path, settle
from tests.marks import slow
from vehenv.battle.view import view_of
from vehenv.files.reading import read
from vehenv.files.source import plain
from vehenv_agents import Rate, TacticsCard
from vehenv_agents.study.enemies.cards import CardLine, Page
from vehenv_app.reports.pages import card_page

HOSTILE = "<img src=x onerror=alert(1)>"


def encounter(ruleset, own, foe):
    sides = {
        "players": [{"name": "Ours", "at": [10, 10], **own}],
        "enemies": [{"name": "Theirs", "at": [11, 10], **foe}],
    }
    return {"name": "Friday", "ruleset": ruleset, **{side: {"ships": ships} for side, ships in sides.items()}}


# Each ruleset's duel; the member, order and dice that set off a reaction; and the reaction.
BATTLES = {
    "airship": (
        encounter("airship", {"base": "escort_frigate"}, {"base": "scout_skiff"}),
        ("Gunner 1", "Fire: standard mount", [20, 10]),
        "Critical check",
    ),
    "saga": (
        encounter("saga", {"base": "corvette"}, {"base": "light_freighter", "shields": 0}),
        ("Pilot", "Ram", [20]),
        "Avoid collision",
    ),
    "starship": (
        encounter("starship", {"base": "light_freighter"}, {"base": "bomber", "shields": 0}),
        ("Operator", "Ram", [20]),
        "Avoid ram",
    ),
}


@pytest.fixture(scope="module")
def browser():
    if not chromium_path():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("these tests need `chromium` on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


@pytest.fixture
def page(browser):
    context, faults = browser.new_context(viewport={"width": 1366, "height": 768}), []
    context.set_default_timeout(20_000)
    expect.set_options(timeout=20_000)
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(document=None, *arguments):
        if document:
            vehenv.load_encounter(document).ruleset.kernels  # noqa: B018 (compiled before any page waits for it)
            (tmp_path / "friday.json").write_text(json.dumps(document))
        servers.append(Server(tmp_path / "storage", *[str(tmp_path / "friday.json")] * bool(document), *arguments))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def choose(page, member):
    tab = page.get_by_role("group", name="Crew").get_by_role("button", name=member).first
    tab.click()
    expect(tab).to_have_attribute("aria-pressed", "true")


def order(page, name):
    page.locator(".panel > button.order", has_text=name).first.click()
    settle(page)


def type_roll(page, value):
    expect(page.locator("#roll")).to_be_focused()
    page.keyboard.type(str(value))
    press(page, "Enter")


def type_any_rolls(page):
    """A 15 on each d20, and the least that other dice can show."""
    while page.locator("#roll").count():
        count, sides = page.locator(".roll h2").inner_text().split(": ")[-1].split()[0].split("d")
        type_roll(page, 15 if sides == "20" and not count else count or 1)


def start(page, server):
    page.goto(server.link)
    page.locator("[data-path='initiative.Ours'] input").fill("99")
    page.get_by_role("button", name="Start the battle").click()
    expect(page.locator(".panel h2")).to_have_text("Ours's turn")


def hull(page, name):
    return page.get_by_role("article", name=name).locator(".gauge b").first


def whole_page(page):
    return page.locator(".cards").inner_text() + page.locator(".log").inner_text()


@pytest.mark.parametrize("ruleset", ["saga", *slow("airship", "starship")])
def test_a_battle_to_its_end(page, serve, ruleset):
    document, (actor, opener, dice), reaction = BATTLES[ruleset]
    server = serve(document)
    start(page, server)

    choose(page, actor)
    order(page, opener)
    for value in dice:
        type_roll(page, value)
    expect(page.locator(".prompt")).to_be_visible()
    order(page, reaction)
    if page.get_by_role("button", name="Back").count():
        press(page, "1")
    type_any_rolls(page)
    while page.locator(".prompt").count():
        press(page, "p")
        type_any_rolls(page)

    before = whole_page(page)
    press(page, "o")
    page.get_by_role("dialog").get_by_label("ship").first.select_option("Theirs")
    page.get_by_label("HP").fill("lots")
    page.get_by_role("button", name="Set", exact=True).click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("expected a number")
    expect(page.get_by_label("HP")).to_have_value("lots")
    page.get_by_label("HP").fill("77")
    page.keyboard.press("Enter")
    expect(hull(page, "Theirs")).to_contain_text("77/")
    overruled = whole_page(page)
    press(page, "u")
    assert whole_page(page) == before

    page.reload()
    settle(page)
    assert whole_page(page) == before
    server.kill()
    press(page, "r")
    expect(page.locator(".panel").get_by_role("alert")).to_contain_text("does not answer")
    server.start()
    press(page, "r")
    assert whole_page(page) == overruled
    page.goto(server.link)
    page.get_by_role("link", name="Friday", exact=True).click()
    settle(page)
    assert whole_page(page) == overruled

    for _ in range(200):
        heading = page.locator(".panel h2").inner_text()
        if "win" in heading or "draw" in heading:
            break
        if heading.startswith("Ours") and not page.locator(".proposal").count():
            press(page, "a")
        press(page, "t")
        type_any_rolls(page)
    expect(page.locator(".log")).to_contain_text(heading)
    page.get_by_role("link", name="Step through").click()
    expect(page.get_by_role("img", name="chance of winning")).to_be_visible()
    page.keyboard.press(".")
    expect(page.locator("header")).to_contain_text("step 1 of")
    with page.expect_download() as download:
        page.get_by_role("button", name="Markdown").click()
    assert "The GM sets Theirs: hp 77." in download.value.path().read_text("utf-8")


def test_an_attack_takes_three_keys_and_a_move_needs_no_mouse(page, serve):
    document = encounter("airship", {"base": "escort_frigate"}, {"base": "scout_skiff"})
    document["enemies"]["ships"].append({"name": "Other", "base": "escort_frigate", "at": [13, 12]})
    start(page, serve(document))
    page.keyboard.press("Shift+Digit3")
    expect(page.locator("button.order").first).to_contain_text("Fire: standard mount")
    press(page, "1", "2")
    expect(page.locator(".roll h2")).to_have_text("Gunner 1: d20")
    page.locator(".favour select").select_option("advantage")
    expect(page.locator(".roll h2")).to_have_text("Gunner 1: d20 with advantage")
    type_roll(page, "25")
    expect(page.locator(".panel").get_by_role("alert")).to_contain_text("impossible")
    expect(page.locator("#roll")).to_have_value("25")
    page.locator("#roll").select_text()
    type_roll(page, "3 15")
    type_roll(page, 20)
    expect(hull(page, "Other")).to_have_text("225/250")
    press(page, "m", "ArrowUp", "ArrowUp", "Enter")
    expect(page.locator(".log li").last).to_have_text("Ours moves 2 squares to [10, 8].")
    press(page, "e")
    expect(page.locator(".proposal")).to_contain_text("then win")
    proposed = page.locator(".log li").count()
    press(page, "Enter")
    expect(page.locator(".log li")).not_to_have_count(proposed)


def test_building_an_encounter_without_yaml(page, serve):
    page.goto(serve().link)
    page.locator("section", has_text="Saga").get_by_role("button", name="Build a new").click()
    players = page.get_by_role("region", name="Players")
    players.get_by_label("name").first.fill(HOSTILE)
    players.get_by_label("stock ship").select_option("light_freighter")
    players.get_by_text("Stats, weapons and crew").click()
    players.get_by_label("HP", exact=True).first.fill("lots")
    expect(players.get_by_role("alert")).to_contain_text("expected a number")
    players.get_by_label("HP", exact=True).first.fill("1,050")
    players.get_by_role("button", name="Add to crew").click()
    newest = players.locator(".item[open]")
    newest.get_by_role("checkbox", name="pilot", exact=True).uncheck()
    newest.get_by_label("passenger").check()
    newest.get_by_label("name").fill("Brann")
    newest.get_by_text("Skill totals").click()
    newest.get_by_label("mechanics").fill("+9")
    expect(page.get_by_role("article", name=HOSTILE)).to_contain_text("mechanics +9")
    page.get_by_role("button", name="Cloud").click()
    page.get_by_role("application", name="Map").press("ArrowUp")
    page.keyboard.press("Enter")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    loaded = vehenv.load_encounter(download.value.path())
    ship = view_of(loaded)["ships"][HOSTILE]
    assert (ship["max_hp"], ship["crew"][-1]["name"], ship["crew"][-1]["skills"]["mechanics"]) == (1050, "Brann", 9)
    assert "".join(loaded.document["map"]["rows"]).count("~") == 1
    assert page.locator("img").count() == 0


def test_files_are_opened_together_and_a_bad_one_is_explained(page, serve):
    page.goto(serve().link)
    text = "ruleset: airship\nplayers: {ships: [{from: ship.yaml}]}\nenemies: {ships: [scout skiff]}"
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": data.encode()}
        for name, data in (("a.yaml", text), ("ship.yaml", "name: Zoë"))
    ]
    page.locator("input[type=file]").set_input_files(files[:1])
    expect(page.get_by_role("alert")).to_contain_text("a.yaml, line 2")
    page.locator("input[type=file]").set_input_files(files)
    expect(page.get_by_role("article", name="Zoë")).to_be_visible()


def test_a_stale_tab_and_the_players_view_with_tokens(page, serve):
    server = serve(
        encounter("airship", {"base": "escort_frigate"}, {"base": "scout_skiff", "name": HOSTILE}),
        "--host",
        "127.0.0.1",
    )
    assert "?token=" in server.link
    start(page, server)
    stale, players = page.context.new_page(), page.context.new_page()
    stale.goto(page.url)
    settle(stale)
    players.goto(server.players_link)
    expect(players.get_by_role("article", name=HOSTILE)).to_contain_text("Looks unharmed")
    press(page, "o", "2")
    page.get_by_role("dialog").get_by_label("ship").select_option(HOSTILE)
    page.get_by_label("damage").fill("10")
    page.keyboard.press("Enter")
    expect(players.get_by_role("article", name=HOSTILE)).to_contain_text("Looks damaged")
    stale.keyboard.press("e")
    expect(stale.locator(".panel").get_by_role("alert")).to_contain_text("moved on")
    expect(hull(stale, HOSTILE)).to_have_text("140/150")
    expect(stale.locator(".panel h2")).to_have_text("Ours's turn")
    players.goto(server.players_link.replace("/watch", "/"))
    expect(players.get_by_role("alert")).to_contain_text("needs the link")


def test_prep_shows_progress_can_be_cancelled_and_changes_the_draft(page, serve):
    page.goto(serve(encounter("airship", {"base": "escort_frigate"}, {"base": "escort_frigate", "name": HOSTILE})).link)
    page.get_by_role("button", name="Tactics card").click()
    page.get_by_role("button", name="Go").click()
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("Tuning")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("dialog").get_by_role("status")).to_have_text("Cancelled.")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Crews").click()
    page.get_by_label("care").select_option("quick")
    page.get_by_role("button", name="Go").click()
    expect(page.locator(".result")).to_contain_text(HOSTILE, timeout=300_000)  # a whole job, on any machine
    page.get_by_role("button", name="Use these enemies").click()
    expect(page.get_by_role("article", name=HOSTILE)).to_contain_text("Flees:")
    assert page.locator("img").count() == 0


def test_a_card_prints_on_one_page_for_each_kind_of_ship(page):
    book = {"lines": [{"do": verb} for verb in ("command", "repair", "evade", "attack_run", "boost", "take_cover")]}
    crowd = {"name": "Gnat", "base": "sky_fortress", "count": 14}
    sides = {"players": {"ships": ["sky_fortress"]}, "enemies": {"ships": [crowd, "scout_skiff"]}}
    loaded = vehenv.load_encounter({"ruleset": "airship", **sides})
    names = [sheet.name for sheet in loaded.ships[1:]]
    lines = [
        CardLine(f"Role {number // 2}", "this ship is below half hull " * 2, "fire " * 12, "") for number in range(12)
    ]
    odds = Rate(0.5, 0.4, 0.6)
    page.set_content(
        card_page(
            TacticsCard([Page(names[:-1], lines), Page(names[-1:], lines)], 12, 1, odds, odds, odds, book, loaded)
        )
    )
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2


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
        page.get_by_role("button", name="Download").click()
    built = vehenv.load_encounter(download.value.path())
    view = view_of(built)
    assert view["sides"]["players"]["objective"] == [{"reach": [10, 8], "rounds": 2}, {"survive": 5}]
    assert (view["sides"]["enemies"]["objective"], view["surprised"]) == ({"capture": "Ours"}, ["players"])
    ship = view["ships"][HOSTILE]
    assert (ship["arrives"], ship["motives"]) == (3, {"flees_at": ship["max_hp"] * 4 // 10, "targets": ["Ours"]})
    theirs, late = built.document["enemies"]["ships"]
    assert (theirs["agent"]["then"], late["hidden"]) == ("drilled", "true")
    assert page.locator("img").count() == 0


def test_a_story_on_both_screens_and_a_surrender_takes_two_keys(page, serve):
    document = encounter("airship", {"base": "escort_frigate"}, {"base": "scout_skiff", "surrenders_at": "100%"})
    document["players"]["objective"] = [{"reach": [4, 4]}, {"capture": "Theirs"}]
    server = serve(document)
    start(page, server)
    players = page.context.new_page()
    players.goto(server.players_link)
    press(page, "o", "3")
    page.get_by_role("dialog").get_by_label("name", exact=True).fill("Wave")
    page.get_by_text("Arrival and motives").click()
    expect(page.get_by_label("enters hidden")).to_have_count(0)
    page.get_by_label("arrives in round").fill("3")
    page.get_by_role("button", name="Bring them in").click()
    expect(page.get_by_role("article", name="Wave")).to_contain_text("arrives in round 3")
    expect(page.locator(".token.ghost .round")).to_have_text("R3")
    expect(page.get_by_role("article", name="Theirs")).to_contain_text("It surrenders at 150 HP.")

    page.get_by_role("button", name="Surrender…").click()
    press(page, "Enter", "e")
    expect(page.locator(".proposed")).to_have_text("Theirs surrenders.")
    expect(players.locator(".card.active")).to_contain_text("Theirs")
    expect(players.locator(".zone")).to_have_count(1)
    assert not re.search("Wave|surrenders|give up", players.content())
    press(page, "Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Does Theirs surrender?")
    press(page, "y")
    expect(page.locator(".ending")).to_have_text("The players meet their objective: capture Theirs.")
    expect(players.get_by_role("article", name="Theirs")).to_contain_text("captured")


def test_abilities_and_a_creature_in_play(page, serve):
    crew = [{"name": "Mira", "role": "engineer", "abilities": [BLAST | {"name": HOSTILE}]}]
    document = encounter("airship", {"base": "escort_frigate", "crew": crew}, BEAST | {"name": "Theirs"})
    server = serve(document)
    start(page, server)
    order(page, HOSTILE)
    expect(page.locator("button.order")).to_contain_text("It catches Ours (⚠ own side), Theirs.")
    expect(page.locator(".footprint rect")).to_have_attribute("width", "3")
    expect(page.locator(".footprint .ally")).to_have_count(1)
    press(page, "1")
    type_roll(page, 12)
    expect(page.locator(".footprint")).to_have_count(1)
    type_roll(page, 20)
    uses = page.get_by_role("article", name="Ours").get_by_role("list", name="Uses and shots")
    expect(uses).to_have_text(f"{HOSTILE} (Mira) 1 of 2 left")
    expect(page.locator(".footprint")).to_have_count(0)

    press(page, "o")
    page.get_by_label("part").select_option(label=f"ability: {HOSTILE} (Mira)")
    page.get_by_label("uses left").fill("0")
    page.keyboard.press("Enter")
    expect(uses).to_contain_text("spent")
    press(page, "o", "3")
    page.get_by_label("stock ship").select_option("wyvern")
    page.get_by_role("button", name="Bring them in").click()
    expect(hull(page, "Wyvern")).to_have_text("140/140")

    press(page, "e")
    expect(page.get_by_role("group", name="Crew")).to_have_count(0)
    order(page, "Spines")
    expect(page.get_by_role("article", name="Theirs")).to_contain_text("It has 1 more attack.")
    expect(page.locator(".unusable").first).to_contain_text("Spines: that weapon is empty")
    players = page.context.new_page()
    players.goto(server.players_link)
    expect(players.get_by_role("article", name="Theirs")).to_contain_text("Looks wounded.")
    assert page.locator("img").count() == players.locator("img").count() == 0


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
        page.get_by_role("button", name="Download").click()

    wayfarer, dragon = (document[side]["ships"][0] for side in ("players", "enemies"))
    wayfarer["damage_threshold"], wayfarer["weapons"][1]["shots"], dragon["weapons"][0]["piercing"] = 12, 4, 5
    wayfarer["crew"][3] |= {"attacks": 3, "abilities": [{"base": "fireball", "save": 16}]}
    steam["effect"].append({"speed": 2})
    built, typed = (view_of(vehenv.load_encounter(each))["ships"] for each in (download.value.path(), document))
    assert {name: built[name] for name in typed} == typed
    assert [(ship["creature"], ship["max_hp"]) for ship in built.values()][2:] == [(True, 280), (True, 100)]
