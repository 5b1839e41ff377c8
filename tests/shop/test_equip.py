from dataclasses import replace

from characters import formats
from characters.rules.abilities import Ability
from characters.rules.effects import Effect
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh
from tests.shop.shopper import buy, change, gear, grant


def equip(cast, piece, **data):
    return text(cast.owner.post("shop:equip", cast.quester.pk, piece.pk, follow=True, **data))


def test_a_badge_works_only_while_equipped(cast):
    def athletics():
        return fresh(cast.quester).sheet.pool(Ability.ATHLETICS).why

    badge = grant(cast, "Wall Jumper")
    assert athletics() == "Athletics 6"
    for _ in range(2):
        assert "2 of 5 BP" in equip(cast, badge)
    assert athletics() == "Athletics 6, +1 Wall Jumper"
    for _ in range(2):
        assert "0 of 5 BP" in equip(cast, badge, off="yes")
    assert athletics() == "Athletics 6"


def test_badges_must_fit_in_bp_together(cast):
    equip(cast, grant(cast, "Wall Jumper"))
    page = equip(cast, grant(cast, "Peach Hover"))
    assert "Peach Hover does not fit. Takes 4 BP to wear, with 3 free." in page
    assert "5 of 5 BP" in equip(cast, grant(cast, "Extra Jumper"))


def test_one_weapon_is_equipped_at_a_time(cast):
    fan, bat = grant(cast, "Fan"), grant(cast, "Home-Run Bat")
    equip(cast, fan)
    assert "Rolls 6 dice (Melee attack 7, −1 Home-Run Bat)." in equip(cast, bat)
    equip(cast, fan, off="yes")
    assert fresh(cast.quester).weapon == bat


def test_only_an_owned_badge_or_weapon_is_equipped(cast):
    change(cast, "Fan", hidden=True)
    page = equip(cast, gear(cast, "Fan"))
    assert "Brick does not have that." in page
    assert "Fan" not in page.replace("fan project", "")
    assert "An item is used, not equipped." in equip(cast, gear(cast, "Mushroom"))


def test_gear_cannot_leave_a_quester_without_hp(cast):
    change(cast, "Wall Jumper", {"effects": (Effect("max_hp", -200),)})
    assert "Brick would have 0 HP" in equip(cast, grant(cast, "Wall Jumper"))
    assert not cast.quester.badges.exists()


def test_what_is_bought_is_equipped_if_there_is_room(cast):
    grant(cast, coins=500)
    for name in ("Wall Jumper", "Peach Hover"):
        change(cast, name, design={"tokens": 1})
    for name in ("Wall Jumper", "Peach Hover", "Fan", "Home-Run Bat", "Mushroom"):
        assert "Bought" in text(buy(cast, name))
    sheet = fresh(cast.quester).sheet
    assert ([badge.name for badge in sheet.badges], sheet.weapon.name) == (["Wall Jumper"], "Fan")


def test_a_battle_tells_two_weapons_of_one_name_apart(cast):
    grant(cast, "Fan")
    bat = grant(cast, "Home-Run Bat")
    equip(cast, bat)
    bat.design_data = formats.DESIGN.pack(replace(bat.design, name="Fan"))
    bat.save()
    brick = Table(cast)["Brick"]
    assert (brick.equipped.attack, brick.spare_weapons) == (
        bat.design.of_lineage(bat.lineage).attack,
        ["Fan 2"],
    )
