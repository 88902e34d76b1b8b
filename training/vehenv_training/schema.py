"""The keys of a training config."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Annotated, Any, Final, Literal, NamedTuple, Self, get_args

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, model_validator

from vehenv.engine.offers import MENU_ROWS
from vehenv.files.source import as_id
from vehenv.files.validation import Format, Spec
from vehenv.files.values import (
    Many,
    Misfit,
    Name,
    Prose,
    Switch,
    one_of,
    parse_choice,
    parse_number,
    parse_switch,
    real,
    whole,
)
from vehenv.rulesets.generator import GeneratorSettings
from vehenv_agents.agent_file import ActionMode, CrewPolicyName
from vehenv_training.policy_registry import BUILT_IN, POLICIES

BUDGETS: Final = ("steps", "ship_turns", "minutes")
Count = Annotated[int, whole(1, 10**12)]
Fraction = Annotated[float, real(0, 1)]


class Schedule(NamedTuple):
    """A value that goes in a straight line from `start` to `end` over the budget."""

    start: float
    end: float

    def __call__(self, remaining: float) -> float:
        return self.end + (self.start - self.end) * max(0.0, remaining)


def _parse_schedule(value: object) -> Schedule:
    """`3e-4`, `{linear: [3e-4, 0]}`, or the RL Zoo's `lin_3e-4`."""
    ends: Any = [value, value]
    if isinstance(value, str) and value.startswith("lin_"):
        ends = [value.removeprefix("lin_"), 0]
    elif isinstance(value, Mapping):
        ends = next(iter(value.values())) if [as_id(str(key)) for key in value] == ["linear"] else None
    if not isinstance(ends, list | tuple) or len(ends) != 2:
        raise Misfit("expected a number, or {linear: [START, END]}")
    schedule = Schedule(*(float(parse_number(end)) for end in ends))
    if min(schedule) < 0 or max(schedule) > 100:
        raise Misfit("must be from 0 to 100")
    return schedule


Scheduled = Annotated[
    Schedule,
    PlainValidator(_parse_schedule),
    PlainSerializer(lambda each: each.start if each.start == each.end else {"linear": list(each)}),
]


def _one_list(value: object) -> object:
    if isinstance(value, Mapping):
        raise Misfit("expected one list of layer widths, such as [64, 64]; `pi` and `vf` cannot be set apart")
    return value


class PolicyArguments(Spec):
    net_arch: Annotated[Many[Annotated[int, whole(1, 4096)]], BeforeValidator(_one_list)] = (64, 64)
    blind: Many[Annotated[str, one_of(("actor", "critic"), "part of the network")]] = ()


class PpoSpec(Spec):
    """SB3's own keyword arguments, and `n_envs`. The defaults suit many cheap envs, and differ from SB3's."""

    n_envs: Annotated[int, whole(1, 8192)] = 256
    n_steps: Annotated[int, whole(1, 65_536)] = 64
    batch_size: Annotated[int, whole(2, 1 << 24)] = 2048
    n_epochs: Annotated[int, whole(1, 1000)] = 1
    learning_rate: Scheduled = Schedule(1.5e-3, 5e-5)
    gamma: Fraction = 1.0
    gae_lambda: Fraction = 0.95
    clip_range: Scheduled = Schedule(0.2, 0.2)
    clip_range_vf: Scheduled | None = None
    normalize_advantage: Switch = True
    ent_coef: Scheduled = Schedule(0.01, 0.0)
    vf_coef: Annotated[float, real(0, 1000)] = 0.5
    max_grad_norm: Annotated[float, real(0, 1e6)] = 0.5
    target_kl: Annotated[float, real(0, 1000)] | None = None
    stats_window_size: Annotated[int, whole(1, 10**6)] = 100
    verbose: Annotated[int, whole(0, 2)] = 0
    policy_kwargs: PolicyArguments = Field(default_factory=PolicyArguments)


JOINT_DEFAULTS: Final = {
    "n_envs": 128,
    "n_steps": 8,
    "batch_size": 512,
    "n_epochs": 4,
    "learning_rate": Schedule(3e-3, 0.0),
    "gae_lambda": 0.9,
    "ent_coef": Schedule(0.02, 0.0),
}
"""A `joint` step is a whole turn, so there are far fewer of them to learn from."""


class PoolSpec(GeneratorSettings):
    count: Annotated[int, whole(1, 20_000)] = 500
    even: Switch = False


class EvaluationSpec(Spec):
    encounters: Any = None
    times: Annotated[int, whole(1, 10_000)] = 10
    battles: Annotated[int, whole(2, 100_000)] = 1000
    final_battles: Annotated[int, whole(2, 1_000_000)] = 1000


class LeagueSpec(Spec):
    share: Annotated[float, real(0.01, 0.99)] = 0.5
    focus: Annotated[float, real(0, 50)] = 6.0
    rotation: Annotated[int, whole(1, 10_000)] = 4
    exploiters: Annotated[int, whole(0, 30)] = 2
    exploiter_share: Annotated[float, real(0.001, 1)] = 0.1
    battles: Annotated[int, whole(2, 100_000)] = 200


class LookaheadSpec(Spec):
    share: Annotated[float, real(0.001, 1)] = 0.2
    orders: Annotated[int, whole(2, MENU_ROWS)] = 3
    rounds: Annotated[int, whole(1, 50)] = 2
    epochs: Annotated[int, whole(1, 100)] = 2
    weight: Annotated[float, real(0.001, 1000)] = 3.0
    order_cost: Annotated[float, real(0, 1)] = 0.0
    anchor_weight: Annotated[float, real(0, 1000)] = 0.03
    crew: Annotated[str, one_of(("drilled", "learner"), "crew for the rollouts")] = "drilled"


def _switched(value: object) -> object:
    """`yes` takes the defaults."""
    return value if isinstance(value, Mapping) else {} if parse_switch(value) else None


def _parse_policy(value: object) -> str:
    known = {name: name for name in (*BUILT_IN, *POLICIES)}
    if as_id(str(value)) not in known:
        raise Misfit("no such policy; one of your own needs its --plugin", known)
    return as_id(str(value))


def _parse_device(value: object) -> str:
    if re.fullmatch(r"cuda:\d+", str(value)):
        return str(value)
    return parse_choice(value, {name: name for name in ("cpu", "cuda", "mps", "auto")}, "device")


_MENU_NEEDS: Final = "this policy reads the rows of a menu, and only maskable_ppo tells it which rows are there"


class ConfigSpec(Spec):
    """Both `encounters`, `options`, `init`, `anchor`, `opponents` and `reward` are checked as they are loaded."""

    format: Format | None = None
    name: Name | None = None
    notes: Prose | None = None
    ruleset: Prose
    encounters: Any = None
    options: dict[str, Any] = Field(default_factory=dict)
    side: Annotated[str, one_of(("either", "players", "enemies"), "side")] = "either"
    steps: Count | None = None
    ship_turns: Count | None = None
    minutes: Annotated[float, real(0.01, 100_000)] | None = None
    algorithm: Annotated[str, one_of(("maskable_ppo", "ppo", "q_learning"), "algorithm")] = "maskable_ppo"
    exploration: Scheduled = Schedule(0.1, 0.01)
    ppo: PpoSpec = Field(default_factory=PpoSpec)
    actions: Annotated[ActionMode, one_of(get_args(ActionMode), "action mode")] | None = None
    policy: Annotated[str, PlainValidator(_parse_policy)] | None = None
    crew_policy: Annotated[CrewPolicyName, one_of(get_args(CrewPolicyName), "crew policy")] = "shared"
    observations: Annotated[Literal["ship", "station"], one_of(("ship", "station"), "kind of observation")] = "ship"
    facts: Switch = True
    init: Any = "drilled"
    imitation_steps: Count = 300_000
    anchor: Any = None
    opponents: Any = "drilled"
    league: Annotated[LeagueSpec | None, BeforeValidator(_switched)] = None
    lookahead: Annotated[LookaheadSpec | None, BeforeValidator(_switched)] = None
    reward: Any = None
    evaluation: EvaluationSpec = Field(default_factory=EvaluationSpec)
    seed: Annotated[int, whole(0, 2**32 - 1)] = 0
    device: Annotated[str, PlainValidator(_parse_device)] = "cpu"
    threads: Annotated[int, whole(1, 1024)] = 1

    @property
    def action_mode(self) -> ActionMode:
        usual = "menu" if self.policy in POLICIES else BUILT_IN.get(self.policy or "", "menu")
        return self.actions or usual

    @property
    def network(self) -> str:
        return self.policy or next((name for name, mode in BUILT_IN.items() if mode == self.action_mode), "mlp")

    @property
    def scores_rows(self) -> bool:
        """Whether the network is one of those that the engine runs."""
        return self.network == "scorer" or self.action_mode == "whole_menu"

    @property
    def budget(self) -> tuple[str, float]:
        """Its key and its size."""
        return next((key, getattr(self, key)) for key in BUDGETS if getattr(self, key))

    @model_validator(mode="after")
    def _joint_has_defaults_of_its_own(self) -> Self:
        if self.action_mode != "joint" or self.algorithm != "maskable_ppo":
            return self
        unset = {key: each for key, each in JOINT_DEFAULTS.items() if key not in self.ppo.model_fields_set}
        return self.model_copy(update={"ppo": self.ppo.model_copy(update=unset)})

    @model_validator(mode="after")
    def _parts_go_together(self) -> Self:
        if len(given := [key for key in BUDGETS if getattr(self, key)]) > 1:
            raise Misfit(f"give the budget as `{given[0]}` or as `{given[1]}`, not both", at=(given[1],))
        if (self.network == "entity" and "entity" not in POLICIES) != (self.action_mode == "whole_menu"):
            raise Misfit("`policy: entity` and `actions: whole_menu` go together; leave `actions` out", at=("actions",))
        if self.action_mode == "whole_menu" and self.crew_policy == "per_role":
            raise Misfit("the entity network has one actor for the whole crew, or `per_member`", at=("crew_policy",))
        if self.action_mode != "whole_menu" and self.crew_policy == "per_member":
            raise Misfit("only `policy: entity` has an actor for each member", at=("crew_policy",))
        if self.observations == "station" and self.crew_policy != "per_member":
            raise Misfit("a station is one member's, so set `crew_policy: per_member`", at=("observations",))
        if not self.facts and self.action_mode != "whole_menu":
            raise Misfit("only `policy: entity` can do without the facts", at=("facts",))
        if self.lookahead and (self.crew_policy == "per_member" or self.algorithm == "q_learning"):
            raise Misfit("looking ahead works with neither `per_member` nor `q_learning`", at=("lookahead",))
        if self.ppo.policy_kwargs.blind and self.action_mode != "whole_menu":
            raise Misfit("only `policy: entity` sees the ships", at=("ppo", "policy_kwargs", "blind"))
        if self.network == "scorer" and self.action_mode != "menu":
            raise Misfit("the scorer reads the rows of a menu, so it needs `actions: menu`; use mlp", at=("policy",))
        if self.network == "mlp" and self.action_mode == "menu":
            cause = "a menu's rows change meaning from step to step, which an mlp cannot follow; use seat or joint"
            raise Misfit(cause, at=("actions",))
        if self.lookahead and not self.scores_rows:
            raise Misfit(
                "looking ahead needs `policy: scorer` or `entity`, whose critic judges the rollouts", at=("lookahead",)
            )
        if self.anchor is not None and not self.lookahead:
            raise Misfit("an anchor breaks the ties that `lookahead` leaves, so it needs that", at=("anchor",))
        if self.league and self.side != "either":
            raise Misfit("in a league the agent meets itself, so it must learn `either` side", at=("side",))
        if self.league and self.league.exploiters >= self.evaluation.times:
            times = self.evaluation.times
            cause = f"exploiters start at evaluations, so {times} of those allow {times - 1}"
            raise Misfit(cause, at=("league", "exploiters"))
        if self.scores_rows and self.algorithm == "ppo":
            raise Misfit(f"{_MENU_NEEDS}; for plain ppo, set `actions: seat`", at=("algorithm",))
        if self.ppo.n_envs * self.ppo.n_steps > 1 << 20:
            raise Misfit("n_envs times n_steps may be at most 1,048,576", at=("ppo", "n_steps"))
        if self.ppo.n_envs * self.ppo.n_steps < 2:
            raise Misfit("n_envs times n_steps must be at least 2", at=("ppo", "n_steps"))
        if self.ppo.n_envs * self.ppo.n_steps % self.ppo.batch_size == 1:
            cause = "this leaves a last minibatch of one sample, whose advantage cannot be normalised"
            raise Misfit(cause, at=("ppo", "batch_size"))
        if self.scores_rows and len(self.ppo.policy_kwargs.net_arch) != 2:
            raise Misfit(f"the {self.network} policy has two hidden layers", at=("ppo", "policy_kwargs", "net_arch"))
        return self
