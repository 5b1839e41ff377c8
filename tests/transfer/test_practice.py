import pytest

from battles.live.onlookers import Onlooker
from battles.log.models import Battle
from battles.ticks import questers
from tests.battles.ticks.practice import PARTNER, Practice
from tests.hosting.sites import ssq
from tests.shop.shopper import grant, has
from tests.transfer.files import exported, imported


@pytest.fixture
def moved(cast, dice):
    """Brick has thrown one of two Green Shells in practice."""
    shell = grant(cast, "Green Shell", count=2)
    assert Practice(cast).attack(cast.owner, f"item:{shell.pk}", on=PARTNER) == ""
    return imported(cast.outsider, exported(cast))


def test_a_campaign_with_a_practice_battle_moves_and_passes_verify(moved):
    printed = ssq("verify")
    assert "Replaying battles: 2 of 2" in printed
    assert printed.endswith("Everything adds up.\n")


def test_it_is_still_the_new_questers_practice_and_has_spent_nothing(moved):
    brick = moved.questers.get(name="Brick")
    battle = Battle.objects.get(campaign=moved)
    assert battle.practice_of == brick
    assert not moved.battles.exists()
    left = questers.items_left(battle, Onlooker(battle, None).state.active)
    assert left[moved.gear.get(origin="Green Shell").pk].uses == 1
    assert has(brick)["Green Shell"] == 2
