import json
import os
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import FLAGS, Server, chromium_path
from vehenv import load_encounter
from vehenv_app.cli import main


@pytest.fixture
def vehenv(capsys, monkeypatch, tmp_path):
    """Run a command in an empty folder. Gives what it printed, or for exit status 2 its error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["vehenv", *arguments])
        with pytest.raises(SystemExit) as caught:
            main()
        out, err = capsys.readouterr()
        assert (caught.value.code or 0) == status, err
        assert not (status and out)
        return err if status else json.loads(out) if "--json" in arguments else out

    return run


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
            load_encounter(document).ruleset.kernels  # noqa: B018 (compiled before any page waits for it)
            (tmp_path / "friday.json").write_text(json.dumps(document))
        servers.append(Server(tmp_path / "storage", *[str(tmp_path / "friday.json")] * bool(document), *arguments))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
