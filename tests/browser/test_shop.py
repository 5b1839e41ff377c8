import pytest
from django.urls import reverse
from playwright.sync_api import expect

from shop.services import importing
from tests.browser import IN_A_BROWSER
from tests.browser.access import faults
from tests.shop.shopper import START, assert_sound_books, friend, gear, grant, has, quoted

pytestmark = IN_A_BROWSER


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without scripts"])
def test_a_player_buys_and_wears_a_badge_and_sees_the_sheet_change(cast, visit, scripts):
    page = visit(cast.owner, "characters:sheet", cast.quester.pk, java_script_enabled=scripts)
    athletics = page.locator(".ability", has_text="Athletics")
    expect(athletics).not_to_contain_text("Wall Jumper")
    page.get_by_role("link", name="Go shopping").click()
    button(page, "Buy Wall Jumper").click()
    expect(page.get_by_text("Bought Wall Jumper for 2 Wario Tokens.")).to_be_visible()
    button(page, "Unequip Wall Jumper").click()
    expect(page.locator(".purse")).to_contain_text("0/5")
    button(page, "Equip Wall Jumper").click()
    expect(page.locator(".purse")).to_contain_text("2/5")
    page.locator(".purse a").click()
    page.get_by_role("link", name="Go to the sheet").click()
    expect(athletics).to_contain_text("+1 Wall Jumper")
    expect(page.locator(".stat", has_text="Tokens").locator("b")).to_have_text("3")
    assert_sound_books()


def test_a_search_survives_buying_several_with_a_double_tap(cast, visit):
    grant(cast, coins=20)
    page = visit(cast.owner, "shop:counter", cast.campaign.pk)
    page.get_by_label("Search").fill("green")
    expect(page.locator(".ware")).to_have_count(1)
    button(page, "Raise how many").click()
    button(page, "Buy Green Shell").dblclick(delay=60)
    expect(page.get_by_text("Bought 2 × Green Shell for 12 coins.").first).to_be_visible()
    expect(page.locator(".ware")).to_have_count(1)
    assert has(cast.quester) == START | {"coins": 18, "Green Shell": 2}
    assert_sound_books()


def test_the_gm_makes_a_weapon_with_effects(cast, visit):
    page = visit(cast.gm, "shop:add", cast.campaign.pk, "weapon")
    page.get_by_label("Name", exact=True).fill("Lip’s Stick")
    button(page, "Quick Melee").click()
    first, second = page.locator(".effect").nth(0), page.locator(".effect").nth(1)
    expect(second).to_be_hidden()
    first.get_by_label("Effect").select_option("dice")
    first.get_by_label("Amount").fill("-1")
    first.get_by_label("On whom").select_option("target")
    first.get_by_label("dodging").check()
    second.get_by_label("Effect").select_option("inactive")
    expect(second.get_by_label("Amount")).to_be_hidden()
    second.get_by_label("On whom").select_option("target")
    button(page, "Save").click()
    expect(first).to_contain_text("Say how many turns this lasts.")
    first.get_by_label("Turns").fill("2")
    button(page, "Save").click()
    expect(page.locator(".ware", has_text="Lip’s Stick")).to_contain_text(
        "Attack: Melee, 6 damage, +1 per 2, Speed 4, Rate 3. "
        "On a hit, the target gets −1 die on dodging for 2 turns. "
        "On a hit, the target becomes Inactive."
    )


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_fits_a_phone_and_passes_axe(cast, visit, scheme):
    campaign, quester, order = cast.campaign.pk, cast.quester.pk, quoted(cast).pk
    friend(cast)
    grant(cast, "Wall Jumper")
    kept = importing.keep(
        cast.campaign, "a.csv", "Kind,Name,Coins\nitem,Tea,2\nweapon,Fan,3", "UTF-8"
    )
    pages = {
        **dict.fromkeys(("counter", "random_item", "weaponsmith", "catalogue"), (campaign,)),
        **dict.fromkeys(("random_table", "loot", "upload"), (campaign,)),
        **dict.fromkeys(("gear", "give"), (quester,)),
        **dict.fromkeys(("order", "quote"), (order,)),
        "edit": (gear(cast, "Banana Peel").pk,),
        "preview": (campaign, kept.pk),
    }
    page = visit(cast.gm, "home:front", color_scheme=scheme)
    for route, args in pages.items():
        page.goto(reverse(f"shop:{route}", args=args, query={"quester": quester}))
        assert not faults(page), route
