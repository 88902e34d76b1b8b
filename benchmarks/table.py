"""`python -m benchmarks.table [RULESET...] [odds]`: the table's targets, through a real server and Chromium.

With `odds`, how well the odds foretell outcomes.
"""

from __future__ import annotations

import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

import httpx
import numpy as np
from PIL import Image
from playwright.sync_api import Page, sync_playwright

import vehenv
from benchmarks.targets import ROOT, TARGETS, fight
from vehenv.crews.fights import DEFAULT_AGENTS, crews_for
from vehenv.crews.lineup import Lineup
from vehenv.engine.state import Side
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_agents import odds
from vehenv_app.table.game import Position
from vehenv_app.table.open_games import OpenGames
from vehenv_app.table.storage import Storage

LONG_BATTLE = 2000
# From the click until the page has drawn the answer and a frame has been shown.
CLICK = """async (id) => {
  const root = document.querySelector("#page"), started = performance.now();
  document.querySelector(`[data-id=${id}]`).click();
  await new Promise((done) =>
    new MutationObserver(() => root.ariaBusy === "false" && done()).observe(root, { attributes: true }));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""


@contextmanager
def serving(battle: vehenv.Battle) -> Iterator[tuple[str, int]]:
    """The link to a battle at a new table, and the server's process id."""
    with tempfile.TemporaryDirectory() as folder:
        game = OpenGames(Storage(Path(folder))).start(battle.encounter, typed=[])
        game.keep(Position(battle, game.position.seating))
        flags = ["--no-browser", "--port", "0", "--folder", folder]
        command = [sys.executable, "-m", "vehenv_app", "table", str(game.storage.path_of(game.id)), *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                yield server.stdout.readline().split()[-1], server.pid
            finally:
                server.kill()


def megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def endless(encounter: vehenv.Encounter, orders: int) -> vehenv.Battle:
    """A battle of sturdy ships, so many orders in."""
    sturdy = {"hp": 10**6, "current_hp": 10**6, "ac": 100} | (
        {"shields": 900} if encounter.ruleset.name == "saga" else {}
    )
    sides = {side.id: {"ships": [ship | sturdy for ship in encounter.document[side.id]["ships"]]} for side in Side}
    battle = vehenv.Battle(encounter.document | sides | {"round_limit": 1000}, seed=1)
    drilled = vehenv.load_agent("drilled", encounter.ruleset.name)
    while len(battle.history) <= orders:
        battle.play(vehenv.propose(drilled, battle))
    return battle


def crowded(ruleset: str) -> vehenv.Battle:
    """Sixteen ships, on a picture of 4,096 by 3,072 pixels."""
    settings = {"ships": 8, "terrain": "storm", "objectives": "destroy", "width": [40, 40], "height": [30, 30]}
    document = vehenv.generate_encounter(ruleset, 0, settings=settings).document
    with tempfile.TemporaryDirectory() as folder:
        Image.effect_noise((512, 384), 60).resize((4096, 3072)).save(f"{folder}/map.jpg")
        return vehenv.Battle(document | {"map": document["map"] | {"picture": f"{folder}/map.jpg"}}, seed=1)


def clicks(page: Page, link: str) -> list[float]:
    """Each proposal is accepted as soon as its search has begun, which is the worst moment."""
    page.goto(link)
    base, _, battle = link.partition("#battle/")
    path = f"{base}api/battles/{battle}"
    httpx.post(f"{path}/seating", json={"revision": httpx.get(path).json()["revision"], "typed": []}).raise_for_status()
    page.reload()
    times = []
    for _ in range(40):
        page.locator(".panel h2").wait_for()
        if not page.locator(".proposal").count():
            page.keyboard.press("a")
        page.locator(".proposed").wait_for()
        page.wait_for_timeout(200)
        times.append(page.evaluate(CLICK, "accept"))
    return times


def turns_and_advice(link: str) -> tuple[list[float], list[float]]:
    base, _, battle = link.partition("#battle/")
    turns, advice = list[float](), list[float]()
    with httpx.Client(base_url=f"{base}api/battles/", timeout=60) as client:
        state = client.get(battle).json()
        state = client.post(f"{battle}/seating", json={"revision": state["revision"], "typed": []}).json()["state"]
        while not state["winner"] and len(turns) < 12:
            asked = {"revision": state["revision"]}
            advice.append(client.get(f"{battle}/advice", params=asked).raise_for_status().elapsed.total_seconds())
            started = perf_counter()
            state = client.post(f"{battle}/turn", json=asked).json()["state"]
            turns.append(perf_counter() - started)
    return turns, advice


def calibration(ruleset: str, battles: int = 1000) -> float:
    """The mean gap, over deciles, between the odds at a random moment and how often the players went on to win."""
    agents = {side: vehenv.load_agent(name, ruleset) for side, name in DEFAULT_AGENTS.items()}
    lineup, random, shown = Lineup(list(agents.values()), get_ruleset(ruleset)), np.random.default_rng(0), []
    for index in range(battles):
        battle = vehenv.Battle(vehenv.generate_encounter(ruleset, index, seed=5), index)
        ending, crews = battle.as_batch(), crews_for(battle.encounter)  # on the battle's own dice
        ending.battles["ships"]["controller"] = np.array(lineup.controllers)[ending.battles["ships"]["side"]]
        lineup.advance(ending, ending.everyone)
        moment = random.integers(ending.battles["round_number"][0]) + 1, random.integers(len(battle.encounter.ships))
        while not battle.winner and tuple(battle.as_batch().battles[["round_number", "turn"]][0]) < moment:
            battle.play(vehenv.propose(crews[battle.deciding], battle))
        if battle.winner:
            battle.undo()
        shown.append((odds(battle, 100, crews=crews).players.value, ending.battles["winner"][0] == Side.PLAYERS))
    deciles = np.array(sorted(shown, key=lambda each: each[0])).reshape(10, -1, 2).mean(axis=1)
    return float(np.abs(deciles[:, 0] - deciles[:, 1]).mean())


def spread(values: list[float], digits: int, unit: str) -> str:
    return f"{statistics.median(values):.{digits}f} {unit} (slowest of {len(values)}: {max(values):.{digits}f})"


def rows(page: Page, ruleset: str) -> Iterator[tuple[str, str]]:
    example = vehenv.load_encounter(ROOT / f"configs/encounters/{TARGETS[ruleset].example}.yaml")
    for orders in (0, LONG_BATTLE):
        with serving(endless(example, orders)) as (link, pid):
            yield f"Click to redraw, {orders:,} orders in (< 100 ms)", spread(clicks(page, link), 0, "ms")
            peak = megabytes(pid)
        page.goto("about:blank")
    with serving(crowded(ruleset)) as (link, _):
        yield "The same with 16 ships and a picture (< 100 ms)", spread(clicks(page, link), 0, "ms")
    page.goto("about:blank")
    with tempfile.TemporaryDirectory() as empty:
        cold, warm = fight(ruleset, VEHENV_CACHE=empty), fight(ruleset)
        assert cold.data == warm.data
        yield "`fight` with nothing compiled (<= 6 x)", f"{cold.seconds / warm.seconds:.1f} x {warm.seconds:.1f} s"
    with serving(vehenv.Battle(example, seed=1)) as (link, pid):
        turns, advice = turns_and_advice(link)
        yield "An `ace` ship's turn (< 0.3 s)", spread(turns, 2, "s")
        yield "Advice with odds (< 2 s)", spread(advice, 2, "s")
        yield "Server memory (< 600 MB)", f"{max(peak, megabytes(pid)):.0f} MB"


def main() -> None:
    rulesets = [name for name in TARGETS if name in sys.argv] or list(TARGETS)
    if "odds" in sys.argv:
        for ruleset in rulesets:
            print(f"| {ruleset} | Odds against outcomes (<= 0.03) | {calibration(ruleset):.3f} |", flush=True)
        return
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for ruleset in rulesets:
            for what, measured in rows(browser.new_page(viewport={"width": 1366, "height": 768}), ruleset):
                print(f"| {ruleset} | {what} | {measured} |", flush=True)


if __name__ == "__main__":
    main()
