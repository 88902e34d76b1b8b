"""The PettingZoo env."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from pettingzoo import AECEnv

from vehenv.battle.batch import Batch, Indices, Observations
from vehenv.battle.spaces import AnySpaces, Spaces, shape_of
from vehenv.battle.stations import from_station
from vehenv.battle.view import view_of
from vehenv.crews.lineup import NO_LEARNER, Submission
from vehenv.crews.lookup import AgentSource
from vehenv.encounters.encounter import Encounter
from vehenv.engine.codes import NONE
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.orders import has_role
from vehenv.engine.prompts import decider, top_prompt
from vehenv.engine.records import as_records, blanks, stack
from vehenv.engine.running.episodes import EpisodeSettings, Slot, add_reward
from vehenv.engine.state import Side, State, Winner
from vehenv.envs.episodes import Episodes, Rows
from vehenv.envs.naming import Named
from vehenv.envs.rewards import RewardWeights, rewards_from, set_weights
from vehenv.envs.tasks import RENDER_MODES, Task, checked_render_mode, refuse_misfit
from vehenv.envs.teachers import Teachers
from vehenv.envs.transitions import Witness
from vehenv.errors import InputError


class _Post(NamedTuple):
    """Whom an agent stands for: a member, or with `NONE` for one, a whole side or a ship that has no crew."""

    side: Side
    ship: int
    member: int
    names: dict[str, str]


def _members(encounter: Encounter) -> Iterator[tuple[str, _Post]]:
    numbers = dict.fromkeys(Side, 0)
    for index, (name, ship) in enumerate(view_of(encounter)["ships"].items()):
        side = Side[ship["side"].upper()]
        prefix, numbers[side] = f"{side.id}_{numbers[side]}", numbers[side] + 1
        for place, member in enumerate(ship["crew"]):
            role = next(iter(member["roles"]), "member")
            yield f"{prefix}_{role}_{place}", _Post(side, index, place, {"ship": name, "member": member["name"]})
        if not ship["crew"]:
            yield prefix, _Post(side, index, NONE, {"ship": name})


class _SharedEpisode(Episodes):
    """Either side may be next to decide, so the engine is asked for no reward or observation as it plays."""

    def __init__(self, task: Task, strict: bool) -> None:
        super().__init__(replace(task, reward=RewardWeights()), 1, strict)
        self.witness = None if isinstance(task.reward, RewardWeights) else Witness(1, self.spaces)
        self._bystander = NO_LEARNER._replace(settings=blanks(EpisodeSettings, 1))
        self._bystander.settings["is_v1"] = task.mode == Mode.ENTITY

    def _advance(self, which: Indices, rows: Rows, submission: Submission | None = None) -> None:
        if submission:
            self._submit(which, submission)
        self._lineup.advance(self.batch, which, self._bystander)
        self.rows = self.batch.observe(which, self.spaces)


class _Accounts:
    """Each side's reward, as the Gymnasium env would give it."""

    def __init__(self, task: Task, battle: State) -> None:
        self._reward, self._settings, self.slots = task.reward, blanks(EpisodeSettings, 1), blanks(Slot, len(Side))
        set_weights(as_records(self._settings, EpisodeSettings)[0], task.reward)
        self._settings["is_v1"] = task.mode == Mode.ENTITY
        self.slots["side"], self.slots["round_rewarded"] = list(Side), NONE
        self._pay(battle)

    def _pay(self, battle: State) -> None:
        self.slots["reward"] = 0.0
        for slot in as_records(self.slots, Slot):
            add_reward(battle, slot, as_records(self._settings, EpisodeSettings)[0])

    def settle(self, battle: State, witness: Witness | None) -> None:
        before = self.slots["standing"].copy()
        self._pay(battle)
        if witness and not isinstance(self._reward, RewardWeights):
            transitions = witness.transitions(before, self.slots, np.zeros(len(Side), np.int64))
            self.slots["reward"] = rewards_from(self._reward, transitions)


class CrewEnv(AECEnv, Named):  # type: ignore[misc]
    """Make one with `vehenv.aec_env`. See docs/environments.md."""

    metadata = {  # noqa: RUF012 (PettingZoo's own form)
        "name": "vehenv_v0",
        "render_modes": list(RENDER_MODES),
        "render_fps": 4,
        "is_parallelizable": False,
    }

    def __init__(self, task: Task, by_member: bool, strict: bool, render_mode: str | None, by_station: bool) -> None:
        super().__init__()
        self._episodes, self._teachers = _SharedEpisode(task, strict), Teachers()
        self._task, self._by_member, self._by_station = task, by_member, by_station
        self._whole = Spaces(task.encounters[0].ruleset, Mode.SEAT, shape_of(task.encounters))
        self._started = False
        self._casts = {encounter: self._cast(encounter) for encounter in task.encounters}
        self.possible_agents = list(dict.fromkeys(agent for cast in self._casts.values() for agent in cast))
        self.metadata = self.metadata | {"name": f"vehenv_v{int(task.mode == Mode.ENTITY)}"}
        self.render_mode = checked_render_mode(render_mode)
        ships = [ship.name for ship in task.encounters[0].ships]
        if len(task.encounters) > 1:
            ships = [f"ship{index}" for index in range(max(len(each.ships) for each in task.encounters))]
        self.state_names = tuple(f"{ship}: {name}" for ship in ships for name in self._whole.observation_names)
        self.state_space = gymnasium.spaces.Box(*np.tile(self._whole.bounds(), len(ships)), dtype=np.float32)
        spaces = self._episodes.spaces
        self.action_spaces = {agent: spaces.action_space() for agent in self.possible_agents}
        self.observation_spaces = {
            agent: gymnasium.spaces.Dict(
                observation=spaces.observation_space(), action_mask=gymnasium.spaces.Box(0, 1, spaces.choices, np.int8)
            )
            for agent in self.possible_agents
        }

    def _cast(self, encounter: Encounter) -> dict[str, _Post]:
        firsts, task = encounter.record["fleets"]["first"][0].tolist(), self._task
        sides = ((side.id, _Post(side, firsts[side], NONE, {})) for side in Side)
        posts = _members(encounter) if self._by_member else sides
        return {name: post for name, post in posts if not task.opponents or post.side == task.side}

    def _admit(self, options: dict[str, Any]) -> list[Encounter]:
        """PettingZoo's own test passes an option that no env knows, so one earns only a warning here."""
        for key in options.keys() - {"encounter"}:
            warnings.warn(f"a reset has no option {key!r}, only 'encounter'", stacklevel=3)
        if options.get("encounter") is None:
            return []
        encounter = self._episodes.admit(options["encounter"])
        if encounter not in self._casts:
            refuse_misfit(self._whole, encounter)
            strangers = self._cast(encounter).keys() - set(self.possible_agents)
            if strangers or len(encounter.ships) * len(self._whole.observation_names) > len(self.state_names):
                raise InputError(
                    f"{encounter.name} has ships or members that this env lacks; list it when you make the env"
                )
        return [encounter]

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    @property
    def _battle(self) -> State:
        return as_records(self._episodes.batch.battles, State)[0]

    def _deciding(self) -> str:
        """The pilot holds the move seats. A seat that nobody holds goes to the ship's first member."""
        battle = self._battle
        if battle.winner != Winner.UNDECIDED:
            return next(iter(self._posts))
        ship, seat = decider(battle), int(self._episodes.slots["rows"]["seat"][0, 0])
        member = top_prompt(battle).member if battle.prompt_count else battle.seats[seat].member
        return max(
            self._posts,
            key=lambda agent: tuple(map(operator.eq, self._posts[agent][:3], (ship.side, ship.index, member))),
        )

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        encounters = self._admit(options or {})
        if seed is not None or not self._started:
            self._episodes.seed(0, seed)
        self._started = True
        self._episodes.reset(self._episodes.batch.everyone, encounters)
        encounter = self._episodes.encounter(0)
        self._posts = self._casts.get(encounter) or self._cast(encounter)
        self._about = {agent: post.names | {"encounter": encounter.name} for agent, post in self._posts.items()}
        self._accounts = _Accounts(self._task, self._battle)
        self.agents = list(self._posts)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: dict(about) for agent, about in self._about.items()}
        self.agent_selection = self._deciding()
        self._skip_agent_selection = None

    def step(self, action: Any) -> None:
        acting = self.agent_selection
        if self.terminations[acting] or self.truncations[acting]:
            self._was_dead_step(action)
            return
        if not 0 <= operator.index(action) < len(self.action_names):
            raise InputError(f"action {action!r} is outside {self.action_spaces[acting]}")
        episode, battle = self._episodes, self._battle
        episode.step(np.array([[action]], np.int64))
        self._accounts.settle(battle, episode.witness)
        self.infos[acting] = self._about[acting] | {"illegal": bool(episode.slots["illegal"][0])}
        rewards, terminated, truncated = (
            self._accounts.slots[key].tolist() for key in ("reward", "terminated", "truncated")
        )
        for agent, post in self._posts.items():
            self.rewards[agent] = rewards[post.side]
            self.terminations[agent], self.truncations[agent] = terminated[post.side], truncated[post.side]
            if battle.winner != Winner.UNDECIDED:
                self.infos[agent] |= {"winner": Winner(battle.winner).id, "rounds": int(battle.round_number)}
        self._cumulative_rewards[acting] = 0.0
        self._accumulate_rewards()
        self.agent_selection = self._deciding()

    def _outlooks(self, ships: list[int], spaces: AnySpaces) -> Rows:
        """What each ship's crew sees while it has nothing to decide."""
        source = self._episodes.batch
        batch = Batch(source.ruleset, stack([source.battles] * len(ships)))
        batch.battles["active"] = ships
        batch.battles["prompt_count"] = batch.battles["seat_count"] = 0
        return batch.observe(batch.everyone, spaces)

    def observe(self, agent: str) -> dict[str, Any]:
        episode, post = self._episodes, self._posts[agent]
        ended = self._accounts.slots["terminated"][0] or self._accounts.slots["truncated"][0]
        if agent == self.agent_selection and not ended:
            (floats, flags), mask = episode.rows, episode.masks[0].copy()
        else:
            (floats, flags), mask = self._outlooks([post.ship], episode.spaces), np.zeros_like(episode.masks[0])
        seen = episode.spaces.present(floats[0].copy(), flags[0].copy())[0]
        return {"observation": self._narrowed(seen, post) if self._by_station else seen, "action_mask": mask}

    def _narrowed(self, observation: Any, post: _Post) -> Any:
        """To the stations of the roles that the member has now. A creature, or a ship with no crew, sees it all."""
        spaces, ship = self._episodes.spaces, self._battle.ships[post.ship]
        if post.member == NONE or ship.creature:
            return observation
        roles = [role.id for role in spaces.ruleset.terms.roles if has_role(ship.crew[post.member], role)]
        return from_station(spaces, observation, roles, post.member)

    def state(self) -> Observations:
        """Every ship's own `seat` observation, end to end, so that nothing is hidden."""
        batch, battle = self._episodes.batch, self._battle
        rows = self._outlooks(list(range(battle.ship_count)), self._whole)[0]
        if battle.winner == Winner.UNDECIDED:
            now = Batch(batch.ruleset, stack([batch.battles]))
            rows[decider(battle).index] = now.observe(now.everyone, self._whole)[0][0]
        return np.pad(rows.ravel(), (0, len(self.state_names) - rows.size))

    def ask(self, agent: AgentSource) -> int:
        """The action that one of vehenv's agents would take in the place of whoever is to decide."""
        return int(self._teachers.actions(agent, self._episodes)[0, 0])

    def view(self) -> dict[str, Any]:
        """The battle as `Battle.view()` gives it."""
        return self._episodes.view(0)

    def render(self) -> Any:
        return self._episodes.render(0, self.render_mode) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""
