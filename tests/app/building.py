"""Driving the builder in a real browser."""

from playwright.sync_api import expect


def chosen(files):
    return [
        {"name": name, "mimeType": "text/plain", "buffer": data if isinstance(data, bytes) else data.encode()}
        for name, data in files.items()
    ]


def saved(page):
    expect(page.locator(".saved")).to_have_text("Saved")


def open_files(page, link, files):
    page.goto(link)
    page.get_by_label("Open files").set_input_files(chosen(files))
    saved(page)


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    return download.value.path().read_bytes().decode()


def ship_form(page, side, index):
    return page.locator(f".ship-form[data-path='{side}.ships[{index}]']")


def click_square(page, x, y):
    area = page.get_by_role("application", name="Map")
    area.scroll_into_view_if_needed()
    script = "(map, [x, y]) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(map.getScreenCTM()).toJSON()"
    point = area.evaluate(script, [x, y])
    page.mouse.click(point["x"], point["y"])
