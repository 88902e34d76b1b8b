"""`python -m benchmarks.research [league] [sweep] [RULESET...]`: a league's cost, and a second worker's gain."""

from __future__ import annotations

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.targets import ROOT, TARGETS, Run, compile_rules, run


def _command(name: str, config: str, *settings: str, workers: int | None = None) -> Run:
    flags = [flag for setting in settings for flag in ("--set", setting)] + ["--workers", str(workers)] * bool(workers)
    with tempfile.TemporaryDirectory() as folder:
        path = str(ROOT / f"configs/training/{config}.yaml")
        return run("vehenv_app", name, path, "--out", str(Path(folder)), "--json", *flags, one_core=not workers)


def league(ruleset: str) -> str:
    """The example league, cut short, beside the same config without its league."""
    short = (f"ruleset={ruleset}", "steps=6e5", "evaluation={times: 3, battles: 20, final_battles: 20}")
    alone = _command("train", "league", *short, "league=no")
    together = _command("train", "league", *short, "league={exploiters: 1, battles: 20}")
    slow, quick = (each.data["steps_per_second"] for each in (together, alone))
    return f"{slow / quick:.2f} x ({slow:,.0f} against {quick:,.0f} steps/s), {together.megabytes:,.0f} MB"


def sweep() -> str:
    short = (f"grid={json.dumps({'actions': ['seat']})}", "seeds=4", "ship_turns=2e4", "evaluation.times=1")
    one, two = (_command("sweep", "ablation", *short, workers=workers).seconds for workers in (1, 2))
    return f"{one / two:.2f} x ({two:.0f} against {one:.0f} s)"


def main() -> None:
    groups = [name for name in ("league", "sweep") if name in sys.argv] or ["league", "sweep"]
    for ruleset in [name for name in TARGETS if name in sys.argv] or TARGETS:
        compile_rules(ruleset)
        if "league" in groups:
            print(f"| League training, {ruleset} (>= 0.5 x, < 2,000 MB) | {league(ruleset)} |", flush=True)
    if "sweep" in groups:
        print(f"| A sweep on two workers (>= 1.7 x) | {sweep()} |")


if __name__ == "__main__":
    main()
