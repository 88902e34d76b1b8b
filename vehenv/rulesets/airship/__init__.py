"""The airship ruleset: docs/rules/airship.md."""

from pathlib import Path

from vehenv.engine import facts as common_facts
from vehenv.engine import situation
from vehenv.engine import vocabulary as common
from vehenv.files.playbook import Terms
from vehenv.rulesets.airship import actions, facts, menu, observations, vocabulary  # noqa: F401 (they hold hooks)
from vehenv.rulesets.airship.generator import generate
from vehenv.rulesets.airship.options import Options
from vehenv.rulesets.airship.outfit import outfit
from vehenv.rulesets.airship.rulings import SETTINGS, settle, wear
from vehenv.rulesets.airship.schema import ShipSpec
from vehenv.rulesets.airship.state import Module, RallyMode, Role, State
from vehenv.rulesets.airship.view import view_ship
from vehenv.rulesets.ruleset import Columns, Ruleset

__all__ = ["RULESET"]

RULESET = Ruleset(
    name="airship",
    state=State,
    options=Options,
    terms=Terms(
        verbs=(*common.Verb, *vocabulary.Verb),
        order_facts=(*common_facts.Fact, *facts.Fact),
        situation_facts=(*situation.Situation, *facts.Situation),
        roles=tuple(Role),
        role_verbs=vocabulary.ROLE_VERBS,
        choices={"mode": [mode.id for mode in RallyMode]},
        hardpoint_kinds=tuple(Module),
        estimates=facts.ESTIMATES,
    ),
    refusals=(*common.Refusal, *vocabulary.Refusal),
    events=(*common.Event, *vocabulary.Event),
    labels=(*common.Label, *vocabulary.Label),
    prompts=vocabulary.PROMPTS,
    pilot_role=Role.PILOT,
    aimed_verbs=(vocabulary.Verb.CALLED_SHOT, vocabulary.Verb.CRITICAL_CHECK),
    columns=Columns(observations.SHIP_COLUMNS, observations.HARDPOINT_COLUMNS, observations.MEMBER_COLUMNS),
    ship_spec=ShipSpec,
    outfit=outfit,
    view_ship=view_ship,
    generate=generate,
    settings=SETTINGS,
    settle=settle,
    wear=wear,
    creature={"class": "escort_frigate", "crew": ["pilot"]},
    stock=Path(__file__).parent / "stock",
)
