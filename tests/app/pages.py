"""Driving the table's page in a real browser."""

from playwright.sync_api import expect

from tests.browser import settle

HOSTILE = "<img src=x onerror=alert(1)>"


def encounter(ruleset, own, foe):
    sides = {
        "players": [{"name": "Ours", "at": [10, 10], **own}],
        "enemies": [{"name": "Theirs", "at": [11, 10], **foe}],
    }
    return {"name": "Friday", "ruleset": ruleset, **{side: {"ships": ships} for side, ships in sides.items()}}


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


def start(page, server, heading="Ours's turn"):
    page.goto(server.link)
    page.locator("[data-path='initiative.Ours'] input").fill("99")
    page.get_by_role("button", name="Start the battle").click()
    expect(page.locator(".panel h2")).to_have_text(heading)


def hull(page, name):
    return page.get_by_role("article", name=name).locator(".gauge b").first


def whole_page(page):
    return page.locator(".cards").inner_text() + page.locator(".log").inner_text()
