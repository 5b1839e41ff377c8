from uuid import uuid4

import pytest

from shop.shelves import random_table
from tests.cast import text
from tests.shop.shopper import START, change, gear, grant, has, shelf


def roll(cast, price=10, **data):
    return cast.owner.post(
        "shop:buy_random_item", cast.quester.pk, price=price, follow=True, **data
    )


def set_table(cast, version=1, coins=10, **faces):
    ids = {face: gear(cast, name).pk for face, name in faces.items()}
    return cast.gm.post("shop:random_table", cast.campaign.pk, coins=coins, version=version, **ids)


def odds(cast):
    lines = cast.owner.get("shop:random_item", cast.campaign.pk).context["odds"]
    return {shelf.design.name: str(chance) for shelf, chance in lines}


@pytest.mark.parametrize(
    ("face", "prize"), [(3, {"Mushroom": 4}), (7, {"Fire Flower": 3}), (10, {"Maxim Tomato": 1})]
)
def test_the_die_picks_the_item_in_view(cast, dice, face, prize):
    dice.will_roll(face)
    assert f"Rolled </span>{face}</span>" in text(roll(cast))
    assert has(cast.quester) == START | {"coins": 0} | prize
    assert cast.quester.rows.last().cause == "random_item"


def test_a_repeat_shows_the_first_roll(cast, dice):
    grant(cast, coins=10)
    dice.will_roll(6, 10)
    key = uuid4()
    for _ in range(2):
        assert "Bob-omb!" in text(roll(cast, key=key))
    assert has(cast.quester) == START | {"Bob-omb": 1}


def test_the_odds_follow_the_faces(cast):
    assert odds(cast)["Mushroom"] == "3/10"
    set_table(cast, face2="Bob-omb", face5="Bob-omb", face9="1-Up Mushroom")
    assert odds(cast) == {"Bob-omb": "2/3", "1-Up Mushroom": "1/3"}


def test_a_blank_face_never_comes_up(cast, dice):
    set_table(cast, face9="Bunny Hood")
    assert "Bunny Hood!" in text(roll(cast))


def test_a_retired_item_leaves_the_table(cast):
    change(cast, "Mushroom", retired=True)
    assert list(random_table(cast.campaign)) == [4, 5, 6, 7, 8, 9, 10]


def set_status(cast, name, do):
    return text(cast.gm.post("shop:set_status", gear(cast, name).pk, do=do, follow=True))


def save_table(cast, **typed):
    form = cast.gm.get("shop:random_table", cast.campaign.pk).context["form"]
    shown = {field.name: field.value() or "" for field in form}
    assert cast.gm.post("shop:random_table", cast.campaign.pk, **shown | typed).status_code == 302


def test_an_item_that_is_brought_back_has_the_faces_that_nothing_else_was_given(cast):
    assert "Mushroom is off the random table until" in set_status(cast, "Mushroom", "retire")
    page = text(cast.gm.get("shop:random_table", cast.campaign.pk))
    assert "Roll again, until Mushroom is back" in page
    save_table(cast, face2=gear(cast, "Bob-omb").pk)
    change(cast, "Mushroom", coins=6)
    assert "back on the random table, on 1 and 3." in set_status(cast, "Mushroom", "restore")
    names = [random_table(cast.campaign)[face].design.name for face in (1, 2, 3)]
    assert names == ["Mushroom", "Bob-omb", "Mushroom"]


def test_the_gm_is_told_if_it_has_none_left(cast):
    set_status(cast, "Bob-omb", "retire")
    save_table(cast, face6=gear(cast, "Mushroom").pk)
    assert "Bob-omb is back, but is not on the random table." in set_status(
        cast, "Bob-omb", "restore"
    )


def test_a_hidden_item_is_a_surprise(cast):
    change(cast, "Bob-omb", hidden=True)
    page = text(cast.owner.get("shop:random_item", cast.campaign.pk))
    assert "A surprise" in page
    assert "Bob-omb" not in page
    assert "unblockable" not in page


def test_a_prize_does_not_come_out_of_stock(cast, dice):
    change(cast, "Mushroom", stock=1)
    roll(cast)
    assert (has(cast.quester)["Mushroom"], shelf(cast, "Mushroom").ware.stock) == (4, 1)


def test_no_roll_at_another_price_without_coins_or_from_an_empty_table(cast):
    set_table(cast, coins=11, face1="Mushroom")
    assert "The random item now costs 11 coins" in text(roll(cast))
    assert "cannot buy a random item. Needs 1 more coin." in text(roll(cast, price=11))
    set_table(cast, version=2)
    assert "The random table is empty." in text(roll(cast))
    assert has(cast.quester) == START


def test_a_stale_table_is_not_saved_but_a_repeat_passes(cast):
    assert [set_table(cast, face1="Bob-omb").status_code for _ in range(2)] == [302, 302]
    assert "Someone changed this" in text(set_table(cast, face1="Mushroom"))
    assert odds(cast) == {"Bob-omb": "1"}
