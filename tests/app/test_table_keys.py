"""Focus, keys and the map while a battle is played, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.app.pages import choose, encounter, hull, order, press, start, type_any_rolls, type_roll
from tests.browser import settle

SHOOTER = {"base": "scout_skiff", "agent": {"lines": ["fire"]}, "crew": ["gunner"]}


def frigates(foe=SHOOTER, own=None):
    return encounter("airship", {"base": "escort_frigate", **(own or {})}, foe)


def token(page, name):
    return page.locator(f".token[data-ship='{name}']")


def heading(page):
    return page.locator(".panel h2")


def test_keys_stay_commands_after_a_click_a_bonus_and_a_list(page, serve):
    start(page, serve(frigates()))
    press(page, "e")
    page.get_by_role("button", name="Play the whole turn").click()
    expect(heading(page)).to_have_text("Ours's turn")
    expect(page.get_by_role("region", name="To read aloud")).to_contain_text("Theirs")
    expect(page.locator(".stroke")).to_have_count(1)
    page.get_by_role("button", name="Undo").click()
    expect(heading(page)).to_have_text("Theirs's turn")
    expect(page.locator(".stroke")).to_have_count(0)
    press(page, "Enter")  # accepts the shot, and does not undo again
    expect(page.locator(".log")).to_contain_text("fires the")

    crewed_by = page.get_by_label("crewed by")
    crewed_by.select_option("rookie")
    settle(page)
    crewed_by.focus()
    page.keyboard.press("c")  # which would pick `cautious`
    expect(crewed_by).to_have_value("rookie")
    press(page, "Escape")
    expect(crewed_by).not_to_be_focused()

    press(page, "e")
    choose(page, "Gunner 1")
    press(page, "+", "+", "1")
    type_roll(page, 2)
    expect(page.locator(".log")).to_contain_text("+2 the GM")


def test_a_bonus_for_the_enemy_is_spent_in_its_whole_turn(page, serve):
    start(page, serve(frigates()))
    press(page, "e", "-", "-", "-", "t")
    expect(page.locator(".log li", has_text="-3 the GM")).to_have_count(1)
    expect(page.locator(".favour output")).to_have_text("+0")


def test_esc_leaves_a_move_and_a_click_on_an_ally_only_looks(page, serve):
    document = encounter("starship", {"base": "interceptor"}, {"base": "bomber", "at": [25, 25]})
    document["players"]["ships"].append({"name": "Ally", "base": "interceptor", "at": [11, 10]})
    start(page, serve(document))
    press(page, "m", "ArrowUp", "Escape")
    expect(page.locator(".cursor")).to_have_count(0)
    press(page, "s", "Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    token(page, "Ally").click()
    settle(page)
    expect(page.locator(".caption")).to_contain_text("Ally,")
    expect(page.locator(".log")).not_to_contain_text("moves")
    page.get_by_role("button", name="Move onto its square").click()
    expect(page.locator(".log")).to_contain_text("Ours moves 1 square to [11, 10].")


def test_a_dreadnoughts_called_shot_takes_a_key_for_each_question(page, serve):
    document = frigates({"base": "dreadnought"}, {"base": "dreadnought"})
    document["enemies"]["ships"].append({"name": "Other", "base": "dreadnought", "at": [12, 12]})
    start(page, serve(document))
    choose(page, "Gunner 1")
    expect(page.locator("button.order:not([aria-keyshortcuts])")).to_have_count(0)
    press(page, page.locator("button.order", has_text="Called shot").get_attribute("aria-keyshortcuts"), "2")
    expect(page.locator(".question button.order")).to_have_count(2)
    expect(page.locator(".token .target")).to_have_count(2)
    token(page, "Theirs").click()
    expect(page.locator(".question h3")).to_contain_text("→ Theirs")
    press(page, "Escape", "b")
    part = page.locator(".question .what").nth(2).inner_text()
    press(page, "3")
    expect(page.locator(".so-far")).to_contain_text(f"Other's {part}")


def test_area_fire_is_shown_where_the_pointer_is_before_it_falls(page, serve):
    gun = {"name": "Flak", "damage": "4d6", "range": "10/20", "area": 2}
    start(page, serve(encounter("starship", {"base": "bomber", "weapons": [gun]}, {"base": "bomber", "at": [14, 10]})))
    order(page, "Fire area")
    expect(page.locator(".caption")).to_contain_text("catches Theirs")
    press(page, "m", "ArrowRight", "ArrowDown")
    expect(page.locator(".caption")).to_contain_text("catches nobody")
    expect(page.locator(".footprint .area")).to_have_attribute(
        "d", "M11 11h1v1h-1zM11 12h1v1h-1zM12 11h1v1h-1zM12 12h1v1h-1z"
    )
    press(page, "Enter")
    expect(page.locator(".so-far")).to_contain_text("[11, 11]")


def test_typed_dice_outlast_a_reload(page, serve):
    start(page, serve(frigates({"base": "escort_frigate"})))
    choose(page, "Gunner 1")
    press(page, "1")
    type_roll(page, 15)
    page.keyboard.type("2")
    page.reload()
    expect(page.locator(".so-far")).to_contain_text("d20 rolls 15")
    expect(page.locator("#roll")).to_have_value("2")
    page.locator(".log").click()
    page.keyboard.type("1")  # digits find the die from anywhere
    press(page, "Enter")
    expect(hull(page, "Theirs")).to_have_text("224/250")  # AIR-19: and 5 for the gunner


def test_digits_typed_ahead_of_a_slow_table_go_to_the_next_die(page, serve):
    start(page, serve(frigates({"base": "escort_frigate"})))
    choose(page, "Gunner 1")
    press(page, "1", "+")
    held = []
    page.route("**/orders", lambda route: held.append(route), times=1)
    page.keyboard.type("15\n2")
    page.wait_for_timeout(100)
    held[0].continue_()
    expect(page.locator(".so-far")).to_contain_text("+1 the GM")
    type_roll(page, 7)
    expect(hull(page, "Theirs")).to_have_text("218/250")  # 27, and 5 for the gunner


def test_a_ruling_keeps_every_part_and_its_die_has_the_focus(page, serve):
    start(page, serve(frigates()))
    press(page, "o")
    page.get_by_label("HP").fill("200")
    page.get_by_label("part").select_option(label="member: Pilot")
    page.get_by_label("HP").fill("0")
    page.get_by_label("part").select_option(label="the ship itself")
    page.get_by_label("HP").press("Escape")  # leaves the field, and not the dialog
    expect(page.get_by_label("HP")).to_have_value("200")
    page.get_by_role("button", name="Set", exact=True).click()
    expect(page.get_by_role("article", name="Ours")).to_contain_text("Pilot out")
    expect(hull(page, "Ours")).to_have_text("200/250")

    press(page, "o", "2")
    page.get_by_role("dialog").get_by_label("ship").select_option("Ours")
    page.get_by_label("damage").fill("150")  # to below half its hull, which tests morale
    page.keyboard.press("Enter")
    expect(page.locator("#roll")).to_be_focused()


def test_after_a_ram_the_panel_says_why_the_crew_must_wait(page, serve):
    start(page, serve(encounter("saga", {"base": "corvette"}, {"base": "corvette"})))
    choose(page, "Pilot")
    order(page, "Ram")
    type_roll(page, 20)
    type_any_rolls(page)
    press(page, "p")
    type_any_rolls(page)
    expect(page.locator(".panel")).to_contain_text("Gunner 1")
    expect(page.locator(".panel")).to_contain_text("cannot act: ")  # SAG-29: inside its target, it may only fly on
    expect(page.locator(".caption")).to_contain_text("Click a dot")


def test_the_openings_wing_checks_are_asked_for(page, serve):
    document = encounter("starship", {"base": "interceptor", "wing": "Red"}, {"base": "bomber", "at": [25, 25]})
    document["players"]["ships"].append({"name": "Two", "base": "interceptor", "wing": "Red", "at": [10, 10]})
    start(page, serve(document), "Operator: d20")
    type_roll(page, 18)
    type_roll(page, 17)
    expect(heading(page)).to_have_text("Ours's turn")
    expect(page.locator(".log")).to_contain_text("rolls 17")


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)], ids=str)
def test_sixteen_ships_are_in_sight_at_once(page, serve, size):
    document = frigates()
    for side in ("players", "enemies"):
        document[side]["ships"].append({"base": "scout_skiff", "count": 7})
    page.set_viewport_size({"width": size[0], "height": size[1]})
    start(page, serve(document))
    expect(page.locator(".cards .card")).to_have_count(16)
    for each in (*page.locator(".cards .gauge").all(), *page.locator(".token").all()):
        expect(each).to_be_in_viewport(ratio=0.9)


def test_a_glance_at_an_old_battle_leaves_the_players_screen_alone(page, serve):
    server = serve(frigates())
    start(page, server)
    old = page.url
    press(page, "e")
    start(page, server)
    players = page.context.new_page()
    players.goto(server.players_link)
    page.goto(old)
    page.get_by_role("button", name="Not shown to players").click()
    expect(page.get_by_role("dialog")).to_contain_text("They see another battle.")
    expect(players.locator(".card.active")).to_contain_text("Ours")
    page.get_by_role("button", name="Show them this battle").click()
    expect(players.locator(".card.active")).to_contain_text("Theirs")

    players.get_by_role("button", name="Light or dark").click()
    players.reload()
    expect(players.locator("html")).to_have_attribute("data-theme", "dark")
