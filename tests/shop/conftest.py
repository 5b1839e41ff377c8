import pytest

from tests.shop.shopper import assert_sound_books


@pytest.fixture
def cast(cast):
    """Every test of the shop ends by checking the books."""
    yield cast
    assert_sound_books()
