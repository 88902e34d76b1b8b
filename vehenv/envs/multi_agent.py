"""The PettingZoo env."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv

from vehenv.battle.batch import Batch, Indices, Masks, Observations
from vehenv.battle.spaces import Spaces, shape_of
from vehenv.battle.view import view_of
from vehenv.encounters.encounter import Encounter
from vehenv.engine.codes import NONE
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.prompts import decider, top_prompt
from vehenv.engine.records import as_records, blanks, stack
from vehenv.engine.running.episodes import EpisodeSettings, Slot, add_reward
from vehenv.engine.state import Side, State, Winner
from vehenv.envs.episodes import RENDER_MODES, Episodes, Task, checked_render_mode
from vehenv.envs.rewards import RewardWeights, rewards_from, set_weights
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

    def _advance(self, which: Indices, actions: NDArray[np.int64], observations: Observations, masks: Masks) -> None:
        self._submit(which, actions)
        self._lineup.advance(self.batch, which)
        self.observations, self.masks = self.batch.observe(which, self.spaces)


class _Accounts:
    """Each side's reward, as the Gymnasium env would give it."""

    def __init__(self, task: Task, battle: State) -> None:
        self._reward, self._settings, self.slots = task.reward, blanks(EpisodeSettings, 1), blanks(Slot, len(Side))
        set_weights(as_records(self._settings, EpisodeSettings)[0], task.reward)
        self.slots["side"], self.slots["round_rewarded"] = list(Side), NONE
        self._pay(battle)

    def _pay(self, battle: State) -> None:
        self.slots["reward"] = 0.0
        for slot in as_records(self.slots, Slot):
            add_reward(battle, slot, as_records(self._settings, EpisodeSettings)[0])

    def settle(self, battle: State) -> None:
        before = self.slots["standing"].copy()
        self._pay(battle)
        if not isinstance(self._reward, RewardWeights):
            self.slots["reward"] = rewards_from(self._reward, before, self.slots)


class CrewEnv(AECEnv):  # type: ignore[misc]
    """Make one with `vehenv.aec_env`. See docs/environments.md."""

    metadata = {  # noqa: RUF012 (PettingZoo's own form)
        "name": "vehenv_v0",
        "render_modes": list(RENDER_MODES),
        "render_fps": 4,
        "is_parallelizable": False,
    }

    def __init__(self, task: Task, by_member: bool, strict: bool, render_mode: str | None) -> None:
        super().__init__()
        (encounter,) = task.encounters
        self._episode = _SharedEpisode(replace(task, reward=RewardWeights()), 1, strict)
        self._task = task
        self._whole = Spaces(encounter.ruleset, Mode.SEAT, shape_of([encounter]))
        self._started = False
        firsts = encounter.record["fleets"]["first"][0].tolist()
        posts = _members(encounter) if by_member else ((side.id, _Post(side, firsts[side], NONE, {})) for side in Side)
        self._posts = {name: post for name, post in posts if not task.opponents or post.side == task.side}
        self.possible_agents = list(self._posts)
        self.render_mode = checked_render_mode(render_mode)
        spaces = self._episode.spaces
        self.observation_names, self.action_names = spaces.observation_names, spaces.action_names
        self.state_names = tuple(
            f"{ship.name}: {name}" for ship in encounter.ships for name in self._whole.observation_names
        )
        self.state_space = gymnasium.spaces.Box(*np.tile(self._whole.bounds(), len(encounter.ships)), dtype=np.float32)
        self.action_spaces = {agent: self._episode.action_space() for agent in self._posts}
        self.observation_spaces = {
            agent: gymnasium.spaces.Dict(
                observation=self._episode.observation_space(),
                action_mask=gymnasium.spaces.Box(0, 1, spaces.choices, np.int8),
            )
            for agent in self._posts
        }

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    @property
    def _battle(self) -> State:
        return as_records(self._episode.batch.battles, State)[0]

    def _deciding(self) -> str:
        """The pilot holds the move seats. A seat that nobody holds goes to the ship's first member."""
        battle = self._battle
        if battle.winner != Winner.UNDECIDED:
            return self.possible_agents[0]
        ship, seat = decider(battle), int(self._episode.slots["rows"]["seat"][0, 0])
        member = top_prompt(battle).member if battle.prompt_count else battle.seats[seat].member
        return max(
            self._posts,
            key=lambda agent: tuple(map(operator.eq, self._posts[agent][:3], (ship.side, ship.index, member))),
        )

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None or not self._started:
            self._episode.seed(0, seed)
        self._started = True
        self._episode.reset(self._episode.batch.everyone)
        self._accounts = _Accounts(self._task, self._battle)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: dict(post.names) for agent, post in self._posts.items()}
        self.agent_selection = self._deciding()
        self._skip_agent_selection = None

    def step(self, action: Any) -> None:
        acting = self.agent_selection
        if self.terminations[acting] or self.truncations[acting]:
            self._was_dead_step(action)
            return
        if not 0 <= operator.index(action) < len(self.action_names):
            raise InputError(f"action {action!r} is outside {self.action_spaces[acting]}")
        episode, battle = self._episode, self._battle
        episode.step(np.array([[action]], np.int64))
        self._accounts.settle(battle)
        self.infos[acting] = self._posts[acting].names | {"illegal": bool(episode.slots["illegal"][0])}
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

    def _outlooks(self, ships: list[int], spaces: Spaces) -> Observations:
        """What each ship's crew sees while it has nothing to decide."""
        source = self._episode.batch
        batch = Batch(source.ruleset, stack([source.battles] * len(ships)))
        batch.battles["active"] = ships
        batch.battles["prompt_count"] = batch.battles["seat_count"] = 0
        return batch.observe(batch.everyone, spaces)[0]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        episode, post = self._episode, self._posts[agent]
        ended = self._accounts.slots["terminated"][0] or self._accounts.slots["truncated"][0]
        if agent == self.agent_selection and not ended:
            return {"observation": episode.observations[0].copy(), "action_mask": episode.masks[0].copy()}
        return {
            "observation": self._outlooks([post.ship], episode.spaces)[0],
            "action_mask": np.zeros_like(episode.masks[0]),
        }

    def state(self) -> Observations:
        """Every ship's own `seat` observation, end to end, so that nothing is hidden."""
        batch, battle = self._episode.batch, self._battle
        rows = self._outlooks(list(range(battle.ship_count)), self._whole)
        if battle.winner == Winner.UNDECIDED:
            now = Batch(batch.ruleset, stack([batch.battles]))
            rows[decider(battle).index] = now.observe(now.everyone, self._whole)[0][0]
        return rows.ravel()

    def view(self) -> dict[str, Any]:
        """The battle as `Battle.view()` gives it."""
        return self._episode.view(0)

    def render(self) -> Any:
        return self._episode.render(0, self.render_mode) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""
