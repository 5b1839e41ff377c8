from functools import partial

import pytest

from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.cast import Person
from tests.hosting.sites import ssq
from tests.races import race
from tests.shop.shopper import friend, grant, has

WRITERS, ROUNDS = 20, 2


@pytest.mark.django_db(transaction=True)
def test_twenty_writers_and_a_backup_meet_no_lock_and_lose_nothing(cast, tmp_path):
    pair = cast.quester, friend(cast)
    for quester in pair:
        grant(cast, to=quester, coins=90)
    table = Table(cast, fighter("Goomba", "Enemies", enemy=True, hp=9999))
    battle, goomba = table.battle, table["Goomba"].id

    def write(tab, giver, receiver):
        for _ in range(ROUNDS):
            tab.post("battles:do", battle.pk, "hurt", fighter=goomba, amount=1)
            tab.post("shop:give", giver.pk, receiver=receiver.pk, coins=1, count=1)
            tab.post("characters:adjust", giver.pk, coins=1, reason="Found it.")

    directions = [pair, pair[::-1]] * (WRITERS // 2)
    writers = [partial(write, Person(cast.gm.user), *two) for two in directions]
    race(*writers, partial(ssq, "backup", tmp_path / "backup.zip"))

    each = WRITERS * ROUNDS
    assert table["Goomba"].damage == each
    assert [quester.rows.filter(cause="gift").count() for quester in pair] == [each, each]
    assert [has(quester)["coins"] for quester in pair] == [100 + each // 2] * 2
    assert "Everything adds up" in ssq("verify")
