"""`fight`, `replay`, `party`, `match` and `ladder`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from vehenv_app.cli.flags import (
    AGENT,
    EncounterName,
    Enemies,
    Force,
    HouseRules,
    IdleSeed,
    Json,
    Players,
    Plugins,
    Report,
    RulesetName,
    RulesFile,
    Seed,
    Table,
    Threads,
    battle_count,
    claim,
    prepare,
)
from vehenv_app.cli.terminal import progress_bar, say, say_json, tell, warn, write_page

if TYPE_CHECKING:
    from vehenv import Battle

Fixed = Annotated[str | None, typer.Option(metavar="E", help="Play this, not generated fleets.")]
Brief = Annotated[bool, typer.Option("--brief", help="Tell each round in a few sentences, to be read aloud.")]
_NO_BATTLES = "give --ruleset for generated fleets, or --encounter"


def _report(battle: Battle, as_json: bool, agents: dict[str, str], is_brief: bool) -> None:
    from vehenv import brief
    from vehenv_app.reports.text import battle_report

    if not as_json:
        say(battle_report(battle, agents, is_brief))
        return
    view = battle.view()
    result: dict[str, Any] = {"winner": view["winner"], "rounds": view["round"], "seed": battle.seed}
    result |= {"ending": view["ending"]} | ({"brief": brief(battle.encounter, battle.log)} if is_brief else {})
    say_json(result | {"agents": agents, "ships": view["ships"], "log": [event.text for event in battle.log]})


def fight(
    encounter: EncounterName,
    players: Players = None,
    enemies: Enemies = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the battle, for `vehenv replay`.")] = None,
    force: Force = False,
    seed: Seed = None,
    option: HouseRules = None,
    rules: RulesFile = None,
    plugin: Plugins = None,
    as_json: Json = False,
    brief: Brief = False,
) -> None:
    """Play one narrated battle.

    Unless the encounter or a flag says otherwise, `drilled` crews the players and `ace` the enemies.

    Example: vehenv fight airship/duel --enemies reckless --seed 7
    """
    import vehenv
    from vehenv.crews.fights import crew_warnings, crews_for, play_out

    claim(force, save)
    loaded = vehenv.load_encounter(encounter, prepare(option, rules, plugin))
    loaded.ruleset.play_at_once()
    crews = crews_for(loaded, players, enemies)
    for problem in (*loaded.warnings, *crew_warnings(loaded, crews)):
        warn(f"warning: {problem}")
    battle = play_out(vehenv.Battle(loaded, seed), crews)
    if save:
        from vehenv_app.saved_crews import save_with_crews

        save_with_crews(battle, crews, save)
    _report(battle, as_json, {ship: agent.name for ship, agent in crews.items()}, brief)


def replay(
    save: Annotated[Path, typer.Argument(help="A file from `fight --save` or `Battle.save`.")],
    as_json: Json = False,
    seed: IdleSeed = None,
    brief: Brief = False,
) -> None:
    """Retell a saved battle.

    Example: vehenv replay friday.json
    """
    from vehenv import Battle

    _report(Battle.load(save), as_json, {}, brief)


def party(
    save: Annotated[Path, typer.Argument(help="A battle saved by the table, `fight --save` or `Battle.save`.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write it here, in place of printing it.")] = None,
    force: Force = False,
) -> None:
    """Write the players' ships as a battle left them, for the next encounter's `from`.

    Example: vehenv party friday.json --out party.yaml
    """
    from vehenv import Battle
    from vehenv.files.writing import write_file
    from vehenv_app.reports.aftermath import party_after

    claim(force, out)
    name, text = party_after(Battle.load(save))
    if out:
        write_file(out, text.encode())
    say(f"Wrote {out}: {name}." if out else text.rstrip("\n"))


def match(
    first: Annotated[str, typer.Argument(metavar="AGENT", help=f"The agent that is scored: {AGENT}.")],
    second: Annotated[str, typer.Argument(metavar="OPPONENT", help="Its opponent.")],
    ruleset: RulesetName = None,
    encounter: Fixed = None,
    battles: Annotated[
        int, typer.Option(metavar="N", parser=battle_count, help="Rounded up to an even number.")
    ] = 1000,
    csv: Table = None,
    force: Force = False,
    threads: Threads = None,
    seed: Seed = None,
    option: HouseRules = None,
    rules: RulesFile = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Score one agent against another.

    Each encounter is played twice on the same dice, with sides swapped. A draw counts as half a win.

    Example: vehenv match ace drilled --encounter airship/duel --battles 2000
    """
    if ruleset is None and encounter is None:
        raise typer.BadParameter(_NO_BATTLES)
    from dataclasses import asdict

    import vehenv_agents

    claim(force, csv)
    options = prepare(option, rules, plugin)
    with progress_bar() as report:
        result = vehenv_agents.match(
            first,
            second,
            ruleset=ruleset,
            encounter=encounter,
            battles=battles,
            seed=seed or 0,
            options=options,
            threads=threads,
            progress=lambda played: report("Playing", played / battles, ""),
            csv=csv,
        )
    tally = f"{result.wins:,} won, {result.draws:,} drawn, {result.losses:,} lost"
    lines = (
        f"{result.agents[0]} scores {result.score} against {result.agents[1]}.",
        f"{result.battles:,} battles on {result.scored_on}: {tally}; {result.rounds:.1f} rounds on average.",
    )
    tell(as_json, asdict(result), lines, seed, csv=csv)


def ladder(
    agents: Annotated[list[str], typer.Argument(metavar="AGENT...", help=f"Two or more, each {AGENT}.")],
    ruleset: RulesetName = None,
    encounter: Fixed = None,
    battles: Annotated[int, typer.Option(metavar="N", parser=battle_count, help="For each two agents.")] = 1000,
    report: Report = None,
    force: Force = False,
    threads: Threads = None,
    seed: Seed = None,
    option: HouseRules = None,
    rules: RulesFile = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Rate agents by a match between each two, and point out cycles.

    Example: vehenv ladder ace drilled raider rookie --encounter airship/duel --report ladder.html
    """
    if ruleset is None and encounter is None:
        raise typer.BadParameter(_NO_BATTLES)
    import vehenv_agents
    from vehenv_app.reports.pages import ladder_page
    from vehenv_app.reports.research import ladder_lines

    claim(force, report)
    options = prepare(option, rules, plugin)
    with progress_bar() as progress:
        shared: dict[str, Any] = {"seed": seed or 0, "options": options, "threads": threads, "progress": progress}
        result = vehenv_agents.ladder(agents, ruleset=ruleset, encounter=encounter, battles=battles, **shared)
    write_page(report, ladder_page(result))
    tell(as_json, result.as_json(), ladder_lines(result), seed, report=report)
