"""A phone with its text at 200%. The slow walk asks the same of every page."""

import pytest
from django.urls import reverse

from tests.battles.arena.matches import Match
from tests.battles.ticks.table import Table
from tests.browser import IN_A_BROWSER
from tests.browser.access import faults_on_a_phone

pytestmark = [*IN_A_BROWSER, pytest.mark.slow]

BROKEN_WORDS = """elements => elements.flatMap(element => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const broken = [];
  for (let text; (text = texts.nextNode()); ) {
    for (const {0: word, index} of text.data.matchAll(/\\w+/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) broken.push(word);
    }
  }
  return broken;
})"""


def test_no_page_scrolls_sideways_or_zooms_in_on_a_field(cast, visit):
    campaign, quester = cast.campaign.pk, cast.quester.pk
    owner, gm = (visit(person, "home:front") for person in (cast.owner, cast.gm))
    found = []
    for page, route, *args in [
        (owner, "characters:sheet", quester),
        (owner, "characters:move", quester, 1),
        (owner, "characters:build", cast.draft.pk, "abilities"),
        (owner, "shop:counter", campaign),
        (owner, "battles:live", Table(cast).battle.pk),
        (owner, "battles:live", Match(cast).pk),
        (gm, "characters:judge", quester, 1),
        (gm, "campaigns:members", campaign),
        (gm, "missions:party", campaign),
        (gm, "arena:new_stage", campaign),
    ]:
        assert page.goto(reverse(route, args=args)).ok
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        found += [f"{page.url}: {fault}" for fault in faults_on_a_phone(page)]
    assert not found


@pytest.mark.parametrize("size", ["100%", "200%"])
def test_no_word_is_broken_to_make_things_fit(cast, visit, size):
    page = visit(cast.gm, "home:front")
    for selector, route, pk in [
        (".fight-heading .button", "battles:live", Table(cast).battle.pk),
        (".ability", "characters:sheet", cast.quester.pk),
        (".field-row label", "ticks:new_enemy", cast.campaign.pk),
        (".tag-house", "characters:rules", None),
    ]:
        page.goto(reverse(route, args=[pk] if pk else []))
        page.evaluate("size => (document.documentElement.style.fontSize = size)", size)
        page.evaluate("document.querySelectorAll('.fold').forEach(fold => fold.open = true)")
        assert page.locator(selector).last.is_visible()
        assert not page.locator(selector).evaluate_all(BROKEN_WORDS)
