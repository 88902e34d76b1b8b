import pytest
from hypothesis import HealthCheck, settings

from tests.scenes import duel

settings.register_profile("quick", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=10_000)
settings.load_profile("quick")


@pytest.fixture
def battle():
    """The plain duel, at the start of Wayfarer's first turn."""
    return duel()
