"""`observations="station"`."""

from fnmatch import fnmatchcase

import numpy as np
import pytest
from pettingzoo.test import api_test

import vehenv
from tests.envs.test_multi_agent import FLEETS, decisions
from vehenv.rulesets.ruleset import get_ruleset

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def both_views(encounter, **keys):
    whole, narrow = (vehenv.aec_env(encounter, observations=each, **keys) for each in ("ship", "station"))
    return whole, zip(decisions(whole, 1), decisions(narrow, 1), strict=True)


@pytest.mark.parametrize("encounter", FLEETS)
@pytest.mark.parametrize("version", [0, 1])
def test_a_station_only_blanks_what_the_ship_knows(encounter, version):
    api_test(vehenv.aec_env(encounter, observations="station", version=version), num_cycles=10)
    blanked = 0
    for (agent, whole, _), (same, narrow, _) in both_views(encounter, version=version)[1]:
        assert agent == same
        assert (whole["action_mask"] == narrow["action_mask"]).all()
        parts = [each["observation"].values() if version else [each["observation"]] for each in (whole, narrow)]
        for known, shown in zip(*parts, strict=True):
            assert ((shown == known) | (shown == 0)).all()
            blanked += (shown != known).sum()
    assert blanked


def test_who_sees_what_on_an_airship():
    env, views = both_views("airship/duel")
    names, seen = env.unwrapped.observation_names, {}
    for _, (agent, narrow, _) in views:
        role = next(each for each in ("captain", "pilot", "gunner", "engineer") if each in agent)
        seen.setdefault(role, set()).update(np.array(names)[narrow["observation"] != 0])

    def who_sees(pattern):
        return {role for role, columns in seen.items() if any(fnmatchcase(each, pattern) for each in columns)}

    assert who_sees("own.hp") == {"captain", "pilot", "gunner", "engineer"}
    assert who_sees("enemy?.hp") == {"captain", "gunner"}
    assert who_sees("enemy?.distance") == {"captain", "gunner", "pilot"}
    assert who_sees("own.hardpoint*") == {"captain", "gunner", "engineer"}


@pytest.mark.parametrize("name", ["airship", "saga", "starship"])
def test_every_role_has_a_station_with_topics_that_exist(name):
    ruleset = get_ruleset(name)
    roles, topics = ruleset.stations["roles"], ruleset.stations["topics"]
    assert set(roles) == {role.id for role in ruleset.terms.roles}
    assert {topic for each in roles.values() for topic in each} <= set(topics)


@pytest.mark.parametrize(
    ("encounter", "keys", "words"),
    [
        ("airship/duel", {"agents": "side", "actions": "menu"}, "only a member"),
        ("rowboat/duel", {}, "stations.yaml"),
    ],
)
def test_mistakes(encounter, keys, words):
    with pytest.raises(vehenv.InputError, match=words):
        vehenv.aec_env(encounter, observations="station", **keys)
