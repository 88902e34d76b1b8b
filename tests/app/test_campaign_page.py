"""A campaign's party and library, in a real browser."""

from playwright.sync_api import expect

from tests.app.building import chosen, downloaded, open_files, ship_form
from tests.app.pages import HOSTILE, encounter, hull, start

NEXT = """\
name: Next week
ruleset: airship
players:
  ships:
    - {name: Stand-in, base: scout_skiff, at: [3, 3]}  # whoever comes
enemies:
  ships: [dreadnought]
"""
PARTY = """\
name: The company
party:
  - {name: Wayfarer, base: war_brigantine, current_hp: 123}
  - {name: Kestrel, base: scout_skiff}
"""


def test_one_click_carries_damage_wounds_and_spent_uses_into_the_next_encounter(page, serve):
    mira = {"name": "Mira", "role": "captain", "hp": 40, "current_hp": 9}
    mira["abilities"] = [{"base": "fireball", "uses": 3, "uses_left": 1}]
    server = serve(encounter("airship", {"base": "escort_frigate", "crew": [mira, "pilot"]}, {"base": "scout_skiff"}))
    open_files(page, server.link.partition("#")[0], {"next.yaml": NEXT})
    page.goto("about:blank")
    start(page, server)
    battle = page.url.replace("#battle", "api/battles")
    for ship, hp in (("Ours", 77), ("Theirs", 0)):
        revision = page.request.get(battle).json()["revision"]
        assert page.request.post(
            f"{battle}/overrule", data={"revision": revision, "ship": ship, "changes": {"hp": hp}}
        ).ok
    page.reload()
    page.get_by_role("group", name="The next encounter").get_by_role("button", name="Next week").click()
    ours = ship_form(page, "players", 0)
    ours.get_by_text("Stats, weapons and crew").click()
    expect(hull(page, "Ours")).to_have_text("77/250")
    ours.get_by_role("button", name="Add to crew").click()
    assert "at: [3, 3]" in downloaded(page)
    expect(ours).to_contain_text("Mira: captain, 9 HP left")
    expect(page.get_by_role("article", name="Ours").get_by_role("list", name="Uses and shots")).to_contain_text("1")
    page.get_by_role("link", name="Library").click()
    expect(page.get_by_role("region", name="Parties")).to_contain_text("Ours, after Friday")


def test_a_party_file_is_loaded_alone_or_with_an_encounter(page, serve):
    link = serve().link
    open_files(page, link, {"next.yaml": NEXT, "company.yaml": PARTY})
    expect(hull(page, "Wayfarer")).to_contain_text("123/")
    listed = "{name: Wayfarer, at: [3, 3], from: The company.yaml}  # whoever comes\n"
    listed += "    - {name: Kestrel, from: The company.yaml}\n"
    assert downloaded(page) == NEXT.replace(NEXT.splitlines(keepends=True)[4][6:], listed)

    page.goto(link)
    page.get_by_label("Open files").set_input_files(chosen({"Hauler.yaml": "name: Hauler\nbase: light_freighter"}))
    page.get_by_role("dialog", name="Hauler").get_by_role("button", name="A new encounter").click()
    expect(page.get_by_role("article", name="Hauler")).to_be_visible()


def test_a_crew_beside_from_keeps_its_wounds_or_says_whose_are_left_behind(page, serve):
    crew = "[{name: Mira, role: captain, hp: 40, current_hp: 9}, {name: Pip, role: pilot, current_hp: 4}]"
    own = "from: party.yaml, crew: [{name: Mira, role: captain, hp: 40}, gunner]"
    files = {"party.yaml": f"party: [{{name: Stand-in, base: scout_skiff, crew: {crew}}}]"}
    open_files(page, serve().link, files | {"next.yaml": NEXT.replace("base: scout_skiff", own)})
    card = page.get_by_role("article", name="Stand-in")
    card.get_by_text("Stat block").click()
    expect(card.get_by_role("listitem").filter(has_text="Mira").last).to_contain_text("9/40")
    expect(page.get_by_text("Pip has 4 HP in the ship's file")).to_be_visible()


def test_the_library_is_searched_renamed_archived_and_deleted_with_a_way_back(page, serve):
    server = serve(encounter("airship", {"base": "escort_frigate"}, {"base": "scout_skiff", "name": "Zoë's Pride"}))
    start(page, server)
    open_files(page, server.link.partition("#")[0], {"next.yaml": NEXT})
    page.get_by_role("link", name="Library").click()
    battles, encounters = (
        page.get_by_role("region", name=kind).get_by_role("listitem") for kind in ("Battles", "Encounters")
    )
    expect(battles).to_contain_text("Ours against Zoë's Pride")
    expect(battles).to_contain_text("Round 1")
    page.get_by_label("Search").fill("zoe")
    expect(encounters.get_by_role("link")).to_have_text(["Friday"])
    page.get_by_label("Search").fill("")

    for rows in (battles, encounters):
        rows.filter(has_text="Friday").get_by_role("button", name="Rename").click()
        page.keyboard.type(HOSTILE)
        page.keyboard.press("Enter")
        row = rows.filter(has_text=HOSTILE)
        row.get_by_role("button", name="Delete").click()
        expect(row).to_have_count(0)
        page.get_by_role("button", name="Undo").click()
        row.get_by_role("button", name="Archive").click()
        expect(row).to_have_count(0)
    page.reload()
    page.get_by_role("button", name="Archived 2").click()
    battles.get_by_role("button", name="Bring back").click()
    page.get_by_role("button", name="Current 2").click()
    battles.get_by_role("link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    assert [path.name.partition(" (")[0] for path in server.folder.glob("*.json")] == ["_img src=x onerror=alert(1)_"]
    assert page.locator("img").count() == 0
