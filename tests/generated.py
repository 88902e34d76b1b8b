"""Text that comes from the code: playthroughs, schemas, types and the docs' tables. `make regenerate` rewrites it."""

import re
from pathlib import Path

import gymnasium

import vehenv
from tests.page_types import page_types
from tests.shipped import RULESETS
from vehenv.battle.spaces import in_v0
from vehenv.engine.deciding import observations
from vehenv.engine.deciding.columns import (
    AbilityColumn,
    Bearing,
    MemberColumn,
    OrderColumn,
    Plane,
    SceneColumn,
    ShipColumn,
    WeaponColumn,
)
from vehenv.engine.facts import ORDER_ESTIMATES, Fact
from vehenv.engine.situation import SITUATION_ESTIMATES, Situation
from vehenv.files.options import choices_of, described_options
from vehenv.rulesets.ruleset import get_ruleset
from vehenv_app.catalogue import catalogue
from vehenv_app.reports.text import battle_report
from vehenv_app.schemas import schema_files
from vehenv_training.schema import PpoSpec

PLAYTHROUGHS = {
    "airship-duel": ("airship/duel", "drilled", "raider", 1),
    "airship-shard-reach": ("configs/encounters/shard-reach.yaml", "reckless", "cautious", 2),
    "airship-blockade": ("airship/blockade", "drilled", "random", 3),
    "saga-blockade-run": ("configs/encounters/blockade-run.yaml", "drilled", "reckless", 1),
    "saga-canyon-chase": ("saga/canyon_chase", "drilled", "random", 2),
    "starship-strike-on-the-frigate": ("configs/encounters/strike-on-the-frigate.yaml", "drilled", "raider", 1),
    "starship-furball": ("starship/furball", "reckless", "random", 2),
}


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def code(*names):
    return ", ".join(f"`{name}`" for name in names)


def agents(ruleset):
    rows = [(code(row["id"]), row["about"]) for row in catalogue("agents", ruleset)["agents"]]
    return table(["Name", "What it is"], rows)


def facts(ruleset=None):
    """Those that every ruleset has, or one's own."""
    kinds = {"Of an order": tuple(Fact), "Of the situation": tuple(Situation)}
    if ruleset:
        terms = get_ruleset(ruleset).terms
        kinds = dict(zip(kinds, (terms.order_facts[len(Fact) :], terms.situation_facts[len(Situation) :]), strict=True))
    return "\n".join(
        table([kind, "Meaning", "Scale"], [(code(fact.id), fact.text, fact.scale) for fact in listed])
        for kind, listed in kinds.items()
    )


def numeric_options(ruleset):
    declared = get_ruleset(ruleset).options
    rows = [
        (code(row["id"]), row["rule"], row["default"], row["about"])
        for row in catalogue("options", ruleset)["options"]
        if row["id"] != "banned"
        and not choices_of(declared, row["id"])
        and not isinstance(described_options(declared)[row["id"]].default, bool)
    ]
    return table(["Option", "Rule", "Default", "Sets"], rows)


def ppo():
    scheduled = ("learning_rate", "clip_range", "clip_range_vf", "ent_coef")
    rows = [
        (code(key) + " *" * (key in scheduled), code(str(value).replace("'", "")) if value is not None else "none")
        for key, value in PpoSpec().model_dump(mode="json", warnings=False).items()
    ]
    return table(["Key", "Default"], rows)


def columns(ruleset=None):
    """Those that every ruleset has, or one's own."""
    if ruleset is None:
        rows = [
            ("none", code(*observations.BATTLE_COLUMNS)),
            (code("own.", "allyN.", "enemyN."), code(*in_v0(ShipColumn))),
            (code("allyN.", "enemyN."), code(*in_v0(Bearing))),
            (code("own.crewN."), code(*in_v0(MemberColumn))),
        ]
    else:
        own, terms = get_ruleset(ruleset).columns, get_ruleset(ruleset).terms
        rows = [
            ("none", code(*(f"seat.{duty.id}" for duty in terms.duties), *(f"is_{role.id}" for role in terms.roles))),
            (code("own.", "allyN.", "enemyN."), code(*own.ship)),
            (f"a ship's {code('hardpointN.')}", code(*own.hardpoint)),
            (code("own.crewN."), code(*own.member)),
        ]
    return table(["Prefix", "Columns"], rows)


def sizes():
    envs = {
        f"{ruleset}, {code(mode)}": gymnasium.make(f"vehenv/{ruleset.title()}-v0", actions=mode)
        for ruleset in RULESETS
        for mode in ("seat", "joint", "menu")
    }
    rows = [
        (name, env.observation_space.shape[0], code(" ".join(str(env.action_space).split())))
        for name, env in envs.items()
    ]
    return table(["On the duel", "Columns", "Action space"], rows)


def shapes():
    spaces = [gymnasium.make(f"vehenv/{ruleset.title()}-v1").observation_space for ruleset in RULESETS]
    rows = [(code(key), *(space[key].shape for space in spaces)) for key in spaces[0] if not key.endswith("_mask")]
    return table(["Shape of", *RULESETS], rows)


def estimates():
    own = [(ruleset, get_ruleset(ruleset).terms.estimates) for ruleset in RULESETS]
    listed = [("every ruleset", (*ORDER_ESTIMATES, *SITUATION_ESTIMATES)), *own]
    return table(
        ["Of", "Facts that are left out"], [(name, code(*(each.id for each in facts))) for name, facts in listed]
    )


def entity_columns():
    arrays = {
        "situation": SceneColumn,
        "ships": (*Bearing, *ShipColumn),
        "crew": MemberColumn,
        "hardpoints": WeaponColumn,
        "abilities": AbilityColumn,
        "map": Plane,
        "orders": OrderColumn,
    }
    return "\n".join(
        table([f"Of {code(key)}", "Holds"], [(code(each.id), each.text) for each in listed])
        for key, listed in arrays.items()
    )


TABLES = {
    make.__name__.replace("_", "-"): make
    for make in (agents, facts, numeric_options, ppo, columns, sizes, shapes, estimates, entity_columns)
}


def filled(block):
    name, *arguments = block[2].split()
    return block[1] + TABLES[name](*arguments) + block[3]


def generated_files():
    for name, (encounter, players, enemies, seed) in PLAYTHROUGHS.items():
        yield (
            Path(f"tests/playthroughs/{name}.txt"),
            battle_report(vehenv.fight(encounter, players, enemies, seed), {}) + "\n",
        )
    yield from schema_files(Path("schemas"), RULESETS)
    yield Path("app/page_types/server.d.ts"), page_types()
    for page in sorted(Path("docs").rglob("*.md")):
        yield (
            page,
            re.sub(r"(<!-- (?!end)([a-z -]+) -->\n).*?(<!-- end -->)", filled, page.read_text("utf-8"), flags=re.S),
        )


if __name__ == "__main__":
    for path, text in generated_files():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
