"""The tick battle as it is drawn."""

import pytest
from playwright.sync_api import expect

from battles.ticks.engine import commands
from ssq_site.hosting import demo
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.browser import IN_A_BROWSER
from tests.browser.access import faults
from tests.cast import Person

pytestmark = [*IN_A_BROWSER, pytest.mark.slow]

# What is thrown onto the stage is gone in a moment, so it is written down as it comes.
WATCH = """() => {
  window.thrown = [];
  const note = (changes) => thrown.push(...changes.flatMap((change) => [...change.addedNodes])
    .map((node) => `${node.className} ${node.textContent}`.trim()));
  new MutationObserver(note).observe(document.getElementById("effects"), { childList: true });
}"""


def goombas(count, **more):
    return [fighter("Goomba", "Enemies", enemy=True, **more)] * count


def box(page):
    return page.get_by_label("Say or roll something")


def wait_for_thrown(page, what):
    for _ in range(100):
        if what in page.evaluate("thrown"):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"{what} is not among {page.evaluate('thrown')}")


def test_a_turn_is_one_screen_on_a_phone_and_the_log_and_cards_open_from_it(visit):
    campaign = demo.set_up()
    page = visit(
        Person(demo.visitor(campaign, "player")),
        campaign.battles.filter(game="ticks").last().get_absolute_url(),
    )
    for part in ("#track", ".ring", "#call", "#ticker", "#finish", "#more > summary", "#chat"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    keys = page.locator("#main-keys .key").all()
    assert len(keys) >= 6
    for key in keys:
        expect(key).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    page.get_by_role("button", name="Log", exact=True).click()
    line = page.locator("#log details").first
    expect(line.locator(".roll").first).to_be_hidden()
    line.locator("summary").click()
    expect(line.locator(".roll, .detail").first).to_be_visible()
    assert not faults(page)
    page.get_by_role("button", name="Cards").click()
    expect(page.locator(".fighter", has_text="Brick").get_by_text("DV")).to_be_in_viewport()
    assert not faults(page)


def test_a_tap_aims_and_the_box_goes_with_the_move_but_a_whisper_does_not(visit, cast, dice):
    table = Table(cast, *goombas(2))
    page = visit(cast.owner, "battles:live", table.battle.pk)
    second = page.locator(f"#actor-{table['Goomba 2'].id}")
    second.locator(".body").click()
    expect(second).to_contain_class("picked")
    for words, is_taken in [
        ("/me A flying kick", True),
        ("    /w gm I cheat", False),
        ("q5", False),
    ]:
        hits = page.locator("#log .line-hit").count()
        box(page).fill(words)
        page.get_by_role("button", name="Normal Attack").click()
        expect(page.locator("#log .line-hit")).to_have_count(hits + 1)
        expect(box(page)).to_have_value("" if is_taken else words)
    assert "on Goomba 2. “A flying kick”" in table.log(cast.spectator)
    assert "cheat" not in table.log(cast.gm)


def test_the_gm_gives_style_on_the_post_that_waits_for_it(visit, cast, dice):
    table = Table(cast)
    table.send(commands.SetStyleWait(is_on=True))
    player, gm = (visit(who, "battles:live", table.battle.pk) for who in (cast.owner, cast.gm))
    box(player).fill("Off the rail, heels first")
    player.get_by_role("button", name="Normal Attack").click()
    post = gm.locator("#log .line", has_text="heels first")
    expect(post.get_by_role("button")).to_have_count(4)
    expect(player.get_by_role("button", name="Style")).to_have_count(0)
    assert not faults(gm)
    post.get_by_role("button", name="+2 Style").click()
    expect(player.locator("#log")).to_contain_text("Melee attack 7, +2 Style")
    expect(post.get_by_role("button")).to_have_count(0)


def test_events_play_live_and_in_a_replay_and_give_way_to_reduced_motion(visit, cast, dice):
    table = Table(cast, *goombas(1, hp=5, lives=1))
    start = table.battle.version
    lively = visit(None, table.battle.spectator_url)
    calm = visit(None, table.battle.spectator_url, reduced_motion="reduce")
    for page in (lively, calm):
        page.evaluate(WATCH)
    table.attack(cast.owner)
    wait_for_thrown(lively, "fx-banner Victory to Questers!")
    assert {"fx-number 5", "fx-shout K.O.!"} <= set(lively.evaluate("thrown"))
    expect(calm.locator("#call")).to_have_text("Victory to Questers!")
    assert calm.evaluate("[thrown, document.getAnimations()]") == [[], []]

    lively.goto(f"{table.battle.spectator_url}replay/?at={start}")
    lively.evaluate(WATCH)
    lively.get_by_role("button", name="Step").click()
    wait_for_thrown(lively, "fx-number 5")


def test_a_page_that_falls_behind_skips_to_the_latest(visit, cast, dice):
    table = Table(cast, *goombas(1, hp=999))
    page = visit(None, table.battle.spectator_url)
    page.evaluate(WATCH)
    page.context.set_offline(True)
    for amount in range(11, 31):
        table.send(commands.Hurt(amount, fighter=table["Goomba"].id))
    page.context.set_offline(False)
    wait_for_thrown(page, "fx-number 30")
    assert sum(each.startswith("fx-number") for each in page.evaluate("thrown")) == 8


def test_sounds_and_the_chime_are_off_until_switched_on(visit, cast, dice):
    table = Table(cast, *goombas(1), first="Goomba")
    page = visit(cast.owner, "battles:live", table.battle.pk)
    count = """() => {
      const { start } = OscillatorNode.prototype;
      window.notes = 0;
      OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
    }"""
    page.evaluate(count)
    page.locator("#battle-menu summary").click()
    table.attack(cast.gm, on="Brick")
    expect(page.locator("#log")).to_contain_text("hits Brick")
    assert page.evaluate("notes") == 0
    page.get_by_label("A chime on my turn").check()
    page.reload()
    page.evaluate(count)
    page.locator("#battle-menu summary").click()
    expect(page.get_by_label("A chime on my turn")).to_be_checked()
    table.turn(cast.gm, "end")
    table.send(commands.Override(tick=99, fighter=table["Goomba"].id))
    expect(page.locator("#call")).to_contain_text("Your turn")
    assert page.evaluate("notes") == 2


@pytest.mark.parametrize("enemies", [1, 19])
def test_the_big_screen_shows_everyone_without_scrolling(visit, cast, enemies):
    table = Table(cast, *goombas(enemies))
    tv = {"width": 1920, "height": 1080}
    page = visit(None, "watch:screen", table.battle.spectator_token, size=tv)
    for part in page.locator(".fighter, .actor .figure").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.locator(".ring").bounding_box()["height"] > tv["height"] / 2
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
