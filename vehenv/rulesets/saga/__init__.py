"""The saga ruleset: docs/rules/saga.md."""

from vehenv.engine import facts as common_facts
from vehenv.engine import situation as common_situation
from vehenv.engine import vocabulary as common
from vehenv.engine.state import Duty
from vehenv.files.playbook import Terms
from vehenv.rulesets.ruleset import Columns, Ruleset
from vehenv.rulesets.saga import facts, menu, observations, situation, vocabulary  # noqa: F401 (they hold hooks)
from vehenv.rulesets.saga.generator import generate
from vehenv.rulesets.saga.options import Options
from vehenv.rulesets.saga.outfit import STOCK, outfit
from vehenv.rulesets.saga.rulings import SETTINGS, settle, wear
from vehenv.rulesets.saga.schema import ROLE_ALIASES, ShipSpec
from vehenv.rulesets.saga.state import POST_NAMES, Power, Role, Scale, State
from vehenv.rulesets.saga.stations import repair
from vehenv.rulesets.saga.view import FIGURES, names_of_guns, view_ship

__all__ = ["RULESET"]

_STATIONS = [power.id for power in Power]

RULESET = Ruleset(
    name="saga",
    state=State,
    options=Options,
    terms=Terms(
        verbs=(*common.Verb, *vocabulary.Verb),
        order_facts=(*common_facts.Fact, *facts.Fact),
        situation_facts=(*common_situation.Situation, *situation.Situation),
        roles=tuple(Role),
        role_verbs=vocabulary.ROLE_VERBS,
        role_aliases=ROLE_ALIASES,
        choices={"role": POST_NAMES, "source": _STATIONS, "to": _STATIONS},
        duties=tuple(duty for duty in Duty if duty.in_v0),
        estimates=(*facts.ESTIMATES, *situation.ESTIMATES),
    ),
    refusals=(*common.Refusal, *vocabulary.Refusal),
    events=(*common.Event, *vocabulary.Event),
    labels=(*common.Label, *vocabulary.Label),
    ship_spec=ShipSpec,
    outfit=outfit,
    view_ship=view_ship,
    names_for=names_of_guns,
    generate=generate,
    settings=SETTINGS,
    settle=settle,
    wear=wear,
    creature={"size": "huge", "dexterity": "0", "crew": ["pilot"]},
    stock=STOCK,
    pilot_role=Role.PILOT,
    prompts=vocabulary.PROMPTS,
    columns=Columns(observations.SHIP_COLUMNS, observations.WEAPON_COLUMNS, observations.MEMBER_COLUMNS),
    figures=FIGURES,
    reflexive_verbs=(vocabulary.Verb.EVALUATE,),
    scales=[scale.id for scale in Scale],
    downtime={"repair": repair},
)
