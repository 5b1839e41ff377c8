"""Health and private gifts that release 0.2.0 stored, some of them with wrong sums.

Brick has 200 HP. The campaign file has one mission for each case, and then private gifts.
"""

from importlib import import_module

import pytest
from django.apps import apps

from battles.live.onlookers import Onlooker
from battles.live.submitting import submit
from battles.log.models import Battle
from battles.rooms import party
from battles.ticks.engine import commands
from characters.privacy import conceal_holdings
from ssq_site.transfer import verify
from tests.battles.ticks.table import Table
from tests.cases import CASES
from tests.factories import fresh, sender
from tests.transfer.files import imported

EXPECTED_HP_AND_LIVES = {
    # Take 60, rest, undo the hit, and take 45 in the next battle. Release 0.2.0 showed 200.
    "Credit": (155, 3),
    # The same with a trap of 10 for the second battle, which was stored as +70.
    "Credit, then a trap": (190, 3),
    # Take 150 in each of two battles at once. Release 0.2.0 showed 1 HP and 3 lives.
    "Concurrent battles": (200, 2),
    # A trap of 30, heal 10, take 25 in a battle, and take the trap back.
    "Trap taken back": (175, 3),
    # Two traps of 200, a life back, a trap of 50 and a Mushroom.
    "Lives": (170, 2),
    # A trap of 5, and two running battles with 20 and 30. The later one is displayed.
    "Still running": (165, 3),
}


def get_hp_and_lives(room, quester):
    (vitals,) = party.vitals(room, None, quester)
    return vitals.hp, vitals.health.lives


@pytest.mark.slow
def test_migrations_repair_health_and_conceal_private_gifts(cast, dice):
    campaign = imported(cast.gm, (CASES / "health" / "campaign_0.2.0.zip").read_bytes())
    brick = campaign.questers.get(name="Brick")
    rooms = {str(room): room for room in campaign.rooms.all()}

    actual = {name: get_hp_and_lives(rooms[name], brick) for name in EXPECTED_HP_AND_LIVES}
    assert actual == EXPECTED_HP_AND_LIVES

    for battle in campaign.battles.filter(result=""):
        gm = campaign.members.get(is_gm=True)
        submit(Onlooker(battle, gm), commands.CallOff(), sender(), dice)
    assert get_hp_and_lives(rooms["Still running"], brick) == (200 - 5 - 20 - 30, 3)
    assert list(verify.faults()) == []

    # 700 coins in private, 50 in private that were taken back, and 3 in public.
    assert [row.coins for row in brick.rows.filter(is_private=True)] == [700, 50, -50]
    concealed = fresh(brick)
    conceal_holdings(concealed, None)
    assert concealed.holdings.coins == brick.holdings.coins - 700


def test_a_battle_that_was_attached_before_the_upgrade_hands_its_damage_back(cast, night):
    night.treat("hurt", amount=30)
    table = Table(cast)
    table.send(commands.Hurt(70, fighter=table["Brick"].id))
    Battle.objects.update(mission=night.mission)

    migration = import_module("battles.rooms.migrations.0002_health_treatments")
    migration.add_attached_battle_rows(apps, None)
    table.send(commands.CallOff())

    assert night.health() == (100, 3)
    assert list(verify.faults()) == []
