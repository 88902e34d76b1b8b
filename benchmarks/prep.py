"""`python -m benchmarks.prep [COMMAND...] [RULESET...]`: game prep's targets, on the three example encounters.

Cards, crews and reviews use each encounter once it is balanced to one half, which is kept in runs/bench.
The command `characters` measures crews on generated encounters instead. `cards` and `coaching` use the yardstick's
`choosing` half: all of it, or with a number N the first N of each ruleset.
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

import numpy as np

import vehenv
import vehenv_agents
from benchmarks.targets import ROOT, TARGETS, Run, compile_rules, run
from benchmarks.yardstick import FOLDER as YARDSTICK
from vehenv.battle.batch import stack
from vehenv_agents import odds, rate
from vehenv_agents.study.battles.outlook import Outlook
from vehenv_agents.study.enemies.styles import is_noticeable

FOLDER = ROOT / "runs/bench"
BLUNDER = 0.15  # the least that a planted order costs


def command(*arguments: object) -> Run:
    return run("vehenv_app", *map(str, arguments), "--json", "--force", one_core=False)


def half_width(figure: dict[str, Any]) -> float:
    return float(figure["high"] - figure["low"]) / 2


def rating(example: Path, even: Path) -> Iterator[tuple[str, str, Run]]:
    done = command("rate", example, "--players", "drilled", "--enemies", "drilled")
    yield "playbooks: ±0.01 in 3 s", f"±{half_width(done.data['players_win']):.4f}", done
    done = command("rate", example, "--report", FOLDER / f"{example.stem}-odds.html")
    yield "default report: 5 s", f"±{half_width(done.data['players_win']):.4f}", done


def balance(example: Path, even: Path) -> Iterator[tuple[str, str, Run]]:
    for target, out in ((0.5, even), (0.8, even.with_stem("spare"))):
        done = command("balance", example, "--target", target, "--out", out)
        again = rate(out, seed=1234, compare=False).players_win.value
        yield (
            f"to {target}: within 0.03, in 20 s",
            f"{done.data['players_win']['value']:.3f}, and {again:.3f} again",
            done,
        )


def card(example: Path, even: Path) -> Iterator[tuple[str, str, Run]]:
    done = command("card", even, "--out", FOLDER / f"{example.stem}-card.html")
    wins = [done.data[f"{key}enemies_win"]["value"] for key in ("", "ace_", "drilled_")]
    yield "ace less 0.04, and drilled, in 60 s", "{:.3f}; ace {:.3f}, drilled {:.3f}".format(*wins), done


def crew(example: Path, even: Path) -> Iterator[tuple[str, str, Run]]:
    for strength in ("rookie", "drilled", "ace"):
        done = command("crew", even, "--strength", strength, "--out", FOLDER / f"{example.stem}-{strength}.yaml")
        wins = [done.data[f"{key}enemies_win"]["value"] for key in ("", "strength_")]
        claims = [sum(bool(each[key]) for each in done.data["crews"]) for key in ("signature", "weakness", "ship")]
        measured = "{:.3f} against {:.3f}; {} signatures and {} weaknesses in {} ships".format(*wins, *claims)
        yield f"{strength}: within 0.05, in 60 s", measured, done


def _even_fights(ruleset: str) -> Iterator[vehenv.Encounter]:
    """Generated encounters that the enemies win about half of the time. They are small and open, for speed."""
    stories = ["none", "none", "hunt", "protect", "capture", "reach", "waves"]
    settings = {"ships": [1, 2], "terrain": "open", "stories": stories}
    for index in count():
        encounter = vehenv.generate_encounter(ruleset, index, purpose="crews", settings=settings)
        if 0.35 < rate(encounter, battles=200, compare=False).enemies_win.value < 0.65:
            yield encounter


def characters(ruleset: str, encounters: int = 5, effort: float = 0.5) -> None:
    """What crews are like, in even fights that nothing was tuned on."""
    results = [
        vehenv_agents.crew(each, strength=None, effort=effort, seed=seed)
        for seed, each in enumerate(islice(_even_fights(ruleset), encounters))
    ]
    crews = [each for result in results for each in result.crews]
    gains = [(each.weakness.gain, each.weakness.gain_without_habit) for each in crews if each.weakness]
    shown = [(each.signature.early, each.signature.plain_early) for each in crews if each.signature]
    counts = {
        "a weakness worth 0.03": sum(gain.value >= 0.03 for gain, _ in gains),
        "0.03 of it due to the habit": sum(gain.value - other.value >= 0.03 for gain, other in gains if other),
        "a signature that pays off": len(shown),
        "noticeable within two rounds": sum(is_noticeable(own, other) for own, other in shown if own and other),
        "leave in 1 battle in 20": sum(each.fled.value >= 0.05 for each in crews),
    }
    shifts = " ".join(f"{each.enemies_win.value - each.strength_enemies_win.value:+.3f}" for each in results)
    print(f"{ruleset}, {len(crews)} crews: {counts}; the enemies' chance moved by {shifts}", flush=True)


def cards(path: Path) -> str:
    made = vehenv_agents.card(path)
    wins = (each.value for each in (made.enemies_win, made.ace_enemies_win, made.drilled_enemies_win))
    return "the card {:.3f}, ace {:.3f}, drilled {:.3f}".format(*wins)


def coaching(path: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        result = run("vehenv_app", "train", str(path), "--minutes", "2", "--out", folder, "--json", one_core=False)
    return f"gains {result.data['gain']['value']:+.3f}, in {result.seconds:.0f} s"


def _blunder(battle: vehenv.Battle, usual: vehenv.Order) -> vehenv.Order | None:
    """Ending the turn, or else another order of the menu, if it costs enough in whole battles on dice of their own."""
    if not 0.3 < odds(battle, 40, players="ace", enemies="ace").players.value < 0.7:
        return None
    orders = [usual, *[vehenv.Order("end_turn")] * (not battle.view()["prompt"]), *battle.menu()]
    records, outlook = stack([battle.as_record(order) for order in orders]), Outlook.of(battle, "ace", "ace")

    def costs(among: list[int], each: int) -> Any:
        numbers = np.tile(np.arange(each) + (1 << 31) + each, len(among))
        wins = outlook.play([battle], np.zeros(len(numbers), np.int64), records[among].repeat(each), numbers)
        means = wins.reshape(-1, each).mean(axis=1)
        return means[0] - means

    rough = costs(list(range(len(orders))), 24)
    suspect = int(rough.argmax())
    is_sure = rough[suspect] > BLUNDER and all(costs([0, suspect], each)[1] > BLUNDER for each in (100, 600))
    return orders[suspect] if is_sure else None


def planted(encounter: Path, seed: int) -> tuple[vehenv.Battle, int] | None:
    """A battle between `ace` crews with one blunder, made while the odds were near even, and its step."""
    battle, step = vehenv.Battle(encounter, seed), 0
    ace, random = vehenv.load_agent("ace", battle.encounter.ruleset.name), np.random.default_rng(seed)
    while not battle.winner:
        order = vehenv.propose(ace, battle)
        if not step and random.random() < 0.1 and (blunder := _blunder(battle, order)):
            order, step = blunder, len(battle.history)
        battle.play(order)
    return (battle, step) if step else None


def review(example: Path, even: Path) -> Iterator[tuple[str, str, Run]]:
    close, saved, runs, firsts = even.with_stem(f"{even.stem}-aces"), even.with_suffix(".json"), [], 0
    command("balance", example, "--target", 0.5, "--players", "ace", "--out", close)
    for battle, step in islice(filter(None, (planted(close, seed) for seed in range(1000))), 10):
        battle.save(saved)
        runs.append(command("review", saved, "--players", "ace"))
        firsts += [each["step"] for each in runs[-1].data["mistakes"][:1]] == [step]
    yield "first 8 times in 10, in 30 s", f"{firsts} of {len(runs)}", max(runs, key=lambda each: each.seconds)


def main() -> None:
    if "characters" in sys.argv:
        for ruleset in [each for each in TARGETS if each in sys.argv] or TARGETS:
            characters(ruleset)
        return
    for measure in (each for each in (cards, coaching) if each.__name__ in sys.argv):
        most = next((int(each) for each in sys.argv if each.isdigit()), None)
        for ruleset in [each for each in TARGETS if each in sys.argv] or TARGETS:
            for path in sorted(YARDSTICK.glob(f"choosing/{ruleset}/*.yaml"))[:most]:
                print(f"| {path.stem} | {measure(path)} |", flush=True)
        return
    groups = {"rate": rating, "balance": balance, "card": card, "crew": crew, "review": review}
    print("| Command | Encounter | Target | Measured | Time | Peak memory |\n|---|---|---|---|---|---|")
    for name in [name for name in groups if name in sys.argv] or groups:
        for ruleset in [each for each in TARGETS if each in sys.argv] or TARGETS:
            compile_rules(ruleset)
            example = ROOT / f"configs/encounters/{TARGETS[ruleset].example}.yaml"
            even = FOLDER / example.name
            if name in ("card", "crew") and not even.exists():
                command("balance", example, "--target", 0.5, "--out", even)
            for target, measured, done in groups[name](example, even):
                figures = f"{measured} | {done.seconds:.1f} s | {done.megabytes:,.0f} MB"
                print(f"| `{name}` | {example.stem} | {target} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
