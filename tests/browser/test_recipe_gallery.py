from playwright.sync_api import expect

from characters.rules.recipe_book import BY_NAME
from tests.browser.access import faults_on_a_phone
from tests.factories import fresh


def test_the_builder_suggests_a_recipe_and_its_one_gallery_serves_any_move(cast, visit):
    page = visit(cast.owner, "characters:build", cast.draft.pk, "moves")
    first, third = (page.get_by_role("group", name=f"Brawl Move {n}") for n in (1, 3))
    first.get_by_label("Name").fill("Mend")
    first.get_by_role("button", name="Heal Mend").click()
    expect(first.get_by_text("No roll")).to_be_visible()
    third.get_by_text("Browse the recipes").click()
    third.get_by_role("button", name="Summon").click()
    expect(third.locator(".note").get_by_text(BY_NAME["Summon"].summary)).to_be_visible()
    picked = [idea.recipe for idea in fresh(cast.draft).draft.moves]
    assert picked == [BY_NAME["Heal"].move, None, BY_NAME["Summon"].move, None]


def test_the_form_for_a_change_suggests_one_too(cast, visit):
    page = visit(cast.owner, "characters:move", cast.quester.pk, 1)
    page.get_by_label("What does it look like?").fill("I sing a lullaby.")
    page.get_by_role("button", name="Sleep Sing").click()
    expect(page.get_by_text("Performance against Will")).to_be_visible()
    assert faults_on_a_phone(page) == []
    page.get_by_role("button", name="Send to the GM").click()
    expect(page.get_by_text("is with the GM")).to_be_visible()
    assert cast.quester.moves.get(slot=1).latest.idea.recipe == BY_NAME["Sleep"].move


def test_placeholders_update_with_the_selected_kind_and_typed_values_remain(cast, visit):
    page = visit(cast.owner, "characters:move", cast.quester.pk, 1)
    damage, speed, rate = (page.locator(f"#id_{name}") for name in ("damage", "speed", "rate"))
    rate.fill("2")
    page.get_by_label("Kind of move").select_option("quick_ranged")
    preset = cast.campaign.options.presets["quick_ranged"]
    for field, expected in ((damage, preset.damage), (speed, preset.speed), (rate, preset.rate)):
        expect(field).to_have_attribute("placeholder", str(expected))
    page.get_by_text("Browse the recipes").click()
    page.get_by_role("button", name="Heal Mend").click()
    expect(damage).to_have_attribute("placeholder", str(BY_NAME["Heal"].move.effects[0].amount))
    expect(rate).to_have_value("2")
