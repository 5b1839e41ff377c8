import pytest

from characters.rules import is_star_finish, opening_ticks, recovery_target


@pytest.mark.parametrize(
    ("damage", "target"), [(100, None), (101, 1), (109, 1), (110, 2), (125, 3)]
)
def test_the_recovery_target_at_threshold_100(damage, target):
    assert recovery_target(damage, 100) == target


@pytest.mark.parametrize(("threshold", "least"), [(100, 125), (65, 82)])
def test_a_star_finish_needs_a_quarter_over_the_threshold(threshold, least):
    assert is_star_finish(least, threshold, 6, 3)
    assert not is_star_finish(least - 1, threshold, 6, 3)


@pytest.mark.parametrize(("dv", "least"), [(6, 3), (5, 3), (1, 1), (0, 1)])
def test_and_a_margin_of_half_the_dv_rounded_up(dv, least):
    assert is_star_finish(200, 100, dv, least)
    assert not is_star_finish(200, 100, dv, least - 1)


def test_opening_ticks():
    assert opening_ticks({"Mario": 5, "Bowser": 2, "Pichu": 6}) == {
        "Pichu": 0,
        "Mario": 1,
        "Bowser": 4,
    }
    assert opening_ticks({}) == {}
