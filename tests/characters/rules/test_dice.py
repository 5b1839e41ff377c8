import pytest

from characters.rules import count_successes
from characters.rules.dice import Pool, Target
from tests.dice import ScriptedDice


@pytest.mark.parametrize(
    ("faces", "successes"), [([7, 8, 9], 3), ([10], 2), ([6, 5, 2], 0), ([1, 1, 7], 1), ([], 0)]
)
def test_7_to_9_are_one_success_10_is_two_and_there_is_no_botch(faces, successes):
    assert count_successes(faces) == successes


def test_a_d10_has_ten_faces():
    with pytest.raises(ValueError, match="no face 11"):
        count_successes([11])


def test_a_pool_never_goes_below_no_dice_and_says_why():
    pool = Pool.of("Melee attack", 2).plus("fourth attack", -3)
    roll = pool.roll(ScriptedDice(10, 10))
    assert (roll.faces, roll.successes, pool.why) == ((), 0, "Melee attack 2, −3 fourth attack")


def test_the_targets():
    assert [(target.value, target.label) for target in Target] == [
        (1, "Standard"), (2, "Difficult"), (3, "Challenging"),
        (4, "Nearly Impossible"), (5, "Legendary"),
    ]  # fmt: skip
