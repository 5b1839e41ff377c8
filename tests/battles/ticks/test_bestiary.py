from uuid import uuid4

from battles.ticks.engine.enemies import ENEMIES
from tests.battles.ticks.editors import ATTACK, ENEMY
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh


def test_every_campaign_starts_with_twelve_enemies_whose_effects_can_work(cast):
    assert len({str(enemy) for enemy in cast.campaign.enemies.all()}) == 12
    effects = [effect for profile in ENEMIES for move in profile.moves for effect in move.effects]
    assert {effect.objection(worn=True, used=True, hits=True) for effect in effects} == {None}


def test_the_gm_makes_an_enemy_and_gives_it_an_attack_once(cast):
    key = uuid4()
    for _ in range(2):
        cast.gm.post("ticks:new_enemy", cast.campaign.pk, key=key, **ENEMY)
    crate = cast.campaign.enemies.get(lives=2)
    for _ in range(2):
        assert (
            cast.gm.post(
                "ticks:enemy_attack", crate.pk, 0, key=key, version=1, **ATTACK
            ).status_code
            == 302
        )
    assert [move.name for move in fresh(crate).profile.moves] == ["Splinter"]
    cast.gm.post("ticks:enemy_attack", crate.pk, 0, version=2, remove="yes")
    assert not fresh(crate).profile.moves


def test_an_enemy_has_the_drawing_that_is_picked_and_a_copy_looks_the_same(cast):
    enemies = cast.campaign.enemies
    bunny = next(enemy for enemy in enemies.all() if str(enemy) == "Dust Bunny")
    cast.gm.post("ticks:copy_enemy", bunny.pk)
    twin = enemies.latest("pk")
    assert twin.profile.figure == "dust-bunny"
    cast.gm.post("ticks:enemy", twin.pk, **ENEMY | {"figure": "anvil-crab"})
    assert fresh(twin).profile.figure == "anvil-crab"


def test_a_stale_edit_is_refused_and_kept(cast):
    enemy = cast.campaign.enemies.first()
    cast.gm.post("ticks:enemy", enemy.pk, **ENEMY)
    page = text(cast.gm.post("ticks:enemy", enemy.pk, **ENEMY | {"about": "Mine"}))
    assert "Someone changed this enemy" in page
    assert "Mine" in page
    assert (fresh(enemy).profile.about, fresh(enemy).profile.moves) == ("", enemy.profile.moves)


def test_deleting_an_enemy_leaves_its_battles_whole(cast):
    table, enemy = Table(cast), cast.campaign.enemies.first()
    table.do(cast.gm, "add-enemies", enemy=enemy.pk, count=1)
    cast.gm.post("ticks:delete_enemy", enemy.pk)
    assert "Dust Bunny" in text(table.get(cast.owner))
