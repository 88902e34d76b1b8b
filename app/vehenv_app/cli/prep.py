"""`rate`, `balance`, `crew`, `card` and `review`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

from vehenv_app.cli.flags import (
    EncounterName,
    Enemies,
    Force,
    HouseRules,
    Json,
    Players,
    Plugins,
    Report,
    RulesFile,
    Seed,
    Threads,
    battle_count,
    claim,
    prepare,
    web_page,
)
from vehenv_app.cli.terminal import progress_bar, tell, write_page

Out = Annotated[Path, typer.Option(metavar="FILE", help="The new encounter file.")]
Effort = Annotated[float, typer.Option(metavar="X", help="2 takes about twice as long, and 0.2 is a quick look.")]


def rate(
    encounter: EncounterName,
    players: Players = None,
    enemies: Enemies = None,
    battles: Annotated[
        int | None, typer.Option(metavar="N", parser=battle_count, help="Default: 10,000, or 2,000 with a network.")
    ] = None,
    report: Report = None,
    force: Force = False,
    threads: Threads = None,
    seed: Seed = None,
    option: HouseRules = None,
    rules: RulesFile = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Find the odds of an encounter, and what it costs the party.

    A careless, a careful and an expert party are all rated, unless --players names one and there is no --report.

    Example: vehenv rate airship/duel --report odds.html
    """
    import vehenv_agents
    from vehenv_app.reports.prep import rating_lines

    claim(force, report)
    options, compare = prepare(option, rules, plugin), players is None or report is not None
    with progress_bar() as progress:
        shared: dict[str, Any] = {"seed": seed or 0, "options": options, "threads": threads, "progress": progress}
        rating = vehenv_agents.rate(encounter, players, enemies, battles=battles, compare=compare, **shared)
    if report:
        from vehenv_app.reports.pages import rating_page

        write_page(report, rating_page(rating))
    tell(as_json, rating.as_json(), rating_lines(rating), seed, report=report)


def balance(
    encounter: EncounterName,
    target: Annotated[
        str,
        typer.Option(
            metavar="P|WORD",
            help="The players' chance of winning; or trivial, easy, medium, hard, deadly, overwhelming.",
        ),
    ],
    out: Out,
    players: Players = None,
    enemies: Enemies = None,
    lock: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT", help="Leave this alone: count, tier, loadout, hp, waves, thresholds, objectives, or a ship."
        ),
    ] = None,
    rounds: Annotated[
        str | None, typer.Option(metavar="A-B", help="The mean length that you want. Default: about as it is.")
    ] = None,
    way: Annotated[
        int | None, typer.Option(min=1, max=3, metavar="N", help="Which way to write. With 1, no others are sought.")
    ] = None,
    force: Force = False,
    threads: Threads = None,
    seed: Seed = None,
    option: HouseRules = None,
    rules: RulesFile = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Change the enemies as little as will give the odds that you want.

    Up to three ways are shown, and the first is written. To write another, repeat the command with --way and --force.

    The new file keeps your comments, and names the agents that were assumed. If the target is out of reach, it holds
    the nearest that was found.

    Example: vehenv balance airship/duel --target hard --lock count --out friday.yaml
    """
    import vehenv_agents
    from vehenv_app.reports.prep import balanced_lines

    claim(force, out)
    options = prepare(option, rules, plugin)
    with progress_bar() as progress:
        shared: dict[str, Any] = {"seed": seed or 0, "options": options, "threads": threads, "progress": progress}
        shared |= {"lock": lock or (), "rounds": rounds} | ({"ways": 1} if way == 1 else {})
        result = vehenv_agents.balance(encounter, target, players, enemies, **shared).choose(way or 1)
    result.write(out)
    hint = ["", "To write another way, repeat the command with --way N --force."] * (len(result.ways) > 1)
    tell(as_json, result.as_json(), [*balanced_lines(result), *hint], seed, out=out)


def crew(
    encounter: EncounterName,
    out: Out,
    style: Annotated[str | None, typer.Option(metavar="NAME", help="For all; see `vehenv list styles`.")] = None,
    strength: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="rookie, drilled or ace. Default: that of the file's enemies.")
    ] = None,
    effort: Effort = 1,
    force: Force = False,
    threads: Threads = None,
    seed: Seed = None,
    option: HouseRules = None,
    rules: RulesFile = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Give each enemy ship a named crew with a character of its own.

    Each gets a temperament, a signature tactic, a habit to punish, and a playbook. The balance is kept.
    Each --seed gives others.

    Example: vehenv crew airship/duel --seed 3 --out friday.yaml
    """
    import vehenv_agents
    from vehenv_app.reports.prep import crews_lines

    claim(force, out)
    options = prepare(option, rules, plugin)
    with progress_bar() as progress:
        shared: dict[str, Any] = {"seed": seed or 0, "options": options, "threads": threads, "progress": progress}
        result = vehenv_agents.crew(encounter, style=style, strength=strength, effort=effort, **shared)
    result.write(out)
    tell(as_json, result.as_json(), crews_lines(result), seed, out=out)


def card(
    encounter: EncounterName,
    out: Annotated[
        Path, typer.Option(metavar="FILE", callback=web_page, help="The page to print. Its playbook goes beside it.")
    ],
    effort: Effort = 1,
    force: Force = False,
    threads: Threads = None,
    seed: Seed = None,
    option: HouseRules = None,
    rules: RulesFile = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Boil `ace` down to a printable card of if-then lines for each kind of enemy ship.

    With --out card.html, the same lines are written as the playbook card.playbook.yaml.

    Example: vehenv card airship/duel --out card.html
    """
    import vehenv_agents
    from vehenv_app.reports.pages import card_page
    from vehenv_app.reports.prep import card_lines

    playbook = out.parent / f"{out.stem}.playbook.yaml"
    claim(force, out, playbook)
    options = prepare(option, rules, plugin)
    with progress_bar() as progress:
        result = vehenv_agents.card(
            encounter, effort=effort, seed=seed or 0, options=options, threads=threads, progress=progress
        )
    result.write_playbook(playbook)
    write_page(out, card_page(result))
    tell(as_json, result.as_json(), card_lines(result), seed, out=out, playbook=playbook)


def review(
    save: Annotated[Path, typer.Argument(help="A file from the table, `fight --save` or `Battle.save`.")],
    players: Annotated[
        str | None, typer.Option(metavar="AGENT", help="How the players play: careless, careful, expert or an agent.")
    ] = None,
    enemies: Enemies = None,
    report: Report = None,
    effort: Effort = 1,
    force: Force = False,
    threads: Threads = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Find a battle's costliest orders, and how much of its result was dice.

    The odds assume the crews that the save names, or else a careful party and `ace`.

    Example: vehenv review friday.json --report review.html
    """
    import vehenv_agents
    from vehenv_app.reports.pages import review_page
    from vehenv_app.reports.prep import review_lines
    from vehenv_app.saved_crews import load_with_crews

    claim(force, report)
    battle, crews = load_with_crews(save, players, enemies)
    with progress_bar() as progress:
        result = vehenv_agents.review(
            battle, effort=effort, seed=seed or 0, threads=threads, progress=progress, crews=crews
        )
    write_page(report, review_page(result))
    tell(as_json, result.as_json(), review_lines(result), seed, report=report)
