from dataclasses import replace
from uuid import uuid4

from django.template import Context, Template

from characters.services import equipment, gifts, ledger
from shop.models import Order
from shop.shelves import shelf_of
from tests.cast import text
from tests.factories import fresh, sender
from tests.shop.shopper import (
    START,
    as_shown,
    change,
    friend,
    grant,
    has,
    order,
    quoted,
    refund,
    shelf,
)


def quote(cast, asked, **typed):
    form = cast.gm.get("shop:quote", asked.pk).context["form"]
    return text(cast.gm.post("shop:quote", asked.pk, follow=True, **as_shown(form) | typed))


def answer(cast, asked, **data):
    return text(
        cast.owner.post("shop:answer", asked.pk, version=asked.version, follow=True, **data)
    )


def reminders(person):
    tags = "{% load shop %}{% weaponsmith_requests member %}{% weaponsmith_quotes member %}"
    return Template(tags).render(Context({"member": person.member})).strip()


def test_a_player_asks_once_for_each_weapon(cast):
    def ask(**data):
        return cast.owner.post("shop:ask", cast.quester.pk, weapon=fan.pk, **data)

    fan, key = grant(cast, "Fan"), uuid4()
    assert ask(wish="Sharper", key=key).url == ask(wish="Sharper", key=key).url
    page = text(ask(wish="And gold"))
    assert "There is already a request for Fan." in page
    assert "And gold" in page
    assert Order.objects.count() == 1


def test_each_side_is_reminded_when_it_is_their_turn(cast):
    asked = order(cast)
    assert "Sharper, please." in reminders(cast.gm)
    assert not reminders(cast.owner)
    assert "<del>3</del> → <ins>6</ins>" in quote(cast, asked, coins=8, damage=6)
    assert "for 8 coins" in reminders(cast.owner)
    assert not reminders(cast.gm) + reminders(cast.fellow)


def test_accepting_pays_once_and_changes_only_that_weapon(cast):
    asked, vega = quoted(cast), friend(cast)
    grant(cast, "Fan", to=vega)
    equipment.equip(cast.quester, asked.weapon)
    for _ in range(2):
        answer(cast, asked, accept="yes")
    assert has(cast.quester) == START | {"coins": 2, "War Fan": 1}
    assert fresh(cast.quester).sheet.weapon.attack.damage == 5
    assert fresh(vega).holdings.weapons[0].design.attack.damage == 3
    assert not shelf(cast, "War Fan").is_on_show


def test_reversing_an_upgrade_returns_the_coins_and_the_old_weapon(cast):
    asked = quoted(cast)
    answer(cast, asked, accept="yes")
    for row in cast.quester.rows.filter(key=fresh(asked).payment.key).reverse():
        assert row.cause == ledger.Cause.UPGRADE
        refund(row)
    assert has(cast.quester) == START | {"Fan": 1}
    assert "Taken back" in text(cast.owner.get("shop:order", asked.pk))


def test_declining_costs_nothing_and_closes_the_request(cast):
    asked = quoted(cast)
    assert "Declined" in answer(cast, asked)
    assert "This request is closed: declined." in answer(cast, asked, accept="yes")
    assert has(cast.quester) == START | {"Fan": 1}


def test_nobody_pays_a_quote_that_they_have_not_seen(cast):
    asked = quoted(cast)
    quote(cast, asked, coins=10)
    assert "The quote has changed, so nothing was paid." in answer(cast, asked, accept="yes")
    assert has(cast.quester) == START | {"Fan": 1}


def test_accepting_needs_the_coins_and_the_weapon(cast):
    asked = quoted(cast, coins=12)
    assert "Needs 2 more coins." in answer(cast, asked, accept="yes")
    gifts.give(cast.quester, friend(cast), sender(), gear=asked.weapon)
    assert "Brick no longer has Fan." in answer(cast, asked, accept="yes")
    assert has(cast.quester) == START


def test_there_is_nothing_to_accept_before_a_quote(cast):
    assert "There is no quote yet." in answer(cast, order(cast), accept="yes")


def test_the_gm_turns_a_request_down_with_a_reason(cast):
    asked = order(cast)
    assert "Add a comment" in quote(cast, asked, refuse="yes")
    quote(cast, asked, refuse="yes", comment="It is paper.")
    page = text(cast.owner.get("shop:order", asked.pk))
    assert "Turned down" in page
    assert "It is paper." in page
    assert (
        cast.campaign.news.first().text
        == "The weaponsmith turned down the request for Brick’s Fan."
    )


def test_withdrawing_a_request_asks_first(cast):
    page = text(cast.owner.get("shop:order", order(cast).pk))
    assert 'data-confirm="Withdraw the request for Brick’s Fan?">Withdraw the request' in page


def test_a_weapon_that_was_given_away_gets_no_quote_and_can_be_turned_down(cast):
    asked = order(cast)
    typed = as_shown(cast.gm.get("shop:quote", asked.pk).context["form"]) | {"coins": 5}
    gifts.give(cast.quester, friend(cast), sender(), gear=asked.weapon)
    page = text(cast.gm.post("shop:quote", asked.pk, **typed))
    assert ("Brick no longer has Fan." in page, "Send the quote" in page) == (True, False)
    assert not fresh(asked).is_quoted
    form = cast.gm.get("shop:quote", asked.pk).context["form"]
    cast.gm.post(
        "shop:quote", asked.pk, refuse="yes", comment="Gone", version=form["version"].value()
    )
    assert fresh(asked).status == Order.Status.REFUSED


def upgraded(cast, **typed):
    asked = order(cast)
    quote(cast, asked, coins=0, **typed)
    answer(cast, fresh(asked), accept="yes")
    return fresh(asked).payment.gear


def edit(cast, weapon, **typed):
    form = cast.gm.get("shop:edit", weapon.pk).context["form"]
    return text(cast.gm.post("shop:edit", weapon.pk, follow=True, **as_shown(form) | typed))


def test_each_upgrade_has_a_name_of_its_own_and_can_be_edited(cast):
    weapons = [upgraded(cast), upgraded(cast), upgraded(cast, name="fan+")]
    for weapon, name in zip(weapons, ["Fan+", "Fan+ 2", "fan+ 3"], strict=True):
        assert f"{name} is saved." in edit(cast, weapon, damage=9)
        assert (weapon.design.attack.name, fresh(weapon).design.attack.damage) == (name, 9)


def test_an_upgrade_whose_name_is_in_the_catalogue_can_be_edited_but_not_sold(cast):
    weapon = upgraded(cast, name="Fan")
    assert "It stays one of a kind" in edit(cast, weapon, damage=9)
    assert "Pick another name." in edit(cast, weapon, coins=9)
    assert (shelf_of(weapon).is_listed, fresh(weapon).design.attack.damage) == (False, 9)


def test_a_closed_request_keeps_the_weapon_as_it_was(cast):
    asked = quoted(cast)
    answer(cast, asked, accept="yes")
    attack = replace(asked.weapon.design.attack, damage=20)
    change(cast, "Fan", {"name": "Blade", "attack": attack})
    page = text(cast.owner.get("shop:order", asked.pk))
    assert ("<del>3</del> → <ins>5</ins>" in page, "Blade" in page) == (True, False)
