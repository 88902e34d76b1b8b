"""`make bench`: every target beside its baseline. Each is measured in a process of its own, for its peak memory.

Give the names of some groups or rulesets to run only those: `python -m benchmarks.targets envs startup saga`.
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

ROOT = Path(__file__).parent.parent
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Targets(NamedTuple):
    example: str
    vector: int
    duel: int
    scorer: int
    megabytes: int
    compiling: int
    mlp: int = 0


TARGETS = {
    "airship": Targets("shard-reach", vector=19, duel=6, scorer=15, megabytes=1500, compiling=90, mlp=20),
    "saga": Targets("blockade-run", vector=8, duel=15, scorer=6, megabytes=2000, compiling=180),
    "starship": Targets("strike-on-the-frigate", vector=8, duel=15, scorer=6, megabytes=2000, compiling=180),
}


class Run(NamedTuple):
    output: str
    seconds: float
    megabytes: float

    @property
    def data(self) -> Any:
        return json.loads(self.output)


class Row(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool
    megabytes: float


def run(*arguments: str, one_core: bool = True, **environment: str) -> Run:
    """Run a module of ours."""

    def pin() -> None:
        if one_core and hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    started = perf_counter()
    with tempfile.TemporaryFile("w+") as errors:
        command, variables = [sys.executable, "-m", *arguments], os.environ | ONE_THREAD | environment
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, env=variables, preexec_fn=pin)
        assert process.stdout is not None
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(errors.read())
    return Run(output, perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def fight(ruleset: str, **environment: str) -> Run:
    example = ROOT / f"configs/encounters/{TARGETS[ruleset].example}.yaml"
    return run("vehenv_app", "fight", str(example), "--seed", "1", "--json", one_core=True, **environment)


def compile_rules(ruleset: str, **environment: str) -> Run:
    """If need be. `fight` would play without."""
    arguments = ("match", "drilled", "drilled", "--encounter", f"{ruleset}/duel", "--battles", "2")
    return run("vehenv_app", *arguments, one_core=True, **environment)


def envs(ruleset: str) -> Iterator[Row]:
    for name, what, least in (
        ("vector", "Vector env, 512 duels", TARGETS[ruleset].vector),
        ("single", "Single env", 0.5),
    ):
        result = run("benchmarks.speed", name, ruleset)
        rate, baseline, ratio = result.data.values()
        measured = f"{ratio:.2f} x CartPole ({rate:,.0f} against {baseline:,.0f} steps/s)"
        yield Row(what, measured, f">= {least} x", ratio >= least, result.megabytes)


def battles(ruleset: str) -> Iterator[Row]:
    result = run("benchmarks.speed", "duels", ruleset)
    rate, baseline, ratio = result.data.values()
    measured = f"{1 / ratio:.2f} CartPole steps ({rate:,.0f} battles/s, {baseline:,.0f} steps/s)"
    most = TARGETS[ruleset].duel
    yield Row("One drilled duel", measured, f"<= {most} steps", 1 / ratio <= most, result.megabytes)
    result = run("benchmarks.speed", "threads", ruleset, one_core=False)
    rate, baseline, ratio = result.data.values()
    measured = f"{ratio:.2f} x one thread ({rate:,.0f} against {baseline:,.0f} battles/s)"
    yield Row("Duels on two threads", measured, ">= 1.8 x", ratio >= 1.8, result.megabytes)


def ratios(ruleset: str) -> Iterator[Row]:
    least_against_pgx = 1.0 if ruleset == "airship" else 0.75
    for name, what, least in (
        *[("against_pgx", "Vector env against pgx's connect_four", least_against_pgx)] * bool(find_spec("pgx")),
        ("env_threads", "Vector env on two threads against one", 1.7),
        ("many_envs_threads", "The same with 8,192 envs", 1.7),
        ("v1", "v1's vector env against v0's in menu mode", 0.5),
        ("generated", "match --ruleset against its battles loaded, drilled v drilled", 0.5),
        ("generated_ace", "The same, ace v drilled", 0.5),
    ):
        result = run("benchmarks.speed", name, ruleset, one_core=not name.endswith("threads"))
        rate, baseline, ratio = result.data.values()
        measured = f"{ratio:.2f} x ({rate:,.0f} against {baseline:,.0f} a second)"
        yield Row(what, measured, f">= {least} x", ratio >= least, result.megabytes)
    for name, what, most in (
        ("ace_1", "An ace-1 battle in drilled ones, three a side", 5),
        ("ace", "The same for ace", 8),
    ):
        result = run("benchmarks.speed", name, ruleset)
        rate, baseline, ratio = result.data.values()
        measured = f"{ratio:.1f} x ({baseline:,.0f} against {rate:,.0f} battles/s)"
        yield Row(what, measured, f"<= {most} x", ratio <= most, result.megabytes)


def scaling(ruleset: str) -> Iterator[Row]:
    for name, what, factor, most in (
        ("envs", "5,120 envs against 512", 10, 11),
        ("battles", "40,960 duels against 4,096", 10, 11),
        ("orders", "A save of 1,000 orders against 100", 10, 11),
        ("ships", "A step with 16 ships against 2", 1, 8),
    ):
        result = run("benchmarks.speed", name, ruleset)
        cost = factor * result.data["ratio"]
        yield Row(what, f"{cost:.1f} x the time", f"<= {most} x", cost <= most, result.megabytes)
    match = ("vehenv_app", "match", "drilled", "drilled", "--encounter", f"{ruleset}/duel", "--threads", "1")
    few, many = (run(*match, "--battles", str(battles)).megabytes for battles in (20_000, 200_000))
    yield Row("200,000 duels against 20,000", f"{many / few:.2f} x the memory", "<= 1.05 x", many <= few * 1.05, many)


def training(ruleset: str) -> Iterator[Row]:
    """The PPO stage of `ace-1`'s training, cut short: its pool, opponents, network and PPO settings."""
    short = ["steps=6e5", "evaluation={times: 1, battles: 100, final_battles: 100}"]
    flat = ["policy=mlp", "actions=seat", f"encounters={ruleset}/duel"]
    config, most = ROOT / f"configs/training/ace-1/ppo-aces/{ruleset}.yaml", TARGETS[ruleset].megabytes
    for name, settings, least in (
        ("scorer", short, TARGETS[ruleset].scorer),
        ("mlp", short + flat, TARGETS[ruleset].mlp),
    ):
        if not least:
            continue
        baseline = run("benchmarks.speed", "ppo", ruleset).data["rate"]
        with tempfile.TemporaryDirectory() as folder:
            flags = [flag for setting in settings for flag in ("--set", setting)]
            result = run("vehenv_app", "train", str(config), "--out", folder, "--json", *flags)
        rate = result.data["steps_per_second"]
        measured = f"{rate / baseline:.1f} x default PPO ({rate:,.0f} against {baseline:,.0f} steps/s)"
        met = rate / baseline >= least and result.megabytes < most
        yield Row(f"Training, {name}", measured, f">= {least} x, < {most:,} MB", met, result.megabytes)


def startup(ruleset: str) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        first = compile_rules(ruleset, VEHENV_CACHE=cache)
        later = [fight(ruleset, VEHENV_CACHE=cache) for _ in range(5)]
        compiled = [folder.name.partition("-")[0] for folder in Path(cache).iterdir()]
    most, measured = TARGETS[ruleset].compiling, f"{first.seconds:.1f} s, for {' and '.join(compiled)}"
    met = first.seconds < most and compiled == [ruleset]
    yield Row("The first compile", measured, f"< {most} s, for no other", met, first.megabytes)
    seconds, megabytes = statistics.median(each.seconds for each in later), max(each.megabytes for each in later)
    yield Row("Later fights", f"{seconds:.2f} s", "< 3 s, < 400 MB", seconds < 3 and megabytes < 400, megabytes)
    helps = [run("vehenv_app", "--help") for _ in range(5)]
    seconds = statistics.median(each.seconds for each in helps)
    yield Row("--help", f"{seconds:.2f} s", "< 0.5 s", seconds < 0.5, helps[0].megabytes)


def strength(ruleset: str) -> Iterator[Row]:
    others = [("ace", other, 0.5001, 1.0) for other in ("rookie", "reckless", "cautious", "raider")]
    pairs = [("drilled", "random", 0.9, 1.0), ("rookie", "drilled", 0.2, 0.4), *others]
    for first, second, low, high in pairs:
        result = run("vehenv_app", "match", first, second, "--ruleset", ruleset, "--battles", "4000", "--json")
        score = result.data["score"]
        measured = f"{score['value']:.3f} ({score['low']:.3f} to {score['high']:.3f}; 4,000 battles)"
        target = f"{low:.2f} to {high:.2f}" if high < 1 else "> 0.50" if round(low, 2) == 0.5 else f">= {low:.2f}"
        yield Row(f"{first} against {second}", measured, target, low <= score["value"] <= high, result.megabytes)


def main() -> None:
    groups = {group.__name__: group for group in (envs, battles, ratios, scaling, training, startup, strength)}
    if unknown := set(sys.argv[1:]) - {*groups, *TARGETS}:
        sys.exit(f"no such group or ruleset: {', '.join(unknown)}")
    for ruleset in [name for name in TARGETS if name in sys.argv] or TARGETS:
        compile_rules(ruleset)
        print(f"\n| {ruleset} | Measured | Target | Met | Peak memory |\n|---|---|---|---|---|")
        for name in [name for name in groups if name in sys.argv] or groups:
            for row in groups[name](ruleset):
                verdict = "yes" if row.met else "NO"
                print(
                    f"| {row.what} | {row.measured} | {row.target} | {verdict} | {row.megabytes:,.0f} MB |", flush=True
                )


if __name__ == "__main__":
    main()
