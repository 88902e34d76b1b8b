"""The starship ruleset: docs/rules/starship.md."""

from vehenv.engine import facts as common_facts
from vehenv.engine import situation as common_situation
from vehenv.engine import vocabulary as common
from vehenv.engine.state import Duty, Stance
from vehenv.files.playbook import Terms
from vehenv.rulesets.ruleset import Columns, Ruleset
from vehenv.rulesets.starship import vocabulary
from vehenv.rulesets.starship.deciding import facts, menu, observations, situation  # noqa: F401 (they hold hooks)
from vehenv.rulesets.starship.deciding.forecasts import ESTIMATES, Fact
from vehenv.rulesets.starship.downtime import TASKS
from vehenv.rulesets.starship.flying.hiding import refuse_cover
from vehenv.rulesets.starship.loading.generator import generate
from vehenv.rulesets.starship.loading.outfit import STOCK, feet_per_square, outfit
from vehenv.rulesets.starship.loading.schema import ROLE_ALIASES, ShipSpec
from vehenv.rulesets.starship.options import Options
from vehenv.rulesets.starship.rulings import SETTINGS, settle, wear
from vehenv.rulesets.starship.state import (
    MAX_RUN_SHOTS,
    MAX_TASK_ROUNDS,
    MAX_WING,
    STAFFED_ROLES,
    Haste,
    Role,
    Scale,
    State,
)
from vehenv.rulesets.starship.view import FIGURES, area_of, view_ship
from vehenv.rulesets.starship.vocabulary import Verb

__all__ = ["RULESET"]

RULESET = Ruleset(
    name="starship",
    state=State,
    options=Options,
    terms=Terms(
        verbs=(*common.Verb, *Verb),
        order_facts=(*common_facts.Fact, *Fact),
        situation_facts=(*common_situation.Situation, *situation.Situation),
        roles=tuple(Role),
        role_verbs=vocabulary.ROLE_VERBS,
        role_aliases=ROLE_ALIASES,
        choices={"mode": [haste.id for haste in Haste], "role": [role.id for role in STAFFED_ROLES]},
        counts={Verb.ATTACK_RUN: range(1, MAX_RUN_SHOTS + 1), Verb.ALLOCATE: range(MAX_TASK_ROUNDS)},
        stances=tuple(Stance),
        duties=tuple(duty for duty in Duty if duty.in_v0),
        estimates=(*ESTIMATES, *situation.ESTIMATES),
    ),
    refusals=(*common.Refusal, *vocabulary.Refusal),
    events=(*common.Event, *vocabulary.Event),
    labels=(*common.Label, *vocabulary.Label),
    ship_spec=ShipSpec,
    outfit=outfit,
    view_ship=view_ship,
    area_of=area_of,
    generate=generate,
    settings=SETTINGS,
    settle=settle,
    wear=wear,
    creature={
        "size": "huge",
        "hardness": "0",
        "agility": "0",
        "dexterity": "0",
        "damage_threshold": "900",
        "crew": ["operator"],
    },
    has_own_threshold=True,
    feet_per_square=feet_per_square,
    stock=STOCK,
    pilot_role=Role.OPERATOR,
    prompts=vocabulary.PROMPTS,
    columns=Columns(observations.SHIP_COLUMNS, observations.WEAPON_COLUMNS, observations.MEMBER_COLUMNS),
    figures=FIGURES,
    scales=[scale.id for scale in Scale],
    largest_group=MAX_WING,
    downtime=TASKS,
    refuse_hiding=refuse_cover,
)
