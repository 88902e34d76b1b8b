"""Text that comes from the code: narrated playthroughs, and tables in the docs. `make regenerate` rewrites it."""

import re
from pathlib import Path

import gymnasium

import vehenv
from vehenv.engine import observations
from vehenv.files.options import choices_of, described_options
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_app.catalogue import catalogue
from vehenv_app.reports.text import battle_report
from vehenv_training.schema import PpoSpec

AIRSHIP = get_ruleset("airship")
PLAYTHROUGHS = {
    "airship-duel": ("airship/duel", "drilled", "raider", 1),
    "airship-shard-reach": ("configs/encounters/shard-reach.yaml", "reckless", "cautious", 2),
    "airship-blockade": ("airship/blockade", "drilled", "random", 3),
}


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def code(*names):
    return ", ".join(f"`{name}`" for name in names)


def agents():
    return table(["Name", "What it is"], [(code(row["id"]), row["about"]) for row in catalogue("agents")["agents"]])


def facts():
    kinds = {"Of an order": AIRSHIP.terms.order_facts, "Of the situation": AIRSHIP.terms.situation_facts}
    return "\n".join(
        table([kind, "Meaning", "Scale"], [(code(fact.id), fact.text, fact.scale) for fact in listed])
        for kind, listed in kinds.items()
    )


def numeric_options():
    options = described_options(AIRSHIP.options)
    rows = [
        (code(row["id"]), row["rule"], row["default"], row["about"])
        for row in catalogue("options")["options"]
        if row["id"] != "banned"
        and not choices_of(AIRSHIP.options, row["id"])
        and not isinstance(options[row["id"]].default, bool)
    ]
    return table(["Option", "Rule", "Default", "Sets"], rows)


def ppo():
    scheduled = ("learning_rate", "clip_range", "clip_range_vf", "ent_coef")
    rows = [
        (code(key) + " *" * (key in scheduled), code(str(value).replace("'", "")) if value is not None else "none")
        for key, value in PpoSpec().model_dump(mode="json", warnings=False).items()
    ]
    return table(["Key", "Default"], rows)


def columns():
    own = AIRSHIP.columns
    rows = [
        (
            "none",
            code(
                *(f"seat.{duty.id}" for duty in AIRSHIP.terms.duties),
                *observations.BATTLE_COLUMNS,
                *(f"is_{role.id}" for role in AIRSHIP.terms.roles),
            ),
        ),
        (code("own.", "allyN.", "enemyN."), code(*observations.SHIP_COLUMNS, *own.ship)),
        (code("allyN.", "enemyN."), code(*observations.BEARING_COLUMNS)),
        (f"a ship's {code('hardpointN.')}", code(*own.hardpoint)),
        (code("own.crewN."), code(*observations.MEMBER_COLUMNS, *own.member)),
    ]
    return table(["Prefix", "Columns"], rows)


def sizes():
    envs = {mode: gymnasium.make("vehenv/Airship-v0", actions=mode) for mode in ("seat", "joint", "menu")}
    rows = [(code(mode), env.observation_space.shape[0], code(env.action_space)) for mode, env in envs.items()]
    return table(["On the duel", "Columns", "Action space"], rows)


TABLES = {make.__name__.replace("_", "-"): make for make in (agents, facts, numeric_options, ppo, columns, sizes)}


def generated_files():
    for name, (encounter, players, enemies, seed) in PLAYTHROUGHS.items():
        yield (
            Path(f"tests/playthroughs/{name}.txt"),
            battle_report(vehenv.fight(encounter, players, enemies, seed), {}) + "\n",
        )
    for page in sorted(Path("docs").rglob("*.md")):
        block = r"(<!-- ([a-z-]+) -->\n).*?(<!-- end -->)"
        yield (
            page,
            re.sub(block, lambda found: found[1] + TABLES[found[2]]() + found[3], page.read_text("utf-8"), flags=re.S),
        )


if __name__ == "__main__":
    for path, text in generated_files():
        path.write_text(text, "utf-8")
