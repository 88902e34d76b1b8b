"""The torch networks. `vehenv_agents` plays each of ours without torch, from the same weights by their names."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Final, cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from vehenv import InputError
from vehenv.battle.entity_spaces import OutlineSpaces
from vehenv.battle.spaces import Spaces
from vehenv.crews.scoring import Floats
from vehenv.engine.deciding.layout import Mode
from vehenv.engine.deciding.observations import ROW_COLUMNS
from vehenv.engine.offers import MENU_ROWS
from vehenv_agents.entity import entity_inputs
from vehenv_agents.members import Roster
from vehenv_agents.mlp import MlpAgent, with_common_scores
from vehenv_agents.scorer import Weights, role_columns
from vehenv_training.entity_network import EntityActor, EntityCritic
from vehenv_training.layers import BARRED, CRITIC_WIDTH, stack
from vehenv_training.policy_registry import POLICIES
from vehenv_training.scenes import Observed, Scenes, selected, starts_of

_PLUGIN_CRITIC: Final = (64, 64)


class RowScorer(nn.Module):
    """Scores the legal rows of menus. The situation is read once a menu, and empty rows cost nothing."""

    def __init__(self, spaces: Spaces, widths: Sequence[int]) -> None:
        super().__init__()
        terms, (wide, narrow) = spaces.ruleset.v0, widths
        self.situation = stack((len(terms.situation_facts), wide, wide), nn.ReLU, 0.5)
        self.row = nn.Linear(len(terms.order_facts), wide)
        self.verb = nn.Embedding(len(terms.verbs) + 1, wide)
        self.variant = nn.Embedding(len(Spaces.variants(spaces.ruleset)) + 1, wide)
        self.head = nn.Sequential(nn.ReLU(), *stack((wide, narrow, 1), nn.ReLU, 0.01))
        for embedding in (self.verb, self.variant):
            nn.init.normal_(embedding.weight, std=0.3)
        self._situation_width = len(terms.situation_facts)

    def forward(self, observations: Tensor, masks: Tensor) -> Tensor:
        owners, places = masks.nonzero(as_tuple=True)
        rows = observations[:, self._situation_width :].unflatten(1, (MENU_ROWS, -1))[owners, places]
        # The embeddings go in as one-hot columns: one product is far quicker than three, and than their gradients.
        facts, verbs = self.row.in_features, self.verb.num_embeddings
        inputs = rows.new_zeros(len(rows), facts + verbs + self.variant.num_embeddings)
        inputs[:, :facts] = rows[:, len(ROW_COLUMNS) :]
        inputs.scatter_(1, rows[:, : len(ROW_COLUMNS)].long() + owners.new_tensor([facts, facts + verbs]), 1.0)
        weight = torch.cat((self.row.weight.T, self.verb.weight, self.variant.weight))
        context = self.situation(observations[:, : self._situation_width]) + self.row.bias
        scores = self.head(torch.addmm(context.index_select(0, owners), inputs, weight))
        return cast(Tensor, scores.new_full(masks.shape, BARRED).index_put((owners, places), scores[:, 0]))


class ActorCritic(nn.Module, ABC):
    spaces: Spaces | OutlineSpaces
    actors: nn.ModuleList
    critic: nn.Module

    @abstractmethod
    def logits(self, observations: Any, masks: Tensor | None) -> Tensor:
        """A score for each entry of the flat mask."""

    @abstractmethod
    def values(self, observations: Any) -> Tensor:
        """A column."""

    def log_odds(self, observations: Observed, masks: Tensor | None) -> list[Tensor]:
        """The log-probabilities of each part of an action."""
        return [
            part.log_softmax(dim=1) for part in self.logits(observations, masks).split(list(self.spaces.choices), 1)
        ]

    def load(self, weights: Weights) -> None:
        try:
            self.load_state_dict({name: torch.tensor(each) for name, each in weights.items()})
        except RuntimeError:
            raise InputError("these weights do not fit the policy's network; has its plugin changed?") from None


class EntityNetwork(ActorCritic):
    """`blind` lists the parts that are to learn without the ships: `actor`, `critic` or both.

    With a `roster`, each member has an actor. The critic is one, and always sees the whole ship.
    """

    spaces: OutlineSpaces

    def __init__(
        self, spaces: OutlineSpaces, widths: Sequence[int], blind: Sequence[str] = (), roster: Roster | None = None
    ) -> None:
        super().__init__()
        self.spaces, self.roster = spaces, roster
        count = len(roster.posts) if roster else 1
        self.actors = nn.ModuleList(EntityActor(spaces, widths, "actor" not in blind) for _ in range(count))
        self.critic = EntityCritic(spaces, "critic" not in blind)

    def leave_out(self, facts: Collection[str]) -> None:
        """Their weights become 0 and get no gradient, so the saved network ignores them too."""
        inputs = entity_inputs(self.spaces.ruleset)
        for name, weights in self.named_parameters():
            if (layer := ".".join(name.split(".")[-2:])) in ("situation.weight", "row.weight"):
                kept = torch.tensor([column not in facts for column in inputs[layer]])
                weights.data *= kept
                weights.register_hook(lambda gradient, kept=kept: gradient * kept.to(gradient.device))

    def _by_member(self, scenes: Scenes, masks: Tensor, roster: Roster) -> Tensor:
        situations, device = scenes["situation"].cpu().numpy(), masks.device
        places = scenes["orders"][starts_of(scenes["order_counts"]), roster.actor_column]
        actors = torch.as_tensor(roster.actors(situations, places.cpu().numpy()), device=device)
        if roster.by_station:
            of_situation, of_ships = (torch.as_tensor(each, device=device) for each in roster.sights(situations))
            of_each_ship = of_ships[torch.repeat_interleave(scenes["ship_counts"]), scenes["fleets"]]
            scenes = scenes | {"situation": scenes["situation"] * of_situation, "ships": scenes["ships"] * of_each_ship}
        logits = scenes["situation"].new_zeros(masks.shape)
        for actor in actors.unique().tolist():
            (chosen,) = (actors == actor).nonzero(as_tuple=True)
            logits = logits.index_copy(0, chosen, self.actors[actor](selected(scenes, chosen), masks[chosen]))
        return logits

    def logits(self, observations: Scenes, masks: Tensor | None) -> Tensor:
        if self.roster and masks is not None:
            return self._by_member(observations, masks, self.roster)
        return cast(Tensor, self.actors[0](observations, masks))

    def values(self, observations: Scenes) -> Tensor:
        return cast(Tensor, self.critic(observations))


class CrewNetwork(ActorCritic):
    """For the v0 envs: an actor for the whole crew or for each role, and one critic."""

    spaces: Spaces

    def __init__(self, spaces: Spaces, policy: str, widths: Sequence[int], per_role: bool) -> None:
        super().__init__()
        names, outputs, own = spaces.observation_names, len(spaces.action_names), POLICIES.get(policy)
        self.spaces = spaces
        self._roles = role_columns(spaces.ruleset, names, per_role and spaces.mode != Mode.JOINT)
        self._seat_roles = spaces.entry_roles() if per_role and spaces.mode == Mode.JOINT else None
        self._over = names.index("over")
        common = len(set(spaces.entry_orders)) if spaces.mode == Mode.JOINT else 0

        def actor() -> nn.Module:
            if policy == "scorer":
                return RowScorer(spaces, widths)
            return own.actor(names, outputs) if own else stack((len(names), *widths, outputs + common), nn.Tanh, 0.01)

        self.actors = nn.ModuleList(actor() for _ in range(len(spaces.ruleset.terms.roles) if per_role else 1))
        self._critic_width = len(names)
        if own and own.critic:
            self.critic = own.critic(names, 1)
        elif spaces.mode == Mode.MENU:
            self._critic_width = len(spaces.ruleset.v0.situation_facts)
            self.critic = stack((self._critic_width, CRITIC_WIDTH, CRITIC_WIDTH, 1), nn.ReLU, 0.1)
        else:
            self.critic = stack((len(names), *(_PLUGIN_CRITIC if own else widths), 1), nn.Tanh, 0.1)
        if own:
            self._check_outputs(policy)

    def _check_outputs(self, policy: str) -> None:
        probe = torch.zeros(2, len(self.spaces.observation_names))
        for part, given, wanted in (
            ("actor", self.actors[0](probe), len(self.spaces.action_names)),
            ("critic", self.critic(probe[:, : self._critic_width]), 1),
        ):
            if getattr(given, "shape", None) != (2, wanted):
                raise InputError(
                    f"the {part} of the policy {policy!r} must give a tensor of the shape (batch, {wanted})"
                )

    def load(self, weights: Weights) -> None:
        """A `joint` network that was saved without common scores gets zeros for them, and so plays as it did."""
        wanted, count = self.state_dict(), len(self.spaces.action_names)
        lacking = {
            name: np.concatenate((each, np.zeros((len(wanted[name]) - count, *each.shape[1:]), np.float32)))
            for name, each in weights.items()
            if self.spaces.mode == Mode.JOINT and each.shape[:1] == (count,) and len(wanted.get(name, ())) > count
        }
        super().load({**weights, **lacking})

    def _act(self, actor: nn.Module, observations: Tensor, masks: Tensor | None) -> Tensor:
        if isinstance(actor, RowScorer):
            return cast(Tensor, actor(observations, masks))
        logits: Tensor = with_common_scores(actor(observations), self.spaces)
        return logits if masks is None else logits.masked_fill(~masks, BARRED)

    def logits(self, observations: Tensor, masks: Tensor | None) -> Tensor:
        if self._seat_roles is not None:
            every = torch.stack([self._act(actor, observations, masks) for actor in self.actors])
            roles = torch.as_tensor(self._seat_roles, device=every.device)
            return every.gather(0, roles.expand(1, *every.shape[1:]))[0]
        if not self._roles:
            return self._act(self.actors[0], observations, masks)
        crews = observations[:, self._roles].argmax(dim=1)
        logits = observations.new_zeros(len(observations), len(self.spaces.action_names))
        for crew, actor in enumerate(self.actors):
            (chosen,) = (crews == crew).nonzero(as_tuple=True)
            scores = self._act(actor, observations[chosen], None if masks is None else masks[chosen])
            logits = logits.index_copy(0, chosen, scores)
        return logits

    def values(self, observations: Tensor) -> Tensor:
        """A battle that has reached its round limit is reported as truncated, but nothing more can come of it."""
        values: Tensor = self.critic(observations[:, : self._critic_width])
        return values * (1 - observations[:, self._over, None])


@dataclass(eq=False, repr=False)
class TorchAgent(MlpAgent):
    """Plays a plugin's policy, which only torch can run."""

    def __post_init__(self) -> None:
        with torch.random.fork_rng([]):
            self._network = CrewNetwork(self.spaces, self.policy, (), self.per_role).eval()
        self._network.load(self.weights)

    def logits(self, observations: Floats, masks: NDArray[np.bool_]) -> Floats:
        with torch.no_grad():
            scores = self._network.logits(torch.from_numpy(observations), torch.from_numpy(masks))
        return np.where(masks, scores.numpy(), np.float32(-np.inf))


def chosen_sum(parts: Sequence[Tensor], actions: Tensor) -> Tensor:
    """Of the entries that each action picks from its parts. For log-probabilities, that is the action's own."""
    actions = actions.long().reshape(len(parts[0]), len(parts))
    return torch.stack([part.gather(1, actions[:, [index]])[:, 0] for index, part in enumerate(parts)]).sum(dim=0)


def entropy(parts: Sequence[Tensor]) -> Tensor:
    # Clamped, because exp is slow where it underflows.
    return -torch.stack([(part.clamp(min=-30).exp() * part.clamp(min=-30)).sum(dim=1) for part in parts]).sum(dim=0)
