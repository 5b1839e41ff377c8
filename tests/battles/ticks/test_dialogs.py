import re

from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from characters.services import equipment
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.shop.shopper import grant


def dialog(table, person, name):
    page = person.get("battles:dialog", table.battle.pk, name, fighter=table["Brick"].id)
    return text(page)


def test_the_gm_equips_an_absent_players_weapon_for_free_until_the_battle_begins(cast):
    grant(cast, "Fan")
    grant(cast, "Ray Gun")
    table = Table(cast, start=False)
    assert "Equip Fan" in dialog(table, cast.gm, "fighter")
    assert "Equip Fan" not in dialog(table, cast.fellow, "fighter")
    assert table.do(cast.gm, "ready", fighter=table["Brick"].id, weapon="Fan") == ""
    assert table["Brick"].weapon == "Fan"
    assert "Equip Ray Gun" in dialog(table, cast.gm, "fighter")
    table.send(commands.CallInitiative())
    table.send(commands.RollForAll())
    assert "Equip Ray Gun" not in dialog(table, cast.gm, "fighter")


def test_use_skill_shows_the_dice_that_will_be_rolled_badges_included(cast, dice):
    equipment.equip(cast.quester, grant(cast, "Wall Jumper"))
    table = Table(cast)
    page = dialog(table, cast.owner, "skill")
    assert ">Athletics (7 dice)<" in page
    assert '"athletics:Double Jump">Athletics: Double Jump (9 dice)<' in page
    table.turn(cast.owner, "skill", ability="athletics:Double Jump", needs=1)
    assert "Brick: 1 1 1 1 1 1 1 1 1 = 0 successes" in table.log(cast.owner)


def test_whoever_sets_a_tests_target_sees_the_house_scale(cast):
    table = Table(cast)
    scale = "House scale: 1 Standard, 2 Difficult, 3 Challenging, 4 Nearly Impossible, 5 Legendary."
    assert scale in dialog(table, cast.owner, "skill")
    assert scale in dialog(table, cast.gm, "fighter")


def test_the_gm_can_end_a_hold(cast, dice):
    table = Table(cast, first="Goomba")
    assert "Free it" not in dialog(table, cast.gm, "fighter")
    table.attack(cast.gm, "grab", on="Brick")
    assert "Free it from Goomba" in dialog(table, cast.gm, "fighter")
    assert table.do(cast.gm, "set-free", fighter=table["Brick"].id) == ""
    assert table["Goomba"].holding is None
    assert "The GM frees Brick from Goomba." in table.log(cast.owner)
    assert "Nobody is holding Brick." in table.do(cast.gm, "set-free", fighter=table["Brick"].id)


def test_a_players_defense_is_folded_away_for_the_gm(cast):
    table = Table(cast, first="Goomba")
    table.send(commands.SetStanding(Way.ASK, fighter=table["Brick"].id))
    table.attack(cast.gm, on="Brick")
    assert "<summary>Defend for Brick</summary>" in text(table.get(cast.gm))
    own = text(table.get(cast.owner))
    assert "attacks Brick with" in own
    assert "Defend for" not in own


def test_a_lobby_of_enemies_asks_for_questers(cast):
    table = Table(cast, start=False)
    table.send(commands.Remove(fighter=table["Brick"].id))
    assert re.findall(r'button primary"[^>]*>([\w ]+)', text(table.get(cast.gm))) == [
        "Add Questers"
    ]
