"""Figures and words are whole, fighters stand over their cards, and a replay's line is in view."""

import pytest
from playwright.sync_api import expect

from battles.ticks.engine import commands
from characters.rules.health import Mode
from ssq_site.hosting import demo
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.browser import DESKTOP, IN_A_BROWSER, PHONE
from tests.cast import Person

pytestmark = [*IN_A_BROWSER, pytest.mark.slow]

FIND_CLIPPED_TEXT = """(elements, container) => elements.filter((element) => {
  const range = document.createRange();
  range.selectNodeContents(element);
  const text = range.getBoundingClientRect();
  const box = element.closest(container).getBoundingClientRect();
  return text.width && (text.left < box.left || text.right > Math.min(box.right, innerWidth));
}).map((element) => element.textContent.trim())"""


def open_demo_battle(visit, game, suffix=""):
    campaign = demo.set_up()
    url = campaign.battles.filter(game=game).last().get_absolute_url()
    return visit(Person(demo.visitor(campaign, "player")), url + suffix)


@pytest.mark.parametrize("enemy_count", [5, 11])
def test_no_health_figure_is_clipped(visit, cast, enemy_count):
    damages = [146, 1146, 99999, *[146] * (enemy_count - 3)]
    enemies = [fighter("Goomba", "Enemies", enemy=True, hp=9999, damage=n) for n in damages]
    page = visit(cast.gm, Table(cast, *enemies, mode=Mode.PERCENT).battle.get_absolute_url())
    figures = page.locator(".health b")
    expect(figures).to_have_text([f"{damage}%" for damage in (0, *damages)])
    for size in (PHONE, {"width": 320, "height": 640}, DESKTOP):
        page.set_viewport_size(size)
        assert figures.evaluate_all(FIND_CLIPPED_TEXT, ".fighter") == []


def test_each_fighter_stands_over_its_own_card(visit, cast):
    table = Table(cast, *[fighter("Goomba", "Enemies", enemy=True)] * 2)
    table.send(commands.Join((fighter("Mario", "Heroes"), fighter("Luigi", "Heroes"))))
    page = visit(cast.owner, table.battle.get_absolute_url())
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size)
        for fighter_id in table.state.fighters:
            body = page.locator(f"#actor-{fighter_id} .body").bounding_box()
            card = page.locator(f"#fighter-{fighter_id}").bounding_box()
            assert 0.3 < (body["x"] + body["width"] / 2 - card["x"]) / card["width"] < 0.7


def test_move_buttons_cut_no_word(visit):
    page = open_demo_battle(visit, "ticks")
    expect(page.get_by_text("Lands 2 ticks later, unless…")).to_be_visible()
    assert page.locator("#main-keys .key > *").evaluate_all(FIND_CLIPPED_TEXT, ".key") == []


@pytest.mark.parametrize("game", ["ticks", "arena"])
def test_replay_shows_its_current_line_on_a_phone(visit, game):
    page = open_demo_battle(visit, game, "replay/?step=10")
    page.get_by_role("button", name="Step").dispatch_event("click")  # which never scrolls
    expect(page.locator("#moment")).to_contain_text("11 of")
    assert page.url.endswith("?step=11")
    assert page.evaluate("scrollY") == 0
    expect(page.locator("#log .entry").first.locator(".line").last).to_be_in_viewport(ratio=0.99)
