import pytest

from characters.rules.catalogue import WARES
from characters.rules.effects import Effect
from characters.services import equipment
from shop.shelves import shelves
from tests.cast import text
from tests.factories import fresh
from tests.shop.catalogue_forms import add
from tests.shop.shopper import as_shown, buy, change, gear, grant, has, shelf


def open_editor(cast, name):
    """Open a ware's form now, and get the function that saves it later."""
    pk = gear(cast, name).pk
    shown = as_shown(cast.gm.get("shop:edit", pk).context["form"])
    return lambda **typed: cast.gm.post("shop:edit", pk, follow=True, **shown | typed)


def effect(**fields):
    return {f"effect0-{name}": value for name, value in fields.items()}


@pytest.mark.slow
def test_saving_any_starting_ware_untouched_changes_nothing(cast):
    for ware in WARES:
        assert f"{ware.design.name} is saved." in text(open_editor(cast, ware.design.name)())
    assert [shelf.ware for shelf in shelves(cast.campaign)] == list(WARES)


def test_a_new_badge_is_made_once_and_sold(cast):
    for _ in range(2):
        page = add(cast, "badge", name="HP Plus", tokens=1, bp=3, **effect(does="max_hp", amount=5))
        assert "HP Plus is saved. You get +5 maximum HP." in page
    assert len(shelves(cast.campaign)) == len(WARES) + 1
    buy(cast, "HP Plus")
    equipment.equip(cast.quester, gear(cast, "HP Plus"))
    assert fresh(cast.quester).sheet.hp.why.endswith("+5 HP Plus")


def test_a_thrown_item_takes_the_speed_and_rate_of_use_item(cast):
    page = add(cast, "item", name="Turnip", attacks="on", ability="ranged", damage=4)
    assert "Attack: Ranged, 4 damage, +1 per 2, Speed 4, Rate 3." in page


def test_a_field_that_is_out_of_sight_does_not_hold_up_the_form(cast):
    leftovers = effect(does="heal", amount=5, turns=3, damage="x") | {"effect1-amount": "x"}
    assert "Tea is saved. You heal 5." in add(cast, "item", name="Tea", damage=-1, **leftovers)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"name": "wall  JUMPER"}, "already has the badge Wall Jumper"),
        (effect(does="heal", amount=5, when="always"), "An item works when it is used"),
        (effect(does="delay", amount=5, when="on_hit"), "This has no attack, so it never hits."),
        ({"coins": 100_000}, "Enter a whole number from 0 to 99,999."),
    ],
)
def test_a_refused_ware_keeps_what_was_typed(cast, typed, why):
    page = add(cast, "item", **{"name": "Tea", "description": "Still warm"} | typed)
    assert why in page
    assert "Still warm" in page
    assert len(shelves(cast.campaign)) == len(WARES)


def test_a_stale_edit_overwrites_only_when_sent_again(cast):
    first, second = open_editor(cast, "Fan"), open_editor(cast, "Fan")
    first(coins=11)
    response = second(coins=12)
    assert "Someone changed this while you were editing." in text(response)
    assert shelf(cast, "Fan").ware.coins == 11
    second(**as_shown(response.context["form"]))
    assert shelf(cast, "Fan").ware.coins == 12


def test_an_edit_does_not_undo_a_sale_made_meanwhile(cast):
    change(cast, "Mushroom", stock=3)
    save = open_editor(cast, "Mushroom")
    buy(cast, "Mushroom")
    save(coins=6)
    assert shelf(cast, "Mushroom").ware.stock == 2
    open_editor(cast, "Mushroom")(stock=10)
    assert shelf(cast, "Mushroom").ware.stock == 10


def test_a_badge_that_no_longer_fits_comes_off_and_the_others_stay(cast):
    for name in ("Wall Jumper", "Extra Jumper"):
        equipment.equip(cast.quester, grant(cast, name))
    assert "Brick had to take off Wall Jumper" in text(open_editor(cast, "Wall Jumper")(bp=3))
    assert [str(badge) for badge in cast.quester.badges.all()] == ["Extra Jumper"]
    assert has(cast.quester)["Wall Jumper"] == 1


def test_gear_comes_off_rather_than_leave_its_wearer_without_hp(cast):
    equipment.equip(cast.quester, grant(cast, "Fan"))
    change(cast, "Fan", {"effects": (Effect("max_hp", -500),)})
    assert fresh(cast.quester).weapon is None


def test_owners_keep_their_uses_when_an_items_uses_change(cast):
    grant(cast, "Fire Flower")
    open_editor(cast, "Fire Flower")(uses=2)
    page = text(cast.owner.get("shop:gear", cast.quester.pk))
    assert "2 × Fire Flower" in page
    assert "3 uses left" in page


def test_a_retired_badge_stays_on_its_owners_sheet_and_can_come_back(cast):
    badge = grant(cast, "Wall Jumper")
    equipment.equip(cast.quester, badge)
    for _ in range(2):
        cast.gm.post("shop:set_status", badge.pk, do="retire")
    assert "+1 Wall Jumper" in text(cast.fellow.get("characters:sheet", cast.quester.pk))
    assert not shelf(cast, "Wall Jumper").is_on_show
    cast.gm.post("shop:set_status", badge.pk, do="restore")
    assert shelf(cast, "Wall Jumper").is_on_show
