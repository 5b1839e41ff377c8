"""A datalist's suggestions ignore accents."""

from playwright.sync_api import expect

from tests.battles.ticks.table import Table
from tests.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER


def test_a_name_typed_without_accents_is_suggested_and_completed(cast, visit):
    page = visit(cast.gm, "characters:judge", cast.quester.pk, 1)
    page.evaluate("document.getElementById('tag-names').append(new Option('', 'pokémon'))")
    field = page.locator("input[list=tag-names]").first
    field.evaluate("unfold")
    field.fill("poke")
    alias = page.locator("#tag-names [label=pokémon]")
    expect(alias).to_have_attribute("value", "pokemon")
    field.fill("pokemon")
    field.blur()
    expect(field).to_have_value("pokémon")
    expect(alias).to_have_count(0)


def test_a_battles_dialog_completes_a_side(cast, visit):
    page = visit(cast.gm, Table(cast).battle.get_absolute_url())
    page.locator("#battle-menu summary").click()
    with page.expect_response("**/suggestions.js"):
        page.locator("#battle-menu").get_by_text("Add enemies").click()
    page.evaluate("import(document.querySelector('#dialog script').src)")
    page.evaluate("document.getElementById('sides').append(new Option('', 'João'))")
    field = page.locator("input[list=sides]").first
    field.evaluate("unfold")
    field.fill("joao")
    field.blur()
    expect(field).to_have_value("João")
