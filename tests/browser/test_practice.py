import pytest
from playwright.sync_api import expect

from battles.ticks import forecasts, practice
from characters.rules.odds import hit_chance
from characters.rules.words import percent
from ssq_site.jobs.queue import run_due
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.battles.waiting import time_passes
from tests.browser import IN_A_BROWSER
from tests.dice import ScriptedDice
from tests.factories import sender

pytestmark = [*IN_A_BROWSER, pytest.mark.slow]


def hit(dice, against):
    return f"Hit {percent(hit_chance(dice, against))}"


def test_practice_on_a_phone_needs_no_scrolling_and_moves_no_button(visit, cast, dice):
    battle = practice.start(cast.quester, sender(), ScriptedDice())
    page = visit(cast.owner, "battles:live", battle.pk)
    lesson, flurry = page.locator("#lesson"), page.get_by_role("button", name="Flurry")
    last = page.get_by_role("button", name="Sky Uppercut")
    place = last.bounding_box()
    for teaches in ("Combos", "DV"):
        flurry.click()
        expect(lesson.get_by_role("link")).to_have_text(teaches)
        assert last.bounding_box() == place
        assert lesson.evaluate("hint => hint.scrollHeight <= hint.clientHeight")
    end = page.get_by_role("button", name="End turn")
    expect(end).to_be_in_viewport(ratio=1)
    end.click()
    expect(lesson).to_contain_text("Sparring Partner has the lowest tick")
    time_passes()
    expect(page.get_by_role("button", name="Defend")).to_contain_text("Be hit")
    assert page.evaluate("scrollY") == 0


def test_the_odds_follow_the_target_through_an_update(visit, cast, dice):
    enemies = [fighter(name, "E", enemy=True, defense=dv) for name, dv in [("Boo", 1), ("Bob", 7)]]
    table = Table(cast, *enemies)
    gm = visit(cast.gm, "battles:live", table.battle.pk)
    gm.locator("#act-for > summary").click()
    odds = gm.get_by_role("button", name="Normal Attack").locator(".odds:visible")
    expect(odds).to_contain_text(hit(7, 1))
    gm.get_by_label("Bob", exact=True).click()
    expect(odds).to_contain_text(hit(7, 7))
    table.attack(cast.owner, on="Boo")
    expect(odds).to_contain_text(hit(6, 7))


def test_the_gm_hands_over_the_enemies_and_asks_how_hard_it_is(visit, cast, monkeypatch):
    monkeypatch.setattr(forecasts, "BATTLES", 30)
    gm = visit(cast.gm, "battles:live", Table(cast).battle.pk)
    gm.locator("#battle-menu summary").click()
    gm.get_by_role("button", name="Hand all enemies to the computer").click()
    expect(gm.locator(".fighter", has_text="Goomba")).to_contain_text("Computer")
    gm.locator("#battle-menu summary").click()
    gm.get_by_role("link", name="How hard is this?").click()
    gm.get_by_role("button", name="Simulate it").click()
    expect(gm.get_by_role("button", name="Cancel")).to_be_visible()
    run_due()
    expect(gm.get_by_role("heading", name="Easy: Questers win 100%")).to_be_visible()
