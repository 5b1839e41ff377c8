from dataclasses import replace
from uuid import uuid4

import pytest

from characters import formats
from characters.rules.abilities import Ability, Specialty
from characters.rules.advancement import Stat
from characters.rules.sheet import Growth
from characters.services.ledger import Cause
from tests.cast import text
from tests.characters.books import advance, purchase, sound, ware, write
from tests.factories import QuesterFactory, fresh, sender


@pytest.fixture
def quester(cast):
    write(cast.quester, exp=10)
    write(cast.quester, Cause.ADJUSTMENT, growth=Growth(levels={Ability.ATHLETICS: -2}))
    return cast.quester


def take_back(person, row, **data):
    data.setdefault("reason", "A slip.")
    return text(person.post("characters:take_back", row.quester_id, row.pk, follow=True, **data))


def use(quester, name):
    return write(quester, Cause.USE, f"Used {name}.", gear=ware(quester, name), uses=-1)


def athletics_and_exp(quester):
    return sound(quester).sheet.level(Ability.ATHLETICS), fresh(quester).holdings.exp


def test_level_and_exp_both_return_once(cast, quester):
    row, key = advance(quester, Ability.ATHLETICS), uuid4()
    assert athletics_and_exp(quester) == (5, 8)
    for _ in range(2):
        assert "Taken back: Raised Athletics from 4 to 5." in take_back(cast.owner, row, key=key)
    assert "That has already been taken back." in take_back(cast.owner, row)
    assert athletics_and_exp(quester) == (4, 10)


@pytest.mark.parametrize("role", ["owner", "gm"])
def test_a_level_cannot_go_from_beneath_a_later_one(cast, quester, role):
    first, second = advance(quester, Ability.ATHLETICS), advance(quester, Ability.ATHLETICS)
    person = getattr(cast, role)
    assert "taken back first: “Raised Athletics from 5 to 6.”" in take_back(person, first)
    assert athletics_and_exp(quester) == (6, 6)
    take_back(person, second)
    take_back(person, first)
    assert athletics_and_exp(quester) == (4, 10)


def test_the_page_first_shows_what_would_come_back(cast, quester):
    row = advance(quester, Specialty(Ability.WILL, "Fear"))
    page = text(cast.owner.get("characters:take_back", quester.pk, row.pk))
    assert "Gets back</b> ½ EXP." in page
    assert "Gives up</b> the specialty Will: Fear." in page


def test_a_badge_refunds_the_tokens_paid_after_its_price_changed(cast, quester):
    row, badge = purchase(quester, "Wall Jumper", tokens=2), ware(quester, "Wall Jumper")
    quester.badges.add(badge)
    badge.design_data = formats.DESIGN.pack(replace(badge.design, tokens=9))
    badge.save()
    take_back(cast.owner, row)
    quester = sound(quester)
    assert (quester.holdings.tokens, quester.holdings.coins) == (5, 10)
    assert (quester.holdings.badges, quester.sheet.badges) == ([], ())


def test_bp_that_worn_badges_need_stays(cast, quester):
    bp = advance(quester, Stat.BP)
    write(quester, gear=ware(quester, "Kirby Float"), uses=1)
    quester.badges.add(ware(quester, "Kirby Float"))
    assert "Brick needs that BP to wear Kirby Float." in take_back(cast.owner, bp)
    quester.badges.clear()
    take_back(cast.owner, bp)
    assert sound(quester).sheet.bp.total == 5


def test_a_token_that_was_spent_stays(cast, quester):
    token = advance(quester, Stat.TOKEN)
    purchase(quester, "Kirby Float", tokens=6)
    assert "spent the Wario Tokens: “Bought Kirby Float.”" in take_back(cast.owner, token)


def test_a_part_used_item_stays(cast, quester):
    row = purchase(quester, "Fire Flower", uses=3, coins=10)
    use(quester, "Fire Flower")
    assert "parted with Fire Flower: “Used Fire Flower.”" in take_back(cast.owner, row)


def test_older_stock_is_used_first(cast, quester):
    row = purchase(quester, "Mushroom", coins=5)
    use(quester, "Mushroom")
    take_back(cast.owner, row)
    assert sound(quester).holdings.coins == 10


def test_loot_cannot_be_sold_in_place_of_a_used_purchase(cast, quester):
    row = purchase(quester, "Green Shell", coins=6)
    use(quester, "Green Shell")
    write(quester, gear=ware(quester, "Green Shell"), uses=1)
    assert "has since used" in take_back(cast.owner, row)
    assert sound(quester).holdings.coins == 4


@pytest.mark.parametrize("cause", [Cause.RANDOM_ITEM, Cause.REWARD, Cause.ADJUSTMENT, Cause.GIFT])
def test_some_rows_only_the_gm_takes_back(cast, quester, cause):
    row = write(quester, cause, coins=-10, gear=ware(quester, "Bob-omb"), uses=1)
    take_back(cast.owner, row)
    assert sound(quester).holdings.coins == 0
    assert "This field is required." in take_back(cast.gm, row, reason="")
    assert "Wrong Quester." in take_back(cast.gm, row, reason="Wrong Quester.")
    assert sound(quester).holdings.coins == 10


def test_an_item_used_in_battle_is_left_to_that_battle(cast, quester):
    assert "Undo that in its battle" in take_back(cast.gm, use(quester, "Mushroom"))
    assert sound(quester).holdings.uses(ware(quester, "Mushroom")) == 2


@pytest.fixture
def gift(cast, quester):
    friend, once = QuesterFactory(member=cast.fellow.member, name="Pal"), sender()
    given = write(quester, Cause.GIFT, "Gave 8 coins.", once, coins=-8)
    write(friend, Cause.GIFT, "Got 8 coins.", once, coins=8)
    return given, friend


def test_both_sides_of_a_gift_go_back(cast, quester, gift):
    given, friend = gift
    take_back(cast.gm, given)
    assert (sound(quester).holdings.coins, sound(friend).holdings.coins) == (10, 10)


def test_a_gift_that_was_spent_goes_back_on_neither_side(cast, quester, gift):
    given, friend = gift
    purchase(friend, "Bunny Hood", coins=15)
    assert "Pal has since spent the coins: “Bought Bunny Hood.”" in take_back(cast.gm, given)
    assert (sound(quester).holdings.coins, sound(friend).holdings.coins) == (2, 3)


def test_an_upgrade_goes_back_whole_with_the_old_weapon_in_hand(cast, quester):
    fan, sword, once = ware(quester, "Fan"), ware(quester, "Beam Sword"), sender()
    write(quester, gear=fan, uses=1)
    write(quester, Cause.UPGRADE, "Handed in Fan.", once, coins=-7, gear=fan, uses=-1)
    row = write(quester, Cause.UPGRADE, "Got Beam Sword.", once, gear=sword, uses=1)
    type(quester).objects.filter(pk=quester.pk).update(weapon=sword)
    take_back(cast.gm, row)
    quester = sound(quester)
    assert [weapon.gear for weapon in quester.holdings.weapons] == [fan]
    assert (quester.weapon, quester.holdings.coins) == (fan, 10)


def test_a_row_of_another_quester_is_not_found(cast, quester, gift):
    _, friend = gift
    row = purchase(friend, "Fan", coins=10)
    assert cast.owner.post("characters:take_back", quester.pk, row.pk).status_code == 404
