from characters.models import Gear
from shop.drawings import drawing_of
from shop.services import weaponsmith
from tests.factories import sender
from tests.shop.shopper import change, gear, grant, quoted


def page(person, route, pk):
    return person.get(route, pk).content.decode()


def test_a_renamed_ware_keeps_its_drawing(cast):
    change(cast, "Fan", {"name": "Breeze"})
    assert drawing_of(gear(cast, "Breeze")) == "fan"
    assert "art/wares/fan.svg" in page(cast.owner, "shop:counter", cast.campaign.pk)


def test_an_upgraded_weapon_keeps_its_drawing(cast):
    order = quoted(cast)
    weaponsmith.accept(order, sender(), version=order.version)
    assert "art/wares/fan.svg" in page(cast.owner, "shop:gear", cast.quester.pk)


def test_a_gms_own_ware_is_drawn_by_its_kind(cast):
    models = (gear(cast, name) for name in ("Magic Wand", "Mushroom", "Fan"))
    own = [Gear(design_data=model.design_data) for model in models]
    assert list(map(drawing_of, own)) == ["any-badge", "any-item", "any-weapon"]


def test_a_hidden_prize_is_not_given_away_by_its_drawing(cast):
    change(cast, "Bunny Hood", hidden=True)
    assert "bunny-hood" not in page(cast.owner, "shop:random_item", cast.campaign.pk)
    assert "bunny-hood" in page(cast.gm, "shop:random_item", cast.campaign.pk)


def test_a_questers_gear_is_drawn(cast):
    grant(cast, "Ray Gun")
    assert "art/wares/ray-gun.svg" in page(cast.owner, "shop:gear", cast.quester.pk)
