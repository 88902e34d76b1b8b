import pytest

from tests.scenes import duel


@pytest.fixture
def battle():
    """The plain duel, at the start of Wayfarer's first turn."""
    return duel()
