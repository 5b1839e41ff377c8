import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from battles.ticks.engine import commands
from characters.rules.recipe_book import BY_NAME
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.browser import DESKTOP, IN_A_BROWSER, PHONE
from tests.browser.access import faults
from tests.factories import fresh

pytestmark = IN_A_BROWSER


def judging(cast, visit, recipe, **options):
    page = visit(cast.gm, "characters:judge", cast.quester.pk, 1, **options)
    page.get_by_label("Recipe", exact=True).select_option(recipe)
    expect(page.locator("#id_recipe_shown")).to_have_value(recipe)
    return page, page.locator("#id_dial0"), page.locator("#said")


def test_dials_parts_and_the_sentence_keep_in_step(cast, visit):
    page, dial, said = judging(cast, visit, "Recoil")
    damage = page.locator("#id_damage")
    expect(damage).to_be_hidden()
    dial.fill("7")
    expect(damage).to_have_value("7")
    page.keyboard.type("7")
    expect(said).to_contain_text("77 damage")
    expect(page.locator("#verdict")).to_contain_text("Dominant")
    page.get_by_text("Its parts", exact=True).click()
    damage.fill("12")
    expect(dial).to_have_value("12")
    expect(damage).to_be_focused()
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("is approved.")).to_be_visible()
    (move,) = fresh(cast.quester).moves_in_play
    assert (move.recipe, move.attack.damage) == ("Recoil", 12)


def test_a_trial_opens_beside_the_form_which_can_be_sent_at_once(cast, visit):
    page, dial, _ = judging(cast, visit, "Recoil")
    dial.fill("33")
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Try it").click()
    expect(opened.value.get_by_text("Sparring Partner").first).to_be_visible()
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("is approved.")).to_be_visible()
    assert fresh(cast.quester).moves_in_play[0].attack.damage == 33


def test_healing_an_ally_leaves_the_foe_as_the_target(cast, visit):
    table = Table(cast, fighter("Goomba", "Enemies", enemy=True), fighter("Toad", "Questers"))
    brick = table["Brick"]
    moves = tuple(BY_NAME[recipe].made(recipe) for recipe in ("Heal", "Wind-up", "Stored charge"))
    table.send(commands.Refresh({brick.id: replace(brick.profile, moves=moves)}))
    table.do(cast.gm, "override", fighter=table["Toad"].id, health=50)
    page = visit(cast.owner, "battles:live", table.battle.pk)
    page.locator("#helped").get_by_text("Toad").click()
    page.locator("#main-keys").get_by_role("button", name="Heal ×2").click()
    expect(page.get_by_text("Heal heals Toad by 9.").first).to_be_attached()
    expect(page.locator("#helped").get_by_label("Toad")).to_be_checked()
    page.locator("#main-keys").get_by_role("button", name="Normal Attack").click()
    expect(page.get_by_text("Brick uses Normal Attack on Goomba.").first).to_be_attached()


def test_enter_in_a_recipes_name_keeps_it_and_approves_nothing(cast, visit):
    page, _, _ = judging(cast, visit, "Recoil")
    page.get_by_text("Keep it as a recipe").click()
    page.get_by_label("Call the recipe").fill("Ram")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Ram is now a recipe")).to_be_visible()
    assert not fresh(cast.quester).moves_in_play


@pytest.mark.slow
@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_a_recipes_parts_are_accessible(cast, visit, size, scheme):
    page, _, _ = judging(cast, visit, "Planted bomb", size=size, color_scheme=scheme)
    expect(page.locator("form.is-stale")).to_have_count(0)
    page.get_by_text("Its parts", exact=True).click()
    # Tall enough that the sticky buttons are in their place, and not half over some field.
    page.set_viewport_size(size | {"height": 6000})
    assert not faults(page)
