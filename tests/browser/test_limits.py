"""Past a limit, the page says so and keeps what was typed."""

from playwright.sync_api import expect

from ssq_site.accounts.rates import Rate
from ssq_site.hosting import limits
from tests.accounts.people import minutes_pass
from tests.battles.ticks.table import Table


def test_chat_that_is_too_fast_stays_in_the_box(visit, cast, monkeypatch):
    monkeypatch.setitem(limits.RATES, "battles:say", Rate(2, "messages"))
    table = Table(cast)
    page = visit(cast.owner, "battles:live", table.battle.pk)
    for _ in range(2):
        table.say(cast.owner, "Hi!")
    box = page.get_by_label("Say or roll something")
    box.fill("One more")
    box.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("The limit is 2 messages a minute.")
    expect(page.locator("#trouble")).to_be_visible()
    expect(box).to_have_value("One more")

    minutes_pass(1)
    box.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("One more")
    expect(page.locator("#trouble")).to_be_hidden()
