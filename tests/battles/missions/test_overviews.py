"""The party overview and the feed, and what every page costs as a campaign grows."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.missions.services import calls, closing
from characters.rules.starters import STARTERS
from characters.services import building
from ssq_site.campaigns.services import announce
from tests.battles.missions.scenes import called, commented, fellow_quester, planned, recapped
from tests.cast import text
from tests.dice import ScriptedDice
from tests.factories import QuesterFactory, sender


def table_row(page, label):
    row = re.search(rf">{label}(?:</a>)?</th>(.*?)</tr>", page)[1]
    return [(cell, "best" in tag) for tag, cell in re.findall(r"<td([^>]*)>([^<]*)", row)]


def test_the_overview_puts_the_numbers_side_by_side_and_lights_the_best(cast):
    cast.quester.badges.add(cast.campaign.gear.get(origin="Wall Jumper"))
    fellow_quester(cast, starter=STARTERS["sharpshooter"])
    page = text(cast.gm.get("missions:party", cast.campaign.pk))

    assert table_row(page, "HP") == [("200", False), ("170", False)]
    assert table_row(page, "BP used") == [("2/5", False), ("0/8", False)]
    assert table_row(page, "Athletics") == [("7", True), ("5", False)]  # 6, and the badge
    assert table_row(page, "Ranged") == [("2", False), ("7", True)]
    assert table_row(page, "Theft") == [("1", False), ("1", False)]
    assert "3 × Mushroom" in page


def test_the_overview_leaves_out_drafts_and_the_retired(cast):
    fellow_quester(cast, finished=False)
    building.set_retired(cast.quester, retired=True)
    assert "Nobody has finished a Quester" in text(cast.gm.get("missions:party", cast.campaign.pk))


def test_the_feed_goes_back_page_by_page_and_holds_only_this_campaign(cast):
    for number in range(51):
        announce(cast.campaign, f"Event {number}.")
    announce(cast.outsider.member.campaign, "Elsewhere.")
    first, second = (text(cast.owner.get("missions:feed", cast.campaign.pk, page=n)) for n in "12")
    assert first.index("Event 50.") < first.index("Event 1.")
    assert ("Event 0." in first, "Event 0." in second) == (False, True)
    assert "Elsewhere." not in first + second


@pytest.mark.parametrize(
    "page", ["missions", "mission", "close", "journal", "recap", "feed", "party", "tests"]
)
def test_queries_do_not_grow_with_the_campaign(cast, page):
    def grow(by):
        others = QuesterFactory.create_batch(by, member=cast.gm.member, approved=True)
        fan = cast.campaign.gear.get(origin="Fan")
        for _ in range(by):
            paid = planned(cast, *others)
            reward = closing.Reward(1, 1, ((fan, 1),))
            closing.close(paid, {q.pk: reward for q in paid.party.all()}, sender())
            recap = recapped(cast, paid)
            calls.roll(called(cast, *others), others[0], cast.gm.user, ScriptedDice())
        for _ in range(by):
            commented(cast, recap)
        return {"mission": paid, "close": planned(cast, *others), "recap": recap}

    counts = []
    for by in (1, 3):
        subject = grow(by).get(page, cast.campaign)
        with CaptureQueriesContext(connection) as queries:
            assert cast.gm.get(f"missions:{page}", subject.pk).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
