import pytest

from tests.battles.rooms.night import Night


@pytest.fixture
def night(cast, dice):
    return Night(cast)
