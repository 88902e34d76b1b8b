"""A crew in which each member has an `entity` actor of their own, and may see only their own station."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from vehenv import Encounter
from vehenv.battle.entity_spaces import OutlineSpaces
from vehenv.battle.stations import shown, shown_of_ships
from vehenv.crews.policies import PolicyAgent
from vehenv.crews.scoring import Floats, favourites
from vehenv_agents.entity import EntityAgent
from vehenv_agents.scorer import Weights

Post = tuple[str, int]
"""A member's first role and their place in the crew, as in the name of a PettingZoo agent."""
_OTHER_ROLE: Final = 100  # farther than any two places are


def posts_in(encounters: Iterable[Encounter]) -> list[Post]:
    posts = set[Post]()
    for encounter in encounters:
        roles = encounter.ruleset.terms.roles
        for ship in encounter.record["ships"][0, : len(encounter.ships)]:
            for place, held in enumerate(ship["crew"]["roles"][: ship["crew_count"]].tolist()):
                posts.add((next((role for role in roles if held >> role & 1), roles[0]).id, place))
    return sorted(posts)


class Roster:
    """Reads from observations who is deciding: which actor is theirs, and what their station shows."""

    def __init__(self, spaces: OutlineSpaces, posts: Sequence[Post], by_station: bool) -> None:
        self.posts, self.by_station = posts, by_station
        names, roles = spaces.observation_names, [role.id for role in spaces.ruleset.terms.roles]
        self._roles = [names["situation"].index(f"is_{role}") for role in roles]
        self._creature, self.actor_column = names["situation"].index("is_creature"), names["orders"].index("actor")
        self._gaps = _OTHER_ROLE * np.not_equal.outer(roles, [role for role, _ in posts])
        stations = [(), *([role] for role in roles)]
        self._situation = np.array([shown(spaces.ruleset, each, names["situation"]) for each in stations])
        self._ships = np.array([shown_of_ships(spaces, each) for each in stations])

    def actors(self, situations: Floats, places: Floats) -> NDArray[np.int64]:
        """A member of a crew that training never met gets the nearest actor of their role."""
        gaps = self._gaps[situations[:, self._roles].argmax(axis=1)]
        return np.asarray((gaps + abs(places[:, None] - [place for _, place in self.posts])).argmin(axis=1))

    def sights(self, situations: Floats) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """For each observation: the columns of the situation that are seen, and by fleet those of a ship."""
        held = np.pad(situations[:, self._roles] > 0, ((0, 0), (1, 0)), constant_values=True)
        sees_all = situations[:, self._creature, None] > 0
        of_ships = (held @ self._ships.reshape(len(self._ships), -1)) | sees_all
        return (held @ self._situation) | sees_all, of_ships.reshape(len(held), *self._ships.shape[1:])


@dataclass(eq=False, repr=False)
class MembersAgent(PolicyAgent):
    """Python picks each decision's actor, and the engine then runs it."""

    name: str
    spaces: OutlineSpaces
    weights: Weights
    roster: Roster
    notes: str | None = None
    policy: str = "entity"

    @cached_property
    def actors(self) -> list[EntityAgent]:
        def own(prefix: str) -> Weights:
            return {key.replace(prefix, "actors.0."): each for key, each in self.weights.items() if prefix in key}

        places = range(len(self.roster.posts))
        return [EntityAgent(self.name, self.spaces.ruleset, own(f"actors.{place}.")) for place in places]

    def logits(self, observations: Floats, masks: NDArray[np.bool_]) -> Floats:
        spaces, roster, observations = self.spaces, self.roster, observations.copy()
        situations, ships, orders = (spaces.part(key, observations) for key in ("situation", "ships", "orders"))
        actors = roster.actors(situations, orders[:, 0, roster.actor_column])
        if roster.by_station:
            of_situation, of_ships = roster.sights(situations)
            situations *= of_situation
            ships *= np.take_along_axis(of_ships, spaces.fleets(ships)[:, :, None], axis=1)
        logits = np.empty(masks.shape, np.float32)
        for actor in np.unique(actors):
            logits[actors == actor] = self.actors[actor].logits(observations[actors == actor], masks[actors == actor])
        return logits

    def act(self, observations: Floats, masks: NDArray[np.bool_]) -> NDArray[np.int64]:
        return favourites(self.logits(observations, masks))
