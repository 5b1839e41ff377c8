from playwright.sync_api import expect

from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from characters.rules.health import Mode
from tests.battles.ticks.fights import fighter, move
from tests.battles.ticks.table import Table
from tests.browser import DESKTOP, IN_A_BROWSER
from tests.factories import QuesterFactory, fresh

pytestmark = IN_A_BROWSER


def tap(page, name, then=None):
    page.locator("#panel").get_by_role("button", name=name).first.click()
    if then:
        expect(page.locator("#log")).to_contain_text(then)


def test_a_health_percent_battle_with_an_undo_and_its_replay(visit, cast, dice):
    goomba = fighter("Goomba", "Enemies", enemy=True, hp=40, lives=1, damage=10)
    table = Table(cast, goomba, mode=Mode.PERCENT)
    table.send(commands.SetStanding(Way.ASK, fighter=table["Brick"].id))
    table.send(commands.Hurt(30, fighter=table["Brick"].id))
    player = visit(cast.owner, "battles:live", table.battle.pk)
    gm = visit(cast.gm, "battles:live", table.battle.pk, size=DESKTOP)

    player.locator("#more summary").click()
    tap(player, "Mushroom ×3", then="Mushroom heals Brick by 20.")
    expect(gm.locator("#log")).to_contain_text("Mushroom heals")
    gm.get_by_role("button", name="Undo").click()
    expect(player.locator(".entry.undone")).to_contain_text("Brick uses Mushroom")
    tap(player, "Mushroom ×3")
    expect(player.locator(".fighter", has_text="Brick")).to_contain_text("10%")
    tap(player, "Grab", then="Brick grabs Goomba!")
    tap(player, "Throw", then="Throw hits Goomba for 14.")

    tap(gm, "Normal Attack")
    expect(player.locator("#call")).to_have_text("Your turn to defend!")
    expect(gm.locator("#call")).to_have_text("Waiting for Brick")
    dice.will_score((5, 0), (3, 1))
    player.get_by_text("Opposed attack").click()
    tap(player, "Smash Attack", then="Goomba is sent flying, and must recover!")
    tap(gm, "Roll to recover", then="Goomba falls!")
    expect(player.locator("#call")).to_have_text("Victory to Questers!")
    assert fresh(cast.quester).holdings.items[0].uses == 2

    with player.expect_navigation():  # the slider shows before its script has loaded
        player.locator("#afterwards").get_by_role("link", name="Replay").click()
    last = int(player.get_by_label("Moment", exact=True).get_attribute("max"))
    player.get_by_label("Moment", exact=True).fill(str(last - 4))
    expect(player.locator(".fighter", has_text="Goomba")).to_contain_text("Held by Brick")
    player.get_by_role("button", name="Step").click()
    expect(player.get_by_label("Link to this moment")).to_have_value(
        player.url.split("?")[0] + f"?step={last - 3}"
    )
    expect(player.locator("#fighters")).not_to_contain_text("Held by Brick")
    player.get_by_role("button", name="Play").click()
    expect(player.locator("#moment")).to_contain_text("Victory to Questers!")


def test_on_a_phone_a_plain_attack_is_two_taps_and_an_enemys_turn_three(visit, cast, dice):
    quester = QuesterFactory(member=cast.owner.member, name="Brick", approved=True)
    enemies = [fighter("Goomba", "Enemies", enemy=True, moves=(move("Bonk"),))] * 3
    table = Table(cast, *enemies, party=[quester])
    table.send(commands.Override(tick=1, fighter=table["Goomba 1"].id))

    def tap_without_scrolling(page, *locators):
        for locator in locators:
            expect(locator).to_be_in_viewport(ratio=1)
            locator.click()
        assert page.evaluate("scrollY") == 0

    player = visit(cast.owner, "battles:live", table.battle.pk)
    last_move = player.get_by_role("button", name="Sky Uppercut")
    place = last_move.bounding_box()
    tap_without_scrolling(player, player.get_by_label("Goomba 2", exact=True), last_move)
    expect(player.locator("#latest")).to_contain_text("Sky Uppercut hits Goomba 2")
    assert last_move.bounding_box() == place
    tap_without_scrolling(player, player.get_by_role("button", name="End turn"))
    expect(player.locator("#call")).to_have_text("Goomba 1’s turn")

    gm = visit(cast.gm, "battles:live", table.battle.pk)
    keys = [gm.get_by_role("button", name=name) for name in ("Bonk", "End turn")]
    tap_without_scrolling(gm, gm.get_by_label("Brick", exact=True), *keys)
    expect(gm.locator("#log")).to_contain_text("Goomba 1 ends the turn")


def test_a_dialog_keeps_a_slip_and_closes_on_success(visit, cast, dice):
    gm = visit(cast.gm, "battles:live", Table(cast).battle.pk)
    gm.get_by_label("More about Goomba").click()
    gm.get_by_label("Amount").fill("0")
    gm.get_by_role("button", name="Hurt").click()
    expect(gm.locator("dialog")).to_contain_text("Amount: Enter a whole number from 1")
    gm.get_by_label("Amount").fill("8")
    gm.get_by_role("button", name="Hurt").click()
    expect(gm.locator("dialog")).to_be_hidden()
    expect(gm.locator(".fighter", has_text="Goomba")).to_contain_text("42/50 HP")


def test_a_double_tap_is_one_attack(visit, cast, dice):
    table = Table(cast)
    page = visit(cast.owner, "battles:live", table.battle.pk)
    page.evaluate("""async () => {
        const posts = [], key = document.querySelector("[value=normal]");
        document.addEventListener("submit", (event) => posts.push(event), true);
        key.click();
        key.click();
        window.posts = posts.length;
    }""")
    assert page.evaluate("posts") == 1


def test_the_call_follows_a_reader_down_a_short_window(visit, cast, dice):
    page = visit(cast.owner, "battles:live", Table(cast).battle.pk, size=DESKTOP | {"height": 320})
    page.locator("#more summary").click()
    page.locator("#action-rules").scroll_into_view_if_needed()
    page.get_by_role("button", name="↑ Your turn, Brick!").click()
    expect(page.locator("#call")).to_be_in_viewport()


def test_a_dialog_left_open_across_an_undo_keeps_its_text_and_can_be_sent_again(visit, cast, dice):
    table = Table(cast)
    table.attack(cast.owner)
    page = visit(cast.owner, "battles:live", table.battle.pk)
    page.locator("#more summary").click()
    page.get_by_role("link", name="Use Skill").click()
    page.get_by_label("What do you try?").fill("A backflip")
    table.undo()
    expect(page.locator(".entry.undone")).to_have_count(1)
    page.get_by_role("button", name="Roll it").click()
    expect(page.locator("dialog")).to_contain_text("has just undone")
    page.get_by_role("button", name="Roll it").click()
    expect(page.locator("#log")).to_contain_text("A backflip")


def test_the_gm_opens_the_fold_in_mid_battle_and_acts_for_a_player(visit, cast, dice):
    table = Table(cast, first="Goomba")
    gm = visit(cast.gm, "battles:live", table.battle.pk, size=DESKTOP)
    table.send(commands.Override(tick=9, fighter=table["Goomba"].id))
    table.send(commands.SetStanding(Way.ASK, fighter=table["Goomba"].id))
    gm.get_by_text("Act for Brick").click()
    tap(gm, "Normal Attack", then="Brick uses Normal Attack")
    expect(gm.locator("#act-for")).to_be_hidden()  # until the Goomba has defended
    tap(gm, "Defend")
    expect(gm.locator("#act-for #turn")).to_be_visible()
    expect(gm.locator("#act-for[open] #turn")).to_contain_text("End turn")


def test_the_chosen_target_outlasts_a_pause(visit, cast):
    table = Table(cast, *[fighter("Goomba", "Enemies", enemy=True)] * 2)
    player = visit(cast.owner, "battles:live", table.battle.pk)
    player.locator("#targets").get_by_text("Goomba 2").click()
    table.post(cast.gm, "pause", is_paused="true")
    expect(player.locator("#targets")).to_have_count(0)
    table.post(cast.gm, "pause", is_paused="false")
    expect(player.locator("#targets").get_by_label("Goomba 2")).to_be_checked()


def test_one_undo_too_many_is_redone_and_undoing_initiative_sends_players_home(visit, cast):
    table = Table(cast, start=False)
    gm = visit(cast.gm, "battles:live", table.battle.pk)
    undo, redo = (gm.get_by_role("button", name=name) for name in ("Undo", "Redo"))
    tap(gm, "Call for Initiative", then="Roll Initiative!")
    expect(redo).to_be_disabled()
    rolled = table["Goomba"].initiative
    player = visit(cast.owner, "battles:live", table.battle.pk)

    undo.click()
    expect(player).to_have_url(cast.campaign.get_absolute_url())
    redo.click()
    player.get_by_role("link", name="Go to the battle").click()
    expect(player.locator("#call")).to_have_text("Your turn: roll Initiative!")
    expect(redo).to_be_disabled()
    assert table["Goomba"].initiative == rolled
