"""Playing at the table, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import vehenv
from tests.app.pages import HOSTILE, choose, encounter, hull, order, press, start, type_any_rolls, type_roll, whole_page
from tests.app.test_table_abilities import BEAST, BLAST
from tests.browser import settle
from tests.marks import slow
from vehenv_agents import Rate, TacticsCard
from vehenv_agents.study.enemies.cards import CardLine, Page
from vehenv_app.reports.pages import card_page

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
    page.get_by_role("region", name="Battles").get_by_role("link", name="Friday").click()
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
    page.get_by_role("button", name="advantage", exact=True).click()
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
    assert page.locator(".footprint .area").get_attribute("d").count("M") == 9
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
